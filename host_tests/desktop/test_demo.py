import json

import pytest

from leaffall.ui.panel import PIP_MASKS, get_leaves_mask, get_player_mask
from leaffall_desktop import scenario
from leaffall_desktop.portable import messages
from leaffall_desktop.portable.simulator import WAIT, Simulator
from leaffall_desktop.terminal.demo import KEY_SCENARIOS
from leaffall_desktop.terminal.drawing import draw_frame

FRAME = get_leaves_mask(3) | PIP_MASKS[2] | get_player_mask(2)
EXPECTED_DRAWINGS = {
    "matrix": """\
      ·   ·
    ·   ·   ·
  ·   ·   ·   ·
    ♣   ·   ·
      ♣   ♣
●   ·
· · ·       · 2
·   ●       · ·""",
    "scroll": """\
                    · · · · · · ·
                    · ●         ·
                    ·           ·
    ●               ·           ·
      ●   ●         ·           ·
        ·           ·         ● ·
  · ● · · ·   ·     · · · · · · ·
On the pack, Y is Roll, X is Back, B is Hooray""",
}


def press_keys(keys):
    simulator = Simulator(seed=1)
    for key in keys:
        for event in [*scenario.parse_scenario(KEY_SCENARIOS[key]).events, (WAIT, 3000)]:
            simulator.apply_event(*event)
    return simulator.app


@pytest.mark.parametrize("build", EXPECTED_DRAWINGS)
def test_frame_is_drawn_in_the_layout_of_the_build(build):
    lines = [line.rstrip() for line in draw_frame(FRAME, build).plain.splitlines()]
    assert lines == EXPECTED_DRAWINGS[build].splitlines()


def test_build_option_selects_the_drawing(leaffall):
    script = scenario.SCENARIO_DIRECTORY / "first-rolls.txt"
    assert "Y is Roll" in leaffall("demo", script, "--build", "scroll").stdout
    assert "▐█▌" in leaffall("demo", script, "--build", "pixels").stdout


@pytest.mark.parametrize(
    ("keys", "expected"),
    [("s", "Set-up: Hamster Clan"), ("sa  b", "players = 3"), ("sa h", "for 3 players")],
)
def test_keys_of_the_legend_operate_setup(keys, expected):
    assert expected in " ".join(messages.get_status(press_keys(keys)))


def test_sound_key_switches_the_sound_in_setup():
    assert (press_keys("sh").state.sound, press_keys("sm").state.sound) == (True, False)


def test_three_plain_games_are_named_and_keep_their_turns_across_a_power_cut(leaffall, tmp_path):
    games = [
        {"name": "[red]{Ludo}:dog:", "dice": [[6]], "again": [6]},
        {"name": "Orchard", "dice": [["leaf"]], "leaves": 5},
        {"name": "Two dice", "dice": [[3], [4]]},
    ]
    settings_path, script_path = tmp_path / "settings.json", tmp_path / "evening.txt"
    settings_path.write_text(json.dumps({"plain_games": games}))

    def select_game(tap_count):
        taps = ["press roll", "wait 300ms"] * tap_count
        return ["hold back 2.1s", "wait 300ms", *taps, "press hooray", "wait 4s"]

    roll = ["press roll", "wait 4s"]
    lines = select_game(2) + roll + select_game(2) + roll + select_game(2) + roll
    lines += ["power-cut", "wait 4s", *select_game(4), *roll, *select_game(2), *roll]
    script_path.write_text("\n".join(lines))
    output = leaffall("demo", script_path, "--settings", settings_path).stdout
    panels = [panel.splitlines() for panel in output.strip().split("\n\n")]
    texts = [(panel[0], " ".join(panel[-1].split())) for panel in panels]
    ludo = games[0]["name"]
    assert (ludo, f"Set-up: {ludo}, as it was left.") in texts
    assert (ludo, f"{ludo} goes on.") in texts
    assert [text for text in texts if "rolled" in text[1]] == [
        (ludo, "Player 1 rolled 6. Another turn!"),
        ("Orchard", "Player 1 rolled a leaf. The tree has 4 leaves."),
        ("Two dice", "Player 1 rolled 3 and 4. That makes 7!"),
        (ludo, "Player 1 rolled 6. Another turn!"),
        ("Orchard", "Player 2 rolled a leaf. The tree has 3 leaves."),
    ]
