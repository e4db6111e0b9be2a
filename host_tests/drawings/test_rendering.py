"""Checks the rendered drawings: legible labels, and the panel's holes and markings."""

import io
import json
import math
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image

from leaffall_desktop.art.layout import ALL_LEDS, HEIGHT, LEAVES, PLAYERS, WIDTH
from tools.button_layout import BUTTONS

from ..support.browser import launch_chromium
from .breadboard import RAIL_ROWS, ParsedBreadboard
from .helpers import WIRING_DIRECTORY, parametrize_builds

pytestmark = pytest.mark.slow  # every test uses Chromium

PANEL_FILE = "front-panel.svg"
CIRCUIT_FILES = [
    *(
        f"{build}/{drawing_name}.svg"
        for build in ("classic", "pixels")
        for drawing_name in ("breadboard", "schematic")
    ),
    "pixels/chain.svg",
    "matrix/breadboard.svg",
]
# (hole diameter, rim diameter) in millimetres. The buttons are Sanwa's OBSN-30 and OBSN-24.
LED_HOLE_DIAMETER, LED_RIM_DIAMETER = 5, 6
BUTTON_SIZES = {"roll": (30, 33.2), "back": (24, 27.3), "hooray": (24, 27.3)}


@pytest.fixture(scope="module")
def measurements():
    """Map each file name to the result of measure.js. Boxes are (left, top, right, bottom)."""

    def measure_drawings():
        script = Path(__file__).with_name("measure.js").read_text()
        with launch_chromium() as browser:
            page = browser.new_page()
            results = {}
            for name in [PANEL_FILE, *CIRCUIT_FILES]:
                page.goto((WIRING_DIRECTORY / name).as_uri())
                results[name] = json.loads(page.evaluate(script))
            return results

    # Use a worker thread, because the page tests may have Playwright running in the main thread.
    with ThreadPoolExecutor() as executor:
        return executor.submit(measure_drawings).result()


def get_box_centre(box):
    left, top, right, bottom = box
    return (left + right) / 2, (top + bottom) / 2


def is_point_in_box(point, box):
    x, y = point
    left, top, right, bottom = box
    return left <= x <= right and top <= y <= bottom


def is_box_in_box(inner, outer):
    left, top, right, bottom = inner
    return is_point_in_box((left, top), outer) and is_point_in_box((right, bottom), outer)


def do_boxes_overlap(first, second):
    left, top, right, bottom = first
    other_left, other_top, other_right, other_bottom = second
    return left < other_right and other_left < right and top < other_bottom and other_top < bottom


def compute_distance_to_box(point, box):
    x, y = point
    left, top, right, bottom = box
    nearest = min(max(x, left), right), min(max(y, top), bottom)
    return math.dist(point, nearest)


@pytest.mark.parametrize("name", [PANEL_FILE, *CIRCUIT_FILES])
def test_labels_are_within_the_page_and_do_not_overlap(measurements, name):
    labels, page = measurements[name]["labels"], measurements[name]["page"]
    assert len(labels) > 20
    assert not [text for text, box in labels if not is_box_in_box(box, page)]
    assert not [
        (first_text, second_text)
        for (first_text, first_box), (second_text, second_box) in combinations(labels, 2)
        if do_boxes_overlap(first_box, second_box)
    ]


@pytest.mark.parametrize("name", CIRCUIT_FILES)
def test_no_wire_or_symbol_crosses_a_label(measurements, name):
    lines = measurements[name]["lines"]
    assert len(lines) > 20
    points = {(round(x, 1), round(y, 1)) for line in lines for x, y in line}
    # Exclude polarity marks, which are drawn on a part's body and so over its lead.
    labels = [(text, box) for text, box in measurements[name]["labels"] if text != "+"]
    assert not [
        text for text, box in labels if any(is_point_in_box(point, box) for point in points)
    ]


