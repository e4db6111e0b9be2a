from pathlib import Path

import pytest

from leaffall.settings.pins import LED_BITS
from leaffall.settings.validator import parse_settings
from leaffall.ui import colours
from leaffall.ui.panel import DIE_COLOUR_SHIFT, FIRST_PLAYER_BIT, LED_BIT_COUNT, SEASON_SHIFT
from leaffall.ui.pixel_layouts import build_layout

from ..support.app_driver import get_idle_frame, read_saved_state

OFF = (0, 0, 0)


@pytest.fixture
def board(boot_board):
    Path("settings.json").write_text('{"build": "pixels"}')
    board = boot_board(usb=True)
    board.run(10)  # the first refreshes, with their latch times
    return board


def test_strip_is_blanked_first(board):
    assert board.strip_writes[0] == [OFF] * 25


def test_lit_pixels_match_the_idle_frame_regardless_of_colour(board):
    for _ in range(4):
        lit = [colour != OFF for colour in board.strip_writes[-1]]
        assert lit == [
            bool(get_idle_frame(read_saved_state(board)) >> led_bit & 1) for led_bit in LED_BITS
        ]
        board.press("roll", then_ms=3000)


def test_spike_shows_feedback_then_restores_the_idle_frame(board):
    idle_pixels = board.strip_writes[-1]
    board.set_contact("roll", True)
    board.set_contact("roll", False)
    board.run(0.1)
    assert OFF not in board.strip_writes[-1][14:21]
    board.run(5)
    assert (board.strip_writes[-1], board.files.get("saves/game")) == (idle_pixels, None)


def test_leaf_colour_changes_from_green_to_red(board):
    red, green, _ = board.strip_writes[-1][0]
    assert green > red
    for _ in range(25):
        board.press("roll", then_ms=3000)
    red, green, _ = board.strip_writes[-1][0]
    assert red > green


def get_layout(build):
    return build_layout(parse_settings(f'{{"build": "{build}"}}'.encode()))


@pytest.mark.parametrize("build", ["pixels", "matrix"])
@pytest.mark.parametrize(
    "frame",
    [season << SEASON_SHIFT for season in range(4)]
    + [0o11 * colour << DIE_COLOUR_SHIFT for colour in range(1, 8)],
)
def test_full_brightness_stays_under_the_current_limit(build, frame):
    layout = get_layout(build)
    palette = colours.build_palette(frame, colours.compute_channel_sum(layout, 100))
    channel_total = sum(sum(palette[entry]) for entry in layout if entry is not None)
    assert 200 < len(layout) + 20 * channel_total / 255 <= 250


@pytest.mark.parametrize("build", ["pixels", "matrix"])
def test_minimum_brightness_keeps_player_colours_distinct(build):
    palette = colours.build_palette(0, colours.compute_channel_sum(get_layout(build), 10))
    assert OFF not in palette
    assert len(set(palette[FIRST_PLAYER_BIT:LED_BIT_COUNT])) == 4


def test_drivers_cache_stops_growing_with_the_frames_of_two_colour_dice(boot_board):
    from leaffall.hardware.pixels import PixelLeds

    sizes = []

    def show_every_palette():
        leds = PixelLeds(parse_settings(b'{"build": "matrix"}'))
        for colour_bits in range(64):
            leds.show_frame(colour_bits << DIE_COLOUR_SHIFT)
            sizes.append(len(repr(vars(leds))))

    boot_board(program=show_every_palette).run(100)
    assert (len(sizes), max(sizes[32:]) < 1.1 * max(sizes[:32])) == (64, True)


def test_first_picture_after_power_on_has_the_seasons_colours(board, boot_board):
    for _ in range(25):
        board.press("roll", then_ms=3000)
    board.run_until(lambda: sum(map(any, board.strip_writes[-1][21:])) == 1, 3000, step_ms=50)
    expected = board.strip_writes[-1]
    board = boot_board()
    board.run(10)
    assert board.strip_writes[1] == expected
