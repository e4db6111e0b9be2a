"""Handles an unexpected exception: logs it, and decides whether a restart can help."""

import io
import sys

from .. import JOINED_FILE_INDEX, JOINED_FILE_NAME, VERSION
from ..annotations import TYPE_CHECKING
from .storage import CRASH_LOG_NAME, FlashStorage

if TYPE_CHECKING:
    from .device import Device

MAX_CRASH_LOG_BYTES = 480  # littlefs stores a file this small inline, without an erase
MAX_FAILED_STARTS = 3
MAX_RESTARTS = 2 * MAX_FAILED_STARTS


class Recovery:
    def __init__(self, storage: FlashStorage) -> None:
        self._storage = storage
        self._failed_start_count = 0
        self._crash_count = 0

    def prepare_restart(self, error: Exception, device: "Device | None", has_started: bool) -> bool:
        """Return False after MAX_RESTARTS exceptions with no button input between them.

        `device` is None if the application could not be loaded.
        """
        output = io.StringIO()
        sys.print_exception(error, output)
        traceback = "\n".join([_name_source_file(line) for line in output.getvalue().split("\n")])
        print(traceback)
        self._storage.try_write(CRASH_LOG_NAME, _format_log(traceback))
        # A crash that needs a press cannot loop by itself, and the other buttons may still work.
        self._crash_count = 1 if device and device.has_had_input else self._crash_count + 1
        if device:
            self._failed_start_count = 0 if has_started else self._failed_start_count + 1
            # Quarantine the save after MAX_FAILED_STARTS, except for MemoryError.
            if self._failed_start_count >= MAX_FAILED_STARTS and not isinstance(error, MemoryError):
                device.saves.mark_invalid()
            device.discard_input()
        return self._crash_count < MAX_RESTARTS


def _name_source_file(line: str) -> str:
    """Return a traceback's line, with any position in the joined file as one in the source."""
    _, is_joined, position = line.partition(f'"{JOINED_FILE_NAME}", line ')
    if not is_joined:
        return line
    number, _, function = position.partition(",")
    path, first_line = "(the linked imports)", 1
    for entry in JOINED_FILE_INDEX.split("\n"):
        start, name = entry.split()
        if int(start) <= int(number):
            path, first_line = name, int(start)
    return f'  File "{path}", line {int(number) - first_line + 1},{function}'


def _format_log(traceback: str) -> bytes:
    """Return the version and the traceback's last lines, in ASCII so that any cut is valid."""
    heading = f"Leaffall {VERSION}\n".encode()
    text = "\n".join([line[:120] for line in traceback.split("\n")]).encode()
    ascii_text = bytes(byte for byte in text if byte < 128)  # a list may not fit after MemoryError
    return heading + ascii_text[len(heading) - MAX_CRASH_LOG_BYTES :]
