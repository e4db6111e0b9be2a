"""The schema types: each validates a JSON value and converts it to the firmware's.

("bool",)
("int", minimum, maximum)
("choice", values): one of these strings or integers
("mapping", dict): one of the dict's keys, which is converted to its value
("list", minimum length, maximum length, item schema, the items' name): converted to a tuple
("pins",) and ("plain_games",) depend on the build, so validator.py parses them
"""

import json

from ..annotations import Any, Collection, Iterable, TypeAlias

Schema: TypeAlias = "tuple[Any, ...]"

NOT_JSON = "the file is not JSON in UTF-8; check its commas and quotes"
WHITESPACE = " \t\n\r\v\f"  # what MicroPython strips; CPython would strip no-break spaces too


class SettingsError(ValueError):
    pass


class UnknownKeyError(SettingsError):
    """The arguments: the key for a message, its normalised name, its value and the known keys."""


def parse_value(key: str, value: object, schema: Schema) -> Any:
    """Return the firmware's form of the JSON `value`, or raise SettingsError."""
    return _PARSERS[schema[0]](key, value, *schema[1:])


def to_json_value(value: Any, schema: Schema) -> Any:
    """The inverse of `parse_value`."""
    if schema[0] == "list":
        return [to_json_value(item, schema[3]) for item in value]
    if schema[0] == "mapping":
        return {converted: name for name, converted in schema[1].items()}[value]
    return value


def normalize_keys(prefix: str, given: object, known: Iterable[str]) -> dict[str, Any]:
    """Return the object `given` with lower-case keys, each of which is in `known`."""
    if not isinstance(given, dict):
        raise build_error(prefix.rstrip("., ") or "the file", given, "an object in { }")
    if not all([isinstance(key, str) for key in given]):  # MicroPython reads `1, 2` as a pair
        raise SettingsError(NOT_JSON)
    normalized = {}
    for key in sorted(given):  # MicroPython's dicts are unordered; report the same error
        name = key.strip(WHITESPACE).lower()
        if name not in known:
            raise UnknownKeyError(prefix + quote_value(key), name, given[key], known)
        normalized[name] = given[key]
    return normalized


def validate_list(key: str, value: object, minimum: int, maximum: int, noun: str) -> list[Any]:
    if not isinstance(value, list) or not minimum <= len(value) <= maximum:
        length = maximum if minimum == maximum else f"{minimum} to {maximum}"
        raise build_error(key, value, f"a list of {length} {noun}")
    return value


def build_error(key: str, value: object, allowed: str) -> SettingsError:
    if isinstance(value, list):
        description = f"a list of {len(value)}"
    else:
        description = "an object" if isinstance(value, dict) else quote_value(value)
    return SettingsError(f"{key}: {description} is not allowed; use {allowed}")


def format_choices(choices: Iterable[int | str]) -> str:
    """Sorted, with integers first, because MicroPython's dicts are unordered."""
    ordered = sorted([(isinstance(choice, str), choice) for choice in choices])
    return " or ".join([json.dumps(choice) for _, choice in ordered])


def quote_value(value: object) -> str:
    """Return at most 40 printable ASCII characters, for an error message."""
    if isinstance(value, str):
        return '"' + "".join([c if " " <= c <= "~" else "?" for c in value[:40]]) + '"'
    return json.dumps(value)[:40]


def _parse_boolean(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise build_error(key, value, "true or false, without quotes")
    return value


def _parse_integer(key: str, value: object, minimum: int, maximum: int) -> int:
    if type(value) is not int or not minimum <= value <= maximum:
        raise build_error(key, value, f"a whole number from {minimum} to {maximum}")
    return value


def _parse_choice(key: str, value: object, choices: Collection[int | str]) -> object:
    choice = value.strip(WHITESPACE).lower() if isinstance(value, str) else value
    if type(choice) not in (int, str) or choice not in choices:  # False and 0.0 equal 0
        raise build_error(key, value, format_choices(choices))
    return choice


def _parse_mapping(key: str, value: object, mapping: dict[Any, object]) -> object:
    return mapping[_parse_choice(key, value, mapping)]


def _parse_list(
    key: str, value: object, minimum: int, maximum: int, item_schema: Schema, noun: str
) -> object:
    items = validate_list(key, value, minimum, maximum, noun)
    return tuple([parse_value(key, item, item_schema) for item in items])


_PARSERS: dict[str, Any] = {
    "bool": _parse_boolean,
    "int": _parse_integer,
    "choice": _parse_choice,
    "mapping": _parse_mapping,
    "list": _parse_list,
}
