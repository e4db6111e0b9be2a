"""The page's dice editor and the family's own games, without a browser."""

import json
import random
from pathlib import Path

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.house_rules import PlainRules

from ..support.bridge_driver import BridgeDriver

PIPS = [1, 2, 3, 4, 5, 6]
LUDO = {"name": "Ludo", "dice": [[6]], "again": [6]}
ORCHARD = {"name": "Orchard", "dice": [["leaf"]], "leaves": 10}
RELEASE_4_PATH = Path(__file__).parents[1] / "fixtures/release-4-page.json"


def create_driver(*games):
    """Return a driver with the dialog open. The first of `games` is in play."""
    return BridgeDriver(HamsterClan(), json.dumps({"plain_games": games})).apply_choices(
        ("game", 2)
    )


def save_draft(driver, name=None):
    if name is not None:
        driver.bridge.set_game_name(name)
    return driver.tap_options("dice_finish", "Save")


def add_game(driver, preset, name=None):
    return save_draft(driver.apply_choices().tap_options("dice_add", preset), name)


def select_game(driver, title):
    return driver.apply_choices().tap_options("game", title).advance_time(3000)


def roll_die(driver, count):
    for _ in range(count):
        driver.press_buttons("roll")
    return driver


def get_status(driver):
    return " ".join(driver.view["status"])


def get_dialog_text(driver):
    return " ".join(
        group.get("note", "") + group.get("alert", "") for group in driver.list_groups()
    )


def list_titles(driver):
    return [option["label"] for option in driver.list_options("game")]


def test_each_face_takes_one_tap_and_faces_can_be_added_and_removed():
    driver = create_driver({"dice": [PIPS]}).tap_options("dice_edit", "Plain die")
    driver.tap_options("dice_set_face", "red!", "a star!", "a blank!")
    driver.tap_options("dice_select_face", "Five!")
    driver.tap_options("dice_resize", "Remove the face", "Add a face")
    driver.tap_options("dice_set_face", "a leaf!").tap_options("dice_leaves", "3")
    driver.tap_options("dice_again", "a star!", "Four!", "Four!")
    assert save_draft(driver, " Mine ").settings_document["plain_games"] == [
        {"name": "Mine", "dice": [["red", "star", 0, 4, 6, "leaf"]], "leaves": 3, "again": ["star"]}
    ]


def test_second_die_is_an_independent_copy_and_again_keeps_only_common_faces():
    driver = create_driver({"dice": [[1, 2]], "again": [1, 2]})
    driver.tap_options("dice_edit", "Plain die").tap_options("dice_count", "2")
    driver.tap_options("dice_set_face", "blue!")
    expected = [{"dice": [["blue", 2], [1, 2]], "again": [2]}]
    assert save_draft(driver).settings_document["plain_games"] == expected


def test_starting_point_adds_a_game_in_play_and_keeps_the_others():
    driver = roll_die(create_driver(ORCHARD), 3)
    assert get_status(add_game(driver, "1 to 6")) == "1 to 6 for 2 players."
    expected = [ORCHARD, {"name": "1 to 6", "dice": [PIPS]}]
    assert driver.settings_document["plain_games"] == expected
    assert "7 leaves" in get_status(select_game(driver, "Orchard"))


def test_game_that_is_added_after_a_win_is_new():
    driver = roll_die(create_driver(ORCHARD), 1).press_buttons("hooray")
    assert get_status(driver) == "You won!"
    assert get_status(add_game(driver, "1 to 6", "Ludo")) == "Ludo for 2 players."


def test_lost_game_starts_with_all_its_leaves_after_another_game():
    driver = roll_die(create_driver(ORCHARD | {"leaves": 5}, LUDO), 5)
    assert "Winter is here." in get_status(driver)
    roll_die(select_game(driver, "Ludo"), 2)
    assert driver.view["hint"] == "Player 1 rolls next."  # after each six
    assert "The tree has 5 leaves." in get_status(select_game(driver, "Orchard"))


def test_other_countdown_is_announced_and_starts_anew_and_back_brings_no_winter():
    driver = roll_die(create_driver(ORCHARD), 5).tap_options("dice_edit", "Orchard")
    assert "the running game ends" in get_dialog_text(driver)
    assert "5 leaves" in get_status(driver.tap_options("dice_leaves", "3"))
    assert get_status(save_draft(driver)) == "Orchard for 2 players. The tree has 3 leaves."
    select_game(driver.press_buttons("back"), "Orchard")  # Back undid the choice of this game
    assert get_status(driver) == "Orchard for 2 players. The tree has 3 leaves."
    assert "ends" not in get_dialog_text(driver.tap_options("dice_edit", "Orchard"))


def test_swapping_the_star_and_the_leaf_keeps_the_countdown_and_the_game():
    driver = roll_die(create_driver(ORCHARD | {"dice": [["leaf", "star"]]}), 4)
    status = get_status(driver)
    driver.tap_options("dice_edit", "Orchard").tap_options("dice_set_face", "a star!", "a leaf!")
    assert get_status(save_draft(driver, "Garden")) == status
    expected = [{"name": "Garden", "dice": [["star", "leaf"]], "leaves": 10}]
    assert driver.settings_document["plain_games"] == expected


