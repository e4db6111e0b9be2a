"""A simulated parent recovers the family's game after a simulated child."""

from statistics import median

import pytest

from leaffall.ui import restorer

from ..support.recovery_trials import Trial

SEEDS = range(100)


@pytest.mark.slow
@pytest.mark.parametrize("child", ["fast", "slow"])
def test_game_that_was_left_for_a_minute_comes_back_within_two_gestures(child):
    assert {Trial(seed, "a minute", child).run_restore() for seed in SEEDS} <= {0, 1, 2}


@pytest.mark.slow
def test_game_that_was_left_for_8_seconds_comes_back_after_a_fast_child():
    results = [Trial(seed, "8 s", "fast").run_restore() for seed in SEEDS]
    gesture_counts = [count for count in results if count is not None]
    assert len(gesture_counts) >= 95
    assert median(gesture_counts) == 1


@pytest.mark.slow
def test_setup_matches_the_table_after_a_slow_child():
    assert all(Trial(seed, "8 s", "slow", only_running_hamsters=True).run_setup() for seed in SEEDS)


@pytest.mark.parametrize(
    ("constant", "value", "break_name", "child"),
    [("MIN_MEAN_IDLE_MS", 0, "8 s", "fast"), ("LONG_IDLE_MS", 10**9, "a minute", "slow")],
)
def test_control_parent_fails_without_each_rule(monkeypatch, constant, value, break_name, child):
    monkeypatch.setattr(restorer, constant, value)
    assert any(Trial(seed, break_name, child).run_restore() is None for seed in range(8))
