"""Notices are animations on the tree that follow a step: the tile count and the warnings.

A notice stays pending until it has played to its end, so a press only postpones it. When none
is left, the game's idle loop plays.
"""

from ..annotations import Callable
from . import tunes
from .animation_player import Keyframe
from .mode_context import ModeContext
from .panel import LEAF_ROWS, TREE, TREE_MIDDLE, TREE_RIM, get_leaves_mask
from .timer import Timer

TILE_COUNT, SAVE_FAILURE, SAVE_REJECTED, SETTINGS_ERROR, LOW_BATTERY = range(5)  # in playing order

BATTERY_REPEAT_MS = 180_000
PAUSE_MS = 600  # the idle frame stands this long before a notice
LEFT_HALF, RIGHT_HALF = 0b01_001_0011_001_01, 0b10_100_1100_100_10
TOP_HALF, BOTTOM_HALF = 0b11_111_0000_000_00, 0b00_000_0000_111_11


class NoticeQueue:
    def __init__(
        self, context: ModeContext, is_battery_low: Callable[[], bool], has_tile_count: bool
    ) -> None:
        self._context = context
        self._is_battery_low = is_battery_low
        self._has_tile_count = has_tile_count
        self._pending: set[int] = set()
        self._battery_timer = Timer(context.clock)

    def add_notice(self, notice: int) -> None:
        if notice != TILE_COUNT or self._has_tile_count:
            self._pending.add(notice)

    def play_and_count_tiles(self, keyframes: list[Keyframe]) -> None:
        """Like `play_after`, but then show the game and count its tiles, if there are any."""
        self._pending.discard(TILE_COUNT)
        if self._context.screen.get_tile_count():
            self.add_notice(TILE_COUNT)
            keyframes = keyframes + [(self._context.idle_frame, PAUSE_MS, None)]
        self.play_after(keyframes)

    def play_after(self, keyframes: list[Keyframe]) -> None:
        """Play `keyframes`, which end in the idle frame, and then every pending notice."""
        self._context.player.play(keyframes, self._check_warnings)

    def _check_warnings(self) -> None:
        self._pending.discard(SAVE_FAILURE)
        if self._context.saves.is_failing:
            self._pending.add(SAVE_FAILURE)
        if not self._battery_timer.is_running and self._is_battery_low():
            self._pending.add(LOW_BATTERY)
        self._play_next_notice()

    def _play_next_notice(self) -> None:
        context = self._context
        if not self._pending:
            context.player.play_loop(context.screen.build_idle_loop())
            return
        notice = min(self._pending)
        if notice == TILE_COUNT:
            keyframes = build_tile_count(context.idle_frame, context.screen.get_tile_count())
        else:
            keyframes = build_warning(context.idle_frame, notice)
        context.player.play(keyframes, lambda: self._finish_notice(notice))

    def _finish_notice(self, notice: int) -> None:
        self._pending.discard(notice)
        if notice == LOW_BATTERY:
            self._battery_timer.start(BATTERY_REPEAT_MS)
        self._play_next_notice()


def build_tile_count(idle_frame: int, tile_count: int | None) -> list[Keyframe]:
    """The tree goes dark, lights one leaf for each tile, and goes dark again."""
    if tile_count is None:
        return []
    background = idle_frame & ~TREE
    keyframes: list[Keyframe] = [(background, 350, None)]
    for count in range(1, tile_count + 1):
        keyframes.append((background | get_leaves_mask(count), 150, tunes.TICK))
    total = background | get_leaves_mask(tile_count)
    return keyframes + [(total, 800, None), (background, 200, None)]


def build_warning(idle_frame: int, notice: int) -> list[Keyframe]:
    """A warning uses only the tree, so the face stays readable."""
    if notice == LOW_BATTERY:  # the tree empties like a gauge
        trees, ms = [get_leaves_mask(row[-1] + 1) for row in reversed(LEAF_ROWS)] * 3, 180
    elif notice == SAVE_FAILURE:
        trees, ms = [LEFT_HALF, RIGHT_HALF] * 2, 260
    elif notice == SAVE_REJECTED:
        trees, ms = [TOP_HALF, BOTTOM_HALF] * 4, 400
    else:
        trees, ms = [TREE_RIM, TREE_MIDDLE] * 5, 400
    pause: list[Keyframe] = [(idle_frame, PAUSE_MS, None)]
    return pause + [(idle_frame & ~TREE | tree, ms, tunes.WARNING) for tree in trees]
