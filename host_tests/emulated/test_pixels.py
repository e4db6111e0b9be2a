import json

from leaffall.settings.pins import LED_BITS
from leaffall.ui.colours import build_palette, compute_channel_sum

from ..support.app_driver import get_idle_frame, read_saved_state
from ..support.strip import decode_refreshes


def get_expected_pixels(pico, order):
    palette = build_palette(0, compute_channel_sum(LED_BITS, brightness=50))
    colours = [dict(zip("rgb", colour, strict=True)) for colour in palette]
    lit = [
        colours[led_bit] if get_idle_frame(read_saved_state(pico)) >> led_bit & 1 else {}
        for led_bit in LED_BITS
    ]
    return [tuple(colour.get(channel, 0) for channel in order) for colour in lit]


def test_data_line_blanks_the_strip_then_sends_the_game(power_on):
    order = "rgbw"  # the test of the Wokwi image runs the default order
    settings = {"build": "pixels", "pixel_order": order}
    files = {"settings.json": json.dumps(settings).encode()}
    pico = power_on(files)
    refreshes = [strip for _, strip in decode_refreshes(pico.edges, size=len(order))]
    assert refreshes[:2] == [[(0,) * len(order)] * 25, get_expected_pixels(pico, order)]
    pico.press("roll", then_ms=1400)
    refreshes = [strip for _, strip in decode_refreshes(pico.edges, size=len(order))]
    assert read_saved_state(pico).game.face
    assert get_expected_pixels(pico, order) in refreshes
