"""The page's SVG scene. An element with `data-part` is hidden unless the view lists that name."""

import drawsvg as svg

from leaffall.rules.hamster_clan import TILES_PER_PLAYER
from leaffall.settings.keys import PLAIN_FACE_NUMBERS

from ..art import icons, landscape, scenery
from ..art.icons import translate_shapes
from ..art.layout import CENTRE_X, DIE_Y, LEAVES, PIPS, PLAYERS, WIDTH
from ..art.panel import PLAYER_COLOURS, SEASON_COLOURS, draw_button_icon, draw_leaf, draw_leds
from ..art.scenery import CREAM, INK, draw_text
from ..portable.messages.plain_game_messages import get_face_icon

HEIGHT = 175
STOREROOM_Y, TILE_PITCH = 164, 11.8
MEADOW_PLAYER_PITCH = 34  # the die is elsewhere, so the players form one centred row
STOREROOM_CAPACITIES = [TILES_PER_PLAYER * count for count in range(1, len(PLAYERS) + 1)]
# (x, y) of each fallen leaf, in falling order: in front of the hedgehog, then on its back.
HEAP_POSITIONS = [
    (42, 107), (48, 107), (54, 106), (45, 102.5), (51, 102), (57, 101), (41.5, 99),
    (48, 97.5), (54, 96.5), (45, 93.5), (51, 92), (11, 98), (17, 94), (23, 94.5),
]  # fmt: skip


def draw_scene() -> str:
    drawing = svg.Drawing(WIDTH, HEIGHT, id="scene", aria_hidden="true")
    drawing.extend(
        [
            landscape.draw_autumn(),
            _create_part("winter", landscape.draw_winter()),
            _create_part("meadow", landscape.draw_meadow()),
            landscape.draw_soil(),
        ]
    )
    led_shapes = draw_leds(0)
    drawing.append(_create_part("won", landscape.draw_party()))
    drawing.append(svg.Group((led_shapes[led] for led in LEAVES), id="leaves"))
    drawing.extend(
        [_create_part("windy", landscape.draw_gusts()), *_draw_animals(), *_draw_fallen_leaves()]
    )
    die = [scenery.draw_die(INK), *(led_shapes[led] for led in PIPS), *_draw_die_faces()]
    drawing.append(svg.Group([*die, _draw_second_die()], id="die"))
    for number, led in enumerate(PLAYERS, 1):
        drawing.append(svg.Group(_draw_player(number, led_shapes[led]), id=f"player-{number}"))
    drawing.extend(
        [*_draw_storerooms(), _draw_hedgehog_row(), _create_part("asleep", landscape.draw_night())]
    )
    return str(drawing.as_svg(header="")).replace("\n", "")


def build_scene_styles() -> str:
    """Return CSS for positions and colours that depend on the part names in <body>'s classes."""
    rules = []
    for capacity in STOREROOM_CAPACITIES:
        x = _get_first_slot_x(capacity)
        rules.append(f".storeroom-{capacity} #stored-tiles {{ translate: {x}px }}")
    for led in LEAVES:
        rules.append(f".top-leaf-{led.bit} .fallen {{ --tree-position: {led.x}px {led.y}px }}")
    for number, colour in enumerate(PLAYER_COLOURS, 1):
        rules.append(f'.next-{number} [name="roll"] {{ --next-player-colour: {colour} }}')
        rules.append(f'.next-{number} #next-player::after {{ content: "{number}" }}')
    for name, (colour, _) in icons.COLOUR_FACES.items():  # `!important` overrides the season
        rules.append(f".tree-{name} #leaves g g {{ color: {colour} !important }}")
    for count in range(1, len(PLAYERS) + 1):  # the rules for a higher count override the others
        for index, led in enumerate(PLAYERS[:count]):
            x = CENTRE_X + MEADOW_PLAYER_PITCH * (index - (count - 1) / 2) - led.x
            rules.append(f".meadow.player-{count} #player-{index + 1} {{ translate: {x}px 14px }}")
    return "\n".join(rules)


class _Part(svg.Group):  # type: ignore[misc]
    TAG_NAME = "svg"  # Chromium still computes style and layout inside a hidden <g>


def _create_part(name: str, *shapes: svg.DrawingElement, **attributes: str) -> svg.Group:
    return _Part([svg.Group(shapes, **attributes)], data_part=name)


def _draw_animals() -> list[svg.Group]:
    hats = (
        translate_shapes(
            28.6, 99.4, icons.draw_woolly_hat("#d63a24"), transform="rotate(12) scale(.85)"
        ),
        translate_shapes(116, 90, icons.draw_woolly_hat("#2f74b5")),
    )
    second_hedgehog = translate_shapes(
        WIDTH, 0, icons.draw_dressed_hedgehog(SEASON_COLOURS[3]), transform="scale(-1 1)"
    )
    return [
        svg.Group([scenery.draw_hedgehog(), _create_part("winter", hats[0])], class_="animal"),
        svg.Group(
            [scenery.draw_hamster(), _create_part("winter", hats[1])], class_="animal", id="hamster"
        ),
        _create_part("hedgehogs", second_hedgehog, class_="animal"),
    ]


