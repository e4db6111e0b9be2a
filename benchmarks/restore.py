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
    """Simulate a family, a child and a parent. No real person was measured.

    1. A family plays up to 80 turns on a new toy, with tiles in mid-turn, quick corrections and
       changes of game. It leaves for 8 s or for 1, 2 or 15 minutes, or switches off after 8 s.
    2. A child plays, and now and then cuts the power.
       - The fast child taps, hammers and holds, two buttons at once too, for 1, 5 or 30 minutes.
         Of its pauses, 2% to 20% last 6 to 40 s.
       - The slow child presses every 5 to 15 s, for 1, 5 or 30 minutes.
       - The returning child makes 1 to 12 visits of about 5 to 60 s, 2 to 15 minutes apart. Half
         of them start with a power cycle.
       - The flicking child is the returning one, with up to 2 more power cycles in each visit.
    3. A parent arrives 10 s, 3 minutes or 15 minutes later. If the toy looks right or is dark,
       they power-cycle it to see the tiles, and roll and undo to hear it. They then repeat the
       restore gesture, at most 21 times, until the picture, the next player, the tile count and
       the sound are as remembered.

    The adults' times are estimates, and none comes from the firmware. A tap takes 60 to 400 ms,
    releasing a finished hold 200 to 1,000 ms, pressing the second of two buttons 0 to 500 ms,
    reading a tile count 250 to 600 ms, and comparing the toy with the table 4 to 7 s.

    A failed run is "lost" if no restore point held the game, and "missed" if the parent did not
    reach that point. It is a "lookalike" if the parent stopped at another state that looks and
    sounds the same. The set-up runs are Hamster Clan for two. There the players, the leaves, the
    tiles, who starts, who is next and the sound must match; the last face cannot be set.
    """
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
