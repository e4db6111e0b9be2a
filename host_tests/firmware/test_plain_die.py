import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.rules.game import PLAYING
from leaffall.rules.house_rules import PLAIN_FACES
from leaffall.rules.plain_die import PlainDie
from leaffall.settings.validator import SettingsError, parse_settings
from leaffall.ui.panel import (
    DIE,
    PIP_MASKS,
    PLAYERS,
    SEASON_SHIFT,
    TREE,
    VICTORY,
    WHITE,
    get_die_colour,
    get_leaves_mask,
    get_player_mask,
    get_players_mask,
    get_tree_colour,
)
from leaffall_desktop.terminal.drawing import draw_frame

from ..support.app_driver import AppDriver, build_save_files
from ..support.people import RESTORE_GESTURE

TWO_DICE = {"plain_dice": [[1, 2, 3, 4, 5, 6]] * 2}
COUNTDOWN = {"plain_dice": [["red", "yellow", "green", "blue", "star", "leaf"]], "plain_leaves": 5}
DOCUMENTS = [
    {},
    TWO_DICE,
    COUNTDOWN,
    *[{"plain_dice": [["leaf"]], "plain_leaves": n} for n in (1, 14)],
]
GESTURES = [("press roll",), ("press roll",), ("press back",), ("press hooray",), RESTORE_GESTURE]


@pytest.mark.parametrize("players", range(1, 5))
def test_it_shows_six_faces_and_the_turn_order_with_no_leaves_and_no_end(players):
    driver = AppDriver().open_setup().select_game(PlainDie).accept_field().tap((players - 2) % 4)
    assert driver.confirm_setup().leds & TREE  # not dark before the first roll
    frames = [driver.press_and_settle("roll").leds for _ in range(80)]
    assert {leds & ~PLAYERS for leds in frames} == set(PIP_MASKS[1:])
    assert [leds & PLAYERS for leds in frames] == [
        get_player_mask(n % players + 1) for n in range(80)
    ]


def test_each_roll_of_a_lone_player_is_undone_and_comes_again():
    driver = AppDriver(PlainDie(players=1))
    faces = [driver.press_and_settle("roll").leds & DIE for _ in range(40)]
    assert [driver.press_and_settle("back").leds & DIE for _ in range(39)] == faces[-2::-1]
    driver.run_lines("power-cut")
    assert [driver.press_and_settle("roll").leds & DIE for _ in range(39)] == faces[1:]


def create_driver(document, game=None, seed=1):
    settings = parse_settings(json.dumps({"build": "matrix"} | document).encode())
    return AppDriver(game or PlainDie(), seed=seed, house_rules=settings)


def roll_frames(driver, count):
    """Return the LEDs and their colours after each of `count` rolls."""
    return [driver.press_and_settle("roll").app.frame for _ in range(count)]


def change_dice(driver, document):
    changed = create_driver(document)
    changed.storage.files = driver.storage.files
    return changed.run_lines("power-cut")


def test_hooray_gives_the_player_who_rolled_one_more_turn():
    driver = AppDriver(PlainDie(3)).press_and_settle("roll", 2).press_and_settle("hooray", 2)
    assert [frame & PLAYERS for frame in roll_frames(driver, 2)] == list(
        map(get_player_mask, (2, 3))
    )


def test_every_face_has_its_own_frame_on_either_die():
    for dice in [lambda face: [[face]], lambda face: [[face], [1]], lambda face: [[1], [face]]]:
        frames = {roll_frames(create_driver({"plain_dice": dice(f)}), 1)[0] for f in PLAIN_FACES}
        assert len(frames) == len(PLAIN_FACES)


@pytest.mark.parametrize("dice", [[["leaf"]], [[1], ["leaf"]], [[0]]])
def test_leaf_rocks_and_a_blank_is_not_dark_for_ever(dice):
    driver = create_driver({"plain_dice": dice}).press_and_settle("roll")
    outputs = driver.run_lines("wait 4s").get_outputs_since(driver.now - 4000)
    assert len({leds & (DIE | TREE) for _, leds, _ in outputs}) == 2


@pytest.mark.parametrize("pips", range(7))
def test_second_die_shows_its_pips_on_the_tree(pips):
    (frame,) = roll_frames(create_driver({"plain_dice": [[3], [pips]]}), 1)
    assert (frame & DIE, (frame & TREE).bit_count()) == (PIP_MASKS[3], pips)


def test_colour_is_hidden_during_the_tumble():
    driver = create_driver({"plain_dice": [["red"], ["blue"]]}).run_lines("press roll")
    for _ in range(6):
        frame = driver.run_lines("wait 100ms").app.frame
        assert (get_die_colour(frame), get_tree_colour(frame)) == (0, WHITE)


