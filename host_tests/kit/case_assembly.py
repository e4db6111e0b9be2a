"""The assembled toy as named solids, for the case's tests."""

from functools import cache
from pathlib import Path

from tools.kit import layout as board
from tools.kit.case import bay, components
from tools.kit.case.face import make_face
from tools.kit.case.light_guard import make_led_spacer, make_light_guard
from tools.kit.case.openings import make_switch_retainer
from tools.kit.case.shapes import union_solids
from tools.kit.case.tub import make_tub

CASE_DIRECTORY = Path(__file__).parents[2] / "wiring/kit/case"
UP, DOWN, LEFT = (0, 0, 1), (0, 0, -1), (-1, 0, 0)
HORIZONTAL_DIRECTIONS = [LEFT, (1, 0, 0), (0, 1, 0), (0, -1, 0)]
ALL_DIRECTIONS = [UP, DOWN, *HORIZONTAL_DIRECTIONS]
USB_TOLERANCE = 0.8  # mm; for the board's play, and the heights of the sockets and the headers
# covers any position of a Pico H's debug socket
DEBUG_SOCKET = board.PICO._replace(left=26, height=17)


@cache
def make_parts():
    tall = [board.PICO, DEBUG_SOCKET, board.FUSE, *board.CONNECTORS.values()]
    back = [
        *map(components.make_back_envelope, tall),
        components.make_buzzer(),
        components.make_low_components(),
    ]
    return {
        "tub": make_tub(),
        "face": make_face(),
        "guard": make_light_guard(),
        "door": bay.make_door(),
        "lid": bay.make_lid(),
        "retainer": make_switch_retainer(),
        "board": components.make_bare_board(),
        "back of the board": union_solids(back),
        "socket": components.make_back_envelope(board.USB_SOCKET),
        "joints": union_solids(map(components.make_solder_joints, board.FRONT_JOINTS.values())),
        "LEDs": union_solids(
            components.make_led(led.x, led.y) + make_led_spacer(led.x, led.y)
            for led in board.ALL_LEDS
        ),
        "plug": components.make_back_envelope(board.USB_PLUG),
        "switch": components.make_switch() + components.make_switch_receptacles(),
        "holder": components.make_holder(),
        "cells": components.make_cells(),
        **{
            name: components.make_button(name)
            + components.make_button_nut(name)
            + components.make_button_receptacles(name)
            for name in components.BUTTON_SPECS
        },
    }


_union_solids_once = cache(lambda *solids: union_solids(solids))


def union_parts(parts, *names):
    return _union_solids_once(*(parts[name] for name in sorted(names)))


def union_parts_except(parts, *names):
    return union_parts(parts, *(parts.keys() - names))
