"""Checks the committed files in wiring/ against their generators and the firmware's pin map."""

import csv
import re
from xml.etree import ElementTree

import pytest

from leaffall.settings.pins import BUILDS, BUTTON_NAMES, HEADER_PIN
from leaffall.ui.panel import FIRST_PIP_BIT
from leaffall.ui.pixel_layouts import MATRIX_ROWS
from tools.manual.pictures import generate_pictures
from tools.wiring.budget import compute_max_current_ma
from tools.wiring.circuit import create_branches
from tools.wiring.files import SCHEMATIC_BUILDS, generate_wiring_files

from ..support.scroll_pack import BUTTON_GPIOS
from .helpers import (
    PROJECT_ROOT,
    WIRING_DIRECTORY,
    get_circle_centre,
    get_expected_branches,
    read_required_parts,
)

A4_WIDTH_MM, LETTER_HEIGHT_MM, PRINT_MARGIN_MM = 210, 279, 10


@pytest.mark.parametrize(
    ("directory", "generate_files"),
    [("wiring", generate_wiring_files), ("docs/pictures", generate_pictures)],
)
def test_generated_files_are_up_to_date(directory, generate_files):
    actual_files = {
        path.relative_to(PROJECT_ROOT / directory).as_posix(): path.read_bytes()
        for path in (PROJECT_ROOT / directory).rglob("*.*")
        if path.name != "README.md" and WIRING_DIRECTORY / "kit" not in path.parents
    }
    expected_files = generate_files()
    stale_names = [
        name
        for name in actual_files | expected_files
        if actual_files.get(name) != expected_files.get(name)
    ]
    assert not stale_names, "run `make wiring pictures`"


def test_header_pins_are_in_gpio_order_and_skip_non_gpio_pins():
    non_gpio_pins = {3, 8, 13, 18, 23, 28, 30, 33}
    assert list(HEADER_PIN.values()) == [pin for pin in range(1, 35) if pin not in non_gpio_pins]
    assert list(HEADER_PIN) == [*range(23), 26, 27, 28]


@pytest.mark.parametrize("build", SCHEMATIC_BUILDS)
def test_schematic_draws_each_branch_in_the_row_of_its_pin(build):
    texts = ElementTree.parse(WIRING_DIRECTORY / build / "schematic.svg").iterfind(".//{*}text")
    label_positions = {
        "".join(element.itertext()): (float(element.get("x")), float(element.get("y")))
        for element in texts
    }

    def find_nearest_label_above(prefix, x, y):
        """Consider only labels on the same side of the Pico (x = 0), at or above `y`."""
        candidate_ys = {
            text: label_y
            for text, (label_x, label_y) in label_positions.items()
            if text.startswith(prefix) and (label_x > 0) == (x > 0) and label_y < y + 1
        }
        return max(candidate_ys, key=candidate_ys.get)

    for name, (gpio, _) in get_expected_branches(build).items():
        position = label_positions.get(name) or label_positions[f"{name} (optional)"]
        assert find_nearest_label_above("GP", *position) == f"GP{gpio}"
        assert find_nearest_label_above("pin ", *position) == f"pin {HEADER_PIN[gpio]}"


@pytest.mark.parametrize(("build", "junction_count"), [("classic", 3), ("pixels", 2)])
def test_schematic_has_a_dot_at_each_junction_and_ground_connection(build, junction_count):
    circles = ElementTree.parse(WIRING_DIRECTORY / build / "schematic.svg").iterfind(".//{*}circle")
    dots = {get_circle_centre(circle) for circle in circles if "fill:black" in circle.get("style")}
    pico_ground_dot_count = 1
    assert len(dots) == junction_count + len(create_branches(build)) + pico_ground_dot_count


def test_parts_list_marks_optional_parts():
    rows = list(csv.DictReader((WIRING_DIRECTORY / "classic/parts.csv").read_text().splitlines()))

    def count_parts(part, requirement):
        return sum(
            int(row["quantity"])
            for row in rows
            if (row["part"], row["needed"]) == (part, requirement)
        )

    assert [count_parts("LED", "yes"), count_parts("LED", "optional")] == [21, 4]
    assert [count_parts("push button", "yes"), count_parts("push button", "optional")] == [1, 2]


