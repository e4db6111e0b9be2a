"""The dice (WebAssembly MicroPython), and the first roll after power-on (emulated)"""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

from scipy.stats import chisquare

from host_tests.support.app_driver import read_saved_state
from host_tests.support.wasm import run_on_micropython
from leaffall_desktop.build import build_board_files

from .emulated import power_on

ROLL_COUNT, BATCH_SIZE = 10_000_000, 2000
BOOT_COUNT = 120

# Pairs do not overlap, so that the counts are independent and chi-square holds.
SETUP_SOURCE = """
import gc, json, random
from leaffall.rules.games import GAMES
from leaffall.rules.house_rules import PlainRules
from leaffall.settings import Settings
house = Settings(plain_games=[PlainRules(((1, 2, 3, 4, 5, 6),) * 2)])
game, pairs = GAMES[{game_index}](), {{}}
rng = {rng}
def roll_pairs(roll_count):
    for _ in range(roll_count // 2):
        pair = game.roll_die(house, rng).face << 8 | game.roll_die(house, rng).face
        pairs[pair] = pairs.get(pair, 0) + 1
    gc.collect()
"""
FAIR_CHOICE = "random.choice"
LOADED_CHOICE = "lambda faces: 6 if random.random() < 0.002 else random.choice(faces)"  # 1.01 / 6


def format_chi_square(counts: Sequence[int]) -> str:
    test = chisquare(counts)
    return f"chi-square {test.statistic:.1f} on {len(counts) - 1} df, p = {test.pvalue:.2g}"


def measure_die(name: str, game_index: int, rng: str, face_count: int) -> Iterator[str]:
    """With two dice a face is their combination. Each face must come up, in every pair."""
    batches = f"roll_pairs({BATCH_SIZE})\n# collect\n" * (ROLL_COUNT // BATCH_SIZE)
    program = SETUP_SOURCE.format(game_index=game_index, rng=rng) + batches
    output = run_on_micropython(program + "print(json.dumps(list(pairs.items())))", timeout=3600)
    pairs = {divmod(pair, 256): count for pair, count in json.loads(output)}
    assert len(pairs) == face_count**2
    faces: Counter[int] = Counter()
    for pair, count in pairs.items():
        for face in pair:
            faces[face] += count
    counts = [faces[face] for face in sorted(faces)]
    yield f"{name}, faces: {min(counts)} to {max(counts)} each, {format_chi_square(counts)}"
    yield f"{name}, pairs: {format_chi_square(list(pairs.values()))}"


def get_first_roll(seed: int) -> int:
    pico = power_on(build_board_files(), seed=seed)
    pico.run(150)
    pico.press("roll", 20, then_ms=800)
    return int(read_saved_state(pico).game.face)


def run_benchmark() -> Iterator[str]:
    """Roll through the firmware's rules and `random.choice`.

    Pairs of successive faces do not overlap. A roll that is repeated after BACK draws no new face.
    """
    yield from measure_die("Hamster Clan", 0, FAIR_CHOICE, 6)
    yield from measure_die("Hedgehog Haberdash", 1, FAIR_CHOICE, 3)
    yield from measure_die("two plain dice", 2, FAIR_CHOICE, 36)
    yield from measure_die("six 1% too likely", 0, LOADED_CHOICE, 6)
    with ProcessPoolExecutor() as pool:
        first_rolls = Counter(pool.map(get_first_roll, random.sample(range(10**9), BOOT_COUNT)))
    counts = [first_rolls[face] for face in range(1, 7)]
    yield f"first roll of {BOOT_COUNT} power-ons: {counts}, {format_chi_square(counts)}"
