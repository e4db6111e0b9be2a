"""The integrating debouncer of one contact.

A closure is accepted once the contact has been closed for MIN_CLOSED_US in total, so bounce delays
it only by the time spent open. An opening is passed on at once; ui/gestures.py debounces releases.
"""

from time import ticks_add, ticks_diff

from ..annotations import TicksUs

MIN_CLOSED_US = 1000  # longer than any spike
# From the first edge. The total is discarded if the contact is open after this, so that sparse
# spikes do not add up.
WINDOW_US = 2500


class SpikeFilter:
    def __init__(self, button: int, is_closed: bool) -> None:
        self.button = button
        self.is_closed = is_closed  # the filtered output
        # When to call `handle_deadline`, unless an edge comes first.
        self.deadline: TicksUs | None = None
        self._is_integrating = False
        self._remaining_us = 0

    def add_edge(self, ticks: TicksUs, closed: bool, min_closed_us: int) -> bool:
        """Take the level after an edge at `ticks`. Return whether the output changed.

        A closure is not accepted before it has lasted `min_closed_us` without a break.
        """
        if self.is_closed:
            self.is_closed = closed
            return not closed
        if self.deadline is None:
            self._window_end = ticks_add(ticks, WINDOW_US)
            self._remaining_us = MIN_CLOSED_US
        elif self._is_integrating:
            self._remaining_us = min(self._remaining_us, ticks_diff(self.deadline, ticks))
        self._is_integrating = closed
        closed_us = max(self._remaining_us, min_closed_us)
        self.deadline = ticks_add(ticks, closed_us) if closed else self._window_end
        return False

    def handle_deadline(self) -> bool:
        """Accept the closure, or close the window. Return whether the output changed."""
        self.deadline = None
        self.is_closed = self._is_integrating
        return self.is_closed
