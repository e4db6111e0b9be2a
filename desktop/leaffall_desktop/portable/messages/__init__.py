"""The application's state as text: a status, instructions, a hint and a warning.

Every translated message is a whole sentence or label, because word order and inflection differ
between languages.
"""

from leaffall.rules.app_state import AppState
from leaffall.rules.game import WON
from leaffall.rules.undo import CAUSE_PLAY, CAUSE_RESTORE, CAUSE_SETUP
from leaffall.saving.save_manager import SaveManager
from leaffall.ui.application import Application
from leaffall.ui.mode_context import PLAY, RESTORE
from leaffall.ui.panel import BACK, HOORAY

from ..translation import _, ngettext
from . import setup_messages
from .games import create_messages
from .undo_messages import describe_undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .game_messages import Instruction


def get_status(app: Application) -> list[str]:
    """Return short sentences, or none while the die tumbles, which would give the face away."""
    if setup := app.open_setup:
        return setup_messages.get_status(*setup, app.house_rules)
    if not app.is_awake:
        return [_("Asleep.")]
    if app.is_revealing:
        return []
    game, record = app.game, app.state.snapshot.record
    game_messages = create_messages(game, app.house_rules)
    sentences = describe_correction(app)
    if not game.player:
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
    if app.undone_state:
        return describe_undo(app.state, app.undone_state, app.house_rules)
    is_restored = app.last_action == RESTORE
    return [_("Brought back an earlier game.")] if is_restored else []


def list_instructions(app: Application) -> "list[Instruction]":
    """Return what the player does for the face. Only a roll or HOORAY leaves that to do."""
    is_face_visible = app.is_awake and not (app.open_setup or app.is_revealing)
    if not is_face_visible or not app.game.player or app.last_action != PLAY:
        return []
    if _is_set_up_since_roll(app.state):
        return []
    return create_messages(app.game, app.house_rules).list_instructions()


def _is_set_up_since_roll(state: AppState) -> bool:
    """Reads the undo history, so that a reload or a HOORAY repeats no instruction."""
    while state.last_cause == CAUSE_PLAY and state.game.is_running:
        state, later_state = state.undo_step(), state
        if state is later_state:
            break
    return state.last_cause in (CAUSE_SETUP, CAUSE_RESTORE)


def get_hint(app: Application, separator: str = " ") -> str:
    """Return which button to press. `separator` joins the hints on ROLL and on HOORAY."""
    game = app.game
    if setup := app.open_setup:
        return setup_messages.get_hint(setup[1])
    if not app.is_awake:
        return _("Press any button to see the game again.")
    if app.is_prompting:
        return setup_messages.RELEASE_HINT
    game_messages = create_messages(game, app.house_rules)
    if app.rejected_button == BACK:
        return _("There is nothing to take back.")
    if app.rejected_button == HOORAY:
        return (
            _("This game is already won.")
            if game.outcome == WON
            else game_messages.explain_hooray()
        )
    hooray_hint = game_messages.get_hooray_hint() if game.apply_hooray() != game else ""
    if game.outcome:
        return hooray_hint or _("Press Roll for another game, or Back to undo the ending.")
    if not game.player:
        return _("Player {player} starts. Press Roll to begin.").format(player=game.next_player)
    return f"{game_messages.describe_next_roll()}{separator}{hooray_hint}".strip()


def get_warning(saves: SaveManager) -> str:
    if saves.is_failing:
        return _("You can play on, but this game is not being saved.")
    if saves.was_rejected:
        return _("The saved game could not be used, so it was set aside and this one is new.")
    return ""
