"""The face's calculated lift under the guide's pull test.

The pillars stand on the tub's floor, which bends with its ribs. The walls and the screws are taken
as rigid, each screw as a hinge, and a button's rim and nut as adding no stiffness.
"""

import numpy as np
import pytest
from scipy import linalg

from tools.kit.case import components, screws
from tools.kit.case.dimensions import (
    BOTTOM,
    BUTTON_POSITIONS,
    FACE_Z,
    FLOOR_THICKNESS,
    LEFT,
    PANE_TOP,
    RIGHT,
    TOP,
    WALL_THICKNESS,
)
from tools.kit.case.tub import FLOOR_RIB_YS

from . import plate_bending
from .case_assembly import CASE_DIRECTORY, make_parts

pytestmark = pytest.mark.slow

PULL_FORCE = 90  # N
RIGID = 1e7  # N/mm
GRID_PITCH = 1.5  # mm
# The offsets keep the nodes off the mesh's edges.
GRID_XS = np.arange(LEFT + 3.503, RIGHT - 3, GRID_PITCH)
GRID_YS = np.arange(TOP + 3.007, BOTTOM - 3, GRID_PITCH)
NODE_X, NODE_Y = np.meshgrid(GRID_XS, GRID_YS)
RIB_ENGAGEMENT = PANE_TOP - FACE_Z
# The floor spans between the walls' centre lines.
FLOOR_ORIGIN = np.array([LEFT, TOP]) + WALL_THICKNESS / 2
FLOOR_WIDTH, FLOOR_LENGTH = RIGHT - LEFT - WALL_THICKNESS, BOTTOM - TOP - WALL_THICKNESS
PILLARS = np.array([(screw.x, screw.y) for screw in screws.FACE_MIDDLE])


@pytest.fixture(scope="module")
def thickness():
    return plate_bending.measure_thickness(make_parts()["face"], GRID_XS, GRID_YS)


def find_nodes_in_part(name, z):
    points = [(x, -y, z) for x, y in zip(NODE_X.flat, NODE_Y.flat, strict=True)]
    return np.reshape(make_parts()[name].winding_number(points), NODE_X.shape) > 0


def measure_floor_rib_height(y):
    """Return the least height of the tub from wall to wall, over a rib's width around `y`."""
    tub, half_width = make_parts()["tub"], WALL_THICKNESS / 2 - 0.01
    return min(
        tub.ray_cast((x, -y - offset, 1.9), (x, -y - offset, 99))[0].position[2]
        for x in GRID_XS
        for offset in (-half_width, half_width)
    )


def compute_floor_stiffness(rib_ys):
    """Return the stiffness matrix at the pillars, of the floor with its ribs at `rib_ys`."""
    points = PILLARS - FLOOR_ORIGIN
    stiffness = linalg.inv(
        plate_bending.compute_plate_compliance(points, FLOOR_WIDTH, FLOOR_LENGTH, FLOOR_THICKNESS)
    )
    for y in rib_ys:
        on_rib, height = PILLARS[:, 1] == y, measure_floor_rib_height(y)
        compliance = plate_bending.compute_rib_compliance(
            points[on_rib, 0], FLOOR_WIDTH, WALL_THICKNESS, height, FLOOR_THICKNESS
        )
        stiffness[np.ix_(on_rib, on_rib)] += linalg.inv(compliance)
    return stiffness


def compute_lifts(thickness, pillar_stiffness):
    """Return the largest lift in mm at the guard's ribs, and anywhere, by the button pulled."""
    has_material = thickness > 1

    def measure_distances(x, y):
        return np.where(has_material, np.hypot(NODE_X - x, NODE_Y - y), np.inf)

    def make_load(button):
        nut_radius = components.BUTTON_SPECS[button].nut_diameter / 2
        is_loaded = measure_distances(*BUTTON_POSITIONS[button]) < nut_radius
        return PULL_FORCE * is_loaded / is_loaded.sum()

    is_on_pillar = np.min([measure_distances(*xy) for xy in PILLARS], axis=0) <= screws.POST_RADIUS
    lifts = plate_bending.compute_deflections(
        thickness,
        GRID_PITCH,
        load_cases=[make_load(button) for button in BUTTON_POSITIONS],
        anchors=[measure_distances(screw.x, screw.y).argmin() for screw in screws.FACE],
        anchor_stiffness=linalg.block_diag(RIGID * np.eye(4), pillar_stiffness),
        is_supported=has_material & find_nodes_in_part("tub", FACE_Z - 0.1) & ~is_on_pillar,
    )
    is_rib = find_nodes_in_part("guard", FACE_Z + 0.5)
    return {
        button: (lift[is_rib].max(), lift[has_material].max())
        for button, lift in zip(BUTTON_POSITIONS, lifts, strict=True)
    }


def test_pull_leaves_ribs_in_their_grooves_and_face_below_the_rim(thickness):
    lifts = compute_lifts(thickness, compute_floor_stiffness(FLOOR_RIB_YS))
    lift_at_ribs, max_lift = np.max(list(lifts.values()), axis=0)
    assert lift_at_ribs <= 0.75 * RIB_ENGAGEMENT
    assert max_lift <= 1.6
    manual = (CASE_DIRECTORY / "README.md").read_text()
    for button, (at_ribs, anywhere) in lifts.items():
        assert f"| {button.upper()} | {at_ribs:.1f} mm | {anywhere:.1f} mm |" in manual


@pytest.mark.parametrize(
    "pillar_stiffness",
    [compute_floor_stiffness(rib_ys=[]), np.zeros((4, 4))],
    ids=["floor without ribs", "corner screws alone"],
)
def test_control_weaker_tub_releases_the_guards_ribs(thickness, pillar_stiffness):
    lift_at_ribs, _ = compute_lifts(thickness, pillar_stiffness)["roll"]
    assert lift_at_ribs > 2 * RIB_ENGAGEMENT


def test_solver_and_series_match_simply_supported_square_plate():
    node_count, pitch, thickness, side = 41, 2.5, 2.0, 100
    expected = 0.0116 * side**2 / plate_bending.compute_rigidity(thickness)  # Timoshenko, for 1 N
    is_edge = np.pad(np.zeros((node_count - 2, node_count - 2), bool), 1, constant_values=True)
    forces = np.zeros(is_edge.shape)
    forces[node_count // 2, node_count // 2] = 1
    anchors = np.flatnonzero(is_edge)
    deflections = plate_bending.compute_deflections(
        np.full(is_edge.shape, thickness),
        pitch,
        load_cases=[forces],
        anchors=anchors,
        anchor_stiffness=RIGID * np.eye(len(anchors)),
        is_supported=np.zeros_like(is_edge),
    )
    assert deflections.max() == pytest.approx(expected, rel=0.02)
    compliance = plate_bending.compute_plate_compliance([(50, 50)], side, side, thickness)
    assert compliance.item() == pytest.approx(expected, rel=0.02)


def test_slender_rib_without_flange_matches_simply_supported_beam():
    span, width, height = 600, 2, 10
    compliance = plate_bending.compute_rib_compliance(np.array([300]), span, width, height, 0)
    expected = span**3 / (48 * plate_bending.YOUNGS_MODULUS * width * height**3 / 12)
    assert compliance.item() == pytest.approx(expected, rel=0.01)
