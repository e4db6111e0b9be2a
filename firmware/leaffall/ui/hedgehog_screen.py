"""Hedgehog Haberdash's frames and animations."""

from ..annotations import Self
from ..rules.hedgehog_haberdash import HedgehogHaberdash
from ..rules.house_rules import ONE_LEAF, TWO_LEAVES, WIND
from . import animations, panel, tunes
from .animation_player import Keyframe
from .panel import PIP_MASKS, PLAYERS, TREE
from .screen import Screen, StepAnimation

# Gusts cross the tree from left to right, too quickly to be counted. Each wakes the chip.
GUSTS = (0b00_001_0001_001_00, 0b01_000_0010_000_01, 0b10_000_0100_000_10, 0b00_100_1000_100_00)
GUST_MS = 220
# By the face. A child counts whatever is lit, and no count of leaves left gives any of these.
HEDGEHOG_PICTURES = {
    0: 0b11_101_1001_101_00,  # a hedgehog's back, before the first roll
    ONE_LEAF: 0b00_010_0000_000_00 | PIP_MASKS[1],
    TWO_LEAVES: 0b00_101_0000_000_00 | PIP_MASKS[2],
    WIND: GUSTS[0],
}


class HedgehogScreen(Screen):
    game: HedgehogHaberdash

    def get_season(self) -> int:
        return 2

    def get_idle_frame(self) -> int:
        game = self.game
        if game.outcome:
            return panel.VICTORY
        return HEDGEHOG_PICTURES[game.face] | self.get_turn_mask()

    def build_idle_loop(self) -> list[Keyframe]:
        if self.game.outcome or self.game.face != WIND:
            return super().build_idle_loop()
        return [(gust | self.get_turn_mask(), GUST_MS, None) for gust in GUSTS]

    def build_roll(self, previous: Self) -> StepAnimation:
        idle_frame = self.get_idle_frame()
        reveal: list[Keyframe] = [(idle_frame, 250, tunes.REVEAL)]
        if self.game.face == WIND:
            background = idle_frame & ~TREE
            reveal = [(background | gust, 90, note) for gust, note in zip(GUSTS * 2, tunes.WHISTLE)]
        return animations.build_tumble(idle_frame & PLAYERS), reveal
