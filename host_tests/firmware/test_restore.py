"""Restore: BACK and HOORAY held together, or set-up's first field with ROLL alone."""

import errno

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.settings import Settings

from ..support.app_driver import AppDriver, create_state
from ..support.bridge_driver import BridgeDriver
from ..support.people import RESTORE_GESTURE, LedOnlyDriver, find_tile_count

HAMMERING = ("press hooray", "wait 300ms", "press roll", "wait 2s", "press back", "wait 300ms") * 4


def get_state(driver):
    """Return what a restore point holds."""
    return driver.state.snapshot, driver.state.sound


def hold_restore_chord(driver, count=1):
    return driver.run_lines(*[*RESTORE_GESTURE, "wait 6s"] * count)


def play_turns(driver, count):
    """Return the state after each of `count` rolls, 8 s apart."""
    return [get_state(driver.press_and_settle("roll")) for _ in range(count)]


def list_restored_states(driver, count):
    return [get_state(hold_restore_chord(driver)) for _ in range(count)]


@pytest.fixture
def driver():
    return AppDriver().press_and_settle("roll", 5).press_and_settle("hooray", 2)


@pytest.mark.parametrize("interruption", ["wait 1s", "wait 11min", "hold back 3s"])
@pytest.mark.parametrize(("first", "second"), [("back", "hooray"), ("hooray", "back")])
@pytest.mark.parametrize("lead", ["0ms", "500ms", "2.5s"])
def test_chord_restores_in_either_order_and_any_mode(driver, first, second, lead, interruption):
    expected = get_state(driver)
    driver.run_lines(*HAMMERING, interruption, "wait 800ms")
    driver.run_lines(f"down {first}", f"wait {lead}", f"hold {second} 1s", f"up {first}", "wait 5s")
    assert (get_state(driver), driver.setup_field) == (expected, None)


def test_restore_brings_back_every_game_the_records_and_the_sound():
    driver = AppDriver().press_and_settle("roll", 6).press_and_settle("hooray", 6)
    expected = get_state(driver.press_and_settle("roll", 3))
    driver.tap(12, "back").switch_game(HedgehogHaberdash).tap()
    driver.open_setup().run_lines("hold hooray 2.1s", "wait 1s")
    assert (driver.state.sound, driver.state.snapshot.records[0][1]) == (False, 0)
    assert get_state(hold_restore_chord(driver)) == expected
    assert driver.status_text.startswith("Brought back an earlier game.")


def test_run_of_restores_is_one_step_for_back(driver):
    before = driver.run_lines(*HAMMERING, "wait 1s").state
    hold_restore_chord(driver, 3).press_and_settle("back")
    assert (driver.state.snapshot, driver.state.history) == (before.snapshot, before.history)
    assert driver.status_text.startswith("Took back the restore.")


@pytest.mark.parametrize(("first", "second"), [("back", "hooray"), ("hooray", "back")])
def test_chord_released_early_leaves_no_step(driver, first, second):
    before = driver.state
    driver.run_lines(
        f"down {first}", "wait 100ms", f"hold {second} 500ms", f"up {first}", "wait 1s"
    )
    assert driver.state == before
    assert driver.run_lines("power-cut").state == before


def test_repeats_go_through_power_on_and_five_paced_points_and_then_start_again():
    driver = AppDriver()
    initial = get_state(driver)
    newest, *older = play_turns(driver, 12)[-2:-7:-1]
    expected = [newest, initial, *older]
    assert list_restored_states(driver, 7) == [*expected, expected[0]]


def test_newest_long_idle_point_comes_second():
    driver = AppDriver()
    *_, left = play_turns(driver, 3)
    later = play_turns(driver.run_lines("wait 1min"), 9)
    assert list_restored_states(driver, 3) == [later[-2], left, later[-3]]


@pytest.mark.parametrize(("pause", "expected_index"), [("22s", -4), ("24s", -2)])
def test_repeat_after_30_seconds_starts_again_at_the_newest_point(pause, expected_index):
    driver = AppDriver()
    states = play_turns(driver, 9)
    hold_restore_chord(driver, 3).run_lines(f"wait {pause}")
    assert get_state(hold_restore_chord(driver)) == states[expected_index]


@pytest.mark.parametrize(("idle", "is_point"), [("4.9s", False), ("5.1s", True)])
def test_paced_point_needs_five_idle_seconds(driver, idle, is_point):
    expected = get_state(driver.run_lines("press roll", f"wait {idle}"))
    assert (get_state(hold_restore_chord(driver.run_lines(*HAMMERING))) == expected) == is_point


