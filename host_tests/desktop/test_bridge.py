"""The page's view, without a browser."""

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
