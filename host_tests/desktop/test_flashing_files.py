"""File handling of `flash` and `selftest`, against a fake transport."""

import errno
import itertools
import json
from types import SimpleNamespace

import pytest
from mpremote.transport import TransportError
from typer.testing import CliRunner

from leaffall import VERSION
from leaffall_desktop.build import build_board_files
from leaffall_desktop.cli import app
from leaffall_desktop.errors import UserError
from leaffall_desktop.pico.install import RELEASED_MAIN_FILES
from leaffall_desktop.pico.pico import SESSION_SETUP_SCRIPT
from leaffall_desktop.pico.transaction import STAGING_PREFIX

from ..support.fake_transport import FakePico
from ..support.releases import RELEASE_FILES
from ..support.synthetic_images import get_machine_name

SAVE_FILES = {"saves/game": bytes(range(200))}
OLD_PROGRAM_FILES = {"main.py": b"user code", "boot.py": b"user boot", "leaffall/a.py": b"edited"}
PIXELS_SETTINGS = b'{"build": "pixels"}'


def read_board_settings(host):
    return json.loads(host.pico.files["settings.json"])


def test_flash_copies_files_and_resets_and_is_idempotent(host):
    output = host.flash(settings=PIXELS_SETTINGS)
    assert host.pico.files == build_board_files() | {"settings.json": PIXELS_SETTINGS}
    assert (host.pico.reset_count, host.written_images) == (1, [])
    assert f"Installing Leaffall {VERSION}.\n" in output
    assert f"has Leaffall {VERSION} already" in host.flash(settings=PIXELS_SETTINGS)
    assert host.pico.files == build_board_files() | {"settings.json": PIXELS_SETTINGS}


@pytest.mark.parametrize("version", RELEASE_FILES)
def test_each_release_is_updated_and_none_of_its_files_is_kept(host, version):
    assert RELEASE_FILES[version]["main.py"] in RELEASED_MAIN_FILES
    if RELEASE_FILES[version] == build_board_files():
        pytest.skip(f"the firmware has not changed since {version}, so there is nothing to update")
    host.pico = FakePico(RELEASE_FILES[version] | SAVE_FILES)
    output = host.flash()
    assert f"Leaffall {VERSION} in place of {version}." in output
    assert ("kept" in output, host.pico.files) == (False, build_board_files() | SAVE_FILES)


def test_bundle_that_does_not_load_is_replaced(host):
    host.pico = FakePico(build_board_files() | SAVE_FILES | {"leaffall.mpy": b"noise"})
    assert f"Leaffall {VERSION} in place of one that does not load." in host.flash()
    assert host.pico.files == build_board_files() | SAVE_FILES


@pytest.mark.parametrize("interrupted_name", ["leaffall.mpy", "settings.json", "main.py"])
def test_ctrl_c_before_any_rename_of_the_commit_finishes_it(host, interrupted_name):
    def interrupt_once(path, new_path):
        if new_path == interrupted_name:
            host.pico.on_rename = lambda path, new_path: None
            raise KeyboardInterrupt

    host.pico = FakePico(RELEASE_FILES["2.0.0"])
    host.pico.on_rename = interrupt_once
    with pytest.raises(KeyboardInterrupt):
        host.flash(settings=PIXELS_SETTINGS)
    assert host.pico.files == build_board_files() | {"settings.json": PIXELS_SETTINGS}
    assert "Copied and verified main.py." in host.output


@pytest.mark.parametrize("settings", [None, b'{"brightness": 30}'])
def test_board_with_last_good_settings_has_a_settings_file_at_every_step(host, settings):
    """A boot without settings.json selects the classic build, and erases the last good settings."""
    files = {"settings.json": b'{"build": "pixel"}', "saves/settings.good": PIXELS_SETTINGS}
    host.pico = FakePico(RELEASE_FILES["2.0.0"] | files)
    snapshots = []
    host.pico.on_command = host.pico.on_rename = lambda *_: snapshots.append(set(host.pico.files))
    host.flash(settings=settings)
    assert all("settings.json" in names for names in snapshots)
    assert read_board_settings(host)["build"] == "pixels"
    assert host.pico.files["kept1-settings.json"] == files["settings.json"]


