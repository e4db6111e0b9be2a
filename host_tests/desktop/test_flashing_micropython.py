"""How `flash` installs, upgrades and rescues MicroPython, with a fake Pico and its drive."""

import errno
from zipfile import ZipFile

import pytest

from leaffall_desktop.build import build_board_files
from leaffall_desktop.errors import UserError
from leaffall_desktop.pico import bootsel, uf2
from leaffall_desktop.pico.archive import read_backup
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.micropython_image import (
    build_rescue_image,
    build_update_image,
    read_image,
)

from ..support.fake_transport import (
    BLOCKING_PROGRAM,
    SLEEPING_PROGRAM,
    UNINTERRUPTIBLE_PROGRAM,
    FakePico,
)
from ..support.synthetic_images import get_machine_name, write_image

USER_FILES = {"saves/game": bytes(range(200)), "lib/sensor.py": b"pass", "log.csv": b""}


@pytest.fixture
def read_official_image(tmp_path):
    return lambda board="pico": build_update_image(read_image(write_image(tmp_path, board)))


@pytest.mark.parametrize("board", BOARDS)
def test_blank_board_gets_its_pinned_image_and_the_firmware(host, read_official_image, board):
    host.label = "RP2350" if "pico2" in board else "RPI-RP2"
    host.pico.hold_bootsel()
    host.flash(stdin_text=f"{board}\n", is_tty=True)
    assert (host.written_images, host.pico.files) == (
        [read_official_image(board)],
        build_board_files(),
    )


def test_board_or_image_for_another_chip_is_rejected(host, tmp_path):
    with pytest.raises(UserError, match="is no Pico 2 W"):
        host.flash(image=write_image(tmp_path, "pico2_w"))
    host.pico.hold_bootsel()
    with pytest.raises(UserError, match="is no Pico 2:"):
        host.flash(board="pico2")
    assert host.written_images == []


def test_eof_at_the_board_prompt_writes_nothing(host):
    host.pico.hold_bootsel()
    with pytest.raises(EOFError):  # which the command reports as "Aborted."
        host.flash(is_tty=True)
    assert host.written_images == []


def test_board_option_is_required_without_a_terminal(host):
    host.pico.hold_bootsel()
    with pytest.raises(UserError, match="would erase its files: use --board pico or pico_w"):
        host.flash()
    assert host.written_images == []


def test_drive_disconnect_at_the_end_of_the_write_is_not_an_error(host, monkeypatch):
    def raise_device_missing(file):
        raise OSError(errno.ENXIO, "Device not configured")

    monkeypatch.setattr(bootsel.os, "fsync", raise_device_missing)
    host.pico.hold_bootsel()
    assert "The game is starting" in host.flash(board="pico")


def test_write_failure_is_reported(host, monkeypatch):
    def raise_io_error(file):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(bootsel.os, "fsync", raise_io_error)
    host.pico.hold_bootsel()
    host.pico.boot = lambda image: None
    with pytest.raises(UserError, match=r"failed \(Input/output error\)"):
        host.flash(board="pico")


def test_drive_with_a_non_path_device_name_is_found(host):
    host.device = "msdos://disk4s1/RPI-RP2"
    host.pico.hold_bootsel()
    assert "The game is starting" in host.flash(board="pico")


def test_unmounted_drive_prints_the_mount_command(host):
    host.automounts = False
    host.pico.hold_bootsel()
    output = host.flash(board="pico")
    assert "udisksctl mount -b" in output
    assert host.pico.files == build_board_files()


@pytest.mark.parametrize(
    ("version", "is_upgraded"), [("1.23.0", True), ("1.25.0", True), ("1.26.0", False)]
)
def test_old_micropython_is_upgraded_and_files_are_preserved(
    host, read_official_image, version, is_upgraded
):
    host.pico = FakePico(USER_FILES, version, get_machine_name("pico_w"))
    output = host.flash(stdin_text="\n")
    assert ("Upgrade it, keeping its files?" in output) == is_upgraded
    assert host.written_images == ([read_official_image("pico_w")] if is_upgraded else [])
    assert host.pico.files == USER_FILES | build_board_files()


@pytest.mark.parametrize("stdin_text", ["n\n", ""])
def test_declined_upgrade_changes_nothing(host, stdin_text):
    host.pico = FakePico({"main.py": b"user code", "boot.py": b"user code"}, "1.23.0")
    with pytest.raises(UserError, match="Nothing was changed"):
        host.flash(stdin_text=stdin_text)
    assert (sorted(host.pico.files), host.written_images) == (["boot.py", "main.py"], [])


