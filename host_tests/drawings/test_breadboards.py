"""Checks the breadboard drawings against the pin map, and real parts' sizes and contacts."""

import math
import re
from itertools import combinations

import pytest

from leaffall.settings.pins import BUILDS, HEADER_PIN
from leaffall_desktop.art.layout import PIP_PITCH, PIPS

from .breadboard import GROUND_PINS, ParsedBreadboard, get_pico_node
from .helpers import (
    WIRING_DIRECTORY,
    get_expected_branches,
    parametrize_builds,
    read_required_parts,
)

GROUND, VSYS, VBUS = get_pico_node(3), get_pico_node(39), get_pico_node(40)
HOLE_PITCH_MM = 2.54
PLUG_RADIUS = 0.5  # in hole pitches
DIAMETERS_MM = {"LED": 5.8, "passive buzzer": 12, "electrolytic capacitor": 6.3}
LEG_NAMES = {"resistor": "12", "LED": "+-", "passive buzzer": "+-"}


def check_battery_connection(board):
    """Return, for each switch position, whether the batteries supply VSYS through the diode."""
    diode, holder = "batteries Schottky diode", "batteries battery holder"
    return [
        netlist.are_connected(VSYS, (diode, "band"))
        and netlist.are_connected((diode, "plain"), (holder, "+"))
        and netlist.are_connected((holder, "-"), GROUND)
        for netlist in (
            board.build_netlist(switch_position=0),
            board.build_netlist(switch_position=1),
        )
    ]


@parametrize_builds
def test_each_leg_and_plug_occupies_a_distinct_accessible_hole(build):
    board = ParsedBreadboard(build)
    assert set(board.occupied_holes) <= board.holes
    assert len(board.occupied_holes) == len(set(board.occupied_holes))
    holes_under_pico = [(x, y) for x, y in board.occupied_holes if x <= 20 and 6 < y < 13]
    assert not holes_under_pico


@parametrize_builds
def test_leds_and_buzzer_are_in_series_between_their_gpio_and_ground(build):
    netlist = ParsedBreadboard(build).build_netlist()
    for name, (gpio, part_types) in get_expected_branches(build).items():
        if part_types != ["push button"]:
            previous_node = get_pico_node(HEADER_PIN[gpio])
            for part_type in part_types:
                input_node, output_node = (
                    (f"{name} {part_type}", leg) for leg in LEG_NAMES[part_type]
                )
                assert netlist.are_connected(previous_node, input_node), name
                previous_node = output_node
            assert netlist.are_connected(previous_node, GROUND), name


@parametrize_builds
@pytest.mark.parametrize("buttons_rotated", [False, True])
@pytest.mark.parametrize("button_name", ["ROLL", "BACK", "HOORAY"])
def test_pressed_button_grounds_only_its_own_gpio(build, buttons_rotated, button_name):
    netlist = ParsedBreadboard(build).build_netlist([button_name], buttons_rotated=buttons_rotated)
    grounded = [
        gpio
        for gpio, pin in HEADER_PIN.items()
        if netlist.are_connected(get_pico_node(pin), GROUND)
    ]
    assert grounded == [BUILDS[build][button_name.lower()]]


@parametrize_builds
@pytest.mark.parametrize("switch_position", [0, 1])
def test_no_two_pins_are_shorted(build, switch_position):
    netlist = ParsedBreadboard(build).build_netlist(switch_position=switch_position)
    pins = [pin for pin in range(1, 41) if pin not in GROUND_PINS] + [GROUND_PINS[0]]
    assert len({netlist[get_pico_node(pin)] for pin in pins}) == len(pins)


def test_switch_connects_the_batteries_in_exactly_one_position():
    assert sorted(check_battery_connection(ParsedBreadboard("classic"))) == [False, True]


def test_battery_check_fails_for_a_switch_wired_by_its_outer_legs():
    board = ParsedBreadboard("classic")
    (free_column, _), *_ = sorted(board.parts["batteries slide switch"].values())
    diode = board.parts["batteries Schottky diode"]
    diode["plain"] = free_column, diode["plain"][1]
    assert check_battery_connection(board) == [False, False]


