"""Parses and validates settings.json, on the board and on the desktop."""

import json

from ..annotations import Any
from ..rules.limits import MAX_LEAVES, MAX_PLAYERS
from . import MAX_SETTINGS_BYTES, Settings
from .keys import ALL_KEYS, FIRST_GAME_KEYS, SCHEMAS
from .pins import BUILDS, COLOUR_BUILDS, HEADER_PIN, Pins
from .plain_games import parse_plain_games, to_json_game
from .schemas import NOT_JSON as NOT_JSON
from .schemas import (
    WHITESPACE,
    build_error,
    normalize_keys,
    parse_value,
    to_json_value,
    validate_list,
)
from .schemas import SettingsError as SettingsError

OPTIONAL_PINS = ("back", "hooray", "buzzer")
FIXED_PINS = ("sda", "scl")  # the Scroll Pack's
PIN_COUNTS = {"leaves": (MAX_LEAVES, MAX_LEAVES), "pips": (4, 4), "players": (0, MAX_PLAYERS)}
USABLE_PINS = "a GPIO from 0 to 22 or 26 to 28"


def to_document(settings: Settings) -> dict[str, Any]:
    """Return the settings as the JSON document of a settings file."""
    document = {key: to_json_value(getattr(settings, key), SCHEMAS[key]) for key in ALL_KEYS}
    return dict(document, plain_games=[to_json_game(rules) for rules in settings.plain_games])


def parse_settings(data: bytes, has_screen: bool = False) -> Settings:
    """Raises SettingsError, whose message names the line and cause, or the key and its values.

    The page and the terminal pass `has_screen`, because they show colours whatever the build.
    """
    try:
        return _validate_document(parse_given_keys(data), has_screen)
    except SettingsError as error:
        from .diagnosis import explain_error

        raise SettingsError(explain_error(data, error))  # noqa: B904


def parse_given_keys(data: bytes) -> dict[str, Any]:
    """Return the file's own keys, in lower case, with their values as they are."""
    return normalize_keys("", _parse_json(data), ALL_KEYS + FIRST_GAME_KEYS)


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


def _validate_document(given: dict[str, Any], has_screen: bool) -> Settings:
    keys = [key for key in ALL_KEYS if key in given and key not in ("pins", "plain_games")]
    settings = Settings(**{key: parse_value(key, given[key], SCHEMAS[key]) for key in keys})
    pins = BUILDS[settings.build]
    settings.pins = _parse_pins(given["pins"], pins) if "pins" in given else pins
    has_colour = has_screen or settings.build in COLOUR_BUILDS
    settings.plain_games = parse_plain_games(given, "" if has_colour else settings.build)
    return settings


def _parse_pins(given: object, defaults: Pins) -> Pins:
    pins = dict(defaults, **normalize_keys("pins.", given, defaults))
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
