"""Every accepted settings file gives games of bounded length."""

import json
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from leaffall.rules.hamster_clan import MAX_LEAVES, MIN_LEAVES, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.settings.validator import parse_settings
from leaffall_desktop.table import hedgehog_strategy
from leaffall_desktop.table.hamster import HamsterTable
from leaffall_desktop.table.hamster_strategies import STRATEGIES
from leaffall_desktop.table.hedgehog import HedgehogTable
from leaffall_desktop.table.table import Action

from .test_simulated_games import DEFAULT_BURROW, SEEDS, generate_burrow

# Four hedgehogs hold at most 24 leaves without one being full, so the 25th draw ends the game.
MAX_HEDGEHOG_TURNS = 25 * (hedgehog_strategy.MAX_CONSECUTIVE_PULLS + 1)
WIND_ONLY = {"hedgehog_die": ["wind"]}

SETTINGS_DOCUMENTS = st.fixed_dictionaries(
    {
        "hamster_die": st.lists(st.integers(1, 6), min_size=1, max_size=20),
        "hedgehog_die": st.lists(st.sampled_from(["wind", "one", "two"]), min_size=1, max_size=20),
        "leaf_before_first_turn": st.booleans(),
        "wind_takes_from_ownerless": st.booleans(),
    }
)


def parse_house_rules(document):
    return parse_settings(json.dumps(document).encode())


def assert_game_ends(table, strategy, max_turns):
    turn_count = 0
    while choices := table.list_choices():
        if choices == [Action.ROLL]:
            choice = Action.ROLL
            turn_count += 1
            assert turn_count <= max_turns, f"game exceeds max_turns={max_turns}"
        else:
            choice = strategy(table)
        table.apply_choice(choice)
    assert table.game.outcome


def assert_hedgehog_game_ends(document, player_count, seed):
    game = HedgehogHaberdash(player_count)
    table = HedgehogTable(game, parse_house_rules(document), Random(seed))
    assert_game_ends(table, hedgehog_strategy.select_choice, MAX_HEDGEHOG_TURNS)


@given(document=SETTINGS_DOCUMENTS, player_count=st.integers(2, 4), seed=SEEDS)
@example(document=WIND_ONLY, player_count=2, seed=1)
@example(document=WIND_ONLY | {"wind_takes_from_ownerless": True}, player_count=3, seed=1)
@example(document={"hedgehog_die": ["wind"] * 19 + ["one"]}, player_count=4, seed=1)
def test_hedgehog_game_ends_with_any_settings(document, player_count, seed):
    assert_hedgehog_game_ends(document, player_count, seed)


def test_control_wind_only_game_does_not_end_without_pull_limit(monkeypatch):
    monkeypatch.setattr(hedgehog_strategy, "MAX_CONSECUTIVE_PULLS", float("inf"))
    with pytest.raises(AssertionError, match="exceeds max_turns"):
        assert_hedgehog_game_ends(WIND_ONLY, player_count=4, seed=1)


@given(
    document=SETTINGS_DOCUMENTS,
    burrow=st.just(DEFAULT_BURROW) | generate_burrow(),
    strategy_class=st.sampled_from(list(STRATEGIES.values())),
    player_count=st.integers(1, 4),
    leaf_count=st.integers(MIN_LEAVES, MAX_LEAVES),
    seed=SEEDS,
)
def test_hamster_game_ends_with_any_settings_and_burrow(
    document, burrow, strategy_class, player_count, leaf_count, seed
):
    house_rules, rng = parse_house_rules(document), Random(seed)
    table = HamsterTable(HamsterClan(player_count, leaf_count), house_rules, burrow, rng)
    strategy = strategy_class(burrow, house_rules)
    max_turns = leaf_count * player_count + 1  # the last turn only removes the last leaf
    assert_game_ends(table, strategy.choose_move, max_turns)


@pytest.mark.parametrize(
    ("command", "expected_text"),
    [("odds hedgehog --games 20", "turns on average"), ("table hedgehog --auto", "is full.")],
)
def test_command_finishes_with_wind_only_die(leaffall, tmp_path, command, expected_text):
    (tmp_path / "settings.json").write_text(json.dumps(WIND_ONLY))
    result = leaffall(*command.split(), "--seed", 1, "--settings", "settings.json")
    assert result.returncode == 0
    assert expected_text in result.stdout
