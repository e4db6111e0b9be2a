"""The light guard: an opaque funnel from each LED to its pane, in a frame that carries the board.

Its lugs rest on the tub, so an impact on the face bypasses the board. It prints ribs up.
"""

from functools import cache

from manifold3d import CrossSection, Manifold

from .. import layout as board
from . import screws
from .components import BOARD_OUTLINE
from .dimensions import BOARD_FRONT, CABLE_TIE_X, CABLE_TIE_Y, CENTRE_X, FACE_Z, PANE_TOP
from .shapes import (
    extrude_shape,
    loft_sections,
    make_box_outline,
    make_disc,
    make_rectangle,
    offset_shape,
    union_shapes,
    union_solids,
)
from .windows import RIB_INSIDE, RIB_OUTSIDE, WINDOWS, make_ring

WEB_THICKNESS = 1.2
BORE_RADIUS = board.LED_FLANGE_DIAMETER / 2 + 0.35
SPACER_RADIUS = 2.8
JOINT_CLEARANCE = 0.3
FOOT_WIDTH, FOOT_HEIGHT = 1.6, 0.5
LUG_LENGTH, LUG_WIDTH = 6.6, 6.0
LUGS = [
    make_rectangle(
        CENTRE_X + side * (board.WIDTH / 2 + (LUG_LENGTH - 1) / 2), y, LUG_LENGTH + 1, LUG_WIDTH
    )
    for side, y in ((-1, 36), (-1, 74.5), (1, 36), (1, 91))  # the switch's retainer is at the left
]


def _make_joint_envelope(box: board.Box, margin: float) -> Manifold:
    """Return the solid that encloses the solder joints in `box`, with `margin` mm around them."""
    return extrude_shape(
        offset_shape(make_box_outline(box), margin),
        BOARD_FRONT - 1,
        BOARD_FRONT + box.height + margin + 0.1,
    )


def _make_frame() -> CrossSection:
    row_ys = {led.y for led in board.LEAVES + board.PLAYERS}
    webs = [
        make_rectangle(CENTRE_X, y, board.WIDTH - WEB_THICKNESS, WEB_THICKNESS)
        for y in sorted(row_ys)
    ]
    posts = [make_disc(screw.x, screw.y, 4.4) ^ BOARD_OUTLINE for screw in screws.BOARD]
    return union_shapes([make_ring(BOARD_OUTLINE, -WEB_THICKNESS, 0), *webs, *posts, *LUGS])


def _make_cable_tie_eye() -> Manifold:
    """Return the eye that takes the pull of the buttons' leads off their plugs."""
    tab = make_rectangle(CABLE_TIE_X, CABLE_TIE_Y + 0.3, 8, 6.2, 1)
    slot = make_rectangle(CABLE_TIE_X, CABLE_TIE_Y - 0.4, 3.8, 2.2)
    return extrude_shape(tab - slot, BOARD_FRONT, BOARD_FRONT + 3.2)


@cache
def make_light_guard() -> Manifold:
    solids = [extrude_shape(_make_frame(), BOARD_FRONT, FACE_Z), _make_cable_tie_eye()]
    cavities = [screw.make_hole() + screw.make_nut_pocket() for screw in screws.BOARD]
    for led, shape in WINDOWS.items():
        bore = make_disc(led.x, led.y, BORE_RADIUS)
        solids += [
            loft_sections(
                (offset_shape(bore, 1.1), BOARD_FRONT),
                (offset_shape(shape, RIB_OUTSIDE + 0.1), FACE_Z),
            ),
            extrude_shape(
                make_ring(shape, RIB_INSIDE, RIB_OUTSIDE),
                FACE_Z - 0.1,
                PANE_TOP,
            ),
        ]
        cavities.append(
            loft_sections((bore, BOARD_FRONT - 0.01), (offset_shape(shape, 0.1), FACE_Z + 0.01))
        )
    bores = union_shapes(make_disc(led.x, led.y, BORE_RADIUS + 0.8) for led in WINDOWS)
    for box in board.FRONT_JOINTS.values():
        cavities.append(_make_joint_envelope(box, JOINT_CLEARANCE))
        # Enclose any joint cavity that intersects a funnel, so that no light leaks through it.
        if not (make_box_outline(box) ^ bores).is_empty():
            solids.append(
                _make_joint_envelope(box, JOINT_CLEARANCE + WEB_THICKNESS).trim_by_plane(
                    (0, 0, 1), BOARD_FRONT
                )
            )
    walls = union_solids(solids)
    # A permanent brim for the inner walls. A slicer's inner brim would also fill the LEDs' bores.
    foot = offset_shape(walls.slice(BOARD_FRONT + 0.1), FOOT_WIDTH) ^ offset_shape(
        BOARD_OUTLINE, -0.5
    )
    return (
        walls + extrude_shape(foot, BOARD_FRONT, BOARD_FRONT + FOOT_HEIGHT) - union_solids(cavities)
    )


def make_lead_slot(x: float, y: float) -> CrossSection:
    return make_rectangle(x, y, board.LED_LEAD_PITCH + 1.3, 1.2, 0.4)


def make_led_spacer(x: float, y: float) -> Manifold:
    """Return the ring that stays under the LED at (x, y), and holds it upright during soldering."""
    ring = make_disc(x, y, SPACER_RADIUS) - make_lead_slot(x, y)
    return extrude_shape(ring, BOARD_FRONT, BOARD_FRONT + board.LED_SPACER_HEIGHT)
