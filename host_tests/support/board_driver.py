"""Button and LED operations for any board with the classic build's pin map."""

from leaffall.settings.pins import BUILDS, get_led_gpios

PINS = BUILDS["classic"]
LED_GPIOS = get_led_gpios(PINS)


class BoardDriver:
    """Subclasses provide `now`, `edges`, `run`, `set_grounded` and `is_high`."""

    def get_lit_leds(self):
        """Return the LED levels as a frame bitmask."""
        return sum(self.is_high(gpio) << bit for bit, gpio in enumerate(LED_GPIOS))

    def run_until(self, condition, timeout_ms, step_ms=1):
        deadline_ms = self.now + timeout_ms
        while not condition():
            assert self.now < deadline_ms, f"condition not met within {timeout_ms} ms"
            self.run(step_ms)

    def set_contact(self, button, closed, bounces_ms=()):
        """Open or close `button`, after one bounce for each duration in `bounces_ms`."""
        for bounce_ms in bounces_ms:
            for level in (closed, not closed):
                self.set_grounded(PINS[button], level)
                self.run(bounce_ms / 2)
        self.set_grounded(PINS[button], closed)

    def press(self, button, ms=100, then_ms=0, bounces_ms=()):
        self.set_contact(button, True, bounces_ms)
        self.run(ms - sum(bounces_ms))
        self.set_contact(button, False, bounces_ms)
        self.run(then_ms)

    def get_first_led_latency_ms(self, start_ms):
        """Return the ms from `start_ms` to the first rising LED edge, or None."""
        rises = (time_ms for time_ms, gpio, high in self.edges if high and gpio in LED_GPIOS)
        return next((time_ms - start_ms for time_ms in rises if time_ms >= start_ms), None)
