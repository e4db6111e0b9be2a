"""Runs a family, a child and a parent against the firmware, and judges the result."""

import random
from enum import Enum, auto
from typing import NamedTuple

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.saving.restore_store import IDLE_SLOTS, PACED_SLOTS

from .app_driver import AppDriver
from .children import generate_fast_child_input, generate_slow_child_input, generate_visits
from .people import LedOnlyDriver, Parent, is_running_hamster_picture

TURN_SECONDS = (3, 7), (8, 40), (3, 40)  # the families' paces
CHILD_MINUTES = 1, 5, 30
MAX_VISITS = 12
CHILDREN = {
    "fast": lambda rng: generate_fast_child_input(rng, rng.choice(CHILD_MINUTES)),
    "slow": lambda rng: generate_slow_child_input(rng, rng.choice(CHILD_MINUTES)),
    "returning": lambda rng: generate_visits(rng, rng.randint(1, MAX_VISITS), 0),
    "flicking": lambda rng: generate_visits(rng, rng.randint(1, MAX_VISITS), 2),
}
PARENT_DELAY_SECONDS = 10, 180, 900  # after the child's last press
BREAKS = {  # after the family's last 8 s
    "8 s": ["wait 0s"],
    "a minute": ["wait 53s", "wait 2min", "wait 15min"],
    "switched off": ["power-cut"],
}


class Outcome(Enum):
    RECOVERED = auto()
    LOOKALIKE = auto()  # the parent stopped at another state with the same picture, tiles and sound
    MISSED = auto()  # the toy could reach the state, and the parent did not get there
    LOST = auto()  # neither the present state nor any point was the family's


class Result(NamedTuple):
    outcome: Outcome
    gesture_count: int | None


class Trial:
    """A family plays and leaves the toy, and then a child plays. The seed sets every duration."""

    def __init__(self, seed, break_name, child_name, only_running_hamsters=False):
        rng = random.Random(f"{seed} {break_name} {child_name}")
        self._driver = AppDriver(seed=seed)
        led_driver = LedOnlyDriver(self._driver)
        self._parent = parent = Parent(led_driver, random.Random(seed))
        turn_seconds = TURN_SECONDS[seed % len(TURN_SECONDS)]
        parent.play_with_family(rng, turn_seconds, changes_game=not only_running_hamsters)
        while only_running_hamsters and not is_running_hamster_picture(parent.picture.steady_leds):
            parent.play_with_family(rng, turn_seconds, changes_game=False)
        self._expected = self._driver.state
        self._driver.run_lines(rng.choice(BREAKS[break_name]), *CHILDREN[child_name](rng))
        self._driver.run_lines(f"wait {rng.choice(PARENT_DELAY_SECONDS)}s")

    def run_restore(self):
        """The parent may repeat the gesture once for each slot."""
        points = self._driver.app.list_restore_points()
        states = [self._driver.state, *(point.decode_state() for point in points)]
        gesture_count = self._parent.restore_game(len(IDLE_SLOTS + PACED_SLOTS))
        if gesture_count is not None and self._is_expected(self._driver.state):
            return Result(Outcome.RECOVERED, gesture_count)
        if not any(map(self._is_expected, states)):
            return Result(Outcome.LOST, gesture_count)
        return Result(Outcome.MISSED if gesture_count is None else Outcome.LOOKALIKE, gesture_count)

    def run_setup(self):
        gesture_count = self._parent.match_table()
        is_matched = _get_table(self._driver.state) == _get_table(self._expected)
        return Result(Outcome.RECOVERED if is_matched else Outcome.MISSED, gesture_count)

    def _is_expected(self, state):
        """Compare the game in play, every other running game, every record and the sound."""
        expected = self._expected
        games = zip(state.snapshot.games, expected.snapshot.games, strict=True)
        return (
            _normalize_game(state.game) == _normalize_game(expected.game)
            and all(new == old for new, old in games if old.is_running)
            and state.snapshot.records == expected.snapshot.records
            and state.sound == expected.sound
        )


def _normalize_game(game):
    """The last roll of a game that has ended does not matter."""
    return game.replace(player=0, face=0) if game.outcome else game


def _get_table(state):
    game = state.game
    names = "players", "starter_index", "next_player", "leaves_left", "stored"
    return isinstance(game, HamsterClan) and [state.sound, *(getattr(game, n) for n in names)]
