"""The artwork behind the LEDs: a tree, the die, a hedgehog and a hamster."""

import math

import drawsvg as svg

from .layout import CENTRE_X, DIE_Y

INK, BARK, CREAM, CROWN = "#33200f", "#6b4020", "#fff4dc", "#27382a"
FONT = "ui-rounded, 'Trebuchet MS', Verdana, 'DejaVu Sans', sans-serif"
# Each is (x offset from CENTRE_X, y, radius).
CROWN_CIRCLES = [
    (0, 49, 38), (-35, 50, 17), (35, 50, 17), (-27, 32, 16), (27, 32, 16), (-12, 20, 15),
    (12, 20, 15), (-26, 67, 16), (26, 67, 16), (-12, 78, 13), (12, 78, 13),
]  # fmt: skip


def draw_stroke(path: str, colour: str, width: float) -> svg.Path:
    return svg.Path(path, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round")


def draw_text(text: str, size: float, x: float, y: float, colour: str) -> svg.Text:
    style = {"text_anchor": "middle", "font_family": FONT, "font_weight": "bold"}
    return svg.Text(text, size, x, y, fill=colour, **style)


def draw_trunk() -> svg.Path:
    return svg.Path("M67 80Q69 98 58 109H92Q81 98 83 80Z", fill=BARK)


def draw_crown() -> list[svg.Circle]:
    return [
        svg.Circle(CENTRE_X + x, y, radius + outline_width, fill=colour)
        for outline_width, colour in ((1.6, "#48603a"), (0, CROWN))
        for x, y, radius in CROWN_CIRCLES
    ]


def draw_die(colour: str) -> svg.Rectangle:
    return svg.Rectangle(
        CENTRE_X - 20, DIE_Y - 20, 40, 40, rx=8, fill=colour, stroke=CREAM, stroke_width=2
    )


def draw_hedgehog() -> svg.Group:
    spine_coordinates = []
    for index in range(19):
        angle = math.pi * (1 - index / 22)
        radius = 15 if index % 2 else 11.5
        spine_coordinates += [
            round(radius * math.cos(angle), 2),
            round(-radius * math.sin(angle), 2),
        ]
    shapes = [
        svg.Ellipse(-5, 0.4, 2.4, 1.3, fill=INK),
        svg.Ellipse(6, 0.4, 2.4, 1.3, fill=INK),
        svg.Lines(*spine_coordinates, 9, 0, close=True, fill="#55341c", stroke_linejoin="round"),
        svg.Path("M4 0Q1 -9 8 -9Q12 -8 17 -3.5Q14 1 4 0Z", fill="#f6d9ae"),
        svg.Circle(17, -3.5, 1.3, fill=INK),
        svg.Circle(10.4, -5.2, 0.9, fill=INK),
        svg.Circle(8.4, -2.6, 1.4, fill="#f2a58a"),
        svg.Circle(5.4, -8.2, 1.6, fill="#e5b886"),
    ]
    return svg.Group(shapes, transform="translate(20 108)")


def draw_hamster() -> svg.Group:
    fur_colour = "#d9772b"
    shapes = [
        svg.Ellipse(0, -9, 9.5, 10, fill=fur_colour),
        svg.Ellipse(0, -5, 5.5, 5.5, fill=CREAM),
    ]
    for side in (-1, 1):
        shapes += [
            svg.Circle(side * 5.6, -17.5, 2.8, fill=fur_colour),
            svg.Circle(side * 5.6, -17.7, 1.5, fill="#f7bfa5"),
            svg.Ellipse(side * 4, -10, 4.4, 3.2, fill=CREAM),
            svg.Circle(side * 3.2, -13.8, 1, fill=INK),
            svg.Ellipse(side * 4.4, 0.6, 2.4, 1.2, fill="#f7bfa5"),
        ]
    shapes += [
        svg.Ellipse(0, -11.8, 1.1, 0.8, fill="#c2504a"),
        draw_stroke("M-1.6 -10q.8 1 1.6 0q.8 1 1.6 0", INK, 0.4),
        svg.Path("M3 -7L4 -4L-6 -2.5Z", fill="#f0641e"),
        draw_stroke("M3.8 -5.6l2.6 -1.8M3.8 -5.6l3 .2", "#4f7d2d", 0.9),
    ]
    return svg.Group(shapes, transform="translate(116 108)")
