"""A simulated parent recovers the family's game after a simulated child.

These are samples. benchmarks/restore.py has the full counts, on other seeds.
"""

import random
from collections import Counter
from statistics import median

import pytest

from leaffall.saving import restore_store
from leaffall.ui import restorer

from ..support.app_driver import AppDriver
from ..support.people import LedOnlyDriver, Parent
from ..support.recovery_trials import Outcome, Trial

SEEDS = range(60)


def run_restore_trials(break_name, child):
    """Lazy, so that a control stops at its first failure."""
    return (Trial(seed, break_name, child).run_restore() for seed in SEEDS)


@pytest.mark.parametrize("child", ["fast", "slow"])
def test_game_that_was_left_for_a_minute_comes_back_within_two_gestures(child):
    results = set(run_restore_trials("a minute", child))
    assert results <= {(Outcome.RECOVERED, gesture_count) for gesture_count in (0, 1, 2)}


def test_game_that_was_left_for_8_seconds_comes_back_after_a_fast_child():
    results = run_restore_trials("8 s", "fast")
    gesture_counts = [count for outcome, count in results if outcome is Outcome.RECOVERED]
    assert len(gesture_counts) >= 0.95 * len(SEEDS)
    assert median(gesture_counts) == 1


@pytest.mark.parametrize("break_name", ["a minute", "switched off"])
def test_game_outlasts_a_child_who_returns(break_name):
    outcomes = Counter(outcome for outcome, _ in run_restore_trials(break_name, "returning"))
    assert outcomes[Outcome.LOST] == 0
    assert outcomes[Outcome.RECOVERED] >= 0.95 * len(SEEDS)  # a parent can stop at a lookalike


def test_setup_matches_the_table_after_a_slow_child():
    trials = (Trial(seed, "8 s", "slow", only_running_hamsters=True) for seed in SEEDS)
    assert {trial.run_setup().outcome for trial in trials} == {Outcome.RECOVERED}


def test_game_comes_back_after_a_child_has_only_opened_setup():
    driver = AppDriver()
    parent = Parent(LedOnlyDriver(driver), random.Random(1))
    parent.play_with_family(random.Random(1), turn_seconds=(8, 40))
    expected = driver.state.snapshot
    driver.run_lines("wait 2min", "hold back 4s", "wait 10s")
    assert parent.restore_game(max_gesture_count=21) is not None
    assert driver.state.snapshot == expected


@pytest.mark.parametrize(
    ("constant", "value", "break_name", "child"),
    [
        ("MIN_MEAN_IDLE_MS", 0, "8 s", "fast"),
        ("LONG_IDLE_MS", 10**9, "a minute", "slow"),
    ],
)
def test_control_parent_fails_without_each_rule(monkeypatch, constant, value, break_name, child):
    monkeypatch.setattr(restorer, constant, value)
    outcomes = [Trial(seed, break_name, child).run_restore().outcome for seed in SEEDS[:8]]
    assert Outcome.LOST in outcomes


def test_control_returning_child_evicts_the_game_from_six_idle_slots(monkeypatch):
    add_point = restore_store.RestoreStore.add_point
    monkeypatch.setattr(
        restore_store.RestoreStore,
        "add_point",
        lambda store, state, slots, *flags: add_point(store, state, slots[:6], *flags),
    )
    assert Outcome.LOST in (outcome for outcome, _ in run_restore_trials("a minute", "returning"))


def test_control_setup_fails_if_the_parent_skips_the_counts(monkeypatch):
    monkeypatch.setattr(Parent, "_set_leaf_count", lambda *_: None)
    trials = (Trial(seed, "8 s", "slow", only_running_hamsters=True) for seed in SEEDS)
    assert Outcome.MISSED in (trial.run_setup().outcome for trial in trials)
