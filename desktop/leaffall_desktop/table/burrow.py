"""A burrow as an undirected graph of spaces, and the routes that a roll allows in it."""

import re
from collections import deque
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from itertools import pairwise
from operator import or_

FOODS = ("carrot", "wheat", "clover")
MAX_PIPS = 6

type Space = str
type Food = str
type Route = tuple[Space, bool]  # (destination, whether it visits the carried tile's storeroom)


@dataclass(eq=False)
class Burrow:
    name: str
    living_room: Space
    fields: Mapping[Food, list[Space]]  # all spaces of a field share one pile of tiles
    storerooms: Mapping[Food, Space]
    tunnels: list[list[Space]]
    vehicles: Mapping[Space, list[Space]]  # vehicle -> its stops
    neighbours: dict[Space, list[Space]] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        # Moving a vehicle costs no pip, so it is modelled as one space adjacent to all its stops.
        edges = [(vehicle, stop) for vehicle, stops in self.vehicles.items() for stop in stops]
        edges += [edge for tunnel in self.tunnels for edge in pairwise(tunnel)]
        reversed_edges = [(target, source) for source, target in edges]
        for source, target in dict.fromkeys(edges + reversed_edges):  # deduplicates, in order
            self.neighbours.setdefault(source, []).append(target)

    @cached_property
    def routes(self) -> list[Route]:
        """Every possible route, sorted. Bit `i` of a route mask stands for `routes[i]`."""
        return [(space, flag) for space in sorted(self.neighbours) for flag in (False, True)]

    def list_foods_at(self, space: Space, available_foods: Container[Food]) -> list[Food]:
        return [food for food in FOODS if food in available_foods and space in self.fields[food]]

    def find_routes(self, start: Space, pips: int, carried_tile: Food | None) -> list[Route]:
        """Return the sorted routes of exactly `pips` steps that reverse only at a dead end."""
        bits = f"{self._route_masks[carried_tile][pips][start]:b}"[::-1]
        return [self.routes[match.start()] for match in re.finditer("1", bits)]

    def has_route(self, start: Space, pips: int, carried_tile: Food | None, route: Route) -> bool:
        return bool(self._route_masks[carried_tile][pips][start] & self._route_bits.get(route, 0))

    def reduce_routes[T](
        self,
        values: Mapping[Space, T],
        combine: Callable[[Iterable[T]], T],
        transforms: Mapping[Space, Callable[[T], T]] | None = None,
    ) -> dict[int, dict[Space, T]]:
        """Map pips and start to the combination of the `values` of all the routes' destinations.

        A value passes through the `transforms` of the spaces that its route enters. The time is
        linear in the number of edges, although every space may be a destination of every other.
        """
        edge_targets, edges_by_source, next_edges = self._edge_graph
        edge_transforms = [
            (edge, transforms[target])
            for edge, target in enumerate(edge_targets)
            if transforms and target in transforms
        ]
        results = {}
        # By the first edge of the routes, which are `pips` long.
        edge_values = [values[target] for target in edge_targets]
        for pips in range(1, MAX_PIPS + 1):
            for edge, transform in edge_transforms:
                edge_values[edge] = transform(edge_values[edge])
            get_value = edge_values.__getitem__
            results[pips] = {
                space: combine(map(get_value, edges)) for space, edges in edges_by_source.items()
            }
            if pips < MAX_PIPS:
                edge_values = [combine(map(get_value, edges)) for edges in next_edges]
        return results

    def compute_distances(self, targets: Iterable[Space]) -> dict[Space, int]:
        """Map each space to its step count to the nearest of `targets`; omit unreachable ones."""
        distances = dict.fromkeys(targets, 0)
        queue = deque(distances)
        while queue:
            current = queue.popleft()
            for neighbour in self.neighbours.get(current, ()):
                if neighbour not in distances:
                    distances[neighbour] = distances[current] + 1
                    queue.append(neighbour)
        return distances

    @cached_property
    def _edge_graph(self) -> tuple[list[Space], dict[Space, list[int]], list[list[int]]]:
        """Number the directed edges.

        Return each edge's target, each space's outgoing edges, and the edges that may follow each.
        """
        edges = [(source, target) for source, ends in self.neighbours.items() for target in ends]
        targets = [target for _, target in edges]
        edges_by_source: dict[Space, list[int]] = {space: [] for space in self.neighbours}
        for edge, (source, _) in enumerate(edges):
            edges_by_source[source].append(edge)
        next_edges = [
            [edge for edge in edges_by_source[target] if targets[edge] != source]
            or edges_by_source[target]  # a dead end
            for source, target in edges
        ]
        return targets, edges_by_source, next_edges

    @cached_property
    def _route_bits(self) -> dict[Route, int]:
        return {route: 1 << index for index, route in enumerate(self.routes)}

    @cached_property
    def _route_masks(self) -> dict[Food | None, dict[int, dict[Space, int]]]:
        """By carried tile, pips and start."""
        direct_bits = {space: self._route_bits[(space, False)] for space in self.neighbours}
        visiting_mask = sum(direct_bits.values()) << 1

        def mark_visiting(mask: int) -> int:
            return (mask | mask << 1) & visiting_mask

        compute_masks = partial(self.reduce_routes, direct_bits, partial(reduce, or_))
        return {None: compute_masks()} | {
            food: compute_masks({space: mark_visiting}) for food, space in self.storerooms.items()
        }