def _draw_hedgehog_row() -> svg.Group:
    """Draw Hedgehog Haberdash's four hedgehogs, at the position of Hamster Clan's storeroom."""
    background = svg.Rectangle(CENTRE_X - 62, STOREROOM_Y - 9.5, 124, 19, rx=9.5, fill="#b9844f")
    hedgehogs = [
        translate_shapes(
            CENTRE_X - 58.5 + 28 * index,
            95,
            icons.draw_dressed_hedgehog(colours),
            transform="scale(.7)",
        )
        for index, colours in enumerate(SEASON_COLOURS)
    ]
    return _create_part("hedgehogs", background, *hedgehogs)


def _draw_fallen_leaves() -> list[svg.Group]:
    """Draw one part for each fallen leaf. The CSS animates it from the tree to the heap."""
    return [
        _create_part(
            f"fallen-{number}",
            svg.Group([_draw_fallen_leaf(number)], stroke="#8a3d12", stroke_width=0.7),
            style=f"--heap-position: {x}px {y}px",
            class_="fallen",
        )
        for number, (x, y) in enumerate(HEAP_POSITIONS, 1)
    ]


def _draw_fallen_leaf(number: int) -> svg.Group:
    season = 3 if number % 3 == 2 else 2
    return draw_leaf(SEASON_COLOURS[season][number % 2], "#8a3d12", 50 * number)


def _draw_die_faces() -> list[svg.Group]:
    return [
        _create_part(
            f"face-{name}", scenery.draw_die(colour), translate_shapes(CENTRE_X, DIE_Y, icon)
        )
        for name, (colour, icon) in icons.draw_symbol_faces().items()
    ]


def _draw_second_die() -> svg.Group:
    """Its pips tumble with the first die's, turned by 90°. Its own face then covers them."""
    led_shapes = draw_leds(0)
    pips = svg.Group((led_shapes[led] for led in PIPS), transform=f"rotate(90 {CENTRE_X} {DIE_Y})")
    faces = [
        _create_part(
            f"second-{name}",
            svg.Use(f"#icon-{name}", CENTRE_X - 21, DIE_Y - 21, width=42, height=42),
        )
        for name in map(get_face_icon, PLAIN_FACE_NUMBERS.values())
    ]
    outline = scenery.draw_die("none")
    return _create_part(
        "second-die", scenery.draw_die(INK), pips, *faces, outline, transform="translate(46 0)"
    )


def _draw_player(number: int, led_shape: svg.Group) -> list[svg.Group]:
    """Draw player `number` (from 1): the LED on a disc, and a ring and die shown when next."""
    _, _, x, y = PLAYERS[number - 1]
    colour = PLAYER_COLOURS[number - 1]
    disc = svg.Circle(x, y - 1, 10.5, fill=colour, fill_opacity=0.7)
    ring = svg.Circle(x, y - 1, 10.5, fill=colour, stroke=CREAM, stroke_width=2)
    die = translate_shapes(
        x + 6.5, y - 12.5, *draw_button_icon("roll"), transform="rotate(14) scale(.62)"
    )
    return [
        _create_part(f"player-{number}", disc, draw_text(str(number), 7.5, x, y + 17, CREAM)),
        _create_part(f"next-{number}", ring),
        _create_part(f"player-{number}", led_shape),
        _create_part(f"next-{number}", die),
    ]


def _draw_storerooms() -> list[svg.Group]:
    """Draw a storeroom for each player count, with one dashed slot per tile, and the tiles."""
    storerooms = []
    for capacity in STOREROOM_CAPACITIES:
        width = capacity * TILE_PITCH + 4
        background = svg.Rectangle(CENTRE_X - width / 2, -9.5, width, 19, rx=9.5, fill=INK)
        slots = svg.Group(
            (
                svg.Circle(_get_first_slot_x(capacity) + TILE_PITCH * index, 0, 4.2)
                for index in range(capacity)
            ),
            fill="none",
            stroke="#b9844f",
            stroke_dasharray="1.9 1.4",
        )
        storerooms.append(_create_part(f"storeroom-{capacity}", background, slots))
    food = [
        translate_shapes(
            TILE_PITCH * index,
            0,
            _create_part(f"food-{index + 1}", icons.draw_food_tile(index), class_="food"),
        )
        for index in range(STOREROOM_CAPACITIES[-1])
    ]
    return [translate_shapes(0, STOREROOM_Y, *storerooms, svg.Group(food, id="stored-tiles"))]


def _get_first_slot_x(capacity: int) -> float:
    return round(CENTRE_X - TILE_PITCH * (capacity - 1) / 2, 1)
