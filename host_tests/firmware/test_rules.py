"""The rules from both rulebooks that the device implements."""

import itertools
from collections import Counter

import pytest

from leaffall.rules.game import PLAYING, WON
from leaffall.rules.games import GAMES
from leaffall.rules.hamster_clan import WINTER, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import ONE_LEAF, TWO_LEAVES, WIND
from leaffall.rules.snapshot import Snapshot
from leaffall.settings import Settings

HOUSE = Settings()


def iterate_turns(game, house_rules=HOUSE):
    while not game.outcome:
        game = game.roll_die(house_rules, max)
        yield game


def count_die_faces(game):
    offered = []
    game.roll_die(HOUSE, lambda faces: offered.extend(faces) or faces[0])
    return Counter(offered)


def test_tree_starts_with_fourteen_leaves():
    assert HamsterClan().leaves_left == 14


def test_hamster_die_has_faces_one_to_six():
    assert count_die_faces(HamsterClan()) == dict.fromkeys(range(1, 7), 1)


def test_hedgehog_die_has_two_of_each_face():
    assert count_die_faces(HedgehogHaberdash()) == {ONE_LEAF: 2, TWO_LEAVES: 2, WIND: 2}


@pytest.mark.parametrize("game", GAMES[:3])
def test_turns_rotate_from_the_starting_player(game):
    played = itertools.islice(iterate_turns(game(players=3)), 7)
    assert [game.player for game in played] == [1, 2, 3, 1, 2, 3, 1]


def test_a_leaf_falls_before_each_turn_of_the_starting_player():
    played = itertools.islice(iterate_turns(HamsterClan()), 5)
    assert [game.leaves_left for game in played] == [13, 13, 12, 12, 11]


@pytest.mark.parametrize("leaf_first", [True, False])
@pytest.mark.parametrize("leaves", range(2, 15))
@pytest.mark.parametrize("players", range(1, 5))
def test_last_leaf_ends_the_game_without_a_roll(players, leaves, leaf_first):
    house_rules = Settings(leaf_before_first_turn=leaf_first)
    *rolls, last = iterate_turns(HamsterClan(players, leaves), house_rules)
    assert len(rolls) == players * (leaves - leaf_first)
    assert (last, last.outcome) == (rolls[-1].replace(fallen=leaves), WINTER)
    assert all(game.is_valid() for game in [*rolls, last])
    assert [game.roll_count for game in [*rolls, last]] == [
        *range(1, len(rolls) + 1),
        len(rolls),
    ]


@pytest.mark.parametrize("players", range(1, 5))
def test_storing_three_tiles_per_player_wins(players):
    game = HamsterClan(players, player=1, face=1, fallen=9, stored=3 * players - 2).apply_hooray()
    assert (game.outcome, game.apply_hooray().outcome) == (PLAYING, WON)


def test_record_is_the_minimum_winning_leaf_count_per_player_count():
    snapshot = Snapshot()
    for players, leaves in [(2, 12), (2, 9), (2, 11), (4, 14)]:
        snapshot = snapshot.with_game(HamsterClan(players, leaves, stored=3 * players))
    assert snapshot.records[0] == (0, 9, 0, 14)


def test_winter_sets_no_record():
    *_, last = iterate_turns(HamsterClan(leaves=5, stored=5))
    assert (last.outcome, Snapshot().with_game(last).record) == (WINTER, 0)


def test_hedgehog_haberdash_ends_only_when_a_hedgehog_is_complete():
    *_, game = itertools.islice(iterate_turns(HedgehogHaberdash()), 200)
    assert (game.outcome, game.apply_hooray().outcome) == (PLAYING, WON)


def test_no_hedgehog_is_complete_before_the_first_roll():
    assert HedgehogHaberdash().apply_hooray().outcome == PLAYING


@pytest.mark.parametrize("leaf_first", [True, False])
def test_changing_leaf_before_first_turn_in_a_running_game_keeps_the_number_of_rolls(leaf_first):
    before, after = (Settings(leaf_before_first_turn=v) for v in (leaf_first, not leaf_first))
    *_, game = itertools.islice(iterate_turns(HamsterClan(4), before), 5)
    game = game.roll_die(after, max)
    for _ in range(9):
        game = game.apply_hooray()
    assert game.stored == 6
