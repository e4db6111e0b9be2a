"""Changes keys in the board's own settings file."""

import os

from ..annotations import Any
from ..hardware.storage import read_file
from ..settings import SETTINGS_PATH
from ..settings.formatter import format_document
from ..settings.validator import parse_given_keys, parse_settings

# In the same directory: a power cut in a move between directories can hide another file.
TEMPORARY_PATH = SETTINGS_PATH + ".unfinished"


def update_settings_file(changes: dict[str, Any]) -> None:
    """Atomic, and keeps every other key. Raises SettingsError for a file that is invalid."""
    data = read_file(SETTINGS_PATH) or b""
    parse_settings(data)
    text = format_document(dict(parse_given_keys(data), **changes))
    with open(TEMPORARY_PATH, "wb") as file:
        file.write(text.encode())
    os.rename(TEMPORARY_PATH, SETTINGS_PATH)
