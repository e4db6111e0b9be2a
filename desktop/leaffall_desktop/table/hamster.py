"""Hamster Clan's rules. A turn is a roll and one `Move`."""

from random import Random
from typing import NamedTuple

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.house_rules import HouseRules

from .burrow import FOODS, Burrow, Food, Space
from .table import Action, IllegalChoiceError, Table


class Move(NamedTuple):
    destination: Space
    stores_tile: bool = False  # the route visits the carried tile's storeroom
    recipient: int | None = None  # the player who is given the carried tile
    taken_tile: Food | None = None


type Choice = Action | Move


class HamsterTable(Table[Choice]):
    def __init__(
        self, game: HamsterClan, house_rules: HouseRules, burrow: Burrow, rng: Random
    ) -> None:
        if not game.is_valid():
            raise IllegalChoiceError(
                "Hamster Clan is for one to four players, with 2 to 14 leaves."
            )
        self.game, self.house_rules, self.burrow, self.rng = game, house_rules, burrow, rng
        self.positions = [burrow.living_room] * game.players  # by player index
        self.carried_tiles: list[Food | None] = [None] * game.players  # by player index
        self.field_tiles = list(FOODS) * game.players  # one item per tile that is still on a field
        self.has_rolled = False

    @property
    def active_player(self) -> int:
        return self.game.player if self.has_rolled else self.game.next_player

    def count_stored_tiles(self, food: Food) -> int:
        return self.game.players - self.field_tiles.count(food) - self.carried_tiles.count(food)

    def get_move_start(self) -> tuple[Space, int, Food | None]:
        """Return the position, the pips and the carried tile of the player who has rolled."""
        player_index = self.game.player - 1
        return self.positions[player_index], self.game.face, self.carried_tiles[player_index]

    def list_choices(self) -> list[Choice]:
        if self.game.outcome:
            return []
        if not self.has_rolled:
            return [Action.ROLL]
        candidates = (
            Move(destination, stores_tile, recipient, taken_tile)
            for destination, stores_tile in self.burrow.find_routes(*self.get_move_start())
            for recipient in (None, *range(1, self.game.players + 1))
            for taken_tile in (None, *FOODS)
        )
        return [move for move in candidates if not self._find_violated_rule(move)]

    def describe_rule(self) -> str:
        if self.game.outcome:
            return "The game is over once all the food is stored or the last leaf has fallen."
        if not self.has_rolled:
            return "A turn begins with a roll of the die."
        if tile := self.carried_tiles[self.game.player - 1]:
            hint = (
                f"Your {tile} is stored if you reach the {self.burrow.storerooms[tile]} on the way."
            )
        else:
            hint = "Your paws are empty, so you may take a tile if you land on a field."
        return f"Move exactly {self.game.face}, in any direction. {hint}"

    def apply_choice(self, choice: Choice) -> str:
        has_expected_type = isinstance(choice, Move) if self.has_rolled else choice is Action.ROLL
        if self.game.outcome or not has_expected_type:
            raise IllegalChoiceError(self.describe_rule())
        if not isinstance(choice, Move):
            return self.roll_die()
        if violated_rule := self._find_violated_rule(choice):
            raise IllegalChoiceError(violated_rule)
        player_index = self.game.player - 1
        self.positions[player_index] = choice.destination
        if choice.recipient:
            self.carried_tiles[choice.recipient - 1] = self.carried_tiles[player_index]
        if choice.stores_tile or choice.recipient or choice.taken_tile:
            self.carried_tiles[player_index] = choice.taken_tile
        if choice.stores_tile:
            self.game = self.game.apply_hooray()
        if choice.taken_tile:
            self.field_tiles.remove(choice.taken_tile)
        self.has_rolled = False
        return ""

    def roll_die(self) -> str:
        """Begin a turn of a running game. If the last leaf falls, no move follows."""
        fallen_count = self.game.fallen
        self.game = self.game.roll_die(self.house_rules, self.rng.choice)
        self.has_rolled = True
        sentences = []
        if self.game.fallen > fallen_count:
            sentences.append("It is the starting player's turn, so a leaf goes to the hedgehog.")
        if self.game.leaves_left:
            sentences.append(f"The die shows {self.game.face}.")
        return " ".join(sentences)

    def _find_violated_rule(self, move: Move) -> str | None:
        """Return the first rule that `move` violates, or None if it is legal."""
        destination, stores_tile, recipient, taken_tile = move
        start, pips, tile = self.get_move_start()
        if not self.burrow.has_route(start, pips, tile, (destination, stores_tile)):
            if not self.burrow.has_route(start, pips, tile, (destination, not stores_tile)):
                return "A hamster moves exactly its roll, and turns back only at a dead end."
            return "A tile is stored when it reaches its own storeroom, and nowhere else."
        has_tile = tile and not stores_tile
        if recipient is not None:
            if not has_tile:
                return "Only a tile that you carry can be handed over."
            is_other_player = recipient != self.game.player and 1 <= recipient <= self.game.players
            if not is_other_player or self.positions[recipient - 1] != destination:
                return "A tile is handed only to another hamster in the room where you land."
            if self.carried_tiles[recipient - 1]:
                return "A tile is handed only to a hamster with empty paws."
        if taken_tile is not None:
            if has_tile and not recipient:
                return "A hamster carries only one tile at a time."
            if taken_tile not in self.burrow.list_foods_at(destination, self.field_tiles):
                return "A tile is taken only from the field where you land, while it has any."
        return None
