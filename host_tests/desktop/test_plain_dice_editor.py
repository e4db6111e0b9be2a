"""The plain die on the page, without a browser: its editor, its messages and its scene."""

import json
import random

import pytest

from leaffall.rules.plain_game import PlainGame
from leaffall.settings.validator import parse_settings

from ..support.bridge_driver import BridgeDriver

COUNTDOWN_PRESET = "Four colours, a star, a leaf and five leaves"


def list_enabled_options(driver):
    return [
        (group["name"], option)
        for group in driver.options["plainDice"]
        for option in group["options"]
        if not option.get("disabled")
    ]


def tap_option(driver, name, text, index=0):
    """Tap the enabled button of the group `name` that is the `index`th to be labelled `text`."""
    values = [
        option["value"]
        for group_name, option in list_enabled_options(driver)
        if group_name == name and option.get("label", option.get("title")) == text
    ]
    driver.bridge.apply_setup_choice(name, values[index])
    return driver.update_view()


def get_exported_dice(driver):
    document = json.loads(driver.options["settingsFile"])
    return document["plain_games"][0]["dice"], document["plain_games"][0].get("leaves", 0)


def create_driver(dice, leaves=0):
    return BridgeDriver(PlainGame(), json.dumps({"plain_dice": dice, "plain_leaves": leaves}))


def test_each_face_takes_one_tap_and_faces_can_be_added_and_removed():
    driver = BridgeDriver(PlainGame()).apply_choices()
    for name in ["red", "a star", "a blank"]:
        tap_option(driver, "plain_set_face", name)
    tap_option(tap_option(driver, "plain_select_face", "5"), "plain_resize_die", "Remove the face")
    tap_option(tap_option(driver, "plain_resize_die", "Add a face"), "plain_set_face", "a leaf")
    tap_option(driver, "plain_leaves", "3")
    assert get_exported_dice(driver) == ([["red", "star", 0, 4, 6, "leaf"]], 3)


def test_second_die_is_an_independent_copy_and_ends_the_countdown():
    driver = create_driver([[1, "leaf"]], 4).apply_choices()
    tap_option(tap_option(driver, "plain_die_count", "2"), "plain_select_face", "1", index=1)
    tap_option(driver, "plain_set_face", "blue")
    assert get_exported_dice(driver) == ([[1, "leaf"], ["blue", "leaf"]], 0)


def test_random_edits_under_a_running_game_stay_valid():
    driver, rng = BridgeDriver(PlainGame(3)).apply_choices(), random.Random(1)
    seen_dice = set()
    for _ in range(300):
        group_name = rng.choice(list_enabled_options(driver)[:8] + list_enabled_options(driver))[0]
        options = [option for name, option in list_enabled_options(driver) if name == group_name]
        driver.apply_choices((group_name, rng.choice(options)["value"]))
        driver.press_buttons(rng.choice(["roll", "roll", "back", "hooray"]), after_ms=3000)
        seen_dice.add(str(get_exported_dice(driver)))
        assert driver.view["warning"] == ""
    assert len(seen_dice) > 50


def test_colour_dice_reach_a_colour_toy_and_are_refused_for_another():
    driver = tap_option(BridgeDriver(PlainGame()).apply_choices(), "plain_preset", COUNTDOWN_PRESET)
    driver.bridge.reload_state()
    text = json.loads(driver.bridge.get_toy_options("matrix"))["text"]
    assert parse_settings(text.encode()).plain_games[0].leaves == 5
    assert "needs colour LEDs" in json.loads(driver.bridge.get_toy_options("scroll"))["error"]


@pytest.mark.parametrize(
    ("dice", "status", "speech", "parts"),
    [
        ([["purple"]], "purple.", "purple! Player 2 is next.", ["face-purple"]),
        ([["star"]], "a star.", "a star! Player 2, blue, is next.", ["face-plain-star"]),
        ([[0]], "a blank.", "a blank! Player 2, blue, is next.", []),
        (
            [[3], [4]],
            "3 and 4. That makes 7!",
            "Three! Four! That makes 7! Player 2, blue, is next.",
            ["second-die", "second-pips-4"],
        ),
        (
            [["leaf"], ["red"]],
            "a leaf and red.",
            "a leaf! red! Player 2 is next.",
            ["second-die", "face-one-leaf", "second-red"],
        ),
    ],
)
def test_face_is_named_spoken_and_drawn(dice, status, speech, parts):
    driver = create_driver(dice).press_buttons("roll")
    assert " ".join(driver.view["status"]) == f"Player 1 rolled {status}"
    assert driver.spoken_texts == [speech]
    assert [part for part in driver.view["parts"] if part.startswith(("face", "second"))] == parts


def test_no_face_shows_while_the_dice_tumble():
    view = create_driver([["red"], ["blue"]]).press_buttons("roll", after_ms=200).view
    assert [part for part in view["parts"] if part.endswith(("red", "blue"))] == []


def test_countdown_ends_in_winter_or_a_win():
    driver = create_driver([["leaf"]], 2).press_buttons("roll")
    assert driver.spoken_texts == ["a leaf! The tree has 1 leaf. Player 2, blue, is next."]
    assert {"winter", "fallen-2"} <= set(driver.press_buttons("roll").view["parts"])
    view = driver.press_buttons("back").press_buttons("hooray").view
    assert (view["status"], "won" in view["parts"]) == (["You won!"], True)


def test_extra_turn_is_shown_spoken_and_undone():
    driver = create_driver([[6]]).press_buttons("roll").press_buttons("hooray")
    assert (driver.spoken_texts[1], driver.view["hint"]) == (
        "Another turn! Player 1, red, is next.",
        "Player 1 rolls next.",
    )
    assert driver.press_buttons("back").view["status"][0] == "Took back the extra turn."
