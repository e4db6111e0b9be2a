"""The tile count and the warnings, as a parent sees them on the LEDs."""

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.ui.notices import LOW_BATTERY, SAVE_REJECTED, build_warning
from leaffall.ui.panel import TREE

from ..support.app_driver import AppDriver, build_save_files
from ..support.people import RESTORE_GESTURE, LedOnlyDriver, find_tile_count

ROLL, HOORAY, BACK = [(f"press {button}", "wait 3s") for button in ("roll", "hooray", "back")]
QUICK_BACK = "press back", "wait 200ms"


def watch_tile_count(preparation, *lines):
    driver = LedOnlyDriver(AppDriver())
    driver.run_lines(*preparation)
    return find_tile_count(driver.run_lines(*lines, "wait 6s"))


def shows_warning(board, notice, ms):
    """Whether the tree shows the whole warning within `ms`."""
    expected = [frame & TREE for frame, _, _ in build_warning(0, notice)[1:]]
    trees = [None]
    for _ in range(ms // 50):
        board.run(50)
        if board.get_lit_leds() & TREE != trees[-1]:
            trees.append(board.get_lit_leds() & TREE)
    return any(trees[start : start + len(expected)] == expected for start in range(len(trees)))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (HOORAY, 3),
        (BACK, 1),
        (BACK * 2, 0),
        (QUICK_BACK * 4, 0),
        (("power-cut",), 2),
        (("wait 11min", "press roll"), 2),
        ((*QUICK_BACK * 3, *RESTORE_GESTURE), 2),
        (ROLL, None),
        ((*ROLL, *BACK), None),
    ],
)
def test_tree_counts_the_tiles_whenever_they_may_have_changed(lines, expected):
    assert watch_tile_count((*(*ROLL, "wait 5s") * 6, *HOORAY * 2, "wait 5s"), *lines) == expected


def test_count_that_a_press_interrupts_follows_that_press():
    preparation = *ROLL * 5, *HOORAY, *ROLL, *HOORAY, *QUICK_BACK * 3
    assert watch_tile_count(preparation, *ROLL) == 0


def test_back_after_a_childs_win_shows_five_tiles():
    assert (
        watch_tile_count((*ROLL * 6, *HOORAY * 2, *["press hooray", "wait 900ms"] * 4), *BACK) == 5
    )


def test_new_game_has_no_count():
    assert watch_tile_count((), "power-cut") is None
    assert watch_tile_count((), "power-cut", "press roll") is None


@pytest.mark.parametrize(
    "lines", [("power-cut",), ("wait 11min", "press roll"), (*ROLL, *RESTORE_GESTURE)]
)
def test_tree_stays_lit_if_no_tile_is_stored(lines):
    driver = LedOnlyDriver(AppDriver())
    driver.run_lines(*(*ROLL, "wait 5s") * 3, *lines)
    assert all(leds & TREE for leds, _ in driver.run_lines("wait 6s"))


def test_battery_that_runs_low_during_play_warns_and_then_pauses(boot_board):
    board = boot_board()
    board.press("roll", then_ms=5000)
    board.set_supply(usb=False, volts=2.4)
    warned = []
    for _ in range(20):
        board.press("roll")
        warned.append(shows_warning(board, LOW_BATTERY, 15_000))
    assert [turn for turn, is_shown in enumerate(warned) if is_shown] == [0, 13]


def test_press_postpones_the_battery_warning(boot_board):
    board = boot_board(volts=2.4)
    board.run(11 * 60_000)
    board.press("roll", then_ms=750)
    board.press("roll")
    assert shows_warning(board, LOW_BATTERY, 8000)


@pytest.mark.parametrize("is_damaged", [True, False])
def test_damaged_save_is_signalled_once(boot_board, tmp_path, is_damaged):
    save = build_save_files(HamsterClan(3))["saves/game"]
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/game").write_bytes(save[:-1] if is_damaged else save)
    assert shows_warning(boot_board(), SAVE_REJECTED, 6000) == is_damaged
    assert not shows_warning(boot_board(), SAVE_REJECTED, 6000)
