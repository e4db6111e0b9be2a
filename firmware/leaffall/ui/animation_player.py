"""Plays an animation, which is a list of keyframes."""

from ..annotations import Callable, Iterator, TypeAlias
from .timer import Clock, Timer

Note: TypeAlias = "tuple[int, int]"  # (frequency in Hz, duration in ms)
Keyframe: TypeAlias = "tuple[int, int, Note | None]"  # (frame, duration in ms, note)


def get_duration_ms(keyframes: list[Keyframe]) -> int:
    return sum([ms for _, ms, _ in keyframes])


class AnimationPlayer:
    def __init__(self, clock: Clock) -> None:
        self.frame: int | None = None  # None while nothing plays
        self.tone = 0
        self._keyframes: Iterator[Keyframe] = iter(())
        self._on_finish: Callable[[], None] | None = None
        self._keyframe_timer = Timer(clock)
        self._note_timer = Timer(clock)

    def play(self, keyframes: list[Keyframe], on_finish: Callable[[], None] | None = None) -> None:
        """Replace the current animation, whose `on_finish` is then never called."""
        self._keyframes, self._on_finish = iter(keyframes), on_finish
        self._start_next_keyframe()

    def play_loop(self, keyframes: list[Keyframe]) -> None:
        self.play(keyframes, (lambda: self.play_loop(keyframes)) if keyframes else None)

    def stop(self) -> None:
        self.play([])

    def _start_next_keyframe(self) -> None:
        self._stop_note()
        keyframe = next(self._keyframes, None)
        if keyframe is None:
            self.frame = None
            self._keyframe_timer.stop()
            if self._on_finish:
                self._on_finish()
            return
        self.frame, ms, note = keyframe
        self._keyframe_timer.start(ms, self._start_next_keyframe)
        if note:
            self.tone, note_ms = note
            self._note_timer.start(note_ms, self._stop_note)

    def _stop_note(self) -> None:
        self.tone = 0
        self._note_timer.stop()
