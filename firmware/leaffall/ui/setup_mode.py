"""Set-up's gestures: taps of ROLL and BACK change a field, and holding ROLL goes to the next."""

from ..annotations import Callable, Sequence
from . import tunes
from .animation_player import Note
from .gestures import HOLD, PRESS, RELEASE, Event, GestureRecogniser
from .mode import Mode
from .mode_context import ModeContext
from .panel import BACK, HOORAY, ROLL, SEASON_SHIFT
from .pending_setup import CLEAR_RECORD, GAME, SOUND, PendingSetup
from .play_mode import BACK_SETUP_MS, BACK_TAP_MS
from .screens import create_screen
from .setup_frames import CONFIRM, build_field_loop
from .timer import Timer

PROGRESS_MS, NEXT_FIELD_MS, CONFIRM_MS = 350, 800, 2000  # of ROLL
SOUND_PROGRESS_MS, SOUND_SWITCH_MS = 1000, 2000  # of HOORAY; a firm press lasts up to 1 s
IDLE_TIMEOUT_MS = 60_000
FIELD_TIMEOUT_MS = 120_000  # whatever is pressed


class SetupMode(Mode):
    hold_times_ms = (
        (PROGRESS_MS, NEXT_FIELD_MS, CONFIRM_MS),
        (BACK_TAP_MS, BACK_SETUP_MS),
        (SOUND_PROGRESS_MS, SOUND_SWITCH_MS),
    )

    def __init__(
        self,
        context: ModeContext,
        gestures: GestureRecogniser,
        *,
        opened_by: int,
        on_apply: Callable[[PendingSetup], None],
        on_cancel: Callable[[], None],
        on_stuck_button: Callable[[Event], None],
    ) -> None:
        """`on_stuck_button` gets any press that comes while `opened_by` has not been released."""
        super().__init__(context, gestures)
        # ROLL alone can neither restore nor switch the sound, so set-up offers both.
        self._is_roll_only = opened_by == ROLL
        self._points = context.restorer.list_points() if self._is_roll_only else ()
        self.field = GAME
        self._opened_by: int | None = opened_by  # None once it has been pressed again
        self._on_apply, self._on_cancel = on_apply, on_cancel
        self._on_stuck_button = on_stuck_button
        self._idle_timer = Timer(context.clock)
        self._field_timer = Timer(context.clock)

    def on_enter(self) -> None:
        self._idle_timer.start(IDLE_TIMEOUT_MS, self._on_cancel)
        self.pending = PendingSetup(self.context.state, self._points)
        self._enter_field(GAME)

    def on_exit(self) -> None:
        self._idle_timer.stop()
        self._field_timer.stop()

    def handle_event(self, event: Event) -> None:
        if event.kind == PRESS:
            self._handle_press(event)
        elif event.kind == RELEASE:
            self._handle_release(event)
        elif event.kind == HOLD:
            self._handle_hold(event)

    def get_idle_frame(self) -> int:
        return self._loop[0][0]

    def get_season_bits(self) -> int:
        return create_screen(self.pending.game).get_season() << SEASON_SHIFT

    def has_sound(self) -> bool:
        return bool(self.pending.get_value(SOUND))

    def _handle_press(self, event: Event) -> None:
        buttons = self.gestures.buttons
        self._idle_timer.start(IDLE_TIMEOUT_MS, self._on_cancel)
        if event.button == self._opened_by:
            self._opened_by = None
        elif self._opened_by is not None and buttons[self._opened_by].is_down:
            self._on_stuck_button(event)  # the toy is lying on the button that opened set-up
        elif event.button == HOORAY and buttons[HOORAY].is_in_burst:
            buttons[HOORAY].cancel_press()  # a double tap must not answer the question too

    def _handle_release(self, event: Event) -> None:
        if event.button == HOORAY:
            self._finish_setup()
        elif event.button == BACK and event.held_ms:
            self._show_value(())
        elif self.field == CONFIRM:
            self.on_enter()  # no. Set-up stays open, so that a further tap never plays
        elif event.button in (ROLL, BACK):
            self.pending.cycle_value(self.field, 1 if event.button == ROLL else -1)
            self._show_value((tunes.TICK,))

    def _handle_hold(self, event: Event) -> None:
        progress_ms, target_ms, *_ = self.hold_times_ms[event.button]
        if event.button == ROLL and self.field == CONFIRM:
            target_ms = CONFIRM_MS
        if event.held_ms == progress_ms:
            self.show_hold_progress(event, target_ms)
        elif event.held_ms >= target_ms:
            self.gestures.buttons[event.button].cancel_press()
            if event.button == ROLL:
                self._enter_next_field()
            elif event.button == BACK:
                self.on_enter()  # for a parent who does not know that a child has opened set-up
            else:
                self.pending.cycle_value(SOUND)
                self._finish_setup()

    def _list_fields(self) -> list[str]:
        pending = self.pending
        if pending.point:
            return [GAME]
        fields = [GAME] + pending.list_game_fields()
        if self._is_roll_only:
            fields.append(SOUND)
        return fields + [CLEAR_RECORD] if pending.record else fields

    def _enter_next_field(self) -> None:
        fields = self._list_fields()
        if self.field == CONFIRM or (self.field == fields[-1] and self._is_roll_only):
            self._finish_setup()
        else:
            self._enter_field(fields[(fields.index(self.field) + 1) % len(fields)])

    def _finish_setup(self) -> None:
        if self.field != CONFIRM and self.pending.needs_confirmation:
            self._enter_field(CONFIRM)
        else:
            self._on_apply(self.pending)

    def _enter_field(self, field: str) -> None:
        self.field = field
        self._field_timer.start(FIELD_TIMEOUT_MS, self._on_cancel)
        self._show_value(tunes.ACCEPT)

    def _show_value(self, tune: Sequence[Note]) -> None:
        self._loop = build_field_loop(self.pending, self.field)
        player, frame = self.context.player, self.get_idle_frame()
        player.play([(frame, 90, note) for note in tune], lambda: player.play_loop(self._loop))