@pytest.mark.parametrize(("idle", "is_point"), [("59s", False), ("61s", True)])
def test_long_idle_makes_a_point_whatever_came_before(driver, idle, is_point):
    expected = get_state(driver.run_lines(*HAMMERING * 3, "press roll", f"wait {idle}"))
    driver.run_lines(*["press roll", "wait 2.7s", "power-cut"] * 3)
    assert (expected in list_restored_states(driver, 11)) == is_point


def test_tile_in_mid_turn_does_not_hide_the_game():
    driver = AppDriver()
    for turn in range(1, 9):
        driver.run_lines("press roll", "wait 4.9s", "press hooray" * (turn in (4, 7)), "wait 5s")
    expected = get_state(driver.run_lines("wait 15s"))
    assert get_state(hold_restore_chord(driver.run_lines(*HAMMERING * 9))) == expected


def test_slow_child_after_standby_does_not_replace_the_game():
    driver = AppDriver()
    *_, expected = play_turns(driver, 9)
    driver.run_lines("wait 30min", *["press roll", "wait 7s"] * 10)
    assert expected in list_restored_states(driver, 2)


@pytest.mark.parametrize("button", ["roll", "back", "hooray"])
def test_hold_is_not_idle_time(driver, button):
    expected = driver.game
    driver.run_lines("press roll", "wait 2s", *[f"hold {button} 5.5s", "wait 1s"] * 9)
    assert hold_restore_chord(driver).game == expected


def win_hamster_game(driver, leaf_count, pause="wait 8s"):
    driver.open_setup().accept_field(2).tap(driver.game.leaves - leaf_count).confirm_setup()
    return driver.run_lines(*["press roll", pause] * 6, *["press hooray", pause] * 6, "wait 9s")


def test_restore_takes_back_a_record_that_a_child_set():
    driver = win_hamster_game(AppDriver(), 12).run_lines("wait 2min")
    assert win_hamster_game(driver, 10, "wait 2.7s").state.snapshot.record == 10
    assert 12 in {snapshot.record for snapshot, _ in list_restored_states(driver, 2)}


def test_cleared_record_stays_cleared_after_a_restore():
    driver = win_hamster_game(AppDriver(), 12).run_lines("wait 2min").press_and_settle("roll")
    driver.open_setup().accept_field(4).tap().confirm_setup().confirm_setup()
    assert hold_restore_chord(driver.press_and_settle("roll", 20)).state.snapshot.record == 0


@pytest.mark.parametrize("flick", ["", "power-cut"])
@pytest.mark.parametrize(("visit_count", "comes_back"), [(4, True), (15, True), (16, False)])
def test_game_outlasts_a_child_who_comes_back(driver, visit_count, comes_back, flick):
    expected = get_state(driver.run_lines("wait 2min"))
    driver.run_lines(*[flick, "press roll", "wait 2min"] * visit_count)
    assert (expected in list_restored_states(driver, 21)) == comes_back


def test_game_that_was_switched_off_at_once_comes_second():
    driver = AppDriver()
    *_, left = play_turns(driver, 3)
    play_turns(driver.run_lines("power-cut"), 9)
    assert list_restored_states(driver, 2)[1] == left


def test_childs_flick_of_the_switch_does_not_displace_the_break(driver):
    expected = get_state(driver.run_lines("wait 2min"))
    driver.run_lines(*[*["press roll", "wait 7s"] * 4, "power-cut"] * 3, "press roll", "wait 7s")
    assert list_restored_states(driver, 2)[1] == expected


def test_break_resets_the_mean_idle_time(driver):
    bursts = ("press roll", "wait 300ms") * 30
    expected = get_state(driver.run_lines(*bursts, "wait 2min", "press roll", "wait 6s"))
    assert get_state(hold_restore_chord(driver.run_lines(*bursts))) == expected


def test_roll_in_another_game_does_not_come_again_after_a_point():
    hamster_rules = Settings(hamster_die=(1, 2, 3), hedgehog_die=(3,))
    faces = set()
    for seed in range(8):
        driver = AppDriver(seed=seed, house_rules=hamster_rules).press_and_settle("roll")
        expected = get_state(driver.run_lines("wait 2min"))
        driver.switch_game(HedgehogHaberdash).press_and_settle("roll")
        while get_state(driver) != expected:
            hold_restore_chord(driver)
        faces.add(driver.press_and_settle("roll").game.face)
    assert len(faces) > 1


def test_restore_without_any_point_changes_nothing():
    driver = hold_restore_chord(AppDriver())
    assert (driver.game, driver.undo_count) == (HamsterClan(), 0)


