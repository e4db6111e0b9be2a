import json
from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.house_rules import PLAIN_FACES
from leaffall.rules.plain_game import PlainGame
from leaffall.settings.formatter import format_settings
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
COLOURS = {"name": "Colours", "dice": COUNTDOWN["plain_dice"], "leaves": 5}
LUDO = {"name": "Ludo", "dice": [[1, 2, 3, 4, 5, 6]], "again": [6]}
TWO = {"name": "Two dice", "dice": TWO_DICE["plain_dice"]}
SHELF = [COLOURS, LUDO, TWO]
GESTURES = [("press roll",), ("press roll",), ("press back",), ("press hooray",), RESTORE_GESTURE]


@pytest.mark.parametrize("players", range(1, 5))
def test_it_shows_six_faces_and_the_turn_order_with_no_leaves_and_no_end(players):
    driver = AppDriver().open_setup().select_game(PlainGame).accept_field().tap((players - 2) % 4)
    assert driver.confirm_setup().leds & TREE  # not dark before the first roll
    frames = [driver.press_and_settle("roll").leds for _ in range(80)]
    assert {leds & ~PLAYERS for leds in frames} == set(PIP_MASKS[1:])
    assert [leds & PLAYERS for leds in frames] == [
        get_player_mask(n % players + 1) for n in range(80)
    ]


def test_each_roll_of_a_lone_player_is_undone_and_comes_again():
    driver = AppDriver(PlainGame(players=1))
    faces = [driver.press_and_settle("roll").leds & DIE for _ in range(40)]
    assert [driver.press_and_settle("back").leds & DIE for _ in range(39)] == faces[-2::-1]
    driver.run_lines("power-cut")
    assert [driver.press_and_settle("roll").leds & DIE for _ in range(39)] == faces[1:]


def create_driver(document, game=None, seed=1):
    settings = parse_settings(json.dumps({"build": "matrix"} | document).encode())
    return AppDriver(game or PlainGame(), seed=seed, house_rules=settings)


def roll_frames(driver, count):
    """Return the LEDs and their colours after each of `count` rolls."""
    return [driver.press_and_settle("roll").app.frame for _ in range(count)]


def change_dice(driver, document):
    changed = create_driver(document)
    changed.storage.files = driver.storage.files
    return changed.run_lines("power-cut")


def test_hooray_gives_the_player_who_rolled_one_more_turn():
    driver = AppDriver(PlainGame(3)).press_and_settle("roll", 2).press_and_settle("hooray", 2)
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
    (tmp_path / "saves/game").write_bytes(build_save_files(PlainGame())["saves/game"])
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
    PlainGame().roll_die(house_rules, lambda faces: offered.extend(faces) or faces[0])
    names = [tuple(PLAIN_FACES[f - 1] for f in PlainGame(face=face).faces) for face in offered]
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


@pytest.mark.parametrize(
    ("game", "is_again"),
    [
        ({"dice": [[6]], "again": [6]}, True),
        ({"dice": [[5, 6]], "again": [5]}, False),
        ({"dice": [[6], [6]], "again": [6]}, True),
        ({"dice": [[5, 6], [6, 5]], "again": [5, 6]}, False),
    ],
)
def test_same_player_is_next_if_every_die_shows_the_same_again_face(game, is_again):
    driver = create_driver({"plain_games": [game]})
    driver._choose_face = lambda faces: faces[-1]
    frames = roll_frames(driver.run_lines("power-cut"), 2)
    assert frames[1] & PLAYERS == get_player_mask(1 if is_again else 2)


def test_choosing_the_next_player_ends_an_extra_turn():
    driver = AppDriver(PlainGame(3)).press_and_settle("roll").press_and_settle("hooray")
    driver.open_setup().accept_field(2).tap(2).confirm_setup()
    assert roll_frames(driver, 1)[0] & PLAYERS == get_player_mask(3)


def play_shelf():
    """Return a driver that has played Hamster Clan and three boxes, and each game's frame."""
    driver, frames = create_driver({"plain_games": SHELF}, HamsterClan()), {}
    for index, name in enumerate(["Hamster Clan", "Colours", "Ludo", "Two dice"]):
        driver.open_setup().select_game(name).accept_field().tap(index % 3).confirm_setup()
        frames[name] = driver.press_and_settle("roll", 3 + index).app.idle_frame
    return driver, frames


