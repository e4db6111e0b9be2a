"""Hamster Clan's rules. A turn is a roll and one `Move`. Players are numbered from 1."""

from typing import TYPE_CHECKING, NamedTuple

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.house_rules import HouseRules
from leaffall.rules.limits import MAX_LEAVES
from leaffall.rules.value import replace_item

from .actions import Action, IllegalChoiceError
from .burrow import FOODS, Burrow, Food, Route, Space

if TYPE_CHECKING:
    from leaffall.rules.game import RandomChoice


class Move(NamedTuple):
    destination: Space
    stores_tile: bool = False  # the route visits the carried tile's storeroom
    recipient: int | None = None  # the player who is given the carried tile
    taken_tile: Food | None = None


type Choice = Action | Move


class State(NamedTuple):
    game: HamsterClan
    house_rules: HouseRules
    burrow: Burrow
    positions: tuple[Space, ...]  # by player index
    carried_tiles: tuple[Food | None, ...]  # by player index
    field_tiles: tuple[Food, ...]  # one item per tile that is still on a field
    has_rolled: bool = False

    @property
    def active_player(self) -> int:
        """The player who makes the next choice."""
        return self.game.player if self.has_rolled else self.game.next_player

    def count_stored_tiles(self, food: Food) -> int:
        return self.game.players - self.field_tiles.count(food) - self.carried_tiles.count(food)


def create_state(
    player_count: int, house_rules: HouseRules, burrow: Burrow, leaf_count: int = MAX_LEAVES
) -> State:
    game = HamsterClan(players=player_count, leaves=leaf_count)
    if not game.is_valid():
        raise IllegalChoiceError("Hamster Clan is for one to four players, with 2 to 14 leaves.")
    return State(
        game,
        house_rules,
        burrow,
        positions=(burrow.living_room,) * player_count,
        carried_tiles=(None,) * player_count,
        field_tiles=FOODS * player_count,
    )


def list_choices(state: State) -> list[Choice]:
    """Return the legal choices; the list is empty only when the game has ended."""
    game = state.game
    if game.outcome:
        return []
    if not state.has_rolled:
        return [Action.ROLL]
    player_index = game.player - 1
    routes = state.burrow.find_routes(
        state.positions[player_index], game.face, state.carried_tiles[player_index]
    )
    candidates = (
        Move(route.destination, route.visits_storeroom, recipient, taken_tile)
        for route in routes
        for recipient in (None, *range(1, game.players + 1))
        for taken_tile in (None, *FOODS)
    )
    return [move for move in candidates if not find_violated_rule(state, move)]


def describe_rule(state: State) -> str:
    """Return the rule that determines the current choices, worded for the player."""
    if state.game.outcome:
        return "The game is over once all the food is stored or the last leaf has fallen."
    if not state.has_rolled:
        return "A turn begins with a roll of the die."
    if tile := state.carried_tiles[state.game.player - 1]:
        hint = f"Your {tile} is stored if you reach the {state.burrow.storerooms[tile]} on the way."
    else:
        hint = "Your paws are empty, so you may take a tile if you land on a field."
    return f"Move exactly {state.game.face}, in any direction. {hint}"


def find_violated_rule(state: State, move: Move) -> str | None:
    """Return the first rule that `move` violates, worded for the player, or None if it is legal."""
    game = state.game
    destination, stores_tile, recipient, taken_tile = move
    player_index = game.player - 1
    carried_tile = state.carried_tiles[player_index]
    roll = state.positions[player_index], game.face, carried_tile
    if not state.burrow.has_route(*roll, Route(destination, stores_tile)):
        if not state.burrow.has_route(*roll, Route(destination, not stores_tile)):
            return "A hamster moves exactly its roll, and turns back only at a dead end."
        return "A tile is stored when it reaches its own storeroom, and nowhere else."
    if stores_tile:
        carried_tile = None
    if recipient is not None:
        if not carried_tile:
            return "Only a tile that you carry can be handed over."
        if (
            recipient == game.player
            or not 1 <= recipient <= game.players
            or state.positions[recipient - 1] != destination
        ):
            return "A tile is handed only to another hamster in the room where you land."
        if state.carried_tiles[recipient - 1]:
            return "A tile is handed only to a hamster with empty paws."
        carried_tile = None
    if taken_tile is not None:
        if carried_tile:
            return "A hamster carries only one tile at a time."
        if (
            taken_tile not in state.field_tiles
            or destination not in state.burrow.fields[taken_tile]
        ):
            return "A tile is taken only from the field where you land, while it has any."
    return None


def apply_choice(state: State, choice: Choice, random_choice: RandomChoice) -> State:
    """Return the next state, or raise IllegalChoiceError. `random_choice` rolls the die."""
    game, house_rules, burrow, positions, carried_tiles, field_tiles, has_rolled = state
    has_expected_type = isinstance(choice, Move) if has_rolled else choice is Action.ROLL
    if game.outcome or not has_expected_type:
        raise IllegalChoiceError(describe_rule(state))
    if not isinstance(choice, Move):
        game = game.roll_die(house_rules, random_choice)
        return State(
            game, house_rules, burrow, positions, carried_tiles, field_tiles, has_rolled=True
        )
    if violated_rule := find_violated_rule(state, choice):
        raise IllegalChoiceError(violated_rule)
    destination, stores_tile, recipient, taken_tile = choice
    player_index = game.player - 1
    positions = replace_item(positions, player_index, destination)
    if recipient:
        carried_tiles = replace_item(carried_tiles, recipient - 1, carried_tiles[player_index])
    if stores_tile or recipient or taken_tile:
        carried_tiles = replace_item(carried_tiles, player_index, taken_tile)
    if stores_tile:
        game = game.apply_hooray()
    if taken_tile:
        tile_index = field_tiles.index(taken_tile)
        field_tiles = field_tiles[:tile_index] + field_tiles[tile_index + 1 :]
    return State(game, house_rules, burrow, positions, carried_tiles, field_tiles)
