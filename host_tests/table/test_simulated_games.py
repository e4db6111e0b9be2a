"""Invariants of complete games, and the firmware's agreement with the complete rules."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import WINTER
from leaffall.settings import Settings
from leaffall.ui.panel import HOORAY, ROLL
from leaffall_desktop.portable.simulator import DOWN, UP, WAIT
from leaffall_desktop.table import burrow_file, hamster, hedgehog
from leaffall_desktop.table.actions import Action
from leaffall_desktop.table.burrow import FOODS
from leaffall_desktop.table.hamster_strategies import STRATEGIES, CarefulStrategy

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


def generate_transitions(rules, state, rng, hamster_strategy=None):
    """Yield (previous state, choice, state) to the game's end. Choices default to random."""
    while not state.game.outcome:
        if hamster_strategy and state.has_rolled:
            choice = hamster_strategy.choose_move(state)
        else:
            choice = rng.choice(rules.list_choices(state))  # IndexError if no choice is legal
        previous_state, state = state, rules.apply_choice(state, choice, rng.choice)
        yield previous_state, choice, state


@given(player_count=st.integers(2, 4), takes_from_ownerless=st.booleans(), seed=SEEDS)
def test_leaves_are_conserved_and_bag_is_never_empty(player_count, takes_from_ownerless, seed):
    house_rules = Settings(wind_takes_from_ownerless=takes_from_ownerless)
    initial_state = hedgehog.create_state(player_count, house_rules)
    for _, _, state in generate_transitions(hedgehog, initial_state, Random(seed)):
        leaves = list(state.bag)
        for colour, ends in enumerate(state.hidden_ends):
            leaves += [(colour, end) for end in ends if end is not None]
        if state.drawn_leaf:
            leaves.append(state.drawn_leaf)
        assert Counter(map(frozenset, leaves)) == Counter(map(frozenset, initial_state.bag))
        assert state.bag


@given(
    player_count=st.integers(1, 4),
    burrow=st.just(DEFAULT_BURROW) | generate_burrow(),
    strategy_class=st.sampled_from([None, *STRATEGIES.values()]),
    seed=SEEDS,
)
def test_tiles_are_conserved_and_strategies_choose_legal_moves(
    player_count, burrow, strategy_class, seed
):
    rng = Random(seed)
    strategy = strategy_class(burrow, DEFAULT_RULES, rng) if strategy_class else None
    initial_state = hamster.create_state(player_count, DEFAULT_RULES, burrow)
    transitions = generate_transitions(hamster, initial_state, rng, strategy)
    for previous_state, choice, state in transitions:
        assert choice in hamster.list_choices(previous_state)
        assert all(0 <= state.count_stored_tiles(food) <= player_count for food in FOODS)
        assert sum(map(state.count_stored_tiles, FOODS)) == state.game.stored


class LockstepDriver(AppDriver):
    """Replays a simulated game on the firmware's application, forcing the same die faces."""

    def replay_transition(self, previous_state, choice, state):
        self._next_face = state.game.face
        if choice is Action.ROLL:
            self._tap_and_wait(ROLL)
        elif state.game != previous_state.game:
            self._tap_and_wait(HOORAY)
        assert self.game == state.game

    def _choose_face(self, faces):
        return self._next_face

    def _tap_and_wait(self, button):
        self.on_update = lambda: None
        for event in (DOWN, button), (WAIT, 50), (UP, button), (WAIT, 3000):
            self.apply_event(*event)


@pytest.mark.slow
def test_firmware_matches_hamster_rules_over_1000_games():
    rng, ending_counts = Random(1), Counter()
    strategy = CarefulStrategy(DEFAULT_BURROW, DEFAULT_RULES, rng)
    for _ in range(1000):
        house_rules = Settings(leaf_before_first_turn=rng.random() < 0.7)
        initial_state = hamster.create_state(
            rng.randint(1, 4), house_rules, DEFAULT_BURROW, leaf_count=rng.randint(2, 14)
        )
        driver = LockstepDriver(initial_state.game, house_rules=house_rules)
        for transition in generate_transitions(hamster, initial_state, rng, strategy):
            driver.replay_transition(*transition)
        ending_counts[driver.game.outcome] += 1
    assert min(ending_counts[WON], ending_counts[WINTER]) > 100


@pytest.mark.slow
def test_firmware_matches_hedgehog_rules_over_1000_games():
    rng = Random(2)
    for _ in range(1000):
        initial_state = hedgehog.create_state(rng.randint(2, 4), DEFAULT_RULES)
        driver = LockstepDriver(initial_state.game)
        for transition in generate_transitions(hedgehog, initial_state, rng):
            driver.replay_transition(*transition)
        assert driver.game.outcome == WON
