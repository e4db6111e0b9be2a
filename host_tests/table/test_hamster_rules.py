"""A test for each rule of Hamster Clan, in the rulebook's order."""

from copy import deepcopy
from random import Random

import pytest

from leaffall.rules.game import PLAYING, WON
from leaffall.rules.hamster_clan import WINTER, HamsterClan
from leaffall.settings import Settings
from leaffall_desktop.table import burrow_file, hamster_view
from leaffall_desktop.table.hamster import HamsterTable, Move
from leaffall_desktop.table.table import Action, IllegalChoiceError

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


def apply_choices(table, *choices):
    """Return a copy of `table` after `choices`."""
    table = deepcopy(table, {id(table.burrow): table.burrow})
    for choice in choices:
        table.apply_choice(choice)
    return table


def create_table(player_count=2, face=1, burrow=BURROW, leaf_count=14):
    game = HamsterClan(player_count, leaf_count)
    return HamsterTable(game, Settings(hamster_die=(face,)), burrow, Random(1))


def create_rolled_table(face, burrow=BURROW, **overrides):
    table = create_table(2, face, burrow)
    vars(table).update(overrides)
    return apply_choices(table, Action.ROLL)


def get_destinations(table):
    return {move.destination for move in table.list_choices()}


def get_error_message(table, choice):
    with pytest.raises(IllegalChoiceError) as error:
        apply_choices(table, choice)
    return str(error.value)


def play_to_end(table):
    turn_count = 0
    while not table.game.outcome:
        if table.has_rolled:
            turn_count += 1
        table = apply_choices(table, table.list_choices()[0])
    return table, turn_count


def test_initial_table_has_14_leaves():
    assert create_table().game.leaves_left == 14


@pytest.mark.parametrize("player_count", range(1, 5))
def test_fields_start_with_one_tile_of_each_food_per_player(player_count):
    assert sorted(create_table(player_count).field_tiles) == sorted(
        ["carrot", "wheat", "clover"] * player_count
    )


def test_hamsters_start_in_living_room():
    assert create_table(3).positions == ["home"] * 3


def test_five_players_are_rejected():
    with pytest.raises(IllegalChoiceError, match="one to four"):
        create_table(5)


def test_first_choice_is_roll_by_player_1():
    assert (create_table().active_player, create_table().list_choices()) == (1, [Action.ROLL])
    assert "begins with a roll" in get_error_message(create_table(), Move("a"))


def test_move_length_equals_die_face():
    assert "moves exactly its roll" in get_error_message(create_rolled_table(2), Move("b"))
    assert "Move exactly 2" in get_error_message(create_rolled_table(2), Action.ROLL)
    assert apply_choices(create_rolled_table(2), Move("carrot store")).positions == [
        "carrot store",
        "home",
    ]


def test_move_can_go_in_either_direction():
    assert get_destinations(create_rolled_table(1)) == {"a", "b"}


def test_move_reverses_only_at_dead_end():
    assert get_destinations(create_rolled_table(2)) == {"carrots", "carrot store"}
    assert get_destinations(create_rolled_table(3)) == {"a", "c"}


@pytest.mark.parametrize("vehicle", ["elevator", "wagon", "gondola", "wheel"])
def test_vehicle_is_one_space_adjacent_to_all_its_stops(vehicle):
    burrow = burrow_file.parse_burrow(
        DOCUMENT | {"vehicles": {vehicle: ["home", "wheat", "clover"]}}, ""
    )
    assert vehicle in get_destinations(create_rolled_table(1, burrow))
    assert {"wheat", "clover"} <= get_destinations(create_rolled_table(2, burrow))
    assert get_destinations(create_rolled_table(1, burrow, positions=[vehicle, vehicle])) == {
        "home",
        "wheat",
        "clover",
    }


def test_taking_tile_on_field_is_optional():
    table = apply_choices(create_rolled_table(2), Move("carrots", taken_tile="carrot"))
    assert (table.carried_tiles, table.field_tiles.count("carrot")) == (["carrot", None], 1)
    assert apply_choices(create_rolled_table(2), Move("carrots")).carried_tiles == [None, None]


