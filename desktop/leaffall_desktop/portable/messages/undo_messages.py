"""Names the step that BACK has undone."""

from leaffall.rules.app_state import AppState
from leaffall.rules.house_rules import HouseRules
from leaffall.rules.undo import CAUSE_RESTORE, CAUSE_ROLL, CAUSE_SETUP

from ..translation import _
from .games import create_messages


def describe_undo(before: AppState, after: AppState, house_rules: HouseRules) -> list[str]:
    """Name the largest change of the step that led from `before` to `after`."""
    cause, game = after.last_cause, after.game
    game_messages = create_messages(game, house_rules)
    if cause == CAUSE_RESTORE:
        return [_("Took back the restore.")]
    if cause == CAUSE_ROLL and game.player:
        sentence = _("Took back player {player}'s roll, which will come again.")
        return [sentence.format(player=game.player)]
    if after.snapshot.game_index != before.snapshot.game_index:
        return [_("Took back the change to {game}.").format(game=game_messages.get_title())]
    if cause == CAUSE_SETUP and game == before.game:
        return [_("Took back the clearing of a record.")]
    if not game.player:
        return [_("Took back the new game.")]
    if cause == CAUSE_SETUP:
        return [_("Took back the correction.")]
    return [game_messages.describe_undo(create_messages(before.game, house_rules))]
