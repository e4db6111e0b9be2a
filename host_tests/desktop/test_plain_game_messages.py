"""The plain games' messages and scene on the page, without a browser."""

import json

import pytest

from leaffall.rules.plain_game import PlainGame

from ..support.bridge_driver import BridgeDriver


def create_driver(dice, leaves=0):
    return BridgeDriver(PlainGame(), json.dumps({"plain_dice": dice, "plain_leaves": leaves}))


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
