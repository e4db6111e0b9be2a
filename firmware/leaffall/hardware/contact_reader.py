"""Reads the queued edges of all buttons through their spike filters, in time order."""

from time import sleep_us, ticks_diff, ticks_us

from ..annotations import TicksUs
from .button_edges import BUTTON_MASK, BUTTON_SHIFT, LEVEL_MASK, TICKS_MASK, ButtonEdgeQueue
from .spike_filter import SpikeFilter

POLL_US = 5


class ContactReader:
    def __init__(self, queue: ButtonEdgeQueue) -> None:
        self._edges = queue.edges
        self._filters = [SpikeFilter(button, closed) for button, closed in enumerate(queue.held)]
        self._max_masked_us = 0
        self._unmasked_ticks = ticks_us()

    def report_masking(self, max_masked_us: int) -> None:
        """Call this after work that may have masked the IRQs, for `max_masked_us` at a time.

        An edge under the mask is stamped when it ends, which makes a spike look that much longer.
        So a queued closure must outlast the mask, or still be closed now.
        """
        if self._edges:
            self._max_masked_us, self._unmasked_ticks = max_masked_us, ticks_us()

    def read_change(self) -> tuple[int, bool, TicksUs] | None:
        """Return the next filtered change as (button, closed, ticks_us), or None if there is none.

        Busy-waits while a filter is undecided, which lasts a few milliseconds at most.
        """
        edges = self._edges
        while True:
            due, deadline = self._find_next_deadline()
            if deadline is not None:
                while not edges and ticks_diff(deadline, ticks_us()) > 0:
                    sleep_us(POLL_US)
                if not edges or ticks_diff(deadline, _get_ticks(edges[0])) <= 0:
                    if due.handle_deadline():
                        return due.button, True, deadline
                    continue
            if not edges:
                self._max_masked_us = 0
                return None
            edge = edges.popleft()
            button, ticks = (edge & BUTTON_MASK) >> BUTTON_SHIFT, _get_ticks(edge)
            min_closed_us = min(self._max_masked_us, ticks_diff(self._unmasked_ticks, ticks))
            if self._filters[button].add_edge(ticks, not edge & LEVEL_MASK, min_closed_us):
                return button, False, ticks

    def _find_next_deadline(self) -> tuple[SpikeFilter, TicksUs | None]:
        due, earliest = self._filters[0], None
        for spike_filter in self._filters:
            deadline = spike_filter.deadline
            if deadline is not None and (earliest is None or ticks_diff(deadline, earliest) < 0):
                due, earliest = spike_filter, deadline
        return due, earliest


def _get_ticks(edge: int) -> TicksUs:
    return edge & TICKS_MASK  # type: ignore[return-value]
