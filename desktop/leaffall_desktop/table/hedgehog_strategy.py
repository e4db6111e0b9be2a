"""The strategy of Hedgehog Haberdash's automatic players."""

from .hedgehog import Choice, HedgehogTable, Insert, Pull
from .table import Action

# A pull only moves a leaf between hedgehogs, so with a die of only wind the players could pull
# forever. The rules always allow a draw instead, and the 25th draw fills a hedgehog at the latest.
# The default die almost never reaches this limit. A cycle of 12 pulls and one draw has 13 turns,
# which is coprime with every player count, so the forced draws rotate among the players.
MAX_CONSECUTIVE_PULLS = 12


def select_choice(table: HedgehogTable) -> Choice:
    """Return the best legal choice, breaking ties at random. It reads no hidden end.

    A drawn leaf goes to the hedgehog with fewer leaves. On wind, the player pulls from the
    hedgehog with the most leaves if it has more than the player's own, and otherwise draws.
    After `MAX_CONSECUTIVE_PULLS` the player always draws, so that every game terminates.
    """
    choices = table.list_choices()
    if len(choices) == 1:
        return choices[0]
    if table.pulls_since_draw >= MAX_CONSECUTIVE_PULLS and Action.DRAW in choices:
        return Action.DRAW
    scores = [_score_choice(table, choice) for choice in choices]
    best_score = max(scores)
    return table.rng.choice(
        [choice for choice, score in zip(choices, scores, strict=True) if score == best_score]
    )


def _score_choice(table: HedgehogTable, choice: Choice) -> float:
    match choice:
        case Insert(hedgehog):
            return -table.count_leaves(hedgehog)
        case Pull(hedgehog, _):
            return table.count_leaves(hedgehog)
        case _:
            # The 0.5 ranks a draw above a pull from a hedgehog with equally many leaves.
            return table.count_leaves(table.active_player - 1) + 0.5
