"""Hedgehog Haberdash's rules.

A hedgehog and a colour are both an index into `COLOURS`. Player N owns hedgehog N - 1.
"""

from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import TWO_LEAVES, WIND, HouseRules
from leaffall.rules.value import replace_item

from .actions import Action, IllegalChoiceError

if TYPE_CHECKING:
    from leaffall.rules.game import RandomChoice

COLOURS = ("red", "blue", "green", "yellow")
HEDGEHOGS = range(len(COLOURS))
SLIT_COUNT = 7
LEAVES_PER_COLOUR_PAIR = 5

type Leaf = tuple[int, int]  # the colours of its two ends
type HiddenEnds = tuple[int | None, ...]  # by slit index; None for an empty slit
type AllHiddenEnds = tuple[HiddenEnds, ...]  # by hedgehog

FULL_BAG: tuple[Leaf, ...] = tuple(combinations(HEDGEHOGS, 2)) * LEAVES_PER_COLOUR_PAIR
EMPTY_HEDGEHOG: HiddenEnds = (None,) * SLIT_COUNT


class Insert(NamedTuple):
    """Put the drawn leaf into the first empty slit of `hedgehog`."""

    hedgehog: int


class Pull(NamedTuple):
    hedgehog: int
    slit_index: int


type Choice = Action | Insert | Pull


class State(NamedTuple):
    game: HedgehogHaberdash
    house_rules: HouseRules
    bag: tuple[Leaf, ...] = FULL_BAG
    # The visible end of a leaf always has the hedgehog's own colour.
    hidden_ends: AllHiddenEnds = (EMPTY_HEDGEHOG,) * len(HEDGEHOGS)
    pending_leaf_count: int = 0  # leaves still to be drawn or pulled in this turn
    drawn_leaf: Leaf | None = None
    pulls_since_draw: int = 0  # by all players

    @property
    def active_player(self) -> int:
        """The player who makes the next choice."""
        return self.game.player if self.pending_leaf_count else self.game.next_player


class VisibleState(NamedTuple):
    """The public information. The strategy and the renderer use it, so no hidden end can leak."""

    active_player: int
    player_count: int
    occupied_slits: list[list[bool]]  # by hedgehog, then by slit index
    bag_size: int
    drawn_leaf: Leaf | None
    pulls_since_draw: int

    def count_leaves(self, hedgehog: int) -> int:
        return self.occupied_slits[hedgehog].count(True)


def create_state(player_count: int, house_rules: HouseRules) -> State:
    game = HedgehogHaberdash(player_count)
    if not game.is_valid():
        raise IllegalChoiceError("Hedgehog Haberdash is for two to four players.")
    return State(game, house_rules)


def get_visible_state(state: State) -> VisibleState:
    return VisibleState(
        active_player=state.active_player,
        player_count=state.game.players,
        occupied_slits=[[end is not None for end in ends] for ends in state.hidden_ends],
        bag_size=len(state.bag),
        drawn_leaf=state.drawn_leaf,
        pulls_since_draw=state.pulls_since_draw,
    )


def get_owner(hedgehog: int, player_count: int) -> int | None:
    return hedgehog + 1 if hedgehog < player_count else None


def find_full_hedgehog(state: State) -> int | None:
    for hedgehog in HEDGEHOGS:
        if None not in state.hidden_ends[hedgehog]:
            return hedgehog
    return None


def list_choices(state: State) -> list[Choice]:
    """Return the legal choices; the list is empty only when the game has ended."""
    game = state.game
    if game.outcome:
        return []
    if not state.pending_leaf_count:
        return [Action.ROLL]
    own_hedgehog = game.player - 1
    if state.drawn_leaf:
        if own_hedgehog in state.drawn_leaf:
            return [Insert(own_hedgehog)]
        return [Insert(colour) for colour in state.drawn_leaf]
    if game.face != WIND:
        return [Action.DRAW]
    wind_targets = HEDGEHOGS if state.house_rules.wind_takes_from_ownerless else range(game.players)
    return [Action.DRAW] + [
        Pull(hedgehog, slit_index)
        for hedgehog in wind_targets
        if hedgehog != own_hedgehog
        for slit_index, end in enumerate(state.hidden_ends[hedgehog])
        if end is not None
    ]


