"""An extra game's rules and screen: each player gathers acorns with a five-faced die."""

from leaffall.rules.game import PLAYING, WON, Game
from leaffall.ui import animations, panel
from leaffall.ui.screen import Screen

ACORN_FIELDS = ("first", "second", "third", "fourth")


class AcornRace(Game):
    NAME = "Acorn Race"
    FIELDS = ("players", "goal", "player", "face") + ACORN_FIELDS + ("starter_index",)  # noqa: RUF005
    OPTIONS = (("players", range(2, 5)), ("goal", (12, 6, 9)))

    players, goal = 3, 12
    first = second = third = fourth = 0

    @property
    def acorns(self):
        return getattr(self, ACORN_FIELDS[self.player - 1])

    @property
    def outcome(self):
        return WON if self.acorns >= self.goal else PLAYING

    def roll_die(self, house_rules, rng):
        turn = self.replace(player=self.next_player, face=rng((1, 2, 3, 4, 5)))
        return turn._with_acorns(turn.acorns + turn.face)

    def apply_hooray(self):
        return self._with_acorns(self.acorns + 1) if self.player and not self.outcome else self

    def _with_acorns(self, acorns):
        return self.replace(**{ACORN_FIELDS[self.player - 1]: min(acorns, self.goal)})


class AcornScreen(Screen):
    def get_idle_frame(self):
        game = self.game
        tree = panel.get_leaves_mask(game.acorns)
        return tree | panel.PIP_MASKS[game.face] | self.get_turn_mask()

    def build_roll(self, previous):
        return animations.build_tumble(self.get_idle_frame()), []
