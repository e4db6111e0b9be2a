"""`leaffall demo`: keys or a scenario drive the buttons, and the terminal shows the panel."""

import random
import time
from collections import deque

from blessed import Terminal
from rich.console import Console
from rich.text import Text

from leaffall.settings import Settings
from leaffall.ui.gestures import RELEASE_MS

from ..portable import messages
from ..portable.simulator import WAIT, Simulator
from ..scenario import Scenario, parse_scenario
from .display import ScrollingDisplay, open_display

type EventQueue = deque[tuple[int, str, int]]  # (time in ms, event, value)

# A terminal reports no key releases, so each hold has its own key.
KEY_SCENARIOS = {
    " ": "press roll",
    "r": "press roll",
    "\n": "press roll",
    "\r": "press roll",
    "b": "press back",
    "h": "press hooray",
    "s": "hold back 2s",
    "a": "hold roll 1s",
    "m": "hold hooray 2.1s",
    "u": "down back\nhold hooray 1.1s\nup back",
}
LEGEND = (
    "Keys: Space Roll · B Back · H Hooray · U restore (holds Back and Hooray) · Q quit\n"
    "S holds Back (set-up) · A holds Roll (next field) · M holds Hooray (sound, in set-up)"
)
MAX_KEY_DELAY_MS = 250  # a key that would wait longer is dropped, so auto-repeat cannot queue up
MAX_PAUSE_SECONDS = 3  # of real time, between two frames of a scenario
FINAL_WAIT_MS = 6000  # longer than any animation that a scenario's last press starts


def print_scenario(scenario: Scenario, settings: Settings, console: Console) -> None:
    """Run without delay, printing the panel after each wait that ends on a new state."""
    simulator = Simulator(scenario.seed, settings)
    display = ScrollingDisplay(console, settings.build)
    for event, value in [(WAIT, 0), *scenario.events, (WAIT, FINAL_WAIT_MS)]:
        simulator.apply_event(event, value)
        if event == WAIT:
            display.show_panel(simulator.app, Text())


def show_scenario(scenario: Scenario, settings: Settings, console: Console) -> None:
    """Run in real time."""
    simulator = Simulator(scenario.seed, settings)
    with open_display(console, settings.build) as show_panel:
        show_panel(simulator.app, Text())
        shown_ms = 0

        def show_next_frame() -> None:
            nonlocal shown_ms
            time.sleep(min((simulator.now - shown_ms) / 1000, MAX_PAUSE_SECONDS))
            shown_ms = simulator.now
            show_panel(simulator.app, Text())

        simulator.on_update = show_next_frame
        for event in [*scenario.events, (WAIT, FINAL_WAIT_MS)]:
            simulator.apply_event(*event)


def play_interactively(settings: Settings, console: Console) -> None:
    terminal = Terminal()
    # blessed has no option for this, and would raise at a key that is not UTF-8.
    terminal._keyboard_decoder.errors = "replace"
    simulator = Simulator(random.getrandbits(64), settings)
    queue: EventQueue = deque()
    next_press_ms = 0  # the earliest start of the next key's press
    start_seconds = time.monotonic()
    with terminal.cbreak(), open_display(console, settings.build) as show_panel:
        while True:
            app = simulator.app
            show_panel(app, Text(f"\n{messages.get_hint(app)}\n") + Text(LEGEND, "dim"))
            timeouts_ms = [app.deadline_ms, queue[0][0] - simulator.now if queue else None]
            timeout_ms = min((ms for ms in timeouts_ms if ms is not None), default=None)
            key = terminal.inkey(None if timeout_ms is None else timeout_ms / 1000).lower()
            if key in ("q", "\x04"):
                return
            now_ms = round((time.monotonic() - start_seconds) * 1000)
            if key in KEY_SCENARIOS and next_press_ms - now_ms <= MAX_KEY_DELAY_MS:
                end_ms = _enqueue_events(queue, KEY_SCENARIOS[key], max(now_ms, next_press_ms))
                next_press_ms = end_ms + RELEASE_MS
            while queue and queue[0][0] <= now_ms:
                time_ms, event, value = queue.popleft()
                simulator.apply_event(WAIT, time_ms - simulator.now)
                simulator.apply_event(event, value)
            simulator.apply_event(WAIT, now_ms - simulator.now)


def _enqueue_events(queue: EventQueue, scenario_text: str, start_ms: int) -> int:
    """Return the time of the last event, in ms."""
    time_ms = start_ms
    for event, value in parse_scenario(scenario_text).events:
        if event == WAIT:
            time_ms += value
        else:
            queue.append((time_ms, event, value))
    return time_ms
