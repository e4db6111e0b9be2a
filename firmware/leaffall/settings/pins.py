"""The pin map. The drawings in wiring/ are generated from it."""

from ..annotations import Any, TypeAlias
from ..rules.limits import MAX_LEAVES

Pins: TypeAlias = "dict[str, Any]"  # a part's GPIO, a list of them, or None for an absent part

BUTTON_NAMES = ("roll", "back", "hooray")
_COMMON: Pins = {"roll": 15, "back": 14, "hooray": 27, "buzzer": 28}
BUILDS: dict[str, Pins] = {
    "classic": dict(
        _COMMON, leaves=list(range(MAX_LEAVES)), pips=[16, 17, 18, 19], players=[20, 21, 22, 26]
    ),
    "pixels": dict(_COMMON, strip=0),
    "matrix": dict(_COMMON, strip=0),
    # The pack's buttons Y, X and B. BACK and HOORAY are diagonal, so one finger cannot press both.
    "scroll": dict(_COMMON, hooray=13, buzzer=None, sda=4, scl=5),
}
COLOUR_BUILDS = ("pixels", "matrix")  # the builds with colour LEDs

# The same on every Pico. GP23, 24, 25 and 29 are internal and have no header pin.
HEADER_PIN = {
    0: 1, 1: 2, 2: 4, 3: 5, 4: 6, 5: 7, 6: 9, 7: 10, 8: 11, 9: 12, 10: 14, 11: 15, 12: 16,
    13: 17, 14: 19, 15: 20, 16: 21, 17: 22, 18: 24, 19: 25, 20: 26, 21: 27, 22: 29, 26: 31,
    27: 32, 28: 34,
}  # fmt: skip

# For each of the 25 LEDs or pixels, in the strip's order, its bit index in a frame:
# the leaves, then the die's seven pips row by row, then the players.
PIP_BITS = (15, 16, 17, 14, 17, 16, 15)
LED_BITS = tuple(range(MAX_LEAVES)) + PIP_BITS + (18, 19, 20, 21)


def get_led_gpios(pins: Pins) -> list[int]:
    """Return the classic build's GPIO for each frame bit. Player LEDs may be absent."""
    return list(pins["leaves"] + pins["pips"] + pins["players"])


def has_radio(machine_name: str) -> bool:
    """Whether `sys.implementation._machine` names a W board, whose radio owns GP23-25 and 29."""
    return " W " in machine_name
