"""The real command and the real mpremote, on the emulated Pico's USB port."""

import random

import pytest

from leaffall_desktop.build import build_board_files, compile_package
from leaffall_desktop.errors import UserError
from leaffall_desktop.pico import bootsel, install
from leaffall_desktop.pico.filesystem import BLOCK_SIZE, open_littlefs

from ..conftest import ROOT
from ..support.emulator import PICO, EmulatedPico
from ..support.fake_host import FakeHost
from ..support.pluggable_pico import PluggablePico
from ..support.releases import RELEASE_FILES

SAVE_FILES = {"saves/game": bytes(range(200))}
SETTINGS_FILES = {"settings.json": b'{"standby_minutes": 20}'}
STUB_BUNDLE_SIZE = 2 * BLOCK_SIZE + 1
SHADOWING_MODULES = dict.fromkeys(["time.py", "lib/random.py"], b"raise ImportError")
USER_PROGRAM = b"print('my weather station')\n"
BLOCKING_PROGRAM = b"import time\nwhile True:\n    time.sleep(1)\n"
# Returns on the first run and blocks on later ones. A watchdog scratch register survives the reset.
BLOCKS_AFTER_SOFT_RESET = b"""
from machine import idle, mem32
while mem32[0x4005800C]:
    idle()
mem32[0x4005800C] = 1
"""
PRINTING_TIMER_PROGRAM = b"""
import machine
machine.Timer(period=20, callback=lambda timer: print("reading", 21.5))
"""
WATCHDOG_PROGRAM = b"""
import machine, time
watchdog = machine.WDT(timeout=2000)
while True:
    watchdog.feed()
    time.sleep_ms(100)
"""
# The handlers are nested, so that a Ctrl-C between two iterations of the inner loop is caught too.
UNINTERRUPTIBLE_PROGRAM = b"""
import time
while True:
    try:
        while True:
            try:
                time.sleep(1)
            except:
                pass
    except:
        pass
"""


@pytest.fixture
def host(uf2, monkeypatch, tmp_path):
    host = FakeHost(monkeypatch, tmp_path, lambda board: uf2)
    monkeypatch.setattr(bootsel, "DRIVE_TIMEOUT_S", 60)  # the emulated Pico reboots slowly
    monkeypatch.setattr(bootsel, "POLL_INTERVAL_S", 0.1)
    return host


@pytest.fixture
def no_import_check(monkeypatch):
    """Importing every module is slow on the emulator, so one successful flash does it."""
    monkeypatch.setattr(install, "list_board_modules", list)


@pytest.fixture
def stub_bundle(monkeypatch, no_import_check):
    """`flash` copies a bundle of `STUB_BUNDLE_SIZE` arbitrary bytes in place of the game."""
    bundle = random.Random(1).randbytes(STUB_BUNDLE_SIZE)
    monkeypatch.setitem(build_board_files(), "leaffall.mpy", bundle)


def run_on_port(leaffall, command, bridge, *options):
    with bridge.open_port() as port:
        return leaffall(command, "--port", port, *options)


def skip_self_test_waits(bridge):
    """Call after each millisecond. The self-test's 20 s of waiting then take 0.4 s."""
    if b"Supply:" in bridge.console and bridge.pico.chip.core.waiting:
        bridge.pico.clock.tick(50e6)  # nanoseconds


def assert_new_game_plays(pico):
    pico.run_until_idle()
    assert pico.get_lit_leds() & 0x3FFF == 0x3FFF  # the whole tree
    pico.press("roll", then_ms=200)
    assert "saves/game" in pico.files


def test_flashing_over_release_2_starts_the_new_game(uf2, connect_pico, leaffall, tmp_path):
    (tmp_path / "mine.json").write_bytes(SETTINGS_FILES["settings.json"])
    bridge = connect_pico(RELEASE_FILES["2.0.0"] | SHADOWING_MODULES)
    result = run_on_port(leaffall, "flash", bridge, "--settings", "mine.json")
    assert (result.returncode, bridge.was_reset) == (0, True), result.stderr
    assert "in place of 2.0.0." in result.stdout
    assert bridge.pico.files == build_board_files() | SETTINGS_FILES | SHADOWING_MODULES
    assert_new_game_plays(EmulatedPico(uf2, bridge.pico.image))


