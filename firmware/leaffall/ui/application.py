"""The whole device without its hardware. The Pico, the terminal, the page and the tests drive it.

Inputs:
    advance_time(ms)
    set_contact(button, closed)   a closure counts at once, so the caller filters out spikes
Outputs, valid until the next input:
    frame, tone                   what to show and to sound
    deadline_ms                   when to call advance_time next
    get_feedback_mask(...)        what to light at a button's first edge
    get_press_frame(button)       what to show as soon as its press counts
Once the outputs are shown, call `run_job` until it returns False. Input may come between the calls.
"""

from ..rules.app_state import AppState
from ..rules.game import Game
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
from .panel import DIE, SEASON_SHIFT, TOP_TWO_ROWS
from .play_mode import PlayMode
from .timer import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..rules.game import RandomChoice
    from .pending_setup import PendingSetup


class Application:
    """Routes events to the current mode, and makes every transition between modes."""

    def __init__(
        self,
        saves: SaveManager,
        rng: "RandomChoice",
        settings: Settings,
        *,
        held: "Sequence[bool]" = (False, False, False),
        is_battery_low: "Callable[[], bool]" = lambda: False,
        has_settings_error: bool = False,
        has_led_setup: bool = True,
        has_led_tile_count: bool = True,
    ) -> None:
        """`held` marks the buttons that are down at power-on.

        A front end with its own set-up passes `has_led_setup=False`, and calls `apply_setup`.
        One that always shows the stored tiles passes `has_led_tile_count=False`.
        """
        self.context = context = ModeContext(saves, settings.house_rules, rng)
        self.gestures = GestureRecogniser(
            context.clock, self._handle_event, context.restorer.record_input, held
        )
        self.mode = Mode(context, self.gestures)
        self._notices = NoticeQueue(context, is_battery_low, has_led_tile_count)
        self._has_settings_error = has_settings_error
        self._has_led_setup = has_led_setup
        self._state_before_chord: AppState | None = None
        self._standby_ms = settings.standby_minutes * 60_000
        self._standby_timer = Timer(context.clock)
        if saves.was_rejected:
            self._notices.add_notice(SAVE_REJECTED)
        self.wake_up()

    def advance_time(self, ms: int) -> None:
        self.context.clock.advance_time(ms)

    def set_contact(self, button: int, closed: bool) -> None:
        self.gestures.buttons[button].set_contact(closed)

    def run_job(self) -> bool:
        """Read or write one file, and return False if there is no such work."""
        return self.context.run_job()

    @property
    def state(self) -> AppState:
        return self.context.state

    @property
    def game(self) -> Game:
        return self.context.state.game

    @property
    def frame(self) -> int:
        return self.add_season(self.mode.get_frame())

    @property
    def tone(self) -> int:
        """In Hz, or 0 for silence."""
        tone = self.context.player.tone
        return tone if tone and self.mode.has_sound() else 0

    @property
    def deadline_ms(self) -> int | None:
        """The time until the next timer expires, or None if only a press can change anything."""
        timers = self.context.clock.timers
        return timers[0].remaining_ms if timers else None

    @property
    def is_awake(self) -> bool:
        return not isinstance(self.mode, StandbyMode)

    def is_button_down(self, button: int) -> bool:
        return self.gestures.buttons[button].is_down

    def get_feedback_mask(self, button: int, frame: int) -> int:
        """Return LEDs that are dark in `frame`, or 0 if a press would not count."""
        if self.is_button_down(button) or not self.mode.accepts_press(button):
            return 0
        return DIE & ~frame or TOP_TWO_ROWS & ~frame

    def get_press_frame(self, button: int) -> int | None:
        """Return the frame that a press would show first, or None if it is not known."""
        mode = self.mode
        if self.is_button_down(button) or self.gestures.would_start_chord(button):
            return None
        keyframe = mode.get_first_keyframe(button) if mode.accepts_press(button) else None
        return self.add_season(keyframe[0]) if keyframe else None

    def add_season(self, frame: int) -> int:
        return frame | self.context.season << SEASON_SHIFT

    def wake_up(self) -> None:
        """Show the game, and then the tile count and any warnings."""
        self.resume_play()
        if self._has_settings_error:
            self._notices.add_notice(SETTINGS_ERROR)
        self._notices.play_and_count_tiles([])

    def resume_play(self) -> None:
        open_setup = self._open_setup if self._has_led_setup else None
        self.enter_mode(PlayMode(self.context, self.gestures, self._notices, open_setup))

    def apply_setup(self, pending: "PendingSetup") -> None:
        context, previous_game = self.context, self.game
        if pending.point:
            self._restore_state(pending.apply_changes())
            return
        context.commit_state(pending.apply_changes(), SETUP)
        if self.game != previous_game:
            self.resume_play()
            self._notices.play_and_count_tiles(animations.build_new_game(context.idle_frame))
        elif not isinstance(self.mode, PlayMode):
            self._close_setup()

    def restore_game(self, point: AppState) -> None:
        """Restore only the game that is active in `point`, with its records."""
        self._restore_state(self.state.restore_game(point))

    def enter_mode(self, mode: Mode) -> None:
        self.mode.on_exit()
        self.context.player.stop()
        self.gestures.reset_presses(mode.hold_times_ms)
        self.mode = mode
        self.postpone_standby()
        mode.on_enter()

    def postpone_standby(self) -> None:
        if self.is_awake:
            self._standby_timer.start(self._standby_ms, self._enter_standby)

    def _handle_event(self, event: Event) -> None:
        self.postpone_standby()
        if event.kind in (CHORD_START, CHORD_HOLD, CHORD_ABORT) and self.mode.allows_restore:
            self._handle_chord(event.kind)
            return
        if event.kind == PRESS:
            # A press of BACK or HOORAY may become half of a chord, which then takes its step back.
            self._state_before_chord = self.state if event.button in CHORD_PARTNERS else None
        self.mode.handle_event(event)

    def _handle_chord(self, kind: int) -> None:
        context = self.context
        if kind == CHORD_START:
            context.commit_state(self._state_before_chord or self.state, UNDO)
            self._state_before_chord = None
            self.resume_play()
            context.player.play(animations.build_hold_progress(context.idle_frame, CHORD_HOLD_MS))
        elif kind == CHORD_HOLD:
            self._restore_state(context.restorer.apply_gesture())
        else:
            self._notices.play_after([])

    def _restore_state(self, state: AppState) -> None:
        self.context.commit_state(state, RESTORE)
        self.resume_play()
        self._notices.play_and_count_tiles(animations.build_restore(self.context.idle_frame))

    def _enter_standby(self) -> None:
        self.enter_mode(StandbyMode(self.context, self.gestures, self.wake_up))

    def _open_setup(self, button: int) -> None:
        from .setup_mode import SetupMode  # imported late to shorten the boot

        self.enter_mode(
            SetupMode(
                self.context,
                self.gestures,
                opened_by=button,
                on_apply=self.apply_setup,
                on_cancel=self._close_setup,
                on_stuck_button=self._forward_to_play,
            )
        )

    def _close_setup(self) -> None:
        self.resume_play()
        self._notices.play_after(animations.build_setup_exit(self.context.idle_frame))

    def _forward_to_play(self, event: Event) -> None:
        self.resume_play()
        self.mode.handle_event(event)
