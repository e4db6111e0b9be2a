"""The mode in which a game is played: which presses count, and the step that each one makes."""

from ..annotations import Callable
from ..rules.app_state import AppState
from . import animations
from .animation_player import AnimationPlayer, Keyframe, get_duration_ms
from .gestures import PRESS, RELEASE, RELEASE_MS, Event, GestureRecogniser
from .mode import Mode
from .mode_context import PLAY, UNDO, ModeContext
from .notices import TILE_COUNT, NoticeQueue
from .panel import BACK, HOORAY, ROLL, get_player_mask
from .screens import create_screen
from .timer import Timer

# ROLL does not count while a step's result is hidden, nor for this long afterwards.
LOCKOUT_MS = 1000
BLINK_MS, BLINK_PERIOD_MS = 300, 3000
BACK_TAP_MS, BACK_SETUP_MS = 1001, 2000  # a press of up to 1 s is a tap
# ROLL opens set-up only if released during the prompt. A small child holds for about 5 s.
ROLL_PROGRESS_MS, ROLL_PROMPT_START_MS, ROLL_PROMPT_END_MS = 3000, 8000, 13_000
SETUP_HOLD_TIMES_MS = (
    (ROLL_PROGRESS_MS, ROLL_PROMPT_START_MS, ROLL_PROMPT_END_MS),
    (BACK_TAP_MS, BACK_SETUP_MS),
    (),
)


