"""Names the parts of the page's scene that are visible besides the LEDs (see page/scene.py).

A game without parts of its own still gets its LEDs, colours, players, turns and win.
"""

from leaffall.rules.game import WON
from leaffall.rules.house_rules import COLOUR_NAMES
from leaffall.ui.application import Application
from leaffall.ui.panel import ROLL, WHITE, get_die_colour, get_tree_colour

from .messages.game_messages import list_numbered_parts
from .messages.games import create_messages


def list_visible_parts(app: Application) -> list[str]:
    game, frame = app.game, app.frame
    game_messages = create_messages(game, app.house_rules)
    names = list_numbered_parts("player", game.players)
    names += game_messages.list_scene_parts(app.is_revealing)
    if not app.is_awake:
        return names + ["asleep"]
    if game.outcome == WON:
        names += ["won", "face-star"]
    elif not game.outcome:
        names += game_messages.list_face_parts(frame, app.is_revealing)
    for part, colour in ("face", get_die_colour(frame)), ("tree", get_tree_colour(frame)):
        if 0 < colour < WHITE:
            names.append(f"{part}-{COLOUR_NAMES[colour - 1]}")
    if app.accepts_press(ROLL):
        names += ["ready"] if game.outcome else ["ready", f"next-{game.next_player}"]
    return names