def look_at_game(driver, name):
    return driver.switch_game(name).app.idle_frame


def test_each_box_keeps_its_own_players_and_place_across_a_power_cut():
    driver, frames = play_shelf()
    driver.run_lines("power-cut")
    assert {name: look_at_game(driver, name) for name in frames} == frames


def test_each_game_has_a_picture_of_its_own_in_setup():
    driver = create_driver({"plain_games": [{"dice": [[3]]}] * 4}, HamsterClan())
    for number in ("", " 2", " 3", " 4"):
        driver.switch_game(f"Plain die{number},").press_and_settle("roll")
    pictures = defaultdict(set)
    driver.open_setup()
    for _ in range(10):
        pictures[driver.leds & TREE].add(driver.status_text.partition(",")[0])
        driver.tap()
    assert [len(names) for names in pictures.values()] == [1] * 6


@pytest.mark.parametrize(
    ("games", "kept_names"),
    [
        ([LUDO, TWO], ["Ludo", "Two dice"]),
        ([TWO, {"dice": [[2]]}, COLOURS, LUDO], ["Colours", "Ludo", "Two dice"]),
        ([COLOURS | {"leaves": 3}, LUDO, TWO], ["Ludo", "Two dice"]),
        ([COLOURS, LUDO | {"dice": [[6, 5, 4, 3, 2, 1]], "again": []}], ["Colours", "Ludo"]),
        ([LUDO | {"name": "Snakes"}, LUDO, TWO | {"dice": [[1], [2]]}], ["Ludo"]),
    ],
    ids=["deleted", "moved", "countdown", "same faces", "same dice twice"],
)
def test_change_of_settings_keeps_each_game_whose_dice_stay_and_starts_the_others(
    games, kept_names
):
    driver, frames = play_shelf()
    driver = change_dice(driver, {"plain_games": games})
    for name in ["Hamster Clan", *(game["name"] for game in games if "name" in game)]:
        if name in ["Hamster Clan", *kept_names]:
            assert look_at_game(driver, name) == frames[name]
        else:
            assert not look_at_game(driver, name) & DIE


def test_renamed_game_goes_on():
    driver, frames = play_shelf()
    driver = change_dice(driver, {"plain_games": [COLOURS, LUDO | {"name": "Pachisi"}]})
    assert driver.game.NAME == "Hamster Clan"  # the game in play was deleted
    assert look_at_game(driver, "Pachisi") == frames["Ludo"]


def test_back_and_restore_never_bring_back_a_game_with_other_dice():
    driver = create_driver({"plain_dice": [["leaf"]], "plain_leaves": 10}, HamsterClan())
    hamster_frames = roll_frames(driver, 3)
    driver.switch_game(PlainGame).press_and_settle("roll", 5)
    driver = change_dice(driver, {"plain_dice": [["leaf"]], "plain_leaves": 3})
    new_game = get_leaves_mask(3) | get_players_mask(2)
    assert driver.leds == new_game
    for _ in range(4):
        driver.run_lines(*RESTORE_GESTURE, "wait 6s")
        assert driver.game.NAME == "Hamster Clan" or driver.leds == new_game
    driver.press_and_settle("back")
    assert [driver.press_and_settle("back").app.frame for _ in range(3)] == hamster_frames[::-1]


@given(st.lists(st.sampled_from(DOCUMENTS) | st.sampled_from(GESTURES), max_size=30))
def test_no_state_is_ever_converted_to_other_dice(actions):
    driver = AppDriver().press_and_settle("roll", 3).switch_game(PlainGame)
    for action in actions:
        if isinstance(action, dict):
            before, driver = driver, change_dice(driver, action)
            assert driver.state.snapshot.games[:2] == before.state.snapshot.games[:2]
        else:
            driver.run_lines(*action, "wait 8s")
        rules, game = driver.app.house_rules.plain_games[0], driver.state.snapshot.games[2]
        assert (game.leaves, game.is_valid()) == (rules.leaves, True)
        assert len(game.faces) in (0, len(rules.dice))
        assert all(face in die for face, die in zip(game.faces, rules.dice, strict=False))


