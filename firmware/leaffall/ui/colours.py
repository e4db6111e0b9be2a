"""The pixels' colours, scaled to keep the chain's current under MAX_CURRENT_MA."""

from ..annotations import TypeAlias
from .panel import FIRST_PIP_BIT, FIRST_PLAYER_BIT, SEASON_SHIFT, get_die_colour, get_tree_colour
from .pixel_layouts import Layout

Colour: TypeAlias = "tuple[int, int, int]"

MAX_CURRENT_MA = 250  # with the Pico, well inside the 500 mA of any USB port
DARK_PIXEL_MA, WHITE_PIXEL_MA = 1, 60

# Each colour is (red, green, blue) in tenths of the channel sum.
GREEN, YELLOW, ORANGE, RED = (1, 9, 0), (6, 4, 0), (8, 2, 0), (10, 0, 0)
SEASONS = ((GREEN, GREEN), (GREEN, YELLOW), (YELLOW, ORANGE), (ORANGE, RED))
BLUE, PURPLE, PIP_COLOUR = (0, 2, 8), (4, 0, 6), (3, 3, 3)
PLAYER_COLOURS = (RED, BLUE, GREEN, YELLOW)
# Indexed by a frame's colour of the die or the tree.
FACE_COLOURS = (PIP_COLOUR, RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE, PIP_COLOUR)


def compute_channel_sum(layout: Layout, brightness: int) -> int:
    """Return the limit of red + green + blue for one pixel. `brightness` is in per cent."""
    used_count = len(layout) - layout.count(None)
    pixel_budget_ma = (MAX_CURRENT_MA - len(layout) * DARK_PIXEL_MA) // used_count
    return 3 * 255 * pixel_budget_ma // WHITE_PIXEL_MA * brightness // 100


def build_palette(frame: int, channel_sum: int) -> list[Colour]:
    """Return a colour with channels from 0 to 255 for each LED bit, as `frame` colours it."""

    def scale_colours(colours: tuple[Colour, ...]) -> list[Colour]:
        return [
            (r * channel_sum // 10, g * channel_sum // 10, b * channel_sum // 10)
            for r, g, b in colours
        ]

    tree_colour = get_tree_colour(frame)
    leaf_pair = (FACE_COLOURS[tree_colour],) * 2 if tree_colour else SEASONS[frame >> SEASON_SHIFT]
    leaves = scale_colours(leaf_pair) * (FIRST_PIP_BIT // 2)
    pips = scale_colours((FACE_COLOURS[get_die_colour(frame)],)) * (
        FIRST_PLAYER_BIT - FIRST_PIP_BIT
    )
    return leaves + pips + scale_colours(PLAYER_COLOURS)
