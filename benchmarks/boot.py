"""Power-on until a tap counts, and until the first frame (emulated)"""

from collections.abc import Iterator
from math import ceil

from host_tests.support.app_driver import build_full_save_files, read_saved_state
from host_tests.support.board_driver import PINS
from leaffall.rules.hamster_clan import HamsterClan
from leaffall_desktop.build import (
    FIRMWARE_DIRECTORY,
    Files,
    build_board_files,
    compile_module,
    find_modules,
)

from .emulated import PIXELS_SETTINGS, power_on
from .flash import HostFlashStorage

SETTINGS = {"settings.json": b'{"standby_minutes": 20}'}
SAVE_COUNT = 8  # littlefs reads its log on each lookup, so boot slows until compaction
TAP_MS = 10
SAVED_BY_MS = 1500  # after the slowest boot, and its first save
MAX_TAP_DELAY_MS = 10  # after the IRQs are enabled


def measure_irq_enabled_ms(files: Files | bytes) -> int:
    pico = power_on(files)
    pico.run_until(lambda: pico.chip.gpio[PINS["roll"]].irq_enable_mask, 1000)
    return ceil(float(pico.now))


def is_tap_counted(files: Files | bytes, at_ms: int) -> bool:
    pico = power_on(files)
    pico.run(at_ms)
    pico.press("roll", TAP_MS, then_ms=SAVED_BY_MS - at_ms)
    return bool(read_saved_state(pico).game.player)


def measure_first_frame_ms(files: Files | bytes, strip: bool) -> float:
    pico = power_on(files)
    pico.run_until(lambda: any(pico.pixels if strip else [pico.get_lit_leds()]), 1000)
    return float(pico.now)


def report_boot_times(files: Files | bytes, strip: bool = False) -> str:
    first_ms = measure_irq_enabled_ms(files)
    tap_times_ms = range(first_ms, first_ms + MAX_TAP_DELAY_MS)
    tap_ms = next(ms for ms in tap_times_ms if is_tap_counted(files, ms))
    return (
        f"a tap counts from {tap_ms} ms, first frame at {measure_first_frame_ms(files, strip):.0f}"
    )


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


def build_unbundled_files() -> Files:
    files = {"main.py": build_board_files()["main.py"]}
    for source_path in find_modules(FIRMWARE_DIRECTORY).values():
        board_path = source_path.relative_to(FIRMWARE_DIRECTORY.parent).with_suffix(".mpy")
        files[board_path.as_posix()] = compile_module(source_path.read_bytes(), source_path.name)
    return files


def run_benchmark() -> Iterator[str]:
    files = build_board_files()
    yield f"first time: {report_boot_times(files)}"
    yield f"with a full save: {report_boot_times(build_slowest_image(files))}"
    yield f"and a settings file: {report_boot_times(build_slowest_image(files | SETTINGS))}"
    yield f"pixels: {report_boot_times(build_slowest_image(files | PIXELS_SETTINGS), strip=True)}"
    yield f"first time, with a file for each module: {report_boot_times(build_unbundled_files())}"
