"""Power-on until a tap counts, until the first frame, and until that tap is answered (emulated)"""

from collections.abc import Iterator
from math import ceil

from host_tests.support.app_driver import build_full_save_files, read_saved_state
from host_tests.support.board_driver import PINS
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.limits import MAX_LEAVES
from leaffall.settings.pins import LED_BITS, PIP_BITS
from leaffall_desktop.build import (
    FIRMWARE_DIRECTORY,
    Files,
    build_board_files,
    compile_package,
)

from .emulated import PIXELS_SETTINGS, power_on
from .flash import HostFlashStorage

SETTINGS = {"settings.json": b'{"standby_minutes": 20}'}
SAVE_COUNT = 8  # littlefs reads its log on each lookup, so boot slows until compaction
PIPS = slice(MAX_LEAVES, MAX_LEAVES + len(PIP_BITS))  # of LED_BITS; a roll starts with all lit
TAP_MS = 10
SAVED_BY_MS = 1500  # after the slowest boot, and its first save
MAX_TAP_DELAY_MS = 10  # after the IRQs are enabled


def measure_irq_enabled_ms(files: Files | bytes) -> int:
    pico = power_on(files)
    pico.run_until(lambda: pico.chip.gpio[PINS["roll"]].irq_enable_mask, 1000)
    return ceil(float(pico.now))


def measure_early_tap(files: Files | bytes, at_ms: int, strip: bool) -> tuple[float, float] | None:
    """Return when the first frame and the roll are shown, or None if the tap does not count."""
    pico = power_on(files)
    pico.run(at_ms)
    pico.press("roll", TAP_MS)

    def list_lit_leds() -> list[bool]:
        return (
            list(pico.pixels) if strip else [bool(pico.get_lit_leds() >> b & 1) for b in LED_BITS]
        )

    pico.run_until(lambda: any(list_lit_leds()), SAVED_BY_MS)
    frame_ms = float(pico.now)
    while not all(list_lit_leds()[PIPS] or [False]):
        if pico.now > SAVED_BY_MS:
            return None
        pico.run(1)
    answered_ms = float(pico.now)
    pico.run_until(lambda: read_saved_state(pico).game.player, SAVED_BY_MS, step_ms=50)
    return frame_ms, answered_ms


def report_boot_times(files: Files | bytes, strip: bool = False) -> str:
    first_ms = measure_irq_enabled_ms(files)
    for tap_ms in range(first_ms, first_ms + MAX_TAP_DELAY_MS):
        if times_ms := measure_early_tap(files, tap_ms, strip):
            return "a tap counts from {} ms, first frame at {:.0f}, answered at {:.0f}".format(
                tap_ms, *times_ms
            )
    raise RuntimeError(f"no tap counts within {MAX_TAP_DELAY_MS} ms of the IRQs being enabled")


def build_slowest_image(files: Files) -> bytes:
    """Return the slowest-booting filesystem image among `SAVE_COUNT` successive saves."""
    last_good_settings = (
        {"saves/settings.good": files["settings.json"]} if "settings.json" in files else {}
    )
    board = HostFlashStorage(files | last_good_settings)
    save = build_full_save_files(HamsterClan())["saves/game"]
    images = []
    for _ in range(SAVE_COUNT):
        board.write_file(save)
        images.append(board.image)
    return max(images, key=measure_irq_enabled_ms)


def run_benchmark() -> Iterator[str]:
    """Try a 10 ms tap at each millisecond, until one ends as a saved roll.

    A full save has a full undo history, and is the slowest to boot of `SAVE_COUNT` saves.
    """
    files = build_board_files()
    yield f"first time: {report_boot_times(files)}"
    yield f"with a full save: {report_boot_times(build_slowest_image(files))}"
    yield f"and a settings file: {report_boot_times(build_slowest_image(files | SETTINGS))}"
    yield f"pixels: {report_boot_times(build_slowest_image(files | PIXELS_SETTINGS), strip=True)}"
    unlinked = files | {"leaffall.mpy": compile_package(FIRMWARE_DIRECTORY)} | SETTINGS
    yield f"with both, not linked: {report_boot_times(build_slowest_image(unlinked))}"
