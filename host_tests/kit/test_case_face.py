"""The face's windows, their visibility and illumination, and its icons."""

import math

import numpy as np
import pytest
from manifold3d import Manifold

from leaffall_desktop.art import layout as panel
from tools.kit import layout as board
from tools.kit.case import components, dimensions, plates, sample
from tools.kit.case.dimensions import FACE_Z, PANE_TOP, Colour
from tools.kit.case.face import make_face
from tools.kit.case.light_guard import make_light_guard
from tools.kit.case.shapes import (
    extrude_shape,
    make_disc,
    make_rectangle,
    offset_shape,
    union_shapes,
    union_solids,
)
from tools.kit.case.tub import make_tub
from tools.kit.case.windows import WINDOWS, make_veins

from .case_assembly import CASE_DIRECTORY

pytestmark = pytest.mark.slow

CHILD_ELEVATION = 20  # degrees, for an eye 15 cm above the face and 40 cm away
FRONT_AZIMUTH = 270  # degrees anticlockwise from the right side
LENS_HEIGHT = 8.7  # mm; typical, where the layout has the maximum
BEAM_ANGLES = {led: 20 if led in board.PIPS else 30 for led in board.ALL_LEDS}  # full, in degrees
LED_POSITIONS = [board.convert_panel_to_board(led.x, led.y) for led in panel.ALL_LEDS]


@pytest.fixture(scope="module")
def opaque_face():
    return make_face().trim_by_plane((0, 0, 1), PANE_TOP + 0.01)


def find_occluded_leds(opaque, positions):
    """Return the LED positions whose lens is under 75% visible from above; veins cover a little."""
    shadow = opaque.project()
    lenses = {position: make_disc(*position, board.LED_DIAMETER / 2) for position in positions}
    return [
        position for position, lens in lenses.items() if (lens - shadow).area() < 0.75 * lens.area()
    ]


def test_windows_align_with_leds(opaque_face):
    assert find_occluded_leds(opaque_face + make_light_guard(), LED_POSITIONS) == []


def test_control_face_offset_by_2_mm_occludes_leds(opaque_face):
    assert len(find_occluded_leds(opaque_face.translate((2, 0, 0)), LED_POSITIONS)) >= len(
        board.PIPS
    )


def measure_visibility(occluders, azimuth):
    """Return the visible fraction of each window's lit area, from `azimuth` degrees."""
    slope = 1 / math.tan(math.radians(CHILD_ELEVATION))
    x, y = slope * math.cos(math.radians(azimuth)), slope * math.sin(math.radians(azimuth))
    # The shear makes the lines of sight vertical, and leaves the panes' plane in place.
    shear = [[1, 0, -x, x * PANE_TOP], [0, 1, -y, y * PANE_TOP], [0, 0, 1, 0]]
    shadow, veins = occluders.transform(shear).project(), make_veins()
    return {
        led: (window - shadow).area() / (window - veins).area() for led, window in WINDOWS.items()
    }


def make_occluders(opaque_face, button_offset=(0, 0, 0)):
    buttons = union_solids(map(components.make_button, components.BUTTON_SPECS))
    surroundings = make_tub() + buttons.translate(button_offset)
    return opaque_face + surroundings.trim_by_plane((0, 0, 1), PANE_TOP)


@pytest.mark.parametrize("azimuth", range(0, 360, 45))
def test_seated_child_sees_60_percent_of_every_leaf_and_pip(opaque_face, azimuth):
    visibility = measure_visibility(make_occluders(opaque_face), azimuth)
    assert min(visibility[led] for led in board.LEAVES + board.PIPS) >= 0.6
    is_behind_tree = 0 < azimuth < 180  # from there, each acorn's cap covers part of it
    assert min(visibility[led] for led in board.PLAYERS) >= (0.4 if is_behind_tree else 0.6)


def measure_least_visibility_behind_buttons(opaque_face, button_height):
    """Return the least visible fraction of any window, from up to 30 degrees beside the front."""
    occluders = make_occluders(opaque_face, (0, 0, button_height - components.BUTTON_HEIGHT))
    azimuths = range(FRONT_AZIMUTH - 30, FRONT_AZIMUTH + 31, 5)
    return min(min(measure_visibility(occluders, azimuth).values()) for azimuth in azimuths)


def test_60_percent_of_every_window_shows_behind_the_tallest_button_allowed(opaque_face):
    max_height = components.MAX_BUTTON_HEIGHT
    assert measure_least_visibility_behind_buttons(opaque_face, max_height) >= 0.6
    assert measure_least_visibility_behind_buttons(opaque_face, max_height + 0.2) < 0.6, "control"
    assert f"{max_height} mm or less" in (CASE_DIRECTORY.parent / "README.md").read_text("utf-8")


