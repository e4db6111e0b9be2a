"""Describes the two board games' dice for the set-up dialog, and applies a tap on a face."""

from leaffall.rules.hamster_clan import MAX_FACE, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.settings.keys import HEDGEHOG_FACES

from .messages.games import create_messages
from .stored_settings import StoredSettings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from leaffall.rules.game import Game

# For each settings key: its game, and the values of faces 1, 2, ... in a settings file.
DICE: "dict[str, tuple[Game, list[Any]]]" = {
    "hamster_die": (HamsterClan(), list(range(1, MAX_FACE + 1))),
    "hedgehog_die": (HedgehogHaberdash(), sorted(HEDGEHOG_FACES, key=lambda n: HEDGEHOG_FACES[n])),
}


def describe_dice(stored: StoredSettings) -> list[dict[str, object]]:
    return [_describe_die(stored, key) for key in sorted(DICE)]


def cycle_face(stored: StoredSettings, key: str, index: int) -> None:
    """Give face `index` of the die `key` its next value."""
    faces, (_game, values) = stored.get_value(key), DICE[key]
    faces[index] = values[(values.index(faces[index]) + 1) % len(values)]
    stored.set_values({key: faces})


def _describe_die(stored: StoredSettings, key: str) -> dict[str, object]:
    game, values = DICE[key]
    options = []
    for index, value in enumerate(stored.get_value(key)):
        roll = create_messages(game.replace(face=values.index(value) + 1), stored.settings)
        title, icons = roll.announce_face(), roll.list_face_icons()
        is_changed = [value] != stored.site_document[key][index : index + 1]  # lengths may differ
        options.append({"value": index, "icons": icons, "title": title, "changed": is_changed})
    label = create_messages(game, stored.settings).get_title()
    return {"name": key, "label": label, "options": options}
