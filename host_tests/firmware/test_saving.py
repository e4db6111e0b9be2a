"""When the game is saved, and how storage errors are handled."""

import errno
from pathlib import Path

import pytest

from leaffall.rules.app_state import AppState
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.snapshot import Snapshot
from leaffall.saving.envelope import decode_save, encode_save
from leaffall.saving.framing import add_header_and_crc
from leaffall.saving.save_manager import MAX_READ_ATTEMPTS
from leaffall.ui.notices import SAVE_FAILURE, build_warning
from leaffall.ui.panel import DIE, PIP_MASKS
from leaffall_desktop.portable import messages

from ..support.app_driver import AppDriver, count_undo_steps, create_state, read_saved_state


def raise_io_error(*_):
    raise OSError(errno.EIO, "failing")


def fail_first_calls(function, failure_count):
    calls = iter([raise_io_error] * failure_count)
    return lambda *arguments: next(calls, function)(*arguments)


def test_power_cut_preserves_the_frame_and_undo_history():
    driver = (
        AppDriver()
        .press_and_settle("roll", 20)
        .press_and_settle("hooray")
        .press_and_settle("roll")
        .press_and_settle("back")
    )
    state, leds = driver.state, driver.idle_frame
    assert (driver.run_lines("power-cut").state, driver.leds) == (state, leds)


def test_face_is_saved_before_it_is_revealed():
    driver = AppDriver().run_lines("down roll", "wait 30ms")
    assert driver.leds & DIE not in PIP_MASKS[1:]
    assert decode_save(driver.storage.files["game"]).game.face


def test_step_that_interrupts_the_roll_animation_saves_the_face_first():
    driver = AppDriver().run_lines("down roll", "wait 1ms", "down hooray", "wait 2ms")
    assert decode_save(driver.storage.files["game"]).game.face == driver.game.face > 0


def test_corrupt_and_newer_saves_are_quarantined():
    driver = AppDriver().press_and_settle("roll")
    valid_save = driver.storage.files["game"]
    unusable = [valid_save[:-1], add_header_and_crc(9, valid_save[5:-4]), b""]
    for data in unusable:
        driver.storage.files["game"] = data
        assert driver.run_lines("power-cut").state == create_state(HamsterClan())
        assert "set aside" in messages.get_warning(driver.saves)
        assert messages.get_warning(driver.press_and_settle("roll").saves) == ""
    assert [driver.storage.files[f"game.aside{n}"] for n in (1, 2, 3)] == unusable


def test_save_is_not_overwritten_when_quarantine_fails():
    driver = AppDriver()
    driver.storage.files["game"] = b"from the future"
    driver.storage.rename = raise_io_error
    assert driver.run_lines("power-cut").press_and_settle("roll").undo_count == 1
    assert driver.storage.files["game"] == b"from the future"


def test_write_errors_show_a_warning_and_play_continues():
    def shows_save_warning():
        start = driver.now
        frames = {leds for _, leds, _ in driver.press_and_settle("roll").get_outputs_since(start)}
        return {frame for frame, *_ in build_warning(driver.idle_frame, SAVE_FAILURE)} <= frames

    driver = AppDriver()
    driver.storage.write = raise_io_error
    assert shows_save_warning()
    del driver.storage.write
    assert not shows_save_warning()
    assert driver.run_lines("power-cut").undo_count == 2


def test_single_read_error_at_power_on_is_retried():
    driver = AppDriver().press_and_settle("roll", 3)
    state = driver.state
    driver.storage.read = fail_first_calls(driver.storage.read, 1)
    assert driver.run_lines("power-cut").state == state
    assert "game.aside1" not in driver.storage.files


def test_temporarily_unreadable_save_is_restored_and_not_overwritten():
    driver = AppDriver().press_and_settle("roll", 3)
    state, save, read = driver.state, driver.storage.files["game"], driver.storage.read
    read_save = fail_first_calls(read, MAX_READ_ATTEMPTS + 1)
    driver.storage.read = lambda name: read_save(name) if name == "game" else read(name)
    assert driver.run_lines("power-cut").press_and_settle("roll").storage.files["game"] == save
    assert (driver.press_and_settle("roll").state, driver.storage.files["game"]) == (state, save)


def test_permanently_unreadable_save_is_quarantined_and_saving_resumes():
    driver = AppDriver().press_and_settle("roll", 3)
    save = driver.storage.files["game"]
    driver.storage.read = raise_io_error
    driver.run_lines("power-cut").press_and_settle("roll", MAX_READ_ATTEMPTS + 1)
    assert driver.storage.files["game.aside1"] == save
    assert decode_save(driver.storage.files["game"]) == driver.state


@pytest.mark.parametrize("error_count", [1, 4, 20])
def test_saving_starts_after_read_errors_on_a_new_board(boot_board, monkeypatch, error_count):
    from leaffall.hardware import storage

    monkeypatch.setattr(storage, "read_file", fail_first_calls(storage.read_file, error_count))
    board = boot_board()
    for _ in range(error_count):
        board.press("roll", then_ms=5000)
    assert count_undo_steps(read_saved_state(board)) == error_count


def test_exception_during_write_preserves_the_previous_save(boot_board):
    from leaffall.hardware.storage import FlashStorage

    storage = FlashStorage()
    storage.write("game", b"good")
    for non_bytes in "a", "longer":
        with pytest.raises(TypeError):
            storage.write("game", non_bytes)
        assert Path("saves/game").read_bytes() == b"good"


def test_save_stays_valid_as_its_history_grows_and_shrinks(boot_board):
    board = boot_board()
    for button, expected_counts in [("roll", range(1, 21)), ("back", range(19, -1, -1))]:
        for count in expected_counts:
            board.press(button, then_ms=3000)
            assert count_undo_steps(read_saved_state(board)) == count
    assert read_saved_state(board).game == HamsterClan()
    assert [name for name in board.files if not name[-1].isdigit()] == ["saves/game"]


@pytest.mark.parametrize(
    ("game", "record"), [(HamsterClan(), 61), (HamsterClan(), 1), (HedgehogHaberdash(), 5)]
)
def test_save_with_an_impossible_record_is_quarantined(game, record):
    save = encode_save(AppState(Snapshot().with_game(game).with_record(2, record)))
    assert AppDriver(save).storage.files == {"game.aside1": save}
