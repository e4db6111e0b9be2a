"""Hamster Clan's frames and animations."""

from ..annotations import Self
from ..rules.hamster_clan import HamsterClan
from . import animations, panel, tunes
from .animation_player import Keyframe
from .panel import DIE, PLAYERS, TREE, get_leaves_mask
from .screen import FEW_LEAVES, CountdownScreen, StepAnimation


class HamsterScreen(CountdownScreen):
    game: HamsterClan

    def get_idle_frame(self) -> int:
        game = self.game
        if game.outcome:
            return self.get_end_frame()
        tree = get_leaves_mask(game.leaves_left)
        return tree | panel.PIP_MASKS[game.face] | self.get_turn_mask()

    def get_tile_count(self) -> int | None:
        return self.game.stored if self.game.player else None

    def build_roll(self, previous: Self) -> StepAnimation:
        game, idle_frame = self.game, self.get_idle_frame()
        leaf_fell = game.fallen > previous.game.fallen
        fall = self.build_leaf_fall(DIE | idle_frame & PLAYERS) if leaf_fell else []
        if game.outcome:
            return fall + self.build_snow(), []
        reveal: list[Keyframe] = [(idle_frame, 250, tunes.REVEAL)]
        if leaf_fell and game.leaves_left <= FEW_LEAVES:
            for note in tunes.LAST_LEAVES:
                reveal += [(idle_frame & ~TREE, 120, note), (idle_frame, 180, None)]
        return fall + animations.build_tumble(idle_frame), reveal
