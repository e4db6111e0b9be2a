"""Draws frames for the cards in black and white, where black is lit. Units are millimetres.

The SVG is written as text, because drawsvg's is several times as large, and these are committed.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from leaffall.ui.panel import PLAYERS
from leaffall.ui.pixel_layouts import MATRIX_ROWS
from leaffall.ui.scroll_layout import SCENERY, SCROLL_ROWS
from leaffall_desktop.art import layout

OUTLINE = 'fill="none" stroke="#777"'
GAP = 3  # between two frames, for the arrow
# Each is a path around the origin, which points along the x axis.
ALTERNATION_ARROW = "M-1.3 0h2.6m-.8-.8l.8.8-.8.8M-.5-.8l-.8.8.8.8"
MOTION_ARROW = "M-1.3 0h2.6m-.8-.8l.8.8-.8.8"
OVERLAY_DIE = "M-.9 4.4H2.7V7.9"  # as printed on the matrix's overlay
LABEL_HEIGHT = 2.8
SCROLL_PITCH = 1.4
SCROLL_PLAYERS = [
    (x, y)
    for y, row in enumerate(SCROLL_ROWS)
    for x, bit in enumerate(row)
    if bit is not None and PLAYERS >> bit & 1
]
SCROLL_PLAYER_CIRCLES = "".join(
    f"M{x - 0.5:g} {y}a.5.5 0 0 0 1 0a.5.5 0 0 0-1 0" for x, y in SCROLL_PLAYERS
)

type Point = tuple[float, float]
type Rows = Sequence[Sequence[int | None]]


class Panel(NamedTuple):
    width: float
    height: float
    draw_frame: Callable[[int], str]


def draw_picture(
    build: str,
    frames: Sequence[int],
    arrow: str,
    *,
    scale: float = 1,
    has_player_labels: bool = False,
) -> str:
    """Return the SVG of `frames` as `build` shows them, in a row with `arrow` between each two."""
    panel = PANELS[build]
    shapes = []
    for index, frame in enumerate(frames):
        x = index * (panel.width + GAP)
        shapes.append(f'<g transform="translate({x:g} 0)">{panel.draw_frame(frame)}</g>')
        if index:
            shapes.append(
                f'<path transform="translate({x - GAP / 2:g} {panel.height / 2:g})" d="{arrow}"'
                ' fill="none" stroke="#000" stroke-width=".35"/>'
            )
    width, height = x + panel.width, panel.height
    if has_player_labels and build == "scroll":  # only there do dim LEDs surround the players
        height += LABEL_HEIGHT
        shapes += [
            f'<text x="{(column + 1) * SCROLL_PITCH:g}" y="{height - 0.3:g}" text-anchor="middle"'
            f' font-family="Arial, sans-serif" font-size="{LABEL_HEIGHT}">{number}</text>'
            for number, (column, _) in enumerate(SCROLL_PLAYERS, 1)
        ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg"'
        f' width="{width * scale:g}mm" height="{height * scale:g}mm"'
        f' viewBox="0 0 {width:g} {height:g}" stroke-linecap="round">\n'
        '<rect width="100%" height="100%" rx="1" fill="#fff"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )


def _draw_dots(points: Sequence[Point], diameter: float, colour: str) -> str:
    """Each dot is a line of no length with round caps."""
    path = "".join(f"M{x:g} {y:g}h0" for x, y in points)
    return f'<path d="{path}" stroke="{colour}" stroke-width="{diameter:g}"/>' if points else ""


def _draw_leds(leds: Sequence[tuple[int, Point]], frame: int, diameter: float) -> str:
    """`leds` has the frame bit and the centre of each LED. An unlit one is too small to count."""
    lit = [point for bit, point in leds if frame >> bit & 1]
    unlit = [point for bit, point in leds if not frame >> bit & 1]
    return _draw_dots(unlit, diameter / 4, "#999") + _draw_dots(lit, diameter, "#000")


def _draw_kit(frame: int) -> str:
    """The inner units are those of the front panel."""
    leds = [(led.bit, (led.x, led.y)) for led in layout.ALL_LEDS]
    acorns = "".join(
        f"M{led.x - 8:g} {led.y - 5:g}q8-9 16 0q0 13-8 14q-8-1-8-14" for led in layout.PLAYERS
    )
    crown = "M67 106V92C8 84 12 6 75 6S142 84 83 92V106"
    return (
        '<g transform="scale(.098) translate(-1 -3)">'
        f'<g {OUTLINE} stroke-width="1.5"><path d="{crown}{acorns}"/>'
        f'<rect x="54" y="{layout.DIE_Y - 21}" width="42" height="42" rx="7"/></g>'
        f"{_draw_leds(leds, frame, 9.8)}</g>"
    )


def _draw_grid(rows: Rows, frame: int, pitch: float, outline: str) -> str:
    """The inner unit is the pitch. `outline` is a path to draw behind the LEDs."""
    cells = [(bit, (x, y)) for y, row in enumerate(rows) for x, bit in enumerate(row)]
    leds = [(bit, point) for bit, point in cells if bit is not None and bit != SCENERY]
    is_any_lit = any(frame >> bit & 1 for bit, _ in leds)
    scenery = [point for bit, point in cells if bit == SCENERY and is_any_lit]
    return (
        f'<g transform="scale({pitch:g}) translate(1 1)">'
        f'<rect x="-.9" y="-.9" width="{len(rows[0]) + 0.8:g}" height="{len(rows) + 0.8:g}"'
        f' rx=".5" {OUTLINE} stroke-width=".1"/>'
        f'<path d="{outline}" {OUTLINE} stroke-width=".1"/>'
        f"{_draw_dots(scenery, 0.42, '#888')}{_draw_leds(leds, frame, 0.9)}</g>"
    )


def _create_grid_panel(rows: Rows, pitch: float, outline: str = "") -> Panel:
    width, height = (len(rows[0]) + 1) * pitch, (len(rows) + 1) * pitch
    return Panel(width, height, lambda frame: _draw_grid(rows, frame, pitch, outline))


PANELS = {
    "classic": Panel(14.5, 14.5, _draw_kit),
    "scroll": _create_grid_panel(SCROLL_ROWS, pitch=SCROLL_PITCH, outline=SCROLL_PLAYER_CIRCLES),
    "matrix": _create_grid_panel(MATRIX_ROWS, pitch=1.6, outline=OVERLAY_DIE),
}
