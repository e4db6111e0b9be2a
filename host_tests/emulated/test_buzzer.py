from leaffall.ui.notices import LOW_BATTERY, build_warning
from leaffall.ui.panel import TREE

from ..support.board_driver import PINS

MAX_TONE_PERIOD_MS = 10


def test_active_low_pin_is_high_before_any_led_and_after_the_low_battery_warning(power_on):
    pico = power_on({"settings.json": b'{"buzzer_active_low": true}'}, volts=2.9)

    def get_buzzer_edge_times():
        return [time_ms for time_ms, gpio, _ in pico.edges if gpio == PINS["buzzer"]]

    assert pico.edges[0][1:] == (PINS["buzzer"], True)
    warning_frame = build_warning(0, LOW_BATTERY)[2][0]
    pico.run_until(lambda: pico.get_lit_leds() & TREE == warning_frame, 2000, step_ms=50)
    first_led_ms = pico.get_first_led_latency_ms(0)
    assert get_buzzer_edge_times()[1] > first_led_ms
    pico.run_until(lambda: pico.now - get_buzzer_edge_times()[-1] > MAX_TONE_PERIOD_MS, 1000)
    assert pico.is_high(PINS["buzzer"])
