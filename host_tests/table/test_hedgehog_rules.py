"""A test for each rule of Hedgehog Haberdash, in the rulebook's order."""

from collections import Counter
from random import Random

import pytest

from leaffall.rules.game import WON
from leaffall.rules.house_rules import ONE_LEAF, TWO_LEAVES, WIND
from leaffall.settings import Settings
from leaffall_desktop.table import hedgehog, hedgehog_strategy, hedgehog_view
from leaffall_desktop.table.actions import Action, IllegalChoiceError
from leaffall_desktop.table.hedgehog import (
    Insert,
    Pull,
    describe_rule,
    get_visible_state,
    list_choices,
)

RED, BLUE, GREEN, YELLOW = range(4)
ROLL, DRAW = Action.ROLL, Action.DRAW


def apply_choices(state, *choices):
    for choice in choices:
        state = hedgehog.apply_choice(state, choice, min)
    return state


def create_rolled_state(face, bag=(), player_count=2, red=(), blue=(), green=(), **house_rules):
    """Return the state after player 1 (red) has rolled `face`.

    `bag` holds the leaves to be drawn first. `red`, `blue` and `green` are hidden ends.
    """
    state = hedgehog.create_state(player_count, Settings(hedgehog_die=(face,), **house_rules))
    return apply_choices(
        state._replace(bag=(*bag, *state.bag), hidden_ends=build_hidden_ends(red, blue, green)),
        ROLL,
    )


def build_hidden_ends(red=(), blue=(), green=()):
    return tuple(ends + (None,) * (7 - len(ends)) for ends in (red, blue, green, ()))


def get_leaf_counts(state):
    return tuple(map(get_visible_state(state).count_leaves, range(4)))


def get_error_message(state, choice):
    with pytest.raises(IllegalChoiceError) as error:
        apply_choices(state, choice)
    return str(error.value)


def test_player_n_owns_hedgehog_n_minus_1():
    assert [hedgehog.get_owner(colour, player_count=4) for colour in range(4)] == [1, 2, 3, 4]


def test_two_player_game_has_four_hedgehogs():
    assert get_leaf_counts(hedgehog.create_state(2, Settings())) == (0, 0, 0, 0)
    assert [hedgehog.get_owner(colour, player_count=2) for colour in range(4)] == [1, 2, None, None]


@pytest.mark.parametrize("player_count", [1, 5])
def test_player_count_outside_2_to_4_is_rejected(player_count):
    with pytest.raises(IllegalChoiceError, match="two to four"):
        hedgehog.create_state(player_count, Settings())


def test_bag_starts_with_five_leaves_per_colour_pair():
    pairs = Counter(map(frozenset, hedgehog.create_state(2, Settings()).bag))
    assert [(len(pair), count) for pair, count in pairs.items()] == [(2, 5)] * 6


def test_first_choice_is_roll_by_player_1():
    state = hedgehog.create_state(3, Settings())
    assert (state.active_player, list_choices(state)) == (1, [ROLL])
    assert "begins with a roll" in get_error_message(state, DRAW)


def test_active_player_rotates_after_each_turn():
    state, active_players = create_rolled_state(ONE_LEAF, player_count=3), []
    for _ in range(4):
        state = apply_choices(state, DRAW)
        state = apply_choices(state, list_choices(state)[0], ROLL)
        active_players.append(state.active_player)
    assert active_players == [2, 3, 1, 2]


def test_one_leaf_face_draws_one_leaf():
    state = apply_choices(create_rolled_state(ONE_LEAF), DRAW, Insert(RED))
    assert (get_visible_state(state).bag_size, list_choices(state)) == (29, [ROLL])


def test_two_leaves_face_draws_two_leaves_sequentially():
    state = apply_choices(create_rolled_state(TWO_LEAVES), DRAW)
    assert get_error_message(state, DRAW)
    state = apply_choices(state, Insert(RED), DRAW, Insert(RED))
    assert (get_visible_state(state).bag_size, state.active_player) == (28, 2)


def test_drawn_leaf_is_random():
    state = create_rolled_state(ONE_LEAF)
    drawn_leaves = {
        hedgehog.apply_choice(state, DRAW, Random(seed).choice).drawn_leaf for seed in range(60)
    }
    assert (list_choices(state), len(drawn_leaves)) == ([DRAW], 6)


def test_both_ends_of_drawn_leaf_are_visible():
    assert get_visible_state(
        apply_choices(create_rolled_state(ONE_LEAF, [(BLUE, GREEN)]), DRAW)
    ).drawn_leaf == (BLUE, GREEN)


def test_leaf_with_own_colour_must_go_to_own_hedgehog():
    state = apply_choices(create_rolled_state(ONE_LEAF, [(RED, GREEN)]), DRAW)
    assert list_choices(state) == [Insert(RED)]
    assert get_error_message(state, Insert(GREEN)) == "Your glasses are red, so this leaf is yours."


def test_leaf_without_own_colour_offers_both_matching_hedgehogs():
    state = apply_choices(create_rolled_state(ONE_LEAF, [(BLUE, GREEN)]), DRAW)
    assert list_choices(state) == [Insert(BLUE), Insert(GREEN)]
    assert "the blue or the green" in get_error_message(state, Insert(RED))


