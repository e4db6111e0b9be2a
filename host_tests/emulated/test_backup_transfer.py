"""`backup` and the settings reader on MicroPython's own littlefs, base64 and JSON parser."""

import random
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from leaffall_desktop.cli import app
from leaffall_desktop.errors import UserError
from leaffall_desktop.pico import backup
from leaffall_desktop.pico.filesystem import BLOCK_SIZE, open_littlefs

from ..support.emulated_serial import attach_serial_port
from ..support.emulator import PICO, EmulatedPico


@pytest.fixture
def create_pico(uf2, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda files: EmulatedPico(uf2, files, usb=True, volts=4.7)


def run_command(pico, *arguments):
    with attach_serial_port(pico) as port:
        return CliRunner().invoke(app, [*arguments, "--port", port], catch_exceptions=False).output


def test_file_of_several_blocks_is_backed_up_and_restored(create_pico):
    files = {"lib/data.bin": random.Random(1).randbytes(2 * BLOCK_SIZE + 1)}
    run_command(create_pico(files), "backup", "mine.zip")
    pico = create_pico({})
    run_command(pico, "backup", "--restore", "mine.zip")
    assert pico.files == files


def test_restore_that_fills_the_flash_leaves_nothing_behind(create_pico, monkeypatch):
    monkeypatch.setattr(backup, "count_minimum_blocks", lambda *_: 0)  # an estimate that is too low
    with ZipFile("mine.zip", "w") as archive:
        archive.writestr("main.py", "pass")
        archive.writestr("saves/big", bytes(6 * BLOCK_SIZE))
    files = {"log.csv": bytes((PICO.block_count - 6) * (BLOCK_SIZE - 8))}
    pico = create_pico(files)
    with pytest.raises(UserError, match=r"no room for saves/big \(24576 bytes\)"):
        run_command(pico, "backup", "--restore", "mine.zip")
    assert (pico.files, open_littlefs(PICO, pico.image).listdir("/")) == (files, ["log.csv"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'\xef\xbb\xbf{"Brightness": 5,}\r\n', "brightness: 5 is not allowed"),
        (b'{"brightness": 50}\0', "UTF-16 or no text"),
        (b"[" * 2000, "not JSON"),
    ],
    ids=["lax", "zero byte", "nested"],
)
def test_settings_are_judged_as_the_board_parses_them(create_pico, data, cause):
    with pytest.raises(UserError, match=cause):
        run_command(create_pico({"leaffall.mpy": b"", "settings.json": data}), "settings")