def test_taking_tile_requires_landing_on_its_nonempty_field():
    assert "where you land" in get_error_message(
        create_rolled_table(3), Move("a", taken_tile="carrot")
    )
    assert "where you land" in get_error_message(
        create_rolled_table(2), Move("carrots", taken_tile="wheat")
    )
    assert "has any" in get_error_message(
        create_rolled_table(2, field_tiles=["wheat"]), Move("carrots", taken_tile="carrot")
    )


def test_storing_tile_requires_matching_storeroom():
    table = create_rolled_table(2, carried_tiles=["wheat", None])
    assert "its own storeroom" in get_error_message(table, Move("carrot store", stores_tile=True))
    assert apply_choices(table, Move("carrot store")).carried_tiles == ["wheat", None]


def test_taking_second_tile_is_rejected():
    table = create_rolled_table(2, carried_tiles=["wheat", None])
    assert "one tile at a time" in get_error_message(table, Move("carrots", taken_tile="carrot"))


def test_carried_tile_can_be_given_to_hamster_at_destination():
    table = create_rolled_table(1, positions=["a", "home"], carried_tiles=["wheat", None])
    assert apply_choices(table, Move("home", recipient=2)).carried_tiles == [None, "wheat"]
    assert apply_choices(table, Move("home")).carried_tiles == ["wheat", None]
    assert "in the room where you land" in get_error_message(table, Move("carrots", recipient=2))
    assert "that you carry" in get_error_message(
        create_rolled_table(1, positions=["a", "home"]), Move("home", recipient=2)
    )


def test_giving_tile_to_hamster_with_tile_is_rejected():
    table = create_rolled_table(1, positions=["a", "home"], carried_tiles=["wheat", "clover"])
    assert "empty paws" in get_error_message(table, Move("home", recipient=2))


def test_tile_can_be_taken_after_giving_one_in_same_move():
    table = create_rolled_table(2, positions=["home", "carrots"], carried_tiles=["wheat", None])
    assert apply_choices(
        table, Move("carrots", recipient=2, taken_tile="carrot")
    ).carried_tiles == ["carrot", "wheat"]


def test_tile_is_stored_in_matching_storeroom():
    table = apply_choices(
        create_rolled_table(2, carried_tiles=["carrot", None]),
        Move("carrot store", stores_tile=True),
    )
    assert (table.carried_tiles, table.game.stored) == ([None, None], 1)


def test_move_continues_past_storeroom_with_remaining_pips():
    table = create_rolled_table(4, carried_tiles=["carrot", None])
    assert "carrot store" not in get_destinations(table)
    table = apply_choices(table, Move("wheat", stores_tile=True, taken_tile="wheat"))
    assert (table.game.stored, table.carried_tiles) == (1, ["wheat", None])


def test_active_player_rotates_after_each_move():
    table, active_players = create_table(3), []
    for _ in range(4):
        table = apply_choices(table, Action.ROLL)
        table = apply_choices(table, table.list_choices()[0])
        active_players.append(table.active_player)
    assert active_players == [2, 3, 1, 2]


def test_leaf_falls_before_each_turn_of_player_1():
    first = create_rolled_table(1)
    second = apply_choices(first, Move("a"), Action.ROLL)
    third = apply_choices(second, Move("a"), Action.ROLL)
    assert [table.game.leaves_left for table in (first, second, third)] == [13, 13, 12]


def test_storing_last_tile_wins_game():
    game = create_table().game.replace(player=2, face=1, fallen=9, stored=5)
    table = create_rolled_table(2, carried_tiles=["carrot", None], game=game, field_tiles=[])
    assert table.game.outcome == PLAYING
    table = apply_choices(table, Move("carrot store", stores_tile=True))
    assert (table.game.outcome, table.list_choices()) == (WON, [])
    assert "over" in get_error_message(table, Action.ROLL)


def test_last_leaf_loses_game_with_unstored_tiles():
    table, turn_count = play_to_end(create_table())
    assert (table.game.outcome, turn_count, table.list_choices()) == (WINTER, 26, [])
    assert "0 of 6" in hamster_view.describe_result(table)


def test_fewer_leaves_reduce_turn_count():
    assert play_to_end(create_table(leaf_count=5))[1] == 8
