import builtins
import sys

import pytest

from leaffall.rules.app_state import AppState
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.ui.hamster_screen import HamsterScreen
from leaffall.ui.setup_mode import SetupMode

from ..support import fake_board
from ..support.app_driver import count_undo_steps, get_idle_frame, read_saved_state
from ..support.board_driver import PINS


def raise_runtime_error(*_):
    raise RuntimeError("squirrel " * 500)


def raise_memory_error(*_, **__):
    raise MemoryError


@pytest.fixture
def board(boot_board):
    board = boot_board(usb=True)
    board.press("roll", then_ms=3000)
    return board


def test_exception_writes_a_bounded_crash_log_and_restores_the_save(board, monkeypatch):
    before = board.get_lit_leds()
    monkeypatch.setattr(AppState, "apply_hooray", raise_runtime_error)
    board.press("hooray", then_ms=2000)
    assert board.get_lit_leds() == before
    assert b"RuntimeError: squirrel" in board.files["saves/crash.txt"]
    assert len(board.files["saves/crash.txt"]) <= 480


@pytest.mark.parametrize(
    ("patch_arguments", "button", "ms"),
    [
        ((AppState, "apply_hooray", raise_runtime_error), "hooray", 100),
        ((SetupMode, "__init__", raise_memory_error), "back", 2500),
    ],
)
def test_repeated_button_crash_preserves_the_game(board, monkeypatch, patch_arguments, button, ms):
    monkeypatch.setattr(*patch_arguments)
    for _ in range(10):
        board.press(button, ms, then_ms=3000)
    board.press("roll", then_ms=3000)
    assert count_undo_steps(read_saved_state(board)) == 2
    assert "saves/crash.txt" in board.files
    assert "saves/game.aside1" not in board.files


def test_crash_with_roll_held_does_not_start_the_self_test(board, monkeypatch):
    before = board.get_lit_leds()
    monkeypatch.setattr(HamsterClan, "roll_die", raise_runtime_error)
    board.press("roll", 2000, then_ms=300)
    assert board.get_lit_leds() == before


def test_unrenderable_save_is_quarantined_at_the_next_step(board, boot_board, monkeypatch):
    save = board.files["saves/game"]
    monkeypatch.setattr(
        HamsterScreen,
        "get_season",
        lambda screen: raise_runtime_error() if screen.game.player else 0,
    )
    board = boot_board()
    assert (board.get_lit_leds(), board.files["saves/game"]) == (get_idle_frame(AppState()), save)
    monkeypatch.setattr(HamsterScreen, "get_season", lambda screen: 0)
    board.press("roll", then_ms=3000)
    assert board.files["saves/game.aside1"] == save


@pytest.mark.parametrize(
    ("raise_error", "error_type"),
    [(raise_runtime_error, RuntimeError), (raise_memory_error, MemoryError)],
)
def test_save_is_kept_when_every_start_fails(
    board, boot_board, monkeypatch, raise_error, error_type
):
    save = board.files["saves/game"]
    monkeypatch.setattr(HamsterScreen, "get_season", raise_error)
    with pytest.raises(error_type):
        boot_board()
    assert board.files["saves/game"] == save


@pytest.mark.parametrize("module", ["leaffall.hardware.device", "leaffall.hardware.leds"])
def test_failed_import_is_logged_and_tried_again(board, boot_board, monkeypatch, module):
    before, import_module, errors = board.get_lit_leds(), builtins.__import__, [MemoryError()] * 4

    def fail_first_imports(name, *arguments):
        if module.endswith(f".{name}") and errors:
            raise errors.pop()
        return import_module(name, *arguments)

    monkeypatch.setattr(builtins, "__import__", fail_first_imports)
    board = boot_board()
    board.run(1000)
    assert (errors, board.get_lit_leds()) == ([], before)
    assert b"MemoryError" in board.files["saves/crash.txt"]
    board.press("roll", then_ms=3000)
    assert count_undo_steps(read_saved_state(board)) == 2


def test_saved_game_is_shown_before_the_application_is_loaded(board, boot_board, monkeypatch):
    board.press("roll", then_ms=3000)
    before, shown = board.get_lit_leds(), []

    def record_leds(*_):
        shown.append(fake_board.board.get_lit_leds())
        raise KeyboardInterrupt

    monkeypatch.setattr("leaffall.hardware.device.Device", record_leds)
    with pytest.raises(KeyboardInterrupt):
        boot_board()
    assert shown == [before]


def test_ctrl_c_reaches_the_repl_with_leds_and_buzzer_off(board):
    board.press("hooray", 20)
    assert board.tone
    with pytest.raises(KeyboardInterrupt):
        board.send_ctrl_c()
    board.press("roll")
    assert (board.get_lit_leds(), board.tone, board.is_high(PINS["buzzer"])) == (0, 0, False)
    assert "saves/crash.txt" not in board.files


def test_unsupported_micropython_version_is_rejected(boot_board, monkeypatch):
    monkeypatch.setattr(sys.implementation, "version", (1, 25, 0, ""))
    with pytest.raises(RuntimeError, match=r"needs MicroPython 1\.26 or later"):
        boot_board()


@pytest.mark.parametrize("delay_ms", [0, 4000])
def test_exception_that_recurs_in_the_loop_restarts_a_bounded_number_of_times(
    board, monkeypatch, capsys, delay_ms
):
    from leaffall.hardware.power import Power

    save, crash_times_ms = board.files["saves/game"], [board.now]

    def crash_after_delay(_):
        if board.now >= crash_times_ms[-1] + delay_ms:
            crash_times_ms.append(board.now)
            raise RuntimeError

    monkeypatch.setattr(Power, "may_sleep", crash_after_delay)
    with pytest.raises(RuntimeError):
        board.run(60_000)
    assert len(crash_times_ms) - 1 == 6
    assert (board.get_lit_leds(), board.files["saves/game"]) == (0, save)
