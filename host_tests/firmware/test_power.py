"""Sleep, USB detection and battery monitoring on all four Pico models, with a fake `machine`."""

import pytest

from leaffall.settings.pins import HEADER_PIN, has_radio
from leaffall.ui.notices import LOW_BATTERY, build_warning
from leaffall.ui.panel import TREE
from leaffall_desktop.pico import boards

from ..support.fake_board import PICO, PICO_2, PICO_2_W, PICO_W
from ..support.usb_host import LINE_STATE_J, LINE_STATE_K

BOARDS = {PICO: "Pico", PICO_W: "Pico W", PICO_2: "Pico 2", PICO_2_W: "Pico 2 W"}
USB = {"usb": True, "volts": 4.7}
FRESH_CELLS_VOLTS = 4.55
MINUTE_MS = 60_000
pytestmark = pytest.mark.parametrize("name", BOARDS)


def shows_battery_warning(board):
    warning_frame = build_warning(0, LOW_BATTERY)[2][0]
    frames = set()
    for _ in range(100):
        board.run(50)
        frames.add(board.get_lit_leds() & TREE)
    return warning_frame in frames


def test_each_board_is_identified(name):
    assert boards.BOARDS[boards.identify_board(name)].name == BOARDS[name]


def test_sleeps_after_the_boot_grace_period_with_leds_held(boot_board, name):
    board = boot_board(name=name)
    idle_frame = board.get_lit_leds()
    board.run(2900)
    assert board.asleep_ms == 0
    board.run(61_000)
    assert board.asleep_ms > 60_800
    assert board.get_lit_leds() == idle_frame


def test_never_sleeps_on_usb(boot_board, name):
    board = boot_board(name=name, **USB)
    board.press("roll", then_ms=20_000)
    assert board.asleep_ms == 0


def test_usb_connection_blocks_sleep_until_disconnected(boot_board, name):
    board = boot_board(name=name)
    board.run(11 * 60_000)
    board.set_supply(**USB)
    board.run(2100)
    assert not board.asleep
    board.set_supply(usb=False, volts=4.0)
    board.run(4100)
    assert board.asleep


def test_usb_host_blocks_sleep_regardless_of_gp24_and_voltage(boot_board, name):
    board = boot_board(name=name)
    board.set_supply(usb=True, volts=0.4, gp24=False)
    board.run(MINUTE_MS)
    assert board.asleep_ms == 0


@pytest.mark.parametrize("delay_ms", [10_000, MINUTE_MS])
def test_usb_power_blocks_sleep_until_a_late_host_enumerates(boot_board, name, delay_ms):
    board = boot_board(name=name, volts=4.7)
    board.set_supply(usb=False, volts=4.7, gp24=True)
    board.run(delay_ms)
    board.set_supply(**USB)
    board.run(250)
    assert (board.host.has_serial_port, board.asleep_ms) == (True, 0)


def test_high_voltage_alone_blocks_sleep_for_five_minutes(boot_board, name):
    board = boot_board(name=name, volts=5.0)  # lithium cells, or a charger
    board.set_supply(usb=False, volts=5.0, gp24=True)
    board.run(6 * MINUTE_MS)
    assert board.asleep_ms == (pytest.approx(MINUTE_MS, abs=2500) if has_radio(name) else 0)


def test_late_host_on_a_weak_supply_gets_a_port_within_a_minute(boot_board, name):
    board = boot_board(name=name, volts=4.4)
    board.set_supply(usb=False, volts=4.4, gp24=True)
    board.run(10_000)
    board.set_supply(usb=True, volts=4.4)
    board.run(MINUTE_MS)
    assert (board.host.has_serial_port, board.host.failure_count) == (True, 0)


@pytest.mark.parametrize("gp24", [False, True], ids=["GP24 works", "GP24 is stuck"])
@pytest.mark.parametrize(("cell_volts", "usb_volts"), [(FRESH_CELLS_VOLTS, 4.68), (4.0, 4.4)])
def test_cable_plugged_in_during_a_game_gives_a_port(boot_board, name, cell_volts, usb_volts, gp24):
    board = boot_board(name=name, volts=cell_volts)
    board.set_supply(usb=False, volts=cell_volts, gp24=gp24)
    board.press("roll", then_ms=10_000)
    board.set_supply(usb=True, volts=usb_volts)
    board.run(2300)
    assert (board.host.has_serial_port, board.host.failure_count) == (True, 0)


@pytest.mark.parametrize("volts", [0.4, 2.5, 4.2])
def test_press_gives_a_port_when_no_reading_shows_the_cable(boot_board, name, volts):
    board = boot_board(name=name, volts=volts)
    board.run(11 * MINUTE_MS)
    board.set_supply(usb=True, volts=volts, gp24=False)
    board.run(5000)
    assert not board.host.has_serial_port
    board.press("roll", then_ms=300)
    assert (board.host.has_serial_port, board.host.failure_count) == (True, 0)


