"""What each LED of the Scroll Pack shows: a frame's bit index, SCENERY, or None for dark."""

from .panel import FIRST_PIP_BIT, FIRST_PLAYER_BIT, LED_BIT_COUNT

SCENERY = LED_BIT_COUNT  # not a frame bit: these LEDs are lit whenever any other LED is
BUTTON_LETTERS = {12: "A", 13: "B", 14: "X", 15: "Y"}  # by GPIO

# Seen with A at the top left. No two leaves or pips are side by side, so that they can be counted;
# a pip of several LEDs would be counted as several. The die's outline and the ground, on which the
# players stand, separate the parts and show each lit LED's position.
_PICTURE_ROWS = (
    " .  .  . 12  . 13  .  .  .  .  +  +  +  +  +  +  +",
    " .  .  9  . 10  . 11  .  .  .  + 15  .  .  . 16  +",
    " .  5  .  6  .  7  .  8  .  .  +  .  .  .  .  .  +",
    " .  .  2  .  3  .  4  .  .  .  + 17  . 14  . 17  +",
    " .  .  .  0  .  1  .  .  .  .  +  .  .  .  .  .  +",
    " .  .  .  .  +  .  .  .  .  .  + 16  .  .  . 15  +",
    "18  + 19  +  +  + 20  + 21  .  +  +  +  +  +  +  +",
)
SCROLL_ROWS = [
    [None if entry == "." else SCENERY if entry == "+" else int(entry) for entry in row.split()]
    for row in _PICTURE_ROWS
]

# Duty cycles out of 255, at brightness 100. At the default of 50 a pip has the 54 that the maker
# calls eye-friendly. The eye separates steps of about 1.6 times.
LEAF_LEVEL, PIP_LEVEL, PLAYER_LEVEL, SCENERY_LEVEL = 40, 108, 66, 4


def build_levels(brightness: int) -> list[int]:
    """Return the duty cycle for each frame bit, and then for SCENERY, at `brightness` per cent."""
    levels = [LEAF_LEVEL] * FIRST_PIP_BIT + [PIP_LEVEL] * (FIRST_PLAYER_BIT - FIRST_PIP_BIT)
    levels += [PLAYER_LEVEL] * (LED_BIT_COUNT - FIRST_PLAYER_BIT) + [SCENERY_LEVEL]
    return [max(1, level * brightness // 100) for level in levels]
