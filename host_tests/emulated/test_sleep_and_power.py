import itertools
from contextlib import suppress

import pytest
from littlefs import LittleFSError

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.saving.envelope import SAVE_SIZE, encode_save
from leaffall.saving.framing import add_header_and_crc
from leaffall.ui.notices import SAVE_FAILURE, build_warning
from leaffall.ui.panel import PLAYERS, TREE, get_player_mask
from leaffall_desktop.build import build_board_files
from leaffall_desktop.pico.filesystem import build_filesystem_image, open_littlefs

from ..support.app_driver import (
    AppDriver,
    count_undo_steps,
    create_state,
    get_idle_frame,
    read_saved_state,
)
from ..support.board_driver import PINS
from ..support.emulator import PICO, EmulatedPico, read_image_files
from ..support.usb_serial_bridge import UsbSerialBridge

MID_GAME_STATE = create_state(HamsterClan(leaves=9, player=1, face=5, fallen=3), record=11)
SAVE_FILES = {"saves/game": encode_save(MID_GAME_STATE)}


def test_sleeps_once_for_each_timer_wake_with_leds_held_and_a_tap_ends_standby(power_on):
    settings = b'{"standby_minutes": 1}'
    pico = power_on(SAVE_FILES | {"settings.json": settings, "saves/settings.good": settings})
    pico.run(2500)
    assert pico.asleep_ms == 0
    pico.run(31_500)
    assert (pico.asleep, pico.get_lit_leds()) == (True, get_idle_frame(MID_GAME_STATE))
    assert min(pico.sleep_durations_ms[1:]) > 1  # an alarm of idle() may end the first
    pico.run(2 * 3_600_000)
    assert (pico.asleep, pico.get_lit_leds()) == (True, 0)
    pico.press("roll", 10, then_ms=500)
    assert (pico.get_lit_leds(), read_saved_state(pico)) == (
        get_idle_frame(MID_GAME_STATE),
        MID_GAME_STATE,
    )


def test_tap_while_entering_sleep_is_not_lost(power_on):
    leads_ms = [0, 0.4, 0.8, 1.2, 1.6, 2.0, 2.4, 3.0]
    state = AppDriver().press_and_settle("roll", len(leads_ms)).state
    pico = power_on({"saves/game": encode_save(state)})
    for tap_count, lead_ms in enumerate(leads_ms, 1):
        pico.run_until(lambda: pico.asleep, 4000, step_ms=20)
        pico.press("roll", 0.5, then_ms=lead_ms)  # a spike causes a brief wake-up
        pico.press("back", 10, then_ms=400)
        assert count_undo_steps(read_saved_state(pico)) == len(leads_ms) - tap_count


@pytest.mark.parametrize("old_size", [SAVE_SIZE, 480], ids=["in-place", "renamed"])
def test_power_cut_during_a_save_leaves_the_old_or_new_state(uf2, power_on, old_size):
    before = AppDriver(MID_GAME_STATE).press_and_settle("roll").state
    old_save = add_header_and_crc(4, encode_save(before)[5:-4] + bytes(old_size - SAVE_SIZE))
    pico = power_on({"saves/game": old_save})
    flash_images = [pico.image]
    pico.on_flash = lambda *_: flash_images.append(pico.image)
    pico.press("roll", then_ms=600)
    after = read_saved_state(pico)
    saves = {read_image_files(image)["saves/game"] for image in flash_images}
    assert saves == {old_save, pico.files["saves/game"]}
    assert count_undo_steps(after) == count_undo_steps(before) + 1
    for image, state in [(flash_images[-2], before), (flash_images[-1], after)]:
        pico = EmulatedPico(uf2, image)
        pico.run_until(pico.get_lit_leds, 1000, step_ms=5)
        pico.run(5)
        assert pico.get_lit_leds() == get_idle_frame(state)


def test_spike_that_begins_just_before_an_erase_is_ignored(uf2):
    """The erase is that of a new directory. A first, identical boot finds its time."""
    state = AppDriver().press_and_settle("roll").state
    files = build_board_files() | {"saves/game": encode_save(state)}
    trial, pico = EmulatedPico(uf2, files), EmulatedPico(uf2, files)
    trial.run_until(lambda: trial.flash_log, 1000)
    erase_ms, operation = trial.flash_log[0]
    pico.run(erase_ms - 0.3)
    pico.press("back", 0.6, then_ms=400)
    assert (operation, read_saved_state(pico)) == ("erase", state)


def test_full_flash_does_not_stop_play(power_on):
    littlefs = open_littlefs(PICO, build_filesystem_image(PICO, build_board_files()))
    with suppress(LittleFSError):
        for number in itertools.count():
            with littlefs.open(f"photo{number}", "wb") as file:
                file.write(bytes(200_000 if number < 6 else 2000))
    pico = power_on(image=bytes(littlefs.context.buffer))
    pico.press("roll")
    warning_frame = build_warning(0, SAVE_FAILURE)[1][0]
    pico.run_until(lambda: pico.get_lit_leds() & TREE == warning_frame, 5000, step_ms=50)
    assert pico.get_lit_leds() & PLAYERS == get_player_mask(1)


def test_usb_host_blocks_sleep_with_gp24_low_and_ctrl_c_turns_outputs_off(uf2):
    files = build_board_files() | {"settings.json": b'{"brigtness": 9}'}
    pico = EmulatedPico(uf2, files, usb=False)
    bridge = UsbSerialBridge(pico)
    bridge.run(3600)
    assert pico.asleep_ms == 0
    assert (
        b'settings.json: "brigtness": unknown key (the nearest is "brightness")' in bridge.console
    )
    pico.press("roll", 20)
    bridge.run(200)
    bridge.send_input(b"\x03")
    bridge.run(150)
    assert bridge.console.endswith(b">>> ")
    assert (pico.get_lit_leds(), pico.is_high(PINS["buzzer"])) == (0, False)


def test_flash_erase_neither_drops_a_tap_nor_turns_it_into_a_hold(power_on):
    driver = AppDriver().press_and_settle("roll", 110)
    pico = power_on({"saves/game": encode_save(driver.state)})
    for erase_ms, period_ms in (45, 333), (400, 1500):  # the flash's typical and longest times
        pico.flash_ms["erase"] = erase_ms
        pico.flash_log.clear()
        for _ in range(10):
            pico.press("back", 10, then_ms=period_ms - 10, bounces_ms=(0.5, 1))
        pico.run(500)
        assert read_saved_state(pico) == driver.press_and_settle("back", 10).state
        assert any(operation == "erase" for _, operation in pico.flash_log)
