"""Positions of the LEDs, in millimetres from the front panel's top left corner."""

from typing import NamedTuple

from leaffall.settings.pins import PIP_BITS
from leaffall.ui.panel import FIRST_PLAYER_BIT, LEAF_ROWS

WIDTH, HEIGHT = 150, 200
CENTRE_X = WIDTH / 2
DIE_Y, PIP_PITCH = 127, 11.5


class Led(NamedTuple):
    name: str
    bit: int  # its bit index in a frame; the pips of a pair share one bit
    x: float
    y: float


LEAVES = [
    Led(
        f"leaf {bit + 1}",
        bit,
        x=CENTRE_X + 23 * (column_index - (len(row) - 1) / 2),
        y=80 - 15.5 * row_index,
    )
    for row_index, row in enumerate(LEAF_ROWS)
    for column_index, bit in enumerate(row)
]
_PIP_GRID = [
    ("top left", -1, -1),
    ("top right", 1, -1),
    ("middle left", -1, 0),
    ("centre", 0, 0),
    ("middle right", 1, 0),
    ("bottom left", -1, 1),
    ("bottom right", 1, 1),
]
PIPS = [
    Led(f"{name} pip", bit, CENTRE_X + grid_x * PIP_PITCH, DIE_Y + grid_y * PIP_PITCH)
    for bit, (name, grid_x, grid_y) in zip(PIP_BITS, _PIP_GRID, strict=True)
]
PLAYERS = [
    Led(f"player {index + 1}", FIRST_PLAYER_BIT + index, x, 133.0)
    for index, x in enumerate((16, 39, 111, 134))
]
ALL_LEDS = LEAVES + PIPS + PLAYERS
