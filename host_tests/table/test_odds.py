from math import comb
from random import Random

import pytest

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import MIN_LEAVES, HamsterClan
from leaffall.settings import Settings
from leaffall_desktop.table import burrow_file, odds
from leaffall_desktop.table.burrow import FOODS
from leaffall_desktop.table.hamster import HamsterTable
from leaffall_desktop.table.hamster_strategies import CarefulStrategy
from leaffall_desktop.table.table import Action

DEFAULT_BURROW = burrow_file.load_burrow(None)
DEFAULT_RULES = Settings()


def compute_team_results(burrow=DEFAULT_BURROW, **options):
    return odds.compute_hamster_odds(house_rules=DEFAULT_RULES, burrow=burrow, **options)["teams"]


@pytest.mark.slow
def test_odds_match_closed_form_for_two_space_burrow():
    """From either space, half of the faces land on the meadow, where a tile is taken. Any next
    roll stores it. L leaves give L - 1 turns, so one player wins if at least three of the first
    L - 2 rolls land on the meadow.
    """
    document = {
        "spaces": ["home", "meadow"],
        "living_room": "home",
        "fields": dict.fromkeys(FOODS, "meadow"),
        "storerooms": dict.fromkeys(FOODS, "home"),
        "tunnels": [["home", "meadow"]],
    }
    burrow = burrow_file.parse_burrow(document, "two spaces")
    for results in compute_team_results(burrow, player_count=1, game_count=20_000, seed=1).values():
        for row in results["by_leaves"]:
            roll_count = row["leaves"] - 2
            winning_sequences = sum(comb(roll_count, hits) for hits in range(3, roll_count + 1))
            expected = winning_sequences / 2**roll_count
            assert row["chance"] == pytest.approx(expected, abs=row["high"] - row["low"])
        assert results["even_leaves"] in (7, 8)  # the probability with 7 leaves is exactly 0.5


@pytest.mark.slow
def test_odds_derived_for_11_leaves_match_games_played_with_11_leaves():
    leaf_count, game_count, rng = 11, 2000, Random(3)
    strategy = CarefulStrategy(DEFAULT_BURROW, DEFAULT_RULES)
    endings = []
    for _ in range(game_count):
        table = HamsterTable(HamsterClan(2, leaf_count), DEFAULT_RULES, DEFAULT_BURROW, rng)
        while not table.game.outcome:
            table.apply_choice(strategy.choose_move(table) if table.has_rolled else Action.ROLL)
        endings.append(table.game.outcome)
    results = compute_team_results(player_count=2, game_count=game_count, seed=4)
    estimate = results["careful"]["by_leaves"][leaf_count - MIN_LEAVES]
    assert estimate["chance"] == pytest.approx(endings.count(WON) / game_count, abs=0.045)


def test_careful_strategy_wins_more_often_than_careless():
    results = compute_team_results(player_count=2, game_count=500, seed=1)
    assert results["careful"]["by_leaves"][-1]["low"] > results["careless"]["by_leaves"][-1]["high"]


@pytest.mark.slow  # importing scipy
@pytest.mark.parametrize(("win_count", "game_count"), [(0, 10), (3, 10), (10, 10), (4321, 10_000)])
def test_confidence_interval_matches_scipy_wilson_interval(win_count, game_count):
    from scipy.stats import binomtest

    actual = odds.estimate_probability(win_count, game_count)
    expected = binomtest(win_count, game_count).proportion_ci(method="wilson")
    assert (actual["low"], actual["high"]) == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize("player_count", [2, 3, 4])
def test_hedgehog_win_probabilities_sum_to_1(player_count):
    report = odds.compute_hedgehog_odds(
        player_count=player_count, game_count=400, seed=1, house_rules=DEFAULT_RULES
    )
    probabilities = [seat["chance"] for seat in report["seats"]]
    assert sum(probabilities) + report["ownerless"]["chance"] == pytest.approx(1)
    assert (report["ownerless"]["chance"] > 0) == (player_count < 4)
    assert sum(report["games_by_turns"].values()) == 400
