"""Hedgehog Haberdash: the first hedgehog to be full of leaves wins."""

from .game import PLAYING, WON, Game, RandomChoice
from .house_rules import WIND, HouseRules
from .limits import MAX_PLAYERS

MIN_PLAYERS = 2


class HedgehogHaberdash(Game):
    NAME = "Hedgehog Haberdash"
    FIELDS = ("players", "player", "face", "complete", "starter_index")
    OPTIONS = (("players", range(MIN_PLAYERS, MAX_PLAYERS + 1)),)

    complete = 0  # 1 once a hedgehog is complete

    @property
    def outcome(self) -> int:
        return WON if self.complete else PLAYING

    def roll_die(self, house_rules: HouseRules, rng: RandomChoice) -> "HedgehogHaberdash":
        return self.replace(player=self.next_player, face=rng(house_rules.hedgehog_die))

    def apply_hooray(self) -> "HedgehogHaberdash":
        """Mark a hedgehog as complete, which is impossible before the first roll."""
        return self.replace(complete=1) if self.player else self

    def is_valid(self) -> bool:
        return super().is_valid() and self.face <= WIND and self.complete <= 1
