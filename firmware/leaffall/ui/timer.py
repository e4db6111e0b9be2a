"""One-shot countdown timers. They hold durations and no timestamps, so nothing can wrap."""

from ..annotations import Callable


class Clock:
    def __init__(self) -> None:
        self.timers: list[Timer] = []  # the running timers, in order of expiry

    def advance_time(self, ms: int) -> None:
        """Run the callback of each timer that expires within `ms`, at its own expiry time."""
        timers = self.timers
        while timers:
            elapsed_ms = min(ms, timers[0].remaining_ms)
            ms -= elapsed_ms
            for timer in timers:
                timer.remaining_ms -= elapsed_ms
            if timers[0].remaining_ms:
                return
            callback = timers.pop(0).callback
            if callback:
                callback()


class Timer:
    def __init__(self, clock: Clock) -> None:
        self._timers = clock.timers
        self.remaining_ms = 0
        self.callback: Callable[[], None] | None = None

    @property
    def is_running(self) -> bool:
        return self in self._timers

    def start(self, ms: int, callback: Callable[[], None] | None = None) -> None:
        """Start or restart. Timers that expire together run in the order of their starts."""
        self.stop()
        self.remaining_ms, self.callback = ms, callback
        index = 0
        for timer in self._timers:
            if timer.remaining_ms > ms:
                break
            index += 1
        self._timers.insert(index, self)

    def stop(self) -> None:
        if self in self._timers:
            self._timers.remove(self)
