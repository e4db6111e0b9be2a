"""The icons that the page's manifest names."""

import drawsvg as svg
from resvg_py import svg_to_bytes

from leaffall_desktop.art.panel import SEASON_COLOURS, draw_leaf
from leaffall_desktop.art.scenery import INK, draw_hedgehog
from leaffall_desktop.build import Files

SKY_COLOUR = "#ffe9b8"
ICON_SIZES = (192, 512)


def generate_icons() -> Files:
    return {
        f"icon-{size}.png": bytes(svg_to_bytes(_draw_icon(), width=size, skip_system_fonts=True))
        for size in ICON_SIZES
    }


def _draw_icon() -> str:
    """Return a maskable SVG icon. Its safe zone is a centred circle, 80% of the width across."""
    icon = svg.Drawing(50, 50, origin=(-4, 75))
    falling_leaf = svg.Group(
        [draw_leaf(SEASON_COLOURS[3][1], INK, 40)], transform="translate(30 89) scale(.8)"
    )
    icon.append(svg.Rectangle(-4, 75, 50, 50, fill=SKY_COLOUR))
    icon.append(svg.Path("M-4 112Q21 104 46 112V125H-4Z", fill="#a9a23c"))
    icon.extend([svg.Group([draw_hedgehog()], transform="translate(0 3)"), falling_leaf])
    return str(icon.as_svg())
