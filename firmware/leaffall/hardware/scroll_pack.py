"""The scroll build's LED driver: the IS31FL3731 of a Pimoroni Pico Scroll Pack, on I2C.

Each LED's duty cycle is constant and stays in the chip, so a frame is one write of the 18 bytes of
enable bits. That takes 0.5 ms, where the 144 duty cycles would take 3.3 ms.
"""

from micropython import schedule

from ..settings import Settings
from ..ui.panel import LED_BIT_COUNT
from ..ui.scroll_layout import SCENERY, SCROLL_ROWS, build_levels
from .button_edges import Actions
from .scroll_bus import FRAME_PAGE, FUNCTION_PAGE, I2C_ADDRESS, ScrollBus

# In a frame's page. The blink bits are between these two, and stay 0.
ENABLE_REGISTER, ENABLE_BYTE_COUNT = 0x00, 18
PWM_REGISTER, PWM_BYTE_COUNT = 0x24, 144
# In the function page. 0 in each register up to SHUTDOWN_REGISTER selects a still picture from
# FRAME_PAGE, and shuts the chip down.
MODE_REGISTER, SHUTDOWN_REGISTER = 0x00, 0x0A
LED_MASK = (1 << LED_BIT_COUNT) - 1


def get_led_index(x: int, y: int) -> int:
    """Return the chip's index of the LED that is `x` from the left and `y` from the top."""
    return (8 - x) * 16 + 6 - y if x <= 8 else (x - 9) * 16 + 8 + y


class ScrollPackLeds:
    def __init__(self, settings: Settings) -> None:
        self.error = ""  # why the last frame could not be shown
        self._bus = ScrollBus()
        # While True, the chip is on and FRAME_PAGE is selected.
        self._is_running = False
        self._write_callback = self._write_if_running  # bound here, because an IRQ cannot allocate
        self._frame_page = bytearray(PWM_REGISTER + PWM_BYTE_COUNT)  # with only the scenery enabled
        self._leds: list[tuple[int, int, int]] = []  # (frame mask, enable byte's index, bit mask)
        levels = build_levels(settings.brightness)
        for y, row in enumerate(SCROLL_ROWS):
            for x, entry in enumerate(row):
                if entry is not None:
                    self._add_led(get_led_index(x, y), entry, levels[entry])

    def show_frame(self, frame: int) -> None:
        """A dark frame shuts the chip down. After an I2C error, the next frame starts it again."""
        try:
            if not frame & LED_MASK:
                self._shut_down_chip()
            elif self._is_running and self._has_kept_power():
                self._bus.write_registers(ENABLE_REGISTER, self._encode_frame(frame))
            else:
                self._start_chip(self._encode_frame(frame))
            self.error = ""
        except OSError as error:
            self._is_running = False
            is_new_error = not self.error
            self.error = (
                f"The Scroll Pack does not answer at I2C address {I2C_ADDRESS:#x} ({error}). "
                + "Unplug the Pico, and check that the pack is on all pins, the right way round."
            )
            # Ctrl-C shows a dark frame, so a console that was opened later sees the error too.
            if is_new_error or not frame:
                print(self.error)

    def prepare_frame(self, frame: int, changed_mask: int) -> Actions:
        """Return an action that schedules the write, since a hard IRQ handler may not use I2C."""
        callback, enable_bits = self._write_callback, self._encode_frame(frame)
        return (lambda: schedule(callback, enable_bits),)

    def _add_led(self, index: int, entry: int, level: int) -> None:
        byte_index, bit_mask = index // 8, 1 << index % 8
        self._frame_page[PWM_REGISTER + index] = level
        if entry == SCENERY:
            self._frame_page[byte_index] |= bit_mask
        else:
            self._leds.append((1 << entry, byte_index, bit_mask))

    def _encode_frame(self, frame: int) -> bytearray:
        enable_bits = self._frame_page[:ENABLE_BYTE_COUNT]
        for frame_mask, byte_index, bit_mask in self._leds:
            if frame & frame_mask:
                enable_bits[byte_index] |= bit_mask
        return enable_bits

    def _write_if_running(self, enable_bits: bytearray) -> None:
        """Runs between any two bytecodes of the main loop, so it must not select a page."""
        if self._is_running:
            try:
                self._bus.write_registers(ENABLE_REGISTER, enable_bits)
            except OSError:
                pass  # `show_frame` follows every press, and reports it

    def _has_kept_power(self) -> bool:
        """After a loss of power the chip is shut down and cleared, and still acknowledges."""
        self._is_running = False
        self._bus.select_page(FUNCTION_PAGE)
        is_on = self._bus.read_register(SHUTDOWN_REGISTER)[0] & 1
        self._bus.select_page(FRAME_PAGE)
        self._is_running = bool(is_on)
        return self._is_running

    def _start_chip(self, enable_bits: bytearray) -> None:
        """Set every register, because the chip keeps another program's values over a reset."""
        self._shut_down_chip()
        self._bus.select_page(FRAME_PAGE)
        self._bus.write_registers(
            ENABLE_REGISTER, enable_bits + self._frame_page[ENABLE_BYTE_COUNT:]
        )
        self._bus.select_page(FUNCTION_PAGE)
        self._bus.write_registers(SHUTDOWN_REGISTER, b"\x01")
        self._bus.select_page(FRAME_PAGE)
        self._is_running = True

    def _shut_down_chip(self) -> None:
        self._is_running = False
        self._bus.select_page(FUNCTION_PAGE)
        self._bus.write_registers(MODE_REGISTER, bytes(SHUTDOWN_REGISTER + 1))
