"""One or two dice with a turn order and an optional countdown, for any other game."""

from .game import LEAVES_LEFT_OPTION, LOST, PLAYING, WON, CountdownGame
from .house_rules import LEAF
from .limits import MAX_LEAVES, MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .game import Options, RandomChoice
    from .house_rules import HouseRules

# One roll is one `face`, so that two dice are undone and repeated together.
FIRST_DIE_MASK, SECOND_DIE_SHIFT = 0x0F, 4


class PlainDie(CountdownGame):
    NAME = "Plain die"
    FIELDS = (
        "players", "player", "face", "fallen", "extra_turn", "won", "starter_index", "leaves",
        "countdown", "added_leaves",
    )  # fmt: skip
    OPTIONS = (("players", range(1, MAX_PLAYERS + 1)), ("leaves", range(MAX_LEAVES, -1, -1)))

    def __init__(
        self,
        players: int = 2,
        player: int = 0,
        face: int = 0,
        fallen: int = 0,
        extra_turn: int = 0,
        won: int = 0,
        starter_index: int = 0,
        leaves: int = 0,
        countdown: int = 0,
        added_leaves: int = 0,
    ) -> None:
        self.players = players
        self.player = player
        self.face = face
        self.fallen = fallen
        self.extra_turn = extra_turn  # 1 if `player` rolls again
        self.won = won
        self.starter_index = starter_index
        self.leaves = leaves  # 0 without a countdown
        self.countdown = countdown  # the `plain_leaves` under which `leaves` was chosen
        self.added_leaves = added_leaves

    @property
    def faces(self) -> list[int]:
        """The face of each die, or none before the first roll."""
        return [
            face for face in (self.face & FIRST_DIE_MASK, self.face >> SECOND_DIE_SHIFT) if face
        ]

    @property
    def next_player(self) -> int:
        return self.player if self.extra_turn else self.get_player_in_order()

    @property
    def outcome(self) -> int:
        if not self.leaves:
            return PLAYING
        if self.won:
            return WON
        return PLAYING if self.leaves_left else LOST

    def roll_die(self, house_rules: "HouseRules", rng: "RandomChoice") -> "PlainDie":
        faces, *other_dice = house_rules.plain_dice
        for die in other_dice:
            faces = tuple([first | second << SECOND_DIE_SHIFT for first in faces for second in die])
        face = rng(faces)
        fallen = self.fallen + 1 if self.leaves and face == LEAF else self.fallen
        return self.replace(player=self.next_player, face=face, fallen=fallen, extra_turn=0)

    def apply_hooray(self) -> "PlainDie":
        """Win against the countdown or, without one, give the player who rolled another turn."""
        if not self.is_running:
            return self
        return self.replace(won=1) if self.leaves else self.replace(extra_turn=1)

    def apply_house_rules(self, house_rules: "HouseRules") -> "PlainDie":
        """Follow a changed `plain_leaves`, without ending the game."""
        leaves = house_rules.plain_leaves
        if leaves == self.countdown and bool(leaves) == bool(self.leaves):
            return self
        fallen = min(self.fallen, leaves - 1) if leaves else self.fallen
        return self.replace(leaves=leaves, countdown=leaves, fallen=fallen, won=0, added_leaves=0)

    def create_new_game(self) -> "PlainDie":
        return super().create_new_game().replace(countdown=self.countdown)

    def list_options(self) -> "Options":
        name, values = LEAVES_LEFT_OPTION
        leaves_option = name if self.player else "leaves", values
        return self.OPTIONS[:1] + ((leaves_option,) if self.leaves else ())

    def with_option(self, name: str, value: int) -> "PlainDie":
        game = super().with_option(name, value)
        return game.replace(extra_turn=0) if name == "next_player" else game

    def is_valid(self) -> bool:
        return (
            super().is_valid()
            and bool(self.face & FIRST_DIE_MASK) == bool(self.player)
            and max(self.extra_turn, self.won) <= bool(self.player)
            and self.fallen <= MAX_LEAVES * bool(self.player)
        )
