"""Draws the front panel: an autumn evening, with the LEDs and the buttons."""

import drawsvg as svg

from leaffall_desktop.art.layout import HEIGHT, PLAYERS, WIDTH, Led
from leaffall_desktop.art.panel import (
    BUTTON_COLOURS,
    draw_button_icon,
    get_button_icon_colour,
)
from leaffall_desktop.art.scenery import (
    CREAM,
    INK,
    draw_crown,
    draw_die,
    draw_hamster,
    draw_hedgehog,
    draw_stroke,
    draw_text,
    draw_trunk,
)

from ..button_layout import BUTTONS, Button

CORNER_RADIUS = 9


def draw_panel(led_groups: dict[Led, svg.Group]) -> svg.Drawing:
    """`led_groups` comes from `draw_leds`."""
    drawing = svg.Drawing(WIDTH, HEIGHT)
    drawing.append(_draw_scenery())
    drawing.extend(led_groups.values())
    for player_number, led in enumerate(PLAYERS, 1):
        drawing.append(draw_text(str(player_number), 6, led.x, led.y + 13.5, CREAM))
    drawing.extend(_draw_button(name, button) for name, button in BUTTONS.items())
    return drawing


def _draw_button(name: str, button: Button) -> svg.Group:
    colour, shadow_colour = BUTTON_COLOURS[name]
    icon_colour = get_button_icon_colour(name)
    icon_transform = "translate(0 -4.5) rotate(-12)" if name == "roll" else "translate(0 -3)"
    icon = svg.Group(draw_button_icon(name), transform=icon_transform)
    font_size = 7 if name == "roll" else 4.2
    cap = [
        svg.Circle(0, 0, button.radius - 2, fill=colour),
        icon,
        draw_text(name.title(), font_size, 0, button.radius * 0.56, icon_colour),
    ]
    shapes = [
        svg.Circle(0, 1, button.radius + 0.5, fill=INK),
        svg.Circle(0, 1.6, button.radius - 2, fill=shadow_colour),
        svg.Group([svg.Group(cap, transform="translate(0 -.6)")], data_key=name),
    ]
    return svg.Group(shapes, transform=f"translate({button.x} {button.y})")


def _draw_scenery() -> svg.Group:
    sky_gradient = svg.LinearGradient(0, 0, 0, 110)
    sky_gradient.add_stop(0, "#ffe9b8")
    sky_gradient.add_stop(1, "#f9ab63")
    clip_path = svg.ClipPath()
    clip_path.append(svg.Rectangle(0, 0, WIDTH, HEIGHT, rx=CORNER_RADIUS))
    shapes = [
        svg.Rectangle(0, 0, WIDTH, HEIGHT, fill=sky_gradient),
        svg.Circle(134, 84, 13, fill="#fff3c9"),
        draw_stroke("M8 20h14M13 15.5h13M126 24h15M130 19.5h7", "#fffaf0", 5.5),
        svg.Path("M0 92Q30 78 66 96T150 88V200H0Z", fill="#e08a45"),
        svg.Path("M0 108Q75 92 150 108V200H0Z", fill="#a9a23c"),
        svg.Path("M0 117Q75 106 150 117V200H0Z", fill="#8a5a2f"),
        svg.Path("M0 153Q38 146 75 152T150 151V200H0Z", fill="#70451f"),
        draw_trunk(),
        *draw_crown(),
        draw_hedgehog(),
        draw_hamster(),
        draw_die(INK),
    ]
    return svg.Group(shapes, clip_path=clip_path)
