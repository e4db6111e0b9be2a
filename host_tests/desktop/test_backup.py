"""`leaffall backup`, against a fake transport."""

import errno
import io
import random
import re
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from mpremote.transport import TransportError
from rich.console import Console
from typer.testing import CliRunner

from leaffall_desktop import cli
from leaffall_desktop.errors import UserError
from leaffall_desktop.pico.archive import (
    MAX_BACKUP_BYTES,
    MAX_ENTRY_COUNT,
    MAX_PATH_BYTES,
    read_backup,
)
from leaffall_desktop.pico.filesystem import BLOCK_SIZE

from ..support.fake_transport import FakePico

FILES = {"main.py": b"user code", "saves/restore/1": bytes(range(256)) * 3, "Grüße.txt": b""}
PHOTO_FILES = {"Holiday/IMG_0001.jpg": b"JFIF", "Holiday/IMG_0002.jpg": b"JFIF"}


def run_backup(*arguments, answer=""):
    return (
        CliRunner().invoke(cli.app, ["backup", *arguments], answer, catch_exceptions=False).output
    )


def write_archive(files, name="mine.zip"):
    with ZipFile(name, "w") as archive:
        for path, data in files.items():
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)


def add_prefix(prefix, files):
    return {prefix + path: data for path, data in files.items()}


def test_backup_is_restored_to_a_blank_board(host, tmp_path):
    host.pico = FakePico(FILES)
    host.pico.directories.add("empty")
    run_backup()
    assert (host.pico.files, host.pico.reset_count) == (FILES, 1)
    (backup_path,) = tmp_path.glob("pico-backup-*.zip")
    host.pico = FakePico()
    assert "verified on the Pico: 3." in run_backup("--restore", backup_path.name)
    assert (host.pico.files, host.pico.directories) == (FILES, {"empty", "saves", "saves/restore"})
    assert list(tmp_path.glob("*.zip")) == [backup_path]


@pytest.mark.parametrize(
    "files",
    [
        {"project/main.py": b"1"},
        {"weather.py": b"1"},
        {"saves\\game": b"1", "saves/game": b"2", ".DS_Store": b"3"},
        {f"log/{number}": bytes(number) for number in range(100)},
        {"a" * MAX_PATH_BYTES: random.Random(1).randbytes(20_000)},
    ],
)
def test_unchanged_backup_is_restored_exactly_without_a_question(host, files):
    host.pico = FakePico(files)
    run_backup("mine.zip")
    host.pico = FakePico()
    run_backup("--restore", "mine.zip")
    assert host.pico.files == files


@pytest.mark.parametrize(
    "entries",
    [
        pytest.param(
            add_prefix("pico-backup-1/", {"": b"", ".DS_Store": b"1", "saves/": b""} | FILES)
            | {"__MACOSX/": b"", "__MACOSX/._pico-backup-1": b"1"},
            id="Finder",
        ),
        pytest.param(
            add_prefix("Toy/", FILES | {"desktop.ini": b"", "Thumbs.db": b""}), id="Explorer"
        ),
        pytest.param(add_prefix("Downloads/toy/toy/", FILES), id="nested"),
        *[pytest.param(add_prefix(p, FILES), id=p) for p in ("saves/", "leaffall/", "/", "a//")],
        pytest.param(add_prefix("./", FILES | {"": b"", "._main.py": b"1"}), id="tar"),
        pytest.param(
            {"a\\" + p.replace("/", "\\"): data for p, data in FILES.items()}, id="backslash"
        ),
        pytest.param(FILES | {"incoming_leaffall_main.py": b"leftover"}, id="staged"),
    ],
)
def test_repacked_backup_is_restored_at_its_own_paths(host, entries):
    write_archive(entries)
    run_backup("--restore", "mine.zip")
    assert (host.pico.files, host.pico.directories) == (FILES, {"saves", "saves/restore"})


@pytest.mark.parametrize("encoded_name", ["Gru\u0308ße".encode(), "Grüße".encode("cp850")])
def test_name_without_the_utf8_flag_is_decoded(host, encoded_name):
    placeholder = b"x" * len(encoded_name)
    write_archive({"main.py": b"", placeholder.decode(): b""})
    Path("mine.zip").write_bytes(Path("mine.zip").read_bytes().replace(placeholder, encoded_name))
    run_backup("--restore", "mine.zip")
    assert host.pico.files.keys() == {"main.py", "Grüße"}


