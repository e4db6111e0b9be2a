"""`flash` and `backup` beside `mpremote cp`, from start to exit, in emulated time"""

import io
import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import mpremote.main

from host_tests.support.emulated_serial import attach_serial_port
from leaffall_desktop.build import Files, build_board_files
from leaffall_desktop.cli import app
from leaffall_desktop.output import write_files
from leaffall_desktop.pico.archive import read_backup

from .emulated import power_on

type Command = Callable[[str], object]  # its argument is the port's name

SIZES = 4096, 2**20


def create_leaffall_command(*arguments: str) -> Command:
    return lambda port: app([*arguments, "--port", port], standalone_mode=False)


def create_copy_command(*paths: str) -> Command:
    def run_mpremote(port: str) -> object:
        with patch("sys.argv", ["mpremote", "connect", port, "cp", *paths]):
            return mpremote.main.main()

    return run_mpremote


def measure_command(command: Command, board_files: Files, expected_files: Files) -> str:
    """Run `command` on a Pico with `board_files`, which must have `expected_files` afterwards."""
    pico = power_on(board_files, usb=True, volts=4.7)
    with attach_serial_port(pico) as port, redirect_stdout(io.StringIO()):
        start_ms = pico.now
        command(port)
    assert pico.files == expected_files
    return f"{(pico.now - start_ms) / 1000:.2f} s"


def measure_flash() -> Iterator[str]:
    files = build_board_files()
    write_files(Path(), files)
    label = f"Leaffall, {sum(map(len, files.values()))} bytes"
    yield f"{label}, flash: {measure_command(create_leaffall_command('flash'), {}, files)}"
    yield f"{label}, mpremote cp: {measure_command(create_copy_command(*files, ':'), {}, files)}"


def measure_backup(kind: str, data: bytes) -> Iterator[str]:
    """`backup --restore` writes with the same code as `flash`."""
    name, files = f"{kind}-{len(data)}.zip", {"log": data}
    for label, command, board_files in [
        ("backup", create_leaffall_command("backup", name), files),
        ("backup --restore", create_leaffall_command("backup", "--restore", name), {}),
        ("mpremote cp from the Pico", create_copy_command(":log", "log"), files),
        ("mpremote cp to the Pico", create_copy_command("log", ":"), {}),
    ]:
        duration = measure_command(command, board_files, files)
        yield f"{len(data)} bytes of {kind}, {label}: {duration}"
    assert read_backup(Path(name))[0] == files


def run_benchmark(sizes: tuple[int, ...] = SIZES) -> Iterator[str]:
    """Emulated time includes the host's sleeps, and excludes its CPU time.

    The emulated USB carries at most one 64-byte packet each millisecond to the board, so real
    times will differ. Text is the best case for mpremote.
    """
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as directory, chdir(directory):
        yield from measure_flash()
        for size in sizes:
            # Text is mpremote's best case: it sends repr(), which escapes most other bytes.
            yield from measure_backup("text", bytes(rng.choices(b"0123456789,. ", k=size)))
        yield from measure_backup("random data", rng.randbytes(min(sizes)))
