"""Every step can be undone without data loss."""

import pytest

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.settings import Settings

from ..support.app_driver import AppDriver
from ..support.people import RESTORE_GESTURE

LAST_ROUND = HamsterClan(player=2, face=1, fallen=13)
LAST_TILE = HamsterClan(player=1, face=4, fallen=5, stored=5)


def roll_faces(driver, rolls):
    return [driver.press_and_settle("roll").game.face for _ in range(rolls)]


@pytest.mark.parametrize(
    ("game", "button", "description"),
    [
        (HamsterClan(), "roll", "player 1's roll, which will come again"),
        (LAST_TILE.replace(stored=0), "hooray", "a food tile"),
        (LAST_TILE, "hooray", "the win"),
        (LAST_ROUND, "roll", "the last leaf"),
        (LAST_ROUND.replace(fallen=14), "roll", "the new game"),
        (HedgehogHaberdash(player=1, face=1), "hooray", "the win"),
    ],
)
def test_undo_restores_the_previous_frame_and_names_the_step(game, button, description):
    driver = AppDriver(game)
    snapshot, idle_frame = driver.state.snapshot, driver.leds
    assert driver.press_and_settle(button).game != game
    assert (driver.press_and_settle("back").state.snapshot, driver.leds) == (snapshot, idle_frame)
    assert driver.status_text.startswith(f"Took back {description}.")


def test_undoing_a_win_reverts_its_record():
    driver = AppDriver(LAST_TILE).press_and_settle("hooray")
    assert driver.state.snapshot.record == 14
    assert driver.press_and_settle("back").state.snapshot.record == 0


@pytest.mark.parametrize("pause_ms", [230, 400])
def test_each_rapid_back_tap_undoes_one_step(pause_ms):
    driver = AppDriver().press_and_settle("roll", 8)
    assert driver.run_lines(*["press back", f"wait {pause_ms}ms"] * 6).undo_count == 2


def test_undo_history_covers_45_seconds_of_roll_presses():
    driver = AppDriver().press_and_settle("roll")
    game = driver.game
    driver.run_lines(*["press roll", "wait 900ms"] * 45)
    assert driver.undo_count > 16
    assert driver.tap(driver.undo_count - 1, "back").game == game


def test_undo_history_covers_the_longest_game_and_the_previous_ending():
    house_rules = Settings(leaf_before_first_turn=False)
    driver = AppDriver(
        LAST_ROUND.replace(players=4, player=4), house_rules=house_rules
    ).press_and_settle("roll", 2)
    driver.press_and_settle("roll", 4 * 14 + 1).press_and_settle("hooray", 12)
    assert driver.game.outcome == WON
    assert driver.tap(69, "back").game == HamsterClan(players=4)
    assert driver.tap(2, "back").game == LAST_ROUND.replace(players=4, player=4)


def test_undo_with_empty_history_blinks_and_saves_nothing():
    driver = AppDriver().run_lines("press back", "wait 60ms")
    assert driver.leds != driver.idle_frame
    assert "game" not in driver.run_lines("wait 1s").storage.files


@pytest.mark.parametrize("gesture", ["press back", "hold back 1s"])
@pytest.mark.parametrize("interruption", ["wait 1s", "power-cut"])
def test_undone_rolls_repeat_in_order(gesture, interruption):
    driver = AppDriver()
    rolled = roll_faces(driver, 9)
    driver.run_lines(*[gesture, "wait 200ms"] * 9, interruption)
    assert driver.game == HamsterClan()
    assert roll_faces(driver, 9) == rolled


def test_undone_rolls_repeat_after_hooray_and_another_game():
    driver = AppDriver().press_and_settle("roll", 2)
    rolled = roll_faces(driver, 6)
    driver.tap(6, "back").press_and_settle("hooray").switch_game(HedgehogHaberdash)
    assert roll_faces(driver.press_and_settle("roll", 3).switch_game(HamsterClan), 6) == rolled


def test_new_game_in_setup_draws_fresh_faces():
    driver = AppDriver()
    undone = roll_faces(driver, 8)[1:]
    driver.tap(7, "back").open_setup().tap().confirm_setup().confirm_setup()
    assert driver.game == HamsterClan()
    assert roll_faces(driver, 7) != undone


def test_new_game_after_an_early_ending_draws_fresh_faces():
    driver = AppDriver(HedgehogHaberdash())
    undone = roll_faces(driver, 11)[1:]
    driver.tap(10, "back").press_and_settle("hooray").press_and_settle("roll")
    assert roll_faces(driver, 10) != undone


def test_rolls_repeat_after_back_has_undone_the_start_of_their_game():
    driver = AppDriver(LAST_ROUND)
    faces = roll_faces(driver, 10)
    assert roll_faces(driver.tap(10, "back").run_lines("power-cut"), 10) == faces


def test_redo_face_missing_from_the_die_is_discarded():
    undone_state = (
        AppDriver(house_rules=Settings(hamster_die=(6,)))
        .press_and_settle("roll")
        .press_and_settle("back")
        .state
    )
    assert roll_faces(AppDriver(undone_state, house_rules=Settings(hamster_die=(1,))), 2) == [
        1,
        1,
    ]


def test_undo_preserves_the_sound_setting():
    driver = (
        AppDriver().press_and_settle("roll").open_setup().run_lines("hold hooray 2.1s", "wait 1s")
    )
    start = driver.now
    assert (driver.press_and_settle("back").game, driver.state.sound) == (HamsterClan(), False)
    assert not any(tone for *_, tone in driver.get_outputs_since(start))


@pytest.mark.parametrize(
    ("lines", "step_count"),
    [
        (RESTORE_GESTURE, 1),
        (RESTORE_GESTURE * 3, 1),
        (("hold back 2.2s", "wait 1s", "press roll", *["wait 1s", "press hooray"] * 2), 1),
        (("press hooray", "wait 9s", "press roll"), 2),
    ],
    ids=["restore", "restores", "new game in set-up", "win and new game"],
)
def test_undone_rolls_come_again_after_an_undone_step_that_discards_them(lines, step_count):
    driver = AppDriver(HedgehogHaberdash()).press_and_settle("roll", 3)
    rolled = roll_faces(driver, 12)
    driver.tap(12, "back").run_lines("wait 1s", *lines, "wait 3s", "power-cut")
    assert roll_faces(driver.tap(step_count, "back"), 12) == rolled


def test_more_than_255_undone_rolls_drop_the_oldest():
    state = AppDriver().press_and_settle("roll").state
    driver = AppDriver(state.with_redo_faces(bytes([1] * 254 + [2]))).press_and_settle("back")
    faces = driver.run_lines("power-cut").state.active_redo_faces
    assert faces == bytes([state.game.face] + [1] * 254)
