"""A Wokwi simulator project: the circuit in the front panel's layout, and the firmware's path.

Wokwi needs no batteries, capacitors or level shifting, so those are omitted.
"""

import json
from typing import Any, NamedTuple

from leaffall_desktop.art.layout import ALL_LEDS

from ..button_layout import BUTTONS
from .circuit import Branch, Part, PartType


class WokwiPart(NamedTuple):
    type_name: str
    input_pin: str  # on the Pico's side
    output_pin: str
    image_centre: tuple[int, int]  # in pixels


PIXELS_PER_MM = 5  # large enough that no two parts overlap
GROUND_PIN = "pico:GND.1"
WOKWI_PARTS = {
    PartType.RESISTOR: WokwiPart("wokwi-resistor", "1", "2", (30, 6)),
    PartType.LED: WokwiPart("wokwi-led", "A", "C", (20, 25)),
    PartType.BUTTON: WokwiPart("wokwi-pushbutton", "1.l", "2.r", (34, 23)),
    PartType.BUZZER: WokwiPart("wokwi-buzzer", "2", "1", (32, 45)),
    PartType.PIXEL: WokwiPart("wokwi-neopixel", "DIN", "DOUT", (11, 9)),
    PartType.MATRIX: WokwiPart("wokwi-led-matrix", "DIN", "DOUT", (100, 100)),
}
POSITIONS = (
    {led.name: (led.x, led.y) for led in ALL_LEDS}
    | {name.upper(): (button.x, button.y) for name, button in BUTTONS.items()}
    | {"buzzer": (130, 90), "panel": (75, 110)}
)
WOKWI_COLOURS = {"amber": "orange", "ROLL": "red", "BACK": "blue", "HOORAY": "yellow"}
CONFIG_TEMPLATE = """\
[wokwi]
version = 1
# MicroPython and Leaffall's files in one image, which `make wokwi` writes.
firmware = "../../build/wokwi/{build}/leaffall-pico.uf2"
rfc2217ServerPort = 4000
"""


class Diagram:
    def __init__(self) -> None:
        pico = {"type": "wokwi-pi-pico", "id": "pico", "top": 300, "left": -100, "attrs": {}}
        self.parts: list[dict[str, Any]] = [pico]
        self.connections: list[list[Any]] = []

    def connect_pins(self, first_pin: str, second_pin: str) -> None:
        """An empty colour hides the wire, which would otherwise cover the LEDs."""
        self.connections.append([first_pin, second_pin, "", []])

    def add_part(self, part: Part, instance_name: str, source_pin: str) -> str:
        """Add `part` with its input connected to `source_pin`, and return its output pin."""
        type_name, input_pin, output_pin, (centre_x, centre_y) = WOKWI_PARTS[part.type]
        part_id = f"{instance_name} {type_name.removeprefix('wokwi-')}".lower().replace(" ", "_")
        left, top = (PIXELS_PER_MM * mm for mm in POSITIONS[instance_name])
        if part.type is PartType.RESISTOR:  # in a column beside the Pico
            left, top = -160, 12 * len(self.parts)
        position = {"top": top - centre_y, "left": left - centre_x}
        self.parts.append(
            {
                "type": type_name,
                "id": part_id,
                **position,
                "attrs": _get_attributes(part, instance_name),
            }
        )
        self.connect_pins(source_pin, f"{part_id}:{input_pin}")
        if part.type in (PartType.PIXEL, PartType.MATRIX):
            self.connect_pins("pico:VBUS", f"{part_id}:VDD")
            self.connect_pins(GROUND_PIN, f"{part_id}:VSS")
        return f"{part_id}:{output_pin}"


def generate_wokwi_files(build: str, branches: list[Branch]) -> dict[str, str]:
    diagram = Diagram()
    files = {"wokwi.toml": CONFIG_TEMPLATE.format(build=build)}
    for branch in branches:
        previous_pin = f"pico:{branch.pin_name}"
        if branch.load_type is PartType.PIXEL:
            for led in ALL_LEDS:
                previous_pin = diagram.add_part(branch.parts[-1], led.name, previous_pin)
            # Wokwi's pixels use the default pixel_order (GRB), unlike the through-hole parts.
            files["wokwi-settings.json"] = json.dumps({"build": build}) + "\n"
        elif branch.load_type is PartType.MATRIX:
            diagram.add_part(branch.parts[-1], branch.name, previous_pin)
        elif branch.name in POSITIONS:
            for part in branch.parts:
                previous_pin = diagram.add_part(part, branch.name, previous_pin)
            diagram.connect_pins(previous_pin, GROUND_PIN)
    metadata = {"version": 1, "author": "Leaffall", "editor": "wokwi"}
    circuit = {"parts": diagram.parts, "connections": diagram.connections}
    return files | {"diagram.json": json.dumps(metadata | circuit, indent=1) + "\n"}


def _get_attributes(part: Part, instance_name: str) -> dict[str, str]:
    match part.type:
        case PartType.RESISTOR:
            return {"value": str(part.ohms)}
        case PartType.LED:
            return {"color": WOKWI_COLOURS.get(part.value, part.value)}
        case PartType.MATRIX:
            # Channel values are capped for USB, and would be too dim on a screen.
            return {"rows": "8", "cols": "8", "layout": "serpentine", "brightness": "6"}
        case PartType.BUTTON:
            return {
                "color": WOKWI_COLOURS[instance_name],
                "label": instance_name,
                "key": instance_name[0].lower(),
            }
        case _:
            return {}
