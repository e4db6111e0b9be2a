"""Reads and validates a settings.json on the desktop."""

import io
import json
from pathlib import Path
from statistics import mode
from typing import Any, Literal

from leaffall.settings import MAX_SETTINGS_BYTES, Settings
from leaffall.settings.formatter import format_document
from leaffall.settings.pins import BUILDS
from leaffall.settings.validator import NOT_JSON, SettingsError, parse_settings

from .errors import UserError

# Errors that the values on a board can resolve, such as its `"back": null`.
BOARD_DEPENDENT_ERRORS = "is used twice", "a countdown needs"

type Document = dict[str, Any]
type Target = Literal["screen", "board", "merge"]


def load_settings(path: Path | None, build: str | None = None) -> Settings:
    """Return the settings for the terminal or the page, which show colours whatever the build."""
    return parse_settings(read_validated_bytes(path, build), has_screen=True)


def read_validated_bytes(
    path: Path | None, build: str | None = None, target: Target = "screen"
) -> bytes:
    """Return the file's content, or raise UserError with the cause of its first error.

    `build` replaces the file's. The `target` "board" gets the file as it is. "merge" is a board
    that keeps its values for the omitted keys, so only errors on every board are raised.
    """
    with path.open("rb") if path else io.BytesIO() as file:
        data = file.read(MAX_SETTINGS_BYTES + 1)
    document, location = None, ""
    try:
        try:  # parse_settings() reports the cause, but only CPython's parser has the line number
            document = parse_document(data) if len(data) <= MAX_SETTINGS_BYTES else None
        except json.JSONDecodeError as error:
            location = f" (line {error.lineno})"
        except UnicodeDecodeError:
            pass
        if not (isinstance(document, dict) and (build or target == "merge")):
            parse_settings(data, target == "screen")
        elif build:
            _validate_for_builds(document | {"build": build}, target)
            return format_document(document | {"build": build}).encode()
        else:
            _validate_for_builds(document, target)
    except SettingsError as error:
        raise UserError(f"{path}: {error}{location if str(error) == NOT_JSON else ''}") from None
    return data


def _validate_for_builds(document: Document, target: Target) -> None:
    """Try each build as the default. If all reject `document`, raise the most common error."""
    messages = []
    for build in BUILDS:
        try:
            compact_text = json.dumps({"build": build} | document, separators=(",", ":"))
            parse_settings(compact_text.encode(), target == "screen")
            return
        except SettingsError as error:
            if target == "merge" and any(cause in str(error) for cause in BOARD_DEPENDENT_ERRORS):
                return
            messages.append(str(error))
    raise SettingsError(mode(messages))


def parse_document(data: bytes) -> Document:
    """Parse JSON with lower-case keys. Reject duplicate keys, which the board cannot detect."""
    text = data.decode().replace("\ufeff", "").rstrip()
    document: Document = json.loads(text or "{}", object_pairs_hook=_reject_duplicate_keys)
    return document


def _reject_duplicate_keys(pairs: list[tuple[str, Any]]) -> Document:
    document = {}
    for key, value in pairs:
        if (normalized_key := key.strip().lower()) in document:
            raise SettingsError(
                f"{json.dumps(normalized_key[:40])} is given twice; take one of them out"
            )
        document[normalized_key] = value
    return document
