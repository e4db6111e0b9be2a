"""The front panel at 1:1 scale. Labels and icons are outside the holes and the buttons' rims."""

from typing import NamedTuple

import drawsvg as svg

from leaffall_desktop.art.layout import ALL_LEDS, LEAVES
from leaffall_desktop.art.panel import BUTTON_COLOURS, STAR_PATH, UNDO_PATH, draw_leds
from leaffall_desktop.art.scenery import CREAM, INK, draw_stroke, draw_text

from ..button_layout import BUTTONS, Button
from .front_panel import draw_panel
from .print_sheet import render_print_sheet

LED_HOLE_DIAMETER = 5


class ButtonModel(NamedTuple):
    """A screw-in arcade button's diameters, in millimetres."""

    name: str
    hole_diameter: int
    rim_diameter: float
    nut_diameter: float


_LARGE_BUTTON = ButtonModel("Sanwa OBSN-30", hole_diameter=30, rim_diameter=33.2, nut_diameter=36)
_SMALL_BUTTON = ButtonModel("Sanwa OBSN-24", hole_diameter=24, rim_diameter=27.3, nut_diameter=29.5)
BUTTON_MODELS = {"roll": _LARGE_BUTTON, "back": _SMALL_BUTTON, "hooray": _SMALL_BUTTON}


def render_printed_panel() -> str:
    # Omit the drawn buttons, which are the last elements, because real ones replace them.
    elements = draw_panel(draw_leds(frame=0)).elements[: -len(BUTTONS)]
    elements += [_draw_hole(led.name, led.x, led.y, LED_HOLE_DIAMETER) for led in ALL_LEDS]
    elements += [draw_text(str(leaf.bit + 1), 3, leaf.x, leaf.y + 6, CREAM) for leaf in LEAVES]
    for name, button in BUTTONS.items():
        diameter = BUTTON_MODELS[name].hole_diameter
        elements += [
            _draw_button_plate(name, button),
            _draw_hole(name, button.x, button.y, diameter),
        ]
        elements.append(draw_text(f"{diameter} mm", 3.2, button.x, button.y + 7, INK))
    notes = [
        f"Drill the small white circles to {LED_HOLE_DIAMETER} mm, ROLL to "
        f"{_LARGE_BUTTON.hole_diameter} mm, and the other two to {_SMALL_BUTTON.hole_diameter} mm.",
        f"They fit screw-in arcade buttons: {_LARGE_BUTTON.name} and {_SMALL_BUTTON.name}.",
    ]
    return render_print_sheet(elements, notes)


def _draw_hole(name: str, x: float, y: float, diameter: float) -> svg.Group:
    circle = svg.Circle(x, y, diameter / 2, fill="white", data_hole=name)
    return svg.Group([circle, draw_stroke(f"M{x - 1.5} {y}h3M{x} {y - 1.5}v3", INK, 0.2)])


def _draw_button_plate(name: str, button: Button) -> svg.Group:
    """Draw a plate in the button's colour, with its icon and its label."""
    colour, _ = BUTTON_COLOURS[name]
    rim_radius = BUTTON_MODELS[name].rim_diameter / 2
    icon_y: float
    if name == "roll":  # horizontal, because the die occupies the space above ROLL
        icon_x, icon_y = -rim_radius - 7, 0
        label_x, label_y = rim_radius + 6.6, 1.5
    else:
        icon_x, icon_y = 0, -rim_radius - 6
        label_x, label_y = 0, rim_radius + 7
    plate = [
        svg.Circle(0, 0, rim_radius + 2, fill=colour),
        draw_stroke(f"M{icon_x} {icon_y}L{-icon_x} 0", colour, 15),
    ]
    icon = svg.Group(
        [draw_button_icon(name)],
        transform=f"translate({icon_x} {icon_y}) scale(.85)",
        data_icon=name,
    )
    label = draw_text(name.title(), 4.6, label_x, label_y, CREAM)
    return svg.Group([*plate, icon, label], transform=f"translate({button.x} {button.y})")


def draw_button_icon(name: str) -> svg.DrawingElement:
    if name == "back":
        return draw_stroke(UNDO_PATH, "white", 1.9)
    if name == "hooray":
        return svg.Path(STAR_PATH, fill=INK)
    pips = [svg.Circle(offset, offset, 1.3, fill=INK) for offset in (-3, 0, 3)]
    return svg.Group([svg.Rectangle(-6, -6, 12, 12, rx=2.4, fill="white"), *pips])
