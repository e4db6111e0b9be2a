"""Runs the people in people.py against the firmware, and judges what the parent ends with."""

import random

from leaffall.rules.hamster_clan import HamsterClan

from .app_driver import AppDriver
from .people import (
    LedOnlyDriver,
    Parent,
    generate_fast_child_input,
    generate_slow_child_input,
    is_running_hamster_picture,
)

TURN_SECONDS = (3, 7), (8, 40), (3, 40)  # the families' paces
CHILDREN = {"fast": generate_fast_child_input, "slow": generate_slow_child_input}
CHILD_MINUTES = 1, 5, 30
PARENT_DELAY_SECONDS = 10, 180, 900  # after the child's last press
BREAKS = {"8 s": ["0s"], "a minute": ["53s", "2min", "15min"]}  # after the family's last 8 s


class Trial:
    """A family plays and leaves the toy, and then a child plays. The seed sets every duration."""

    def __init__(self, seed, break_name, child_name, only_running_hamsters=False):
        rng = random.Random(f"{seed} {break_name} {child_name}")
        self._driver = driver = AppDriver(seed=seed)
        toy = LedOnlyDriver(driver)
        self._parent = parent = Parent(toy)
        turn_seconds = TURN_SECONDS[seed % len(TURN_SECONDS)]
        parent.play_with_family(rng, turn_seconds, changes_game=not only_running_hamsters)
        while only_running_hamsters and not is_running_hamster_picture(parent.picture):
            parent.play_with_family(rng, turn_seconds, changes_game=False)
        self._expected = driver.state
        toy.run_lines(f"wait {rng.choice(BREAKS[break_name])}")
        toy.run_lines(*CHILDREN[child_name](rng, rng.choice(CHILD_MINUTES)))
        toy.run_lines(f"wait {rng.choice(PARENT_DELAY_SECONDS)}s")

    def run_restore(self):
        """Return the number of gestures if the family's game is back, or None."""
        gesture_count = self._parent.restore_game()
        return gesture_count if self._is_recovered() else None

    def run_setup(self):
        """Return the number of gestures if the toy then matches the table, or None."""
        gesture_count = self._parent.match_table()
        actual, expected = (_get_table(state) for state in (self._driver.state, self._expected))
        return gesture_count if actual == expected else None

    def _is_recovered(self):
        """The game in play, every other running game and the sound are back; no record is lost."""
        actual, expected = self._driver.state, self._expected
        games = zip(actual.snapshot.games, expected.snapshot.games, strict=True)
        records = zip(actual.snapshot.records[0], expected.snapshot.records[0], strict=True)
        return (
            (_get_result(actual.game), actual.sound) == (_get_result(expected.game), expected.sound)
            and all(new == old for new, old in games if old.is_running)
            and all(0 < new <= old for new, old in records if old)
        )


def _get_result(game):
    """The last roll of a game that has ended does not matter."""
    return game.replace(player=0, face=0) if game.outcome else game


def _get_table(state):
    game = state.game
    names = "players", "starter_index", "next_player", "leaves_left", "stored"
    return isinstance(game, HamsterClan) and [state.sound, *(getattr(game, n) for n in names)]
