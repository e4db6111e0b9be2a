"""The base classes of the games' screens."""

from ..annotations import Self, TypeAlias
from ..rules.game import WON, CountdownGame, Game
from . import animations, tunes
from .animation_player import Keyframe
from .panel import DIE, LEAF_ROWS, VICTORY, get_leaves_mask, get_player_mask, get_players_mask

# The keyframes before a step's result is visible, and those after.
StepAnimation: TypeAlias = "tuple[list[Keyframe], list[Keyframe]]"

FEW_LEAVES = 3  # from here on the tree is red
LAST_SEASON = 3
TWINKLES = (0b01_100_0001_100_01, 0b10_001_1000_001_10)


class Screen:
    """The frames and animations for one state of a game. A subclass narrows the type of `game`."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def get_season(self) -> int:
        return 0

    def get_idle_frame(self) -> int:
        raise NotImplementedError

    def get_turn_mask(self) -> int:
        """Return the LED of the player who rolled or, before the first roll, of every player."""
        game = self.game
        return get_player_mask(game.player) if game.player else get_players_mask(game.players)

    def get_emblem_frame(self) -> int:
        """Return what tells this game from the others in set-up."""
        return self.get_idle_frame()

    def build_idle_loop(self) -> list[Keyframe]:
        """Return what repeats at rest, or nothing if the idle frame stands still."""
        if self.game.outcome != WON:
            return []
        return [(VICTORY ^ mask, 150 if mask else 2400, None) for mask in (0,) + TWINKLES * 2]

    def get_tile_count(self) -> int | None:
        """Return the count that HOORAY raises and the idle frame does not show, if there is one."""
        return None

    def build_roll(self, previous: Self) -> StepAnimation:
        """Return the animation of the roll that led here from `previous`."""
        raise NotImplementedError

    def build_hooray(self) -> StepAnimation:
        """Return the animation of the HOORAY that led here."""
        if self.game.outcome == WON:
            return animations.build_celebration(), []
        return [], animations.build_sparkle(self.get_idle_frame())


class CountdownScreen(Screen):
    game: CountdownGame

    def get_season(self) -> int:
        game = self.game
        if game.leaves_left > FEW_LEAVES:
            return LAST_SEASON * game.fallen // (game.fallen + game.leaves_left - FEW_LEAVES)
        return LAST_SEASON if game.leaves else 0

    def get_end_frame(self) -> int:
        """Winter is seven pips under a bare tree."""
        return VICTORY if self.game.outcome == WON else DIE

    def build_leaf_fall(self, background: int) -> list[Keyframe]:
        """The leaf that has just fallen blinks, then drops through the lit ones as a moving gap."""
        background |= get_leaves_mask(self.game.leaves_left)
        path = _get_fall_path(self.game.leaves_left)
        blink: list[Keyframe] = [(background, 60, None), (background | path[0], 60, None)]
        keyframes = blink if len(path) > 2 else blink + blink
        return keyframes + [(background ^ led, 100, note) for led, note in zip(path, tunes.FLUTTER)]

    def build_snow(self) -> list[Keyframe]:
        rows = reversed(LEAF_ROWS)
        return [(1 << row[0] | 1 << row[-1], 520, note) for row, note in zip(rows, tunes.LULLABY)]


def _get_fall_path(leaf_bit: int) -> list[int]:
    """Return the masks of the LEDs that a falling leaf passes: its own, then one in each row."""
    path = [leaf_bit]
    offset = 0  # from the trunk, in half columns
    for row in reversed(LEAF_ROWS):
        if leaf_bit in row:
            offset = 2 * row.index(leaf_bit) - len(row) + 1
        elif row[0] < leaf_bit:
            column = max(0, min(len(row) - 1, (offset + len(row)) // 2))
            path.append(row[column])
    return [1 << bit for bit in path]
