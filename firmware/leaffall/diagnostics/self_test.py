"""The self-test: each LED, the buzzer and each button in turn, printed with its pin."""

import sys
from time import ticks_diff, ticks_ms

from .. import VERSION
from ..annotations import Callable
from ..hardware.device import Device
from ..hardware.storage import CRASH_LOG_NAME
from ..settings import SETTINGS_PATH, Settings
from ..settings.pins import BUTTON_NAMES, HEADER_PIN, get_led_gpios
from ..ui import tunes
from ..ui.animation_player import Keyframe
from ..ui.application import Application
from ..ui.gestures import CHORD_START, PRESS, Event, GestureRecogniser
from ..ui.mode import Mode
from ..ui.mode_context import ModeContext
from ..ui.panel import (
    BUTTONS,
    FIRST_PIP_BIT,
    FIRST_PLAYER_BIT,
    LED_BIT_COUNT,
    PIP_MASKS,
    ROLL,
    TREE,
)
from ..ui.pixel_layouts import Layout, build_layout
from ..ui.scroll_layout import BUTTON_LETTERS
from ..ui.timer import Timer

MIN_REQUEST_MS, MAX_REQUEST_MS = 1000, 5000  # the upper limit excludes a stuck button
LED_MS, BUTTON_TIMEOUT_MS = 900, 8000
PIP_NAMES = (
    "centre pip",
    "top left and bottom right pips",
    "top right and bottom left pips",
    "middle left and right pips",
)


def run_from_host(device: Device) -> bool:
    """Print a report on the board, run the self-test, and return whether it passed."""
    board = device.board
    board.print_settings_error()
    try:
        _print_report(device)
        device.leds.show_frame(1)
        if getattr(device.leds, "error", ""):  # `shut_down` prints it
            print("FAILED: the Scroll Pack.")
            return False
        is_calibrated = _calibrate_pixels(device)
        app, result = device.start_application(), SelfTestResult()
        app.start_mode(lambda *arguments: SelfTestMode(board.settings, result, *arguments))
        device.run_loop(app, lambda: result.is_finished)
    finally:
        board.shut_down()
    failures = result.failures + ([SETTINGS_PATH] if board.settings_error else [])
    if not is_calibrated:
        failures.append("the pixels' calibration")
    if failures:
        print(f"FAILED: {', '.join(failures)}.")
    else:
        print("PASSED, if each light and the notes came when they were named.")
    if result.absent_buttons:
        print(
            f"Taken to be left off: {', '.join(result.absent_buttons)}. If fitted, check the wires."
        )
    return not failures


def _calibrate_pixels(device: Device) -> bool:
    """Return False if the build has pixels, and their calibration failed."""
    if "strip" not in device.board.settings.pins:
        return True
    from .pixel_calibration import run_calibration

    try:
        return run_calibration(device)
    finally:
        device.discard_input()


def start_if_requested(device: Device, app: Application) -> None:
    """Start the self-test if ROLL, held at power-on, is released within the request times."""
    start_ticks = ticks_ms()
    device.run_loop(app, lambda: not app.is_button_down(ROLL))
    is_requested = MIN_REQUEST_MS <= ticks_diff(ticks_ms(), start_ticks) <= MAX_REQUEST_MS
    if is_requested and _calibrate_pixels(device):
        app.start_mode(lambda *arguments: SelfTestMode(device.board.settings, None, *arguments))


class SelfTestResult:
    def __init__(self) -> None:
        self.is_finished = False
        self.failures: list[str] = []
        self.absent_buttons: list[str] = []