class PlayMode(Mode):
    def __init__(
        self,
        context: ModeContext,
        gestures: GestureRecogniser,
        notices: NoticeQueue,
        open_setup: Callable[[int], None] | None,
    ) -> None:
        """`open_setup` is called with the button that was held. If None, a hold is a tap."""
        super().__init__(context, gestures)
        self.hold_times_ms = SETUP_HOLD_TIMES_MS if open_setup else ((), (), ())
        self._notices = notices
        self._open_setup = open_setup
        # Whether each button's latest burst has made its step. One that entered this mode has.
        self._has_burst_counted = {ROLL: True, HOORAY: True}
        self._state_after_roll: AppState | None = None  # if ROLL's current press made a step
        self._lockout_timer = Timer(context.clock)
        self._overlay = AnimationPlayer(context.clock)  # its frames are XORed with the others
        self._first_keyframes: dict[int, Keyframe | None] = {}
        self._first_keyframes_screen: object = None  # each state has its own

    def on_enter(self) -> None:
        self._schedule_blink()
        self.context.player.play_loop(self.context.screen.build_idle_loop())

    def on_exit(self) -> None:
        self._lockout_timer.stop()
        self._overlay.stop()

    def handle_event(self, event: Event) -> None:
        if event.button == ROLL:
            self._handle_roll_event(event)
        elif event.button == BACK:
            self._handle_back_event(event)
        elif event.button == HOORAY and event.kind == PRESS:
            self._handle_hooray_press()

    def get_idle_frame(self) -> int:
        return self.context.idle_frame

    def get_frame(self) -> int:
        return super().get_frame() ^ (self._overlay.frame or 0)

    def accepts_press(self, button: int) -> bool:
        if self._has_burst_counted.get(button) and self.gestures.buttons[button].is_in_burst:
            return False
        return not self._lockout_timer.is_running if button == ROLL else button in (BACK, HOORAY)

    def get_first_keyframe(self, button: int) -> Keyframe | None:
        """Return None if the press would make no step. The steps take their keyframe from here."""
        if self._first_keyframes_screen is not self.context.screen:
            self._first_keyframes = self._build_first_keyframes()
            self._first_keyframes_screen = self.context.screen
        return self._first_keyframes.get(button)

    def _build_first_keyframes(self) -> dict[int, Keyframe | None]:
        context = self.context
        game, idle_frame = context.state.game, context.idle_frame
        if game.outcome:
            new_frame = create_screen(game.create_new_game()).get_idle_frame()
            roll = animations.build_new_game(new_frame)[0]
        else:
            roll = animations.build_roll_start(idle_frame, game)
        back = hooray = None
        if context.state.last_cause is not None:
            back = animations.build_undo_start(idle_frame, BACK_TAP_MS + RELEASE_MS)
        if game.apply_hooray() != game:
            hooray = animations.build_hooray_start(idle_frame)
        return {ROLL: roll, BACK: back, HOORAY: hooray}

    def _handle_roll_event(self, event: Event) -> None:
        player = self.context.player
        if event.kind == PRESS:
            self._handle_roll_press()
        elif event.kind == RELEASE and self.is_prompting and self._open_setup:
            if self.context.state is self._state_after_roll:
                self.context.commit_state(self.context.state.undo_step(), UNDO)
            self._open_setup(ROLL)
        elif event.kind == RELEASE and event.held_ms:
            self._notices.play_after([])
        elif event.held_ms == ROLL_PROGRESS_MS:
            self.show_hold_progress(event, ROLL_PROMPT_START_MS)
        elif event.held_ms == ROLL_PROMPT_START_MS:
            self.is_prompting = True
            player.play(animations.build_release_prompt(ROLL_PROMPT_END_MS - event.held_ms))
        elif event.held_ms == ROLL_PROMPT_END_MS:
            self.is_prompting = False
            self._notices.play_after([])

    def _handle_roll_press(self) -> None:
        self._state_after_roll = None
        if self._count_press(ROLL):
            self._roll_die()
            self._state_after_roll = self.context.state
        elif self.context.state.game.outcome:
            self._has_burst_counted[ROLL] = True  # a burst must not skip the end of the game

    def _count_press(self, button: int) -> bool:
        """Return True for the first press of a burst that can make a step. Reject the others."""
        counts = self.accepts_press(button) and bool(self.get_first_keyframe(button))
        if counts or not self.gestures.buttons[button].is_in_burst:
            self._has_burst_counted[button] = counts
        if not counts:
            self._reject_press(button)
        return counts

    def _handle_back_event(self, event: Event) -> None:
        if event.kind == PRESS:
            first = self.get_first_keyframe(BACK)
            if first:
                self._schedule_blink()
                self.context.player.play([first])
        elif event.kind == RELEASE and event.held_ms:
            self._notices.play_after([])
        elif event.kind == RELEASE:
            self._undo_step()
        elif event.held_ms == BACK_TAP_MS:
            self.show_hold_progress(event, BACK_SETUP_MS)
        elif self._open_setup:
            self._open_setup(BACK)

    def _roll_die(self) -> None:
        context = self.context
        first, previous = self.get_first_keyframe(ROLL), context.screen
        assert first
        self._commit_step(context.state.roll_die(context.house_rules, context.rng), PLAY)
        if previous.game.outcome:
            self._play_step([], animations.build_new_game(context.idle_frame))
        else:
            before_result, after_result = context.screen.build_roll(previous)
            self._play_step([first] + before_result, after_result)

    def _handle_hooray_press(self) -> None:
        context = self.context
        first, previous_record = self.get_first_keyframe(HOORAY), context.state.snapshot.record
        if not self._count_press(HOORAY):
            return
        assert first
        self._commit_step(context.state.apply_hooray(), PLAY)
        before_result, after_result = context.screen.build_hooray()
        if context.state.snapshot.record != previous_record:
            before_result += animations.build_new_record(context.state.snapshot.record)
        if before_result:
            self._play_step([first] + before_result, after_result)
        else:
            self._play_step([], [first] + after_result)

    def _undo_step(self) -> None:
        context = self.context
        previous = context.state
        self._commit_step(previous.undo_step(), UNDO)
        if context.state is previous:
            self._notices.play_after([])
            self._reject_press(BACK)
            return
        self.is_revealing = False
        self._lockout_timer.stop()
        self._play_step([], animations.build_undo(context.idle_frame))
        self.undone_state = previous

    def _commit_step(self, state: AppState, action: int) -> None:
        previous_count = self.context.screen.get_tile_count() or 0
        self.context.commit_state(state, action)
        if state.game.outcome or (self.context.screen.get_tile_count() or 0) != previous_count:
            self._notices.add_notice(TILE_COUNT)

    def _play_step(self, before_result: list[Keyframe], after_result: list[Keyframe]) -> None:
        self.undone_state = self.rejected_button = None
        self.is_prompting = False
        if before_result:
            self.is_revealing = True
            self._lockout_timer.start(get_duration_ms(before_result), self._start_lockout)
        elif self.is_revealing:
            self._start_lockout()  # this step has interrupted the tumble
        self._schedule_blink()
        self._notices.play_after(before_result + after_result)

    def _start_lockout(self) -> None:
        self.is_revealing = False
        self._lockout_timer.start(LOCKOUT_MS, self._blink_if_ready)

    def _reject_press(self, button: int) -> None:
        if button != ROLL:
            self.rejected_button = button
        self._overlay.play(animations.REJECTION, self._schedule_blink)

    def _schedule_blink(self) -> None:
        self._overlay.play([(0, BLINK_PERIOD_MS, None)], self._blink_if_ready)

    def _blink_if_ready(self) -> None:
        """Otherwise the end of the lockout or the next step starts the blinking."""
        game = self.context.state.game
        if not (self._lockout_timer.is_running or game.outcome):
            blink = get_player_mask(game.next_player), BLINK_MS, None
            self._overlay.play_loop([blink, (0, BLINK_PERIOD_MS - BLINK_MS, None)])
