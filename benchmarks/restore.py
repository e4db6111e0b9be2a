"""Recoveries after a child, by a parent who has only the LEDs and the buzzer (simulated)"""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from host_tests.support.recovery_trials import TURN_SECONDS, Outcome, Result, Trial

SEEDS = range(1200, 1500)  # other seeds than the tests'; 100 for each pace
ROWS = [  # the family's break, the child, and whether the parent uses set-up instead of restore
    ("a minute", "fast", False),
    ("a minute", "slow", False),
    ("8 s", "fast", False),
    ("8 s", "slow", False),
    ("8 s", "slow", True),
    ("a minute", "returning", False),
    ("switched off", "returning", False),
    ("a minute", "flicking", False),
]


def format_results(results: list[Result]) -> str:
    counts = [
        count for outcome, count in results if outcome is Outcome.RECOVERED and count is not None
    ]
    failures = Counter(
        outcome.name.lower() for outcome, _ in results if outcome is not Outcome.RECOVERED
    )
    return (
        f"{len(counts)} of {len(results)} came back; "
        f"gestures: median {median(counts):g}, worst {max(counts)}"
    ) + "".join(f"; {count} {name}" for name, count in sorted(failures.items()))


def run_benchmark() -> Iterator[str]:
    for break_name, child, by_setup in ROWS:
        for index, turn_seconds in enumerate(TURN_SECONDS):
            trials = (
                Trial(seed, break_name, child, only_running_hamsters=by_setup)
                for seed in SEEDS[index :: len(TURN_SECONDS)]
            )
            results = [trial.run_setup() if by_setup else trial.run_restore() for trial in trials]
            yield (
                f"break: {break_name}, {child} child, by {'set-up' if by_setup else 'restore'}, "
                f"turns of {turn_seconds} s: {format_results(results)}"
            )