@pytest.mark.parametrize("volts", [0.4, 4.4])
def test_suspended_host_is_not_disconnected(boot_board, name, volts):
    board = boot_board(name=name, usb=True, volts=volts)
    board.run(1000)
    board.host.is_suspended = True
    board.press("roll", then_ms=2 * MINUTE_MS)
    board.press("roll", then_ms=5000)
    assert (board.host.has_serial_port, board.host.disconnect_count) == (True, 0)


def test_resume_blocks_sleep_before_the_first_frame(boot_board, name):
    board = boot_board(name=name, usb=True, volts=0.4)
    board.run(1000)
    board.host.is_suspended = True
    board.run(11 * MINUTE_MS)
    assert board.asleep
    board.host.line_state = LINE_STATE_K
    board.raise_usb_interrupt()
    board.run(20)
    board.host.line_state, board.host.is_suspended = LINE_STATE_J, False
    asleep_ms = board.asleep_ms
    board.run(10_000)
    assert board.asleep_ms == asleep_ms


def test_floating_lines_of_a_detached_port_do_not_block_sleep(boot_board, name):
    board = boot_board(name=name)
    board.host.line_state = LINE_STATE_K
    board.run(10_000)
    assert board.asleep


def test_second_host_enumerates_a_port_that_is_still_configured(boot_board, name):
    board = boot_board(name=name, usb=True, volts=0.4)
    board.run(1000)
    board.set_supply(usb=False, volts=0.4)
    board.run(10_000)
    assert board.asleep
    board.set_supply(usb=True, volts=0.4, gp24=False)
    board.run(250)
    assert (board.host.has_serial_port, board.host.failure_count) == (True, 0)


def test_port_is_attached_when_the_firmware_exits(boot_board, name):
    board = boot_board(name=name)
    board.run(5000)
    assert not board.has_pull_up
    with pytest.raises(KeyboardInterrupt):
        board.send_ctrl_c()
    assert board.has_pull_up


@pytest.mark.parametrize("gp24", [False, True])
@pytest.mark.parametrize("volts", [0.4, 3.6, FRESH_CELLS_VOLTS])
def test_sleeps_on_batteries_whatever_gp24_reads(boot_board, name, volts, gp24):
    board = boot_board(name=name, volts=volts)
    board.set_supply(usb=False, volts=volts, gp24=gp24)
    board.run(3000)
    for _ in range(8):
        board.press("roll", then_ms=15_000)
    assert board.asleep_ms > 0.95 * (board.now - 3000)
    game_asleep_ms = board.asleep_ms
    board.run(20 * MINUTE_MS)
    assert board.asleep_ms - game_asleep_ms > 0.98 * 20 * MINUTE_MS


def test_each_timer_wake_takes_one_sleep(boot_board, name):
    board = boot_board(name=name)
    board.press("roll", then_ms=30_000)
    assert len(board.sleep_durations_ms) > 10
    assert min(board.sleep_durations_ms) > 0


def test_battery_check_does_not_hide_a_host(boot_board, name, monkeypatch):
    from leaffall.hardware.power import Power

    may_sleep = Power.may_sleep

    def check_battery_first(power):
        power.is_battery_low()
        return may_sleep(power)

    monkeypatch.setattr(Power, "may_sleep", check_battery_first)
    board = boot_board(name=name)
    board.set_supply(usb=True, volts=2.5, gp24=False)
    board.run(10_000)
    assert board.asleep_ms == 0


@pytest.mark.parametrize(("volts", "outlier_volts"), [(2.9, 5.0), (4.0, 2.5)])
def test_outlier_voltage_readings_are_ignored(boot_board, name, volts, outlier_volts):
    board = boot_board(
        name=name, volts=volts, queued_volts=([outlier_volts] * 2 + [volts] * 5) * 99
    )
    assert shows_battery_warning(board) == (volts < 3)
    board.run(60_000)
    assert board.asleep_ms > 59_000


def test_low_battery_warns_at_power_on_and_on_wake(boot_board, name):
    board = boot_board(name=name, volts=2.9)
    assert shows_battery_warning(board)
    board.run(11 * 60_000)
    board.press("roll")
    assert shows_battery_warning(board)


@pytest.mark.parametrize("supply", [USB, {"volts": 3.4}, {"volts": 0}, {"usb": True, "volts": 4.4}])
def test_normal_supply_gives_no_battery_warning(boot_board, name, supply):
    assert not shows_battery_warning(boot_board(name=name, **supply))


def test_the_radio_is_left_off(boot_board, name):
    board = boot_board(name=name)
    board.press("roll", then_ms=5000)
    # Only numbered GPIOs are allowed: a named pin such as "WL_GPIO2" or "LED" starts the radio.
    sense_gpios = {25, 29} if has_radio(name) else {24, 29}
    assert board.configured_gpios - set(HEADER_PIN) == sense_gpios


def test_idle_board_writes_only_in_its_first_minutes(boot_board, name):
    board = boot_board(name=name)
    board.run(2 * 60_000)
    files = board.files
    board.run(24 * 60 * 60_000)
    assert (board.files, len(files)) == (files, 1)
