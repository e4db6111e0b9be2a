"""Monte Carlo estimates of the odds. Only counters are kept, so memory use is constant.

A `Report` is the document that `--json` prints; docs/table.md lists its keys.
"""

import math
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from random import Random
from statistics import NormalDist
from typing import Any, TypedDict

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import MIN_LEAVES
from leaffall.rules.house_rules import HouseRules
from leaffall.rules.limits import MAX_LEAVES

from . import hamster, hedgehog, hedgehog_strategy
from .actions import Action
from .burrow import Burrow
from .hamster_strategies import STRATEGIES, CarelessStrategy

CONFIDENCE = 0.95
PROBABILITY_DECIMALS = 6

type Report = dict[str, Any]


class Estimate(TypedDict):
    """A probability and the bounds of its confidence interval."""

    chance: float
    low: float
    high: float


def estimate_probability(win_count: int, game_count: int) -> Estimate:
    """Use the Wilson score interval, which remains accurate near probabilities of 0 and 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    denominator = game_count + z * z
    centre = (win_count + z * z / 2) / denominator
    variance = win_count * (game_count - win_count) / game_count
    margin = z * math.sqrt(variance + z * z / 4) / denominator
    return Estimate(
        chance=round(win_count / game_count, PROBABILITY_DECIMALS),
        low=round(max(0, centre - margin), PROBABILITY_DECIMALS),
        high=round(min(1, centre + margin), PROBABILITY_DECIMALS),
    )


def simulate_hamster_game(
    state: hamster.State, strategy: CarelessStrategy, rng: Random
) -> hamster.State:
    """Play from `state` to the end, and return the final state."""
    while not state.game.outcome:
        choice = strategy.choose_move(state) if state.has_rolled else Action.ROLL
        state = hamster.apply_choice(state, choice, rng.choice)
    return state


def simulate_hedgehog_game(state: hedgehog.State, rng: Random) -> tuple[hedgehog.State, int]:
    """Play from `state` to the end, and return the final state and the number of turns."""
    turn_count = 0
    while choices := hedgehog.list_choices(state):
        choice = choices[0]
        if len(choices) > 1:
            visible_state = hedgehog.get_visible_state(state)
            choice = hedgehog_strategy.select_choice(visible_state, choices, rng)
        if choice is Action.ROLL:
            turn_count += 1
        state = hedgehog.apply_choice(state, choice, rng.choice)
    return state, turn_count


def compute_hamster_odds(
    *,
    player_count: int,
    game_count: int,
    seed: int,
    house_rules: HouseRules,
    burrow: Burrow,
    on_game_end: Callable[[], None] = lambda: None,
) -> Report:
    """Play `game_count` games per strategy, all with `MAX_LEAVES` leaves.

    The strategies ignore the tree, so a game won with N spare leaves also counts as won with up
    to N fewer leaves.
    """
    initial_state = hamster.create_state(player_count, house_rules, burrow)
    results = {}
    for name, strategy_class in STRATEGIES.items():
        rng = Random(seed)
        strategy = strategy_class(burrow, house_rules, rng)
        wins_by_required_leaves = [0] * (MAX_LEAVES + 1)
        for _ in range(game_count):
            game = simulate_hamster_game(initial_state, strategy, rng).game
            if game.outcome == WON:
                wins_by_required_leaves[game.leaves - game.spare_leaves] += 1
            on_game_end()
        results[name] = _summarise_hamster_wins(wins_by_required_leaves, game_count)
    return _build_report_header(player_count, game_count, seed) | {
        "burrow": burrow.name,
        "note": "These are the odds of two simple strategies on this burrow, not of your family.",
        "teams": results,
    }


def _summarise_hamster_wins(wins_by_required_leaves: list[int], game_count: int) -> Report:
    cumulative_wins = list(accumulate(wins_by_required_leaves))
    leaf_counts = range(MIN_LEAVES, MAX_LEAVES + 1)
    return {
        "by_leaves": [
            {"leaves": leaf_count, **estimate_probability(cumulative_wins[leaf_count], game_count)}
            for leaf_count in leaf_counts
        ],
        "even_leaves": min(
            (count for count in leaf_counts if cumulative_wins[count] >= game_count / 2),
            default=None,
        ),
    }


def compute_hedgehog_odds(
    *,
    player_count: int,
    game_count: int,
    seed: int,
    house_rules: HouseRules,
    on_game_end: Callable[[], None] = lambda: None,
) -> Report:
    rng = Random(seed)
    initial_state = hedgehog.create_state(player_count, house_rules)
    wins_by_owner: Counter[int | None] = Counter()
    games_by_turns: Counter[int] = Counter()
    for _ in range(game_count):
        final_state, turn_count = simulate_hedgehog_game(initial_state, rng)
        winner = hedgehog.find_full_hedgehog(final_state)
        assert winner is not None
        wins_by_owner[hedgehog.get_owner(winner, player_count)] += 1
        games_by_turns[turn_count] += 1
        on_game_end()
    total_turns = sum(turn_count * count for turn_count, count in games_by_turns.items())
    return _build_report_header(player_count, game_count, seed) | {
        "seats": [
            {"player": player, **estimate_probability(wins_by_owner[player], game_count)}
            for player in range(1, player_count + 1)
        ],
        "ownerless": estimate_probability(wins_by_owner[None], game_count),
        "mean_turns": round(total_turns / game_count, 2),
        "games_by_turns": dict(sorted(games_by_turns.items())),
    }


def _build_report_header(player_count: int, game_count: int, seed: int) -> Report:
    return {"players": player_count, "games": game_count, "seed": seed, "confidence": CONFIDENCE}
