"""Monte Carlo estimates of the odds. Only counters are kept, so memory use is constant.

A `Report` is the document that `--json` prints; docs/table.md lists its keys.
"""

import math
import sys
from collections import Counter
from collections.abc import Iterable
from random import Random
from statistics import NormalDist, fmean
from typing import Any

from rich.console import Console
from rich.progress import track

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import MIN_LEAVES, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import HouseRules
from leaffall.rules.limits import MAX_LEAVES

from . import hedgehog_strategy
from .burrow import Burrow
from .hamster import HamsterTable
from .hamster_strategies import STRATEGIES
from .hedgehog import HedgehogTable

CONFIDENCE = 0.95
PROBABILITY_DECIMALS = 6

type Report = dict[str, Any]
type Estimate = dict[str, float]  # a probability and the bounds of its confidence interval


def estimate_probability(win_count: int, game_count: int) -> Estimate:
    """Use the Wilson score interval, which remains accurate near probabilities of 0 and 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    denominator = game_count + z * z
    centre = (win_count + z * z / 2) / denominator
    variance = win_count * (game_count - win_count) / game_count
    margin = z * math.sqrt(variance + z * z / 4) / denominator
    return {
        "chance": round(win_count / game_count, PROBABILITY_DECIMALS),
        "low": round(max(0, centre - margin), PROBABILITY_DECIMALS),
        "high": round(min(1, centre + margin), PROBABILITY_DECIMALS),
    }


def compute_hamster_odds(
    player_count: int, game_count: int, seed: int, house_rules: HouseRules, burrow: Burrow
) -> Report:
    """Play `game_count` games per strategy, all with `MAX_LEAVES` leaves.

    The strategies ignore the tree, so a game won with N spare leaves also counts as won with up
    to N fewer leaves.
    """
    results = {}
    for name, strategy_class in STRATEGIES.items():
        rng = Random(seed)
        strategy = strategy_class(burrow, house_rules)
        wins_by_leaves = dict.fromkeys(range(MIN_LEAVES, MAX_LEAVES + 1), 0)
        for _ in _track_games(game_count, f"The {name} team"):
            table = HamsterTable(HamsterClan(player_count), house_rules, burrow, rng)
            while not table.game.outcome:
                table.roll_die()
                if table.game.leaves_left:
                    table.apply_choice(strategy.choose_move(table))
            if table.game.outcome == WON:
                for leaf_count in range(MAX_LEAVES - table.game.spare_leaves, MAX_LEAVES + 1):
                    wins_by_leaves[leaf_count] += 1
        results[name] = _summarise_hamster_wins(wins_by_leaves, game_count)
    return _build_report_header(player_count, game_count, seed) | {
        "burrow": burrow.name,
        "note": "These are the odds of two simple strategies on this burrow, not of your family.",
        "teams": results,
    }


def _summarise_hamster_wins(wins_by_leaves: dict[int, int], game_count: int) -> Report:
    even_leaf_counts = [count for count, wins in wins_by_leaves.items() if wins >= game_count / 2]
    return {
        "by_leaves": [
            {"leaves": leaf_count, **estimate_probability(win_count, game_count)}
            for leaf_count, win_count in wins_by_leaves.items()
        ],
        "even_leaves": min(even_leaf_counts, default=None),
    }


def compute_hedgehog_odds(
    player_count: int, game_count: int, seed: int, house_rules: HouseRules
) -> Report:
    rng = Random(seed)
    wins_by_owner: Counter[int | None] = Counter()
    games_by_turns: Counter[int] = Counter()
    for _ in _track_games(game_count, "Playing"):
        table = HedgehogTable(HedgehogHaberdash(player_count), house_rules, rng)
        while not table.game.outcome:
            table.apply_choice(hedgehog_strategy.select_choice(table))
        wins_by_owner[table.get_owner(table.find_fullest_hedgehog())] += 1
        games_by_turns[table.turn_count] += 1
    return _build_report_header(player_count, game_count, seed) | {
        "seats": [
            {"player": player, **estimate_probability(wins_by_owner[player], game_count)}
            for player in range(1, player_count + 1)
        ],
        "ownerless": estimate_probability(wins_by_owner[None], game_count),
        "mean_turns": round(fmean(games_by_turns.elements()), 2),
        "games_by_turns": dict(sorted(games_by_turns.items())),
    }


def _track_games(game_count: int, label: str) -> Iterable[int]:
    """Count up to `game_count`, with a progress bar if stderr is a terminal."""
    console, is_disabled = Console(stderr=True), not sys.stderr.isatty()
    return track(range(game_count), label, console=console, transient=True, disable=is_disabled)


def _build_report_header(player_count: int, game_count: int, seed: int) -> Report:
    return {"players": player_count, "games": game_count, "seed": seed, "confidence": CONFIDENCE}
