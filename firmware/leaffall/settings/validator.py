"""Parses and validates settings.json, on the board and on the desktop."""

import json

from ..rules.house_rules import FIRST_COLOUR, LEAF, PLAIN_FACES
from ..rules.limits import MAX_LEAVES, MAX_PLAYERS
from . import MAX_SETTINGS_BYTES, Settings
from .keys import ALL_KEYS, SCHEMAS
from .pins import BUILDS, COLOUR_BUILDS, HEADER_PIN
from .schemas import (
    WHITESPACE,
    UnknownKeyError,
    build_error,
    format_choices,
    parse_value,
    quote_value,
    to_json_value,
    validate_list,
)
from .schemas import SettingsError as SettingsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .pins import Pins

OPTIONAL_PINS = ("back", "hooray", "buzzer")
FIXED_PINS = ("sda", "scl")  # the Scroll Pack's
PIN_COUNTS = {"leaves": (MAX_LEAVES, MAX_LEAVES), "pips": (4, 4), "players": (0, MAX_PLAYERS)}
NOT_JSON = "the file is not JSON in UTF-8; check its commas and quotes"
USABLE_PINS = "a GPIO from 0 to 22 or 26 to 28"


def to_document(settings: Settings) -> "dict[str, Any]":
    """Return the settings as the JSON document of a settings file."""
    return {key: to_json_value(getattr(settings, key), SCHEMAS[key]) for key in ALL_KEYS}


def parse_settings(data: bytes, has_screen: bool = False) -> Settings:
    """Raises SettingsError, whose message names the line and cause, or the key and its values.

    The page and the terminal pass `has_screen`, because they show colours whatever the build.
    """
    try:
        settings = _validate_document(parse_given_keys(data))
        _validate_plain_dice(settings, has_screen or settings.build in COLOUR_BUILDS)
        return settings
    except SettingsError as error:
        from .diagnosis import explain_error

        raise SettingsError(explain_error(data, error))  # noqa: B904


def parse_given_keys(data: bytes) -> "dict[str, Any]":
    """Return the file's own keys, in lower case, with their values as they are."""
    return _normalize_keys("", _parse_json(data), ALL_KEYS)


def _parse_json(data: bytes) -> object:
    """MicroPython's parser also accepts stray commas, and files on boards may rely on that."""
    if len(data) > MAX_SETTINGS_BYTES:
        raise SettingsError(f"the file is over the limit of {MAX_SETTINGS_BYTES} bytes")
    if b"\x00" in data:  # UTF-16 has a zero byte in each ASCII character
        raise SettingsError("the file is UTF-16 or no text at all; save it as UTF-8")
    try:
        text = data.decode().replace("\ufeff", "")
        return json.loads(text.strip(WHITESPACE) or "{}")
    except (ValueError, TypeError):  # TypeError: MicroPython tries a misplaced list as a key
        raise SettingsError(NOT_JSON)  # noqa: B904


def _validate_document(given: "dict[str, Any]") -> Settings:
    keys = [key for key in ALL_KEYS if key in given and key != "pins"]
    settings = Settings(**{key: parse_value(key, given[key], SCHEMAS[key]) for key in keys})
    pins = BUILDS[settings.build]
    settings.pins = _parse_pins(given["pins"], pins) if "pins" in given else pins
    return settings


def _validate_plain_dice(settings: Settings, has_colour: bool) -> None:
    dice, leaves = settings.plain_dice, settings.plain_leaves
    if leaves and len(dice) > 1:
        raise SettingsError(
            "plain_leaves: a countdown and a second die both need the tree; use one die"
        )
    if leaves and LEAF not in dice[0]:
        raise SettingsError('plain_leaves: a countdown needs a "leaf" face in plain_dice')
    colours = [PLAIN_FACES[face - 1] for die in dice for face in die if face >= FIRST_COLOUR]
    if colours and not has_colour:
        builds = format_choices(COLOUR_BUILDS)
        cause = f'"{colours[0]}" needs colour LEDs, which the "{settings.build}" build lacks'
        raise SettingsError(f"plain_dice: {cause}; use other faces, or the build {builds}")


def _normalize_keys(prefix: str, given: object, known: "Iterable[str]") -> "dict[str, Any]":
    """Return the object `given` with lower-case keys, each of which is in `known`."""
    if not isinstance(given, dict):
        raise build_error(prefix[:-1] or "the file", given, "an object in { }")
    if not all([isinstance(key, str) for key in given]):  # MicroPython reads `1, 2` as a pair
        raise SettingsError(NOT_JSON)
    normalized = {}
    for key in sorted(given):  # MicroPython's dicts are unordered; report the same error
        name = key.strip(WHITESPACE).lower()
        if name not in known:
            raise UnknownKeyError(prefix + quote_value(key), name, given[key], known)
        normalized[name] = given[key]
    return normalized


def _parse_pins(given: object, defaults: "Pins") -> "Pins":
    pins = dict(defaults, **_normalize_keys("pins.", given, defaults))
    owners: dict[int, str] = {}
    for part in sorted(pins):
        key, value = "pins." + part, pins[part]
        if value is None and part in OPTIONAL_PINS:
            continue
        if part in FIXED_PINS and value != defaults[part]:
            raise build_error(key, value, f"{defaults[part]}, which the Scroll Pack is wired to")
        for gpio in (
            validate_list(key, value, *PIN_COUNTS[part], "GPIOs") if part in PIN_COUNTS else [value]
        ):
            if type(gpio) is not int or not 0 <= gpio <= 29:
                raise build_error(key, gpio, USABLE_PINS)
            if gpio not in HEADER_PIN:
                raise SettingsError(f"{key}: GP{gpio} is reserved on every Pico; use {USABLE_PINS}")
            if gpio in owners:
                raise SettingsError(
                    f"{key}: GP{gpio} is used twice, by {owners[gpio]} too; give each its own pin"
                )
            owners[gpio] = key
    return pins
