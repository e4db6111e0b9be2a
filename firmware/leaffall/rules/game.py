"""The base classes of the games."""

from ..annotations import Callable, Self, Sequence, TypeAlias
from .house_rules import HouseRules
from .limits import MAX_LEAVES
from .value import Value

RandomChoice: TypeAlias = "Callable[[Sequence[int]], int]"  # returns a face, as random.choice does
Options: TypeAlias = "tuple[tuple[str, Sequence[int]], ...]"  # field names, each with its values

PLAYING, WON, LOST = 0, 1, 2
LEAVES_LEFT_OPTION = "leaves_left", range(MAX_LEAVES, 0, -1)


class Game(Value):
    """The immutable state of one game. The class's own values of its fields are a new game."""

    NAME: str
    # Its attributes, each from 0 to 255, in their saved order. Add a new one at the end;
    # it is 0 in older saves. Those that a roll changes should be adjacent, for a short undo.
    FIELDS: tuple[str, ...]
    OPTIONS: Options  # what set-up offers before the first roll; "players" comes first
    SCORES: Sequence[int] = ()  # the values that a record can have

    players = 2
    starter_index = 0  # who rolls first, from 0
    player = 0  # who rolled last, from 1; 0 before the first roll
    face = 0  # the last roll; 0 before the first

    def __init__(self, *values: int, **named_values: int) -> None:
        for name, value in zip(self.FIELDS, values):
            setattr(self, name, value)
        for name, value in named_values.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.to_bytes() == other.to_bytes()

    def to_bytes(self) -> bytes:
        return bytes([getattr(self, name) for name in self.FIELDS])

    @property
    def is_available(self) -> bool:
        """Whether set-up offers it."""
        return True

    @property
    def next_player(self) -> int:
        return self.get_player_in_order()

    def get_player_in_order(self) -> int:
        """For an override of `next_player`: MicroPython's super() cannot read a property."""
        return self.player % self.players + 1 if self.player else self.starter_index + 1

    @property
    def outcome(self) -> int:
        """PLAYING, WON or LOST."""
        raise NotImplementedError

    @property
    def is_running(self) -> bool:
        return bool(self.player) and not self.outcome

    @property
    def score(self) -> int:
        """This state's candidate for the record. Lower is better, and 0 is no candidate."""
        return 0

    def roll_die(self, house_rules: HouseRules, rng: RandomChoice) -> Self:
        """Return the next turn of a game that has not ended. Calls `rng` at most once."""
        raise NotImplementedError

    def apply_hooray(self) -> Self:
        """Return the game after a press of HOORAY, or an equal game if it does not apply."""
        raise NotImplementedError

    def create_new_game(self) -> Self:
        """Return an unplayed game with the same options."""
        names = ["starter_index"] + [name for name, _ in self.OPTIONS]
        return type(self)(**{name: getattr(self, name) for name in names})

    def list_options(self) -> Options:
        """Return what set-up offers now, besides the next player."""
        return self.OPTIONS[:1] if self.player else self.OPTIONS

    def with_option(self, name: str, value: int) -> Self:
        """`name` is "next_player", or from `list_options`. Setting "players" starts a new game."""
        if name == "players":
            starter_index = self.starter_index if self.starter_index < value else 0
            return self.create_new_game().replace(players=value, starter_index=starter_index)
        if name != "next_player":
            return self.replace(**{name: value})
        if self.player:
            return self.replace(player=value - 1 or self.players)
        return self.replace(starter_index=value - 1)

    def is_valid(self) -> bool:
        return (
            all([getattr(self, name) in values for name, values in self.OPTIONS])
            and self.starter_index < self.players
            and self.player <= self.players
            and (self.player == 0) == (self.face == 0)
        )


class CountdownGame(Game):
    """A game in which leaves fall from the tree."""

    leaves = 0  # on the tree at the start
    added_leaves = 0  # by a correction; apart from `leaves`, which the next game starts with
    fallen = 0

    @property
    def leaves_left(self) -> int:
        return max(0, self.leaves + self.added_leaves - self.fallen)

    def with_option(self, name: str, value: int) -> Self:
        if name != "leaves_left":
            return super().with_option(name, value)
        return self.replace(
            added_leaves=max(0, value - self.leaves), fallen=max(0, self.leaves - value)
        )

    def is_valid(self) -> bool:
        return super().is_valid() and self.leaves + self.added_leaves <= MAX_LEAVES
