"""The buttons' pins. A hard IRQ lights the press feedback and queues every edge with its time."""

from collections import deque
from time import ticks_us

from machine import Pin

from ..annotations import Callable, Sequence, TypeAlias
from ..settings.pins import BUTTON_NAMES, Pins

Actions: TypeAlias = "Sequence[Callable[[], object]]"  # prepared LED writes, which allocate nothing

MAX_QUEUED_EDGES = 64  # beyond this the oldest are dropped
# A hard handler may not allocate, so an edge is one small int: its ticks_us(), with the three low
# bits replaced by the button's index and the pin's level.
LEVEL_MASK, BUTTON_MASK, BUTTON_SHIFT = 0b001, 0b110, 1
TICKS_MASK = ~(LEVEL_MASK | BUTTON_MASK)


class ButtonEdgeQueue:
    def __init__(self, pins: Pins) -> None:
        self.edges: deque[int] = deque((), MAX_QUEUED_EDGES)
        # For each button, what the handler runs at its next edge.
        self.feedback: list[Actions] = [()] * len(BUTTON_NAMES)
        self._pins = {
            button: Pin(pins[name], Pin.IN, Pin.PULL_UP)  # the RP2350's pull-downs can latch
            for button, name in enumerate(BUTTON_NAMES)
            if pins[name] is not None
        }
        for button in self._pins:
            self._attach_handler(button)
        self.discard_edges()

    def discard_edges(self) -> None:
        """Empty the queue, and set `held` to whether each button is down now."""
        while self.edges:
            self.edges.popleft()
        pins = self._pins
        self.held = [i in pins and not pins[i].value() for i in range(len(BUTTON_NAMES))]

    def detach_handlers(self) -> None:
        for pin in self._pins.values():
            pin.irq(None)

    def _attach_handler(self, button: int) -> None:
        feedback, edges, button_bits = self.feedback, self.edges, button << BUTTON_SHIFT

        def handle_edge(pin: Pin) -> None:
            # At either level: the contact may have bounced open while the chip was waking.
            for action in feedback[button]:
                action()
            feedback[button] = ()
            ticks: int = ticks_us()  # type: ignore[assignment]
            edges.append(ticks & TICKS_MASK | button_bits | pin.value())

        # Hard, because bounce overflows the soft IRQ queue, and soft handlers wait for the GC.
        self._pins[button].irq(handle_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
