"""The manual's mpremote commands, with the real mpremote on the emulated Pico's USB port."""

import re
import shlex
import shutil
import subprocess

import pytest

from leaffall_desktop.build import build_board_files
from leaffall_desktop.output import write_files
from leaffall_desktop.pico.filesystem import BLOCK_SIZE

from ..conftest import INSTALLED, ROOT
from ..support.emulator import PICO
from .test_flashing import SAVE_FILES, SETTINGS_FILES, USER_PROGRAM

MPREMOTE = INSTALLED.with_name("mpremote")
MANUAL_PATH = ROOT / "docs/flashing.md"
# Stands in for the game, whose source takes the emulator a minute to copy or compile.
STUB_GAME = b"""
def run_game():
    from . import late_import
    print("stub game", open("settings.json").read())
"""
STUB_OUTPUT = f"stub game {SETTINGS_FILES['settings.json'].decode()}"


@pytest.fixture
def stub_source_files(tmp_path):
    """Write a firmware/ directory with the real main.py and a stub package. Return its files."""
    files = {
        "main.py": build_board_files()["main.py"],
        "leaffall/__init__.py": b"",
        "leaffall/hardware/__init__.py": b"",
        "leaffall/hardware/boot.py": STUB_GAME,
        "leaffall/hardware/late_import.py": b"",
    }
    write_files(tmp_path / "firmware", files)
    return files


def read_documented_arguments(subcommand):
    """Return the arguments of the manual's one mpremote command line that uses `subcommand`."""
    manual = MANUAL_PATH.read_text("utf-8")
    (command_line,) = re.findall(rf"^mpremote (.*\b{subcommand} .*)", manual, re.MULTILINE)
    return shlex.split(command_line)


def test_documented_mpremote_commands_delete_files(connect_pico, leaffall):
    command_lines = re.findall(r"`mpremote (soft-reset .*)`", MANUAL_PATH.read_text("utf-8"))
    program = {"main.py": USER_PROGRAM}
    flash_contents = SAVE_FILES | SETTINGS_FILES | program
    for command_line, expected_files in zip(
        command_lines, [SETTINGS_FILES | program, program, {}], strict=True
    ):
        bridge = connect_pico(flash_contents)
        with bridge.open_port() as port:
            result = leaffall("connect", port, *command_line.split(), command=MPREMOTE)
        assert (bridge.pico.files, bridge.was_reset) == (expected_files, True), result
        flash_contents = bridge.pico.image


def test_mpremote_df_works_while_the_bundle_is_mounted(connect_pico, leaffall):
    bridge = connect_pico(build_board_files())
    with bridge.open_port() as port:
        arguments = "resume", "df", "+", "exec", "print(os.listdir('/'))"
        result = leaffall("connect", port, *arguments, command=MPREMOTE)
    assert result.returncode == 0, result.stdout
    _, *filesystem_rows, root_entries = result.stdout.splitlines()
    assert [row.split()[1] for row in filesystem_rows] == [str(PICO.block_count * BLOCK_SIZE)]
    assert "'.leaffall'" in root_entries


def test_mip_installs_the_built_package(connect_pico, leaffall, tmp_path):
    leaffall("build")
    bundle_path = tmp_path / "build/board/leaffall.mpy"
    assert bundle_path.read_bytes() == build_board_files()["leaffall.mpy"]
    short_bundle = bundle_path.read_bytes()[:1000]  # the whole one takes the emulator 20 s
    bundle_path.write_bytes(short_bundle)
    bridge = connect_pico({})
    with bridge.open_port() as port:
        result = leaffall("connect", port, *read_documented_arguments("mip"), command=MPREMOTE)
    expected_files = build_board_files() | {"leaffall.mpy": short_bundle}
    assert (bridge.pico.files, bridge.was_reset) == (expected_files, True), result.stdout


def test_documented_source_copy_takes_precedence_over_the_bundle(
    connect_pico, leaffall, stub_source_files, tmp_path
):
    write_files(tmp_path / "firmware", {"leaffall/__pycache__/stale.pyc": b""})
    shutil.copy(ROOT / ".gitignore", tmp_path)
    (clean_command,) = re.findall(r"^git clean [^#]*", MANUAL_PATH.read_text("utf-8"), re.MULTILINE)
    for command in "git init", "git add firmware", clean_command:
        subprocess.run(command.split(), cwd=tmp_path, check=True)
    installed_files = build_board_files() | SETTINGS_FILES
    bridge = connect_pico(installed_files | {"main.py": b""})  # the game would only cost time
    with bridge.open_port() as port:
        leaffall("connect", port, *read_documented_arguments("cp"), command=MPREMOTE)
    assert bridge.was_reset
    assert bridge.pico.files == installed_files | stub_source_files | {"main.py": b""}
    assert STUB_OUTPUT.encode() in connect_pico(bridge.pico.files | installed_files).console


@pytest.mark.usefixtures("stub_source_files")
def test_documented_mount_runs_the_hosts_source_with_the_boards_files(connect_pico, leaffall):
    files = SETTINGS_FILES | {"main.py": USER_PROGRAM, "leaffall/__init__.py": b"raise ImportError"}
    *arguments, last_argument = read_documented_arguments("mount")
    assert last_argument == "repl"  # which needs a terminal, so exec types the user's line
    bridge = connect_pico(files)
    with bridge.open_port() as port:
        result = leaffall("connect", port, *arguments, "exec", "import main", command=MPREMOTE)
    assert (STUB_OUTPUT in result.stdout, bridge.pico.files) == (True, files), result
