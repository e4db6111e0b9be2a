"""A test for each rule of Hamster Clan, in the rulebook's order."""

import pytest

from leaffall.rules.game import PLAYING, WON
from leaffall.rules.hamster_clan import WINTER
from leaffall.settings import Settings
from leaffall_desktop.table import burrow_file, hamster, hamster_view
from leaffall_desktop.table.actions import Action, IllegalChoiceError
from leaffall_desktop.table.hamster import Move, list_choices

# carrots - a - home - b - carrot store - c - wheat - wheat store - clover - clover store
CORRIDOR = [
    "carrots",
    "a",
    "home",
    "b",
    "carrot store",
    "c",
    "wheat",
    "wheat store",
    "clover",
    "clover store",
]
DOCUMENT = {
    "spaces": CORRIDOR,
    "living_room": "home",
    "fields": {"carrot": "carrots", "wheat": "wheat", "clover": "clover"},
    "storerooms": {food: f"{food} store" for food in ("carrot", "wheat", "clover")},
    "tunnels": [CORRIDOR],
}
BURROW = burrow_file.parse_burrow(DOCUMENT, "corridor")


def apply_choices(state, *choices):
    for choice in choices:
        state = hamster.apply_choice(state, choice, min)
    return state


def create_state(player_count=2, face=1, burrow=BURROW, leaf_count=14):
    return hamster.create_state(player_count, Settings(hamster_die=(face,)), burrow, leaf_count)


def create_rolled_state(face, burrow=BURROW, **overrides):
    return apply_choices(create_state(2, face, burrow)._replace(**overrides), Action.ROLL)


def get_destinations(state):
    return {move.destination for move in list_choices(state)}


def get_error_message(state, choice):
    with pytest.raises(IllegalChoiceError) as error:
        apply_choices(state, choice)
    return str(error.value)


def play_to_end(state):
    turn_count = 0
    while not state.game.outcome:
        if state.has_rolled:
            turn_count += 1
        state = apply_choices(state, list_choices(state)[0])
    return state, turn_count


def test_initial_state_has_14_leaves():
    assert create_state().game.leaves_left == 14


@pytest.mark.parametrize("player_count", range(1, 5))
def test_fields_start_with_one_tile_of_each_food_per_player(player_count):
    assert sorted(create_state(player_count).field_tiles) == sorted(
        ["carrot", "wheat", "clover"] * player_count
    )


def test_hamsters_start_in_living_room():
    assert create_state(3).positions == ("home",) * 3


def test_five_players_are_rejected():
    with pytest.raises(IllegalChoiceError, match="one to four"):
        create_state(5)


def test_first_choice_is_roll_by_player_1():
    assert (create_state().active_player, list_choices(create_state())) == (1, [Action.ROLL])
    assert "begins with a roll" in get_error_message(create_state(), Move("a"))


def test_move_length_equals_die_face():
    assert "moves exactly its roll" in get_error_message(create_rolled_state(2), Move("b"))
    assert "Move exactly 2" in get_error_message(create_rolled_state(2), Action.ROLL)
    assert apply_choices(create_rolled_state(2), Move("carrot store")).positions == (
        "carrot store",
        "home",
    )


def test_move_can_go_in_either_direction():
    assert get_destinations(create_rolled_state(1)) == {"a", "b"}


def test_move_reverses_only_at_dead_end():
    assert get_destinations(create_rolled_state(2)) == {"carrots", "carrot store"}
    assert get_destinations(create_rolled_state(3)) == {"a", "c"}


@pytest.mark.parametrize("vehicle", ["elevator", "wagon", "gondola", "wheel"])
def test_vehicle_is_one_space_adjacent_to_all_its_stops(vehicle):
    burrow = burrow_file.parse_burrow(
        DOCUMENT | {"vehicles": {vehicle: ["home", "wheat", "clover"]}}, ""
    )
    assert vehicle in get_destinations(create_rolled_state(1, burrow))
    assert {"wheat", "clover"} <= get_destinations(create_rolled_state(2, burrow))
    assert get_destinations(create_rolled_state(1, burrow, positions=(vehicle, vehicle))) == {
        "home",
        "wheat",
        "clover",
    }


def test_taking_tile_on_field_is_optional():
    state = apply_choices(create_rolled_state(2), Move("carrots", taken_tile="carrot"))
    assert (state.carried_tiles, state.field_tiles.count("carrot")) == (("carrot", None), 1)
    assert apply_choices(create_rolled_state(2), Move("carrots")).carried_tiles == (None, None)


