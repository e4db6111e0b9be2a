"""The cards' pictures, recorded from scenarios in the simulator, and their Markdown for docs/."""

import json
from pathlib import Path
from typing import NamedTuple

from leaffall.rules.limits import MAX_PLAIN_GAMES
from leaffall.settings.validator import parse_settings
from leaffall.ui.panel import PLAYERS
from leaffall_desktop.page.card import CARD_BUILDS, PICTURE_DIRECTORY, render_card
from leaffall_desktop.portable.simulator import WAIT, Simulator
from leaffall_desktop.scenario import parse_scenario

from .card_drawings import ALTERNATION_ARROW, MOTION_ARROW, draw_picture

ROOT = Path(__file__).parents[2]
DOCUMENT_NAMES = {"classic": "card.md", "scroll": "card-scroll.md", "matrix": "card-matrix.md"}
RECORDING_MS = 8000  # more than twice the longest loop
# Only a toy with `plain_games` in its settings shows these, so they share one row.
SMALL_PICTURES = {
    "star",
    "two-dice",
    "leaf",
    "blank",
    "game-plain-2",
    "game-plain-3",
    "game-plain-4",
}
SMALL_SCALES = {"classic": 0.8, "scroll": 0.72, "matrix": 0.8}

# Scenario fragments. Each ends when its animation has.
ROLL = "press roll\nwait 3s\n"
CHEER = "press hooray\nwait 4s\n"
OPEN_SETUP = "hold back 2.1s\nwait 1s\n"
NEXT_VALUE = "press roll\nwait 1s\n"
NEXT_FIELD = "hold roll 1s\nwait 1s\n"
HEDGEHOGS = OPEN_SETUP + NEXT_VALUE + CHEER
PLAIN_GAME = OPEN_SETUP + NEXT_VALUE * 2 + CHEER
WIN = (ROLL + CHEER) * 6 + "wait 20s\n"
TEN_LEAVES = OPEN_SETUP + NEXT_FIELD * 2 + NEXT_VALUE * 4
# Indices into the distinct frames that follow a scenario, of which the first is the idle frame.
STILL, ALTERNATING, MOVING = (0,), (0, 1), (0, 2)


class Picture(NamedTuple):
    scenario: str
    frame_indices: tuple[int, ...] = STILL
    settings: dict[str, object] | None = None


def _create_dice_settings(*faces: int | str) -> dict[str, object]:
    """Return settings with one die for each of `faces`, which always shows that face."""
    return {"plain_games": [{"dice": [[face] for face in faces]}]}


FIVES: dict[str, object] = {"hamster_die": [5]}
PLAIN_GAMES: dict[str, object] = {"plain_games": [{"dice": [[1]]}] * MAX_PLAIN_GAMES}
PICTURES = {
    "roll": Picture(ROLL * 5, STILL, FIVES),
    "one-leaf": Picture(HEDGEHOGS + ROLL, STILL, {"hedgehog_die": ["one"]}),
    "two-leaves": Picture(HEDGEHOGS + ROLL, STILL, {"hedgehog_die": ["two"]}),
    "wind": Picture(HEDGEHOGS + ROLL, MOVING, {"hedgehog_die": ["wind"]}),
    "winter": Picture(ROLL * 27 + "wait 20s"),
    "won": Picture(WIN),
    "star": Picture(PLAIN_GAME + ROLL, STILL, _create_dice_settings("star")),
    "leaf": Picture(PLAIN_GAME + ROLL, ALTERNATING, _create_dice_settings("leaf")),
    "blank": Picture(PLAIN_GAME + ROLL, ALTERNATING, _create_dice_settings(0)),
    "two-dice": Picture(PLAIN_GAME + ROLL, STILL, _create_dice_settings(6, 3)),
    "field-game": Picture(ROLL * 5 + OPEN_SETUP, ALTERNATING, FIVES),
    "field-players": Picture(OPEN_SETUP + NEXT_FIELD + NEXT_VALUE, ALTERNATING),
    "field-leaves": Picture(TEN_LEAVES, ALTERNATING),
    "field-tiles": Picture((ROLL + CHEER) * 2 + OPEN_SETUP + NEXT_FIELD * 3, ALTERNATING),
    "field-next-player": Picture(OPEN_SETUP + NEXT_FIELD * 3 + NEXT_VALUE, ALTERNATING),
    "field-record": Picture(TEN_LEAVES + CHEER + WIN + OPEN_SETUP + NEXT_FIELD * 4, ALTERNATING),
    "question": Picture(ROLL + OPEN_SETUP + NEXT_VALUE + CHEER, ALTERNATING),
    "game-hamsters": Picture(OPEN_SETUP),
    "game-hedgehogs": Picture(OPEN_SETUP + NEXT_VALUE),
    **{
        f"game-plain-{number}": Picture(OPEN_SETUP + NEXT_VALUE * (1 + number), STILL, PLAIN_GAMES)
        for number in range(1, MAX_PLAIN_GAMES + 1)
    },
}


def generate_card_files() -> dict[str, bytes]:
    """Return the files by their path in the repository."""
    picture_directory = PICTURE_DIRECTORY.relative_to(ROOT).as_posix()
    files = {
        f"docs/{name}": "<!-- Written by `make pictures`, from page/card/text.md. -->\n"
        + render_card(build, str, f"../{picture_directory}", DOCUMENT_NAMES)
        for build, name in DOCUMENT_NAMES.items()
    }
    for name, picture in PICTURES.items():
        recording = record_frames(play_scenario(picture))
        frames = [recording[index] for index in picture.frame_indices]
        arrow = MOTION_ARROW if picture.frame_indices == MOVING else ALTERNATION_ARROW
        for build in CARD_BUILDS:
            files[f"{picture_directory}/{build}-{name}.svg"] = draw_picture(
                build,
                frames,
                arrow,
                scale=SMALL_SCALES[build] if name in SMALL_PICTURES else 1,
                has_player_labels=name == "roll",
            )
    return {path: text.encode() for path, text in files.items()}


def play_scenario(picture: Picture) -> Simulator:
    scenario = parse_scenario(picture.scenario)
    simulator = Simulator(
        scenario.seed, parse_settings(json.dumps(picture.settings or {}).encode())
    )
    for event in scenario.events:
        simulator.apply_event(*event)
    return simulator


def record_frames(simulator: Simulator) -> list[int]:
    """Return the idle frame and each new frame after it, ignoring the next player's blink."""
    app = simulator.app
    frames = [app.idle_frame]
    simulator.on_update = lambda: frames.append(app.frame)
    simulator.apply_event(WAIT, RECORDING_MS)
    distinct_frames: dict[int, int] = {}
    for frame in frames[frames.index(frames[0], 1) :]:
        distinct_frames.setdefault(frame & ~PLAYERS, frame)
    return list(distinct_frames.values())
