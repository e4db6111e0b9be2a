"""The whole device without its hardware. The Pico, the terminal, the page and the tests drive it.

Pass it the time and the contacts, and then show `frame` and sound `tone`. Call `advance_time` again
within `deadline_ms`. Once the outputs are shown, call `run_job` until it returns False; input may
come between those calls.
"""

from ..annotations import Callable, Sequence
from ..rules.app_state import AppState
from ..rules.game import Game, RandomChoice
from ..rules.house_rules import HouseRules
from ..saving.restore_store import RestorePoint
from ..saving.save_manager import SaveManager
from ..settings import Settings
from . import animations
from .gestures import (
    CHORD_ABORT,
    CHORD_HOLD,
    CHORD_HOLD_MS,
    CHORD_PARTNERS,
    CHORD_START,
    PRESS,
    Event,
    GestureRecogniser,
)
from .mode import Mode, StandbyMode
from .mode_context import RESTORE, SETUP, UNDO, ModeContext
from .notices import SAVE_REJECTED, SETTINGS_ERROR, NoticeQueue
from .panel import DIE, TOP_TWO_ROWS
from .pending_setup import PendingSetup
from .play_mode import PlayMode
from .setup_mode import SetupMode
from .timer import Timer


class Application:
    """Routes events to the current mode, and makes every transition between modes."""

    def __init__(
        self,
        saves: SaveManager,
        rng: RandomChoice,
        settings: Settings,
        *,
        held: Sequence[bool] = (False, False, False),
        is_battery_low: Callable[[], bool] = lambda: False,
        has_settings_error: bool = False,
        has_dialog: bool = False,
    ) -> None:
        """`held` marks the buttons that are down at power-on.

        With `has_dialog`, the front end shows set-up and the stored tiles, and the LEDs do not.
        """
        self._context = context = ModeContext(saves, settings, rng)
        self._gestures = GestureRecogniser(
            context.clock, self._handle_event, context.restorer.record_input, held
        )
        self._mode = Mode(context, self._gestures)
        self._notices = NoticeQueue(context, is_battery_low, has_tile_count=not has_dialog)
        self._has_settings_error = has_settings_error
        self._has_dialog = has_dialog
        self._state_before_chord: AppState | None = None
        self._was_setup_open = False  # before the chord's first press
        self._standby_ms = settings.standby_minutes * 60_000
        self._standby_timer = Timer(context.clock)
        if saves.was_rejected:
            self._notices.add_notice(SAVE_REJECTED)
        self._wake_up()

    # For every front end

    def advance_time(self, ms: int) -> None:
        self._context.clock.advance_time(ms)

    def set_contact(self, button: int, closed: bool) -> None:
        """A closure counts at once, so the caller filters out spikes."""
        self._gestures.buttons[button].set_contact(closed)

    def run_job(self) -> bool:
        """Read or write one file, and return False if there is no such work."""
        return self._context.run_job()

    @property
    def frame(self) -> int:
        return self._mode.get_frame() | self._mode.get_season_bits()

    @property
    def tone(self) -> int:
        """In Hz, or 0 for silence."""
        tone = self._context.player.tone
        return tone if tone and self._mode.has_sound() else 0

    @property
    def deadline_ms(self) -> int | None:
        """The time until the next timer expires, or None if only a press can change anything."""
        timers = self._context.clock.timers
        return timers[0].remaining_ms if timers else None

    @property
    def state(self) -> AppState:
        return self._context.state

    def is_button_down(self, button: int) -> bool:
        return self._gestures.buttons[button].is_down

    def accepts_press(self, button: int) -> bool:
        return self._mode.accepts_press(button)

    # For the board

    def get_feedback_mask(self, button: int, frame: int) -> int:
        """Return LEDs to light at the button's first edge, or 0 if a press would not count."""
        if self.is_button_down(button) or not self._mode.accepts_press(button):
            return 0
        return DIE & ~frame or TOP_TWO_ROWS & ~frame

    def get_press_frame(self, button: int) -> int | None:
        """Return the frame that a press would show first, or None if it is not known."""
        mode = self._mode
        if self.is_button_down(button) or self._gestures.would_start_chord(button):
            return None
        keyframe = mode.get_first_keyframe(button) if mode.accepts_press(button) else None
        return keyframe[0] | self._mode.get_season_bits() if keyframe else None

    def start_mode(self, create_mode: Callable[..., Mode]) -> None:
        """`create_mode` gets the arguments of `Mode`, and the function that resumes play."""
        self._enter_mode(create_mode(self._context, self._gestures, self._resume_play))

    # For a front end with text

    @property
    def game(self) -> Game:
        return self._context.state.game

    @property
    def house_rules(self) -> HouseRules:
        return self._context.house_rules

    @property
    def idle_frame(self) -> int:
        """The frame without any animation."""
        return self._mode.get_idle_frame() | self._mode.get_season_bits()

    @property
    def is_awake(self) -> bool:
        return not isinstance(self._mode, StandbyMode)

    @property
    def is_revealing(self) -> bool:
        return self._mode.is_revealing

    @property
    def is_prompting(self) -> bool:
        return self._mode.is_prompting

    @property
    def last_action(self) -> int:
        return self._context.last_action

    @property
    def undone_state(self) -> AppState | None:
        return self._mode.undone_state

    @property
    def rejected_button(self) -> int | None:
        return self._mode.rejected_button

    @property
    def open_setup(self) -> tuple[PendingSetup, str] | None:
        """The changes and the current field, while set-up is open on the LEDs."""
        mode = self._mode
        return (mode.pending, mode.field) if isinstance(mode, SetupMode) else None

    def create_timer(self) -> Timer:
        return Timer(self._context.clock)

    # For a front end with a dialog

    def record_activity(self) -> None:
        """Handle a touch that is not one of the buttons: wake up, or postpone standby."""
        if self.is_awake:
            self._postpone_standby()
        else:
            self._wake_up()

    def set_house_rules(self, house_rules: HouseRules) -> None:
        self._context.restorer.record_choice()
        self._context.set_house_rules(house_rules)
        self._resume_play()

    def apply_setup(self, pending: PendingSetup) -> None:
        self._context.restorer.record_choice()
        self._commit_setup(pending)

    def list_restore_points(self) -> list[RestorePoint]:
        """Call `run_job` until it returns False first."""
        return self._context.restorer.list_points()

    def add_restore_point(self, state: AppState) -> None:
        self._context.restorer.add_point(state)

    def restore_game(self, point: AppState) -> None:
        """Restore only the game that is active in `point`, with its records."""
        self._context.restorer.record_choice()
        self._restore_state(self.state.restore_game(point))

    def _wake_up(self) -> None:
        """Show the game, and then the tile count and any warnings."""
        self._resume_play()
        if self._has_settings_error:
            self._notices.add_notice(SETTINGS_ERROR)
        self._notices.play_and_count_tiles([])

    def _resume_play(self) -> None:
        open_setup = None if self._has_dialog else self._open_setup
        self._enter_mode(PlayMode(self._context, self._gestures, self._notices, open_setup))

    def _enter_mode(self, mode: Mode) -> None:
        self._mode.on_exit()
        self._context.player.stop()
        self._gestures.reset_presses(mode.hold_times_ms)
        self._mode = mode
        self._postpone_standby()
        mode.on_enter()

    def _postpone_standby(self) -> None:
        if self.is_awake:
            self._standby_timer.start(self._standby_ms, self._enter_standby)

    def _enter_standby(self) -> None:
        self._enter_mode(StandbyMode(self._context, self._gestures, self._wake_up))

    def _handle_event(self, event: Event) -> None:
        self._postpone_standby()
        if event.kind in (CHORD_START, CHORD_HOLD, CHORD_ABORT) and self._mode.allows_restore:
            self._handle_chord(event.kind)
            return
        if event.kind == PRESS:
            # A press of BACK or HOORAY may become half of a chord, which then takes its step back.
            self._state_before_chord = self.state if event.button in CHORD_PARTNERS else None
            self._was_setup_open = isinstance(self._mode, SetupMode)
        self._mode.handle_event(event)

    def _handle_chord(self, kind: int) -> None:
        context = self._context
        if kind == CHORD_START:
            context.commit_state(self._state_before_chord or self.state, UNDO)
            self._state_before_chord = None
            self._resume_play()
            context.player.play(animations.build_hold_progress(context.idle_frame, CHORD_HOLD_MS))
        elif kind == CHORD_HOLD:
            self._restore_state(context.restorer.apply_gesture(self._was_setup_open))
        else:
            self._notices.play_after([])

    def _restore_state(self, state: AppState) -> None:
        self._context.commit_state(state, RESTORE)
        self._resume_play()
        self._notices.play_and_count_tiles(animations.build_restore(self._context.idle_frame))

    def _open_setup(self, button: int) -> None:
        self._enter_mode(
            SetupMode(
                self._context,
                self._gestures,
                opened_by=button,
                on_apply=self._commit_setup,
                on_cancel=self._close_setup,
                on_stuck_button=self._forward_to_play,
            )
        )

    def _commit_setup(self, pending: PendingSetup) -> None:
        context, previous_game = self._context, self.game
        if pending.point:
            self._restore_state(pending.apply_changes())
            return
        context.commit_state(pending.apply_changes(), SETUP)
        if self.game != previous_game:
            self._resume_play()
            self._notices.play_and_count_tiles(animations.build_new_game(context.idle_frame))
        elif not isinstance(self._mode, PlayMode):
            self._close_setup()

    def _close_setup(self) -> None:
        self._resume_play()
        self._notices.play_after(animations.build_setup_exit(self._context.idle_frame))

    def _forward_to_play(self, event: Event) -> None:
        self._resume_play()
        self._mode.handle_event(event)
