"""Press and contact bounce patterns, sent through the pins to the firmware's main loop."""

import pytest

from leaffall.ui.panel import PLAYERS, TREE, get_leaves_mask, get_player_mask

from ..support import fake_board
from ..support.app_driver import count_undo_steps, read_saved_state
from ..support.fake_board import TICKS_PERIOD

BOUNCES_MS = (0.4, 1.2, 0.6, 2.0, 1.8)


def count_saved_steps(board):
    return count_undo_steps(read_saved_state(board))


@pytest.fixture(params=[0, TICKS_PERIOD - 4050, TICKS_PERIOD - 4002], ids=["", "wrap", "wrap-edge"])
def board(request, boot_board):
    board = boot_board(first_tick=request.param)
    board.run(4000)
    return board


@pytest.mark.parametrize(
    ("ms", "bounces_ms"), [(10, ()), (10, BOUNCES_MS), (100, BOUNCES_MS), (900, BOUNCES_MS)]
)
def test_each_press_counts_once(board, ms, bounces_ms):
    for button, count in [("roll", 1), ("roll", 2), ("hooray", 3), ("back", 2), ("back", 1)]:
        board.press(button, ms, then_ms=3000, bounces_ms=bounces_ms)
        assert count_saved_steps(board) == count


@pytest.mark.parametrize(
    ("bounces_ms", "remaining_ms"), [((), 1), ((0.6,), 0.7), ((0.4, 1.2), 0.2)]
)
@pytest.mark.parametrize(("button", "mask"), [("roll", PLAYERS), ("hooray", TREE)])
def test_step_is_shown_once_the_contact_has_been_closed_for_1_ms_in_total(
    board, button, mask, bounces_ms, remaining_ms
):
    board.press("roll", then_ms=3000)
    before = board.get_lit_leds() & mask
    board.set_contact(button, True, bounces_ms)
    board.run(remaining_ms - 0.02)
    assert board.get_lit_leds() & mask == before
    board.run(0.1)
    assert board.get_lit_leds() & mask != before


def test_presses_that_overlap_within_the_filter_window_both_count(board):
    board.press("roll", then_ms=3000)
    board.set_contact("hooray", True)
    board.run(0.5)
    board.press("roll", 10, then_ms=10)
    board.set_contact("hooray", False)
    board.run(100)
    assert count_saved_steps(board) == 3


def test_release_bouncing_for_157_ms_counts_once(board):
    board.set_contact("roll", True)
    board.run(4000)
    board.set_contact("roll", False, bounces_ms=(10, 80, 7, 60))
    board.run(3000)
    assert count_saved_steps(board) == 1


def test_burst_of_roll_presses_counts_once(board):
    for _ in range(20):
        board.press("roll", 120, then_ms=380, bounces_ms=BOUNCES_MS)
    assert count_saved_steps(board) == 1


def test_roll_counts_again_after_700_ms_without_input(board):
    for pause_ms, expected_count in [(690, 1)] * 5 + [(705, 1), (100, 2)]:
        board.press("roll", then_ms=pause_ms)
        assert count_saved_steps(board) == expected_count


def test_bouncing_back_taps_at_three_per_second_all_count(board):
    for _ in range(8):
        board.press("roll", then_ms=3000)
    for count in reversed(range(8)):
        board.press("back", 120, then_ms=213, bounces_ms=BOUNCES_MS)
        assert count_saved_steps(board) == count


@pytest.mark.parametrize("button", ["roll", "back", "hooray"])
@pytest.mark.parametrize("gap_ms", [1.7, 2.2, 900])
def test_sparse_spikes_never_count_or_change_the_idle_frame(board, button, gap_ms):
    board.press("roll", then_ms=3000)
    idle_frame = board.get_lit_leds()
    for _ in range(12):
        board.press(button, 0.9, then_ms=gap_ms)
        assert board.get_lit_leds() & get_player_mask(1)
    board.run(100)
    assert (count_saved_steps(board), board.get_lit_leds()) == (1, idle_frame)


def test_stuck_button_counts_once_and_allows_standby(board):
    board.set_contact("roll", True)
    board.run(11 * 60_000)
    assert (count_saved_steps(board), board.get_lit_leds(), board.asleep) == (1, 0, True)


def test_other_buttons_work_with_one_stuck_from_power_on(boot_board):
    board = boot_board(held=["back"])
    board.run(3000)
    board.press("roll", then_ms=3000)
    assert (count_saved_steps(board), board.get_lit_leds() & TREE) == (1, get_leaves_mask(13))


def test_wakes_after_a_month_of_standby(board):
    idle_frame = board.get_lit_leds()
    board.run(30 * 24 * 3_600_000)
    board.press("roll", then_ms=1000)
    assert (count_saved_steps(board), board.get_lit_leds()) == (0, idle_frame)


@pytest.mark.parametrize(
    ("masked_ms", "closed_ms", "step_count"), [(45, 0.6, 2), (3, 0.9, 2), (45, 80, 1), (3, 10, 1)]
)
def test_time_with_the_irqs_masked_does_not_lengthen_a_spike(
    board, monkeypatch, masked_ms, closed_ms, step_count
):
    from leaffall.hardware.storage import FlashStorage

    write = FlashStorage.write

    def write_with_masked_irqs(storage, name, data):
        monkeypatch.setattr(FlashStorage, "write", write)
        board.set_contact("back", True)
        board.now += masked_ms
        board.set_contact("back", closed_ms > masked_ms)  # a latched edge is handled only now
        board.now += 0.5
        write(storage, name, data)

    board.press("roll", then_ms=3000)
    monkeypatch.setattr(FlashStorage, "write", write_with_masked_irqs)
    board.press("roll", max(closed_ms + 1, masked_ms + 5))
    board.set_contact("back", False)
    board.run(1000)
    assert count_saved_steps(board) == step_count


@pytest.mark.parametrize("cause", ["another press", "standby"])
def test_prepared_frame_is_not_shown_once_it_is_stale(boot_board, tmp_path, cause):
    """The second roll is player 2's, so a later frame with player 1's LED was prepared before."""
    (tmp_path / "settings.json").write_text('{"build": "pixels"}')
    board = boot_board()
    board.press("roll", then_ms=3000)
    if cause == "standby":
        board.press("roll", then_ms=11 * 60_000)
    board.set_contact("roll", True)
    board.run(0.3)
    board.set_contact("hooray", cause == "another press")
    write_count = len(board.strip_writes)
    board.run(20)
    assert {any(pixels[21]) for pixels in board.strip_writes[write_count:]} == {False}


def test_tap_during_boot_counts_although_an_erase_follows(boot_board, monkeypatch):
    from leaffall.hardware import device, storage

    start_application = device.Device.start_application

    def tap_and_start(self):
        for closed in True, False:
            fake_board.board.set_contact("roll", closed)
            fake_board.board.now += 10
        return start_application(self)

    def erase_block(*_):
        fake_board.board.now += 48

    monkeypatch.setattr(device.Device, "start_application", tap_and_start)
    monkeypatch.setattr(storage.FlashStorage, "try_make_directory", erase_block)
    board = boot_board()
    board.run(1000)
    assert count_saved_steps(board) == 1