class SelfTestMode(Mode):
    def __init__(
        self,
        settings: Settings,
        host_result: SelfTestResult | None,
        context: ModeContext,
        gestures: GestureRecogniser,
        on_finish: Callable[[], None],
    ) -> None:
        """`host_result` is None if the self-test was started with ROLL."""
        super().__init__(context, gestures)
        self._result = host_result or SelfTestResult()
        self._on_finish = on_finish
        self.allows_restore = host_result is None
        self._pins = settings.pins
        self._output_checks = _build_output_checks(settings)
        self._untested_buttons = [b for b in BUTTONS if self._pins[BUTTON_NAMES[b]] is not None]
        self._tested_button: int | None = None
        self._timeout_timer = Timer(context.clock)

    def on_enter(self) -> None:
        self._start_next_check()

    def on_exit(self) -> None:
        self._timeout_timer.stop()
        self._result.is_finished = True

    def handle_event(self, event: Event) -> None:
        if event.kind not in (PRESS, CHORD_START):  # two shorted inputs look like a chord
            return
        if self._tested_button is None and event.button == ROLL and self.allows_restore:
            self._on_finish()  # the self-test was started by accident
        elif event.button != self._tested_button:
            self._print_result(event.button, "was pressed out of turn")
        elif self._timeout_timer.is_running:
            self._print_result(event.button, "works")
            self._timeout_timer.stop()
            self.context.player.play([(TREE, 500, tunes.REVEAL)], self._start_next_check)

    def get_idle_frame(self) -> int:
        return 0 if self._tested_button is None else PIP_MASKS[self._tested_button + 1]

    def has_sound(self) -> bool:
        return True

    def _start_next_check(self) -> None:
        if self._output_checks:
            description, keyframes = self._output_checks.pop(0)
            print(description)
            self.context.player.play(keyframes, self._start_next_check)
        elif self._untested_buttons:
            self._tested_button = button = self._untested_buttons.pop(0)
            self._print_result(button, "press it now")
            self._timeout_timer.start(BUTTON_TIMEOUT_MS, lambda: self._handle_timeout(button))
        else:
            self._on_finish()

    def _handle_timeout(self, button: int) -> None:
        is_stuck = self.gestures.buttons[button].is_down
        self._print_result(button, "is always closed" if is_stuck else "no press seen")
        is_failure = is_stuck or button == ROLL  # the other buttons are optional
        result = self._result
        (result.failures if is_failure else result.absent_buttons).append(BUTTON_NAMES[button])
        self._start_next_check()

    def _print_result(self, button: int, result: str) -> None:
        name = BUTTON_NAMES[button]
        gpio = self._pins[name]
        letter = BUTTON_LETTERS.get(gpio) if "sda" in self._pins else None
        print(f"{name} ({'button ' + letter if letter else _format_pin(gpio)}): {result}")


def _build_output_checks(settings: Settings) -> list[tuple[str, list[Keyframe]]]:
    """Return the checks that a person must judge, each as a description and an animation."""
    pins = settings.pins
    checks: list[tuple[str, list[Keyframe]]] = []
    if "strip" in pins:
        layout, strip = build_layout(settings), _format_pin(pins["strip"])
        locations = [f"{_format_pixels(layout, bit)} on {strip}" for bit in range(LED_BIT_COUNT)]
    elif settings.build == "scroll":
        locations = ["on the pack"] * LED_BIT_COUNT
    else:
        locations = [_format_pin(gpio) for gpio in get_led_gpios(pins)]
    for bit, location in enumerate(locations):
        checks.append((f"{_get_led_name(bit)} ({location}): lit", [(1 << bit, LED_MS, None)]))
    if pins["buzzer"] is not None:
        description = f"buzzer ({_format_pin(pins['buzzer'])}): playing four notes"
        checks.append((description, [(0, 250, note) for note in tunes.CHEER]))
    return checks


def _print_report(device: Device) -> None:
    micropython = ".".join([str(number) for number in sys.implementation.version[:3]])
    print(f"Leaffall {VERSION}, {device.board.settings.build} build")
    print(f"MicroPython {micropython} on a {sys.implementation._machine}")
    print(f"Supply: {device.power.read_vsys_mv() / 1000:.2f} V")
    crash_log = device.board.storage.read(CRASH_LOG_NAME)
    print("Crash note:", crash_log.decode() if crash_log else "none")


def _get_led_name(bit: int) -> str:
    if bit < FIRST_PIP_BIT:
        return f"leaf {bit + 1}"
    if bit < FIRST_PLAYER_BIT:
        return PIP_NAMES[bit - FIRST_PIP_BIT]
    return f"player {bit - FIRST_PLAYER_BIT + 1}"


def _format_pixels(layout: Layout, bit: int) -> str:
    numbers = [str(number) for number, entry in enumerate(layout, 1) if entry == bit]
    return "pixel " + " and ".join(numbers)


def _format_pin(gpio: int) -> str:
    return f"GP{gpio}, pin {HEADER_PIN[gpio]}"
