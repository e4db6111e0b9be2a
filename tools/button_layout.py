"""The printed front panel's buttons, in the coordinates of `art.layout`. The page has its own."""

from typing import NamedTuple

from leaffall_desktop.art.layout import CENTRE_X


class Button(NamedTuple):
    x: float
    y: float
    radius: float


BUTTONS = {
    "roll": Button(CENTRE_X, 174, 21),
    "back": Button(26, 176, 14),
    "hooray": Button(124, 176, 14),
}
