"""The plain games' messages."""

from leaffall.rules.house_rules import BLANK, FIRST_COLOUR, LEAF, PLAIN_FACES, STAR, PlainRules
from leaffall.rules.plain_game import PlainGame

from ..translation import N_, _
from .game_messages import SPOKEN_NUMBERS, CountdownMessages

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


class PlainGameMessages(CountdownMessages):
    game: PlainGame
    HOORAY_UNDO = N_("Took back the extra turn.")

    @property
    def rules(self) -> PlainRules:
        return self.house_rules.plain_games[self.game.INDEX]

    def list_face_icons(self) -> list[str]:
        return [get_face_icon(face) for face in self.game.faces or [BLANK]]

    def list_scene_parts(self, is_revealing: bool) -> list[str]:
        game = self.game
        if not game.leaves:
            return ["plain"] + ["meadow", "second-die"][: len(self.rules.dice)]
        if is_revealing and game.face == LEAF and not game.won:  # the leaf would give the face away
            game = game.replace(fallen=game.fallen - 1)
        return ["plain"] + CountdownMessages(game, self.house_rules).list_scene_parts(is_revealing)

    def list_face_parts(self, frame: int, is_revealing: bool) -> list[str]:
        """The frame gives the first die's pips and colours."""
        faces = [] if is_revealing else self.game.faces
        first = [f"face-{get_face_icon(face)}" for face in faces[:1] if face in (STAR, LEAF)]
        return first + [f"second-{get_face_icon(face)}" for face in faces[1:]]

    def get_title(self) -> str:
        number = f" {self.game.INDEX + 1}" if self.game.INDEX else ""
        return self.rules.name or _("Plain die") + number

    def describe_roll(self) -> list[str]:
        names = [get_face_name(face) for face in self.game.faces]
        # Translators: each face is a digit, a colour, "a star", "a leaf" or "a blank".
        pair = _("Player {player} rolled {first} and {second}.")
        sentence = pair if len(names) > 1 else _("Player {player} rolled {first}.")
        roll = [sentence.format(player=self.game.player, first=names[0], second=names[-1])]
        if self.game.face < BLANK:
            roll = super().describe_roll()
        return roll + self._describe_total() + self._describe_extra_turn()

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

    def announce_changes(self, has_roll: bool, has_hooray: bool) -> list[str]:
        sentences = self.get_status() if self.game.face == LEAF else self._describe_total()
        return (sentences if has_roll else []) + self._describe_extra_turn()

    def announce_next_roll(self) -> list[str]:
        """With a colour die, a child would take the player's colour for the roll."""
        if self.game.players == 1 or max(map(max, self.rules.dice)) < FIRST_COLOUR:
            return super().announce_next_roll()
        return [_("Player {player} is next.").format(player=self.game.next_player)]

    def _describe_extra_turn(self) -> list[str]:
        return [_("Another turn!")] if self.game.extra_turn else []

    def _describe_total(self) -> list[str]:
        faces = self.game.faces
        if len(faces) < 2 or max(faces) >= BLANK:
            return []
        return [_("That makes {total}!").format(total=sum(faces))]
