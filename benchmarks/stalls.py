"""The longest that a press or a keyframe waits, at any moment after a step (emulated)"""

import os
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from host_tests.support.app_driver import AppDriver, build_full_save_files
from host_tests.support.board_driver import LED_GPIOS
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.ui.panel import DIE, TREE, TREE_RIM
from leaffall_desktop.build import Files, build_board_files

from .emulated import power_on

FIRST_PRESS_MS = 600  # after power-on
TURN_MS = 6000  # makes a restore point at every step
PROBE_SPAN_MS, PROBE_PERIOD_MS = 200, 2
TUMBLE_MS = 650
GAME = HamsterClan(players=4, player=1, face=1, fallen=2)


def measure_press_wait_ms(pico: Any) -> float:
    """Press HOORAY now, in a copy of the process, and return the time until its step is shown."""
    reader, writer = os.pipe()
    if not os.fork():
        try:
            start_ms = pico.now
            pico.set_contact("hooray", True)
            pico.run_until(lambda: pico.get_lit_leds() & TREE == TREE_RIM, 1000, step_ms=0.5)
            os.write(writer, str(pico.now - start_ms).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        wait_ms = float(pipe.read())
    os.wait()
    return wait_ms


def measure_keyframe_wait_ms(pico: Any, start_ms: float, expected: list[tuple[int, int]]) -> float:
    """`expected` has each change of the pips as (ms, pips). A skipped one waits for the next."""
    change_times_ms = [ms - start_ms for ms, gpio, _ in pico.edges if gpio in LED_GPIOS[14:18]]
    return max(
        float(min(ms for ms in change_times_ms if ms >= due_ms) - due_ms) for due_ms, _ in expected
    )


def list_pip_changes(driver: Any) -> list[tuple[int, int]]:
    """Roll on the simulator, whose keyframes are never late."""
    start_ms = driver.now
    outputs = driver.press_and_settle("roll").get_outputs_since(start_ms)
    changes = [next(group) for _, group in groupby(outputs, lambda output: output[1] & DIE)]
    return [(ms, leds & DIE) for ms, leds, _ in changes if 0 < ms < TUMBLE_MS]


def measure_steps(files: Files, board_name: str, step_count: int) -> str:
    pico, driver = power_on(build_board_files() | files, board_name), AppDriver(GAME)
    pico.run(FIRST_PRESS_MS)
    press_waits_ms, keyframe_waits_ms = [], []
    for _ in range(step_count):
        start_ms, waits_ms = pico.now, [0.0]
        pico.edges.clear()
        pico.press("roll", 10)
        while pico.now < start_ms + PROBE_SPAN_MS:
            waits_ms.append(measure_press_wait_ms(pico))
            pico.run(
                max(PROBE_PERIOD_MS, waits_ms[-1] - 4 * PROBE_PERIOD_MS)
            )  # later ones wait less
        pico.run(start_ms + TURN_MS - pico.now)
        press_waits_ms.append(max(waits_ms))
        keyframe_waits_ms.append(measure_keyframe_wait_ms(pico, start_ms, list_pip_changes(driver)))
    return (
        f"a press waits {press_waits_ms[0]:.0f} ms at the first step and "
        f"{max(press_waits_ms[1:]):.0f} later; a keyframe {max(keyframe_waits_ms):.0f}"
    )


def run_benchmark() -> Iterator[str]:
    """Roll 6 s apart, starting 0.6 s after power-on, and probe the 200 ms after each roll.

    A probe presses HOORAY on a copy of the board, and times it until its step is shown. Probes
    are 2 ms apart, but none starts during the previous probe's wait. A keyframe's wait is how much
    later the tumble changes than in the simulator.
    """
    files = build_full_save_files(GAME)
    yield f"Pico, a full history and every point: {measure_steps(files, 'pico', 14)}"
    yield f"Pico W, the same: {measure_steps(files, 'pico_w', 14)}"
    yield f"Pico, no point yet: {measure_steps({'saves/game': files['saves/game']}, 'pico', 3)}"
