"""The gesture recogniser: turns the buttons' contacts into events.

PRESS        the contact closed
HOLD         the press reached one of the mode's hold times, given in `held_ms`
RELEASE      the press ended; `held_ms` is the last hold time reached, or 0 for a tap
CHORD_START  BACK and HOORAY are both down. It replaces the second PRESS and cancels both presses
CHORD_HOLD   the chord has lasted CHORD_HOLD_MS
CHORD_ABORT  one of the two was released before that
"""

from ..annotations import Callable, Sequence
from .panel import BACK, HOORAY
from .timer import Clock, Timer

PRESS, HOLD, RELEASE, CHORD_START, CHORD_HOLD, CHORD_ABORT = range(6)
CHORD_PARTNERS = {BACK: HOORAY, HOORAY: BACK}

# Longer than any gap in contact bounce, shorter than the gap between quick taps. A release is
# reported this late, so hold times are extended by the same amount.
RELEASE_MS = 50
BURST_GAP_MS = 700  # a press within this time of the last release belongs to the same burst
CHORD_HOLD_MS = 1000
STUCK_MS = 5000  # a button down for longer forms no chord, so the other one still works


class Event:
    def __init__(self, kind: int, button: int, held_ms: int = 0) -> None:
        self.kind = kind
        self.button = button
        self.held_ms = held_ms


class Button:
    """Emits one button's PRESS, HOLD and RELEASE."""

    def __init__(
        self, index: int, clock: Clock, emit: "Callable[[Event], None]", is_down: bool
    ) -> None:
        self.is_down = is_down
        self.is_cancelled = True  # the mode gets no more events of this press
        self.is_in_burst = False  # the current or next press continues a burst
        self.hold_times_ms: Sequence[int] = ()
        self.stuck_timer = Timer(clock)
        self._index = index
        self._emit = emit
        self._held_ms = 0
        self._release_timer = Timer(clock)
        self._hold_timer = Timer(clock)
        self._burst_timer = Timer(clock)

    @property
    def can_join_chord(self) -> bool:
        return self.stuck_timer.is_running and not self._release_timer.is_running

    def set_contact(self, closed: bool) -> None:
        if closed:
            self._release_timer.stop()
            if not self.is_down:
                self._handle_press()
        elif self.is_down and not self._release_timer.is_running:
            self._release_timer.start(RELEASE_MS, self._handle_release)

    def cancel_press(self) -> None:
        self.is_cancelled = True
        self._hold_timer.stop()

    def _handle_press(self) -> None:
        self.is_down, self.is_cancelled, self._held_ms = True, False, 0
        self._burst_timer.stop()
        self.stuck_timer.start(STUCK_MS)
        if self.hold_times_ms:
            self._hold_timer.start(self.hold_times_ms[0] + RELEASE_MS, self._handle_hold)
        self._emit(Event(PRESS, self._index))

    def _handle_hold(self) -> None:
        self._held_ms, *later_times_ms = [ms for ms in self.hold_times_ms if ms > self._held_ms]
        if later_times_ms:
            self._hold_timer.start(later_times_ms[0] - self._held_ms, self._handle_hold)
        self._emit(Event(HOLD, self._index, self._held_ms))

    def _handle_release(self) -> None:
        self.is_down, self.is_in_burst = False, True
        self._hold_timer.stop()
        self.stuck_timer.stop()
        self._burst_timer.start(BURST_GAP_MS - RELEASE_MS, self._end_burst)
        self._emit(Event(RELEASE, self._index, self._held_ms))

    def _end_burst(self) -> None:
        self.is_in_burst = False


class GestureRecogniser:
    def __init__(
        self,
        clock: Clock,
        handle_event: "Callable[[Event], None]",
        record_input: Callable[[int, bool], None],
        held: Sequence[bool],
    ) -> None:
        """A button that is True in `held` is already down, and that press emits no event.

        `record_input` gets each press and release first, as (button, is_press), cancelled or not.
        """
        self.buttons = [Button(i, clock, self._route_event, down) for i, down in enumerate(held)]
        self._handle_event = handle_event
        self._record_input = record_input
        self._chord_timer = Timer(clock)

    def reset_presses(self, hold_times_ms: Sequence[Sequence[int]]) -> None:
        """Cancel every press in progress, and set each button's ascending hold times."""
        for button, times_ms in zip(self.buttons, hold_times_ms):
            button.cancel_press()
            button.hold_times_ms = times_ms

    def would_start_chord(self, button: int) -> bool:
        return button in CHORD_PARTNERS and self.buttons[CHORD_PARTNERS[button]].can_join_chord

    def _route_event(self, event: Event) -> None:
        if event.kind != HOLD:
            self._record_input(event.button, event.kind == PRESS)
        if event.kind == PRESS and self.would_start_chord(event.button):
            self.buttons[BACK].cancel_press()
            self.buttons[HOORAY].cancel_press()
            self._chord_timer.start(CHORD_HOLD_MS + RELEASE_MS, self._handle_chord_hold)
            self._handle_event(Event(CHORD_START, event.button))
        elif (
            event.kind == RELEASE
            and event.button in CHORD_PARTNERS
            and self._chord_timer.is_running
        ):
            self._chord_timer.stop()
            self._handle_event(Event(CHORD_ABORT, event.button))
        elif not self.buttons[event.button].is_cancelled:
            self._handle_event(event)

    def _handle_chord_hold(self) -> None:
        # The chord may be repeated with one of its buttons kept down.
        self.buttons[BACK].stuck_timer.start(STUCK_MS)
        self.buttons[HOORAY].stuck_timer.start(STUCK_MS)
        self._handle_event(Event(CHORD_HOLD, BACK))
