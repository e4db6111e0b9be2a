"""Invariants of complete games, and the firmware's agreement with the complete rules."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import WINTER, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.settings import Settings
from leaffall.ui.panel import HOORAY, ROLL
from leaffall_desktop.portable.simulator import DOWN, UP, WAIT
from leaffall_desktop.table import burrow_file
from leaffall_desktop.table.burrow import FOODS
from leaffall_desktop.table.hamster import HamsterTable
from leaffall_desktop.table.hamster_strategies import STRATEGIES, CarefulStrategy
from leaffall_desktop.table.hedgehog import HedgehogTable
from leaffall_desktop.table.table import Action

from ..support.app_driver import AppDriver

DEFAULT_BURROW = burrow_file.load_burrow(None)
DEFAULT_RULES = Settings()
SEEDS = st.integers(0, 10**6)


@st.composite
def generate_burrow(draw):
    spaces = [f"room {number}" for number in range(draw(st.integers(2, 8)))]
    any_space = st.sampled_from(spaces)
    spanning_tree = [
        [spaces[index], draw(st.sampled_from(spaces[:index]))] for index in range(1, len(spaces))
    ]
    document = {
        "spaces": spaces,
        "living_room": draw(any_space),
        "fields": {food: draw(any_space) for food in FOODS},
        "storerooms": {food: draw(any_space) for food in FOODS},
        "tunnels": spanning_tree,
        "vehicles": {"wagon": draw(st.lists(any_space, min_size=2, max_size=3, unique=True))},
    }
    return burrow_file.parse_burrow(document, "generated")


def generate_transitions(table, hamster_strategy=None):
    """Yield (legal choices, applied choice) to the game's end. Choices default to random."""
    while not table.game.outcome:
        choices = table.list_choices()
        if hamster_strategy and table.has_rolled:
            choice = hamster_strategy.choose_move(table)
        else:
            choice = table.rng.choice(choices)  # IndexError if no choice is legal
        table.apply_choice(choice)
        yield choices, choice


@given(player_count=st.integers(2, 4), takes_from_ownerless=st.booleans(), seed=SEEDS)
def test_leaves_are_conserved_and_bag_is_never_empty(player_count, takes_from_ownerless, seed):
    house_rules = Settings(wind_takes_from_ownerless=takes_from_ownerless)
    table = HedgehogTable(HedgehogHaberdash(player_count), house_rules, Random(seed))
    initial_bag = list(table.bag)
    for _ in generate_transitions(table):
        leaves = list(table.bag)
        for colour, ends in enumerate(table.hidden_ends):
            leaves += [(colour, end) for end in ends if end is not None]
        if table.drawn_leaf:
            leaves.append(table.drawn_leaf)
        assert Counter(map(frozenset, leaves)) == Counter(map(frozenset, initial_bag))
        assert table.bag


@given(
    player_count=st.integers(1, 4),
    burrow=st.just(DEFAULT_BURROW) | generate_burrow(),
    strategy_class=st.sampled_from([None, *STRATEGIES.values()]),
    seed=SEEDS,
)
def test_tiles_are_conserved_and_strategies_choose_legal_moves(
    player_count, burrow, strategy_class, seed
):
    strategy = strategy_class(burrow, DEFAULT_RULES) if strategy_class else None
    table = HamsterTable(HamsterClan(player_count), DEFAULT_RULES, burrow, Random(seed))
    for legal_choices, choice in generate_transitions(table, strategy):
        assert choice in legal_choices
        assert all(0 <= table.count_stored_tiles(food) <= player_count for food in FOODS)
        assert sum(map(table.count_stored_tiles, FOODS)) == table.game.stored


class LockstepDriver(AppDriver):
    """Replays a simulated game on the firmware's application, forcing the same die faces."""

    def replay_transition(self, choice, game):
        self._next_face = game.face
        if choice is Action.ROLL:
            self._tap_and_wait(ROLL)
        elif game != self.game:
            self._tap_and_wait(HOORAY)
        assert self.game == game

    def _choose_face(self, faces):
        return self._next_face

    def _tap_and_wait(self, button):
        self.on_update = lambda: None
        for event in (DOWN, button), (WAIT, 50), (UP, button), (WAIT, 3000):
            self.apply_event(*event)


@pytest.mark.slow
def test_firmware_matches_hamster_rules_over_1000_games():
    rng, ending_counts = Random(1), Counter()
    strategy = CarefulStrategy(DEFAULT_BURROW, DEFAULT_RULES)
    for _ in range(1000):
        house_rules = Settings(leaf_before_first_turn=rng.random() < 0.7)
        game = HamsterClan(players=rng.randint(1, 4), leaves=rng.randint(2, 14))
        table = HamsterTable(game, house_rules, DEFAULT_BURROW, rng)
        driver = LockstepDriver(game, house_rules=house_rules)
        for _, choice in generate_transitions(table, strategy):
            driver.replay_transition(choice, table.game)
        ending_counts[driver.game.outcome] += 1
    assert min(ending_counts[WON], ending_counts[WINTER]) > 100


@pytest.mark.slow
def test_firmware_matches_hedgehog_rules_over_1000_games():
    rng = Random(2)
    for _ in range(1000):
        table = HedgehogTable(HedgehogHaberdash(rng.randint(2, 4)), DEFAULT_RULES, rng)
        driver = LockstepDriver(table.game)
        for _, choice in generate_transitions(table):
            driver.replay_transition(choice, table.game)
        assert driver.game.outcome == WON