def test_explicit_image_is_always_installed(host, tmp_path):
    image = write_image(tmp_path, "pico", "1.27.0")
    host.flash(image=image)
    assert (host.written_images, host.pico.files) == ([image.read_bytes()], build_board_files())
    host.pico.hold_bootsel()
    host.flash(image=image)
    assert len(host.written_images) == 2


def test_image_below_the_minimum_version_is_rejected(host, tmp_path):
    with pytest.raises(UserError, match=r"contains MicroPython 1\.25, and Leaffall needs 1\.26"):
        host.flash(image=write_image(tmp_path, "pico", "1.25.0"))


def test_files_are_restored_when_the_file_system_moves(host, tmp_path):
    host.pico = FakePico(USER_FILES, "1.22.0", "YD-RP2040 with RP2040")
    host.flash(stdin_text="y\n")
    assert host.pico.files == USER_FILES | build_board_files()
    assert not list(tmp_path.glob("*.zip"))


def test_interrupted_upgrade_keeps_the_backup(host, tmp_path):
    host.pico = FakePico(USER_FILES, "1.22.0")
    host.automounts = host.user_follows_prompts = False
    with pytest.raises(UserError, match="drive did not appear"):
        host.flash(stdin_text="y\n")
    (backup_path,) = tmp_path.glob("*.zip")
    assert backup_path.name in host.output
    with ZipFile(backup_path) as archive:
        assert {name: archive.read(name) for name in USER_FILES} == USER_FILES


def interrupt_restore(host):
    """Upgrade a clone, whose file system moves, over a cable that corrupts the restored files."""
    host.pico = FakePico(USER_FILES, "1.22.0", "YD-RP2040 with RP2040")
    host.pico.filter_written_data = lambda data: bytes(len(data))
    with pytest.raises(UserError, match="arrived damaged"):
        host.flash(stdin_text="y\n")
    host.pico.filter_written_data = lambda data: data


def test_failed_restore_keeps_the_backup(host, tmp_path):
    interrupt_restore(host)
    (backup_path,) = tmp_path.glob("*.zip")
    assert read_backup(backup_path)[0].items() >= USER_FILES.items()


def test_next_flash_restores_missing_files_from_any_directory(host, tmp_path, monkeypatch):
    interrupt_restore(host)
    (backup_path,) = tmp_path.glob("*.zip")
    newer_files = {"log.csv": b"written since"}
    host.pico.files |= newer_files
    monkeypatch.chdir(tmp_path / "drive")
    assert str(backup_path) in host.flash()
    assert host.pico.files == USER_FILES | newer_files | build_board_files()
    assert backup_path.exists()
    assert "interrupted" not in host.flash()


def test_interrupted_upgrade_is_not_restored_to_another_pico(host):
    interrupt_restore(host)
    host.pico = FakePico()
    host.pico.unique_id = b"\x01"
    host.flash()
    assert host.pico.files == build_board_files()


def test_missing_backup_of_an_interrupted_upgrade_is_reported(host, tmp_path):
    interrupt_restore(host)
    next(tmp_path.glob("*.zip")).unlink()
    assert "That file is gone" in host.flash()


def test_network_drives_are_not_queried_on_windows(host, monkeypatch):
    list_partitions = bootsel.psutil.disk_partitions

    def list_local_partitions(all):
        assert not all, "psutil would query each network drive"
        return list_partitions()

    monkeypatch.setattr(bootsel.psutil, "WINDOWS", True)
    monkeypatch.setattr(bootsel.psutil, "disk_partitions", list_local_partitions)
    host.pico.hold_bootsel()
    assert "The game is starting" in host.flash(board="pico")


def test_blocking_boot_py_is_renamed_using_the_rescue_image(host, read_official_image):
    host.pico = FakePico(USER_FILES | {"boot.py": BLOCKING_PROGRAM})
    with pytest.raises(UserError, match=r"No Pico with MicroPython found.*hold its BOOTSEL"):
        host.flash()
    host.pico.hold_bootsel()
    assert "an old boot.py may be waiting" in host.flash(board="pico")
    assert host.pico.files == USER_FILES | build_board_files() | {"kept1-boot.py": BLOCKING_PROGRAM}
    assert host.written_images[-1] == read_official_image()


