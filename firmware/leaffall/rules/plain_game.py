"""One or two dice with a turn order and an optional countdown, for the family's other boxes."""

from ..annotations import Sequence
from .game import LEAVES_LEFT_OPTION, LOST, PLAYING, WON, CountdownGame, Options, RandomChoice
from .house_rules import LEAF, HouseRules
from .limits import MAX_LEAVES, MAX_PLAIN_GAMES, MAX_PLAYERS

# One roll is one `face`, so that two dice are undone and repeated together.
FIRST_DIE_MASK, SECOND_DIE_SHIFT = 0x0F, 4


class PlainGame(CountdownGame):
    """The first plain game. PLAIN_GAMES has a subclass for each of the others."""

    NAME = "Plain game"
    INDEX = 0  # into `HouseRules.plain_games`
    FIELDS = (
        "players", "player", "face", "fallen", "extra_turn", "won", "starter_index", "leaves",
        "name_hash", "dice_hash_low", "dice_hash_high", "added_leaves",
    )  # fmt: skip
    OPTIONS = (("players", range(1, MAX_PLAYERS + 1)), ("leaves", range(MAX_LEAVES, -1, -1)))

    extra_turn = 0  # 1 if `player` rolls again
    won = 0
    # These identify the PlainRules that it is played by. They are 0 if it has none.
    name_hash = dice_hash_low = dice_hash_high = 0

    @property
    def is_available(self) -> bool:
        return bool(self.dice_hash_low)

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

    def roll_die(self, house_rules: HouseRules, rng: RandomChoice) -> "PlainGame":
        rules = house_rules.plain_games[self.INDEX]
        faces: Sequence[int] = rules.dice[0]
        if len(rules.dice) > 1:  # as bytes, because a list of 400 pairs takes 2 kB of heap at once
            faces = bytes(a | b << SECOND_DIE_SHIFT for a in rules.dice[0] for b in rules.dice[1])
        game = self.replace(player=self.next_player, face=rng(faces))
        fallen = self.fallen + 1 if self.leaves and game.face == LEAF else self.fallen
        rolls_again = len(set(game.faces)) == 1 and game.faces[0] in rules.again
        return game.replace(fallen=fallen, extra_turn=int(rolls_again))

    def apply_hooray(self) -> "PlainGame":
        """Win against the countdown or, without one, give the player who rolled another turn."""
        if not self.is_running:
            return self
        return self.replace(won=1) if self.leaves else self.replace(extra_turn=1)

    def create_new_game(self) -> "PlainGame":
        return self.replace(player=0, face=0, fallen=0, extra_turn=0, won=0, added_leaves=0)

    def list_options(self) -> Options:
        name, values = LEAVES_LEFT_OPTION
        leaves_option = name if self.player else "leaves", values
        return self.OPTIONS[:1] + ((leaves_option,) if self.leaves else ())

    def with_option(self, name: str, value: int) -> "PlainGame":
        game = super().with_option(name, value)
        return game.replace(extra_turn=0) if name == "next_player" else game

    def is_valid(self) -> bool:
        return (
            super().is_valid()
            and bool(self.face & FIRST_DIE_MASK) == bool(self.player)
            and max(self.extra_turn, self.won) <= bool(self.player)
            and self.fallen <= MAX_LEAVES * bool(self.player)
        )


PLAIN_GAMES: list[type[PlainGame]] = [PlainGame] + [
    type("PlainGame", (PlainGame,), {"INDEX": index}) for index in range(1, MAX_PLAIN_GAMES)
]