@pytest.mark.parametrize("old_bundle", [{}, {"leaffall.mpy": b"Leaffall 0.9.1"}])
def test_import_failure_leaves_every_file_as_it_was(host, old_bundle):
    host.pico = FakePico(OLD_PROGRAM_FILES | old_bundle)
    host.pico.module_overrides["leaffall.hardware.device"] = ImportError("no module named 'vfs'")
    with pytest.raises(UserError, match=r"device does not load.*no module named 'vfs'"):
        host.flash()
    assert "starting" not in host.output
    assert "Renamed kept1-boot.py back to boot.py." in host.output
    assert host.pico.files == OLD_PROGRAM_FILES | old_bundle


def test_modules_that_do_not_fit_the_heap_together_are_imported_after_a_soft_reset(host):
    def fill_heap_at_first_import(code):
        if code.rstrip().endswith("hardware.device"):
            host.pico.module_overrides["leaffall.hardware.device"] = MemoryError()
            host.pico.on_command = free_heap_at_soft_reset

    def free_heap_at_soft_reset(code):
        if code == SESSION_SETUP_SCRIPT:
            host.pico.module_overrides.clear()

    host.pico.on_command = fill_heap_at_first_import
    host.flash()
    assert host.pico.on_command is free_heap_at_soft_reset
    assert host.pico.files == build_board_files()


def test_failed_reboot_is_not_reported_as_a_starting_game(host):
    def disconnect_at_reboot(code):
        if "machine.reset" in code:
            raise TransportError("timeout")

    host.pico.on_command = disconnect_at_reboot
    with pytest.raises(UserError, match="stopped responding"):
        host.flash()
    assert ("starting" in host.output, host.pico.files) == (False, build_board_files())


def test_ctrl_c_during_the_copy_leaves_every_file_as_it_was(host):
    def raise_keyboard_interrupt(data):
        raise KeyboardInterrupt

    host.pico = FakePico(OLD_PROGRAM_FILES)
    host.pico.filter_written_data = raise_keyboard_interrupt
    with pytest.raises(KeyboardInterrupt):
        host.flash()
    assert (host.pico.files, host.pico.reset_count) == (OLD_PROGRAM_FILES, 1)


def test_conflicting_files_are_renamed_and_reported_and_others_are_untouched(host):
    conflicting_names = [
        "boot.py",
        "main.py",
        "settings.json",
        "leaffall.py",
        "leaffall/a.py",
    ]
    user_files = {name: b'{"ssid": "%s"}' % name.encode() for name in conflicting_names}
    unrelated_files = {"weather.py": b"rain", "io.py": b"user code", "kept2-main.py": b"older"}
    host.pico = FakePico(user_files | unrelated_files)
    output = host.flash()
    backups = {f"kept1-{name}": data for name, data in user_files.items()}
    assert host.pico.files == build_board_files() | unrelated_files | backups
    assert all(f"kept as {name.split('/')[0]}." in output for name in backups)
    assert '"ssid": unknown key' in output


def test_return_from_a_source_install_keeps_the_edited_source(host):
    host.pico = FakePico(build_board_files() | SAVE_FILES | {"leaffall/__init__.py": b"edited"})
    assert "kept as kept1-leaffall." in host.flash()
    backups = {"kept1-leaffall/__init__.py": b"edited"}
    assert host.pico.files == build_board_files() | SAVE_FILES | backups


def test_existing_backup_is_not_overwritten(host):
    host.pico = FakePico({"main.py": b"second", "kept1-main.py": b"first"})
    host.flash()
    assert host.pico.files["kept1-main.py"] == b"first"
    assert host.pico.files["kept2-main.py"] == b"second"


