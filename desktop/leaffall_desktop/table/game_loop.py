"""Runs one game in the terminal: render the table, list the choices, apply the selected one."""

import sys
from collections.abc import Callable, Collection, Iterator
from typing import Any, Protocol

from rich.text import Text

from ..options import console
from .input_lines import read_lines
from .table import Action, Table

QUIT_ANSWER = "q"


class View[GameTable, Choice](Protocol):
    def render_table(self, table: GameTable) -> Text: ...
    def format_choice(self, table: GameTable, choice: Choice) -> str: ...
    def describe_result(self, table: GameTable) -> str: ...


def run_game[GameTable: Table[Any], Choice](
    table: GameTable,
    view: View[GameTable, Choice],
    strategy: Callable[[GameTable], Choice],
    automatic_players: Collection[int],
) -> None:
    """Play until the game ends or the user quits.

    `strategy` chooses for the player numbers in `automatic_players`; the others are prompted.
    """
    input_lines = read_lines(sys.stdin)
    while choices := table.list_choices():
        if choices == [Action.ROLL]:
            console.print(Text.assemble("\n", view.render_table(table)))
            console.print(f"Player {table.active_player}'s turn.", style="bold")
        else:
            console.print(table.describe_rule(), style="italic")
        if table.active_player in automatic_players:
            choice = choices[0] if len(choices) == 1 else strategy(table)
            console.print(f"> {view.format_choice(table, choice)}")
        else:
            labels = [view.format_choice(table, choice) for choice in choices]
            index = _prompt_for_index(labels, input_lines)
            if index is None:
                console.print("Left before the end.")
                return
            choice = choices[index]
        if description := table.apply_choice(choice):
            console.print(description)
    result = view.describe_result(table)
    console.print(Text.assemble("\n", view.render_table(table), "\n", (result, "bold")))


def _prompt_for_index(labels: list[str], input_lines: Iterator[str]) -> int | None:
    """Return the index of the selected label, or None on `q` or at the end of the input."""
    index_by_answer = {str(index + 1): index for index in range(len(labels))}
    if len(labels) == 1:
        prompt = f"{labels[0]} (Enter, or q to leave) "
        index_by_answer[""] = 0
    else:
        prompt = f"Choose 1 to {len(labels)}, or q to leave: "
        for number, label in enumerate(labels, 1):
            console.print(f"{number:3}. {label}")
    while True:
        console.print(prompt, end="")
        answer = next(input_lines, QUIT_ANSWER).strip().lower()
        if answer == QUIT_ANSWER:
            return None
        if answer in index_by_answer:
            return index_by_answer[answer]
        console.print("That is not one of the choices.")