@parametrize_builds
def test_column_numbers_are_aligned_and_within_three_columns_of_every_hole(measurements, build):
    labels = [
        (text, get_box_centre(box))
        for text, box in measurements[f"{build}/breadboard.svg"]["labels"]
    ]
    for board_y in ParsedBreadboard(build).board_ys:
        column_labels = [
            (int(text), x)
            for text, (x, y) in labels
            if text.isdigit() and round(y - board_y) in (3, 16)
        ]
        assert all(abs(number - x) < 0.1 for number, x in column_labels)
        assert all(any(abs(x - number) <= 3 for number, _ in column_labels) for x in range(1, 64))


@parametrize_builds
@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="NOT RUN: rsvg-convert is missing")
def test_rsvg_convert_renders_every_rail_hole(measurements, build):
    name = f"{build}/breadboard.svg"
    png = subprocess.run(
        ["rsvg-convert", WIRING_DIRECTORY / name], capture_output=True, check=True
    ).stdout
    image = Image.open(io.BytesIO(png)).convert("L")
    left, top, right, _ = measurements[name]["page"]
    scale = image.width / (right - left)
    board = ParsedBreadboard(build)
    rail_holes = {
        (x, y)
        for x, y in board.holes
        if any(y - board_y in RAIL_ROWS for board_y in board.board_ys)
    }
    assert len(rail_holes) == 200 * len(board.board_ys)
    min_board_luminance = 210  # the board is brighter than this, and holes and wires are darker
    assert not [
        (x, y)
        for x, y in rail_holes
        if image.getpixel(((x - left) * scale, (y - top) * scale)) > min_board_luminance
    ]


def test_panel_holes_have_the_expected_positions_and_diameters(measurements):
    holes = dict(measurements[PANEL_FILE]["holes"])
    expected = {led.name: (led.x, led.y, LED_HOLE_DIAMETER) for led in ALL_LEDS}
    expected |= {
        name: (button.x, button.y, BUTTON_SIZES[name][0]) for name, button in BUTTONS.items()
    }
    assert holes.keys() == expected.keys()
    roll_x, roll_y = get_box_centre(holes["roll"])
    for name, box in holes.items():
        x, y = get_box_centre(box)
        actual = x - roll_x + BUTTONS["roll"].x, y - roll_y + BUTTONS["roll"].y, box[2] - box[0]
        assert actual == pytest.approx(expected[name], abs=0.01), name
    for name, (hole_diameter, _) in BUTTON_SIZES.items():
        labels_in_hole = [
            text
            for text, box in measurements[PANEL_FILE]["labels"]
            if is_point_in_box(get_box_centre(box), holes[name])
        ]
        assert labels_in_hole == [f"{hole_diameter} mm"]


def test_panel_icons_and_labels_are_outside_the_holes_and_rims(measurements):
    holes = {name: get_box_centre(box) for name, box in measurements[PANEL_FILE]["holes"]}
    left, top = holes["roll"][0] - BUTTONS["roll"].x, holes["roll"][1] - BUTTONS["roll"].y
    panel_box = left, top, left + WIDTH, top + HEIGHT
    hidden_radii = {led.name: LED_RIM_DIAMETER / 2 for led in ALL_LEDS}
    hidden_radii |= {name: rim_diameter / 2 for name, (_, rim_diameter) in BUTTON_SIZES.items()}
    icons = [(f"{name} icon", box) for name, box in measurements[PANEL_FILE]["icons"]]
    visible_marks = set()
    for text, box in measurements[PANEL_FILE]["labels"] + icons:
        clearances = {
            name: compute_distance_to_box(centre, box) - hidden_radii[name]
            for name, centre in holes.items()
        }
        nearest_hole = min(clearances, key=clearances.get)
        if is_box_in_box(box, panel_box) and clearances[nearest_hole] > 0:
            visible_marks.add((text, nearest_hole))
    expected = {(text, name) for name in BUTTONS for text in (name.title(), f"{name} icon")}
    expected |= {(led.name.split()[1], led.name) for led in LEAVES + PLAYERS}
    assert visible_marks == expected
