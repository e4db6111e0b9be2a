"""A test for each rule of Hedgehog Haberdash, in the rulebook's order."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from leaffall.rules.game import WON
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import ONE_LEAF, TWO_LEAVES, WIND
from leaffall.settings import Settings
from leaffall_desktop.table import hedgehog_strategy, hedgehog_view
from leaffall_desktop.table.hedgehog import HedgehogTable, Insert, Pull
from leaffall_desktop.table.table import Action, IllegalChoiceError

RED, BLUE, GREEN, YELLOW = range(4)
ROLL, DRAW = Action.ROLL, Action.DRAW


class FirstLeafRandom(Random):
    """Draws the first leaf in the bag."""

    def randrange(self, stop):
        return 0


def apply_choices(table, *choices):
    """Return a copy of `table` after `choices`."""
    table = deepcopy(table)
    for choice in choices:
        table.apply_choice(choice)
    return table


def create_table(player_count, **house_rules):
    game = HedgehogHaberdash(player_count)
    return HedgehogTable(game, Settings(**house_rules), FirstLeafRandom(1))


def create_rolled_table(face, bag=(), player_count=2, red=(), blue=(), green=(), **house_rules):
    """Return the table after player 1 (red) has rolled `face`.

    `bag` holds the leaves to be drawn first. `red`, `blue` and `green` are hidden ends.
    """
    table = create_table(player_count, hedgehog_die=(face,), **house_rules)
    table.bag = [*bag, *table.bag]
    table.hidden_ends = build_hidden_ends(red, blue, green)
    return apply_choices(table, ROLL)


def build_hidden_ends(red=(), blue=(), green=()):
    return [list(ends) + [None] * (7 - len(ends)) for ends in (red, blue, green, ())]


def get_leaf_counts(table):
    return tuple(map(table.count_leaves, range(4)))


def get_error_message(table, choice):
    with pytest.raises(IllegalChoiceError) as error:
        apply_choices(table, choice)
    return str(error.value)


def test_player_n_owns_hedgehog_n_minus_1():
    assert [create_table(4).get_owner(colour) for colour in range(4)] == [1, 2, 3, 4]


def test_two_player_game_has_four_hedgehogs():
    assert get_leaf_counts(create_table(2)) == (0, 0, 0, 0)
    assert [create_table(2).get_owner(colour) for colour in range(4)] == [1, 2, None, None]


@pytest.mark.parametrize("player_count", [1, 5])
def test_player_count_outside_2_to_4_is_rejected(player_count):
    with pytest.raises(IllegalChoiceError, match="two to four"):
        create_table(player_count)


def test_bag_starts_with_five_leaves_per_colour_pair():
    pairs = Counter(map(frozenset, create_table(2).bag))
    assert [(len(pair), count) for pair, count in pairs.items()] == [(2, 5)] * 6


def test_first_choice_is_roll_by_player_1():
    table = create_table(3)
    assert (table.active_player, table.list_choices()) == (1, [ROLL])
    assert "begins with a roll" in get_error_message(table, DRAW)


def test_active_player_rotates_after_each_turn():
    table, active_players = create_rolled_table(ONE_LEAF, player_count=3), []
    for _ in range(4):
        table = apply_choices(table, DRAW)
        table = apply_choices(table, table.list_choices()[0], ROLL)
        active_players.append(table.active_player)
    assert active_players == [2, 3, 1, 2]


def test_one_leaf_face_draws_one_leaf():
    table = apply_choices(create_rolled_table(ONE_LEAF), DRAW, Insert(RED))
    assert (len(table.bag), table.list_choices()) == (29, [ROLL])


def test_two_leaves_face_draws_two_leaves_sequentially():
    table = apply_choices(create_rolled_table(TWO_LEAVES), DRAW)
    assert get_error_message(table, DRAW)
    table = apply_choices(table, Insert(RED), DRAW, Insert(RED))
    assert (len(table.bag), table.active_player) == (28, 2)


def test_drawn_leaf_is_random():
    table = create_rolled_table(ONE_LEAF)
    drawn_leaves = set()
    for seed in range(60):
        table.rng = Random(seed)
        drawn_leaves.add(apply_choices(table, DRAW).drawn_leaf)
    assert (table.list_choices(), len(drawn_leaves)) == ([DRAW], 6)


def test_both_ends_of_drawn_leaf_are_visible():
    table = create_rolled_table(ONE_LEAF, [(BLUE, GREEN)])
    assert table.apply_choice(DRAW) == "The leaf is blue and green."


def test_leaf_with_own_colour_must_go_to_own_hedgehog():
    table = apply_choices(create_rolled_table(ONE_LEAF, [(RED, GREEN)]), DRAW)
    assert table.list_choices() == [Insert(RED)]
    assert get_error_message(table, Insert(GREEN)) == "Your glasses are red, so this leaf is yours."


def test_leaf_without_own_colour_offers_both_matching_hedgehogs():
    table = apply_choices(create_rolled_table(ONE_LEAF, [(BLUE, GREEN)]), DRAW)
    assert table.list_choices() == [Insert(BLUE), Insert(GREEN)]
    assert "the blue or the green" in get_error_message(table, Insert(RED))


def test_leaf_can_be_inserted_into_ownerless_hedgehog():
    table = apply_choices(create_rolled_table(ONE_LEAF, [(BLUE, GREEN)]), DRAW, Insert(GREEN))
    assert get_leaf_counts(table) == (0, 0, 1, 0)


def test_leaf_can_be_inserted_into_opponent_hedgehog():
    table = apply_choices(create_rolled_table(ONE_LEAF, [(BLUE, GREEN)]), DRAW, Insert(BLUE))
    assert get_leaf_counts(table) == (0, 1, 0, 0)


@pytest.mark.parametrize(("visible_end", "hidden_end"), [(BLUE, GREEN), (GREEN, BLUE)])
def test_inserted_leaf_hides_its_non_matching_end(visible_end, hidden_end):
    assert (
        apply_choices(
            create_rolled_table(ONE_LEAF, [(BLUE, GREEN)]), DRAW, Insert(visible_end)
        ).hidden_ends[visible_end][0]
        == hidden_end
    )


def test_wind_offers_pulls_only_from_opponent_hedgehogs():
    table = create_rolled_table(WIND, red=(BLUE,), blue=(RED, GREEN), green=(RED,))
    assert table.list_choices() == [DRAW, Pull(BLUE, 0), Pull(BLUE, 1)]
    for choice in Pull(RED, 0), Pull(GREEN, 0), Pull(BLUE, 2):
        assert "another player's hedgehog" in get_error_message(table, choice)


def test_wind_takes_from_ownerless_adds_ownerless_hedgehogs():
    assert (
        Pull(GREEN, 0)
        in create_rolled_table(WIND, green=(RED,), wind_takes_from_ownerless=True).list_choices()
    )


def test_pull_without_wind_is_rejected():
    assert get_error_message(create_rolled_table(ONE_LEAF, blue=(RED,)), Pull(BLUE, 0))


def test_pull_reveals_hidden_end():
    table = create_rolled_table(WIND, blue=(YELLOW,))
    assert table.apply_choice(Pull(BLUE, 0)).startswith("Its hidden end is yellow")


def test_pulled_leaf_with_own_colour_moves_to_own_hedgehog():
    table = apply_choices(create_rolled_table(WIND, blue=(GREEN, RED)), Pull(BLUE, 1))
    assert (table.hidden_ends, table.active_player) == (
        build_hidden_ends(red=(BLUE,), blue=(GREEN,)),
        2,
    )


@pytest.mark.parametrize("player_count", [2, 3])
def test_pulled_leaf_moves_to_matching_hedgehog_with_or_without_owner(player_count):
    table = apply_choices(
        create_rolled_table(WIND, player_count=player_count, blue=(GREEN, RED)), Pull(BLUE, 0)
    )
    assert table.hidden_ends == build_hidden_ends(blue=(None, RED), green=(BLUE,))


def test_pull_leaves_gap_that_next_insert_fills():
    table = apply_choices(
        create_rolled_table(WIND, [(BLUE, YELLOW)], blue=(GREEN, RED)), Pull(BLUE, 0), ROLL
    )
    assert "blue · ▲ ·" in hedgehog_view.render_table(table).plain
    assert apply_choices(table, DRAW, Insert(BLUE)).hidden_ends[BLUE][:3] == [YELLOW, RED, None]
    table.game = table.game.replace(player=1)
    assert Pull(BLUE, 0) not in table.list_choices()


def test_wind_allows_draw_instead_of_pull():
    table = apply_choices(create_rolled_table(WIND, blue=(RED,)), DRAW, Insert(RED))
    assert (get_leaf_counts(table), table.active_player) == ((1, 1, 0, 0), 2)


def test_wind_without_pullable_leaf_offers_only_draw():
    assert create_rolled_table(WIND).list_choices() == [DRAW]
    assert "draw one instead" in create_rolled_table(WIND).describe_rule()


def test_full_hedgehog_ends_game_before_second_draw():
    table = apply_choices(create_rolled_table(TWO_LEAVES, red=(BLUE,) * 6), DRAW, Insert(RED))
    assert (table.game.outcome, table.find_fullest_hedgehog(), table.list_choices()) == (
        WON,
        RED,
        [],
    )
    assert "over" in get_error_message(table, DRAW)


def test_ownerless_hedgehog_can_win():
    table = apply_choices(create_rolled_table(WIND, blue=(GREEN,), green=(RED,) * 6), Pull(BLUE, 0))
    assert table.find_fullest_hedgehog() == GREEN
    assert table.game.outcome == WON
    assert "no owner" in hedgehog_view.describe_result(table)


def test_hidden_ends_affect_neither_view_nor_strategy():
    def get_observable_output(table):
        choices = table.list_choices()
        selected_choice = hedgehog_strategy.select_choice(table)
        labels = [hedgehog_view.format_choice(table, choice) for choice in choices]
        return (
            get_leaf_counts(table),
            choices,
            selected_choice,
            labels,
            table.describe_rule(),
            hedgehog_view.render_table(table),
        )

    first, second = (
        create_rolled_table(WIND, blue=(RED, GREEN)),
        create_rolled_table(WIND, blue=(YELLOW, RED)),
    )
    assert get_observable_output(first) == get_observable_output(second)
