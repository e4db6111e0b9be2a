"""A frame is the state of every LED, as the bits of one small integer.

The leaves' bit indices count from the bottom of the tree. Leaves fall from the top.

        12  13
       9  10  11
     5   6   7   8
       2   3   4
         0   1

A binary literal for the tree has one group of digits for each row, top row first.
"""

from ..rules.limits import MAX_LEAVES
from ..settings.pins import BUTTON_NAMES

ROLL, BACK, HOORAY = BUTTONS = tuple(range(len(BUTTON_NAMES)))

LEAF_ROWS = ((0, 1), (2, 3, 4), (5, 6, 7, 8), (9, 10, 11), (12, 13))
FIRST_PIP_BIT, FIRST_PLAYER_BIT, LED_BIT_COUNT = MAX_LEAVES, 18, 22
# For panels with colour, the bits above the LEDs hold the die's colour, the tree's, and the season
# from 0 (green) to 3 (red). A colour is 0 for the usual one, 1 to 6 for COLOUR_NAMES, or WHITE.
DIE_COLOUR_SHIFT, TREE_COLOUR_SHIFT, SEASON_SHIFT = 22, 25, 28
WHITE = COLOUR_MASK = 0b111
TREE_COLOUR = COLOUR_MASK << TREE_COLOUR_SHIFT

TREE = (1 << FIRST_PIP_BIT) - 1
CENTRE = 1 << FIRST_PIP_BIT
FALLING = CENTRE << 1  # the top left and bottom right pips
RISING = CENTRE << 2  # the bottom left and top right pips
LEVEL = CENTRE << 3  # the middle left and middle right pips
DIE = CENTRE | FALLING | RISING | LEVEL
PLAYERS = 0b1111 << FIRST_PLAYER_BIT
PIP_MASKS = (0, CENTRE, FALLING, FALLING | CENTRE, FALLING | RISING, DIE ^ LEVEL, DIE ^ CENTRE)

RIM_BITS = (0, 2, 5, 9, 12, 13, 11, 8, 4, 1)  # clockwise
TREE_MIDDLE = 0b00_010_0110_010_00
TREE_RIM = TREE ^ TREE_MIDDLE
TOP_TWO_ROWS = 0b11_111_0000_000_00
TOP_ROW = 0b11_000_0000_000_00
VICTORY = TREE_RIM | DIE | PLAYERS  # the idle frame of every won game


def get_die_colour(frame: int) -> int:
    return frame >> DIE_COLOUR_SHIFT & COLOUR_MASK


def get_tree_colour(frame: int) -> int:
    return frame >> TREE_COLOUR_SHIFT & COLOUR_MASK


def get_leaves_mask(count: int) -> int:
    return (1 << count) - 1


def get_leaf_mask(number: int) -> int:
    """`number` counts from 1."""
    return 1 << (number - 1)


def get_players_mask(count: int) -> int:
    return get_leaves_mask(count) << FIRST_PLAYER_BIT


def get_player_mask(number: int) -> int:
    """`number` counts from 1."""
    return get_leaf_mask(number) << FIRST_PLAYER_BIT