@pytest.mark.parametrize("name", ["Mensch ärgere dich", 'Pa\u2019s <b>"x"\\', "🎲" * 20])
def test_name_stays_text_through_a_settings_file(name):
    settings = parse_settings(json.dumps({"plain_games": [LUDO | {"name": name}]}).encode())
    assert parse_settings(format_settings(settings).encode()).plain_games[0].name == name


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"plain_dice": [[1], [1], [1]]}, "a list of 3 is not allowed; use a list of 1 to 2 dice"),
        ({"plain_dice": [[]]}, "a list of 0 is not allowed; use a list of 1 to 20 faces"),
        ({"plain_dice": [1, 2]}, "1 is not allowed; use a list of 1 to 20 faces"),
        ({"plain_dice": [["pink"]]}, '"pink" is not allowed; use 0 or 1 or .* "purple"'),
        ({"plain_games": [LUDO] * 5}, "a list of 5 is not allowed; use a list of 1 to 4 games"),
        ({"plain_games": []}, "a list of 0 is not allowed; use a list of 1 to 4 games"),
        ({"plain_games": [LUDO | {"again": [0]}]}, 'game "Ludo", again: 0 is not allowed'),
        ({"plain_games": [{"dice": [[1], [2]], "again": [1]}]}, "game 1, again: 1 is not"),
        ({"plain_games": [LUDO, LUDO | {"name": "x" * 21}]}, "game 2, name: .* at most 20 char"),
        ({"plain_games": [LUDO | {"name": "a\nb"}]}, "game 1, name: .* one line"),
        ({"plain_games": [LUDO | {"name": 7}]}, "game 1, name: 7 is not allowed"),
        ({"plain_games": [{"name": "Pa\u2019s"}]}, 'game "Pa\u2019s", dice: missing'),
        ({"plain_games": [LUDO | {"agian": []}]}, 'game 1, "agian": .* nearest is "again"'),
        ({"plain_games": [[1, 2]]}, "game 1: a list of 2 is not allowed; use an object"),
        ({"plain_games": [LUDO], "plain_leaves": 0}, "plain_leaves: this file has plain_games"),
        ({"plain_games": [LUDO, COLOURS]}, 'game "Colours", dice: "blue" needs colour LEDs'),
        ({"plain_leaves": 5}, 'a countdown needs a "leaf" face'),
        ({"plain_leaves": 5, "plain_dice": [["leaf"], [1]]}, "a countdown and a second die"),
        ({"plain_dice": [[1], ["Red"]]}, '"red" needs colour LEDs, which the "classic" build'),
        ({"plain_dice": [["blue"]], "build": "scroll"}, 'which the "scroll" build lacks'),
    ],
)
def test_invalid_dice_are_refused_by_their_cause(document, cause):
    with pytest.raises(SettingsError, match=cause):
        parse_settings(json.dumps(document, ensure_ascii=False).encode())


def test_added_leaves_do_not_reach_the_next_game():
    driver = create_driver({"plain_dice": [["leaf"]], "plain_leaves": 2}).press_and_settle("roll")
    driver.open_setup().accept_field(2).tap(3, "back").confirm_setup().press_and_settle("hooray")
    assert driver.press_and_settle("roll").leds & TREE == get_leaves_mask(2)


def test_undone_rolls_follow_their_game_to_another_position_in_the_list():
    driver = create_driver({"plain_games": SHELF}).switch_game("Two dice")
    frames = roll_frames(driver, 9)
    driver = change_dice(driver.tap(8, "back"), {"plain_games": [TWO, LUDO]})
    assert roll_frames(driver, 8) == frames[1:]


def test_rolls_that_a_restore_has_discarded_survive_a_change_of_another_game():
    driver = create_driver({"plain_games": SHELF}, HamsterClan()).press_and_settle("roll", 2)
    frames = roll_frames(driver, 8)
    driver.tap(8, "back").run_lines("wait 1s", *RESTORE_GESTURE, "wait 3s")
    driver = change_dice(driver, {"plain_games": [LUDO]})
    assert roll_frames(driver.press_and_settle("back"), 8) == frames


@pytest.mark.parametrize(("face", "is_offered"), [(5, True), (6, False)])
def test_point_of_a_game_whose_dice_have_changed_is_not_offered(face, is_offered):
    driver = create_driver({"plain_dice": [[5]]}, PlainGame(player=1, face=5))
    driver.run_lines("wait 2min").switch_game(HamsterClan)
    driver = change_dice(driver, {"plain_dice": [[face]]}).run_lines(*RESTORE_GESTURE, "wait 5s")
    assert (driver.game.NAME == PlainGame.NAME) == is_offered
