"""Checks the Wokwi projects against Wokwi's part reference and the pin map. Wokwi is not run."""

import json
import shlex
import shutil
import subprocess
import tomllib

import pytest

from leaffall.settings.pins import BUILDS
from leaffall.ui.panel import DIE, TREE
from leaffall_desktop.art.layout import ALL_LEDS

from ..support.emulator import EmulatedPico
from ..support.matrix_panel import NEW_GAME_PICTURE, MatrixPanel
from ..support.strip import decode_refreshes
from .helpers import (
    PROJECT_ROOT,
    WIRING_DIRECTORY,
    Netlist,
    get_expected_branches,
    parametrize_builds,
)

# From the parts' reference pages at docs.wokwi.com.
WOKWI_PINS = {
    "wokwi-pi-pico": {"GND.1", "VBUS", "VSYS", *(f"GP{n}" for n in (*range(23), 26, 27, 28))},
    "wokwi-led": {"A", "C"},
    "wokwi-resistor": {"1", "2"},
    "wokwi-pushbutton": {"1.l", "1.r", "2.l", "2.r"},
    "wokwi-buzzer": {"1", "2"},
    "wokwi-neopixel": {"VDD", "DIN", "DOUT", "VSS"},
    "wokwi-led-matrix": {"VDD", "DIN", "DOUT", "VSS"},
}
LEAF_PIXELS = slice(0, 14)
WOKWI_TERMINALS = {
    "push button": ("pushbutton", "1.l", "2.r"),
    "resistor": ("resistor", "1", "2"),
    "LED": ("led", "A", "C"),
    "passive buzzer": ("buzzer", "2", "1"),
}


def load_diagram(build):
    diagram = json.loads((WIRING_DIRECTORY / build / "diagram.json").read_text())
    return diagram, Netlist(connection[:2] for connection in diagram["connections"])


def format_part_id(name, suffix):
    return f"{name.lower().replace(' ', '_')}_{suffix}"


@parametrize_builds
def test_diagram_uses_valid_wokwi_pins_and_matches_the_pin_map(build):
    diagram, netlist = load_diagram(build)
    types_by_id = {part["id"]: part["type"] for part in diagram["parts"]}
    assert len(types_by_id) == len(diagram["parts"])
    for *ends, _, _ in diagram["connections"]:
        for part, pin in (end.split(":") for end in ends):
            assert pin in WOKWI_PINS[types_by_id[part]]
    for name, (gpio, part_types) in get_expected_branches(build).items():
        previous_pin = f"pico:GP{gpio}"
        for suffix, input_pin, output_pin in map(WOKWI_TERMINALS.get, part_types):
            assert netlist.are_connected(
                previous_pin, f"{format_part_id(name, suffix)}:{input_pin}"
            )
            previous_pin = f"{format_part_id(name, suffix)}:{output_pin}"
        assert netlist.are_connected(previous_pin, "pico:GND.1")


def test_pixels_are_chained_in_firmware_order():
    _, netlist = load_diagram("pixels")
    previous_pin = f"pico:GP{BUILDS['pixels']['strip']}"
    for pixel in (format_part_id(led.name, "neopixel") for led in ALL_LEDS):
        assert netlist.are_connected(previous_pin, f"{pixel}:DIN")
        assert netlist.are_connected("pico:VBUS", f"{pixel}:VDD")
        assert netlist.are_connected("pico:GND.1", f"{pixel}:VSS")
        previous_pin = f"{pixel}:DOUT"


def test_matrix_is_powered_and_on_the_data_pin():
    _, netlist = load_diagram("matrix")
    sources = {"DIN": f"GP{BUILDS['matrix']['strip']}", "VDD": "VBUS", "VSS": "GND.1"}
    for pin, source in sources.items():
        assert netlist.are_connected(f"pico:{source}", f"panel_led-matrix:{pin}")


@pytest.mark.slow
@parametrize_builds
def test_make_wokwi_builds_the_configured_image_and_it_starts(build, uf2, leaffall, tmp_path):
    shutil.copytree(WIRING_DIRECTORY / build, tmp_path / "wiring" / build)
    make_command = ["make", "--dry-run", "wokwi", f"UF2={uf2}"]
    recipe = subprocess.run(
        make_command, cwd=PROJECT_ROOT, capture_output=True, text=True, check=True
    ).stdout
    (command,) = [line for line in recipe.splitlines() if f"wokwi/{build}" in line]
    assert leaffall(*shlex.split(command)[1:]).returncode == 0
    project_directory = tmp_path / "wiring" / build
    config = tomllib.loads((project_directory / "wokwi.toml").read_text())["wokwi"]
    assert config["version"] == 1
    # Wokwi does not document VBUS or VSYS sensing, so assume the worst case: both read zero.
    pico = EmulatedPico(project_directory / config["firmware"], usb=False, volts=0)
    if build == "classic":
        pico.run_until_idle()
        assert pico.get_lit_leds() & TREE == TREE
        before = pico.get_lit_leds() & DIE
        pico.set_contact("roll", True)
        pico.run_until(lambda: pico.get_lit_leds() & DIE != before, timeout_ms=100)
        return
    # ../emulated/ presses ROLL on these builds. Here the first picture shows the right settings.
    pico.run_until(lambda: len(decode_refreshes(pico.edges)) > 1, timeout_ms=900, step_ms=10)
    pico.run(5)  # to the end of that refresh
    if build == "matrix":
        (attributes,) = [p["attrs"] for p in load_diagram(build)[0]["parts"] if "matrix" in p["id"]]
        panel = MatrixPanel(is_serpentine=attributes["layout"] == "serpentine")
        assert panel.decode_pictures(pico)[1] == NEW_GAME_PICTURE
    else:
        (_, blank_refresh), (_, first_refresh), *_ = decode_refreshes(pico.edges)
        assert blank_refresh == [(0, 0, 0)] * 25
        assert all(green > red for green, red, _ in first_refresh[LEAF_PIXELS])  # GRB order
