"""`leaffall table` and `leaffall odds`. Each imports its modules lazily, for a fast start-up."""

import json
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console, RenderableType

from leaffall.rules import hedgehog_haberdash
from leaffall.rules.hamster_clan import MIN_LEAVES
from leaffall.rules.house_rules import HouseRules
from leaffall.rules.limits import MAX_LEAVES, MAX_PLAYERS

from .. import settings_file
from ..errors import UserError
from ..options import SettingsFile, console

MAX_GAMES = 10_000_000
GENERATED_SEED_LIMIT = 100_000

table_app = typer.Typer(
    help="Play a whole game in the terminal, to learn it.", no_args_is_help=True
)
odds_app = typer.Typer(help="Play many games, and chart who wins.", no_args_is_help=True)

HamsterPlayersOption = Annotated[int, typer.Option(min=1, max=MAX_PLAYERS, help="How many play.")]
HedgehogPlayersOption = Annotated[
    int,
    typer.Option(min=hedgehog_haberdash.MIN_PLAYERS, max=MAX_PLAYERS, help="How many play."),
]
LeavesOption = Annotated[int, typer.Option(min=MIN_LEAVES, max=MAX_LEAVES, help="On the tree.")]
GamesOption = Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many to play.")]
SeedOption = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same games.")]
BurrowOption = Annotated[Path | None, typer.Option(help="Your own board, in place of ours.")]
AutoOption = Annotated[bool, typer.Option("--auto", help="Make every seat automatic.")]
AutoSeatOption = Annotated[
    list[int] | None, typer.Option(help="Make this seat automatic; may be repeated.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of the chart.")]


@table_app.command("hamster")
def play_hamster(
    players: HamsterPlayersOption = 2,
    leaves: LeavesOption = MAX_LEAVES,
    auto: AutoOption = False,
    auto_seat: AutoSeatOption = None,
    seed: SeedOption = None,
    burrow: BurrowOption = None,
    settings: SettingsFile = None,
) -> None:
    """Hamster Clan."""
    from . import burrow_file, game_loop, hamster, hamster_strategies, hamster_view

    automatic_players = _list_automatic_players(players, auto, auto_seat)
    rng = random.Random(seed)
    house_rules = _load_house_rules(settings)
    state = hamster.create_state(players, house_rules, burrow_file.load_burrow(burrow), leaves)
    strategy = hamster_strategies.CarefulStrategy(state.burrow, house_rules, rng)
    console.print(f"Burrow: {state.burrow.name}")
    game_loop.run_game(
        state,
        rules=hamster,
        view=hamster_view,
        strategy=strategy.choose_move,
        automatic_players=automatic_players,
        random_choice=rng.choice,
        console=console,
    )


@table_app.command("hedgehog")
def play_hedgehog(
    players: HedgehogPlayersOption = 2,
    auto: AutoOption = False,
    auto_seat: AutoSeatOption = None,
    seed: SeedOption = None,
    settings: SettingsFile = None,
) -> None:
    """Hedgehog Haberdash."""
    from . import game_loop, hedgehog, hedgehog_strategy, hedgehog_view

    automatic_players = _list_automatic_players(players, auto, auto_seat)
    rng = random.Random(seed)

    def select_choice(state: hedgehog.State) -> hedgehog.Choice:
        visible_state = hedgehog.get_visible_state(state)
        return hedgehog_strategy.select_choice(visible_state, hedgehog.list_choices(state), rng)

    game_loop.run_game(
        hedgehog.create_state(players, _load_house_rules(settings)),
        rules=hedgehog,
        view=hedgehog_view,
        strategy=select_choice,
        automatic_players=automatic_players,
        random_choice=rng.choice,
        console=console,
    )


@odds_app.command("hamster")
def print_hamster_odds(
    players: HamsterPlayersOption = 2,
    games: GamesOption = 10_000,
    seed: SeedOption = None,
    as_json: JsonOption = False,
    burrow: BurrowOption = None,
    settings: SettingsFile = None,
) -> None:
    """Hamster Clan: how few leaves are enough?"""
    from . import burrow_file, charts, hamster_strategies, odds

    house_rules = _load_house_rules(settings)
    loaded_burrow = burrow_file.load_burrow(burrow)
    with _show_progress(games * len(hamster_strategies.STRATEGIES)) as advance_progress:
        report = odds.compute_hamster_odds(
            player_count=players,
            game_count=games,
            seed=_resolve_seed(seed),
            house_rules=house_rules,
            burrow=loaded_burrow,
            on_game_end=advance_progress,
        )
    _print_report(report, as_json, charts.render_hamster_chart)


@odds_app.command("hedgehog")
def print_hedgehog_odds(
    players: HedgehogPlayersOption = 2,
    games: GamesOption = 10_000,
    seed: SeedOption = None,
    as_json: JsonOption = False,
    settings: SettingsFile = None,
) -> None:
    """Hedgehog Haberdash: each seat's chance, and the game's length."""
    from . import charts, odds

    house_rules = _load_house_rules(settings)
    with _show_progress(games) as advance_progress:
        report = odds.compute_hedgehog_odds(
            player_count=players,
            game_count=games,
            seed=_resolve_seed(seed),
            house_rules=house_rules,
            on_game_end=advance_progress,
        )
    _print_report(report, as_json, charts.render_hedgehog_chart)


def _load_house_rules(settings_path: Path | None) -> HouseRules:
    return settings_file.load_settings(settings_path)


def _list_automatic_players(
    player_count: int, all_automatic: bool, auto_seats: list[int] | None
) -> list[int]:
    """Return the player numbers, from 1, that `--auto` and `--auto-seat` select."""
    all_players = list(range(1, player_count + 1))
    selected_players = auto_seats or []
    for player in selected_players:
        if player not in all_players:
            raise UserError(f"There is no seat {player}: --auto-seat takes 1 to {player_count}.")
    return all_players if all_automatic else selected_players


def _resolve_seed(seed: int | None) -> int:
    """Generate a seed if `seed` is None. The report prints it, which makes the run reproducible."""
    return random.randrange(GENERATED_SEED_LIMIT) if seed is None else seed


@contextmanager
def _show_progress(game_count: int) -> Iterator[Callable[[], None]]:
    """Show a progress bar if stderr is a terminal. Yield a callback that adds one game to it."""
    from rich.progress import Progress

    is_disabled = not sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=is_disabled) as progress:
        task_id = progress.add_task("Playing", total=game_count)
        yield lambda: progress.advance(task_id)


def _print_report(
    report: dict[str, Any],
    as_json: bool,
    render_chart: Callable[[dict[str, Any], int], Iterable[RenderableType]],
) -> None:
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        for renderable in render_chart(report, console.width):
            console.print(renderable, soft_wrap=False)
