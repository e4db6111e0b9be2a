"""Clearances, assembly paths, retention and screw lengths of the assembled case."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from tools.kit import layout as board
from tools.kit.case import components, dimensions, sample, screws, wires
from tools.kit.case.shapes import (
    extrude_shape,
    get_box_centre,
    make_disc,
    make_rectangle,
    union_solids,
)

from .case_assembly import (
    ALL_DIRECTIONS,
    DOWN,
    HORIZONTAL_DIRECTIONS,
    LEFT,
    UP,
    USB_TOLERANCE,
    make_parts,
    union_parts,
    union_parts_except,
)
from .case_measurements import (
    CONTACT_VOLUME,
    has_collision,
    is_blocked,
    is_reachable,
    measure_max_edge_angle,
)

pytestmark = pytest.mark.slow

CHILD_FINGER_DIAMETER, ADULT_FINGER_DIAMETER = 5.6, 14  # mm
# In mm. The holder's leads are 150 mm long, with a tolerance of 5 mm.
LEAD_LENGTHS = {"back": 200, "roll": 200, "hooray": 200, "switch": 200, "red": 145, "black": 145}


@pytest.fixture(scope="module")
def parts():
    return make_parts()


def find_collisions(parts):
    # The joints' boxes are conservative and overlap the LEDs, and the Pico's box holds its socket.
    exempt = [{"joints", "LEDs"}, {"back of the board", "socket"}]
    pairs = [pair for pair in combinations(parts, 2) if set(pair) not in exempt]
    return [
        (first, second) for first, second in pairs if has_collision(parts[first], parts[second])
    ]


def test_no_parts_intersect(parts):
    assert find_collisions(parts) == []


def test_control_raised_holder_and_shifted_plug_collide(parts):
    shifted = {
        "holder": parts["holder"].translate((0, 0, 1)),
        "plug": parts["plug"].translate((0, 1.5, 0)),
    }
    assert {("lid", "holder"), ("tub", "plug")} <= set(find_collisions(parts | shifted))


@pytest.mark.parametrize(
    ("part", "neighbours", "clearance"),
    [
        ("board", ["tub", "lid", "switch", "retainer", "back", "roll", "hooray"], 0.8),
        ("back of the board", ["tub", "lid", "holder", "switch", "back", "roll", "hooray"], 0.6),
        ("joints", ["guard"], 0.25),
        ("LEDs", ["guard", "face"], 0.2),
        ("socket", ["tub"], 0.3),
        ("switch", ["tub"], 0.2),
        ("roll", ["tub", "guard", "back", "hooray"], 1.5),
        ("back", ["tub", "guard", "switch", "retainer"], 1.5),
        ("hooray", ["tub", "guard"], 1.5),
        ("holder", ["lid", "door"], 0.5),
        ("cells", ["tub", "door"], 0.5),
    ],
)
def test_minimum_clearance(parts, part, neighbours, clearance):
    assert parts[part].min_gap(union_parts(parts, *neighbours), 2 * clearance) >= clearance


def test_holder_has_clearance_in_bay(parts):
    for direction in HORIZONTAL_DIRECTIONS:
        assert not is_blocked(parts["holder"], direction, parts["tub"], 0.4)


def test_buttons_have_clearance_for_wires(parts):
    for name in components.BUTTON_SPECS:
        assert not is_blocked(parts[name], DOWN, parts["tub"], 6)


def test_parts_have_straight_insertion_paths(parts):
    board_assembly = union_parts(parts, "guard", "board", "back of the board", "socket")
    front = union_parts(parts, "face", *components.BUTTON_SPECS)
    base = union_parts(parts, "tub", "switch", "retainer")
    assert not is_blocked(union_parts(parts, "holder", "lid"), UP, base, 48)
    assert not is_blocked(board_assembly, UP, base, 40)
    assert not is_blocked(parts["guard"], UP, union_parts(parts, "LEDs", "joints"), 10)
    assert not is_blocked(front, UP, base + parts["guard"], 6)
    # This lifts the switch out of its pocket, from where it moves freely.
    assert not is_blocked(union_parts(parts, "switch", "retainer"), UP, parts["tub"], 21)


@pytest.mark.parametrize("screw", screws.FACE + screws.LID)
def test_finger_can_push_nut_into_its_slot(parts, screw):
    def is_finger_blocked(screw):
        x, y = screw.get_slot_offset(screws.POST_RADIUS + ADULT_FINGER_DIAMETER / 2 + 0.5)
        finger = make_disc(screw.x + x, screw.y + y, ADULT_FINGER_DIAMETER / 2)
        return has_collision(extrude_shape(finger, screw.z - screw.nut_depth - 2, 99), parts["tub"])

    x, y = screw.get_slot_offset(1)
    nut_outside_detents = screw.make_nut().translate((6 * x, -6 * y, 0))
    assert not is_blocked(nut_outside_detents, (x, -y, 0), parts["tub"], 6)
    assert not is_finger_blocked(screw)
    if screw not in screws.FACE_MIDDLE:  # a pillar has room on every side
        assert is_finger_blocked(replace(screw, slot_angle=90 if screw.y < 99 else -90)), "control"


def test_door_nuts_drop_in_from_above_and_lid_retains_them(parts):
    for screw in screws.DOOR:
        assert not is_blocked(screw.make_nut(), UP, parts["tub"], 45)
        assert is_blocked(screw.make_nut(), UP, parts["lid"], 1.2)


@pytest.mark.parametrize("direction", [(0, 1, 0), (0, -1, 0), UP, DOWN])
def test_usb_plug_and_socket_may_be_0_8_mm_off_centre(parts, direction):
    mated = parts["plug"] + components.make_back_envelope(board.USB_PLUG_SHELL) + parts["socket"]
    assert not is_blocked(mated, direction, parts["tub"], USB_TOLERANCE)
    assert is_blocked(mated, direction, parts["tub"], USB_TOLERANCE + 0.3), "control"


def test_usb_plug_reaches_socket_and_protrudes_for_grip(parts):
    shell = components.make_back_envelope(board.USB_PLUG_SHELL)
    assert not is_blocked(parts["plug"] + shell, LEFT, parts["tub"], 22)
    assert parts["plug"].bounding_box()[0] <= dimensions.LEFT - 8


def test_adult_finger_fits_beside_first_cell(parts):
    cell_edge_y = components.CELL_ROWS[-1][0] + components.CELL_RADIUS
    # A fingertip is about half as thick as it is wide.
    fingertip = make_disc(0, 0, ADULT_FINGER_DIAMETER / 2).scale((1, 0.5))
    solid = extrude_shape(fingertip, -5, components.CELL_Z)
    y = cell_edge_y + ADULT_FINGER_DIAMETER / 4
    assert not has_collision(solid.translate((dimensions.BAY_X, -y, 0)), parts["tub"])
    assert has_collision(solid.translate((dimensions.BAY_X + 15, -y, 0)), parts["tub"]), "control"


def measure_route(route):
    return np.linalg.norm(np.diff(route, axis=0), axis=1).sum()


@pytest.mark.parametrize(
    ("board_pose", "face_lift"),
    [(wires.BESIDE_TUB, None), (wires.ABOVE_TUB, None), (wires.IN_TUB, wires.FACE_LIFT)],
    ids=["board beside tub", "board above tub", "face lifted"],
)
def test_leads_are_long_enough_for_each_step(board_pose, face_lift):
    for name, route in wires.compute_routes(board_pose, face_lift).items():
        assert measure_route(route) < LEAD_LENGTHS[name], name


def test_control_leads_are_too_short_for_a_higher_face():
    route = wires.compute_routes(wires.IN_TUB, 2 * wires.FACE_LIFT)["back"]
    assert measure_route(route) > LEAD_LENGTHS["back"]


def test_guard_has_eye_for_cable_tie(parts):
    def make_tie(y):
        strap = make_rectangle(dimensions.CABLE_TIE_X, y, 2.5, 1.1)
        return extrude_shape(strap, dimensions.BOARD_BACK - 5, dimensions.BOARD_FRONT + 8)

    tie = make_tie(dimensions.CABLE_TIE_Y)
    assert not has_collision(tie, union_parts_except(parts))
    assert all(is_blocked(tie, side, parts["guard"], 3) for side in HORIZONTAL_DIRECTIONS)


def test_rib_has_clearance_in_its_groove(parts):
    ribs = parts["guard"].trim_by_plane(UP, dimensions.FACE_Z + 0.3)
    assert ribs.min_gap(parts["face"], 1) >= 0.19


def test_sample_has_every_risky_fit(parts):
    pieces = sample.make_pieces()

    def is_retained(solid, piece, direction):
        return not has_collision(solid, pieces[piece]) and is_blocked(
            solid, direction, pieces[piece], 1
        )

    assert is_retained(pieces["leaf funnel"], "leaf", LEFT)
    assert is_retained(pieces["pip funnels"], "pips", LEFT)
    assert is_retained(parts["roll"], "30 mm hole", LEFT)
    assert is_retained(parts["back"], "24 mm hole", LEFT)
    assert is_retained(screws.FACE[0].make_nut(), "nut slot", UP)
    assert is_retained(parts["switch"], "wall", LEFT)
    assert is_retained(parts["plug"], "wall", (1, 0, 0))
    assert pieces["retainer"].genus() == parts["retainer"].genus() == 1
    assert is_retained(parts["holder"], "bay", DOWN)
    assert all(is_retained(parts["holder"], "bay", side) for side in HORIZONTAL_DIRECTIONS)
    assert all(is_retained(pieces["door"], "bay", side) for side in [UP, *HORIZONTAL_DIRECTIONS])
    assert is_retained(screws.DOOR[1].make_nut(), "bay", DOWN)
    assert is_retained(screws.DOOR[1].make_solid(), "door", UP)
    assert is_retained(components.make_bare_board(), "lug", UP)
    assert is_retained(screws.BOARD[2].make_nut(), "lug", DOWN)
    assert is_retained(pieces["lug"], "wall", DOWN)


def test_pin_reaches_bootsel(parts):
    def make_pin(x, y):
        return extrude_shape(
            make_disc(x, y, 0.75), -5, dimensions.BOARD_BACK - board.BOOTSEL.height
        )

    x, y = get_box_centre(board.BOOTSEL)
    obstacles = union_parts_except(parts, "back of the board")
    assert not has_collision(make_pin(x, y), obstacles)
    assert has_collision(make_pin(x + 1, y), obstacles)


def test_face_load_bypasses_board(parts):
    assert is_blocked(parts["face"], DOWN, parts["tub"], 0.05)
    assert is_blocked(parts["guard"], DOWN, parts["tub"], 0.05)
    assert not is_blocked(union_parts(parts, "board", "back of the board"), DOWN, parts["tub"], 0.5)


@pytest.mark.parametrize("name", components.BUTTON_SPECS)
def test_button_is_retained_in_both_directions(parts, name):
    assert is_blocked(parts[name], UP, parts["face"], 0.05)
    assert is_blocked(parts[name], DOWN, parts["face"], 0.05)
    assert not is_blocked(components.make_button(name), UP, parts["face"], 5), (
        "control: without its nut"
    )


def test_face_thickness_is_within_button_limit():
    assert dimensions.FACE_TOP - dimensions.FACE_Z <= 5


@pytest.mark.parametrize(
    "name", ["face", "guard", "board", "door", "lid", "holder", "cells", "retainer"]
)
def test_screws_retain_part(parts, name):
    part = parts[name]
    obstacles = [
        union_solids(screw.make_solid() for screw in screws.ALL),
        *(parts[other] for other in parts if other not in (name, "joints", "LEDs", "switch")),
    ]
    assert not any(has_collision(part, obstacle) for obstacle in obstacles)
    for direction in ALL_DIRECTIONS:
        assert any(is_blocked(part, direction, obstacle, 2.5) for obstacle in obstacles), direction


def test_door_releases_only_cells(parts):
    assert not is_blocked(parts["door"], DOWN, union_parts_except(parts, "door"), 8)
    assert not is_blocked(parts["cells"], DOWN, union_parts_except(parts, "door", "cells"), 20)
    for offset_x in (-0.7, 0, 0.7):
        assert is_blocked(parts["holder"].translate((offset_x, 0, 0)), DOWN, parts["tub"], 0.5)


def test_finger_cannot_enter_with_door_removed(parts):
    def is_reachable_without(*missing):
        walls = union_parts_except(parts, "door", "cells", "plug", *missing)
        return is_reachable(walls, [(70, -70, 12), (25, -130, 8)], CHILD_FINGER_DIAMETER)

    assert not is_reachable_without()
    assert is_reachable_without("switch", "retainer"), "control"


def test_tub_has_no_sharp_outer_edge(parts):
    assert measure_max_edge_angle(parts["tub"]) <= 46
    assert measure_max_edge_angle(parts["lid"]) > 89, "control"


@pytest.mark.parametrize("name", ["face", "door", "switch"])
def test_part_is_recessed_within_tub(parts, name):
    def protrudes(part):
        return (part - parts["tub"].hull()).volume() > CONTACT_VOLUME

    assert not protrudes(parts[name])
    assert protrudes(parts["roll"]), "control"


def find_screw_errors(screw, parts):
    """Return a message for each check that `screw` and its nut fail."""
    shank, nut = screw.make_solid(), screw.make_nut()
    inwards, outwards = (UP, DOWN) if screw.points_up else (DOWN, UP)
    clamped = union_parts_except(parts)
    beyond_nut = (shank - nut.hull()).decompose()
    checks = {
        "does not pass through its nut": len(beyond_nut) == 2,
        "collides with a part": not has_collision(shank + nut, clamped),
        "head is unsupported": is_blocked(shank, inwards, clamped, 0.5),
        "nut is unsupported": is_blocked(nut, outwards, clamped, 0.1),
    }
    return [error for error, passed in checks.items() if not passed]


@pytest.mark.parametrize("screw", screws.ALL, ids=lambda screw: f"{screw.x:g},{screw.y:g}")
def test_screw_length_is_correct(parts, screw):
    assert find_screw_errors(screw, parts) == []


def test_control_wrong_screw_lengths_are_detected(parts):
    assert "does not pass through its nut" in find_screw_errors(
        replace(screws.FACE[0], length=8), parts
    )
    assert "collides with a part" in find_screw_errors(replace(screws.FACE[0], length=12), parts)


def test_screw_heads_are_recessed(parts):
    heads = union_solids(screw.make_solid() for screw in screws.FACE + screws.DOOR)
    _, _, lowest, _, _, highest = heads.bounding_box()
    assert 0 < lowest < highest < dimensions.FACE_TOP
