"""A polled timer on the chip's clock."""

from time import ticks_add, ticks_diff, ticks_ms

from ..annotations import TicksMs


class Countdown:
    """Stays at zero across a wrap of `ticks_ms`, if it is polled within six days of expiring."""

    def __init__(self) -> None:
        self._end_ticks: TicksMs | None = None

    def start(self, ms: int) -> None:
        self._end_ticks = ticks_add(ticks_ms(), ms)

    def get_remaining_ms(self) -> int:
        if self._end_ticks is not None:
            remaining_ms = ticks_diff(self._end_ticks, ticks_ms())
            if remaining_ms > 0:
                return remaining_ms
            self._end_ticks = None
        return 0
