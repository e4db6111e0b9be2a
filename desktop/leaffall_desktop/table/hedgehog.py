"""Hedgehog Haberdash's rules.

A hedgehog and a colour are both an index into `COLOURS`. Player N owns hedgehog N - 1.
"""

from itertools import combinations
from random import Random
from typing import NamedTuple

from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import TWO_LEAVES, WIND, HouseRules

from .table import Action, IllegalChoiceError, Table

COLOURS = ("red", "blue", "green", "yellow")
FACE_NAMES = ("", "one leaf", "two leaves", "the wind")
HEDGEHOGS = range(len(COLOURS))
SLIT_COUNT = 7
LEAVES_PER_COLOUR_PAIR = 5

type Leaf = tuple[int, int]  # the colours of its two ends


class Insert(NamedTuple):
    """Put the drawn leaf into the first empty slit of `hedgehog`."""

    hedgehog: int


class Pull(NamedTuple):
    hedgehog: int
    slit_index: int


type Choice = Action | Insert | Pull


class HedgehogTable(Table[Choice]):
    def __init__(self, game: HedgehogHaberdash, house_rules: HouseRules, rng: Random) -> None:
        if not game.is_valid():
            raise IllegalChoiceError("Hedgehog Haberdash is for two to four players.")
        self.game, self.house_rules, self.rng = game, house_rules, rng
        self.bag: list[Leaf] = list(combinations(HEDGEHOGS, 2)) * LEAVES_PER_COLOUR_PAIR
        # By hedgehog and slit index; None is an empty slit. A visible end is the hedgehog's colour.
        self.hidden_ends: list[list[int | None]] = [[None] * SLIT_COUNT for _ in HEDGEHOGS]
        self.pending_leaf_count = 0  # leaves still to be drawn or pulled in this turn
        self.drawn_leaf: Leaf | None = None
        self.pulls_since_draw = 0  # by all players
        self.turn_count = 0

    @property
    def active_player(self) -> int:
        return self.game.player if self.pending_leaf_count else self.game.next_player

    def count_leaves(self, hedgehog: int) -> int:
        return SLIT_COUNT - self.hidden_ends[hedgehog].count(None)

    def get_owner(self, hedgehog: int) -> int | None:
        return hedgehog + 1 if hedgehog < self.game.players else None

    def find_fullest_hedgehog(self) -> int:
        return max(HEDGEHOGS, key=self.count_leaves)

    def list_choices(self) -> list[Choice]:
        if self.game.outcome:
            return []
        if not self.pending_leaf_count:
            return [Action.ROLL]
        own_hedgehog = self.game.player - 1
        if self.drawn_leaf:
            if own_hedgehog in self.drawn_leaf:
                return [Insert(own_hedgehog)]
            return [Insert(colour) for colour in self.drawn_leaf]
        if self.game.face != WIND:
            return [Action.DRAW]
        return [Action.DRAW] + [
            Pull(hedgehog, slit_index)
            for hedgehog in HEDGEHOGS
            if hedgehog != own_hedgehog
            if self.get_owner(hedgehog) or self.house_rules.wind_takes_from_ownerless
            for slit_index, end in enumerate(self.hidden_ends[hedgehog])
            if end is not None
        ]

    def describe_rule(self) -> str:
        if self.game.outcome:
            return "The game is over as soon as one hedgehog is full."
        if not self.pending_leaf_count:
            return "A turn begins with a roll of the die."
        colour = COLOURS[self.game.player - 1]
        if self.drawn_leaf and len(self.list_choices()) == 1:
            return f"Your glasses are {colour}, so this leaf is yours."
        if self.drawn_leaf:
            first, second = (COLOURS[end] for end in self.drawn_leaf)
            return f"This leaf has no {colour}, so it goes to the {first} or the {second} hedgehog."
        if self.game.face != WIND:
            return "Leaves come out of the bag one at a time, without looking."
        target = "hedgehog" if self.house_rules.wind_takes_from_ownerless else "player's hedgehog"
        if len(self.list_choices()) == 1:
            return f"No other {target} has a leaf for the wind, so you draw one instead."
        return f"The wind pulls a leaf from another {target}, or you draw one instead."

    def apply_choice(self, choice: Choice) -> str:
        if choice not in self.list_choices():
            raise IllegalChoiceError(self.describe_rule())
        if choice is Action.ROLL:
            self.game = self.game.roll_die(self.house_rules, self.rng.choice)
            self.pending_leaf_count = 2 if self.game.face == TWO_LEAVES else 1
            self.turn_count += 1
            return f"The die shows {FACE_NAMES[self.game.face]}."
        if choice is Action.DRAW:
            first, second = self.drawn_leaf = self.bag.pop(self.rng.randrange(len(self.bag)))
            self.pulls_since_draw = 0
            return f"The leaf is {COLOURS[first]} and {COLOURS[second]}."
        if isinstance(choice, Pull):
            end = self.hidden_ends[choice.hedgehog][choice.slit_index]
            assert end is not None
            self.hidden_ends[choice.hedgehog][choice.slit_index] = None
            self.pulls_since_draw += 1
            self._insert_leaf(end, hidden_end=choice.hedgehog)
            return f"Its hidden end is {COLOURS[end]}, so it lands on the {COLOURS[end]} hedgehog."
        assert self.drawn_leaf
        first, second = self.drawn_leaf
        self._insert_leaf(choice.hedgehog, second if first == choice.hedgehog else first)
        self.drawn_leaf = None
        return ""

    def _insert_leaf(self, hedgehog: int, hidden_end: int) -> None:
        """Fill the first empty slit of `hedgehog`, and end the game if it was the last."""
        ends = self.hidden_ends[hedgehog]
        ends[ends.index(None)] = hidden_end
        self.pending_leaf_count -= 1
        if None not in ends:
            self.game = self.game.apply_hooray()
