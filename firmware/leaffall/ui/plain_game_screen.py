"""The plain games' frames and animations."""

from ..annotations import Self
from ..rules.house_rules import BLANK, FIRST_COLOUR, LEAF, STAR
from ..rules.plain_game import PlainGame
from . import animations, panel, tunes
from .animation_player import Keyframe
from .panel import CENTRE, DIE, FALLING, LEVEL, PLAYERS, RISING, get_leaves_mask
from .screen import CountdownScreen, StepAnimation

# For each plain game: a line, a column, a V and a roof. None is like a face or a count of leaves.
EMBLEMS = (0b00_000_1111_000_00, 0b11_010_0110_010_11, 0b00_000_1001_101_11, 0b11_111_1111_000_00)
SYMBOL_PIPS = {BLANK: 0, STAR: DIE, LEAF: CENTRE | RISING | LEVEL}
# The second die: the seven leaves at the top of the tree lie as the seven pips do.
LEAVES_BY_PIPS = (
    (CENTRE, 0b00_010_0000_000_00),
    (FALLING, 0b01_000_0100_000_00),
    (RISING, 0b10_000_0010_000_00),
    (LEVEL, 0b00_101_0000_000_00),
)


class PlainGameScreen(CountdownScreen):
    game: PlainGame

    def get_idle_frame(self) -> int:
        game, faces = self.game, self.game.faces
        if game.outcome:
            return self.get_end_frame()
        frame = _place_dice([_draw_face(face) for face in faces])
        if game.leaves:
            frame |= get_leaves_mask(game.leaves_left)
        elif not faces:
            return self.get_emblem_frame()
        return frame | self.get_turn_mask()

    def get_emblem_frame(self) -> int:
        return EMBLEMS[self.game.INDEX] | panel.get_players_mask(self.game.players)

    def build_idle_loop(self) -> list[Keyframe]:
        """The leaf rocks, so that it is not counted as five."""
        idle_frame, faces = self.get_idle_frame(), self.game.faces
        if LEAF in faces and not self.game.outcome:
            tilt = _place_dice([FALLING | RISING if face == LEAF else 0 for face in faces])
            return [(idle_frame, 500, None), (idle_frame ^ tilt & ~panel.TREE_COLOUR, 500, None)]
        if not idle_frame & (DIE | panel.TREE):  # without player LEDs, a blank looks like standby
            return [(idle_frame, 2850, None), (idle_frame | EMBLEMS[self.game.INDEX], 150, None)]
        return super().build_idle_loop()

    def build_roll(self, previous: Self) -> StepAnimation:
        game, idle_frame = self.game, self.get_idle_frame()
        background = get_leaves_mask(previous.game.leaves_left) | self.get_turn_mask()
        tumble = animations.build_tumble(background)
        if len(game.faces) > 1:
            tumble = [(frame | _move_to_tree(frame), ms, note) for frame, ms, note in tumble]
        if game.fallen == previous.game.fallen:
            return tumble, [(idle_frame, 250, tunes.REVEAL)]
        face_frame = background | SYMBOL_PIPS[LEAF]
        reveal: list[Keyframe] = [(face_frame, 250, tunes.REVEAL)]
        reveal += self.build_leaf_fall(face_frame & (DIE | PLAYERS))
        return (tumble + reveal + self.build_snow(), []) if game.outcome else (tumble, reveal)


def _draw_face(face: int) -> int:
    if face >= FIRST_COLOUR:
        return DIE | (face - FIRST_COLOUR + 1) << panel.DIE_COLOUR_SHIFT
    return SYMBOL_PIPS[face] if face in SYMBOL_PIPS else panel.PIP_MASKS[face]


def _place_dice(frames: list[int]) -> int:
    """Return one frame with the die of the first, and the die of any second on the tree."""
    return sum(frames[:1] + [_move_to_tree(frame) for frame in frames[1:]])


def _move_to_tree(frame: int) -> int:
    """Return the leaves and the tree's colour that show the die of `frame`."""
    colour = panel.get_die_colour(frame) or panel.WHITE
    leaves = sum([mask for pips, mask in LEAVES_BY_PIPS if frame & pips])
    return leaves | colour << panel.TREE_COLOUR_SHIFT
