"""The plain games' messages."""

from leaffall.rules.game import LOST, WON
from leaffall.rules.house_rules import BLANK, FIRST_COLOUR, LEAF, PLAIN_FACES, STAR, PlainRules
from leaffall.rules.plain_game import PlainGame

from ..translation import N_, _
from .game_messages import SPOKEN_NUMBERS, GameMessages, describe_tree, list_countdown_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

# By the face's value in a settings file.
FACE_NAMES = {
    0: N_("a blank"),
    "star": N_("a star"),
    "leaf": N_("a leaf"),
    "red": N_("red"),
    "orange": N_("orange"),
    "yellow": N_("yellow"),
    "green": N_("green"),
    "blue": N_("blue"),
    "purple": N_("purple"),
}


SYMBOL_ICONS = {BLANK: "pips-0", STAR: "plain-star", LEAF: "one-leaf"}


def get_face_icon(face: int) -> str:
    """A colour's icon has the colour's name."""
    return f"pips-{face}" if face < BLANK else SYMBOL_ICONS.get(face, str(PLAIN_FACES[face - 1]))


def get_face_name(face: int) -> str:
    return str(face) if face < BLANK else _(FACE_NAMES[PLAIN_FACES[face - 1]])


class PlainGameMessages(GameMessages):
    game: PlainGame

    @property
    def rules(self) -> PlainRules:
        return self.house_rules.plain_games[self.game.INDEX]

    def list_face_icons(self) -> list[str]:
        return [get_face_icon(face) for face in self.game.faces or [BLANK]]

    def list_state_icons(self) -> list[str]:
        game = self.game
        return [f"tree-{game.leaves_left}" if game.leaves else self.ICON] + self.list_result_icons()

    def list_scene_parts(self) -> list[str]:
        if self.game.leaves:
            return list_countdown_parts(self.game)
        return ["meadow", "second-die"][: len(self.rules.dice)]

    def list_face_parts(self, frame: int, is_revealing: bool) -> list[str]:
        """The frame gives the first die's pips and colours."""
        faces = [] if is_revealing else self.game.faces
        first = [f"face-{get_face_icon(face)}" for face in faces[:1] if face in (STAR, LEAF)]
        return first + [f"second-{get_face_icon(face)}" for face in faces[1:]]

    def get_title(self) -> str:
        number = f" {self.game.INDEX + 1}" if self.game.INDEX else ""
        return self.rules.name or _("Plain die") + number

    def get_status(self) -> list[str]:
        game = self.game
        if game.outcome == LOST:
            return [_("The last leaf has fallen."), _("Winter is here.")]
        if game.outcome == WON:
            return [_("You won!")]
        tree = [describe_tree(game.leaves_left)] if game.leaves else []
        return self._describe_roll() + self._describe_total() + tree + self.announce_hooray()

    def get_hooray_hint(self) -> str:
        if self.game.leaves:
            return _("Press Hooray when you have won.")
        return _("Press Hooray for another turn.") if self.game.players > 1 else ""

    def announce_face(self) -> str:
        return " ".join(
            _(SPOKEN_NUMBERS[face - 1])
            if face < BLANK
            else _("{face}!").format(face=get_face_name(face))
            for face in self.game.faces
        )

    def announce_round(self) -> list[str]:
        game = self.game
        has_dropped_leaf = game.leaves and game.face == LEAF
        return [describe_tree(game.leaves_left)] if has_dropped_leaf else self._describe_total()

    def announce_hooray(self) -> list[str]:
        return [_("Another turn!")] if self.game.extra_turn else []

    def announce_next_player(self) -> str:
        """With a colour die, a child would take the player's colour for the roll."""
        if max(map(max, self.rules.dice)) < FIRST_COLOUR:
            return super().announce_next_player()
        return _("Player {player} is next.").format(player=self.game.next_player)

    def describe_undo(self, previous: "Self") -> str:
        if self.game.extra_turn == previous.game.extra_turn:
            return super().describe_undo(previous)
        return _("Took back the extra turn.")

    def _describe_roll(self) -> list[str]:
        game, names = self.game, [get_face_name(face) for face in self.game.faces]
        if game.face < BLANK:
            return super().get_status()
        # Translators: each face is a digit, a colour, "a star", "a leaf" or "a blank".
        single = _("Player {player} rolled {first}.")
        pair = _("Player {player} rolled {first} and {second}.")
        sentence = pair if len(names) > 1 else single
        return [sentence.format(player=game.player, first=names[0], second=names[-1])]

    def _describe_total(self) -> list[str]:
        faces = self.game.faces
        if len(faces) < 2 or max(faces) >= BLANK:
            return []
        return [_("That makes {total}!").format(total=sum(faces))]
