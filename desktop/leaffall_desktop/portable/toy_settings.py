"""The settings that leave the page in an image or a link, and those that a link or file brings."""

import json

from leaffall.annotations import Any
from leaffall.rules.games import GAMES
from leaffall.rules.house_rules import FIRST_COLOUR, PlainRules
from leaffall.settings import MAX_SETTINGS_BYTES, Settings
from leaffall.settings.formatter import format_document, format_settings
from leaffall.settings.keys import ALL_KEYS, FIRST_GAME_KEYS
from leaffall.settings.pins import COLOUR_BUILDS
from leaffall.settings.plain_games import to_json_game
from leaffall.settings.validator import SettingsError, parse_given_keys, parse_settings

from .messages.games import create_messages
from .settings_merge import apply_first_game_keys, find_inherited_values
from .stored_settings import get_house_rules
from .translation import _


def build_toy_document(settings: Settings, build: str) -> dict[str, Any]:
    """Return the non-default values that apply to `build`, without the games that it can't show."""
    document = find_inherited_values(json.loads(format_settings(settings)), {"build": build})
    games = [to_json_game(rules) for rules in settings.plain_games if _can_show(rules, build)]
    if document.pop("plain_games", None) and games:
        document["plain_games"] = games
    return document


def describe_file(settings: Settings, build: str) -> str:
    """Return JSON: the `text` of the file for `build`, its `games`, and the text for a `link`."""
    text = format_document(dict(build_toy_document(settings, build), build=build))
    link = json.dumps(get_house_rules(settings), separators=(",", ":"))
    return json.dumps({"text": text, "games": _describe_games(settings, build), "link": link})


def describe_import(settings: Settings, text: str) -> str:
    """Return JSON: the `text` and `games` of `settings` with `text` applied, or an `error`."""
    data = text.encode().replace("\ufffd".encode(), b"\xff")  # the browser's mark of invalid UTF-8
    current = get_house_rules(settings)
    try:
        parse_settings(data, has_screen=True)
        changes = apply_first_game_keys(current, parse_given_keys(data))
        merged = json.dumps({key: changes.get(key, current[key]) for key in current})
        settings = parse_settings(merged.encode(), has_screen=True)
    except (SettingsError, RuntimeError) as error:  # the latter: nested too deeply for the stack
        return json.dumps({"error": _explain_error(str(error), len(data)), "detail": str(error)})
    if not set(changes) & set(current):
        return json.dumps({"error": _("This link or file has no games or dice in it.")})
    games = _describe_games(settings, COLOUR_BUILDS[0])
    return json.dumps({"text": format_settings(settings), "games": games})


def _can_show(rules: PlainRules, build: str) -> bool:
    return build in COLOUR_BUILDS or max(map(max, rules.dice)) < FIRST_COLOUR


def _explain_error(message: str, byte_count: int) -> str:
    if (key := message.split()[0].strip(":,")) in ALL_KEYS + FIRST_GAME_KEYS:
        return _("This link or file has a mistake in the setting {key}.").format(key=key)
    if byte_count > MAX_SETTINGS_BYTES:
        return _("This link or file is larger than {limit} bytes.").format(limit=MAX_SETTINGS_BYTES)
    return _("This link or file cannot be read. It has a mistake, or a part of it is missing.")


def _describe_games(settings: Settings, build: str) -> list[dict[str, Any]]:
    """Return each game's title and rows. A row is a sentence and the (icon, name) of its faces."""
    board_dice = PlainRules((settings.hamster_die,)), PlainRules((settings.hedgehog_die,))
    games: list[dict[str, Any]] = []
    for game, rules in zip(GAMES, board_dice + settings.plain_games):
        rows = []
        for text, faces in _list_rows(rules, build):
            rolls = [create_messages(game(face=face), settings) for face in faces]
            rows.append((text, [(r.list_face_icons()[0], r.announce_face()) for r in rolls]))
        games.append({"title": create_messages(game(), settings).get_title(), "rows": rows})
    if settings.leaf_before_first_turn:
        games[0]["rows"].append((_("A leaf falls before the very first turn"), []))
    if settings.wind_takes_from_ownerless:
        games[1]["rows"].append((_("The wind also takes from hedgehogs without a player"), []))
    return games


def _list_rows(rules: PlainRules, build: str) -> list[tuple[str, tuple[int, ...]]]:
    if not _can_show(rules, build):
        return [(_("This game is left out, because this build cannot show colours."), ())]
    rows = [("", die) for die in rules.dice]
    if rules.leaves:
        rows.append((_("Leaves to count down: {count}.").format(count=rules.leaves), ()))
    if rules.again:
        rows.append((_("The same player rolls again after:"), rules.again))
    return rows
