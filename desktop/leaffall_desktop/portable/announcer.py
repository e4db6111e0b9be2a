"""Decides what the page speaks, and when."""

from leaffall.rules.undo import CAUSE_PLAY, CAUSE_ROLL
from leaffall.ui.application import Application
from leaffall.ui.mode_context import PLAY, SETUP
from leaffall.ui.panel import BACK, HOORAY

from . import messages
from .messages.games import create_messages
from .translation import _

# The silence after each step. It exceeds the gap between quick taps, so only the last is spoken,
# and it separates cancel() from speak(): Chrome can drop an utterance that follows at once.
QUIET_MS = 450


class Announcer:
    """Holds one announcement at most. A step replaces it, so nothing is ever queued."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._quiet_timer = app.create_timer()
        self.cancel_speech()

    def cancel_speech(self) -> None:
        """End the current announcement, and drop one that is still due."""
        self._state = self._announced_state = self._app.state
        self._unspoken_causes: set[int | None] = set()  # of the steps in play since then
        self._text = ""

    def update_text(self) -> str:
        """Return what to speak, or "" for silence. Call this for every view.

        The text is "" between any two announcements, so each change is one utterance.
        """
        app = self._app
        state, action = app.state, app.last_action
        if action == SETUP or not state.sound:
            self.cancel_speech()
        elif state is not self._state:
            self._state, self._text = state, ""
            causes = self._unspoken_causes | {state.last_cause}
            self._unspoken_causes = causes if action == PLAY else set()
            self._quiet_timer.start(QUIET_MS)
        elif state is not self._announced_state and self._can_speak():
            self._text = " ".join(self._list_sentences())
            self._announced_state, self._unspoken_causes = state, set()
        return self._text

    def _can_speak(self) -> bool:
        app = self._app
        if not app.is_awake or app.is_revealing:
            return False
        # Either button may be half of the restore chord, which takes its step back.
        may_be_chord = app.is_button_down(BACK) or app.is_button_down(HOORAY)
        return not self._quiet_timer.is_running and not may_be_chord

    def _list_sentences(self) -> list[str]:
        app, game = self._app, self._app.game
        game_messages = create_messages(game, app.house_rules)
        next_roll = [] if game.outcome else game_messages.announce_next_roll()
        if app.last_action != PLAY:
            return messages.describe_correction(app) + next_roll
        instructions = [sentence for _icon, sentence in messages.list_instructions(app)]
        if game.outcome:
            was_announced = self._announced_state.game.outcome
            return game_messages.get_status() + ([] if was_announced else instructions)
        if not game.player:
            return [_("A new game!")] + next_roll
        has_roll = CAUSE_ROLL in self._unspoken_causes
        changes = game_messages.announce_changes(has_roll, CAUSE_PLAY in self._unspoken_causes)
        if has_roll:
            return [game_messages.announce_face()] + instructions + changes + next_roll
        has_changed_turn = game.next_player != self._announced_state.game.next_player
        return changes + (next_roll if has_changed_turn else [])
