"""One game's dice while the dialog edits them. Faces are numbers from 1, as in the firmware."""

from leaffall.rules.game import Game
from leaffall.rules.hamster_clan import MAX_FACE, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import PLAIN_FACES, WIND, HouseRules, PlainRules
from leaffall.rules.limits import MAX_LEAVES
from leaffall.rules.plain_game import PlainGame
from leaffall.settings.keys import MAX_FACES

from .messages.games import create_messages
from .option_groups import create_group, create_number_group
from .translation import _

# By the game's name: the settings key of its dice, and the highest face.
DICE_KEYS = {
    HamsterClan.NAME: ("hamster_die", MAX_FACE),
    HedgehogHaberdash.NAME: ("hedgehog_die", WIND),
    PlainGame.NAME: ("plain_games", len(PLAIN_FACES)),
}


class DiceDraft:
    """May be invalid. Setting the selected face selects the next, so a die takes one tap a face."""

    def __init__(self, game: Game, rules: PlainRules) -> None:
        self.game = game
        self.name = rules.name
        self._dice = [list(die) for die in rules.dice]
        self._leaves = rules.leaves
        self._again = set(rules.again)
        self._selection = 0, 0  # the index of the die, and of its face

    def apply_choice(self, name: str, value: int) -> None:
        die_index, face_index = self._selection
        faces = self._dice[die_index]
        if name == "dice_select_face":
            self._selection = divmod(value, MAX_FACES)
        elif name == "dice_set_face":
            faces[face_index] = value
            self._selection = die_index, (face_index + 1) % len(faces)
        elif name == "dice_resize" and value > 0:
            faces.append(faces[-1])
            self._selection = die_index, len(faces) - 1
        elif name == "dice_resize":
            del faces[face_index]
            self._selection = die_index, min(face_index, len(faces) - 1)
        elif name == "dice_count":
            self._dice, self._selection = (self._dice + [list(faces)])[:value], (0, 0)
        elif name == "dice_leaves":
            self._leaves = value
        else:
            self._again ^= {value}

    def build_rules(self) -> PlainRules:
        again = tuple([face for face in self._list_common_faces() if face in self._again])
        return PlainRules(tuple(map(tuple, self._dice)), self.name.strip(), self._leaves, again)

    def describe_groups(self, house_rules: HouseRules) -> list[dict[str, object]]:
        def describe_face(
            face: int, value: int, is_chosen: bool | None = None
        ) -> dict[str, object]:
            roll = create_messages(self.game.replace(face=face), house_rules)
            title, icons = roll.announce_face(), roll.list_face_icons()
            return {"value": value, "title": title, "icons": icons, "chosen": is_chosen}

        groups, die_count = [], len(self._dice)
        labels = [_("First die"), _("Second die")] if die_count > 1 else [_("Faces")]
        for die_index, die in enumerate(self._dice):
            faces = [
                describe_face(face, die_index * MAX_FACES + n, (die_index, n) == self._selection)
                for n, face in enumerate(die)
            ]
            groups.append(create_group("dice_select_face", labels[die_index], faces))
        palette = [describe_face(n, n) for n in range(1, DICE_KEYS[self.game.NAME][1] + 1)]
        face_count = len(self._dice[self._selection[0]])
        resizing = [
            {"value": -1, "label": _("Remove the face"), "disabled": face_count == 1},
            {"value": 1, "label": _("Add a face"), "disabled": face_count == MAX_FACES},
        ]
        groups.append(create_group("dice_set_face", _("Change the marked face to"), palette))
        groups.append(create_group("dice_resize", "", resizing))
        if not isinstance(self.game, PlainGame):
            return groups
        again = [describe_face(n, n, n in self._again) for n in self._list_common_faces()]
        again_label = _("The same player rolls again after these faces")
        if die_count > 1:
            again_label = _("The same player rolls again after a double of one of these faces")
        countdown_label = _("Leaves to count down, for one die with a leaf")
        countdowns = list(range(MAX_LEAVES + 1))
        return [
            create_group("dice_name", _("Name"), input=self.name),
            create_number_group("dice_count", _("Number of dice"), [1, 2], die_count),
        ] + groups + [
            create_group("dice_again", again_label, again),
            create_number_group("dice_leaves", countdown_label, countdowns, self._leaves),
        ]  # fmt: skip

    def _list_common_faces(self) -> list[int]:
        return sorted(set(self._dice[0]) & set(self._dice[-1]))
