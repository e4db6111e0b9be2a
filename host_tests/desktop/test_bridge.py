"""The page's view and Restore rows, without a browser."""

import pytest

from leaffall.rules.hamster_clan import HamsterClan

from ..support.bridge_driver import BridgeDriver

MID_GAME = HamsterClan(player=2, face=3, fallen=4)


@pytest.mark.parametrize("hold_ms", [50, 1500, 5000])
def test_back_undoes_after_a_hold_of_any_length(hold_ms):
    driver = BridgeDriver(MID_GAME).press_buttons("roll").press_buttons("back", hold_ms=hold_ms)
    assert driver.view["status"][0].startswith("Took back player 1's roll")


def test_back_says_when_there_is_nothing_to_undo():
    driver = BridgeDriver(MID_GAME).press_buttons("back")
    assert (driver.view["hint"], driver.view["rejected"]) == (
        "There is nothing to take back.",
        True,
    )
    assert not driver.press_buttons("roll").view["rejected"]


def test_returning_from_another_game_repeats_no_instruction():
    driver = BridgeDriver(MID_GAME).press_buttons("roll").press_buttons("hooray")
    assert driver.view["instructions"][0][1] == "Give the hedgehog a leaf."
    assert driver.apply_choices(("game", 1), ("game", 0)).view["instructions"] == []
    assert driver.press_buttons("hooray").view["instructions"] == []
    driver.bridge.reload_state()
    assert driver.update_view().view["instructions"] == []


def test_restore_row_restores_only_the_game_that_it_shows():
    driver = BridgeDriver(MID_GAME, record=9).apply_choices(("game", 1))
    driver.press_buttons("roll").advance_time(70_000).press_buttons("roll")
    hamster_picture = (
        driver.apply_choices(("game", 0)).press_buttons("roll").apply_choices().options["picture"]
    )
    rows = driver.apply_choices().options["points"]
    assert all("record is 9" in row["text"] for row in rows if row["title"] == HamsterClan.NAME)
    row = next(row for row in rows if "starts" not in row["text"] and "9" not in row["text"])
    driver.apply_choices(("start", row["value"]))
    assert driver.options["picture"] == row["picture"]
    assert driver.apply_choices(("game", 0)).options["picture"] == hamster_picture


def test_each_restore_row_restores_the_game_that_it_describes():
    driver = BridgeDriver(MID_GAME)
    for _ in range(4):
        driver.press_buttons("roll")
    rows = driver.apply_choices().options["points"]
    assert len(rows) == 5
    for row in reversed(rows):
        driver.bridge.apply_setup_choice("start", row["value"])
        assert driver.update_view().view["status"][-1] == row["text"].splitlines()[-1]


def test_diverged_save_that_cannot_be_decoded_is_kept():
    driver = BridgeDriver(MID_GAME, files={"diverged/a-1": "00"})
    assert driver.files["diverged/a-1"] == "00"
