"""Every key of a settings file, as (name, default, schema). schemas.py interprets the schemas."""

from ..annotations import Any, TypeAlias
from ..rules.house_rules import ONE_LEAF, PLAIN_FACES, TWO_LEAVES, WIND, PlainRules
from .pins import BUILDS
from .schemas import Schema

Key: TypeAlias = "tuple[str, Any, Schema]"

HEDGEHOG_FACES = {"one": ONE_LEAF, "two": TWO_LEAVES, "wind": WIND}
PLAIN_FACE_NUMBERS = {name: number for number, name in enumerate(PLAIN_FACES, 1)}
MAX_FACES = 20
CHANNEL_ORDERS = [
    order + white for white in ("", "w") for order in ("grb", "rgb", "brg", "bgr", "gbr", "rbg")
]

_BOARD: list[Key] = [
    ("build", "classic", ("choice", BUILDS)),
    ("pins", BUILDS["classic"], ("pins",)),
    ("brightness", 50, ("int", 10, 100)),  # per cent
    ("pixel_order", "grb", ("choice", CHANNEL_ORDERS)),
    ("matrix_row_order", "serpentine", ("choice", ("serpentine", "progressive"))),
    ("matrix_rotation", 0, ("choice", (0, 90, 180, 270))),  # degrees clockwise
    ("matrix_mirrored", False, ("bool",)),
    ("buzzer_active_low", False, ("bool",)),
    ("standby_minutes", 10, ("int", 1, 240)),
]
_HOUSE_RULES: list[Key] = [
    ("hamster_die", (1, 2, 3, 4, 5, 6), ("list", 1, MAX_FACES, ("int", 1, 6), "faces")),
    (
        "hedgehog_die",
        (ONE_LEAF, ONE_LEAF, TWO_LEAVES, TWO_LEAVES, WIND, WIND),
        ("list", 1, MAX_FACES, ("mapping", HEDGEHOG_FACES), "faces"),
    ),
    ("leaf_before_first_turn", True, ("bool",)),
    ("wind_takes_from_ownerless", False, ("bool",)),
    ("plain_games", (PlainRules(),), ("plain_games",)),
]

HOUSE_RULE_KEYS = [key for key, _, _ in _HOUSE_RULES]
ALL_KEYS = [key for key, _, _ in _BOARD + _HOUSE_RULES]  # in the order of a formatted file
DEFAULTS = {key: default for key, default, _ in _BOARD + _HOUSE_RULES}
SCHEMAS = {key: schema for key, _, schema in _BOARD + _HOUSE_RULES}
# These describe the first plain game, in a file without "plain_games".
FIRST_GAME_KEYS = ["plain_dice", "plain_leaves"]