@pytest.mark.parametrize("directory", ["saves", "lib"])
def test_picos_only_directory_is_no_wrapper(host, directory):
    files = {f"{directory}/game": b"1"}
    write_archive(files, f"{directory}.zip")
    run_backup("--restore", f"{directory}.zip")
    assert host.pico.files == files


@pytest.mark.parametrize(("answer", "expected"), [("", {}), ("\n", {}), ("y\n", PHOTO_FILES)])
def test_unrecognised_archive_is_written_only_after_a_yes(host, answer, expected):
    write_archive(PHOTO_FILES)
    result = CliRunner().invoke(cli.app, ["backup", "--restore", "mine.zip"], answer)
    assert "Holiday/IMG_0001.jpg" in result.output
    assert (host.pico.files, result.exit_code) == (expected, 0 if expected else 1)


@pytest.mark.parametrize("wrapper", ["mine/", "pico-backup-1/"])
def test_wrapper_of_an_unrecognised_backup_is_found_by_its_name(host, wrapper):
    write_archive({f"{wrapper}weather.py": b"1"})
    run_backup("--restore", "mine.zip", answer="y\n")
    assert host.pico.files == {"weather.py": b"1"}


def test_restore_to_a_full_board_states_the_sizes_and_writes_nothing(host, tmp_path):
    write_archive({"main.py": b"older code", "saves/big": bytes(10 * BLOCK_SIZE)})
    files = {"main.py": b"newer code", "log.csv": bytes(20_000)}
    host.pico = FakePico(files)
    host.pico.block_count = 8
    with pytest.raises(UserError, match=r"need 52 KiB.* has 8 KiB.* 44 KiB.*log.csv \(20 KiB"):
        run_backup("--restore", "mine.zip")
    assert (host.pico.files, host.pico.directories) == (files, set())
    assert not list(tmp_path.glob("pico-backup-*"))


def test_flash_that_fills_during_a_restore_is_left_as_it_was(host):
    def raise_no_space(data):
        if len(data) > 100:
            raise OSError(errno.ENOSPC, "")
        return data

    write_archive(FILES)
    host.pico = FakePico({"main.py": b"newer code"})
    host.pico.filter_written_data = raise_no_space
    with pytest.raises(UserError, match=r"no room for saves/restore/1 \(768 bytes\)"):
        run_backup("--restore", "mine.zip")
    assert (host.pico.files, host.pico.directories) == ({"main.py": b"newer code"}, set())


def test_backup_shows_progress_on_a_terminal(host, monkeypatch):
    output = io.StringIO()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(cli, "console", Console(file=output, force_terminal=True))
    host.pico = FakePico({"log.csv": bytes(20_000)})
    run_backup()
    assert re.search(r"20000.*  0%.*100%", output.getvalue(), re.DOTALL)


@pytest.mark.parametrize("path", ["saves/restore/1", "saves/restore/"])
def test_unreadable_entry_is_named_and_the_others_are_saved(host, path):
    host.pico = FakePico(FILES | {"z.txt": b"1"})
    host.pico.unreadable_paths.add(path)
    with pytest.raises(UserError, match=f"cannot read: {path} .OSError"):
        run_backup("mine.zip")
    with ZipFile("mine.zip") as archive:
        saved_paths = {name for name in archive.namelist() if not name.endswith("/")}
    assert saved_paths == {"main.py", "Grüße.txt", "z.txt"}


def test_restore_replaces_an_unreadable_file(host):
    write_archive(FILES)
    host.pico = FakePico({"main.py": b"corrupt"})
    host.pico.unreadable_paths.add("main.py")
    assert "cannot read: main.py" in run_backup("--restore", "mine.zip")
    assert host.pico.files == FILES


def test_micropython_is_not_upgraded_after_an_incomplete_backup(host):
    host.pico = FakePico(FILES, "1.22.0")
    host.pico.unreadable_paths.add("saves/restore/1")
    with pytest.raises(UserError, match="cannot read: saves/restore/1"):
        host.flash(stdin_text="y\n")
    assert (host.pico.files, host.written_images) == (FILES, [])


