"""The test print: cut-outs of the real parts, at every fit that a printer can get wrong."""

from collections.abc import Iterable

from manifold3d import CrossSection, Manifold

from leaffall_desktop.art.layout import Led

from .. import layout as board
from . import bay, screws
from .components import BUTTON_SPECS, HOLDER_LEAD_Z
from .dimensions import (
    BOARD_FRONT,
    BUTTON_POSITIONS,
    FACE_TOP,
    FACE_Z,
    HOLDER_Z,
    LEFT,
    PANE_TOP,
    SWITCH_Y,
    Colour,
)
from .face import RIB_CLEARANCE, make_face
from .light_guard import LUGS, make_lead_slot, make_led_spacer, make_light_guard
from .openings import RETAINER_WIDTH, SWITCH_POCKET_TOP, make_switch_retainer
from .shapes import extrude_shape, make_disc, make_rectangle, offset_shape, union_shapes
from .tub import make_tub
from .windows import GROOVE_EDGE, WINDOWS, make_ring

LEAF, USB_LUG = board.LEAVES[3], LUGS[1]
ADJACENT_PIPS = board.PIPS[2:4]  # one shared rib is all that separates them


def _cut_out(
    solid: Manifold, outline: CrossSection, bottom: float = 0, top: float = FACE_TOP + 1
) -> Manifold:
    return solid ^ extrude_shape(outline, bottom, top)


def _make_button_collar(name: str) -> Manifold:
    radius = BUTTON_SPECS[name].rim_diameter / 2 + 1
    return _cut_out(make_face(), make_disc(*BUTTON_POSITIONS[name], radius))


def _make_groove_outline(leds: Iterable[Led]) -> CrossSection:
    return offset_shape(union_shapes(WINDOWS[led] for led in leds), GROOVE_EDGE)


def _make_window_piece(leds: Iterable[Led]) -> Manifold:
    """Return the face around the windows of `leds`, with their neighbours' grooves filled."""
    groove_outline = _make_groove_outline(leds)
    border = extrude_shape(make_ring(groove_outline, 0, 1.2), FACE_Z, PANE_TOP + RIB_CLEARANCE)
    return _cut_out(make_face(), offset_shape(groove_outline, 1.2)) + border


def make_face_pieces() -> dict[str, Manifold]:
    return {
        "leaf": _make_window_piece([LEAF]),
        "pips": _make_window_piece(ADJACENT_PIPS),
        "30 mm hole": _make_button_collar("roll"),
        "24 mm hole": _make_button_collar("back"),
    }


def _make_pip_funnels() -> Manifold:
    """Return the funnels of `ADJACENT_PIPS` on a base, with a slot for one LED's leads.

    The base takes the plate's translucent layers, which would otherwise leak light themselves.
    """
    funnels = _cut_out(make_light_guard(), _make_groove_outline(ADJACENT_PIPS))
    lit_pip = ADJACENT_PIPS[0]
    outline = funnels.slice(BOARD_FRONT + 0.1).hull() - make_lead_slot(lit_pip.x, lit_pip.y)
    return funnels + extrude_shape(outline, BOARD_FRONT - Colour.CREAM.height - 1, BOARD_FRONT)


def _make_wall_piece() -> Manifold:
    """Return the left wall with the USB tunnel, the switch's pocket and a lug's bracket."""
    start_y, end_y = board.USB_PLUG.top - 3, SWITCH_Y + RETAINER_WIDTH / 2 + 2.3
    left_wall = make_rectangle(LEFT + 6.5, (start_y + end_y) / 2, 13, end_y - start_y)
    bracket = offset_shape(USB_LUG, 3.5)
    return make_tub() ^ (
        extrude_shape(left_wall, 0, SWITCH_POCKET_TOP)
        + extrude_shape(bracket ^ left_wall, 0, BOARD_FRONT + 2)
    )


def _make_lug_piece() -> Manifold:
    """Return the light guard's lug and post that hold the board at the USB tunnel's height."""
    screw = screws.BOARD[2]
    outline = (USB_LUG + screw.post_outline).hull()
    return _cut_out(make_light_guard(), outline, top=screw.z + screw.nut_depth + 2)


def _make_bay_piece() -> Manifold:
    """Return the bay's rim, with one door post and the slot up to the leads' height."""
    tabs = union_shapes(make_disc(screw.x, screw.y, 6.7) for screw in screws.DOOR).hull()
    rim = offset_shape(bay.OPENING + bay.FINGER_NOTCH, 4.4) + tabs
    screw = screws.DOOR[1]
    lead_end = make_rectangle(screw.x - 1.5, screw.y - 3, 15, 18)
    return make_tub() ^ (
        extrude_shape(rim, 0, HOLDER_Z + 1.5) + extrude_shape(lead_end, 0, HOLDER_LEAD_Z)
    )


def make_pieces() -> dict[str, Manifold]:
    """Return every piece by name, in its print orientation."""
    retainer = make_switch_retainer().trim_by_plane((0, 0, -1), -SWITCH_POCKET_TOP - 3)
    return make_face_pieces() | {
        "leaf funnel": _cut_out(make_light_guard(), _make_groove_outline([LEAF])),
        "pip funnels": _make_pip_funnels(),
        "spacer": make_led_spacer(0, 0),
        "nut slot": _cut_out(make_tub(), screws.FACE[0].post_outline, FACE_Z - 8, FACE_Z),
        "lug": _make_lug_piece(),
        "wall": _make_wall_piece(),
        "bay": _make_bay_piece(),
        "door": bay.make_door() - extrude_shape(offset_shape(bay.OPENING, -1), -1, 9),
        "retainer": retainer.rotate((0, 90, 90)),
    }