def test_taking_tile_requires_landing_on_its_nonempty_field():
    assert "where you land" in get_error_message(
        create_rolled_state(3), Move("a", taken_tile="carrot")
    )
    assert "where you land" in get_error_message(
        create_rolled_state(2), Move("carrots", taken_tile="wheat")
    )
    assert "has any" in get_error_message(
        create_rolled_state(2, field_tiles=("wheat",)), Move("carrots", taken_tile="carrot")
    )


def test_storing_tile_requires_matching_storeroom():
    state = create_rolled_state(2, carried_tiles=("wheat", None))
    assert "its own storeroom" in get_error_message(state, Move("carrot store", stores_tile=True))
    assert apply_choices(state, Move("carrot store")).carried_tiles == ("wheat", None)


def test_taking_second_tile_is_rejected():
    state = create_rolled_state(2, carried_tiles=("wheat", None))
    assert "one tile at a time" in get_error_message(state, Move("carrots", taken_tile="carrot"))


def test_carried_tile_can_be_given_to_hamster_at_destination():
    state = create_rolled_state(1, positions=("a", "home"), carried_tiles=("wheat", None))
    assert apply_choices(state, Move("home", recipient=2)).carried_tiles == (None, "wheat")
    assert apply_choices(state, Move("home")).carried_tiles == ("wheat", None)
    assert "in the room where you land" in get_error_message(state, Move("carrots", recipient=2))
    assert "that you carry" in get_error_message(
        create_rolled_state(1, positions=("a", "home")), Move("home", recipient=2)
    )


def test_giving_tile_to_hamster_with_tile_is_rejected():
    state = create_rolled_state(1, positions=("a", "home"), carried_tiles=("wheat", "clover"))
    assert "empty paws" in get_error_message(state, Move("home", recipient=2))


def test_tile_can_be_taken_after_giving_one_in_same_move():
    state = create_rolled_state(2, positions=("home", "carrots"), carried_tiles=("wheat", None))
    assert apply_choices(
        state, Move("carrots", recipient=2, taken_tile="carrot")
    ).carried_tiles == ("carrot", "wheat")


def test_tile_is_stored_in_matching_storeroom():
    state = apply_choices(
        create_rolled_state(2, carried_tiles=("carrot", None)),
        Move("carrot store", stores_tile=True),
    )
    assert (state.carried_tiles, state.game.stored) == ((None, None), 1)


def test_move_continues_past_storeroom_with_remaining_pips():
    state = create_rolled_state(4, carried_tiles=("carrot", None))
    assert "carrot store" not in get_destinations(state)
    state = apply_choices(state, Move("wheat", stores_tile=True, taken_tile="wheat"))
    assert (state.game.stored, state.carried_tiles) == (1, ("wheat", None))


def test_active_player_rotates_after_each_move():
    state, active_players = create_state(3), []
    for _ in range(4):
        state = apply_choices(state, Action.ROLL)
        state = apply_choices(state, list_choices(state)[0])
        active_players.append(state.active_player)
    assert active_players == [2, 3, 1, 2]


def test_leaf_falls_before_each_turn_of_player_1():
    first = create_rolled_state(1)
    second = apply_choices(first, Move("a"), Action.ROLL)
    third = apply_choices(second, Move("a"), Action.ROLL)
    assert [state.game.leaves_left for state in (first, second, third)] == [13, 13, 12]


def test_storing_last_tile_wins_game():
    game = create_state().game.replace(player=2, face=1, fallen=9, stored=5)
    state = create_rolled_state(2, carried_tiles=("carrot", None), game=game, field_tiles=())
    assert state.game.outcome == PLAYING
    state = apply_choices(state, Move("carrot store", stores_tile=True))
    assert (state.game.outcome, list_choices(state)) == (WON, [])
    assert "over" in get_error_message(state, Action.ROLL)


def test_last_leaf_loses_game_with_unstored_tiles():
    state, turn_count = play_to_end(create_state())
    assert (state.game.outcome, turn_count, list_choices(state)) == (WINTER, 26, [])
    assert "0 of 6" in hamster_view.describe_result(state)


def test_fewer_leaves_reduce_turn_count():
    assert play_to_end(create_state(leaf_count=5))[1] == 8
