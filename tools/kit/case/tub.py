"""The tub: the floor, the walls and the supports for the other parts. It prints floor down."""

import math
from functools import cache

from manifold3d import Manifold

from .. import layout as board
from . import bay, openings, screws
from .dimensions import (
    BOARD_FRONT,
    CENTRE_X,
    FACE_TOP,
    FACE_Z,
    FLOOR_THICKNESS,
    INNER_OUTLINE,
    LEFT,
    OUTER_OUTLINE,
    RIGHT,
    WALL_THICKNESS,
)
from .light_guard import LUGS
from .shapes import (
    extrude_shape,
    loft_sections,
    make_disc,
    make_rectangle,
    offset_shape,
    union_solids,
)

RIM_Z = FACE_TOP + 1  # protects the artwork in a fall
LEDGE_WIDTH = 1.8
LUG_CLEARANCE = 0.3
FLOOR_RIB_YS = sorted({screw.y for screw in screws.FACE_MIDDLE})
FLOOR_RIB_TOP = 24.0  # below the board, so that the buttons' leads pass over it


def _sample_fillet(
    radius: float, start_degrees: int, end_degrees: int
) -> list[tuple[float, float]]:
    """Return a fillet's points as (inset from the side, distance from the end), in mm."""
    angles = [math.radians(degrees) for degrees in range(start_degrees, end_degrees + 1, 15)]
    return [(radius * (1 - math.sin(angle)), radius * (1 - math.cos(angle))) for angle in angles]


def _make_shell() -> Manifold:
    # The bottom fillet ends in a 45 degree chamfer, the largest overhang that needs no supports.
    foot = [
        (offset_shape(OUTER_OUTLINE, -inset), z)
        for inset, z in [(2.33, 0), *_sample_fillet(4, 45, 90)]
    ]
    rim = [
        (offset_shape(OUTER_OUTLINE, -inset), RIM_Z - depth)
        for inset, depth in _sample_fillet(2, 0, 90)
    ]
    ledge_outline = offset_shape(INNER_OUTLINE, -LEDGE_WIDTH)
    cavity = loft_sections(
        (offset_shape(INNER_OUTLINE, -2), FLOOR_THICKNESS),
        (INNER_OUTLINE, FLOOR_THICKNESS + 2),
        (INNER_OUTLINE, FACE_Z - 1.2 - LEDGE_WIDTH),
        (ledge_outline, FACE_Z - 1.2),
    )
    bevel = loft_sections(
        (offset_shape(INNER_OUTLINE, -0.1), RIM_Z - 0.6),
        (offset_shape(INNER_OUTLINE, 0.6), RIM_Z + 0.1),
    )
    rebate = (
        extrude_shape(ledge_outline, FACE_Z - 2, RIM_Z)
        + extrude_shape(INNER_OUTLINE, FACE_Z, RIM_Z + 1)
        + bevel
    )
    return loft_sections(*foot, *rim) - cavity - rebate


def _make_corner_posts() -> Manifold:
    def make_corner_post(screw: screws.Screw) -> Manifold:
        corner = make_disc(
            screw.x + math.copysign(5, screw.x - CENTRE_X), screw.y + math.copysign(5, screw.y), 4
        )
        return extrude_shape(
            (screw.post_outline + corner).hull() ^ offset_shape(INNER_OUTLINE, 0.4), 1.8, FACE_Z
        )

    return union_solids(make_corner_post(screw) for screw in screws.FACE_CORNERS)


def _make_pillars() -> Manifold:
    """Return the pillars around ROLL, which hold the face down and carry its impacts."""
    return union_solids(
        extrude_shape(screw.post_outline, 1, FACE_Z) for screw in screws.FACE_MIDDLE
    )


def _make_floor_ribs() -> Manifold:
    """Return a rib from wall to wall through each pair of pillars, which stiffens the floor."""
    length = RIGHT - LEFT - WALL_THICKNESS
    return union_solids(
        extrude_shape(make_rectangle(CENTRE_X, y, length, WALL_THICKNESS), 1.8, FLOOR_RIB_TOP)
        for y in FLOOR_RIB_YS
    )


def _make_brackets() -> Manifold:
    """Return a wall bracket with a pocket for each of the light guard's lugs."""
    beside_board = offset_shape(INNER_OUTLINE, 1) - make_rectangle(
        CENTRE_X, 0, board.WIDTH + 2, 400
    )
    brackets = []
    for lug in LUGS:
        left, min_y, _, max_y = lug.bounds()
        wall_x = LEFT + WALL_THICKNESS - 0.5 if left < CENTRE_X else RIGHT - WALL_THICKNESS + 0.5
        root = make_rectangle(wall_x, -(min_y + max_y) / 2, 1, max_y - min_y + 4.4)
        shelf = (root + offset_shape(lug, 2.2)).hull() ^ beside_board
        bracket = loft_sections(
            (root, BOARD_FRONT - 9.4), (shelf, BOARD_FRONT - 1), (shelf, BOARD_FRONT + 5)
        )
        brackets.append(
            bracket - extrude_shape(offset_shape(lug, LUG_CLEARANCE), BOARD_FRONT, FACE_Z)
        )
    return union_solids(brackets)


@cache
def make_tub() -> Manifold:
    blocks, cavities = zip(
        openings.make_usb_tunnel(),
        openings.make_switch_pocket(),
        openings.make_bootsel_tube(),
        openings.make_sound_duct(),
        strict=True,
    )
    solid = union_solids(
        [
            _make_shell(),
            _make_corner_posts(),
            _make_pillars(),
            _make_floor_ribs(),
            _make_brackets(),
            bay.make_walls(),
            openings.make_usb_baffle(),
            *blocks,
        ]
    )
    screw_cavities = [screw.make_hole() + screw.make_slot() for screw in screws.FACE]
    return solid - union_solids([bay.make_cavity(), *cavities, *screw_cavities])