@pytest.mark.usefixtures("stub_bundle")
def test_disconnect_loses_no_file_and_a_retry_succeeds(uf2, host):
    user_files = {"main.py": USER_PROGRAM, "leaffall/old.py": b"pass"}
    backups = {f"kept1-{name}": data for name, data in user_files.items()}
    files = SAVE_FILES | SETTINGS_FILES | user_files | {"leaffall.mpy": b"stale"}
    snapshots = []

    def disconnect_during_copy(*_):
        snapshots.append(bridge.pico.files)
        if bridge.sent_byte_count > STUB_BUNDLE_SIZE:  # the encoded bundle is longer
            bridge.disconnect()

    with PluggablePico(uf2, files) as host.pico:
        bridge = host.pico.bridge
        bridge.pico.on_flash = disconnect_during_copy
        with pytest.raises(UserError, match="check the cable and run this again"):
            host.flash()

    with PluggablePico(uf2, bridge.pico.image) as host.pico:
        pico = host.pico.bridge.pico
        pico.on_flash = lambda *_: snapshots.append(pico.files)
        assert "in place of one that does not load" in host.flash()
    assert pico.files == build_board_files() | SAVE_FILES | SETTINGS_FILES | backups
    assert len(snapshots) > 50
    for files in snapshots:  # the state that a power cut after each write would leave
        assert files.items() >= (SAVE_FILES | SETTINGS_FILES).items()
        assert USER_PROGRAM in (files.get("main.py"), files.get("kept1-main.py"))
        assert files["leaffall.mpy"] in (b"stale", build_board_files()["leaffall.mpy"])


@pytest.mark.usefixtures("no_import_check")
def test_reflashing_a_running_game_writes_nothing(uf2, host):
    files = build_board_files() | SETTINGS_FILES | SHADOWING_MODULES
    files |= dict.fromkeys(["errno.py", "lib/io.py"], b"raise ImportError")  # the loader's imports
    with PluggablePico(uf2, files) as host.pico:
        bridge = host.pico.bridge
        bridge.pico.run_until_idle()
        assert bridge.pico.get_lit_leds()
        bridge.pico.flash_log.clear()  # of the game's first boot
        host.flash()
    assert (bridge.pico.flash_log, bridge.was_reset) == ([], True)


def test_full_flash_is_refused_before_any_write(connect_pico, leaffall):
    files = {"log.csv": bytes((PICO.block_count - 24) * BLOCK_SIZE)}
    files |= {f"kept1-leaffall/{name}/a.py": b"" for name in ("rules", "saving", "settings", "ui")}
    files |= {"main.py": USER_PROGRAM, "boot.py": USER_PROGRAM}
    bridge = connect_pico(files)
    free_count = PICO.block_count - open_littlefs(PICO, bridge.pico.image).used_block_count
    message = run_on_port(leaffall, "flash", bridge).stderr
    assert f"the Pico has {4 * free_count} KiB" in message
    assert "kept1-leaffall (40 KiB)" in message
    assert bridge.pico.flash_log == []


def test_backup_is_restored_to_a_blank_board(connect_pico, leaffall):
    files = SAVE_FILES | SETTINGS_FILES | {"main.py": USER_PROGRAM, "lib/Grüße.txt": b""}
    run_on_port(leaffall, "backup", connect_pico(files), "mine.zip")
    bridge = connect_pico({})
    result = run_on_port(leaffall, "backup", bridge, "--restore", "mine.zip")
    assert (bridge.pico.files, bridge.was_reset) == (files, True), result.stderr


def test_settings_are_read_by_the_running_firmware(connect_pico, leaffall):
    files = {"settings.json": b'{"standby_minutes": 20,}', "json.py": b"raise ImportError"}
    result = run_on_port(leaffall, "settings", connect_pico(build_board_files() | files))
    assert '"standby_minutes": 20,' in result.stdout, result.stderr


def test_import_failure_leaves_every_file_as_it_was(uf2, host, monkeypatch, tmp_path):
    (tmp_path / "leaffall").mkdir()
    (tmp_path / "leaffall/__init__.py").write_text("import network_coprocessor")
    bundle = compile_package(tmp_path / "leaffall")
    monkeypatch.setitem(build_board_files(), "leaffall.mpy", bundle)
    files = {"main.py": USER_PROGRAM, "boot.py": USER_PROGRAM, "leaffall.mpy": b"stale"}
    with (
        PluggablePico(uf2, files) as host.pico,
        pytest.raises(UserError, match=r"does not load.*no module named 'network_coprocessor'"),
    ):
        host.flash()
    assert host.pico.bridge.pico.files == files