def describe_rule(state: State) -> str:
    """Return the rule that determines the current choices, worded for the player."""
    game = state.game
    if game.outcome:
        return "The game is over as soon as one hedgehog is full."
    if not state.pending_leaf_count:
        return "A turn begins with a roll of the die."
    own_colour = COLOURS[game.player - 1]
    if state.drawn_leaf and len(list_choices(state)) == 1:
        return f"Your glasses are {own_colour}, so this leaf is yours."
    if state.drawn_leaf:
        first, second = (COLOURS[end] for end in state.drawn_leaf)
        return f"This leaf has no {own_colour}, so it goes to the {first} or the {second} hedgehog."
    if game.face != WIND:
        return "Leaves come out of the bag one at a time, without looking."
    target = "hedgehog" if state.house_rules.wind_takes_from_ownerless else "player's hedgehog"
    if len(list_choices(state)) == 1:
        return f"No other {target} has a leaf for the wind, so you draw one instead."
    return f"The wind pulls a leaf from another {target}, or you draw one instead."


def apply_choice(state: State, choice: Choice, random_choice: RandomChoice) -> State:
    """Return the next state, or raise IllegalChoiceError. `random_choice` rolls and draws."""
    if choice not in list_choices(state):
        raise IllegalChoiceError(describe_rule(state))
    # Constructing each State directly makes `odds hedgehog` a fifth faster than `_replace` does.
    game, house_rules, bag, hidden_ends, pending_leaf_count, drawn_leaf, pulls_since_draw = state
    if choice is Action.ROLL:
        game = game.roll_die(house_rules, random_choice)
        pending_leaf_count = 2 if game.face == TWO_LEAVES else 1
    elif choice is Action.DRAW:
        index = random_choice(range(len(bag)))
        drawn_leaf = bag[index]
        bag = bag[:index] + bag[index + 1 :]
        pulls_since_draw = 0
    else:
        if isinstance(choice, Pull):
            hidden_ends, leaf = _pull_leaf(hidden_ends, choice)
            _, target = leaf
            pulls_since_draw += 1
        else:
            assert drawn_leaf
            leaf, target = drawn_leaf, choice.hedgehog
            drawn_leaf = None
        hidden_ends = _insert_leaf(hidden_ends, target, leaf)
        pending_leaf_count -= 1
        if None not in hidden_ends[target]:
            game = game.apply_hooray()
            pending_leaf_count = 0
    return State(
        game, house_rules, bag, hidden_ends, pending_leaf_count, drawn_leaf, pulls_since_draw
    )


def _pull_leaf(hidden_ends: AllHiddenEnds, pull: Pull) -> tuple[AllHiddenEnds, Leaf]:
    """Return `hidden_ends` without the leaf, and the leaf as (visible end, revealed end)."""
    revealed_end = hidden_ends[pull.hedgehog][pull.slit_index]
    assert revealed_end is not None
    ends = replace_item(hidden_ends[pull.hedgehog], pull.slit_index, None)
    return replace_item(hidden_ends, pull.hedgehog, ends), (pull.hedgehog, revealed_end)


def _insert_leaf(hidden_ends: AllHiddenEnds, hedgehog: int, leaf: Leaf) -> AllHiddenEnds:
    """Return `hidden_ends` with `leaf` in the first empty slit of `hedgehog`."""
    first_end, second_end = leaf
    hidden_end = second_end if first_end == hedgehog else first_end
    ends = hidden_ends[hedgehog]
    return replace_item(hidden_ends, hedgehog, replace_item(ends, ends.index(None), hidden_end))
