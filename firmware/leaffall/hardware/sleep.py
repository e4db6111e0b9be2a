"""Waits for a deadline or a button edge, in lightsleep whenever that is allowed."""

import sys
from collections import deque
from time import sleep_us, ticks_add, ticks_diff, ticks_ms

from machine import disable_irq, enable_irq, idle, lightsleep, mem32

from ..annotations import TicksMs
from .power import Power

MIN_SLEEP_MS = 3  # for less, lightsleep only busy-waits
RP2040_TIMER_INTR_ADDRESS, RP2350_TIMER_INTR_ADDRESS = 0x4005_4034, 0x400B_003C
LIGHTSLEEP_ALARM_MASK = 1 << 1  # MICROPY_HW_LIGHTSLEEP_ALARM_NUM is 1


class Sleeper:
    def __init__(self, edges: deque[int], power: Power) -> None:
        self._edges = edges
        self._power = power
        is_rp2350 = "RP2350" in sys.implementation._machine
        self._intr_address = RP2350_TIMER_INTR_ADDRESS if is_rp2350 else RP2040_TIMER_INTR_ADDRESS

    def wait_for_deadline(
        self, start_ticks: TicksMs, deadline_ms: int | None, stay_awake: bool
    ) -> None:
        """Return `deadline_ms` after `start_ticks`, or at an edge. It may also return earlier."""
        if self._edges:
            return
        may_sleep = self._power.may_sleep()
        max_ms = self._power.max_wait_ms
        ms = max_ms if deadline_ms is None else min(deadline_ms, max_ms)
        end_ticks = ticks_add(start_ticks, ms)
        if may_sleep and not stay_awake and ticks_diff(end_ticks, ticks_ms()) >= MIN_SLEEP_MS:
            self._sleep(end_ticks)
        else:
            self._wait_awake(end_ticks)

    def _wait_awake(self, end_ticks: TicksMs) -> None:
        edges = self._edges
        while not edges and (remaining_ms := ticks_diff(end_ticks, ticks_ms())) > 0:
            if remaining_ms > 1:
                idle()  # for up to 1 ms
            else:
                sleep_us(50)

    def _sleep(self, end_ticks: TicksMs) -> None:
        # lightsleep leaves its alarm's flag to a handler, which cannot run under the mask below.
        # A flag left from the previous sleep would end this one at once.
        mem32[self._intr_address] = LIGHTSLEEP_ALARM_MASK
        # With interrupts masked, an edge after these checks stays pending and ends the sleep.
        irq_state = disable_irq()
        try:
            if not (self._edges or self._power.has_usb_event()):
                ms = ticks_diff(end_ticks, ticks_ms())
                if ms >= MIN_SLEEP_MS:
                    lightsleep(ms)
        finally:
            enable_irq(irq_state)