@pytest.mark.parametrize(
    ("choice", "name", "expected"),
    [
        (("dice_count", "2"), "Orchard", "A countdown needs one die with a leaf."),
        (("dice_set_face", "red!"), "Orchard", "A countdown needs one die with a leaf."),
        (("dice_count", "1"), "Ludo ", "a name that no other game has"),
        (("dice_count", "1"), "a\tb", "This name cannot be used."),
        (("dice_count", "1"), "x" * 21, "This name cannot be used."),
    ],
)
def test_invalid_draft_is_explained_and_stays_open_until_cancelled(choice, name, expected):
    driver = create_driver(ORCHARD, LUDO).tap_options("dice_edit", "Orchard").tap_options(*choice)
    assert expected not in get_dialog_text(driver)
    assert expected in get_dialog_text(save_draft(driver, name))
    assert driver.tap_options("dice_finish", "Cancel").list_options("dice_edit")
    assert "settings" not in driver.files


def test_fifth_game_is_explained_until_one_is_deleted():
    driver = create_driver(LUDO)
    for preset in ("1 to 3", "Two dice", "Five leaves"):
        add_game(driver, preset)
    assert "four games" in get_dialog_text(driver)
    assert not driver.list_options("dice_add")
    driver.tap_options("dice_edit", "Two dice").tap_options("dice_delete", "Delete this game")
    assert list_titles(add_game(driver, "Six colours"))[2:] == [
        "Ludo", "1 to 3", "Five leaves", "Six colours",
    ]  # fmt: skip


def test_deleting_a_game_leaves_another_with_equal_dice_as_it_was():
    driver = roll_die(create_driver(ORCHARD, ORCHARD | {"name": "Garden"}), 2)
    roll_die(select_game(driver, "Garden"), 5).tap_options("dice_edit", "Orchard")
    assert "Orchard" in driver.list_options("dice_delete")[0]["question"]
    assert "5 leaves" in get_status(driver.tap_options("dice_delete", "Delete this game"))
    assert not driver.tap_options("dice_edit", "Garden").list_options("dice_delete")  # the last


@pytest.mark.parametrize(("settings", "is_kept"), [(None, True), (b'{"hamster_die": [1]}', False)])
def test_draft_outlasts_another_tabs_step_but_not_its_dice(settings, is_kept):
    driver = create_driver(LUDO).tap_options("dice_edit", "Ludo")
    driver.files["settings"] = settings and settings.hex()
    driver.bridge.reload_state()
    assert bool(driver.list_options("dice_finish")) == is_kept


def test_random_taps_between_presses_always_leave_valid_settings():
    driver, rng = create_driver(LUDO), random.Random(1)
    seen_files = set()
    for _ in range(1200):
        group = rng.choice([group for group in driver.list_groups() if group["options"]])
        option = rng.choice(group["options"])
        if not option.get("disabled"):
            driver.bridge.apply_setup_choice(group["name"], option["value"])
        if rng.random() < 0.2:
            driver.press_buttons(rng.choice(["roll", "roll", "back", "hooray"]), after_ms=3000)
            driver.bridge.reload_state()
        seen_files.add(driver.files.get("settings"))
        assert driver.update_view().view["warning"] == ""
    assert len(seen_files) > 8


def test_release_4_dice_game_undo_steps_and_points_open_whole():
    """Its page stored two rolls of Hamster Clan, and then ten of a countdown from 8 leaves."""
    files = {name: entry["text"] for name, entry in json.loads(RELEASE_4_PATH.read_text()).items()}
    driver = BridgeDriver(HamsterClan(), files=files)
    assert get_status(driver) == "Player 1 rolled a leaf. The tree has 7 leaves."
    document = add_game(BridgeDriver(HamsterClan(), files=files), "Two dice").settings_document
    assert (document["hamster_die"], document["plain_games"][0]) == (
        [2, 2, 3, 4, 5, 6],
        {"dice": [["red", "yellow", "green", "blue", "star", "leaf"]], "leaves": 8},
    )
    faces = [row["icons"][1] for row in driver.apply_choices().list_options("restore")]
    assert faces == ["one-leaf", "plain-star", "plain-star", "blue", "red", "green", "pips-0"]
    for _ in range(9):
        driver.press_buttons("back", after_ms=400)
    assert get_status(driver).endswith("Player 1 rolled green. The tree has 8 leaves.")
    assert get_status(roll_die(driver, 1)).startswith("Player 2 rolled a star.")
    assert "13 leaves" in get_status(select_game(driver, "Hamster Clan"))


def test_name_is_refused_if_its_game_could_not_be_told_from_another():
    def get_hashes(name):
        return PlainRules(name=name).get_hashes()

    names = (f"{number} snakes" for number in range(9999))
    twin = next(name for name in names if get_hashes(name) == get_hashes("Ludo"))
    driver = add_game(create_driver({"name": "Ludo", "dice": [PIPS]}), "1 to 6", twin)
    assert "a name that no other game has" in get_dialog_text(driver)
