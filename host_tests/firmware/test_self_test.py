from pathlib import Path

import pytest

from leaffall.rules.app_state import AppState

from ..support.app_driver import get_idle_frame
from ..support.board_driver import PINS

LED_STEP_MS, BUTTON_TIMEOUT_MS = 900, 8000


@pytest.fixture
def run_self_test_over_usb(boot_board, capsys):
    """Return a runner that presses `working_buttons` on request: (passed, stdout, board)."""

    def run_self_test(working_buttons, **options):
        from leaffall.hardware import boot

        passed = []
        board = boot_board(usb=True, program=lambda: passed.append(boot.run_self_test()), **options)
        stdout = ""
        while board.running:
            board.run(100)
            stdout += (new_output := capsys.readouterr().out)
            if (
                "press it now" in new_output
                and (button := new_output.splitlines()[-1].split()[0]) in working_buttons
            ):
                board.press(button)
        return *passed, stdout, board

    return run_self_test


def test_roll_held_at_power_on_tests_every_led_and_button(boot_board, capsys):
    board = boot_board(held=["roll"])
    board.run(2000)
    board.set_contact("roll", False)
    board.run(100)
    for led_index in range(22):
        assert board.get_lit_leds() == 1 << led_index
        board.run(LED_STEP_MS)
    board.run(1000)
    assert len(board.tone_log) == 4
    board.press("roll", then_ms=1000)
    board.press("hooray", then_ms=2 * BUTTON_TIMEOUT_MS)
    stdout = capsys.readouterr().out
    assert "leaf 3 (GP2, pin 4): lit" in stdout
    assert "player 4 (GP26, pin 31): lit" in stdout
    assert "roll (GP15, pin 20): works" in stdout
    assert "hooray (GP27, pin 32): was pressed out of turn" in stdout
    assert "back (GP14, pin 19): no press seen" in stdout
    assert (board.get_lit_leds(), "saves/game" in board.files) == (
        get_idle_frame(AppState()),
        False,
    )


@pytest.mark.parametrize("held_ms", [300, 6000])
def test_too_short_or_long_hold_at_power_on_is_ignored(boot_board, held_ms):
    board = boot_board(held=["roll"])
    board.run(held_ms)
    board.set_contact("roll", False)
    board.run(1000)
    assert board.get_lit_leds() == get_idle_frame(AppState())


def test_one_press_cancels_the_self_test(boot_board):
    board = boot_board(held=["roll"])
    board.run(2000)
    board.set_contact("roll", False)
    board.run(2000)
    board.press("roll", then_ms=1000)
    assert (board.get_lit_leds(), "saves/game" in board.files) == (
        get_idle_frame(AppState()),
        False,
    )


@pytest.mark.parametrize(
    ("working_buttons", "held", "expected_summary"),
    [
        (["roll", "back", "hooray"], [], "PASSED"),
        (["roll"], [], "PASSED, if each light and the notes came when they were named.\nTaken to"),
        (["back", "hooray"], [], "FAILED: roll."),
        (["roll", "hooray"], ["back"], "FAILED: back."),
    ],
)
def test_self_test_ends_with_a_summary(
    run_self_test_over_usb, working_buttons, held, expected_summary
):
    passed, stdout, _ = run_self_test_over_usb(working_buttons, held=held)
    assert (passed, expected_summary in stdout) == (expected_summary.startswith("PASSED"), True)


def test_invalid_settings_fail_the_self_test(run_self_test_over_usb):
    Path("settings.json").write_text("[]")
    passed, stdout, _ = run_self_test_over_usb(PINS)
    assert (passed, stdout.splitlines()[-1]) == (False, "FAILED: settings.json.")


def test_components_set_to_null_are_skipped(run_self_test_over_usb):
    Path("settings.json").write_text('{"pins": {"back": null, "hooray": null, "buzzer": null}}')
    passed, stdout, board = run_self_test_over_usb(["roll"])
    assert passed
    assert not any(part in stdout for part in ("back", "hooray", "buzzer"))
    assert board.now < 22 * LED_STEP_MS + 1000


def test_report_lists_supply_crash_log_and_pixels(run_self_test_over_usb):
    Path("saves").mkdir()
    Path("saves/crash.txt").write_text("a squirrel")
    Path("settings.json").write_text('{"build": "pixels"}')
    _, stdout, _ = run_self_test_over_usb(["roll"], volts=4.75)
    assert "Supply: 4.75 V\nCrash note: a squirrel" in stdout
    assert "(pixel 15 and 21 on GP0, pin 1): lit" in stdout
