"""`leaffall flash`: connect to the Pico, install MicroPython if needed, and install Leaffall."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rich.console import Console
from rich.prompt import Confirm, Prompt

from leaffall import MIN_MICROPYTHON_VERSION

from ..build import MAIN_NAME
from ..errors import UserError
from . import bootsel, connection, images, upgrade_backup
from .boards import BOARDS, identify_board
from .connection import Port
from .free_space import check_install_space
from .install import BOOT_NAME, install_firmware, rename_old_program
from .micropython_image import (
    RESCUE_MARKER,
    MicroPythonImage,
    build_rescue_image,
    build_update_image,
    format_version,
    read_image,
)
from .pico import NoMicroPythonError, Pico
from .transaction import Transaction

# BOOTSEL mode's drive shows neither the board's model nor the content of its flash.
UNKNOWN_FLASH_WARNING = (
    "A Pico keeps its files only if it had MicroPython for the same board. "
    "Other firmware, such as CircuitPython, is erased with its files."
)
BOOTSEL_ADVICE = (
    "To install MicroPython, hold its BOOTSEL button as you plug it in, then flash without --port. "
    "That erases other firmware, such as an Arduino sketch, and its files: copy those off first."
)
NO_BUILD_MESSAGE = (
    "No build is set, so it plays on a Scroll Pack if one is fitted, and otherwise as classic. "
    "For colour LEDs, flash again with --build matrix or --build pixels."
)


def flash_board(
    port_name: str | None,
    settings_data: bytes | None,
    board_name: str | None,
    image_path: Path | None,
    console: Console,
) -> None:
    installer = MicroPythonInstaller(board_name, image_path, console)
    with installer.prepare_pico(port_name) as transaction:
        build = install_firmware(transaction, settings_data).get("build")
    console.print(f"The Pico has the {build} build." if build else NO_BUILD_MESSAGE)
    console.print("The game is starting.")


class MicroPythonInstaller:
    """`board_name` and `image_path` are the --board and --uf2 options."""

    def __init__(self, board_name: str | None, image_path: Path | None, console: Console) -> None:
        self._user_image = images.read_user_image(board_name, image_path)
        self._board_name = board_name or ""
        self._is_user_image_pending = image_path is not None
        self._console = console

    @contextmanager
    def prepare_pico(self, port_name: str | None) -> Iterator[Transaction]:
        """Yield a transaction on an idle Pico with a supported MicroPython and enough space."""
        transaction = Transaction(self._console)
        with self._connect_or_rescue(port_name) as pico:
            new_image = self._select_upgrade_image(pico)
            if new_image and bootsel.list_mounted_drives():
                raise UserError("Another Pico is in BOOTSEL mode: unplug it, and flash again.")
            upgrade_backup.recover_interrupted_upgrade(pico, self._console)
            check_install_space(pico, new_image.board if new_image else None)
            with transaction.attach_pico(pico):
                rename_old_program(transaction, BOOT_NAME)  # a soft reset would run it
                pico.soft_reset()
                if not new_image:
                    yield transaction
                    return
                rename_old_program(transaction, MAIN_NAME)  # the new MicroPython would run it
                backup_path = upgrade_backup.begin_upgrade(pico, self._console)
            pico.reboot("bootloader")
        port = self._install_image(bootsel.wait_for_drive(self._console), new_image)
        with connection.connect_pico(port) as pico, transaction.attach_pico(pico):
            upgrade_backup.finish_upgrade(pico, backup_path, self._console)
            yield transaction

    @contextmanager
    def _connect_or_rescue(self, port_name: str | None) -> Iterator[Pico]:
        with ExitStack() as stack:
            try:
                pico = stack.enter_context(connection.connect_pico(self._acquire_port(port_name)))
            except NoMicroPythonError as error:
                raise UserError(f"{error} {BOOTSEL_ADVICE}") from None
            except connection.ReplUnavailableError as error:
                self._console.print(str(error))
                pico = stack.enter_context(connection.connect_pico(self._install_rescue_image()))
            yield pico

    def _acquire_port(self, port_name: str | None) -> Port:
        """Without a `port_name`, a Pico in BOOTSEL mode is preferred, and gets MicroPython."""
        if port_name or not bootsel.has_drive():
            return connection.find_port(port_name)
        self._console.print(UNKNOWN_FLASH_WARNING)
        drive = bootsel.wait_for_drive(self._console)
        self._is_user_image_pending = False
        return self._install_image(drive, self._select_image(drive.board_names))

    def _install_rescue_image(self) -> Port:
        """Install a MicroPython that skips boot.py and main.py."""
        self._console.print("Unplug the Pico now, and plug it in again with BOOTSEL held.")
        self._console.print(UNKNOWN_FLASH_WARNING)
        drive = bootsel.wait_for_drive(self._console)
        rescue_data = build_rescue_image(self._select_image(drive.board_names))
        self._console.print(
            "Installing a MicroPython that starts no program. It stays until a flash succeeds."
        )
        return bootsel.write_image(drive, rescue_data)

    def _select_upgrade_image(self, pico: Pico) -> MicroPythonImage | None:
        """Return the image to install on a running Pico, or None to keep its MicroPython."""
        version, banner, machine_name = pico.evaluate_expression(
            "(sys.implementation.version[:2], sys.version, os.uname().machine)"
        )
        if not self._is_user_image_pending and RESCUE_MARKER not in banner:
            if version >= MIN_MICROPYTHON_VERSION:
                return None
            self._confirm_upgrade(version)
        detected_name = identify_board(machine_name)
        self._board_name = self._board_name or detected_name
        family_id = BOARDS[detected_name].family_id
        return self._select_image([name for name in BOARDS if BOARDS[name].family_id == family_id])

    def _confirm_upgrade(self, version: tuple[int, int]) -> None:
        self._console.print(
            f"This Pico has MicroPython {format_version(version)}, "
            f"and Leaffall needs {format_version(MIN_MICROPYTHON_VERSION)} or later."
        )
        with suppress(EOFError):
            if Confirm.ask("Upgrade it, keeping its files?", default=True, console=self._console):
                return
        raise UserError("Nothing was changed. To upgrade, answer y, or pass --uf2 FILE.")

    def _select_image(self, compatible_names: list[str]) -> MicroPythonImage:
        """Return the image for this Pico, whose chip is that of the boards `compatible_names`."""
        options = " or ".join(compatible_names)
        if not (self._user_image or self._board_name):
            if not sys.stdin.isatty():
                raise UserError(f"The wrong image would erase its files: use --board {options}.")
            question = "Which board is it?"
            self._board_name = Prompt.ask(question, choices=compatible_names, console=self._console)
        board = self._user_image.board if self._user_image else BOARDS[self._board_name]
        if board.family_id != BOARDS[compatible_names[0]].family_id:
            raise UserError(f"This is no {board.name}: use --board {options}, or an image for it.")
        return self._user_image or read_image(images.fetch_official_image(self._board_name))

    def _install_image(self, drive: bootsel.Drive, image: MicroPythonImage) -> Port:
        self._console.print(
            f"Installing {image.path.name}, for the {image.board.name}, on {drive.path}."
        )
        return bootsel.write_image(drive, build_update_image(image))
