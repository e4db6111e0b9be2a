"""A new game needs a line in each of three registries, and no other change."""

import pytest

from leaffall.rules.game import WON
from leaffall.rules.games import GAMES
from leaffall.saving.envelope import decode_save
from leaffall.ui.panel import PIP_MASKS, TREE, get_leaves_mask, get_player_mask
from leaffall.ui.screens import SCREENS
from leaffall_desktop.portable import messages
from leaffall_desktop.portable.messages.games import GAME_MESSAGES

from ..support.acorn_messages import AcornMessages
from ..support.acorn_race import AcornRace, AcornScreen
from ..support.app_driver import AppDriver


@pytest.fixture
def driver(monkeypatch):
    """A driver with Acorn Race registered, booted on a save written without it."""
    driver = AppDriver().press_and_settle("roll", 3)
    monkeypatch.setitem(SCREENS, AcornRace.NAME, AcornScreen)
    monkeypatch.setitem(GAME_MESSAGES, AcornRace.NAME, AcornMessages)
    GAMES.append(AcornRace)
    yield driver.run_lines("power-cut")
    GAMES.remove(AcornRace)


def select_acorn_race(driver):
    return driver.switch_game(AcornRace)


def test_extra_game_is_configurable_in_setup(driver):
    driver.open_setup().select_game(AcornRace).accept_field().tap(2).accept_field().tap()
    assert (driver.status_text, driver.leds & TREE) == ("Set-up: goal = 6.", get_leaves_mask(6))
    assert driver.confirm_setup().game == AcornRace(players=4, goal=6)


def test_extra_game_plays_to_a_win_with_status_and_hint(driver):
    face = select_acorn_race(driver).press_and_settle("roll").game.face
    assert driver.press_and_settle("hooray").idle_frame == get_leaves_mask(face + 1) | PIP_MASKS[
        face
    ] | get_player_mask(1)
    assert driver.status_text == f"Player 1 has {face + 1} acorns."
    assert messages.get_hint(driver.app).endswith("Press Hooray when you find an acorn.")
    assert WON in [driver.press_and_settle("roll").game.outcome for _ in range(36)]


def test_extra_game_is_saved_and_undone_into_the_previous_game(driver):
    before = driver.state.snapshot
    played = select_acorn_race(driver).press_and_settle("roll", 5).press_and_settle("hooray").state
    assert driver.run_lines("power-cut").state == played
    assert driver.press_and_settle("back").status_text.startswith("Took back an acorn.")
    assert (
        driver.press_and_settle("back", 5)
        .press_and_settle("roll", 5)
        .press_and_settle("hooray")
        .state
        == played
    )
    assert driver.press_and_settle("back", 7).state.snapshot == before
    assert driver.press_and_settle("back", 3).game == GAMES[0]()


def test_save_with_an_unregistered_game_is_rejected(driver):
    save = select_acorn_race(driver).storage.files["game"]
    GAMES.pop()
    try:
        with pytest.raises(ValueError, match="unknown game"):
            decode_save(save)
    finally:
        GAMES.append(AcornRace)


def test_roll_that_repeats_the_state_is_a_step(driver, monkeypatch):
    monkeypatch.setattr(
        AcornRace, "roll_die", lambda game, _, rng: game.replace(player=1, face=rng([3]))
    )
    undo_count = select_acorn_race(driver).undo_count
    assert driver.press_and_settle("roll", 9).undo_count == undo_count + 9


def test_game_gains_a_field_and_its_save_and_history_still_open(driver, monkeypatch):
    played = select_acorn_race(driver).press_and_settle("roll", 3).game

    class LongerRace(AcornRace):
        FIELDS = (*AcornRace.FIELDS, "bonus")
        bonus = 0

    GAMES[-1] = LongerRace
    try:
        assert driver.run_lines("power-cut").game.to_bytes() == played.to_bytes() + b"\0"
        assert driver.tap(3, "back").game == LongerRace(players=2)
    finally:
        GAMES[-1] = AcornRace
