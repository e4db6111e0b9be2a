"""Validates the descriptions of the plain games."""

from ..annotations import Any
from ..rules.house_rules import FIRST_COLOUR, LEAF, PLAIN_FACES, PlainRules
from ..rules.limits import MAX_LEAVES, MAX_PLAIN_GAMES
from .keys import FIRST_GAME_KEYS, MAX_FACES, PLAIN_FACE_NUMBERS
from .pins import COLOUR_BUILDS
from .schemas import (
    SettingsError,
    build_error,
    format_choices,
    normalize_keys,
    parse_value,
    to_json_value,
    validate_list,
)

MAX_GAME_NAME_LENGTH = 20
_FACE = "mapping", PLAIN_FACE_NUMBERS
GAME_SCHEMAS: dict[str, Any] = {
    "name": ("name",),
    "dice": ("list", 1, 2, ("list", 1, MAX_FACES, _FACE, "faces"), "dice"),
    "leaves": ("int", 0, MAX_LEAVES),
    "again": ("list", 0, MAX_FACES, _FACE, "faces"),
}


def parse_plain_games(document: dict[str, Any], white_build: str) -> tuple[PlainRules, ...]:
    """`white_build` names the build if it cannot show colours."""
    first_game = {key[len("plain_") :]: document[key] for key in FIRST_GAME_KEYS if key in document}
    if "plain_games" not in document:
        return (_parse_game("plain_", first_game, white_build),)
    if first_game:
        key = sorted(first_game)[0]
        raise SettingsError(f'plain_{key}: this file has plain_games; use "{key}" in a game there')
    games = []
    given_games = validate_list("plain_games", document["plain_games"], 1, MAX_PLAIN_GAMES, "games")
    for number, given in enumerate(given_games, 1):
        prefix = f"plain_games, game {number}, "
        game = normalize_keys(prefix, given, GAME_SCHEMAS)
        name = _parse_name(prefix + "name", game.pop("name", ""))
        prefix = f'plain_games, game "{name}", ' if name else prefix
        if "dice" not in game:
            raise SettingsError(prefix + 'dice: missing; add one, such as "dice": [[1, 2, 3]]')
        games.append(_parse_game(prefix, game, white_build, name))
    return tuple(games)


def to_json_game(rules: PlainRules) -> dict[str, Any]:
    values = {key: to_json_value(getattr(rules, key), GAME_SCHEMAS[key]) for key in GAME_SCHEMAS}
    return {key: value for key, value in values.items() if value}


def _parse_game(prefix: str, game: dict[str, Any], white_build: str, name: str = "") -> PlainRules:
    values = {key: parse_value(prefix + key, game[key], GAME_SCHEMAS[key]) for key in sorted(game)}
    rules = PlainRules(name=name, **values)
    if rules.leaves and len(rules.dice) > 1:
        raise SettingsError(
            prefix + "leaves: a countdown and a second die both need the tree; use one die"
        )
    if rules.leaves and LEAF not in rules.dice[0]:
        raise SettingsError(prefix + 'leaves: a countdown needs a "leaf" face on the die')
    for die in rules.dice:
        for face in rules.again:
            if face not in die:
                allowed = "only faces that every die of the game has"
                raise build_error(prefix + "again", PLAIN_FACES[face - 1], allowed)
        if white_build and max(die) >= FIRST_COLOUR:
            cause = f'needs colour LEDs, which the "{white_build}" build lacks'
            advice = f"use other faces, or the build {format_choices(COLOUR_BUILDS)}"
            raise SettingsError(f'{prefix}dice: "{PLAIN_FACES[max(die) - 1]}" {cause}; {advice}')
    return rules


def _parse_name(key: str, value: object) -> str:
    codes: list[int] = []
    for code in map(ord, value.strip() if isinstance(value, str) else "\0"):
        if 0xDC00 <= code < 0xE000 and codes and 0xD800 <= codes[-1] < 0xDC00:
            # MicroPython's parser leaves an escaped emoji as a UTF-16 pair.
            code = 0x10000 + (codes.pop() - 0xD800) * 0x400 + code - 0xDC00
        codes.append(code)
    is_unprintable = [
        code < 0x20 or 0x7F <= code < 0xA0 or 0xD800 <= code < 0xE000 for code in codes
    ]
    if len(codes) > MAX_GAME_NAME_LENGTH or any(is_unprintable):
        raise build_error(
            key, value, f"one line of text, of at most {MAX_GAME_NAME_LENGTH} characters"
        )
    return "".join(map(chr, codes))
