"""The rear view of the pixel chain: order, pinout and wire lengths. Units are millimetres."""

import math
from collections import defaultdict
from itertools import batched, pairwise

import drawsvg as svg

from leaffall_desktop.art.layout import ALL_LEDS, HEIGHT, WIDTH
from leaffall_desktop.art.scenery import INK, draw_stroke, draw_text

from ..button_layout import BUTTONS
from .breadboard_shapes import BLACK, RED, Point, interpolate_point
from .print_sheet import render_print_sheet
from .printed_panel import BUTTON_MODELS

WIRE_ALLOWANCE = 25  # extra length for two stripped ends and the bends to the legs
FIRST_WIRE_LENGTH = 150
FLANGE_RADIUS = 2.9
DATA_COLOUR, OUTLINE_COLOUR = "#1b7a38", "#8a8a8a"
PINOUT_FROM_FLAT_SIDE = (("DOUT", DATA_COLOUR), ("GND", BLACK), ("5V", RED), ("DIN", DATA_COLOUR))
# Bends that route the wires around other pixels, keyed by the destination pixel's number.
WAYPOINTS: dict[int, list[Point]] = {
    15: [(70.7, 23), (70.7, 96)],
    22: [(70, 145), (125, 145)],
    24: [(100, 151), (50, 151)],
}
PIXEL_POSITIONS: list[Point] = [(WIDTH - led.x, led.y) for led in ALL_LEDS]
ROUTES = {
    pixel_number: [start, *WAYPOINTS.get(pixel_number, ()), end]
    for pixel_number, (start, end) in enumerate(pairwise(PIXEL_POSITIONS), 2)
}


def compute_wire_lengths() -> dict[int, int]:
    """Return each length to cut in millimetres, keyed by the destination pixel's number."""
    route_lengths = {
        pixel_number: sum(math.dist(*segment) for segment in pairwise(route))
        for pixel_number, route in ROUTES.items()
    }
    wire_lengths = {1: FIRST_WIRE_LENGTH}
    for pixel_number, route_length in route_lengths.items():
        length_cm = math.ceil((route_length + WIRE_ALLOWANCE) / 10)
        wire_lengths[pixel_number] = 10 * length_cm
    return wire_lengths


def render_pixel_chain() -> str:
    outline_style = {"fill": "none", "stroke": OUTLINE_COLOUR, "stroke_width": 0.3}
    elements = [
        svg.Rectangle(0, 0, WIDTH, HEIGHT, **outline_style),
        _draw_pinout(),
        *_draw_cut_list(),
    ]
    elements.append(draw_text("The panel from behind", 4, WIDTH / 2, 7, INK))
    for name, button in BUTTONS.items():
        x, y = WIDTH - button.x, button.y
        elements.append(svg.Circle(x, y, BUTTON_MODELS[name].nut_diameter / 2, **outline_style))
        elements.append(draw_text(name.upper(), 3.5, x, y + 1.2, OUTLINE_COLOUR))
    x, y = PIXEL_POSITIONS[0]
    elements.extend(map(_draw_arrow, [[(x + 22, y + 8), (x, y)], *ROUTES.values()]))
    elements.append(draw_text("from the 330 Ω resistor", 2.8, x + 30, y + 13, DATA_COLOUR))
    for pixel_number, (x, y) in enumerate(PIXEL_POSITIONS, 1):
        elements.append(svg.Circle(x, y, FLANGE_RADIUS, fill="#ffe9b8", data_pixel=pixel_number))
        elements.append(draw_text(str(pixel_number), 3, x, y + 1.1, INK))
    notes = [
        "Each arrow, dashed or not, is three wires: DOUT to DIN, 5V to 5V, GND to GND.",
        "Solder a 100 nF capacitor between the 5V and GND legs of every pixel.",
        f"Pixel {len(PIXEL_POSITIONS)}'s DOUT stays free. Sleeve every leg.",
    ]
    return render_print_sheet(elements, notes)


def _draw_arrow(route: list[Point]) -> svg.Path:
    def move_towards(point: Point, target: Point, distance: float) -> Point:
        x, y = interpolate_point(point, target, distance / math.dist(point, target))
        return round(x, 2), round(y, 2)

    arrowhead = svg.Marker(-1, -2, 4, 2, orient="auto")
    arrowhead.append(svg.Path("M-1 -2L3.5 0L-1 2Z", fill=DATA_COLOUR))
    start = move_towards(route[0], route[1], FLANGE_RADIUS)
    end = move_towards(route[-1], route[-2], FLANGE_RADIUS + 2)
    waypoint_coordinates = [value for point in route[1:-1] for value in point]
    style = {"fill": "none", "stroke": DATA_COLOUR, "stroke_width": 0.5, "stroke_linejoin": "round"}
    if waypoint_coordinates:  # dashed, so that a crossing does not look like a junction
        style["stroke_dasharray"] = "1.6 .8"
    return svg.Lines(
        *start, *waypoint_coordinates, *end, marker_end=arrowhead, data_hop="", **style
    )


def _draw_pinout() -> svg.Group:
    """Draw an enlarged side view of one pixel, with its legs labelled."""
    group = svg.Group(transform="translate(18 16)")
    for index, (name, colour) in enumerate(PINOUT_FROM_FLAT_SIDE):
        base_x, tip_x = 2.4 * index - 3.6, 8 * index - 12
        group.append(draw_stroke(f"M{base_x:.1f} 1v3L{tip_x} 10v4", colour, 0.7))
        group.append(draw_text(name, 2.4, tip_x, 17.5, colour))
    group.append(svg.Path("M-5 2V-5a5 5 0 0 1 10 0V0h1.4V2Z", fill="#ffe9b8", stroke=INK))
    group.append(draw_text("flat", 2.6, -10, -1, INK))
    group.append(draw_text("side", 2.6, -10, 2.2, INK))
    group.args["stroke-width"] = 0.3
    return group


def _draw_cut_list() -> list[svg.Text]:
    pixel_numbers_by_length = defaultdict(list)
    for pixel_number, length in compute_wire_lengths().items():
        pixel_numbers_by_length[length].append(str(pixel_number))
    lines = ["Cut three wires of each length", "for the arrow to these pixels:"]
    lines += [
        f"{length} mm: {number_list}"
        for length in sorted(pixel_numbers_by_length)
        for number_list in map(", ".join, batched(pixel_numbers_by_length[length], 7, strict=False))
    ]
    text_elements = [
        draw_text(line, 2.6, 3, 80 + 4 * line_index, INK) for line_index, line in enumerate(lines)
    ]
    for text in text_elements:
        text.args["text-anchor"] = "start"
    return text_elements
