"""The application's state as text: a status, instructions, a hint and a warning.

Every translated message is a whole sentence or label, because word order and inflection differ
between languages.
"""

from leaffall.rules.app_state import AppState
from leaffall.rules.game import WON
from leaffall.rules.undo import CAUSE_PLAY, CAUSE_ROLL
from leaffall.saving.save_manager import SaveManager
from leaffall.ui.application import Application
from leaffall.ui.mode_context import RESTORE, UNDO
from leaffall.ui.panel import BACK, HOORAY

from ..translation import _, ngettext
from . import setup_messages
from .games import create_messages
from .undo_messages import describe_undo


def get_status(app: Application) -> list[str]:
    """Return short sentences, or none while the die tumbles, which would give the face away."""
    if setup := app.open_setup:
        return setup_messages.get_status(*setup, app.house_rules)
    if not app.is_awake:
        return [_("Asleep.")]
    if app.is_revealing and app.game.outcome != WON:
        return []
    game, record = app.game, app.state.snapshot.record
    game_messages = create_messages(game, app.house_rules)
    sentences = describe_correction(app)
    if game.is_running and _has_turn_from_roll(app.state):
        if not (sentences and list_instructions(app)):  # a small phone has no room for all three
            sentences += game_messages.describe_roll()
    elif game.is_running:
        sentences.append(_("{game} goes on.").format(game=game_messages.get_title()))
    elif not game.player:
        sentence = ngettext(
            "{game} for {count} player.", "{game} for {count} players.", game.players
        )
        sentences.append(sentence.format(game=game_messages.get_title(), count=game.players))
    sentences += game_messages.get_status()
    if game.outcome == WON and record:
        sentences.append(game_messages.describe_record(record))
    return sentences


def describe_correction(app: Application) -> list[str]:
    """Return sentences on the last step if it was an undo or a restore."""
    if app.undone_state and app.last_action == UNDO:
        return describe_undo(app.state, app.undone_state, app.house_rules)
    return [_("Brought back an earlier game.")] if app.last_action == RESTORE else []


def list_instructions(app: Application) -> list[tuple[str, str]]:
    """Return what the player does for the face. BACK hides that, unless it undid a HOORAY."""
    game, undone = app.game, app.undone_state
    if not (app.is_awake and game.player) or app.open_setup or app.is_revealing:
        return []
    if game.outcome == WON or (undone and undone.game != game.apply_hooray()):
        return []
    instructions = create_messages(game, app.house_rules).list_instructions()
    return instructions if _has_turn_from_roll(app.state) else []


def _has_turn_from_roll(state: AppState) -> bool:
    """Whether only HOORAY has changed the game since ROLL, by the undo history.

    Otherwise `game.player` may not be who rolled: set-up changes it to choose the next player.
    """
    while state.last_cause != CAUSE_ROLL and (previous := state.undo_step()) is not state:
        if state.game not in (previous.game, previous.game.apply_hooray()):
            return state.last_cause == CAUSE_PLAY  # the last leaf, which draws no face
        state = previous
    return state.last_cause == CAUSE_ROLL or not state.history


def get_hint(app: Application, separator: str = " ") -> str:
    """Return which button to press. `separator` joins the hints on ROLL and on HOORAY."""
    game = app.game
    if setup := app.open_setup:
        return setup_messages.get_hint(setup[1])
    if not app.is_awake:
        return _("Press any button to see the game again.")
    if app.is_prompting:
        return "Let go now to open set-up."  # not translated: the page has no such prompt
    if app.is_revealing:
        return ""  # who is next would give an `again` face away
    if app.rejected_button == BACK and app.state.last_cause is None:
        return _("There is nothing to take back.")
    game_messages = create_messages(game, app.house_rules)
    accepts_hooray = game.apply_hooray() != game
    if app.rejected_button == HOORAY:
        if accepts_hooray:
            return _("Quick presses count only once. Wait a moment before the next Hooray.")
        is_won = game.outcome == WON
        return _("This game is already won.") if is_won else _(game_messages.HOORAY_REJECTION)
    hooray_hint = game_messages.get_hooray_hint() if accepts_hooray else ""
    if game.outcome:
        return hooray_hint or _("Press Roll for another game, or Back to undo the last step.")
    if not game.player:
        return _("Player {player} starts. Press Roll to begin.").format(player=game.next_player)
    return f"{game_messages.describe_next_roll()}{separator}{hooray_hint}".strip()


def get_warning(saves: SaveManager) -> str:
    if saves.is_failing:
        return _("You can play on, but this game is not being saved.")
    if saves.was_rejected:
        return _("The saved game could not be used, so it was set aside and this one is new.")
    return ""
