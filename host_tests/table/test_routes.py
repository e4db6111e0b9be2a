"""Routes in generated burrows: against an enumeration of walks, and their growth with the size."""

import json
import sys
from random import Random

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.settings import Settings
from leaffall_desktop.table.burrow import FOODS
from leaffall_desktop.table.burrow_file import load_burrow
from leaffall_desktop.table.hamster import HamsterTable
from leaffall_desktop.table.hamster_strategies import CarefulStrategy
from leaffall_desktop.table.table import Action

from ..support.burrows import build_dense_burrow


@pytest.fixture
def create_burrow(tmp_path):
    def create_burrow(*arguments):
        (tmp_path / "burrow.json").write_text(json.dumps(build_dense_burrow(*arguments)))
        return load_burrow(tmp_path / "burrow.json")

    return create_burrow


@pytest.mark.parametrize(("space_count", "tunnel_count"), [(2, 1), (9, 1), (5, 2), (14, 2)])
def test_routes_are_the_ends_of_all_legal_walks(create_burrow, space_count, tunnel_count):
    burrow = create_burrow(space_count, tunnel_count)
    for start in burrow.neighbours:
        walks = [[start]]
        for pips in range(1, 7):
            walks = [
                [*walk, space]
                for walk in walks
                for space in burrow.neighbours[walk[-1]]
                if [space] != walk[-2:-1] or len(burrow.neighbours[walk[-1]]) == 1
            ]
            for tile in (None, *FOODS):
                expected = {(walk[-1], burrow.storerooms.get(tile) in walk[1:]) for walk in walks}
                assert burrow.find_routes(start, pips, tile) == sorted(expected)


def count_lines_of_a_first_move(burrow):
    """Count executed lines, which unlike a time do not depend on the machine's load."""
    line_count = 0

    def count_line(frame, event, argument):
        nonlocal line_count
        line_count += 1
        return count_line

    table = HamsterTable(HamsterClan(2), Settings(hamster_die=(6,)), burrow, Random(1))
    table.apply_choice(Action.ROLL)
    previous_tracer = sys.gettrace()
    sys.settrace(count_line)
    try:
        assert CarefulStrategy(burrow, Settings()).choose_move(table)
    finally:
        sys.settrace(previous_tracer)
    return line_count


def test_careful_strategy_is_linear_in_the_number_of_spaces(create_burrow):
    small, large = (count_lines_of_a_first_move(create_burrow(count)) for count in (40, 160))
    assert large < 5 * small
