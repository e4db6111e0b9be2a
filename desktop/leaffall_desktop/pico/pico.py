"""Code execution and file operations on a Pico, over its raw REPL."""

import ast
import base64
import hashlib
import stat
import struct
import time
from collections.abc import Callable, Iterator
from typing import Any, Literal

from mpremote.transport import TransportError

from ..build import BUNDLE_NAME, PACKAGE_NAME
from ..errors import UserError
from .filesystem import GAP_INTERVAL_BYTES
from .transport import CTRL_D, PicoTransport

# mpremote raises struct.error for a truncated response.
CONNECTION_ERRORS = TransportError, OSError, struct.error
CTRL_C = b"\x03"
INTERRUPT_COUNT = 4
INTERRUPT_INTERVAL_S = 0.02
COMMAND_TIMEOUT_S = 30
CHUNK_SIZE = 2048  # divides GAP_INTERVAL_BYTES; a few copies fit the heap beside an old program
RESULT_DELIMITER = "\x1e"  # repr() escapes it, so it cannot occur inside a result
CIRCUITPYTHON_MESSAGE = "This is CircuitPython: copy its files off the CIRCUITPY drive."

# An empty sys.path selects the built-in modules, even if an old project has a time.py.
# A watchdog keeps running after its program stops, and MicroPython has no call to disable it. Like
# the SDK's watchdog_disable(), this clears ENABLE through the CTRL register's atomic-clear alias.
SESSION_SETUP_SCRIPT = """
import sys
path, sys.path[:] = sys.path[:], []
import binascii, builtins, hashlib, json, machine, os, time
sys.path[:] = path
watchdog = 0x400D8000 if "RP2350" in os.uname().machine else 0x40058000
machine.mem32[watchdog + 0x3000] = 1 << 30
os.chdir("/")
"""
# A timer can print in the middle of a long result, while that waits for space in the USB buffer.
MUTE_PRINT_SCRIPT = "builtins.print = lambda *values, **options: None"
HASH_SCRIPT_TEMPLATE = """
pico_hash = hashlib.sha256()
with open({path!r}, "rb") as pico_file:
    while pico_chunk := pico_file.read(1024):
        pico_hash.update(pico_chunk)
"""

type ProgressCallback = Callable[[int], None]  # receives the size of each transferred chunk


class NoMicroPythonError(UserError):
    """No board with MicroPython answers. `flash` adds how to install it."""


class ScriptError(Exception):
    """Code raised an exception on the Pico. The message is the last line of its traceback."""


class FileError(ScriptError):
    """That exception is an OSError."""


