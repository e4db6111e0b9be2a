"""Hamster Clan: the players cooperate to store every food tile before the last leaf falls."""

from .game import LEAVES_LEFT_OPTION, LOST, PLAYING, WON, CountdownGame, Options, RandomChoice
from .house_rules import HouseRules
from .limits import MAX_LEAVES, MAX_PLAYERS

MIN_LEAVES = 2
TILES_PER_PLAYER = 3
MAX_FACE = 6
WINTER = LOST


class HamsterClan(CountdownGame):
    NAME = "Hamster Clan"
    FIELDS = (
        "players",
        "leaves",
        "player",
        "face",
        "fallen",
        "stored",
        "starter_index",
        "corrected",
        "added_leaves",
        "roll_offset",
    )
    OPTIONS = (
        ("players", range(1, MAX_PLAYERS + 1)),
        ("leaves", range(MAX_LEAVES, MIN_LEAVES - 1, -1)),
    )
    SCORES = range(MIN_LEAVES, MAX_LEAVES + 1)

    leaves = MAX_LEAVES
    stored = 0  # food tiles
    corrected = 0  # 1 once set-up has changed the leaves left or the tiles
    roll_offset = 0  # the rolls less `_count_turns`, modulo 256; a counter would double each undo

    @property
    def spare_leaves(self) -> int:
        """How many fewer starting leaves would have sufficed so far. The last leaf must stay."""
        return max(0, self.leaves_left - 1)

    @property
    def food_tiles(self) -> int:
        return TILES_PER_PLAYER * self.players

    @property
    def outcome(self) -> int:
        if self.stored == self.food_tiles:
            return WON
        return PLAYING if self.leaves_left else WINTER

    @property
    def score(self) -> int:
        return self.leaves if self.outcome == WON and not self.corrected else 0

    @property
    def roll_count(self) -> int:
        return (self._count_turns() + self.roll_offset) % 256

    def roll_die(self, house_rules: HouseRules, rng: RandomChoice) -> "HamsterClan":
        """A leaf falls before the starting player's turn. The last leaf ends the game unrolled."""
        player, fallen = self.next_player, self.fallen
        if player == self.starter_index + 1 and (self.player or house_rules.leaf_before_first_turn):
            fallen += 1
            if self.leaves_left == 1:
                return self.replace(fallen=fallen)
        game = self.replace(player=player, face=rng(house_rules.hamster_die), fallen=fallen)
        return game._with_roll_count(self.roll_count + 1)

    def apply_hooray(self) -> "HamsterClan":
        """Count a stored tile, in winter too. Each tile needs at least one roll."""
        # After a correction, the table may have had rolls that the toy has not.
        has_roll = self.corrected or self.stored < self.roll_count
        return self.replace(stored=self.stored + 1) if has_roll and self.outcome != WON else self

    def list_options(self) -> Options:
        corrections = LEAVES_LEFT_OPTION, ("stored", range(self.food_tiles))
        return super().list_options() + (corrections if self.player else ())

    def with_option(self, name: str, value: int) -> "HamsterClan":
        game = super().with_option(name, value)
        if name == "next_player":
            return game._with_roll_count(self.roll_count)
        return game.replace(corrected=1) if name in ("leaves_left", "stored") else game

    def is_valid(self) -> bool:
        return (
            super().is_valid()
            and self.face <= MAX_FACE
            and self.fallen <= self.leaves + self.added_leaves
            and self.stored <= self.food_tiles
            and self.corrected <= bool(self.player)
        )

    def _count_turns(self) -> int:
        """Return the rolls that lead here with the default house rules and no skipped player."""
        if not self.player:
            return 0
        round_count = self.fallen if self.leaves_left else self.fallen - 1  # winter has no round
        turn_count = (self.player - 1 - self.starter_index) % self.players + 1
        return max(0, round_count - 1) * self.players + turn_count

    def _with_roll_count(self, roll_count: int) -> "HamsterClan":
        offset = (roll_count - self._count_turns()) % 256
        return self if offset == self.roll_offset else self.replace(roll_offset=offset)
