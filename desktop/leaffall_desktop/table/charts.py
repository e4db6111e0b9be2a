"""Renders an odds report as bar charts."""

from collections import Counter
from collections.abc import Iterator

from rich.bar import Bar
from rich.console import RenderableType, group
from rich.table import Column, Table
from rich.text import Text

from ..options import console
from .hedgehog import COLOURS
from .odds import Estimate, Report

TURNS_PER_BIN = 3
MAX_BAR_WIDTH = 32
MIN_WIDTH_FOR_LONG_INTERVALS = 52
STRATEGY_COLOURS = {"careless": "yellow", "careful": "green"}


@group()
def render_hamster_chart(report: Report) -> Iterator[RenderableType]:
    yield _render_title("Hamster Clan", report, game_count_suffix=" for each team")
    yield Text(f"Burrow: {report['burrow']}")
    for name, results in report["teams"].items():
        yield Text(f"\nA {name} team's chance to win", "bold")
        grid = _create_grid()
        for estimate in results["by_leaves"]:
            _add_estimate(grid, f"{estimate['leaves']} leaves", estimate, STRATEGY_COLOURS[name])
        yield grid
        if leaf_count := results["even_leaves"]:
            yield f"An even game: {leaf_count} leaves, the fewest that win half the time."
        else:
            yield "No even game: even the full tree wins less than half the time."
    yield "\n" + report["note"]


@group()
def render_hedgehog_chart(report: Report) -> Iterator[RenderableType]:
    yield _render_title("Hedgehog Haberdash", report)
    yield Text("\nWho wins", "bold")
    grid = _create_grid()
    for estimate, colour in zip(report["seats"], COLOURS, strict=False):
        _add_estimate(grid, f"player {estimate['player']}", estimate, colour)
    if report["players"] < len(COLOURS):
        _add_estimate(grid, "no owner", report["ownerless"], "white")
    yield grid
    yield Text(f"\nA game takes {report['mean_turns']:.1f} turns on average", "bold")
    yield _render_histogram(report)


def _render_title(game_name: str, report: Report, game_count_suffix: str = "") -> Text:
    players = "1 player" if report["players"] == 1 else f"{report['players']} players"
    return Text.assemble(
        (f"{game_name}, {players}\n", "bold"),
        f"{report['games']:,} games{game_count_suffix}, seed {report['seed']}. ",
        f"In brackets: the {report['confidence']:.0%} confidence interval.",
    )


def _create_grid() -> Table:
    """A row is a label, a bar, a percentage and an interval. Only the bar may shrink."""
    label, percentage = Column(justify="right", no_wrap=True), Column(justify="right", no_wrap=True)
    return Table.grid(label, Column(), percentage, Column(no_wrap=True), padding=(0, 1))


def _add_estimate(grid: Table, label: str, estimate: Estimate, colour: str) -> None:
    if console.width < MIN_WIDTH_FOR_LONG_INTERVALS:
        interval = f"({estimate['low'] * 100:.1f}-{estimate['high']:.1%})"
    else:
        interval = f"({estimate['low']:.1%} to {estimate['high']:.1%})"
    bar = Bar(size=1, begin=0, end=estimate["chance"], width=MAX_BAR_WIDTH, color=colour)
    grid.add_row(label, bar, f"{estimate['chance']:.1%}", Text(interval, "dim"))


def _render_histogram(report: Report) -> Table:
    game_counts: Counter[int] = Counter()  # keyed by the bin's lowest turn count
    for turn_count, game_count in report["games_by_turns"].items():
        game_counts[turn_count - turn_count % TURNS_PER_BIN] += game_count
    grid = _create_grid()
    for bin_start, game_count in game_counts.items():
        label = f"{bin_start}-{bin_start + TURNS_PER_BIN - 1}"
        bar = Bar(max(game_counts.values()), 0, game_count, width=MAX_BAR_WIDTH, color="cyan")
        grid.add_row(label, bar, f"{game_count / report['games']:.1%}")
    return grid
