"""Parses and validates a burrow file. docs/burrows.md specifies the format.

A `location` parameter names the part of the document that is being parsed, for error messages.
"""

import json
from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import category, normalize

from ..errors import UserError, read_limited_text
from .burrow import FOODS, Burrow, Space

DEFAULT_BURROW_PATH = Path(__file__).with_name("default-burrow.json")
MAX_FILE_BYTES = 200_000
MAX_SPACES = 1000
MAX_NEIGHBOURS = 8
MAX_NAME_LENGTH = 80
MAX_REPORTED_SPACES = 5
MAX_REPORTED_VALUE_LENGTH = 40
REQUIRED_KEYS = ("spaces", "living_room", "fields", "storerooms", "tunnels")
OPTIONAL_KEYS = ("name", "vehicles")
VEHICLES = ("elevator", "wagon", "gondola", "wheel")
UNPRINTABLE_CATEGORIES = {"Cc", "Cs"}  # Unicode's control characters and surrogates


def load_burrow(path: Path | None) -> Burrow:
    """Load `path`, or the default burrow if it is None. Raise UserError if it is invalid."""
    path = path or DEFAULT_BURROW_PATH
    try:
        text = read_limited_text(path, MAX_FILE_BYTES)
        document = json.loads(text, object_pairs_hook=_build_dict_with_unique_keys)
        # repr() escapes the unprintable characters that a file name may contain.
        return parse_burrow(document, default_name=repr(path.stem)[1:-1])
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: this is not JSON ({error.msg})") from None
    except RecursionError:
        raise UserError(
            f"{path}: brackets are nested too deeply; a burrow has three levels"
        ) from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None


def parse_burrow(document: object, default_name: str) -> Burrow:
    """Build a burrow from decoded JSON. Raise ValueError if `document` is invalid."""
    root = _parse_object("the file", document, REQUIRED_KEYS, OPTIONAL_KEYS)
    spaces = [_parse_name("spaces", space) for space in _parse_list("spaces", root["spaces"])]
    if len(spaces) > MAX_SPACES:
        raise ValueError(f"spaces: {len(spaces)} is over the limit of {MAX_SPACES}")
    vehicles = _parse_object("vehicles", root.get("vehicles", {}), optional_keys=VEHICLES)
    _reject_duplicates([*spaces, *vehicles])
    parse_space = partial(_parse_known_name, known_names=set(spaces))

    def parse_spaces(location: str, value: object, min_length: int) -> list[Space]:
        values = [value] if isinstance(value, str) and min_length == 1 else value
        return [parse_space(location, item) for item in _parse_list(location, values, min_length)]

    fields = _parse_object("fields", root["fields"], FOODS)
    storerooms = _parse_object("storerooms", root["storerooms"], FOODS)
    burrow = Burrow(
        name=_parse_text("name", root["name"]) if "name" in root else default_name,
        living_room=parse_space("living_room", root["living_room"]),
        fields={
            food: parse_spaces(f"fields, {food}", fields[food], min_length=1) for food in FOODS
        },
        storerooms={food: parse_space(f"storerooms, {food}", storerooms[food]) for food in FOODS},
        tunnels=[
            parse_spaces(f"tunnel {number}", tunnel, min_length=2)
            for number, tunnel in enumerate(_parse_list("tunnels", root["tunnels"]), 1)
        ],
        vehicles={
            vehicle: parse_spaces(f"vehicles, {vehicle}", stops, min_length=2)
            for vehicle, stops in vehicles.items()
        },
    )
    _validate_graph(burrow, spaces)
    return burrow


def _validate_graph(burrow: Burrow, spaces: list[Space]) -> None:
    for number, tunnel in enumerate(burrow.tunnels, 1):
        for source, target in pairwise(tunnel):
            if source == target:
                raise ValueError(f"tunnel {number}: {source!r} leads to itself")
    reachable = burrow.compute_distances([burrow.living_room])
    if unreachable := [repr(space) for space in spaces if space not in reachable]:
        listing = ", ".join(unreachable[:MAX_REPORTED_SPACES])
        if len(unreachable) > MAX_REPORTED_SPACES:
            listing += f" and {len(unreachable) - MAX_REPORTED_SPACES} more"
        raise ValueError(f"{listing} cannot be reached from the living room")
    for space, neighbours in burrow.neighbours.items():
        if len(neighbours) > MAX_NEIGHBOURS:
            raise ValueError(f"{space!r} has more ways out than the limit of {MAX_NEIGHBOURS}")


def _build_dict_with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _reject_duplicates([_parse_name("a key", key) for key, _ in pairs])
    return dict(pairs)


def _reject_duplicates(names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{name!r} is there twice; give each its own name")


def _parse_object(
    location: str,
    value: object,
    required_keys: tuple[str, ...] = (),
    optional_keys: tuple[str, ...] = (),
) -> dict[str, Any]:
    """Return `value` with normalised keys."""
    if not isinstance(value, dict):
        raise ValueError(f"{location}: use an object in {{ }}")
    known_keys = required_keys + optional_keys
    members = {_parse_known_name(location, key, known_keys): item for key, item in value.items()}
    if missing_keys := [key for key in required_keys if key not in members]:
        raise ValueError(f"{location}: {missing_keys[0]!r} is missing")
    return members


def _parse_list(location: str, value: object, min_length: int = 1) -> list[Any]:
    if not isinstance(value, list) or len(value) < min_length:
        raise ValueError(f"{location}: use a list in [ ] with at least {min_length} in it")
    return value


def _parse_text(location: str, value: object) -> str:
    """Return `value` with its whitespace collapsed."""
    text = " ".join(value.split()) if isinstance(value, str) else ""
    is_printable = UNPRINTABLE_CATEGORIES.isdisjoint(map(category, text))
    if not (0 < len(text) <= MAX_NAME_LENGTH and is_printable):
        raise ValueError(
            f"{location}: {repr(value)[:MAX_REPORTED_VALUE_LENGTH]} is no name; "
            f"use 1 to {MAX_NAME_LENGTH} printable characters in quotes"
        )
    return text


def _parse_name(location: str, value: object) -> str:
    """Return `value` normalised for comparison: whitespace collapsed, lower case, NFC."""
    return normalize("NFC", _parse_text(location, value).lower())


def _parse_known_name(location: str, value: object, known_names: Collection[str]) -> str:
    name = _parse_name(location, value)
    if name not in known_names:
        [closest_match] = get_close_matches(name, sorted(known_names), n=1, cutoff=0)
        raise ValueError(f"{location}: {name!r} is unknown (the nearest is {closest_match!r})")
    return name
