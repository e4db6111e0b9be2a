"""Renders Hedgehog Haberdash for the terminal, without hidden ends. Implements `game_loop.View`."""

from rich.text import Text

from .hedgehog import COLOURS, SLIT_COUNT, Choice, HedgehogTable, Insert, Pull


def render_table(table: HedgehogTable) -> Text:
    slit_numbers = " ".join(str(index + 1) for index in range(SLIT_COUNT))
    text = Text(f"{'slit':>7} {slit_numbers}\n")
    for hedgehog, colour in enumerate(COLOURS):
        owner = table.get_owner(hedgehog)
        text.append(f"{colour:>7} ", colour)
        for end in table.hidden_ends[hedgehog]:
            text.append("· " if end is None else "▲ ", "dim" if end is None else colour)
        text.append(f" player {owner}\n" if owner else " no owner\n")
    return text + Text(f"{len(table.bag)} leaves in the bag.")


def format_choice(table: HedgehogTable, choice: Choice) -> str:
    match choice:
        case Insert(hedgehog):
            return f"Put it in the {COLOURS[hedgehog]} hedgehog"
        case Pull(hedgehog, slit_index):
            return f"Pull the leaf from slit {slit_index + 1} of the {COLOURS[hedgehog]} hedgehog"
        case _:
            return choice.value


def describe_result(table: HedgehogTable) -> str:
    hedgehog = table.find_fullest_hedgehog()
    owner = table.get_owner(hedgehog)
    result = f"Player {owner} wins!" if owner else "It has no owner, and wins all the same!"
    return f"The {COLOURS[hedgehog]} hedgehog is full. {result}"
