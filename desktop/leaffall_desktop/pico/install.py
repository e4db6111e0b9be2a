"""Copies Leaffall to a Pico. An interruption at any point loses no file."""

from leaffall import VERSION

from ..build import (
    BUNDLE_NAME,
    MAIN_NAME,
    PACKAGE_NAME,
    build_board_files,
    list_board_modules,
)
from ..errors import UserError
from ..settings_file import Document
from .board_settings import stage_settings
from .pico import Pico, ScriptError
from .transaction import STAGING_PREFIX, Transaction

BOOT_NAME = "boot.py"
SCRIPT_NAME = f"{PACKAGE_NAME}.py"
RELEASED_MAIN_FILES = (
    b"from leaffall.hardware.boot import run\n\nrun()\n",  # 1.0 and 2.0
    b"from leaffall.hardware.boot import run_game\n\nrun_game()\n",  # 3.0 and 4.0
)
# Imports a module with the sys.path that it has at boot.
IMPORT_SCRIPT_TEMPLATE = """
from {package}.hardware.boot import IsolatedImportPath
with IsolatedImportPath(): import {package}{submodule}
"""


def rename_old_program(transaction: Transaction, name: str) -> None:
    """Give a backup name to the start-up file `name`, unless it is absent or Leaffall's own."""
    pico = transaction.pico
    if name not in pico.list_directory():
        return
    own_files = {build_board_files()[MAIN_NAME], *RELEASED_MAIN_FILES} if name == MAIN_NAME else ()
    if not any(pico.has_file_content(name, data) for data in own_files):
        transaction.rename_to_backup(name, f"The {name} that was there is not Leaffall's")


def install_firmware(transaction: Transaction, settings_data: bytes | None) -> Document:
    """Commit the bundle, the settings and main.py if every module imports. Return the settings."""
    pico = transaction.pico
    entries, files = pico.list_directory(), build_board_files()
    if pico.has_file_content(BUNDLE_NAME, files[BUNDLE_NAME]):
        transaction.console.print(f"The Pico has Leaffall {VERSION} already.")
        package_name = PACKAGE_NAME
    else:
        # Importing a user's leaffall.py to read its version could start a program.
        is_update = {BUNDLE_NAME, PACKAGE_NAME} & entries.keys() and SCRIPT_NAME not in entries
        update_note = f" in place of {_read_installed_version(pico)}" if is_update else ""
        transaction.console.print(f"Installing Leaffall {VERSION}{update_note}.")
        transaction.stage_file(BUNDLE_NAME, files[BUNDLE_NAME])
        package_name = STAGING_PREFIX + PACKAGE_NAME
    for name in PACKAGE_NAME, SCRIPT_NAME:  # `import` prefers these to the bundle
        if name in entries:
            transaction.rename_to_backup(name, f"{name} would run in place of {BUNDLE_NAME}")
    _verify_imports(pico, package_name)
    settings = stage_settings(transaction, settings_data)
    if not pico.has_file_content(MAIN_NAME, files[MAIN_NAME]):
        transaction.stage_file(MAIN_NAME, files[MAIN_NAME])
        rename_old_program(transaction, MAIN_NAME)
    transaction.commit()
    return settings


def _read_installed_version(pico: Pico) -> str:
    try:
        return str(pico.evaluate_expression(f"__import__({PACKAGE_NAME!r}).VERSION"))
    except ScriptError:
        return "one that does not load"
    finally:
        pico.soft_reset()


def _verify_imports(pico: Pico, package_name: str) -> None:
    """Import every module of the bundle `package_name`, which the game does only when needed."""
    for module_name in list_board_modules():
        submodule = module_name.removeprefix(PACKAGE_NAME)
        script = IMPORT_SCRIPT_TEMPLATE.format(package=package_name, submodule=submodule)
        try:
            try:
                pico.execute_code(script)
            except ScriptError:  # no build loads every module, so all need not fit the heap
                pico.soft_reset()
                pico.execute_code(script)
        except ScriptError as error:
            raise UserError(
                f"{module_name} does not load on this Pico ({error}). If its MicroPython is not an "
                "official release, install one with --uf2 FILE (UF2=FILE with make)."
            ) from None
    pico.soft_reset()  # frees the heap
