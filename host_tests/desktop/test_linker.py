"""The board's bundle, in which most modules are joined into a few."""

import re
import shutil

import pytest

from leaffall_desktop.build import (
    FIRMWARE_DIRECTORY,
    build_board_files,
    compile_package,
    list_board_modules,
)
from leaffall_desktop.errors import UserError
from leaffall_desktop.linker import ROOT_MODULES

from ..support.wasm import run_on_micropython

MACHINE_STUB = {
    "machine.py": b"ADC=I2C=PWM=Pin=mem32=bitstream=disable_irq=enable_irq=idle=lightsleep=None"
}
TRACEBACK_PROGRAM = """
from leaffall.saving.save_manager import HamsterClan, decode_save
from leaffall.hardware.recovery import Recovery
class Storage:
    def try_write(self, name, data): pass
for fail in (lambda: decode_save(b""), lambda: HamsterClan().roll_die(None, None)):
    try:
        fail()
    except Exception as error:
        Recovery(Storage()).prepare_restart(error, None, False)
"""


@pytest.mark.parametrize("package", ["leaffall", "staged"])
def test_every_module_imports_without_touching_a_pin_under_any_package_name(package):
    names = [name.replace("leaffall", package) for name in list_board_modules()]
    bundle = {"leaffall.mpy": b"", f"{package}.mpy": build_board_files()["leaffall.mpy"]}
    program = f"for name in {names}:\n    __import__(name)\n    print(name)"
    assert run_on_micropython(program, bundle | MACHINE_STUB).split() == names


def test_crash_log_names_the_source_files_and_their_lines():
    output = run_on_micropython(TRACEBACK_PROGRAM, build_board_files() | MACHINE_STUB)
    lines = [
        (FIRMWARE_DIRECTORY / path).read_text().splitlines()[int(number) - 1]
        for path, number in re.findall(r'File "(\w+/\w+\.py)", line (\d+), in \w+', output)
    ]
    expected = ["decode_file(data)", "extract_body(data)", "is truncated", "leaf_before_first_turn"]
    assert [text in line for text, line in zip(expected, lines, strict=True)] == [True] * 4


def test_two_modules_that_define_one_name_are_refused(tmp_path):
    package = shutil.copytree(FIRMWARE_DIRECTORY, tmp_path / "leaffall")
    with open(package / "ui/tunes.py", "a") as module:
        module.write("MAX_HISTORY_SIZE = 0\n")
    with pytest.raises(UserError, match=r"ui\.tunes .*app_state: rename MAX_HISTORY_SIZE"):
        compile_package(package, is_linked=True)


def test_no_joined_module_has_so_many_names_that_the_picos_lookups_are_slow():
    program = f"for name in {ROOT_MODULES}:\n    print(len(dir(__import__(name, 0, 0, [0]))))"
    counts = run_on_micropython(program, build_board_files() | MACHINE_STUB).split()
    assert 50 < max(map(int, counts)) <= 170


def test_failure_in_a_linked_import_is_logged():
    program = """
from leaffall.hardware.recovery import Recovery
import leaffall.saving.save_manager as part
class Storage:
    def try_write(self, name, data): print("logged")
del part.SaveManager
try:
    import leaffall.hardware.device
except ImportError as error:
    print(Recovery(Storage()).prepare_restart(error, None, False))
"""
    output = run_on_micropython(program, build_board_files() | MACHINE_STUB)
    assert ("(the linked imports)" in output, output.split()[-2:]) == (True, ["logged", "True"])