@pytest.mark.parametrize(("board", "register"), [("pico", 0x4005B000), ("pico2_w", 0x400DB000)])
def test_watchdog_is_disabled_on_each_chip(host, board, register):
    host.pico = FakePico(machine=get_machine_name(board))
    host.flash()
    assert host.pico.registers == {register: 1 << 30}


def test_non_rp2_board_is_rejected_unmodified(host):
    host.pico = FakePico({"main.py": b"user code"})
    host.pico.platform = "esp32"
    with pytest.raises(UserError, match="not a Pico but 'esp32'"):
        host.flash()
    assert (host.pico.files, host.pico.registers) == ({"main.py": b"user code"}, {})


@pytest.mark.slow
def test_disconnect_at_any_command_loses_no_file_and_a_retry_succeeds(host):
    original_files = SAVE_FILES | {
        "main.py": b"user code",
        "boot.py": b"user boot",
        "settings.json": PIXELS_SETTINGS,
    }
    for disconnect_index in itertools.count(2):
        host.pico = FakePico(original_files | {"leaffall.mpy": b"Leaffall 0.9.1"})
        command_counter = itertools.count()

        def disconnect(code, disconnect_index=disconnect_index, command_counter=command_counter):
            # Data chunks are numerous and equivalent, so only a sample of them is interrupted.
            is_skipped = "a2b_base64" in code and code.count("A") % 4 != 0
            if not is_skipped and next(command_counter) >= disconnect_index:
                raise TransportError("timeout")

        host.pico.on_command = disconnect
        try:
            host.flash(settings=b'{"standby_minutes": 5}')
            break
        except UserError as error:
            message = str(error)
        assert "check the cable and run this again" in message
        assert set(original_files.values()) <= set(host.pico.files.values())
        assert host.pico.files["leaffall.mpy"] in (
            b"Leaffall 0.9.1",
            build_board_files()["leaffall.mpy"],
        )
        host.pico.on_command = lambda code: None
        host.flash(settings=b'{"standby_minutes": 5}')
        assert host.pico.files.items() >= (build_board_files() | SAVE_FILES).items()
        assert read_board_settings(host) == {"build": "pixels", "standby_minutes": 5}
        assert not [name for name in host.pico.files if name.startswith(STAGING_PREFIX)]
    assert disconnect_index > 40


def test_corrupt_transfer_or_full_flash_keeps_the_old_firmware(host):
    def raise_no_space(data):
        raise OSError(errno.ENOSPC, "")

    for filter_written_data, message in [
        (bytes.upper, "arrived damaged"),
        (raise_no_space, "no room for .*leaffall.mpy"),
    ]:
        host.pico = FakePico(build_board_files() | {"leaffall.mpy": b"Leaffall 0.9.1"})
        host.pico.filter_written_data = filter_written_data
        with pytest.raises(UserError, match=message):
            host.flash()
        assert host.pico.files == build_board_files() | {"leaffall.mpy": b"Leaffall 0.9.1"}


@pytest.mark.parametrize(("passed", "exit_code"), [(True, 0), (False, 1)])
@pytest.mark.parametrize("installed_path", ["leaffall.mpy", "leaffall/__init__.py"])
def test_selftest_exit_code_reflects_the_result(host, installed_path, passed, exit_code):
    host.pico = FakePico({installed_path: b""})
    host.pico.module_overrides["leaffall.hardware.boot"] = SimpleNamespace(
        run_self_test=lambda: passed
    )
    result = CliRunner().invoke(app, ["selftest"])
    assert (result.exit_code, host.pico.reset_count) == (exit_code, 1)


@pytest.mark.parametrize("files", [{}, {"leaffall.mpy": b"Leaffall 1.0.0"}])
def test_selftest_without_current_firmware_suggests_flashing(host, files):
    host.pico = FakePico(files)
    assert "run `leaffall flash`" in str(CliRunner().invoke(app, ["selftest"]).exception)
