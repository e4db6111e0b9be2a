"""The classic build's LED driver: one GPIO for each bit of the frame."""

from machine import Pin

from ..settings import Settings
from ..settings.pins import get_led_gpios
from .button_edges import Actions


class GpioLeds:
    def __init__(self, settings: Settings) -> None:
        gpios = get_led_gpios(settings.pins)
        self._pins = [(1 << bit, Pin(gpio, Pin.OUT, value=0)) for bit, gpio in enumerate(gpios)]

    def show_frame(self, frame: int) -> None:
        for mask, pin in self._pins:
            pin.value(frame & mask)

    def prepare_frame(self, frame: int, changed_mask: int) -> Actions:
        """Return actions that show `frame`, given that only the LEDs in `changed_mask` differ."""
        return [
            pin.on if frame & mask else pin.off for mask, pin in self._pins if changed_mask & mask
        ]
