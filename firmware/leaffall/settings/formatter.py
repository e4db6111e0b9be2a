"""Formats a settings.json, on the board, in the browser and on the desktop."""

import json

from ..annotations import Any, Collection
from . import Settings
from .keys import ALL_KEYS, FIRST_GAME_KEYS
from .pins import BUILDS
from .validator import to_document


def format_settings(settings: Settings, explicit_keys: Collection[str] = ()) -> str:
    """Return a file with the `explicit_keys`, and every other value that is not the default."""
    document, defaults = to_document(settings), to_document(Settings())
    if "pins" not in explicit_keys:
        build_pins = BUILDS[settings.build]
        document["pins"] = {
            part: gpio for part, gpio in settings.pins.items() if gpio != build_pins[part]
        }
        defaults["pins"] = {}
    return format_document(
        {
            key: value
            for key, value in document.items()
            if key in explicit_keys or value != defaults[key]
        }
    )


def format_document(document: dict[str, Any]) -> str:
    """Return a file with one key per line. `document` is valid, and its keys are lower case."""
    keys = sorted(document, key=(ALL_KEYS + FIRST_GAME_KEYS).index)
    lines = [f'\n  "{key}": {_format_value(document[key])}' for key in keys]
    return "{" + ",".join(lines) + "\n}\n"


def _format_value(value: object) -> str:
    """MicroPython's json.dumps has no sort_keys, and CPython's would escape a name's letters."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: (key != "name", key != "dice", key))
        return (
            "{"
            + ", ".join([f"{json.dumps(key)}: {_format_value(value[key])}" for key in keys])
            + "}"
        )
    if isinstance(value, list):
        separator = ",\n    " if value and isinstance(value[0], dict) else ", "  # a game a line
        return "[" + separator.join([_format_value(item) for item in value]) + "]"
    if isinstance(value, str):
        return '"' + "".join([c if c > "~" else json.dumps(c)[1:-1] for c in value]) + '"'
    return json.dumps(value)
