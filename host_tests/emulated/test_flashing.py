"""The real command and the real mpremote, on the emulated Pico's USB port."""

import pytest

from leaffall_desktop.build import build_board_files, compile_package
from leaffall_desktop.errors import UserError
from leaffall_desktop.pico import bootsel
from leaffall_desktop.pico.filesystem import BLOCK_SIZE, open_littlefs

from ..conftest import ROOT
from ..support.emulator import PICO, EmulatedPico
from ..support.fake_host import FakeHost
from ..support.pluggable_pico import PluggablePico
from ..support.releases import RELEASE_FILES
from .conftest import READY_MS

SAVE_FILES = {"saves/game": bytes(range(200))}
SETTINGS_FILES = {"settings.json": b'{"standby_minutes": 20}'}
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


def run_on_port(leaffall, command, bridge, *options):
    with bridge.open_port() as port:
        return leaffall(command, "--port", port, *options)


def assert_new_game_plays(pico):
    pico.run(READY_MS)
    assert pico.get_lit_leds() & 0x3FFF == 0x3FFF  # the whole tree
    pico.press("roll", then_ms=200)
    assert "saves/game" in pico.files


def test_flashing_over_release_2_starts_the_new_game(uf2, connect_pico, leaffall, tmp_path):
    (tmp_path / "mine.json").write_bytes(SETTINGS_FILES["settings.json"])
    bridge = connect_pico(RELEASE_FILES["2.0.0"])
    result = run_on_port(leaffall, "flash", bridge, "--settings", "mine.json")
    assert (result.returncode, bridge.was_reset) == (0, True), result.stderr
    assert "in place of 2.0.0." in result.stdout
    assert bridge.pico.files == build_board_files() | SETTINGS_FILES
    assert_new_game_plays(EmulatedPico(uf2, bridge.pico.image))


def test_disconnect_loses_no_file_and_a_retry_succeeds(connect_pico, leaffall):
    user_files = {"main.py": USER_PROGRAM, "leaffall/old.py": b"pass"}
    backups = {f"kept1-{name}": data for name, data in user_files.items()}
    bridge = connect_pico(SAVE_FILES | SETTINGS_FILES | user_files | {"leaffall.mpy": b"stale"})
    snapshots = []
    bridge.pico.on_flash = lambda *_: snapshots.append(bridge.pico.files)

    def disconnect_during_copy():
        if bridge.sent_byte_count > 20_000:
            bridge.disconnect()

    bridge.on_tick = disconnect_during_copy
    assert "check the cable and run this again" in run_on_port(leaffall, "flash", bridge).stderr

    bridge = connect_pico(bridge.pico.image)
    bridge.pico.on_flash = lambda *_: snapshots.append(bridge.pico.files)
    assert "in place of one that does not load" in run_on_port(leaffall, "flash", bridge).stdout
    assert bridge.pico.files == build_board_files() | SAVE_FILES | SETTINGS_FILES | backups
    assert len(snapshots) > 100
    for files in snapshots:  # the state that a power cut after each write would leave
        assert files.items() >= (SAVE_FILES | SETTINGS_FILES).items()
        assert USER_PROGRAM in (files.get("main.py"), files.get("kept1-main.py"))
        assert files["leaffall.mpy"] in (b"stale", build_board_files()["leaffall.mpy"])


def test_reflashing_the_same_build_writes_nothing(connect_pico, leaffall):
    old_modules = dict.fromkeys(
        ("time.py", "errno.py", "lib/io.py", "lib/random.py"), b"raise ImportError"
    )
    last_good = {"saves/settings.good": SETTINGS_FILES["settings.json"]}
    bridge = connect_pico(build_board_files() | SETTINGS_FILES | last_good | old_modules)
    result = run_on_port(leaffall, "flash", bridge)
    assert (result.returncode, bridge.was_reset) == (0, True), result.stderr
    assert bridge.pico.flash_log == []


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


def test_flash_stops_timers_that_print(connect_pico, leaffall):
    programs = dict.fromkeys(["boot.py", "main.py"], PRINTING_TIMER_PROGRAM)
    bridge = connect_pico(programs | {"leaffall.mpy": build_board_files()["leaffall.mpy"]})
    result = run_on_port(leaffall, "flash", bridge)
    assert result.returncode == 0, result.stderr
    assert b"reading 21.5" in bridge.console
    backups = {f"kept1-{name}": data for name, data in programs.items()}
    assert bridge.pico.files == build_board_files() | backups


def test_flash_handles_an_old_boot_py_watchdog_and_settings_in_one_run(connect_pico, leaffall):
    user_files = {"main.py": WATCHDOG_PROGRAM, "settings.json": b'{"ssid": "x"}'}
    user_files["boot.py"] = BLOCKS_AFTER_SOFT_RESET
    bridge = connect_pico(user_files | {"leaffall.mpy": build_board_files()["leaffall.mpy"]})
    files_at_resets = []
    watchdog_states_at_writes = []
    watchdog = bridge.pico.chip.watchdog
    watchdog.on_watchdog_trigger = lambda: files_at_resets.append(bridge.pico.files)
    bridge.pico.on_flash = lambda *_: watchdog_states_at_writes.append(watchdog.timer.enable)
    assert watchdog.timer.enable
    output = run_on_port(leaffall, "flash", bridge).stdout
    assert '"ssid": unknown key' in output
    # The only reset is the requested one, at the end.
    assert files_at_resets == [
        build_board_files() | {f"kept1-{name}": data for name, data in user_files.items()}
    ]
    assert set(watchdog_states_at_writes) == {False}


def test_blocking_boot_py_is_renamed_using_the_rescue_image(uf2, host):
    with PluggablePico(uf2, SAVE_FILES | {"boot.py": BLOCKING_PROGRAM}) as host.pico:
        with pytest.raises(UserError, match=r"No Pico with MicroPython found.*hold its BOOTSEL"):
            host.flash()
        host.pico.hold_bootsel()
        assert "an old boot.py may be waiting" in host.flash(board="pico")
    backups = {"kept1-boot.py": BLOCKING_PROGRAM}
    assert host.pico.bridge.pico.files == build_board_files() | SAVE_FILES | backups
    assert host.written_images[-1] == uf2.read_bytes()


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

    bridge.on_tick = press_prompted_button
    result = run_on_port(leaffall, "selftest", bridge)
    assert "Supply: 4.70 V\nCrash note: a squirrel" in result.stdout
    assert (result.stdout.count(": lit"), result.stdout.count(": works")) == (22, 3)
    assert "centre pip (GP16, pin 21): lit" in result.stdout
    assert (result.returncode, bridge.was_reset) == (0, True)


def test_selftest_fails_without_roll_and_skips_buttons_set_to_null(connect_pico, leaffall):
    settings = b'{"pins": {"back": null, "hooray": null, "players": []}}'
    result = run_on_port(
        leaffall, "selftest", connect_pico(build_board_files() | {"settings.json": settings})
    )
    assert (result.returncode, result.stdout.count("press it now")) == (1, 1)
    assert result.stdout.endswith("FAILED: roll.\n")
