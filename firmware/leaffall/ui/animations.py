"""The animations that all games share. None flashes the panel more than three times a second."""

from ..rules.game import Game
from . import tunes
from .animation_player import Keyframe, Note
from .panel import (
    CENTRE,
    DIE,
    FALLING,
    LEAF_ROWS,
    LEVEL,
    PLAYERS,
    RIM_BITS,
    RISING,
    TOP_ROW,
    TREE,
    TREE_COLOUR,
    TREE_MIDDLE,
    TREE_RIM,
    get_leaves_mask,
    get_player_mask,
)

SPIN = (FALLING, RISING, LEVEL)

# An overlay: its frame is XORed with the frame that is shown.
REJECTION: list[Keyframe] = [(PLAYERS | TOP_ROW, 80, None)]


def build_roll_start(idle_frame: int, game: Game) -> Keyframe:
    """Independent of the face, so that it can be prepared before the press."""
    return idle_frame & (TREE | TREE_COLOUR) | DIE | get_player_mask(game.next_player), 60, None


def build_hooray_start(idle_frame: int) -> Keyframe:
    return idle_frame & ~TREE | TREE_RIM, 180, tunes.CHEER[0]


def build_sparkle(idle_frame: int) -> list[Keyframe]:
    """Follows `build_hooray_start`."""
    trees = TREE_MIDDLE, TREE_RIM, TREE_MIDDLE
    return [(idle_frame & ~TREE | tree, 180, note) for tree, note in zip(trees, tunes.CHEER[1:])]


def build_undo_start(idle_frame: int, ms: int) -> Keyframe:
    return idle_frame & ~DIE | LEVEL, ms, None


def build_tumble(idle_frame: int) -> list[Keyframe]:
    """The die spins and slows. It then goes dark, so that a repeated face is seen as a new roll."""
    background = idle_frame & ~DIE
    keyframes: list[Keyframe] = [
        (background | SPIN[index % 3], 60 + 14 * index, tunes.RATTLE[index % 3])
        for index in range(6)
    ]
    return keyframes + [(background, 110, None)]


def build_new_game(idle_frame: int) -> list[Keyframe]:
    """The tree fills from the bottom row."""
    return [
        (idle_frame & get_leaves_mask(row[-1] + 1), 100, (tunes.SCALE[4 + index], 40))
        for index, row in enumerate(LEAF_ROWS)
    ]


def build_undo(idle_frame: int) -> list[Keyframe]:
    """The die spins backwards."""
    return [
        (idle_frame & ~DIE | pips, 70, note) for pips, note in zip(reversed(SPIN), tunes.REWIND)
    ]


def build_restore(idle_frame: int) -> list[Keyframe]:
    return build_undo(idle_frame) * 2 + [(idle_frame, 250, tunes.REVEAL)]


def build_setup_exit(idle_frame: int) -> list[Keyframe]:
    """The tree empties from the top row."""
    return [
        (get_leaves_mask(row[0]) | idle_frame & PLAYERS, 140, note)
        for row, note in zip(reversed(LEAF_ROWS), tunes.FLUTTER)
    ]


def build_hold_progress(idle_frame: int, ms: int) -> list[Keyframe]:
    """The rim fills clockwise in `ms`, unlike any count of leaves. The die stays readable."""
    keyframes: list[Keyframe] = []
    frame = idle_frame & ~TREE
    for bit in RIM_BITS:
        frame |= 1 << bit
        keyframes.append((frame, ms // len(RIM_BITS), None))
    return keyframes


def build_release_prompt(ms: int) -> list[Keyframe]:
    keyframes: list[Keyframe] = [(TREE_RIM, 250, tunes.TICK), (TREE_MIDDLE | DIE, 250, None)]
    return keyframes * (ms // 500)


def build_new_record(score: int) -> list[Keyframe]:
    return build_blink(DIE, get_leaves_mask(score), 3, tunes.CHEER[-1])


def build_celebration() -> list[Keyframe]:
    """A chase round the tree, the die and the players."""
    keyframes: list[Keyframe] = []
    for index, note in enumerate(tunes.FANFARE * 2):
        rim = sum([1 << bit for i, bit in enumerate(RIM_BITS) if i % 2 == index % 2])
        player = get_player_mask(index % 4 + 1)
        keyframes.append((TREE_MIDDLE | rim | CENTRE | SPIN[index % 3] | player, 200, note))
    return keyframes


def build_blink(frame: int, mask: int, count: int, note: Note | None) -> list[Keyframe]:
    keyframes: list[Keyframe] = [(frame ^ mask, 250, note), (frame, 250, None)]
    return keyframes * count
