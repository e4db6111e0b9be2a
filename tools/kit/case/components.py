"""Envelopes of the purchased components, each at its assembled position."""

from typing import NamedTuple

from manifold3d import Manifold

from .. import layout as board
from . import dimensions
from .shapes import (
    extrude_shape,
    get_box_centre,
    make_box_outline,
    make_disc,
    make_rectangle,
    move_solid,
    revolve_profile,
    union_solids,
)

CELL_RADIUS, CELL_LENGTH = 7.25, 50.5
# The holder's layout is from MPD's drawing and STEP model of the BH3AAW. Its leads leave the end
# that has one spring, which points towards +x. Each row is a cell's y, and its positive end's side.
CELL_ROWS = [(dimensions.BAY_Y + row * 15.2, side) for row, side in ((-1, 1), (0, -1), (1, 1))]
CELL_Z = dimensions.HOLDER_Z + 6.3
HOLDER_LEAD_X = dimensions.BAY_X + dimensions.HOLDER_LENGTH / 2
HOLDER_LEAD_YS = {"red": dimensions.BAY_Y - 9.2, "black": dimensions.BAY_Y - 6.3}
HOLDER_LEAD_Z, HOLDER_LEAD_RADIUS = dimensions.HOLDER_Z + 13.9, 0.7
SWITCH_BEZEL, SWITCH_BEZEL_THICKNESS, SWITCH_CUT_OUT = (21.0, 15.0), 2.0, (19.4, 13.2)
SWITCH_BODY_DEPTH, SWITCH_TAB_DEPTH = 13.0, 21.0  # behind the bezel
# From under a button's rim to the top of its plunger. No source gives it, so the builder measures.
BUTTON_HEIGHT, MAX_BUTTON_HEIGHT = 6.4, 6.8
RECEPTACLE_OVERHANG = 10.0  # how far a lead's push-on receptacle extends beyond its tab


class ButtonSpec(NamedTuple):
    """A screw-in arcade button's dimensions in mm. Depths are measured from under its rim."""

    hole_diameter: float
    rim_diameter: float
    plunger_diameter: float
    nut_diameter: float
    thread_depth: float
    tab_depth: float


OBSN_30 = ButtonSpec(
    hole_diameter=30,
    rim_diameter=33.2,
    plunger_diameter=25,
    nut_diameter=36,
    thread_depth=17,
    tab_depth=34.5,
)
OBSN_24 = ButtonSpec(
    hole_diameter=24,
    rim_diameter=27.3,
    plunger_diameter=19.5,
    nut_diameter=29.5,
    thread_depth=14.7,
    tab_depth=31.6,
)
BUTTON_SPECS = {"back": OBSN_24, "roll": OBSN_30, "hooray": OBSN_24}


def make_button(name: str) -> Manifold:
    spec = BUTTON_SPECS[name]
    thread_radius = spec.hole_diameter / 2 - 0.25
    rim_radius, plunger_radius = spec.rim_diameter / 2, spec.plunger_diameter / 2
    body = revolve_profile(
        (7, 7 - spec.tab_depth),
        (7, -spec.thread_depth),
        (thread_radius, -spec.thread_depth),
        (thread_radius, 0),
        (rim_radius, 0),
        (rim_radius, 1.6),
        (rim_radius - 0.4, 2.5),
        (rim_radius - 1.3, 3),
        (plunger_radius + 0.4, 3),
        (plunger_radius + 0.4, 1),
        (plunger_radius, 1),
        (plunger_radius, 4.6),
        (plunger_radius - 0.4, 5.3),
        (plunger_radius - 1.4, 5.7),
        (plunger_radius * 0.6, 6.15),
        (plunger_radius * 0.3, 6.35),
        (1, BUTTON_HEIGHT),
    )
    tabs = extrude_shape(
        make_rectangle(-3, 0, 0.6, 2.8) + make_rectangle(3, 0, 0.6, 2.8), -spec.tab_depth, -10
    )
    return move_solid(body + tabs, *dimensions.BUTTON_POSITIONS[name], dimensions.SEAT_Z)


def make_button_receptacles(name: str) -> Manifold:
    """Return the envelope of the two push-on receptacles on a button's tabs."""
    tip_z = dimensions.SEAT_Z - BUTTON_SPECS[name].tab_depth
    pair = make_rectangle(-3, 0, 3.5, 5, 1) + make_rectangle(3, 0, 3.5, 5, 1)
    solid = extrude_shape(pair, tip_z - RECEPTACLE_OVERHANG, tip_z + 6)
    return move_solid(solid, *dimensions.BUTTON_POSITIONS[name])


def make_button_nut(name: str) -> Manifold:
    spec, (x, y) = BUTTON_SPECS[name], dimensions.BUTTON_POSITIONS[name]
    ring = make_disc(x, y, spec.nut_diameter / 2) - make_disc(x, y, spec.hole_diameter / 2)
    return extrude_shape(ring, dimensions.FACE_Z - 11, dimensions.FACE_Z)


def move_to_left_wall(solid: Manifold, y: float, z: float) -> Manifold:
    """Move `solid` onto the left wall's outer surface at (y, z).

    Its own z axis then points into the case, and its y axis up.
    """
    return move_solid(solid.rotate((90, 0, 90)), dimensions.LEFT, y, z)


