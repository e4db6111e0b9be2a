"""The base class of the modes, and the standby mode."""

from ..annotations import Callable, Sequence
from ..rules.app_state import AppState
from . import animations
from .animation_player import Keyframe
from .gestures import PRESS, Event, GestureRecogniser
from .mode_context import ModeContext


class Mode:
    """Handles events and supplies frames. It knows no other mode: each exit is a callback."""

    hold_times_ms: Sequence[Sequence[int]] = ((), (), ())  # of each button's HOLD events
    allows_restore = True  # if False, the mode gets the chord's events itself
    # What a front end with text says about the mode.
    is_revealing = False  # a step's result is still hidden
    is_prompting = False  # releasing ROLL now opens set-up
    undone_state: AppState | None = None  # the state before BACK, until the next step
    rejected_button: int | None = None  # BACK or HOORAY, if it made no step; until the next step

    def __init__(self, context: ModeContext, gestures: GestureRecogniser) -> None:
        self.context = context
        self.gestures = gestures

    def on_enter(self) -> None:
        pass

    def on_exit(self) -> None:
        """Stop the mode's own timers."""

    def handle_event(self, event: Event) -> None:
        pass

    def get_idle_frame(self) -> int:
        """Return the frame that is shown while no animation plays."""
        return 0

    def get_frame(self) -> int:
        frame = self.context.player.frame
        return self.get_idle_frame() if frame is None else frame

    def get_season_bits(self) -> int:
        return self.context.season_bits

    def has_sound(self) -> bool:
        return self.context.state.sound

    def accepts_press(self, button: int) -> bool:
        return True

    def get_first_keyframe(self, button: int) -> Keyframe | None:
        """Return the keyframe that an accepted press of `button` would start with, if known."""
        return None

    def show_hold_progress(self, event: Event, target_ms: int) -> None:
        """Animate the time from the HOLD `event` until its press has lasted `target_ms`."""
        remaining_ms = target_ms - event.held_ms
        self.context.player.play(
            animations.build_hold_progress(self.get_idle_frame(), remaining_ms)
        )


class StandbyMode(Mode):
    def __init__(
        self, context: ModeContext, gestures: GestureRecogniser, on_wake: Callable[[], None]
    ) -> None:
        super().__init__(context, gestures)
        self._on_wake = on_wake

    def handle_event(self, event: Event) -> None:
        if event.kind == PRESS:
            self._on_wake()
