"""Applies a partial settings file to existing settings, for `flash` and for the page's images."""

from leaffall.annotations import Any, TypeAlias
from leaffall.settings import Settings
from leaffall.settings.keys import FIRST_GAME_KEYS, HOUSE_RULE_KEYS

Document: TypeAlias = "dict[str, Any]"

# Every other key describes the parts of one build, or their wiring.
BUILD_INDEPENDENT_KEYS = ["brightness", "standby_minutes"] + HOUSE_RULE_KEYS


def apply_first_game_keys(base: Document, changes: Document) -> Document:
    """Return `changes` with any FIRST_GAME_KEYS applied to the first of the games in `base`.

    New dice replace that game's description whole.
    """
    given = {key[len("plain_") :]: changes[key] for key in FIRST_GAME_KEYS if key in changes}
    if not given or "plain_games" in changes or "plain_games" not in base:
        return changes
    first, *others = base["plain_games"]
    games = [given if "dice" in given else dict(first, **given)] + others
    return dict({k: v for k, v in changes.items() if k not in FIRST_GAME_KEYS}, plain_games=games)


def find_inherited_values(base: Document, changes: Document) -> Document:
    """Return the values of `base`, pin by pin, that still apply and that `changes` omits.

    Both documents are partial, with lower-case keys.
    """
    build = base.get("build", Settings().build)
    is_same_build = changes.get("build", build).strip().lower() == build
    inherited = {
        key: value
        for key, value in base.items()
        if key not in changes and (is_same_build or key in BUILD_INDEPENDENT_KEYS)
    }
    if is_same_build and "pins" in base and "pins" in changes:
        pins = {part: gpio for part, gpio in base["pins"].items() if part not in changes["pins"]}
        if pins:
            inherited["pins"] = pins
    return inherited


def merge_documents(inherited: Document, changes: Document) -> Document:
    merged = dict(inherited, **changes)
    if "pins" in inherited:
        merged["pins"] = dict(inherited["pins"], **changes.get("pins", {}))
    return merged
