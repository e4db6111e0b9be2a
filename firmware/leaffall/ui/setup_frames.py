"""Set-up on the LEDs: each field's value blinks where the game shows it.

The fields differ on the tree and the die, because a build may have no player LEDs.
"""

from . import tunes
from .animation_player import Keyframe, Note
from .notices import build_tile_count
from .panel import (
    DIE,
    LEVEL,
    PIP_MASKS,
    TREE,
    TREE_MIDDLE,
    TREE_RIM,
    VICTORY,
    get_leaves_mask,
    get_player_mask,
    get_players_mask,
)
from .pending_setup import CLEAR_RECORD, GAME, NEXT_PLAYER, PLAYER_COUNT, SOUND, PendingSetup
from .screens import create_screen

CONFIRM = "confirm"  # the question, which takes the place of a field
QUESTION_MARK = 0b11_101_0100_010_00


def build_field_loop(pending: PendingSetup, field: str) -> list[Keyframe]:
    """Return the keyframes to repeat. The first shows the value."""
    if field == CONFIRM:
        return _build_blink(QUESTION_MARK | DIE)
    value = pending.get_value(field)
    if field == GAME:
        screen = create_screen(pending.game)
        tile_count = screen.get_tile_count()
        # A point's tiles are counted too, because two points may differ in nothing else.
        count = build_tile_count(0, tile_count) if pending.point and tile_count else []
        return (
            _build_blink(screen.get_emblem_frame()) + _build_blink(screen.get_idle_frame()) + count
        )
    if field == PLAYER_COUNT:
        return _build_blink(TREE | get_players_mask(value) | PIP_MASKS[value], TREE)
    if field == NEXT_PLAYER:
        return _build_blink(get_player_mask(value) | PIP_MASKS[value])
    if field == SOUND:
        return _build_blink(TREE_RIM, note=tunes.REVEAL) if value else _build_blink(TREE_MIDDLE)
    if field == CLEAR_RECORD:  # the leaves that won, and the win
        return _build_blink(0 if value else get_leaves_mask(pending.record), VICTORY)
    if field == "stored":  # the two level pips show this field when there is no tile to count
        blink = _build_blink(get_leaves_mask(value) | LEVEL)
        return blink[:1] + build_tile_count(0, value) if value else blink
    return _build_blink(get_leaves_mask(value) | DIE, DIE)


def _build_blink(frame: int, between: int = 0, note: Note | None = None) -> list[Keyframe]:
    return [(frame, 500, note), (between, 300, None)]
