"""Power cuts and wear of the flash (emulated, then calculated)"""

import errno
import random
from collections import Counter
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from host_tests.support.app_driver import build_full_save_files
from host_tests.support.emulator import PICO, read_image_files
from leaffall.hardware import storage
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.saving.framing import SAVE_NAME
from leaffall_desktop.build import Files, build_board_files
from leaffall_desktop.pico.filesystem import BLOCK_SIZE, build_filesystem_image, open_littlefs

from .emulated import boot_until_idle

# A long game: 27 presses to winter, five tiles, two undos, and the next game.
GAME_PRESSES = ["roll"] * 10 + ["hooray", "roll"] * 5 + ["back", "roll"] * 2 + ["roll"] * 13
RATED_ERASE_CYCLES, GAMES_PER_YEAR = 100_000, 10 * 365
PAGE_SIZE = 256
TURN_MS = 7000  # so that every step writes a restore point too


class HostFlashStorage:
    """Runs the firmware's `FlashStorage` on the host's littlefs, which is faster than emulation."""

    def __init__(self, files: Files) -> None:
        image = build_filesystem_image(PICO, files | {f"saves/{SAVE_NAME}": b""})
        self.littlefs = littlefs = open_littlefs(PICO, image)
        self._on_littlefs = patch.multiple(storage, create=True, open=self._open_file, os=littlefs)

    @property
    def image(self) -> bytes:
        return bytes(self.littlefs.context.buffer)

    def write_file(self, data: bytes, name: str = SAVE_NAME) -> None:
        with self._on_littlefs:
            storage.FlashStorage().write(name, data)

    def _open_file(self, path: str, mode: str) -> Any:
        try:
            return self.littlefs.open(path, mode)
        except FileNotFoundError:  # littlefs-python leaves out the errno that the firmware checks
            raise OSError(errno.ENOENT, path) from None


def build_torn_image(
    before: bytes, after: bytes, operation: str, address: int, rng: random.Random
) -> bytes:
    """Return the flash image after a power cut partway through `operation`."""
    cut_offset = address + rng.randrange(1, BLOCK_SIZE if operation == "erase" else PAGE_SIZE)
    return after[:cut_offset] + before[cut_offset:]


class PowerCutSimulation:
    """Plays an emulated game with a full save and checks the image at each flash operation."""

    def __init__(self) -> None:
        self.cut_count = self.loss_count = 0
        self.writes: list[tuple[str, bytes]] = []  # names and data, in order
        self._pico = pico = boot_until_idle(build_full_save_files(HamsterClan()))
        self._rng = random.Random(1)
        self._images = [pico.image]
        pico.on_flash = self._capture_images
        for button in GAME_PRESSES:
            self._press_and_check(button)
        self.operations = Counter(operation for _, operation in pico.flash_log)

    def _capture_images(self, operation: str, address: int) -> None:
        before, after = self._images[-1], self._pico.image
        self._images += [build_torn_image(before, after, operation, address, self._rng), after]

    def _press_and_check(self, button: str) -> None:
        """Each file must be as it was before the step or after it, in every image between."""
        before = self._pico.files
        self._pico.press(button, then_ms=TURN_MS)
        after = self._pico.files
        self.writes += [
            (name.removeprefix("saves/"), data)
            for name, data in after.items()
            if data != before.get(name)
        ]
        for files in map(read_image_files, self._images[1:]):
            self.cut_count += 1
            self.loss_count += any(
                files.get(name) not in (before.get(name), data) for name, data in after.items()
            )
        del self._images[:-1]


def count_yearly_erases(writes: list[tuple[str, bytes]]) -> Counter[int]:
    """Return the erase count per block for a year of games."""
    board = HostFlashStorage(build_board_files())
    erases: Counter[int] = Counter()
    context: Any = board.littlefs.context
    erase = context.erase
    context.erase = lambda config, block: erases.update([block]) or erase(config, block)
    for _ in range(GAMES_PER_YEAR):
        board.littlefs.unmount()  # each game starts with a power-on
        board.littlefs.mount()
        for name, data in writes:
            board.write_file(data, name)
    return erases


def run_benchmark() -> Iterator[str]:
    """Cut the power during a long game, and then calculate the wear of a year of such games.

    The steps are 7 s apart, so that each also writes a restore point. The flash is copied after
    each operation, and again with that operation torn at a random byte. Each copy must mount on
    the desktop's littlefs, with every file as it was before that step or after it.

    littlefs allocates from a random block after each power-on, so the block behind one long file
    wears fastest. `flash` and the factory images therefore leave free blocks inside the bundle.
    """
    game = PowerCutSimulation()
    yield (
        f"{game.cut_count} cuts, inside and after each flash operation of a game: "
        f"{game.loss_count} lost"
    )
    yield (
        f"that game: {len(GAME_PRESSES)} steps, {len(game.writes)} writes of up to "
        f"{max(len(data) for _, data in game.writes)} bytes, "
        f"{game.operations['program']} programs, {game.operations['erase']} erases"
    )
    erases = count_yearly_erases(game.writes)
    erases_per_game, max_erases = erases.total() / GAMES_PER_YEAR, max(erases.values())
    yield (
        f"a year on desktop littlefs: {erases_per_game:.1f} erases a game, "
        f"{max_erases} on the worst block"
    )
    # The two littlefs builds differ, so use the higher erase rate.
    max_yearly_erases = max_erases * max(1, game.operations["erase"] / erases_per_game)
    yield f"calculated life: {RATED_ERASE_CYCLES / max_yearly_erases:.0f} years"
