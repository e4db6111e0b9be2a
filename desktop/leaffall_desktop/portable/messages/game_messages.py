"""The base class of every game's messages, and of the names of its icons on the page."""

from leaffall.rules.game import LOST, WON

from ..translation import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

    from leaffall.rules.game import CountdownGame, Game
    from leaffall.rules.house_rules import HouseRules

    Instruction = tuple[str, str]  # (the name of an icon in page/sprites.py, a sentence)

# Words, because a speech synthesiser may read a digit before a full stop as an ordinal.
SPOKEN_NUMBERS = (N_("One!"), N_("Two!"), N_("Three!"), N_("Four!"), N_("Five!"), N_("Six!"))
NEXT_PLAYER_SENTENCES = (
    N_("Player 1, red, is next."),
    N_("Player 2, blue, is next."),
    N_("Player 3, green, is next."),
    N_("Player 4, yellow, is next."),
)
OPTION_LABELS = {
    "players": N_("Players"),
    "leaves": N_("Leaves"),
    "leaves_left": N_("Leaves left"),
    "stored": N_("Food tiles stored"),
    "next_player": N_("Next player"),
}


def describe_tree(count: int) -> str:
    sentence = ngettext("The tree has {count} leaf.", "The tree has {count} leaves.", count)
    return sentence.format(count=count)


def list_numbered_parts(name: str, count: int) -> list[str]:
    return [f"{name}-{number}" for number in range(1, count + 1)]


def list_countdown_parts(game: "CountdownGame") -> list[str]:
    names = [f"top-leaf-{game.leaves_left}"] + list_numbered_parts("fallen", game.fallen)
    return names + ["winter", "face-snowflake"] if game.outcome == LOST else names


class GameMessages:
    """The text and the pictures for one state of a game. A subclass narrows the type of `game`.

    The defaults describe a die with pips and a turn order.
    """

    ICON = "meadow"  # in page/sprites.py

    def __init__(self, game: "Game", house_rules: "HouseRules") -> None:
        self.game = game
        self.house_rules = house_rules

    def list_face_icons(self) -> list[str]:
        return [f"pips-{self.game.face}"]

    def list_state_icons(self) -> list[str]:
        """Return a small picture of this state."""
        return [self.ICON] + self.list_result_icons()

    def list_result_icons(self) -> list[str]:
        outcome = self.game.outcome
        return ["star" if outcome == WON else "snowflake"] if outcome else self.list_face_icons()

    def list_scene_parts(self) -> list[str]:
        """Return the game's own parts of page/scene.py."""
        return []

    def list_face_parts(self, frame: int, is_revealing: bool) -> list[str]:
        """Return the parts that show a face which the LEDs of `frame` do not."""
        return []

    def get_title(self) -> str:
        return self.game.NAME

    def get_option_label(self, name: str) -> str:
        """`name` is one of the game's fields in set-up."""
        if name == "next_player" and not self.game.is_running:
            return _("Who starts")
        return _(OPTION_LABELS[name]) if name in OPTION_LABELS else name

    def get_status(self) -> list[str]:
        game = self.game
        sentence = _("Player {player} rolled {face}.")
        return [sentence.format(player=game.player, face=game.face)] if game.player else []

    def list_instructions(self) -> "list[Instruction]":
        """Return what the player who has just rolled does on the table, in order."""
        return []

    def offers_choice(self) -> bool:
        """Whether the player follows only one of the instructions."""
        return False

    def describe_next_roll(self) -> str:
        return _("Player {player} rolls next.").format(player=self.game.next_player)

    def get_hooray_hint(self) -> str:
        """Say when to press HOORAY. Called only if a press would count."""
        return ""

    def explain_hooray(self) -> str:
        """Say why a press of HOORAY did not count."""
        return _("Hooray has nothing to count now.")

    def announce_face(self) -> str:
        return _(SPOKEN_NUMBERS[self.game.face - 1])

    def announce_round(self) -> list[str]:
        """Return what is spoken after the instructions."""
        return []

    def announce_hooray(self) -> list[str]:
        """Return what is spoken after a HOORAY that has not ended the game."""
        return []

    def announce_next_player(self) -> str:
        return _(NEXT_PLAYER_SENTENCES[self.game.next_player - 1])

    def describe_undo(self, previous: "Self") -> str:
        """Describe the undoing of the step from `previous` to here, in which no face was rolled."""
        return _("Took back the win.")

    def describe_record(self, score: int) -> str:
        return _("Your record is {score}.").format(score=score)