@pytest.mark.parametrize("command", ["backup", "selftest", "settings --connected", "flash"])
@pytest.mark.parametrize("usb_id", [(0, 0), (0x239A, 0x80F4)], ids=["none", "CircuitPython"])
def test_only_flash_advises_bootsel_when_no_pico_is_found(host, command, usb_id):
    host.usb_id = usb_id
    message = str(CliRunner().invoke(cli.app, command.split()).exception)
    assert re.match("No Pico .*: plug one in|This is CircuitPython", message)
    assert ("BOOTSEL" in message, "erases" in message) == (command == "flash",) * 2


def test_damaged_archive_never_gives_wrong_data_or_a_traceback(host):
    write_archive(FILES)
    original, rng = Path("mine.zip").read_bytes(), random.Random(1)
    for _ in range(300):
        data = bytearray(original)
        data[rng.randrange(len(data))] = rng.randrange(256)
        Path("mine.zip").write_bytes(data)
        with suppress(UserError):
            assert read_backup(Path("mine.zip"))[0] == FILES


def test_restore_backs_up_the_files_that_it_overwrites_and_keeps_others(host, tmp_path):
    write_archive(FILES | {"__MACOSX/._main.py": b"", "saves/.DS_Store": b""})
    present_files = {"main.py": b"newer code", "log.csv": b"1"}
    host.pico = FakePico(present_files)
    run_backup("--restore", "mine.zip")
    assert host.pico.files == present_files | FILES
    assert read_backup(next(tmp_path.glob("pico-backup-*.zip")))[0] == present_files


def test_disconnect_during_a_restore_leaves_the_old_file_whole(host):
    def disconnect_at_write(code):
        if "a2b_base64" in code:
            raise TransportError("timeout")

    write_archive({"main.py": b"older code"})
    host.pico = FakePico({"main.py": b"newer code"})
    host.pico.on_command = disconnect_at_write
    with pytest.raises(UserError, match="stopped responding"):
        run_backup("--restore", "mine.zip")
    assert host.pico.files["main.py"] == b"newer code"


def test_existing_backup_is_never_overwritten(host, tmp_path, monkeypatch):
    monkeypatch.setattr("time.strftime", lambda template: "pico-backup-1")
    run_backup()
    run_backup()
    assert len(list(tmp_path.glob("*.zip"))) == 2
    with pytest.raises(UserError, match="use another name"):
        run_backup("pico-backup-1.zip")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"boot.py": b"", "main.py/a": b""}, "main.py would be both a file and a directory"),
        ({"boot.py": b"", "saves": b""}, "saves would be both"),
        ({"boot.py": b"", "a": b"", "a/b": b""}, "a would be both"),
        ({"main.py": b"1", "./main.py": b"2"}, "two versions of 'main.py'"),
        *[
            ({"boot.py": b"", name: b""}, f"{re.escape(repr(name))} is invalid")
            for name in ["..", "saves/..", "", ".", "../", "../main.py", "saves\\..\\..\\a"]
        ],
        ({"boot.py": b"", "a" * (MAX_PATH_BYTES + 1): b""}, "or over 237 bytes"),
        ({"video.mp4": bytes(MAX_BACKUP_BYTES + 1)}, "over .* 16777216 bytes"),
        (dict.fromkeys(map(str, range(MAX_ENTRY_COUNT + 1)), b""), "over 10000 entries"),
        ({}, "holds no files"),
        ({"mine/": b"", "mine/.DS_Store": b"1"}, "holds no files"),
    ],
)
def test_unusable_archive_is_refused_before_any_write(host, files, message):
    write_archive(files)
    host.pico = FakePico(FILES)
    with pytest.raises(UserError, match=message):
        run_backup("--restore", "mine.zip")
    assert host.pico.files == FILES


def test_file_that_is_no_archive_is_refused(host, tmp_path):
    (tmp_path / "mine.zip").write_text("<html>")
    with pytest.raises(UserError, match=r"mine\.zip is not a usable backup"):
        run_backup("--restore", "mine.zip")