def test_pixels_show_each_colour_on_the_die_and_on_the_tree(boot_board, tmp_path):
    settings = {"build": "pixels", "plain_dice": [["blue"], ["red"]]}
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/game").write_bytes(build_save_files(PlainDie())["saves/game"])
    board = boot_board()
    board.press("roll", then_ms=1500)
    leaves, pips = board.strip_writes[-1][:14], board.strip_writes[-1][14:21]
    assert [(red > 0, green, blue) for red, green, blue in leaves].count((True, 0, 0)) == 7
    assert all(red == 0 and blue > 3 * green for red, green, blue in pips)


def test_terminal_shows_the_colour():
    (frame,) = roll_frames(create_driver({"plain_dice": [["purple"]]}), 1)
    assert [span.style for span in draw_frame(frame).spans].count("bold purple") == 7


def test_two_dice_are_one_step_and_come_again_together():
    driver = create_driver(TWO_DICE)
    frames = roll_frames(driver, 12)
    assert roll_frames(driver.tap(12, "back").run_lines("power-cut"), 12) == frames


def test_each_pair_of_faces_is_equally_likely():
    offered = []
    house_rules = parse_settings(b'{"plain_dice": [[1, 1, 2], [0, "star"]]}')
    PlainDie().roll_die(house_rules, lambda faces: offered.extend(faces) or faces[0])
    names = [tuple(PLAIN_FACES[f - 1] for f in PlainDie(face=face).faces) for face in offered]
    assert Counter(names) == {(1, 0): 2, (1, "star"): 2, (2, 0): 1, (2, "star"): 1}


def test_only_a_leaf_face_drops_a_leaf_and_the_last_brings_winter():
    driver, leaf_count = create_driver(COUNTDOWN), 5
    assert driver.leds & TREE == get_leaves_mask(5)
    while (frame := driver.press_and_settle("roll").app.frame) & TREE:
        leaf_count -= frame & DIE != DIE
        assert frame & TREE == get_leaves_mask(leaf_count)
    assert (leaf_count, driver.leds, driver.press_and_settle("hooray").leds) == (1, DIE, DIE)
    assert driver.press_and_settle("roll").leds == get_leaves_mask(5) | get_players_mask(2)


def test_hooray_wins_against_the_countdown_and_back_undoes_it():
    driver = create_driver(COUNTDOWN).press_and_settle("roll", 3)
    leds = driver.leds
    assert driver.press_and_settle("hooray").idle_frame == VICTORY
    assert driver.press_and_settle("back").leds == leds


def test_setup_corrects_the_countdown_and_restore_brings_it_back():
    driver = create_driver(COUNTDOWN).press_and_settle("roll")
    leaf_count = (driver.leds & TREE).bit_count()
    driver.open_setup().accept_field(2).tap().confirm_setup()
    frame = driver.run_lines("power-cut", "wait 8s").app.frame
    assert frame & TREE == get_leaves_mask(leaf_count - 1)
    driver.run_lines(*["press roll", "wait 2.7s"] * 9, *RESTORE_GESTURE, "wait 5s")
    assert driver.idle_frame == frame & ~(3 << SEASON_SHIFT)


@given(st.lists(st.sampled_from(DOCUMENTS) | st.sampled_from(GESTURES), max_size=30))
def test_changing_the_dice_keeps_the_turn_the_history_and_the_other_games(actions):
    driver = AppDriver().press_and_settle("roll", 3).switch_game(PlainDie)
    for action in actions:
        if isinstance(action, dict):
            before, driver = driver, change_dice(driver, action)
            assert (driver.game.player, driver.undo_count) == (
                before.game.player,
                before.undo_count,
            )
            assert driver.state.snapshot.games[:2] == before.state.snapshot.games[:2]
            assert driver.game.outcome in (PLAYING, before.game.outcome)
        else:
            driver.run_lines(*action, "wait 8s")
        plain_die = driver.state.snapshot.games[2]
        assert bool(plain_die.leaves) == bool(driver.app.house_rules.plain_leaves)
        assert plain_die.is_valid()


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"plain_dice": [[1], [1], [1]]}, "a list of 3 is not allowed; use a list of 1 to 2 dice"),
        ({"plain_dice": [[]]}, "a list of 0 is not allowed; use a list of 1 to 20 faces"),
        ({"plain_dice": [1, 2]}, "1 is not allowed; use a list of 1 to 20 faces"),
        ({"plain_dice": [["pink"]]}, '"pink" is not allowed; use 0 or 1 or .* "purple"'),
        ({"plain_leaves": 5}, 'a countdown needs a "leaf" face'),
        ({"plain_leaves": 5, "plain_dice": [["leaf"], [1]]}, "a countdown and a second die"),
        ({"plain_dice": [[1], ["Red"]]}, '"red" needs colour LEDs, which the "classic" build'),
        ({"plain_dice": [["blue"]], "build": "scroll"}, 'which the "scroll" build lacks'),
    ],
)
def test_invalid_dice_are_refused_by_their_cause(document, cause):
    with pytest.raises(SettingsError, match=cause):
        parse_settings(json.dumps(document).encode())