def _move_to_switch(solid: Manifold) -> Manifold:
    """Move `solid` so that its z = 0 is at the back of the switch's bezel."""
    recessed = solid.translate((0, 0, dimensions.SWITCH_RECESS))
    return move_to_left_wall(recessed, dimensions.SWITCH_Y, dimensions.SWITCH_Z)


def make_switch() -> Manifold:
    """Return the envelope of E-Switch's RA1113112R, without its tabs."""
    bezel = extrude_shape(make_rectangle(0, 0, *SWITCH_BEZEL, 1), -SWITCH_BEZEL_THICKNESS, 0)
    rocker = extrude_shape(make_rectangle(0, 0, 15, 10, 1), -3.5, 0).rotate((0, 12, 0))
    body = extrude_shape(make_rectangle(0, 0, 18.8, 12.6), 0, SWITCH_BODY_DEPTH)
    return _move_to_switch(bezel + rocker + body)


def make_switch_receptacles() -> Manifold:
    """Return the envelope of the two push-on receptacles on the switch's 4.8 mm tabs."""
    pair = make_rectangle(-3.5, 0, 4.5, 7.5, 1) + make_rectangle(3.5, 0, 4.5, 7.5, 1)
    depth = SWITCH_TAB_DEPTH + RECEPTACLE_OVERHANG
    return _move_to_switch(extrude_shape(pair, SWITCH_BODY_DEPTH, depth))


def make_cells() -> Manifold:
    cell = revolve_profile(
        (CELL_RADIUS, 0), (CELL_RADIUS, CELL_LENGTH - 1), (2.7, CELL_LENGTH - 1), (2.7, CELL_LENGTH)
    ).translate((0, 0, -CELL_LENGTH / 2))
    return union_solids(
        move_solid(cell.rotate((0, 90 * plus_side, 0)), dimensions.BAY_X, y, CELL_Z)
        for y, plus_side in CELL_ROWS
    )


def make_holder() -> Manifold:
    """Return the battery holder, open side down."""
    length, width, bottom = dimensions.HOLDER_LENGTH, dimensions.HOLDER_WIDTH, dimensions.HOLDER_Z
    tray = extrude_shape(
        make_rectangle(0, 0, length, width, 1), bottom, bottom + dimensions.HOLDER_HEIGHT
    )
    cavity = extrude_shape(
        make_rectangle(0, 0, length - 2.4, width - 1.2), 0, bottom + dimensions.HOLDER_HEIGHT - 2.7
    )
    return move_solid(tray - cavity, dimensions.BAY_X, dimensions.BAY_Y)


BOARD_OUTLINE = make_rectangle(
    board.WIDTH / 2, board.HEIGHT / 2, board.WIDTH, board.HEIGHT, board.CORNER_RADIUS
)


def _make_mounting_holes(diameter: float) -> Manifold:
    return union_solids(
        extrude_shape(make_disc(x, y, diameter / 2), 0, dimensions.FACE_Z) for x, y in board.HOLES
    )


def make_bare_board() -> Manifold:
    plate = extrude_shape(BOARD_OUTLINE, dimensions.BOARD_BACK, dimensions.BOARD_FRONT)
    return plate - _make_mounting_holes(board.HOLE_DIAMETER)


def make_back_envelope(box: board.Box) -> Manifold:
    """Return the solid of `box`, mounted on the board's back."""
    return extrude_shape(
        make_box_outline(box), dimensions.BOARD_BACK - box.height, dimensions.BOARD_BACK - box.base
    )


def make_low_components() -> Manifold:
    lowest = dimensions.BOARD_BACK - board.BACK_LOW_COMPONENTS.height
    envelope = extrude_shape(BOARD_OUTLINE, lowest, dimensions.BOARD_BACK)
    return envelope - _make_mounting_holes(board.HOLE_KEEP_OUT_DIAMETER)


def make_buzzer() -> Manifold:
    outline = make_disc(*get_box_centre(board.BUZZER), (board.BUZZER.right - board.BUZZER.left) / 2)
    return extrude_shape(
        outline, dimensions.BOARD_BACK - board.BUZZER.height, dimensions.BOARD_BACK
    )


def make_solder_joints(box: board.Box) -> Manifold:
    """Return the solid of the solder joints in `box`, on the board's front."""
    return extrude_shape(
        make_box_outline(box), dimensions.BOARD_FRONT, dimensions.BOARD_FRONT + box.height
    )


def make_led(x: float, y: float) -> Manifold:
    radius, flange_radius = board.LED_DIAMETER / 2, board.LED_FLANGE_DIAMETER / 2
    dome_base_z = board.LED_HEIGHT - radius
    body = revolve_profile(
        (flange_radius, 0),
        (flange_radius, board.LED_FLANGE_HEIGHT),
        (radius, board.LED_FLANGE_HEIGHT),
        (radius, dome_base_z),
    )
    dome = Manifold.sphere(radius - 0.01, 20).translate((0, 0, dome_base_z))
    return move_solid(body + dome, x, y, dimensions.BOARD_FRONT + board.LED_SPACER_HEIGHT)