@pytest.mark.parametrize(
    "name", ["front-panel.svg", "pixels/chain.svg", "matrix/overlay.svg", "scroll/labels.svg"]
)
def test_print_sheets_are_full_scale_and_fit_a4_and_letter(name):
    svg = ElementTree.parse(WIRING_DIRECTORY / name).getroot()
    _, _, width, height = svg.get("viewBox").split()
    assert (svg.get("width"), svg.get("height")) == (f"{width}mm", f"{height}mm")
    assert float(width) <= A4_WIDTH_MM - 2 * PRINT_MARGIN_MM
    assert float(height) <= LETTER_HEIGHT_MM - 2 * PRINT_MARGIN_MM


def test_overlay_has_a_window_over_each_used_pixel_at_a_10_mm_pitch():
    windows = ElementTree.parse(WIRING_DIRECTORY / "matrix/overlay.svg").iterfind(
        ".//*[@data-entry]"
    )
    assert {window.get("transform"): int(window.get("data-entry")) for window in windows} == {
        f"translate({5 + 10 * column} {5 + 10 * row})": entry
        for row, entries in enumerate(MATRIX_ROWS)
        for column, entry in enumerate(entries)
        if entry is not None
    }


def test_overlay_leaves_unlit_pips_darker_than_unlit_leaves():
    root = ElementTree.parse(WIRING_DIRECTORY / "matrix/overlay.svg")

    def read_grey(bit):
        fill = root.find(f".//*[@data-entry='{bit}']//*[@fill]").get("fill")
        assert fill[1:3] == fill[3:5] == fill[5:7], "a coloured window would tint its pixel"
        return int(fill[1:3], 16)

    assert read_grey(FIRST_PIP_BIT) < min(read_grey(0), 128)


def test_matrix_parts_list_requires_all_three_buttons():
    assert read_required_parts("matrix")["push button"][0] == 3


def test_scroll_labels_name_the_buttons_of_the_pin_map():
    labels = ElementTree.parse(WIRING_DIRECTORY / "scroll/labels.svg").iterfind(".//*[@data-label]")
    letters = {label.get("data-label"): "".join(label.itertext()).split()[-1] for label in labels}
    assert {name: BUTTON_GPIOS[letter] for name, letter in letters.items()} == {
        name: BUILDS["scroll"][name] for name in BUTTON_NAMES
    }


def test_worst_case_total_gpio_current_is_under_50_ma():
    assert 45 < sum(map(compute_max_current_ma, create_branches("classic"))) < 50


@pytest.mark.parametrize("build", BUILDS)
def test_build_guide_lists_every_required_part_with_its_quantity(build):
    guide = (WIRING_DIRECTORY / build / "README.md").read_text()
    documented_parts = re.findall(r"^\| (\d+) \| (\w*[A-Za-z][^,|]*?)(?: H)?(?:,| \|)", guide, re.M)
    rows = csv.DictReader((WIRING_DIRECTORY / build / "parts.csv").read_text().splitlines())
    required_parts = [
        (row["quantity"], row["part"].removesuffix(" H")) for row in rows if row["needed"] == "yes"
    ]
    assert sorted(documented_parts) == sorted(required_parts)


def test_classic_guide_pin_table_matches_the_pin_map():
    guide = (WIRING_DIRECTORY / "classic/README.md").read_text()
    rows = re.findall(r"^\| ([-\d, ]+) \| ([-\d, ]+) \|", guide, re.M)

    def parse_number_ranges(cell):
        ranges = ([int(end) for end in bounds.split("-")] for bounds in cell.split(","))
        return [number for bounds in ranges for number in range(bounds[0], bounds[-1] + 1)]

    documented_pins = {}
    for gpios, pins in rows:
        documented_pins |= zip(parse_number_ranges(gpios), parse_number_ranges(pins), strict=True)
    assert documented_pins == HEADER_PIN
