"""The base classes of every game's messages, and of the names of its icons on the page."""

from leaffall.rules.game import LOST, WON, CountdownGame, Game
from leaffall.rules.house_rules import HouseRules

from ..translation import N_, _, ngettext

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


def list_numbered_parts(name: str, count: int) -> list[str]:
    return [f"{name}-{number}" for number in range(1, count + 1)]


class GameMessages:
    """The text and the pictures for one state of a game. A subclass narrows the type of `game`.

    The defaults describe a die with pips and a turn order.
    """

    ICON = "meadow"  # in page/sprites.py
    TITLE = ""  # if empty, the game's NAME
    HOORAY_REJECTION = N_("Hooray has nothing to count now.")  # why a press did not count
    HOORAY_UNDO = N_("Took back the last step.")  # for a press that did not win

    def __init__(self, game: Game, house_rules: HouseRules) -> None:
        self.game = game
        self.house_rules = house_rules

    def list_face_icons(self) -> list[str]:
        return [f"pips-{self.game.face}"]

    def list_state_icons(self) -> list[str]:
        """Return a small picture of this state: the game's icon, and then the face or the end."""
        end = "star" if self.game.outcome == WON else "snowflake"
        return [self.ICON] + ([end] if self.game.outcome else self.list_face_icons())

    def list_scene_parts(self, is_revealing: bool) -> list[str]:
        """Return the game's own parts of page/scene.py."""
        return []

    def list_face_parts(self, frame: int, is_revealing: bool) -> list[str]:
        """Return the parts that show a face which the LEDs of `frame` do not."""
        return []

    def get_title(self) -> str:
        return _(self.TITLE or self.game.NAME)

    def get_option_label(self, name: str) -> str:
        """`name` is one of the game's fields in set-up."""
        if name == "next_player" and not self.game.is_running:
            return _("Who starts")
        return _(OPTION_LABELS[name]) if name in OPTION_LABELS else name

    def get_status(self) -> list[str]:
        """Describe what holds however the game got here, so never who rolled."""
        return [_("You won!")] if self.game.outcome == WON else []

    def describe_roll(self) -> list[str]:
        """Called only for a running game in which `game.player` did roll `game.face`."""
        sentence = _("Player {player} rolled {face}.")
        return [sentence.format(player=self.game.player, face=self.game.face)]

    def list_instructions(self) -> list[tuple[str, str]]:
        """Return what the player who has just rolled does on the table, as (icon, sentence)."""
        return []

    def describe_next_roll(self) -> str:
        return _("Player {player} rolls next.").format(player=self.game.next_player)

    def get_hooray_hint(self) -> str:
        """Say when to press HOORAY. Called only if a press would count."""
        return ""

    def announce_face(self) -> str:
        return _(SPOKEN_NUMBERS[self.game.face - 1])

    def announce_changes(self, has_roll: bool, has_hooray: bool) -> list[str]:
        """Return what else is spoken after these steps, which have not ended the game."""
        return []

    def announce_next_roll(self) -> list[str]:
        game = self.game
        return [_(NEXT_PLAYER_SENTENCES[game.next_player - 1])] if game.players > 1 else []

    def describe_record(self, score: int) -> str:
        return _("Your record is {score}.").format(score=score)


class CountdownMessages(GameMessages):
    game: CountdownGame

    def list_state_icons(self) -> list[str]:
        tree = [f"tree-{self.game.leaves_left}"] if self.game.leaves else []
        return tree + super().list_state_icons()[1:]  # a plain game's icon would read as a roll

    def list_scene_parts(self, is_revealing: bool) -> list[str]:
        game = self.game
        names = [f"top-leaf-{game.leaves_left}"] + list_numbered_parts("fallen", game.fallen)
        return names + ["winter", "face-snowflake"] if game.outcome == LOST else names

    def get_status(self) -> list[str]:
        count = self.game.leaves_left
        if self.game.outcome == WON:
            return super().get_status()
        if self.game.outcome == LOST:
            return [_("The last leaf has fallen."), _("Winter is here.")]
        sentence = ngettext("The tree has {count} leaf.", "The tree has {count} leaves.", count)
        return [sentence.format(count=count)] if self.game.leaves else []
