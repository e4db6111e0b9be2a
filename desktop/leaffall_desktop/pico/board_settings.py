"""Reads and stages a board's settings.json."""

import json

from leaffall.settings import (
    LAST_GOOD_SETTINGS_NAME,
    MAX_SETTINGS_BYTES,
    SAVE_DIRECTORY,
    SETTINGS_PATH,
    Settings,
)
from leaffall.settings.formatter import format_document, format_settings
from leaffall.settings.validator import SettingsError, parse_given_keys, parse_settings

from ..errors import UserError
from ..portable.settings_merge import apply_first_game_keys, find_inherited_values, merge_documents
from ..settings_file import Document, parse_document
from . import connection
from .pico import FileError, Pico
from .transaction import Transaction

LAST_GOOD_SETTINGS_PATH = f"{SAVE_DIRECTORY}/{LAST_GOOD_SETTINGS_NAME}"
# The board's JSON parser is laxer, so what it accepts is rewritten as strict JSON. A RuntimeError
# means too deep a nesting, but a MemoryError says nothing about the file.
READ_SETTINGS_SCRIPT = f"""
def read_settings(path):
    data = open(path, "rb").read({MAX_SETTINGS_BYTES} + 1)
    try:
        if len(data) <= {MAX_SETTINGS_BYTES} and b"\\0" not in data:
            document = json.loads(data.decode().replace("\\ufeff", ""))
            return json.dumps(document, separators=(",", ":")).encode()
    except (ValueError, TypeError, RuntimeError):
        pass
    return data
"""


def load_connected_settings(port_name: str | None) -> Settings:
    """`leaffall settings --connected`."""
    with connection.connect_pico(port_name) as pico:
        pico.require_leaffall()
        try:
            exists = SETTINGS_PATH in pico.list_directory()
            return parse_settings(_read_settings(pico, SETTINGS_PATH) if exists else b"")
        except SettingsError as error:
            raise UserError(f"The Pico's {SETTINGS_PATH}: {error}") from None


def stage_settings(transaction: Transaction, new_data: bytes | None) -> Document:
    """Stage a valid settings.json or none, and return the values that the board will have.

    `new_data` is the user's file, whose omitted keys keep the board's values, or None to keep all.
    """
    current, current_path = _find_valid_settings(transaction)
    if new_data is None:
        if current_path == LAST_GOOD_SETTINGS_PATH:
            message = "The last settings that worked are restored."
            transaction.stage_file(SETTINGS_PATH, transaction.pico.read_file(current_path), message)
        return current
    given = parse_document(new_data)
    changes = apply_first_game_keys(current, given)
    inherited = find_inherited_values(current, changes)
    document = merge_documents(inherited, changes)
    data = new_data if document == given else format_document(document).encode()
    try:
        merged = _to_minimal_document(data)
    except SettingsError as error:
        raise UserError(
            f"Your settings do not fit this Pico's, {json.dumps(inherited or current)}: {error}. "
            "Its files are unchanged: set the conflicting keys with --settings FILE or --build."
        ) from None
    if current_path == SETTINGS_PATH:
        if merged == current:
            return current
        transaction.copy_to_backup(SETTINGS_PATH, "The previous settings")
    if inherited:
        transaction.console.print(
            f"The Pico keeps {json.dumps(inherited)}. To change a value, name it in your file."
        )
    transaction.stage_file(SETTINGS_PATH, data)
    return merged


def _find_valid_settings(transaction: Transaction) -> tuple[Document, str]:
    """Return the settings in effect on the board and their path, which is "" for the defaults.

    An invalid settings.json gets a backup name, and the last good settings take its place.
    """
    pico = transaction.pico
    if SETTINGS_PATH not in pico.list_directory():
        return {}, ""
    try:
        return _to_minimal_document(_read_settings(pico, SETTINGS_PATH)), SETTINGS_PATH
    except (SettingsError, FileError) as error:
        reason = f"Leaffall cannot use the {SETTINGS_PATH} that was there ({error})"
    try:
        last_good = _to_minimal_document(_read_settings(pico, LAST_GOOD_SETTINGS_PATH))
    except SettingsError, FileError:
        transaction.rename_to_backup(SETTINGS_PATH, reason)
        return {}, ""
    # No rename: a boot without settings.json would overwrite the last good settings.
    transaction.copy_to_backup(SETTINGS_PATH, reason)
    return last_good, LAST_GOOD_SETTINGS_PATH


def _to_minimal_document(data: bytes) -> Document:
    """Validate `data`, and omit its default values, apart from an explicit "classic" build."""
    text = format_settings(parse_settings(data), parse_given_keys(data).keys() & {"build"})
    return parse_document(text.encode())


def _read_settings(pico: Pico, path: str) -> bytes:
    pico.execute_code(READ_SETTINGS_SCRIPT)
    return bytes(pico.evaluate_expression(f"read_settings({path!r})"))