@pytest.mark.parametrize("between", ["wait 0ms", "press hooray", "wait 2min"])
def test_roll_that_followed_a_point_comes_again_after_a_power_cut(between):
    for seed in range(8):
        driver = AppDriver(seed=seed).press_and_settle("roll", 4)
        face = driver.run_lines(between, "wait 1s", "press roll", "wait 2s").game.face
        hold_restore_chord(driver).run_lines("power-cut", "wait 1s")
        assert driver.press_and_settle("roll").game.face == face


@pytest.mark.parametrize("lines", [("press roll",), ("press back",), ("press hooray",)])
def test_power_cut_between_the_writes_of_a_step_loses_nothing(driver, lines):
    expected, images, write = get_state(driver), [], driver.storage.write
    driver.storage.write = lambda *file: (write(*file), images.append(dict(driver.storage.files)))
    driver.run_lines(*lines, "wait 1s")
    assert len(images) >= 2
    for files in images:
        rebooted = AppDriver()
        rebooted.storage.files = files
        rebooted.run_lines("power-cut")
        assert expected in (get_state(rebooted), get_state(hold_restore_chord(rebooted)))


def test_long_bursts_with_pauses_between_them_are_not_taken_for_turns(driver):
    expected = get_state(driver)
    driver.run_lines(*[*["press roll", "wait 300ms"] * 25, "wait 10s"] * 30)
    assert get_state(hold_restore_chord(driver)) == expected


def test_double_tap_on_every_turn_still_makes_points():
    driver = AppDriver().run_lines(*[*["press roll", "wait 300ms"] * 2, "wait 7s"] * 20)
    expected = get_state(driver)
    assert get_state(hold_restore_chord(driver.run_lines(*HAMMERING))) == expected


def test_first_press_after_power_on_makes_a_point(driver):
    expected = get_state(driver.run_lines("press roll", "wait 2s"))
    driver.run_lines("power-cut", *HAMMERING, "power-cut")
    assert get_state(hold_restore_chord(driver)) == expected


def test_restore_recovers_the_game_after_a_damaged_save(driver):
    expected = get_state(driver)
    driver.press_and_settle("roll").storage.files["game"] = b"damaged"
    assert get_state(hold_restore_chord(driver.run_lines("power-cut"))) == expected


@pytest.mark.parametrize("is_unreadable", [False, True])
def test_damaged_or_unreadable_point_is_skipped(is_unreadable):
    driver = AppDriver()
    states, files = play_turns(driver, 4), driver.storage.files
    newest_name = [name for name in files if name != "game"][-1]

    def read_file(name):
        if name == newest_name and is_unreadable:
            raise OSError(errno.EIO, "failing")
        return files[name][:-1] if name == newest_name else files.get(name)

    driver.storage.read = read_file
    assert get_state(hold_restore_chord(driver.run_lines("power-cut"))) == states[-3]


def test_roll_alone_previews_the_points_in_setup_and_restores_one(driver):
    expected, picture = get_state(driver), driver.idle_frame
    driver.run_lines(*["press roll", "wait 2.6s"] * 9, "hold roll 9s", "wait 500ms")
    while "earlier game 1" not in driver.status_text:
        driver.tap()
    frames = LedOnlyDriver(driver).run_lines("wait 4s")
    assert max(ms for leds, ms in frames if leds == picture) <= 600
    assert find_tile_count(frames) == 2
    assert (get_state(driver.accept_field()), driver.setup_field) == (expected, None)


def test_dialog_restores_the_point_whose_row_was_chosen():
    driver = BridgeDriver(HamsterClan())
    for _ in range(5):
        driver.press_buttons("roll")
    rows = driver.apply_choices().list_options("restore")
    assert len({(row["text"], *row["icons"]) for row in rows}) == 6
    for row in reversed(rows):
        driver.bridge.apply_setup_choice("restore", row["value"])
        assert [other["value"] for other in driver.list_options("restore") if other["chosen"]] == [
            row["value"]
        ]


def test_game_survives_a_child_whose_first_act_after_power_on_is_the_chord(driver):
    expected = get_state(driver.run_lines("press roll", "wait 2s"))
    hold_restore_chord(driver.run_lines("power-cut")).run_lines(*HAMMERING, "wait 40s")
    assert expected in list_restored_states(driver, 3)


def test_restoring_one_game_brings_its_records_and_leaves_the_sound():
    driver = AppDriver(create_state(HamsterClan(), record=5, sound=False))
    driver.app.restore_game(create_state(HamsterClan(player=1, face=2, fallen=4), record=9))
    assert (driver.game.leaves_left, driver.state.snapshot.record) == (10, 9)
    assert not driver.state.sound
