"""The page's picture of each hedgehog face, without a browser."""

import json

import drawsvg as svg
import pytest

from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall_desktop.art import icons
from leaffall_desktop.art.panel import LEAF_PATH

from ..support.bridge_driver import BridgeDriver


@pytest.mark.parametrize(("face", "leaf_count"), [("one", 1), ("two", 2)])
def test_face_is_drawn_with_its_number_of_leaves(face, leaf_count):
    driver = BridgeDriver(HedgehogHaberdash(), json.dumps({"hedgehog_die": [face]}))
    parts = driver.press_buttons("roll").view["parts"]
    (name,) = [part.removeprefix("face-") for part in parts if part.startswith("face-")]
    assert name in driver.apply_choices().list_options("restore")[0]["icons"]
    drawing = svg.Drawing(1, 1)
    drawing.append(icons.draw_symbol_faces()[name][1])
    assert drawing.as_svg().count(LEAF_PATH) == leaf_count