def test_leaf_can_be_inserted_into_ownerless_hedgehog():
    state = apply_choices(create_rolled_state(ONE_LEAF, [(BLUE, GREEN)]), DRAW, Insert(GREEN))
    assert get_leaf_counts(state) == (0, 0, 1, 0)


def test_leaf_can_be_inserted_into_opponent_hedgehog():
    state = apply_choices(create_rolled_state(ONE_LEAF, [(BLUE, GREEN)]), DRAW, Insert(BLUE))
    assert get_leaf_counts(state) == (0, 1, 0, 0)


@pytest.mark.parametrize(("visible_end", "hidden_end"), [(BLUE, GREEN), (GREEN, BLUE)])
def test_inserted_leaf_hides_its_non_matching_end(visible_end, hidden_end):
    assert (
        apply_choices(
            create_rolled_state(ONE_LEAF, [(BLUE, GREEN)]), DRAW, Insert(visible_end)
        ).hidden_ends[visible_end][0]
        == hidden_end
    )


def test_wind_offers_pulls_only_from_opponent_hedgehogs():
    state = create_rolled_state(WIND, red=(BLUE,), blue=(RED, GREEN), green=(RED,))
    assert list_choices(state) == [DRAW, Pull(BLUE, 0), Pull(BLUE, 1)]
    for choice in Pull(RED, 0), Pull(GREEN, 0), Pull(BLUE, 2):
        assert "another player's hedgehog" in get_error_message(state, choice)


def test_wind_takes_from_ownerless_adds_ownerless_hedgehogs():
    assert Pull(GREEN, 0) in list_choices(
        create_rolled_state(WIND, green=(RED,), wind_takes_from_ownerless=True)
    )


def test_pull_without_wind_is_rejected():
    assert get_error_message(create_rolled_state(ONE_LEAF, blue=(RED,)), Pull(BLUE, 0))


def test_pull_reveals_hidden_end():
    state = create_rolled_state(WIND, blue=(YELLOW,))
    description = hedgehog_view.describe_transition(
        state, Pull(BLUE, 0), apply_choices(state, Pull(BLUE, 0))
    )
    assert description.startswith("Its hidden end is yellow")


def test_pulled_leaf_with_own_colour_moves_to_own_hedgehog():
    state = apply_choices(create_rolled_state(WIND, blue=(GREEN, RED)), Pull(BLUE, 1))
    assert (state.hidden_ends, state.active_player) == (
        build_hidden_ends(red=(BLUE,), blue=(GREEN,)),
        2,
    )


@pytest.mark.parametrize("player_count", [2, 3])
def test_pulled_leaf_moves_to_matching_hedgehog_with_or_without_owner(player_count):
    state = apply_choices(
        create_rolled_state(WIND, player_count=player_count, blue=(GREEN, RED)), Pull(BLUE, 0)
    )
    assert state.hidden_ends == build_hidden_ends(blue=(None, RED), green=(BLUE,))


def test_pull_leaves_gap_that_next_insert_fills():
    state = apply_choices(
        create_rolled_state(WIND, [(BLUE, YELLOW)], blue=(GREEN, RED)), Pull(BLUE, 0), ROLL
    )
    assert "blue · ▲ ·" in hedgehog_view.render_state(state).plain
    assert Pull(BLUE, 0) not in list_choices(state._replace(game=state.game.replace(player=1)))
    assert apply_choices(state, DRAW, Insert(BLUE)).hidden_ends[BLUE][:3] == (YELLOW, RED, None)


def test_wind_allows_draw_instead_of_pull():
    state = apply_choices(create_rolled_state(WIND, blue=(RED,)), DRAW, Insert(RED))
    assert (get_leaf_counts(state), state.active_player) == ((1, 1, 0, 0), 2)


def test_wind_without_pullable_leaf_offers_only_draw():
    assert list_choices(create_rolled_state(WIND)) == [DRAW]
    assert "draw one instead" in describe_rule(create_rolled_state(WIND))


def test_full_hedgehog_ends_game_before_second_draw():
    state = apply_choices(create_rolled_state(TWO_LEAVES, red=(BLUE,) * 6), DRAW, Insert(RED))
    assert (state.game.outcome, hedgehog.find_full_hedgehog(state), list_choices(state)) == (
        WON,
        RED,
        [],
    )
    assert "over" in get_error_message(state, DRAW)


def test_ownerless_hedgehog_can_win():
    state = apply_choices(create_rolled_state(WIND, blue=(GREEN,), green=(RED,) * 6), Pull(BLUE, 0))
    assert hedgehog.find_full_hedgehog(state) == GREEN
    assert "no owner" in hedgehog_view.describe_result(state)


def test_hidden_ends_affect_neither_view_nor_strategy():
    def get_observable_output(state):
        choices = list_choices(state)
        selected_choice = hedgehog_strategy.select_choice(
            get_visible_state(state), choices, Random(1)
        )
        labels = [hedgehog_view.format_choice(state, choice) for choice in choices]
        return (
            get_visible_state(state),
            choices,
            selected_choice,
            labels,
            describe_rule(state),
            hedgehog_view.render_state(state),
        )

    first, second = (
        create_rolled_state(WIND, blue=(RED, GREEN)),
        create_rolled_state(WIND, blue=(YELLOW, RED)),
    )
    assert get_observable_output(first) == get_observable_output(second)
