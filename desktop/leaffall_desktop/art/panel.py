"""Draws the front panel's LEDs and its buttons' icons."""

import drawsvg as svg

from leaffall.ui.panel import SEASON_SHIFT

from .layout import ALL_LEDS, LEAVES, PIPS, PLAYERS, WIDTH, Led
from .scenery import INK, draw_stroke

LEAF_PATH = "M0 7C-8.5 3 -6 -4.5 0 -8.5C6 -4.5 8.5 3 0 7Z"
LEAF_VEINS_PATH = "M0 9V-4M0 3.5L-3 .5M0 .5L2.8 -2.2"
SEASON_COLOURS = (
    ("#9be04a", "#c2ec55"),
    ("#b5e34c", "#ffdb3d"),
    ("#ffd23d", "#ff9d2e"),
    ("#ff9232", "#ff6647"),
)
PLAYER_COLOURS = ("#ff6b5a", "#63bcff", "#86e36a", "#ffd93d")
BUTTON_COLOURS = {
    "roll": ("#d63a24", "#8f1f10"),
    "back": ("#2f74b5", "#1a4672"),
    "hooray": ("#ffc933", "#b98200"),
}
STAR_PATH = "M0 -6L1.8 -2.2L5.8 -1.7L2.9 1.1L3.6 5.1L0 3.1L-3.6 5.1L-2.9 1.1L-5.8 -1.7L-1.8 -2.2Z"
UNDO_PATH = "M-4 -1.5H1.5a3.2 3.2 0 0 1 0 6.4H-1M-1.5 -4.5L-4.5 -1.5L-1.5 1.5"


def draw_leaf(colour: str, vein_colour: str, tilt_degrees: float) -> svg.Group:
    return svg.Group(
        [svg.Path(LEAF_PATH, fill=colour), draw_stroke(LEAF_VEINS_PATH, vein_colour, 0.6)],
        transform=f"rotate({tilt_degrees})",
    )


def draw_leds(frame: int) -> dict[Led, svg.Group]:
    """Return a positioned group for each LED: its off shape, covered by its on layer.

    The on layer's opacity is the LED's bit in `frame`.
    """
    led_groups = {}
    glow_gradient = svg.RadialGradient(0, 0, 1)
    for offset, opacity in ((0.3, 0.55), (0.6, 0.18), (1, 0)):
        glow_gradient.add_stop(offset, "#ffe9a0", opacity)
    for led in ALL_LEDS:
        off_shape, on_shape, glow_radius = _draw_led_states(led)
        halo = svg.Circle(0, 0, 1, fill=glow_gradient, transform=f"scale({glow_radius})")
        on_layer = svg.Group([halo, on_shape], opacity=(frame >> led.bit) & 1, data_light=led.bit)
        if led in LEAVES:
            colours = [season[led.bit % 2] for season in SEASON_COLOURS]
            on_layer.args |= {
                "color": colours[frame >> SEASON_SHIFT],
                "data-seasons": " ".join(colours),
            }
        led_groups[led] = svg.Group([off_shape, on_layer], transform=f"translate({led.x} {led.y})")
    return led_groups


def _draw_led_states(led: Led) -> tuple[svg.Group, svg.Group, float]:
    """Return the off shape, the on shape and the glow radius in millimetres."""
    if led in LEAVES:
        tilt_degrees = (led.x - WIDTH / 2) * 0.9 + (led.bit % 3 - 1) * 12
        return (
            draw_leaf("#334834", "#27382a", tilt_degrees),
            draw_leaf("currentColor", "#00000055", tilt_degrees),
            13,
        )
    if led in PIPS:
        return svg.Circle(0, 0, 4, fill="#48301a"), svg.Circle(0, 0, 4.3, fill="#fffbe8"), 9
    return draw_acorn("#50331a"), draw_acorn(PLAYER_COLOURS[PLAYERS.index(led)]), 14


def draw_acorn(colour: str) -> svg.Group:
    nut = svg.Path("M-5.5 -3Q-6 5 0 7.5Q6 5 5.5 -3Z", fill=colour)
    cap = svg.Path("M-7 -3Q-7 -8.5 0 -8.5Q7 -8.5 7 -3Z", fill=INK)
    return svg.Group([nut, cap, draw_stroke("M0 -8.5q0 -2 1.6 -3", INK, 1.4)])


def get_button_icon_colour(name: str) -> str:
    return INK if name == "hooray" else "#ffffff"


def draw_button_icon(name: str) -> list[svg.DrawingElement]:
    icon_colour = get_button_icon_colour(name)
    if name == "roll":
        pips = [
            svg.Circle(offset, offset, 1.5, fill=BUTTON_COLOURS[name][0])
            for offset in (-3.8, 0, 3.8)
        ]
        return [svg.Rectangle(-7.5, -7.5, 15, 15, rx=3, fill=icon_colour), *pips]
    return [
        draw_stroke(UNDO_PATH, icon_colour, 1.9)
        if name == "back"
        else svg.Path(STAR_PATH, fill=icon_colour)
    ]