def test_pixels_are_driven_through_the_buffer_and_decoupled():
    netlist = ParsedBreadboard("pixels").build_netlist()
    buffer, pixel = "buffer 74AHCT125", "pixels pixel"
    bulk, ceramic = "bulk electrolytic capacitor", "at the buffer ceramic capacitor"
    assert netlist.are_connected(
        get_pico_node(HEADER_PIN[BUILDS["pixels"]["strip"]]), (buffer, "2")
    )
    assert netlist.are_connected((buffer, "3"), ("pixels resistor", "1"))
    assert netlist.are_connected(("pixels resistor", "2"), (pixel, "DIN"))
    assert netlist.are_connected(VBUS, (buffer, "14"), (pixel, "5V"), (bulk, "+"), (ceramic, "1"))
    assert netlist.are_connected(GROUND, (pixel, "GND"), (bulk, "-"), (ceramic, "2"))
    ungrounded = [
        pin for pin in range(1, 15) if not netlist.are_connected(GROUND, (buffer, str(pin)))
    ]
    assert ungrounded == [2, 3, 6, 8, 11, 14]  # the data input, the four outputs and VCC


def test_matrix_is_driven_through_the_resistor_and_supplied_through_the_diode():
    netlist = ParsedBreadboard("matrix").build_netlist()
    panel, diode = "panel pixel matrix", "supply silicon diode"
    data_pin = get_pico_node(HEADER_PIN[BUILDS["matrix"]["strip"]])
    assert netlist.are_connected(data_pin, ("panel resistor", "1"))
    assert netlist.are_connected(("panel resistor", "2"), (panel, "DIN"))
    assert netlist.are_connected(VBUS, (diode, "plain"))
    assert netlist.are_connected((diode, "band"), (panel, "5V"))
    assert netlist.are_connected(GROUND, (panel, "GND"))
    assert (
        len({netlist[node] for node in (data_pin, VBUS, GROUND, (panel, "DIN"), (panel, "5V"))})
        == 5
    )


def test_pip_positions_match_the_panel_layout():
    board = ParsedBreadboard("classic")
    centres = [board.get_part_centre(f"{pip.name} LED") for pip in PIPS]
    scale = (centres[1][0] - centres[0][0]) / (2 * PIP_PITCH)
    assert scale > 0
    for pip, (x, y) in zip(PIPS, centres, strict=True):
        expected = (pip.x - PIPS[0].x) * scale, (pip.y - PIPS[0].y) * scale
        assert (x - centres[0][0], y - centres[0][1]) == pytest.approx(expected), pip.name


@parametrize_builds
def test_round_parts_overlap_no_other_round_part_or_occupied_hole(build):
    board = ParsedBreadboard(build)
    radii = {
        name: diameter_mm / 2 / HOLE_PITCH_MM
        for name in board.parts
        for part_type, diameter_mm in DIAMETERS_MM.items()
        if name.endswith(part_type)
    }
    assert len(radii) == {"classic": 26, "pixels": 2, "matrix": 1}[build]
    for first, second in combinations(radii, 2):
        distance = math.dist(board.get_part_centre(first), board.get_part_centre(second))
        assert distance > radii[first] + radii[second], (first, second)
    for name, radius in radii.items():
        for hole in set(board.occupied_holes) - set(board.parts[name].values()):
            assert math.dist(board.get_part_centre(name), hole) > radius + PLUG_RADIUS, (name, hole)


@parametrize_builds
def test_parts_list_has_enough_jumpers_of_sufficient_length(build):
    wires = ParsedBreadboard(build).wires
    quantity, length = read_required_parts(build)["jumper wire"]
    assert quantity >= len(wires)
    max_span_mm = max(math.dist(*wire) for wire in wires) * HOLE_PITCH_MM
    jumper_length_mm = 10 * int(length.removesuffix(" cm"))
    assert max_span_mm + 25 < jumper_length_mm


def parse_hole_names(text, board):
    rows = dict(zip("abcdefghij", (15, 14, 13, 12, 11, 8, 7, 6, 5, 4), strict=True))
    rows |= {"top red ": 0, "top blue ": 1, "bottom blue ": 18, "bottom red ": 19}
    return [
        (int(column), board.board_ys["AB".index(name)] + rows[row])
        for name, row, column in re.findall(r"`([AB]) (\D+)(\d+)`", text)
    ]


@parametrize_builds
def test_hole_list_matches_the_drawing(build):
    board = ParsedBreadboard(build)
    _, _, table = (WIRING_DIRECTORY / build / "holes.md").read_text().partition("|---|")
    listed_holes = parse_hole_names(table, board)
    assert sorted([*listed_holes, *board.parts["Pico"].values()]) == sorted(board.occupied_holes)


@parametrize_builds
def test_build_guide_names_only_holes_used_in_the_drawing(build):
    board = ParsedBreadboard(build)
    named_holes = parse_hole_names((WIRING_DIRECTORY / build / "README.md").read_text(), board)
    assert len(named_holes) > 10
    assert set(named_holes) <= set(board.occupied_holes)
