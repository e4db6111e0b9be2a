"""The LED driver of the pixels and matrix builds: one WS2812 chain."""

from time import sleep_us, ticks_diff, ticks_us

from machine import Pin, bitstream, disable_irq, enable_irq

from ..settings import Settings
from ..ui.colours import build_palette, compute_channel_sum
from ..ui.panel import LED_BIT_COUNT
from ..ui.pixel_layouts import build_layout
from .button_edges import Actions

HIGH_LOW_ENCODING = 0
TIMING_NS = (400, 850, 800, 450)  # high and low time of a 0 bit, then of a 1 bit, at 800 kHz
LATCH_US = 300  # a current WS2812B takes data that follows within 280 us for the same refresh
MAX_CACHED_FRAMES = 16  # the wind repeats 11, counting those that are prepared for a press


class PixelLeds:
    """Sends with `bitstream`, as `neopixel` does, but from buffers that are encoded in advance."""

    def __init__(self, settings: Settings) -> None:
        self._pin = Pin(settings.pins["strip"], Pin.OUT, value=0)
        self._sent_ticks = ticks_us()
        self.apply_settings(settings)
        self.send_data(self._dark * len(self._layout))  # pixels keep their colours over a reset

    def apply_settings(self, settings: Settings) -> None:
        """Take the channel order, the layout and the brightness from `settings`."""
        self._channels = ["rgbw".index(channel) for channel in settings.pixel_order]
        self._dark = bytes(len(self._channels))
        self._layout = build_layout(settings)
        self._channel_sum = compute_channel_sum(self._layout, settings.brightness)
        self._colour_bits = -1  # of `_pixels`
        self._data_by_frame: dict[int, bytes] = {}

    def show_frame(self, frame: int) -> None:
        self.send_data(self._encode_frame(frame))

    def prepare_frame(self, frame: int, changed_mask: int) -> Actions:
        """Return an action that shows `frame`. A chain is always sent whole."""
        data = self._encode_frame(frame)
        return (lambda: self.send_data(data),)

    def _encode_frame(self, frame: int) -> bytes:
        cache, dark = self._data_by_frame, self._dark
        if frame not in cache:
            if len(cache) == MAX_CACHED_FRAMES:
                cache.clear()
            if frame >> LED_BIT_COUNT != self._colour_bits:
                self._colour_bits, self._pixels = frame >> LED_BIT_COUNT, self._encode_pixels(frame)
            cache[frame] = b"".join([lit if frame & mask else dark for mask, lit in self._pixels])
        return cache[frame]

    def _encode_pixels(self, frame: int) -> list[tuple[int, bytes]]:
        """Return each pixel's frame mask and its bytes when lit. A white channel stays dark."""
        palette = [colour + (0,) for colour in build_palette(frame, self._channel_sum)]
        encoded = [bytes([colour[i] for i in self._channels]) for colour in palette]
        return [
            (0, self._dark) if entry is None else (1 << entry, encoded[entry])
            for entry in self._layout
        ]

    def send_data(self, data: bytes) -> None:
        """Also runs in a button's hard IRQ handler, so it allocates nothing."""
        irq_state = disable_irq()  # until `_sent_ticks` is current, which that handler relies on
        try:
            idle_us = ticks_diff(ticks_us(), self._sent_ticks)
            if 0 <= idle_us < LATCH_US:
                sleep_us(LATCH_US - idle_us)
            bitstream(self._pin, HIGH_LOW_ENCODING, TIMING_NS, data)
            self._sent_ticks = ticks_us()
        finally:
            enable_irq(irq_state)