@pytest.mark.usefixtures("stub_bundle")
def test_flash_stops_timers_that_print(uf2, host):
    programs = dict.fromkeys(["boot.py", "main.py"], PRINTING_TIMER_PROGRAM)
    with PluggablePico(uf2, programs) as host.pico:
        host.flash()
    assert b"reading 21.5" in host.pico.bridge.console
    backups = {f"kept1-{name}": data for name, data in programs.items()}
    assert host.pico.bridge.pico.files == build_board_files() | backups


@pytest.mark.usefixtures("stub_bundle")
def test_flash_handles_an_old_boot_py_watchdog_and_settings_in_one_run(uf2, host):
    user_files = {"main.py": WATCHDOG_PROGRAM, "settings.json": b'{"ssid": "x"}'}
    user_files["boot.py"] = BLOCKS_AFTER_SOFT_RESET
    files_at_resets = []
    watchdog_states_at_writes = []
    with PluggablePico(uf2, user_files) as host.pico:
        pico = host.pico.bridge.pico
        watchdog = pico.chip.watchdog
        watchdog.on_watchdog_trigger = lambda: files_at_resets.append(pico.files)
        pico.on_flash = lambda *_: watchdog_states_at_writes.append(watchdog.timer.enable)
        assert watchdog.timer.enable
        assert '"ssid": unknown key' in host.flash()
    # The only reset is the requested one, at the end.
    assert files_at_resets == [
        build_board_files() | {f"kept1-{name}": data for name, data in user_files.items()}
    ]
    assert set(watchdog_states_at_writes) == {False}


@pytest.mark.usefixtures("stub_bundle")
def test_blocking_boot_py_is_renamed_using_the_rescue_image(uf2, host):
    with PluggablePico(uf2, SAVE_FILES | {"boot.py": BLOCKING_PROGRAM}) as host.pico:
        with pytest.raises(UserError, match=r"No Pico with MicroPython found.*hold its BOOTSEL"):
            host.flash()
        host.pico.hold_bootsel()
        assert "an old boot.py may be waiting" in host.flash(board="pico")
    backups = {"kept1-boot.py": BLOCKING_PROGRAM}
    assert host.pico.bridge.pico.files == build_board_files() | SAVE_FILES | backups
    assert host.written_images[-1] == uf2.read_bytes()


@pytest.mark.usefixtures("stub_bundle")
def test_uninterruptible_main_py_is_reported_and_renamed(uf2, host):
    with PluggablePico(uf2, SAVE_FILES | {"main.py": UNINTERRUPTIBLE_PROGRAM}) as host.pico:
        assert "bare `except:`" in host.flash(board="pico")
    backups = {"kept1-main.py": UNINTERRUPTIBLE_PROGRAM}
    assert host.pico.bridge.pico.files == build_board_files() | SAVE_FILES | backups
    assert host.written_images[-1] == uf2.read_bytes()


def test_factory_image_boots_into_the_game(uf2, leaffall, tmp_path):
    assert leaffall("uf2", "--uf2", uf2).returncode == 0
    assert_new_game_plays(EmulatedPico(tmp_path / "build/leaffall-pico.uf2"))


def test_selftest_of_a_source_install_reports_each_pin_and_button(connect_pico, leaffall):
    source_files = {
        path.relative_to(ROOT / "firmware").as_posix(): path.read_bytes()
        for path in (ROOT / "firmware/leaffall").rglob("*.py")
    }
    bridge = connect_pico(source_files | {"saves/crash.txt": b"a squirrel"})
    pressed_buttons = []

    def press_prompted_button():
        if bridge.console.count(b"press it now") > len(pressed_buttons):
            pressed_buttons.append(["roll", "back", "hooray"][len(pressed_buttons)])
            bridge.pico.press(pressed_buttons[-1], 50)
        skip_self_test_waits(bridge)

    bridge.on_tick = press_prompted_button
    result = run_on_port(leaffall, "selftest", bridge)
    assert "Supply: 4.70 V\nCrash note: a squirrel" in result.stdout
    assert (result.stdout.count(": lit"), result.stdout.count(": works")) == (22, 3)
    assert "centre pip (GP16, pin 21): lit" in result.stdout
    assert (result.returncode, bridge.was_reset) == (0, True)


def test_selftest_fails_without_roll_and_skips_buttons_set_to_null(connect_pico, leaffall):
    settings = b'{"pins": {"back": null, "hooray": null, "players": []}}'
    bridge = connect_pico(build_board_files() | {"settings.json": settings})
    bridge.on_tick = lambda: skip_self_test_waits(bridge)
    result = run_on_port(leaffall, "selftest", bridge)
    assert (result.returncode, result.stdout.count("press it now")) == (1, 1)
    assert result.stdout.endswith("FAILED: roll.\n")
