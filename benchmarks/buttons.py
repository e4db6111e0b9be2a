"""Contact to first light and to the step shown, and presses counted exactly once (emulated)"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from host_tests.support.app_driver import build_full_save_files, read_saved_state
from host_tests.support.board_driver import PINS
from host_tests.support.strip import decode_refreshes
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.settings.validator import parse_settings
from leaffall.ui.panel import FIRST_PLAYER_BIT
from leaffall.ui.pixel_layouts import build_layout
from leaffall_desktop.build import Files, compile_module

from .emulated import (
    MATRIX_SETTINGS,
    PIXELS_SETTINGS,
    boot_until_idle,
    format_latencies,
    power_on,
)

PRESS_COUNT = 40
PLAYER_COUNT = 4
PEER_DIRECTORY = Path("build/peers")
PEER_LED_GPIO, PEER_READY_GPIO = 16, 0
PEER_RUNS_MS = 40  # after a release and before a press: twice the longest window
# Each peer's default window, and the shorter ones that make it quicker.
WINDOWS_MS = {"picozero": (20, 7), "chumicro": (10, 3, 2, 1, 0)}


class Press(NamedTuple):
    ms: float
    bounces_ms: list[float]
    then_ms: float

    def send_to(self, pico: Any, button: str = "roll") -> float:
        """Press `button` and return the time of first contact in ms."""
        start: float = pico.now
        pico.edges.clear()
        pico.press(button, self.ms, self.then_ms, self.bounces_ms)
        return start


def generate_presses(seed: int = 2027) -> list[Press]:
    """Held for 10 to 120 ms, with up to four bounces within 6 ms on each edge, 2.7 s apart."""
    rng = random.Random(seed)
    shapes = [
        (rng.choice([10, 30, 60, 120]), [rng.uniform(0.1, 1.5) for _ in range(n % 5)])
        for n in range(PRESS_COUNT)
    ]
    return [Press(ms, bounces, 2700 - ms + rng.random()) for ms, bounces in shapes]


def measure_roll(files: Files, presses: list[Press], usb: bool = False) -> str:
    """Time until the previous player's LED turns off, which no feedback or ready blink causes."""
    save_files = build_full_save_files(HedgehogHaberdash(PLAYER_COUNT))
    pico = boot_until_idle(save_files | files, usb=usb, volts=4.7 if usb else 4.2)
    first_led_ms, step_ms, counted_once = [], [], 0
    for press in presses:
        previous_player = read_saved_state(pico).game.player or PLAYER_COUNT
        start = press.send_to(pico)
        if files:
            layout = build_layout(parse_settings(files["settings.json"]))
            pixel = layout.index(FIRST_PLAYER_BIT + previous_player - 1)
            refreshes = decode_refreshes(pico.edges)
            first_led_ms.append(refreshes[0][0] - start)
            step_ms.append(next(ms for ms, data in refreshes if not any(data[pixel])) - start)
        else:
            first_led_ms.append(pico.get_first_led_latency_ms(start))
            led_gpio = PINS["players"][previous_player - 1]
            step_ms.append(
                next(time_ms for time_ms, gpio, on in pico.edges if gpio == led_gpio and not on)
                - start
            )
        counted_once += read_saved_state(pico).game.player == previous_player % PLAYER_COUNT + 1
    return (
        f"first light {format_latencies(first_led_ms)}; step {format_latencies(step_ms)}; "
        f"{counted_once} of {len(presses)} counted once"
    )


def measure_hooray(presses: list[Press]) -> str:
    """Time until the tree changes, which press feedback never causes unless all pips are lit."""
    game = HamsterClan(PLAYER_COUNT, player=1, face=1, fallen=6)
    pico = boot_until_idle(build_full_save_files(game))
    pico.press("roll", then_ms=2700)
    step_ms = []
    for press in presses:
        start = press.send_to(pico, "hooray")
        step_ms.append(
            next(time_ms for time_ms, gpio, _ in pico.edges if gpio in PINS["leaves"]) - start
        )
        pico.press("back", then_ms=2700)
    return f"step {format_latencies(step_ms)}"


def measure_peer(name: str, window_ms: int, presses: list[Press]) -> str:
    """Time a peer library, whose only output is one LED toggle per counted press."""
    source = Path(__file__).with_name("on_board").joinpath(f"with_{name}.py").read_text()
    files = {"main.py": source.replace("BOUNCE_MS = 0", f"BOUNCE_MS = {window_ms}").encode()}
    for path in PEER_DIRECTORY.glob(f"{name}*/**/*.py"):
        module = path.relative_to(PEER_DIRECTORY).with_suffix(".mpy").as_posix()
        files[module] = compile_module(path.read_bytes(), module)
    pico = power_on(files)
    pico.run_until(lambda: pico.is_high(PEER_READY_GPIO), 3000)
    step_ms, counted_once = [], 0
    for press in presses:
        start = press._replace(then_ms=PEER_RUNS_MS).send_to(pico)
        # A busy loop is slow to emulate, so the chip is halted for most of the pause.
        pico.clock.tick((press.then_ms - 2 * PEER_RUNS_MS) * 1e6)
        pico.run(PEER_RUNS_MS)
        edge_times_ms = [
            time_ms - start for time_ms, gpio, _ in pico.edges if gpio == PEER_LED_GPIO
        ]
        step_ms += edge_times_ms[:1]
        counted_once += len(edge_times_ms) == 1
    return f"step {format_latencies(step_ms)}; {counted_once} of {len(presses)} counted once"


def run_benchmark() -> Iterator[str]:
    """Give each program the same 40 presses, 2.7 s apart and 10 to 120 ms long.

    Each edge bounces up to four times within 6 ms. Times run from the first contact. A peer only
    toggles one LED, is precompiled and never sleeps, and chumicro-buttons has a loop that does
    nothing else. To save emulation time, a peer's chip is halted from 40 ms after a release until
    40 ms before a press.

    Leaffall's debouncer needs 1 ms of contact in total, which takes these presses a median of
    1.5 ms. The time to wake is not credited to the contact, because a spike of 0.85 ms would then
    count. Sending 25 pixels takes 0.75 ms, and sending 64 takes 1.9 ms.
    """
    presses = generate_presses()
    yield f"Leaffall, from sleep: {measure_roll({}, presses)}"
    yield f"Leaffall, other presses: {measure_roll({}, generate_presses(seed=5))}"
    yield f"Leaffall, awake on USB: {measure_roll({}, presses, usb=True)}"
    yield f"Leaffall, pixels, until the strip is sent: {measure_roll(PIXELS_SETTINGS, presses)}"
    yield f"Leaffall, matrix, until the panel is sent: {measure_roll(MATRIX_SETTINGS, presses)}"
    yield f"Leaffall, HOORAY: {measure_hooray(presses)}"
    for name, windows in WINDOWS_MS.items():
        for window_ms in windows:
            yield f"{name}, {window_ms} ms window, awake: {measure_peer(name, window_ms, presses)}"
