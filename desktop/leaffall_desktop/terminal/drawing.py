"""Each build's LEDs as coloured text."""

from collections.abc import Iterable

from rich.text import Text

from leaffall.rules.plain_game import PlainGame
from leaffall.settings.pins import PIP_BITS
from leaffall.ui.application import Application
from leaffall.ui.panel import (
    FIRST_PIP_BIT,
    FIRST_PLAYER_BIT,
    LEAF_ROWS,
    LED_BIT_COUNT,
    SEASON_SHIFT,
    get_die_colour,
    get_tree_colour,
)
from leaffall.ui.pixel_layouts import MATRIX_ROWS
from leaffall.ui.scroll_layout import SCROLL_ROWS

from ..button_labels import get_button_labels
from ..portable import messages
from ..portable.messages.games import create_messages

SEASON_STYLES = ("green", "yellow", "dark_orange", "red")
# Indexed by a frame's colour of the die or the tree.
FACE_STYLES = ("default", "red", "dark_orange", "yellow", "green", "blue", "purple", "default")
PLAYER_STYLES = ("red", "blue", "green", "yellow")
_TOP_LEFT, _TOP_RIGHT, *_MIDDLE, _BOTTOM_LEFT, _BOTTOM_RIGHT = PIP_BITS
DIE_ROWS = ((_TOP_LEFT, None, _TOP_RIGHT), _MIDDLE, (_BOTTOM_LEFT, None, _BOTTOM_RIGHT))
TREE_COLUMN_COUNT = 19
UNLIT = Text("·", "dim")


def draw_frame(frame: int, build: str = "classic") -> Text:
    leds = _draw_leds(frame)
    if build == "matrix":
        rows = [_draw_row(leds, row) for row in MATRIX_ROWS]
    else:
        rows = _draw_scroll_pack(frame) if build == "scroll" else _draw_kit(leds)
    return Text("\n").join(rows)


def draw_panel(app: Application, frame: int, build: str) -> Text:
    status = "  ".join(messages.get_status(app))
    game = app.open_setup[0].game if app.open_setup else app.game
    # The LEDs do not tell one plain game from another.
    title = create_messages(game, app.house_rules).get_title()
    heading = f"{title}\n" if isinstance(game, PlainGame) else ""
    return Text.assemble(heading, draw_frame(frame, build), "\n", (status, "bold"))


def _draw_leds(frame: int) -> list[Text]:
    """Return one character for each LED bit."""
    tree_colour = get_tree_colour(frame)
    leaf_style = FACE_STYLES[tree_colour] if tree_colour else SEASON_STYLES[frame >> SEASON_SHIFT]
    pip_style = FACE_STYLES[get_die_colour(frame)]
    leds = [Text("●" if tree_colour else "♣", f"bold {leaf_style}")] * FIRST_PIP_BIT
    leds += [Text("●", f"bold {pip_style}")] * (FIRST_PLAYER_BIT - FIRST_PIP_BIT)
    leds += [Text(str(number), f"bold {style}") for number, style in enumerate(PLAYER_STYLES, 1)]
    return [led if frame >> bit & 1 else UNLIT for bit, led in enumerate(leds)]


def _draw_kit(leds: list[Text]) -> list[Text]:
    tree = [_draw_row(leds, row, gap="   ") for row in reversed(LEAF_ROWS)]
    tree.append(Text("▐█▌", "orange4"))
    pips = [Text.assemble("│ ", _draw_row(leds, row), " │") for row in DIE_ROWS]
    players = Text(" ") + _draw_row(leds, range(FIRST_PLAYER_BIT, LED_BIT_COUNT))
    die = [Text("╭───────╮"), *pips, Text("╰───────╯"), players]
    for row in tree:
        row.align("center", TREE_COLUMN_COUNT)
    return [left + right for left, right in zip(tree, die, strict=True)]


def _draw_scroll_pack(frame: int) -> list[Text]:
    """Its LEDs are white. The scenery's index follows the LED bits."""
    leds = [Text("●", "bold") if frame >> bit & 1 else Text(" ") for bit in range(LED_BIT_COUNT)]
    leds.append(UNLIT if any(led.plain.strip() for led in leds) else Text(" "))
    buttons = [f"{label} is {name.title()}" for name, label in get_button_labels("scroll").items()]
    caption = Text(f"On the pack, {', '.join(buttons)}", "dim")
    return [*(_draw_row(leds, row) for row in SCROLL_ROWS), caption]


def _draw_row(leds: list[Text], bits: Iterable[int | None], gap: str = " ") -> Text:
    return Text(gap).join(Text(" ") if bit is None else leds[bit] for bit in bits)