def test_uninterruptible_main_py_is_reported_and_renamed(host, read_official_image):
    host.pico = FakePico(
        USER_FILES | {"main.py": UNINTERRUPTIBLE_PROGRAM}, machine=get_machine_name("pico_w")
    )
    with pytest.raises(UserError, match="would erase its files: use --board pico or pico_w"):
        host.flash()
    assert host.written_images == []
    host.pico.in_bootsel = False
    assert "bare `except:`" in host.flash(board="pico_w")
    assert host.pico.files == USER_FILES | build_board_files() | {
        "kept1-main.py": UNINTERRUPTIBLE_PROGRAM
    }
    assert host.written_images[-1] == read_official_image("pico_w")


@pytest.mark.parametrize("is_bootsel_held", [True, False])
def test_program_that_sleeps_after_its_port_appears_is_rescued(host, is_bootsel_held):
    host.pico = FakePico(USER_FILES | {"main.py": SLEEPING_PROGRAM})
    host.pico.in_bootsel = is_bootsel_held
    assert "appeared and then disconnected" in host.flash(board="pico")
    assert host.pico.files == USER_FILES | build_board_files() | {"kept1-main.py": SLEEPING_PROGRAM}


@pytest.mark.parametrize("board", ["pico2", "pico2_w"])
def test_no_written_image_has_a_block_in_the_file_system(host, board):
    host.label = "RP2350"
    host.pico = FakePico({"boot.py": BLOCKING_PROGRAM}, machine=get_machine_name(board))
    host.pico.hold_bootsel()
    host.flash(board=board)
    assert len(host.written_images) == 3  # the normal image, the rescue image, the normal image
    addresses = [block.address for block in uf2.parse_blocks(b"".join(host.written_images))]
    assert max(addresses) < BOARDS[board].filesystem_address


def test_image_for_another_makers_board_is_installed_by_name(host, tmp_path):
    machine_name = "Acme Tiny with RP2040"
    image = write_image(tmp_path, "pico", machine_name=machine_name, block_count=3936)
    host.pico = FakePico(USER_FILES)
    output = host.flash(image=image)
    assert "for the Acme Tiny" in output
    assert f"Backed-up files verified on the Pico: {len(USER_FILES)}." in output
    assert host.pico.files == USER_FILES | build_board_files()


def test_failed_backup_restores_the_old_program(host, monkeypatch):
    def raise_permission_error(*arguments):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("leaffall_desktop.pico.backup.ZipFile", raise_permission_error)
    files = {"main.py": b"user code", "boot.py": b"user boot"}
    host.pico = FakePico(files, "1.22.0")
    with pytest.raises(UserError, match="use another directory"):
        host.flash(stdin_text="y\n")
    assert (host.pico.files, host.written_images) == (files, [])


@pytest.mark.parametrize("port", [None, "fake"])
def test_circuitpython_is_refused_by_name(host, port):
    host.usb_id = 0x239A, 0x80F4
    host.pico = FakePico({"code.py": b"user code"})
    host.pico.implementation_name, host.pico.platform = "circuitpython", "RP2040"
    host.pico.module_overrides["machine"] = ImportError("no module named 'machine'")
    with pytest.raises(UserError, match="This is CircuitPython: copy its files off"):
        host.flash(board="pico", port=port)
    assert (host.pico.files, host.written_images) == ({"code.py": b"user code"}, [])
    assert (host.output, host.pico.in_raw_repl) == ("", False)


@pytest.mark.parametrize("port", [None, "fake"])
def test_other_firmware_without_a_repl_gets_no_rescue_image(host, port):
    host.usb_id = 0x2E8A, 0x000A  # a program built with the Pico SDK
    host.pico = FakePico({"main.py": UNINTERRUPTIBLE_PROGRAM})
    with pytest.raises(UserError, match=r"erases other firmware.*copy those off first"):
        host.flash(board="pico", port=port)
    assert (host.output, host.written_images) == ("", [])


def test_bootsel_mode_states_which_files_are_kept_before_asking_for_the_board(host):
    host.pico.hold_bootsel()
    with pytest.raises(EOFError):
        host.flash(is_tty=True)
    assert host.output.index("is erased with its files") < host.output.index("Which board")


def test_next_flash_replaces_a_leftover_rescue_image(host, read_official_image, tmp_path):
    rescue_path = tmp_path / "rescue.uf2"
    rescue_path.write_bytes(build_rescue_image(read_image(write_image(tmp_path, "pico"))))
    host.pico.boot(rescue_path)
    host.flash()
    assert (host.written_images, host.pico.runs_startup_files) == ([read_official_image()], True)
