"""Decides from the idle time when to make a restore point, and cycles through the points."""

from ..annotations import Callable
from ..rules.app_state import AppState
from ..saving.restore_store import (
    IDLE_SLOTS,
    PACED_SLOTS,
    POWER_ON_FLAG,
    RestorePoint,
    RestoreStore,
)
from .gestures import CHORD_PARTNERS, RELEASE_MS
from .timer import Clock, Timer

LONG_IDLE_MS = 60_000
PACED_IDLE_MS = 5000  # also the cap on each idle time in the mean
MIN_MEAN_IDLE_MS = 2000  # a family stays above this, and a child who hammers below
MEAN_WEIGHT_DIVISOR = 8
REPEAT_MS = 30_000


class Restorer:
    def __init__(
        self, clock: Clock, store: RestoreStore, get_state: Callable[[], AppState]
    ) -> None:
        self._store = store
        self._get_state = get_state
        # Changes to the store wait here, until the press is shown and every point is read.
        self._updates: list[Callable[[], None]] = []
        self._is_first_press = True
        self._point_button: int | None = None  # still down, and its press made the last point
        self._mean_idle_ms = PACED_IDLE_MS
        self._idle_timer = Timer(clock)
        self._repeat_timer = Timer(clock)
        self._cycle: list[RestorePoint] = []
        self._restored_state: AppState | None = None
        self._start_idle_time()

    def run_job(self) -> bool:
        """Read, change or write one point. Return False if there is no such work."""
        if self._store.read_next_slot():
            return True
        if self._updates:
            self._updates.pop(0)()
            return True
        return self._store.write_next_slot()

    def replace_store(self, store: RestoreStore) -> None:
        while self.run_job():
            pass
        self._store = store

    def add_point(self, state: AppState, slots: list[str] = IDLE_SLOTS, flag: int = 0) -> None:
        self._updates.append(lambda: self._store.add_point(state, slots, flag))

    def record_input(self, button: int | None, is_press: bool) -> None:
        """Take a press, before it changes the state, or a release."""
        if not is_press:
            if button == self._point_button:
                self._point_button = None
            self._start_idle_time()
            return
        # 0 during another button's hold, and after a long idle, which has made its own point.
        timer = self._idle_timer
        idle_ms = LONG_IDLE_MS - timer.remaining_ms if timer.is_running else 0
        timer.stop()
        is_paced = idle_ms >= PACED_IDLE_MS and self._mean_idle_ms >= MIN_MEAN_IDLE_MS
        if self._is_first_press:
            self.add_point(self._get_state(), IDLE_SLOTS, POWER_ON_FLAG)
            self._is_first_press = False  # a chord keeps this point: it may be the only one
        elif is_paced:
            self.add_point(self._get_state(), PACED_SLOTS)
            self._point_button = button
        self._mean_idle_ms += (
            min(idle_ms, PACED_IDLE_MS) - self._mean_idle_ms
        ) // MEAN_WEIGHT_DIVISOR

    def record_choice(self) -> None:
        """Take a tap in a dialog, before it changes the state."""
        self.record_input(None, is_press=True)
        self._start_idle_time()

    def record_roll(self, before: AppState, face: int) -> None:
        if not before.active_redo_faces:
            self._updates.append(
                lambda: self._store.add_redo_face(before.snapshot.game_index, face)
            )

    def list_points(self) -> list[RestorePoint]:
        return self._store.list_points(self._get_state())

    def apply_gesture(self, was_game_hidden: bool) -> AppState:
        """Return the state after one restore gesture. A repeat goes one point further.

        If set-up has hidden the present game, that may be the one that the parent is looking for.
        """
        if self._point_button in CHORD_PARTNERS:
            self._point_button = None
            self._store.revert_last_point()
        state = self._get_state()
        if state is not self._restored_state or not self._repeat_timer.is_running:
            self._cycle = self._store.list_points(None if was_game_hidden else state)
        self._repeat_timer.start(REPEAT_MS)
        if self._cycle:
            self._cycle.append(self._cycle.pop(0))
            state = self._restored_state = state.restore_point(self._cycle[-1].decode_state())
        return state

    def _start_idle_time(self) -> None:
        self._idle_timer.start(LONG_IDLE_MS - RELEASE_MS, self._handle_long_idle)

    def _handle_long_idle(self) -> None:
        """The point does not wait for the next press, which may follow a power cut."""
        self.add_point(self._get_state())
        self._mean_idle_ms = PACED_IDLE_MS
