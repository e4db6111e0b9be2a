"""Dimensions in mm that more than one part depends on."""

from enum import IntEnum

from ...button_layout import BUTTONS
from .. import layout as board
from .shapes import make_rectangle, offset_shape

LAYER_HEIGHT, COARSE_LAYER_HEIGHT = 0.2, 0.3  # of the face, and of the other parts
FIT_CLEARANCE = 0.25  # between printed parts with a sliding fit

LEFT, TOP, RIGHT, BOTTOM, CORNER_RADIUS = -12.0, -12.5, 112.0, 161.5, 13.0
CENTRE_X = (LEFT + RIGHT) / 2
WALL_THICKNESS, FLOOR_THICKNESS = 2.4, 2.3
OUTER_OUTLINE = make_rectangle(
    CENTRE_X, (TOP + BOTTOM) / 2, RIGHT - LEFT, BOTTOM - TOP, CORNER_RADIUS
)
INNER_OUTLINE = offset_shape(OUTER_OUTLINE, -WALL_THICKNESS)

# The battery bay is behind the tree's crown, where the board's back has only low components. The
# holder's dimensions are those of MPD's BH3AAW.
BAY_X, BAY_Y = 34.0, 21.0
HOLDER_LENGTH, HOLDER_WIDTH, HOLDER_HEIGHT = 57.2, 46.7, 17.4

# Heights above the case's underside.
HOLDER_Z = 4.0
LID_Z = HOLDER_Z + HOLDER_HEIGHT + 0.6
LID_TOP = LID_Z + 2.4
BOARD_BACK = LID_TOP + 1 + board.BACK_LOW_COMPONENTS.height
BOARD_FRONT = BOARD_BACK + board.THICKNESS
FACE_Z = BOARD_FRONT + 19.4  # 9 mm above the LEDs, so that each beam spreads over its window


class Colour(IntEnum):
    """The face's filaments in printing order. Each value is the number of its last layer.

    Green directly follows brown, so that the leaves' wells in the crown are shallow.
    """

    CLEAR = 6
    BROWN = 11
    GREEN = 14
    ORANGE = 17
    CREAM = 20

    @property
    def height(self) -> float:
        return self * LAYER_HEIGHT


FILAMENT_COLOURS = {
    Colour.CLEAR: "#6f675c",  # translucent filament over a dark funnel
    Colour.BROWN: "#452a17",
    Colour.GREEN: "#3f8a35",
    Colour.ORANGE: "#f58220",
    Colour.CREAM: "#fbeecd",
}
PANE_TOP = FACE_Z + Colour.CLEAR.height
FACE_TOP = FACE_Z + Colour.CREAM.height
SEAT_Z = FACE_Z + Colour.ORANGE.height  # under the buttons' rims and the screws' heads

# The buttons are further from the die than on the flat panel, where ROLL would hide two pips from a
# low seat.
BUTTON_Y_OFFSET = 9  # in the panel's coordinates
BUTTON_POSITIONS = {
    name: board.convert_panel_to_board(button.x, button.y + BUTTON_Y_OFFSET)
    for name, button in BUTTONS.items()
}

SWITCH_Y, SWITCH_Z = 94.0, 14.0
SWITCH_RECESS = 7.9  # from the wall's outer surface to the back of the switch's bezel
CABLE_TIE_X, CABLE_TIE_Y = 84.0, 102.0
