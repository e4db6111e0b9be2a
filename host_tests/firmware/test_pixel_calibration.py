import errno
import json
import os
from pathlib import Path

import pytest

from leaffall.settings.keys import CHANNEL_ORDERS

from ..support.calibration_driver import CalibrationDriver
from ..support.matrix_panel import ALL_PANELS, NEW_GAME_PICTURE, MatrixPanel

SETTINGS_FILE = Path("settings.json")
MATRIX = '{"build": "matrix"}'
TURNED_PANEL = MatrixPanel(True, True, is_serpentine=False, channel_order="rgb")
# Every orientation, and every channel order.
PANELS = [
    panel._replace(channel_order=CHANNEL_ORDERS[index % len(CHANNEL_ORDERS)])
    for index, panel in enumerate(ALL_PANELS)
]


def create_driver(board, panel, **options):
    return CalibrationDriver(board, panel, lambda: board.strip_data[-1], **options)


@pytest.fixture
def start_calibration(boot_board):
    """Return a function that holds ROLL at power-on, with no computer."""

    def start_calibration(text):
        SETTINGS_FILE.write_bytes(text.encode())
        board = boot_board(held=["roll"])
        board.run(2000)
        board.set_contact("roll", False)
        return board

    return start_calibration


def answer_questions(board, panel, **options):
    driver = create_driver(board, panel, **options)
    driver.answer_colours()
    driver.answer_orientation()
    board.run(1500)
    return driver


def read_new_game(boot_board, panel):
    """Return the picture after a power cycle, and the first two players' colours."""
    board = boot_board()
    board.run(5)
    driver = create_driver(board, panel)
    return driver.picture, sorted(set(driver.colours))


# Leaves are green with a little red. Player 1 is red, and player 2 blue with a little green.
EXPECTED_NEW_GAME = NEW_GAME_PICTURE, ["", "bg", "gr", "r"]


@pytest.mark.parametrize("panel", PANELS, ids=lambda panel: "-".join(map(str, panel)))
def test_every_panel_is_calibrated_without_a_computer(start_calibration, boot_board, panel):
    board = start_calibration('{"build": "matrix", "pixel_order": "bgrw", "matrix_rotation": 90}')
    answer_questions(board, panel).hold_until_blue()
    assert read_new_game(boot_board, panel) == EXPECTED_NEW_GAME


@pytest.mark.parametrize(("reaction_ms", "press_count"), [(50, 1), (2200, 1), (400, 2)])
def test_quick_late_and_double_presses_count(
    start_calibration, boot_board, reaction_ms, press_count
):
    board = start_calibration(MATRIX)
    options = {"reaction_ms": reaction_ms, "press_count": press_count}
    answer_questions(board, TURNED_PANEL, **options).hold_until_blue()
    assert read_new_game(boot_board, TURNED_PANEL) == EXPECTED_NEW_GAME


def test_other_keys_of_a_padded_file_are_kept(start_calibration):
    text = '\ufeff{"Build": "matrix",\r\n"brightness": 50, "PINS": {"\\tBack": null}}'.ljust(4090)
    board = start_calibration(text)
    answer_questions(board, TURNED_PANEL).hold_until_blue()
    assert json.loads(SETTINGS_FILE.read_text()) == {
        "build": "matrix",
        "brightness": 50,
        "pins": {"\tBack": None},
        "pixel_order": "rgb",
        "matrix_row_order": "progressive",
        "matrix_rotation": 180,
    }
    assert [name for name in board.files if "/" not in name] == ["settings.json"]


@pytest.mark.parametrize("held_ms", [100, 1000, 5000])
def test_unconfirmed_answers_are_discarded(start_calibration, held_ms):
    board = start_calibration(MATRIX)
    answer_questions(board, TURNED_PANEL)
    board.press("roll", held_ms, then_ms=500)
    assert SETTINGS_FILE.read_text() == MATRIX
    assert create_driver(board, MatrixPanel()).picture == NEW_GAME_PICTURE


@pytest.mark.parametrize(("held_ms", "idle_ms"), [(100, 400), (150, 10_000), (5000, 3000)])
def test_child_who_starts_it_changes_nothing_and_reaches_the_game(
    start_calibration, held_ms, idle_ms
):
    board = start_calibration(MATRIX)
    for _ in range(12):
        board.press("roll", held_ms, then_ms=idle_ms)
    board.run(2000)
    board.press("roll", then_ms=2000)
    assert SETTINGS_FILE.read_text() == MATRIX
    assert "saves/game" in board.files


def test_failed_write_keeps_the_file(start_calibration, monkeypatch, capsys):
    def fail_rename(*paths):
        raise OSError(errno.ENOSPC, "full")

    board = start_calibration(MATRIX)
    monkeypatch.setattr(os, "rename", fail_rename)
    answer_questions(board, TURNED_PANEL).hold_until_blue()
    assert SETTINGS_FILE.read_text() == MATRIX
    assert "settings.json cannot be updated" in capsys.readouterr().out


def test_invalid_file_is_not_overwritten(start_calibration):
    Path("saves").mkdir()
    Path("saves/settings.good").write_text(MATRIX)
    text = '{"build": "matrix", "brightness": 500}'
    answer_questions(start_calibration(text), TURNED_PANEL).hold_until_blue()
    assert SETTINGS_FILE.read_text() == text


@pytest.fixture
def start_self_test(boot_board):
    """Return a function that starts the self-test from a host: (board, list for the result)."""

    def start_self_test(build):
        from leaffall.hardware import boot

        pins = {"back": None, "hooray": None, "buzzer": None}
        SETTINGS_FILE.write_text(json.dumps({"build": build, "pins": pins}))
        passed = []
        return boot_board(usb=True, program=lambda: passed.append(boot.run_self_test())), passed

    return start_self_test


def finish_self_test(board, capsys):
    stdout = ""
    while board.running:
        board.run(500)
        stdout += capsys.readouterr().out
        if stdout.endswith("press it now\n"):
            board.press("roll")
    return stdout


def test_matching_settings_pass_with_no_confirmation(start_self_test, capsys):
    board, passed = start_self_test("matrix")
    text = SETTINGS_FILE.read_text()
    answer_questions(board, MatrixPanel())
    assert "leaf 1 (pixel 36 on GP0, pin 1): lit" in finish_self_test(board, capsys)
    assert (passed, SETTINGS_FILE.read_text()) == ([True], text)


def test_self_test_names_the_fourth_channel_of_a_strip(start_self_test, capsys):
    board, passed = start_self_test("pixels")
    driver = create_driver(board, MatrixPanel(channel_order="grbw"))
    driver.answer_colours(pixel_count=25)
    board.run(1500)
    driver.hold_until_blue()
    assert "a fourth, white channel" in finish_self_test(board, capsys)
    assert (passed, json.loads(SETTINGS_FILE.read_text())["pixel_order"]) == ([True], "grbw")


def test_unanswered_question_fails_the_self_test(start_self_test, capsys):
    board, passed = start_self_test("matrix")
    stdout = finish_self_test(board, capsys)
    assert "unchanged: ROLL was not pressed for every pixel red" in stdout
    assert (passed, stdout.splitlines()[-1]) == ([False], "FAILED: the pixels' calibration.")
