"""Names the step that BACK has undone."""

from leaffall.rules.app_state import AppState
from leaffall.rules.game import WON, Game
from leaffall.rules.house_rules import HouseRules
from leaffall.rules.undo import CAUSE_PLAY, CAUSE_RESTORE, CAUSE_ROLL

from ..translation import _
from .game_messages import GameMessages
from .games import create_messages


def describe_undo(before: AppState, after: AppState, house_rules: HouseRules) -> list[str]:
    """Name the changes of the step that led from `before` to `after`."""
    cause, game = after.last_cause, after.game
    game_messages = create_messages(game, house_rules)
    if cause == CAUSE_RESTORE:
        return [_("Took back the restore.")]
    if cause == CAUSE_ROLL and game.player:
        sentence = _("Took back player {player}'s roll, which will come again.")
        repeated = before.game.roll_die(
            house_rules, lambda die: game.face if game.face in die else 0
        )
        if repeated.face != game.face:  # the die has been edited since
            sentence = _("Took back player {player}'s roll.")
        return [sentence.format(player=game.player)]
    if cause == CAUSE_PLAY and game != before.game.apply_hooray():
        return [_("Took back the last leaf.")]
    if cause == CAUSE_PLAY:
        return [_("Took back the win.") if game.outcome == WON else _(game_messages.HOORAY_UNDO)]
    sentences = [] if game == before.game else _describe_setup(before.game, game_messages)
    if after.snapshot.records != before.snapshot.records:
        sentences.append(_("Took back the clearing of a record."))
    return sentences


def _describe_setup(before: Game, after: GameMessages) -> list[str]:
    game = after.game
    if type(game) is not type(before):
        return [_("Took back the change to {game}.").format(game=after.get_title())]
    before = before if game.player else before.create_new_game()
    # Translators: `field` is a label in the set-up dialog, such as "Players" or "Who starts".
    sentence = _("Took back the change to “{field}”.")
    return [
        sentence.format(field=after.get_option_label(name))
        for name, _values in game.list_options() + (("next_player", ()),)
        if getattr(before, name) != getattr(game, name)
    ] or [_("Took back the new game.")]
