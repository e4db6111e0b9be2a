"""Two strategies for Hamster Clan's automatic players.

Neither may read the leaf count: `odds.compute_hamster_odds` depends on that.
"""

from functools import cache, lru_cache
from statistics import fmean

from leaffall.rules.house_rules import HouseRules
from leaffall.rules.limits import MAX_LEAVES

from .burrow import FOODS, Burrow, Food, Route, Space
from .hamster import HamsterTable, Move

# Holds every position of a burrow of 50 spaces. An entry takes up to 8 bytes for each space.
MOVE_CACHE_SIZE = 4096

type FoodSet = frozenset[Food]
type Score = tuple[float, ...]  # compared lexicographically; higher is better


class CarelessStrategy:
    """Stores or takes a tile when the roll allows it, and otherwise moves at random."""

    def __init__(self, burrow: Burrow, house_rules: HouseRules) -> None:
        self.burrow = burrow
        self.die_faces = house_rules.hamster_die
        self._get_best_moves = lru_cache(MOVE_CACHE_SIZE)(self._compute_best_moves)
        self._get_route_scores = cache(self._score_routes)

    def choose_move(self, table: HamsterTable) -> Move:
        moves = self._get_best_moves(*table.get_move_start(), frozenset(table.field_tiles))
        return moves[0] if len(moves) == 1 else table.rng.choice(moves)

    def score_move(self, move: Move, carried_tile: Food | None, available_foods: FoodSet) -> Score:
        return move.stores_tile, bool(move.taken_tile)

    def _compute_best_moves(
        self, start: Space, pips: int, carried_tile: Food | None, available_foods: FoodSet
    ) -> list[Move]:
        route_scores = self._get_route_scores(carried_tile, available_foods)
        routes = self.burrow.find_routes(start, pips, carried_tile)
        candidates = [route_scores[route] for route in routes]
        best_score = max([score for score, _ in candidates])
        return [move for score, moves in candidates if score == best_score for move in moves]

    def _score_routes(
        self, carried_tile: Food | None, available_foods: FoodSet
    ) -> dict[Route, tuple[Score, list[Move]]]:
        """Map each route to the best score of a move along it, and the moves with that score."""
        route_scores = {}
        for route in self.burrow.routes:
            destination, stores_tile = route
            moves = [Move(destination, stores_tile)]
            if stores_tile or not carried_tile:
                foods = self.burrow.list_foods_at(destination, available_foods)
                moves += [Move(destination, stores_tile, taken_tile=food) for food in foods]
            scores = {move: self.score_move(move, carried_tile, available_foods) for move in moves}
            best_score = max(scores.values())
            route_scores[route] = best_score, [move for move in moves if scores[move] == best_score]
        return route_scores


class CarefulStrategy(CarelessStrategy):
    """Also minimises the cost of reaching its next target, and hands a tile over if it can."""

    def __init__(self, burrow: Burrow, house_rules: HouseRules) -> None:
        super().__init__(burrow, house_rules)
        self._storeroom_distances = {
            food: burrow.compute_distances([burrow.storerooms[food]]) for food in FOODS
        }
        self._get_turns_to_field = cache(self._estimate_turns_to_field)

    def choose_move(self, table: HamsterTable) -> Move:
        move = super().choose_move(table)
        if table.carried_tiles[table.game.player - 1] and not move.stores_tile:
            # Any other player moves before this one does again, so handing over saves time.
            for index, position in enumerate(table.positions):
                if position == move.destination and not table.carried_tiles[index]:
                    foods = self.burrow.list_foods_at(position, table.field_tiles)
                    taken_tile = foods[0] if foods else None
                    return Move(position, recipient=index + 1, taken_tile=taken_tile)
        return move

    def score_move(self, move: Move, carried_tile: Food | None, available_foods: FoodSet) -> Score:
        tile_after_move = move.taken_tile or (None if move.stores_tile else carried_tile)
        if tile_after_move:
            cost = float(self._storeroom_distances[tile_after_move][move.destination])
        elif available_foods:
            cost = self._get_turns_to_field(available_foods)[move.destination]
        else:
            cost = 0
        return *super().score_move(move, carried_tile, available_foods), -cost

    def _estimate_turns_to_field(self, available_foods: FoodSet) -> dict[Space, float]:
        """Map each space to the expected number of turns to land on a field of `available_foods`.

        Landing needs an exact roll, so the closest space is not always the best. This is value
        iteration, starting from the distances, with one iteration per round of the longest game.
        """
        targets = {space for food in available_foods for space in self.burrow.fields[food]}
        expected_turns = {
            space: 1 + distance / fmean(self.die_faces)
            for space, distance in self.burrow.compute_distances(targets).items()
        }
        for _ in range(MAX_LEAVES):
            turns_after_landing = expected_turns | dict.fromkeys(targets, 0.0)
            best_turns = self.burrow.reduce_routes(turns_after_landing, min)
            expected_turns = {
                space: 1 + fmean([best_turns[pips][space] for pips in self.die_faces])
                for space in expected_turns
            }
        return expected_turns


STRATEGIES = {"careless": CarelessStrategy, "careful": CarefulStrategy}
