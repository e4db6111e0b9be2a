"""The wheel's contents, and installation into an empty environment outside the checkout."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from urllib.request import urlopen
from zipfile import ZipFile

import pytest
from packaging.metadata import Metadata
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from leaffall import VERSION
from leaffall_desktop.build import build_board_files, build_portable_files

from ..conftest import ROOT
from ..support.emulator import EmulatedPico
from ..support.synthetic_images import write_image
from ..support.usb_serial_bridge import UsbSerialBridge

SCRIPTS_DIRECTORY = "Scripts" if os.name == "nt" else "bin"
WHEEL_PACKAGES = {"leaffall", "leaffall_assets", "leaffall_desktop"}
# These files are compiled for the board, and never imported on the desktop.
BOARD_ONLY_PATHS = (
    "leaffall/annotations.py",
    "leaffall/diagnostics/",
    "leaffall/hardware/",
    "leaffall_assets/",
)
# _mpy_shed belongs to MicroPython's type stubs, and is imported only under TYPE_CHECKING.
MICROPYTHON_MODULES = {"_mpy_shed", "machine", "micropython", "vfs"}

pytestmark = pytest.mark.slow


def run_command(*command, cwd=None):
    return subprocess.check_output(command, cwd=cwd, text=True)


def copy_checkout(directory):
    clone = directory / "clone"
    for name in run_command("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    return clone


def test_uv_runs_the_command_from_a_clone(tmp_path):
    """uv resolves every group for every platform first, so a conflict in any of them fails."""
    command = find_uv_bin(), "run", "--python", sys.executable, "leaffall", "--version"
    assert run_command(*command, cwd=copy_checkout(tmp_path)) == f"leaffall {VERSION}\n"


@pytest.mark.parametrize("platform", ["aarch64-pc-windows-msvc", "x86_64-pc-windows-msvc", "macos"])
def test_every_dependency_has_a_wheel(platform):
    options = "--python-version", "3.14", "--python-platform", platform, "--only-binary", ":all:"
    requirements = run_command(find_uv_bin(), "pip", "compile", ROOT / "pyproject.toml", *options)
    assert requirements.count("\nmpy-cross") == 1


@pytest.fixture(scope="module")
def wheel_path(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wheel")
    clone = copy_checkout(directory)
    run_command(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", directory, clone)
    clone.rename(directory / "moved")
    (path,) = directory.glob("*.whl")
    return path


@pytest.fixture(scope="module")
def wheel_files(wheel_path):
    with ZipFile(wheel_path) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist()}


def list_imported_packages(source):
    """Return the top-level name of each absolute import in `source`, at any nesting depth."""
    module_names = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=aliases):
                module_names += [alias.name for alias in aliases]
            case ast.ImportFrom(module=str(module_name), level=0):
                module_names.append(module_name)
    return {name.partition(".")[0] for name in module_names}


def find_undeclared_imports(wheel_files):
    """Return (file name, package) for each import that the wheel's requirements do not provide."""
    (metadata,) = (data for name, data in wheel_files.items() if name.endswith("/METADATA"))
    requirements = Metadata.from_email(metadata, validate=False).requires_dist
    required = {canonicalize_name(requirement.name) for requirement in requirements}
    available = WHEEL_PACKAGES | sys.stdlib_module_names
    for package, distributions in packages_distributions().items():
        if required.intersection(map(canonicalize_name, distributions)):
            available |= {package}
    undeclared = set()
    for name, source in wheel_files.items():
        if name.endswith(".py"):
            packages = list_imported_packages(source) - available
            if name.startswith(BOARD_ONLY_PATHS):
                packages -= MICROPYTHON_MODULES
            undeclared |= {(name, package) for package in packages}
    return undeclared


def test_wheel_contains_nothing_from_tools(wheel_files):
    top_level_names = {name.partition("/")[0] for name in wheel_files}
    assert top_level_names == WHEEL_PACKAGES | {f"leaffall-{VERSION}.dist-info"}
    tool_sources = {path.read_bytes() for path in (ROOT / "tools").rglob("*.py")} - {b""}
    assert tool_sources
    assert [name for name, data in wheel_files.items() if data in tool_sources] == []


def test_wheel_imports_only_declared_dependencies(wheel_files):
    assert find_undeclared_imports(wheel_files) == set()


@pytest.mark.parametrize("package", ["pytest", "tools", "machine"])
def test_undeclared_import_is_detected(wheel_files, package):
    name = "leaffall_desktop/extra.py"
    source = f"def load():\n    import {package}".encode()
    assert (name, package) in find_undeclared_imports(wheel_files | {name: source})


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed_command(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("installed")
    clone = copy_checkout(directory)
    run_command(sys.executable, "-m", "venv", directory / "env")
    pip = directory / "env" / SCRIPTS_DIRECTORY / "pip"
    if request.param == "wheel":
        source = request.getfixturevalue("wheel_path")
    else:
        author_options = "-c", "user.name=test", "-c", "user.email=test@localhost"
        for arguments in ["init"], ["add", "."], [*author_options, "commit", "-m", "all"]:
            run_command("git", *arguments, cwd=clone)
        source = f"git+{clone.as_uri()}"
    run_command(pip, "install", source)
    run_command(pip, "uninstall", "--yes", "littlefs-python")  # as on Python 3.15
    clone.rename(directory / "moved")
    return pip.with_name("leaffall")


def test_installed_command_runs_and_serves_the_page_without_node(installed_command, leaffall):
    assert leaffall("--version", command=installed_command).stdout == f"leaffall {VERSION}\n"
    assert "You won" in leaffall("demo", command=installed_command).stdout
    assert "Burrow" in leaffall("table", "hamster", "--auto", command=installed_command).stdout
    command = [installed_command, "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"PATH": ""}
    ) as process:
        try:
            url = process.stdout.readline().split()[3]
            assert urlopen(url + "micropython.wasm").read(4) == b"\0asm"
            assert urlopen(url + "leaffall.mpy").read() == build_portable_files()["leaffall.mpy"]
        finally:
            process.terminate()


def test_only_factory_images_need_littlefs(installed_command, leaffall, tmp_path):
    assert leaffall("build", command=installed_command).returncode == 0
    result = leaffall("uf2", "--uf2", write_image(tmp_path, "pico"), command=installed_command)
    assert "need littlefs-python" in result.stderr


@pytest.mark.parametrize(("python", "expected"), [("3.14", True), ("3.15", False)])
def test_littlefs_is_required_only_where_it_has_a_wheel(python, expected):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (littlefs,) = [Requirement(line) for line in project["dependencies"] if "littlefs" in line]
    assert littlefs.marker.evaluate({"python_version": python}) == expected


@pytest.mark.parametrize("installed_command", ["wheel"], indirect=True)
def test_installed_command_flashes_the_emulated_pico(uf2, installed_command, leaffall):
    board_files = {"leaffall.mpy": build_board_files()["leaffall.mpy"]}  # skips the slow copy
    bridge = UsbSerialBridge(EmulatedPico(uf2, board_files, usb=True, volts=4.7))
    with bridge.open_port() as port:
        leaffall("flash", "--port", port, command=installed_command)
    assert bridge.pico.files == build_board_files()