def test_control_roll_at_its_flat_panel_position_hides_two_pips(opaque_face):
    offset = (0, dimensions.BUTTON_Y_OFFSET * board.SCALE, 0)
    visibility = measure_visibility(make_occluders(opaque_face, offset), FRONT_AZIMUTH)
    hidden_names = {led.name for led in board.PIPS if visibility[led] < 0.5}
    assert hidden_names == {"bottom left pip", "bottom right pip"}


def test_control_straight_wells_hide_the_leaves():
    wells = components.BOARD_OUTLINE - union_shapes(WINDOWS.values())
    assert (
        max(measure_visibility(extrude_shape(wells, PANE_TOP, PANE_TOP + 3.4), 0).values()) < 0.35
    )


def measure_beam_coverage(led, beam_angle):
    """Return the fraction of the window inside the half-intensity beam from the LED's lens."""
    distance = FACE_Z - dimensions.BOARD_FRONT - board.LED_SPACER_HEIGHT - LENS_HEIGHT
    radius = board.LED_DIAMETER / 2 + distance * math.tan(math.radians(beam_angle / 2))
    return (WINDOWS[led] ^ make_disc(led.x, led.y, radius)).area() / WINDOWS[led].area()


def test_beam_covers_90_percent_of_every_window():
    assert min(measure_beam_coverage(*item) for item in BEAM_ANGLES.items()) >= 0.9
    assert measure_beam_coverage(board.LEAVES[0], 20) < 0.8, "control"


def test_panes_cover_windows_and_rest_on_light_guard():
    panes, guard_top = make_face().slice(FACE_Z + 0.1), make_light_guard().slice(FACE_Z - 0.05)
    for window in WINDOWS.values():
        assert (offset_shape(window, 0.7) - panes).area() < 0.01
        assert (offset_shape(window, 0.7) - offset_shape(window, 0.2) - guard_top).area() < 0.01


def count_leds_per_cavity(opaque):
    """Return the LED count of each enclosed cavity. Light passes through air and clear plastic."""
    overlap = 0.005  # seals the seams where parts only touch
    space = extrude_shape(
        make_rectangle(50, 50, 130, 130), dimensions.BOARD_FRONT + overlap, PANE_TOP - overlap
    )
    led_points = [(x, -y, dimensions.BOARD_FRONT + 5) for x, y in LED_POSITIONS]
    cavities = [cavity for cavity in (space - opaque).decompose() if cavity.bounding_box()[0] > -14]
    led_counts = [sum(cavity.winding_number(led_points)) for cavity in cavities]
    return [count for count in led_counts if count]


def test_light_guard_isolates_each_led():
    assert count_leds_per_cavity(make_light_guard()) == [1] * len(LED_POSITIONS)


def test_control_missing_ribs_or_pinhole_leak_light():
    assert count_leds_per_cavity(make_light_guard().trim_by_plane((0, 0, -1), -FACE_Z)) == []
    x, y = LED_POSITIONS[14]
    pinhole = Manifold.cube((8, 0.3, 0.3)).translate((x, -y, FACE_Z + 0.2))
    assert len(count_leds_per_cavity(make_light_guard() - pinhole)) < len(LED_POSITIONS)


def test_sample_has_two_pips_that_only_the_shared_rib_isolates():
    pieces = sample.make_pieces()
    centres = [(led.x, -led.y, FACE_Z + 0.5) for led in sample.ADJACENT_PIPS]
    assert pieces["pips"].winding_number(centres) == [1, 1]
    assert count_leds_per_cavity(pieces["pip funnels"]) == [1, 1]
    shared_rib = extrude_shape(make_disc(*np.mean(centres, axis=0)[:2] * (1, -1), 1), FACE_Z, 99)
    assert count_leds_per_cavity(pieces["pip funnels"] - shared_rib) == [2]
    base_height = dimensions.BOARD_FRONT - pieces["pip funnels"].bounding_box()[2]
    height, colour = plates.make_plates()["sample.3mf"].colour_changes[-1]
    assert (colour, height < base_height) == (Colour.BROWN, True), "the funnels must be opaque"


def test_opaque_layers_cover_board_except_windows():
    openings = union_shapes(offset_shape(window, 0.3) for window in WINDOWS.values())
    covered_area = components.BOARD_OUTLINE - openings
    for height in (PANE_TOP + 0.25, PANE_TOP + 0.35):
        holes = covered_area - make_face().slice(height)
        assert holes.area() < 0.01


@pytest.mark.parametrize("name", components.BUTTON_SPECS)
def test_button_icon_is_visible(name):
    x, y = dimensions.BUTTON_POSITIONS[name]
    cream = make_face().slice(FACE_Z + Colour.CREAM.height - 0.1)
    covered = union_solids(map(components.make_button, components.BUTTON_SPECS)).project()
    icon_area = make_rectangle(x, y + 23, 19, 14)
    icons = [shape for shape in cream.decompose() if (shape - icon_area).is_empty()]
    assert max((icon - covered).area() for icon in icons) > 25
