"""The valid settings with the longest formatted file."""

from leaffall.rules.limits import MAX_PLAIN_GAMES
from leaffall.settings.keys import MAX_FACES
from leaffall.settings.plain_games import MAX_GAME_NAME_LENGTH

LARGEST_SETTINGS = {
    "build": "matrix",
    "pins": {"roll": 16, "back": 17, "hooray": 18, "buzzer": None, "strip": 19},
    "brightness": 100,
    "pixel_order": "rgbw",
    "matrix_row_order": "progressive",
    "matrix_rotation": 270,
    "matrix_mirrored": True,
    "buzzer_active_low": True,
    "standby_minutes": 240,
    "hamster_die": [6] * MAX_FACES,
    "hedgehog_die": ["wind"] * MAX_FACES,
    "leaf_before_first_turn": False,
    "wind_takes_from_ownerless": True,
    "plain_games": [
        {
            "name": chr(ord("\N{RED APPLE}") + index) * MAX_GAME_NAME_LENGTH,
            "dice": [["purple"] * MAX_FACES] * 2,
            "again": ["purple"] * MAX_FACES,
        }
        for index in range(MAX_PLAIN_GAMES)
    ],
}