class Pico:
    def __init__(self, transport: PicoTransport) -> None:
        self.transport = transport

    def interrupt_program(self) -> None:
        """Stop the running program and its watchdog, and enter the raw REPL.

        print() does nothing until the next soft reset. Raise UserError, and restart the program,
        unless this is MicroPython on an RP2 chip.
        """
        # Ctrl-C is repeated, because a program may handle the first by cleaning up or restarting.
        for _ in range(INTERRUPT_COUNT):
            self.transport.serial.write(CTRL_C)
            time.sleep(INTERRUPT_INTERVAL_S)
        self.transport.enter_raw_repl(soft_reset=False)
        self._reject_other_firmware()
        self.execute_code(SESSION_SETUP_SCRIPT + MUTE_PRINT_SCRIPT)

    def soft_reset(self) -> None:
        """Stop the old program's timers and threads and unload its modules. This runs boot.py."""
        self.transport.enter_raw_repl(soft_reset=True)
        self.execute_code(SESSION_SETUP_SCRIPT)

    def reboot(self, machine_function: Literal["reset", "bootloader"] = "reset") -> None:
        """Reboot into the program ("reset") or BOOTSEL mode ("bootloader"), unless already done."""
        if self.transport.in_raw_repl:
            self.transport.enter_raw_repl(soft_reset=False)
            # The delay lets the acknowledgement reach the host before USB disconnects.
            self.transport.exec_raw_no_follow(f"time.sleep_ms(100); machine.{machine_function}()")
            self.transport.in_raw_repl = False

    def execute_code(
        self, code: str, timeout_s: float = COMMAND_TIMEOUT_S, **options: Any
    ) -> bytes:
        """Return the stdout of `code`, or raise ScriptError. `options` go to mpremote."""
        stdout, stderr = self.transport.exec_raw(code, timeout_s, **options)
        if stderr:
            cause = stderr.decode(errors="replace").strip().splitlines()[-1]
            raise (FileError if cause.startswith("OSError") else ScriptError)(cause)
        return bytes(stdout)

    def evaluate_expression(self, expression: str) -> Any:
        """Return the value of `expression`, whose repr() must be a Python literal."""
        delimiter = repr(RESULT_DELIMITER)
        code = f"import sys\nsys.stdout.write({delimiter} + repr({expression}) + {delimiter})"
        try:
            _, result, _ = self.execute_code(code).decode(errors="replace").split(RESULT_DELIMITER)
            return ast.literal_eval(result)
        except ValueError, SyntaxError:
            raise TransportError("other output corrupted the result") from None

    def require_leaffall(self) -> None:
        if not {BUNDLE_NAME, PACKAGE_NAME} & self.list_directory().keys():
            raise UserError("Leaffall is not on this Pico yet: run `leaffall flash` first.")

    def list_directory(self, directory: str = "") -> dict[str, int | None]:
        """Map each name in `directory` to its size in bytes, or to None for a directory.

        Mount points, such as an SD card's, are omitted: their entries have no size field.
        """
        entries = self.evaluate_expression(f"[e for e in os.ilistdir({directory!r}) if e[3:]]")
        return {name: None if stat.S_ISDIR(mode) else size for name, mode, _inode, size in entries}

    def walk_tree(
        self, directory: str = "", errors: dict[str, FileError] | None = None
    ) -> Iterator[tuple[str, int]]:
        """Yield (path, size) recursively. A directory precedes its files, and ends in "/".

        `errors`, if given, collects the error of each directory that cannot be listed.
        """
        try:
            for name, size in self.list_directory(directory).items():
                if size is None:
                    yield f"{directory}{name}/", 0
                    yield from self.walk_tree(f"{directory}{name}/", errors)
                else:
                    yield directory + name, size
        except FileError as error:
            if errors is None:
                raise
            errors[directory] = error

    def read_file(self, path: str, on_progress: ProgressCallback = lambda size: None) -> bytes:
        self.execute_code(f"pico_file = open({path!r}, 'rb')")
        data = bytearray()
        while text := self.evaluate_expression(
            f"binascii.b2a_base64(pico_file.read({CHUNK_SIZE})).strip()"
        ):
            data += (chunk := base64.b64decode(text))
            on_progress(len(chunk))
        return bytes(data)

    def has_file_content(self, path: str, data: bytes) -> bool:
        """Return whether `path` is readable and contains `data`, judging by SHA-256."""
        try:
            self.execute_code(HASH_SCRIPT_TEMPLATE.format(path=path))
        except FileError:
            return False
        return bool(self.evaluate_expression("pico_hash.digest()") == hashlib.sha256(data).digest())

    def write_file(self, path: str, data: bytes, on_progress: ProgressCallback) -> None:
        """Write and verify `path`."""
        self.execute_code(f"pico_file = open({path!r}, 'wb')")
        for offset in range(0, len(data), CHUNK_SIZE):
            if offset % GAP_INTERVAL_BYTES == 0:
                self.execute_code(f"pico_file.seek(0); pico_file.seek({offset})")
            chunk = data[offset : offset + CHUNK_SIZE]
            self.execute_code(f"pico_file.write(binascii.a2b_base64({base64.b64encode(chunk)!r}))")
            on_progress(len(chunk))
        self.execute_code("pico_file.close()")
        if not self.has_file_content(path, data):
            raise UserError(f"{path} arrived damaged: try another cable and run this again.")

    def rename_entry(self, path: str, new_path: str) -> None:
        """Rename a file or a directory atomically, replacing any file at `new_path`."""
        self.execute_code(f"os.rename({path!r}, {new_path!r})")

    def _reject_other_firmware(self) -> None:
        name, platform = self.evaluate_expression("(sys.implementation.name, sys.platform)")
        if (name, platform) == ("micropython", "rp2"):
            return
        self.transport.exit_raw_repl()
        self.transport.serial.write(CTRL_D)
        if name == "circuitpython":
            raise NoMicroPythonError(CIRCUITPYTHON_MESSAGE)
        raise UserError(f"This is not a Pico but {platform!r}: choose another port.")
