"""Renders Hamster Clan for the terminal. Implements `game_loop.View`."""

from rich.text import Text

from leaffall.rules.game import WON

from ..terminal.drawing import PLAYER_STYLES
from .burrow import FOODS, Space
from .hamster import Choice, HamsterTable, Move

FOOD_STYLES = {"carrot": "dark_orange", "wheat": "gold1", "clover": "green3"}


def render_table(table: HamsterTable) -> Text:
    game, burrow = table.game, table.burrow
    lines = [
        Text(" ─ ").join(_render_space(table, space) for space in tunnel)
        for tunnel in burrow.tunnels
    ]
    lines += [
        _render_space(table, vehicle) + Text(f" stops at {', '.join(stops)}", "dim")
        for vehicle, stops in burrow.vehicles.items()
    ]
    for food in FOODS:
        carriers = [
            f"player {player}" for player, tile in enumerate(table.carried_tiles, 1) if tile == food
        ]
        status = (
            f"{table.field_tiles.count(food)} on the field, {table.count_stored_tiles(food)} stored"
        )
        if carriers:
            status += f", carried by {' and '.join(carriers)}"
        lines.append(Text.assemble((f"{food:>7} ", FOOD_STYLES[food]), status))
    tree = Text.assemble(("♣" * game.leaves_left, "green"), ("·" * game.fallen, "dim"))
    lines.append(Text.assemble("   tree ", tree, " ", _format_leaves(game.leaves_left)))
    return Text("\n").join(lines)


def _render_space(table: HamsterTable, space: Space) -> Text:
    burrow = table.burrow
    foods = [food for food in FOODS if space in (*burrow.fields[food], burrow.storerooms[food])]
    text = Text.assemble((space, FOOD_STYLES[foods[0]] if foods else ""))
    for player_index, position in enumerate(table.positions):
        if position == space:
            text.append(f"[{player_index + 1}]", f"bold reverse {PLAYER_STYLES[player_index]}")
    return text


def format_choice(table: HamsterTable, choice: Choice) -> str:
    if not isinstance(choice, Move):
        return choice.value
    carried_tile = table.carried_tiles[table.active_player - 1]
    clauses = []
    if choice.stores_tile:
        clauses.append(f"store the {carried_tile}")
    clauses.append(f"go to the {choice.destination}")
    if choice.recipient:
        clauses.append(f"hand the {carried_tile} to player {choice.recipient}")
    if choice.taken_tile:
        clauses.append(f"take a {choice.taken_tile} tile")
    return ", ".join(clauses).capitalize()


def describe_result(table: HamsterTable) -> str:
    game = table.game
    if game.outcome == WON:
        spare_leaves = _format_leaves(game.spare_leaves)
        return f"All the food is stored, with {spare_leaves} to spare. You win!"
    return f"The last leaf has fallen. {game.stored} of {game.food_tiles} food tiles are stored."


def _format_leaves(count: int) -> str:
    return "1 leaf" if count == 1 else f"{count} leaves"
