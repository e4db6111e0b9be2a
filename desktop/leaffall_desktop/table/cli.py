"""`leaffall table` and `leaffall odds`. Each imports its modules lazily, for a fast start-up."""

import json
import random
from pathlib import Path
from typing import Annotated

import typer

from leaffall.rules import hedgehog_haberdash
from leaffall.rules.hamster_clan import MIN_LEAVES, HamsterClan
from leaffall.rules.limits import MAX_LEAVES, MAX_PLAYERS

from ..errors import UserError
from ..options import SettingsFile, console
from ..settings_file import load_settings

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
    house_rules, loaded_burrow = load_settings(settings), burrow_file.load_burrow(burrow)
    game = HamsterClan(players, leaves)
    table = hamster.HamsterTable(game, house_rules, loaded_burrow, random.Random(seed))
    strategy = hamster_strategies.CarefulStrategy(loaded_burrow, house_rules)
    console.print(f"Burrow: {loaded_burrow.name}")
    game_loop.run_game(table, hamster_view, strategy.choose_move, automatic_players)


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
    game = hedgehog_haberdash.HedgehogHaberdash(players)
    table = hedgehog.HedgehogTable(game, load_settings(settings), random.Random(seed))
    game_loop.run_game(table, hedgehog_view, hedgehog_strategy.select_choice, automatic_players)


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
    from . import burrow_file, charts, odds

    house_rules, loaded_burrow = load_settings(settings), burrow_file.load_burrow(burrow)
    report = odds.compute_hamster_odds(
        players, games, _resolve_seed(seed), house_rules, loaded_burrow
    )
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        console.print(charts.render_hamster_chart(report), soft_wrap=False)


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

    report = odds.compute_hedgehog_odds(
        players, games, _resolve_seed(seed), load_settings(settings)
    )
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        console.print(charts.render_hedgehog_chart(report), soft_wrap=False)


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
