"""The dialog's editor for `plain_dice` and `plain_leaves`."""

from leaffall.rules.house_rules import COLOUR_NAMES, PLAIN_FACES
from leaffall.rules.limits import MAX_LEAVES
from leaffall.settings.keys import MAX_FACES, PLAIN_FACE_NUMBERS

from .messages.plain_game_messages import get_face_icon, get_face_name
from .stored_settings import StoredSettings
from .translation import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Face = int | str  # as in a settings file
    Control = dict[str, object]

# The names of the controls.
PRESET, DIE_COUNT, SELECT_FACE, SET_FACE, RESIZE_DIE, LEAVES = CONTROL_NAMES = (
    "plain_preset", "plain_die_count", "plain_select_face", "plain_set_face", "plain_resize_die",
    "plain_leaves",
)  # fmt: skip

_PIPS: "list[Face]" = [1, 2, 3, 4, 5, 6]
_COLOURS: "list[Face]" = list(COLOUR_NAMES)
# Each is (label, the faces in its picture, plain_dice, plain_leaves).
PRESETS: "list[tuple[str, Sequence[Face], list[list[Face]], int]]" = [
    (N_("1 to 6"), [1, 6], [_PIPS], 0),
    (N_("1 to 3"), [1, 2, 3], [[1, 1, 2, 2, 3, 3]], 0),
    (N_("Two dice"), [5, 4], [_PIPS, _PIPS], 0),
    (N_("Six colours"), _COLOURS, [_COLOURS], 0),
    (N_("Two colour dice"), ["red", "blue"], [_COLOURS, _COLOURS], 0),
    (
        N_("Four colours, a star, a leaf and five leaves"),
        ["red", "star", "leaf"],
        [["red", "yellow", "green", "blue", "star", "leaf"]],
        5,
    ),
]


class PlainDiceEditor:
    """One face is selected. Setting it selects the next, so that a die takes one tap a face."""

    def __init__(self, stored: StoredSettings) -> None:
        self._stored = stored
        self._selection = 0, 0  # the index of the die, and of its face

    def apply_choice(self, name: str, value: int) -> None:
        dice, leaves = self._get_first_game()
        die_index, face_index = self._get_selection(dice)
        faces = dice[die_index]
        if name == SELECT_FACE:
            self._selection = divmod(value, MAX_FACES)
            return
        if name == PRESET:
            dice, leaves = PRESETS[value][2:]
        elif name == DIE_COUNT:
            dice = (dice + dice)[:value]
        elif name == LEAVES:
            leaves = value
        elif name == SET_FACE:
            faces[face_index] = PLAIN_FACES[value - 1]
            self._selection = die_index, (face_index + 1) % len(faces)
        elif value > 0:
            faces.append(faces[-1])
            self._selection = die_index, len(faces) - 1
        else:
            del faces[face_index]
        leaves = leaves if _allows_countdown(dice) else 0
        games = self._stored.get_value("plain_games")
        games[0] = {"dice": dice, "leaves": leaves} if leaves else {"dice": dice}
        self._stored.set_values({"plain_games": games})

    def describe_groups(self) -> "list[Control]":
        """Return the groups of buttons, in the format of setup_dialog.js."""
        dice, leaves = self._get_first_game()
        selection = self._get_selection(dice)
        face_count = len(dice[selection[0]])
        presets = [
            {
                "value": index,
                "label": _(label),
                "icons": [get_face_icon(PLAIN_FACE_NUMBERS[face]) for face in picture],
                "chosen": (preset_dice, preset_leaves) == (dice, leaves),
            }
            for index, (label, picture, preset_dice, preset_leaves) in enumerate(PRESETS)
        ]
        die_counts = [{"value": n, "label": str(n), "chosen": n == len(dice)} for n in (1, 2)]
        die_labels = [_("First die"), _("Second die")] if len(dice) > 1 else [_("Faces")]
        die_groups = [
            _create_group(SELECT_FACE, label, _describe_die(dice[index], index, selection))
            for index, label in enumerate(die_labels)
        ]
        palette = [_describe_face(face, PLAIN_FACE_NUMBERS[face]) for face in PLAIN_FACES]
        resizing = [
            {"value": -1, "label": _("Remove the face"), "disabled": face_count == 1},
            {"value": 1, "label": _("Add a face"), "disabled": face_count == MAX_FACES},
        ]
        countdowns = [
            {
                "value": n,
                "label": str(n),
                "chosen": n == leaves,
                "disabled": not _allows_countdown(dice),
            }
            for n in range(MAX_LEAVES + 1)
        ]
        return [
            _create_group(PRESET, _("Start from"), presets),
            _create_group(DIE_COUNT, _("Number of dice"), die_counts),
        ] + die_groups + [
            _create_group(SET_FACE, _("Change the marked face to"), palette),
            _create_group(RESIZE_DIE, "", resizing),
            _create_group(LEAVES, _("Leaves to count down, for one die with a leaf"), countdowns),
        ]  # fmt: skip

    def _get_first_game(self) -> "tuple[list[list[Face]], int]":
        game = self._stored.get_value("plain_games")[0]
        return game["dice"], game.get("leaves", 0)

    def _get_selection(self, dice: "list[list[Face]]") -> tuple[int, int]:
        """Return the nearest face that exists, because any change may remove the selected one."""
        die_index = min(self._selection[0], len(dice) - 1)
        return die_index, min(self._selection[1], len(dice[die_index]) - 1)


def _allows_countdown(dice: "list[list[Face]]") -> bool:
    return len(dice) == 1 and "leaf" in dice[0]


def _create_group(name: str, label: str, options: "Sequence[object]") -> "Control":
    return {"name": name, "label": label, "options": options}


def _describe_die(
    faces: "list[Face]", die_index: int, selection: tuple[int, int]
) -> "list[Control]":
    return [
        dict(
            _describe_face(face, die_index * MAX_FACES + index),
            chosen=(die_index, index) == selection,
        )
        for index, face in enumerate(faces)
    ]


def _describe_face(face: "Face", value: int) -> "Control":
    number = PLAIN_FACE_NUMBERS[face]
    return {"value": value, "title": get_face_name(number), "icons": [get_face_icon(number)]}
