"""Finds a WS2812 chain's channel order and a matrix's orientation, with ROLL as the only input.

Each question cycles through test patterns, starting with the present value's, until ROLL is
pressed. It runs outside the main loop, and polls the button.
"""

from time import sleep_us, ticks_diff, ticks_ms

from machine import Pin, idle

from ..annotations import Any, Sequence
from ..hardware.device import Device
from ..hardware.pixels import PixelLeds
from ..settings import SETTINGS_PATH, Settings
from ..settings.keys import CHANNEL_ORDERS, SCHEMAS
from ..ui.panel import PIP_MASKS, TREE
from ..ui.pixel_layouts import MATRIX_SIZE, Layout, build_layout, to_chain_order
from .settings_writer import update_settings_file

TOP_LINE = [[0 if row == 0 else None] * MATRIX_SIZE for row in range(MATRIX_SIZE)]
LEFT_LINE = list(zip(*TOP_LINE))
# Each is (settings key, test pattern, what only the correct value shows). No question depends on a
# later one, provided that the rotation is 0 for the first.
ORIENTATION_QUESTIONS = (
    ("matrix_row_order", LEFT_LINE, "one unbroken line"),
    ("matrix_rotation", TOP_LINE, "the line along the top edge"),
    ("matrix_mirrored", LEFT_LINE, "the line along the left edge"),
)
CALIBRATED_KEYS = ["pixel_order"] + [key for key, _, _ in ORIENTATION_QUESTIONS]
CHANNEL_LEVEL = 24  # of 255: 120 mA with one channel of 64 pixels lit
# A press in the pause still selects the previous candidate, which allows for reaction time.
CANDIDATE_MS, PAUSE_MS, QUESTION_TIMEOUT_MS = 2000, 700, 45_000
# Only a release between these times stores the answers. A small child taps, or holds for 5 s.
MIN_CONFIRM_MS, MAX_CONFIRM_MS = 1500, 4000
SETTLE_US = 3000  # longer than a spike or one bounce


class CalibrationError(Exception):
    pass


def run_calibration(device: Device) -> bool:
    """Return whether it succeeded. `device` has pixels."""
    assert isinstance(device.leds, PixelLeds)
    try:
        PixelCalibration(device.board.settings, device.leds).calibrate_pixels()
        return True
    except CalibrationError as error:
        print(f"The pixels' settings are unchanged: {error}.")
        return False


class PixelCalibration:
    def __init__(self, settings: Settings, leds: PixelLeds) -> None:
        self._settings = settings
        self._leds = leds
        self._button = Pin(settings.pins["roll"])
        self._pixel_count = len(build_layout(settings))

    def calibrate_pixels(self) -> None:
        """Apply and store the answers, or raise CalibrationError and change nothing."""
        settings = self._settings
        original = {key: getattr(settings, key) for key in CALIBRATED_KEYS}
        try:
            self._find_channel_order()
            if settings.build == "matrix":
                self._find_orientation()
            answers = {key: getattr(settings, key) for key in CALIBRATED_KEYS}
            changes = {key: value for key, value in answers.items() if value != original[key]}
            if changes:
                self._confirm_answers()
                self._store_changes(changes)
        except CalibrationError:
            for key, value in original.items():
                setattr(settings, key, value)
            raise
        finally:
            self._show_pattern(None)
            self._leds.apply_settings(settings)

    def _find_channel_order(self) -> None:
        """Only the right channel count lights all pixels alike, so red also finds an RGBW chain."""
        present = self._settings.pixel_order
        candidates = [present]
        for order in CHANNEL_ORDERS:
            if (len(order), order.index("r")) not in [(len(c), c.index("r")) for c in candidates]:
                candidates.append(order)
        self._ask_question("pixel_order", candidates, "every pixel red", "r")
        order = self._settings.pixel_order
        swapped = "".join([{"g": "b", "b": "g"}.get(channel, channel) for channel in order])
        self._ask_question("pixel_order", (order, swapped), "every pixel green", "g")
        if "w" in order:
            print("These pixels have a fourth, white channel. It stays dark.")

    def _find_orientation(self) -> None:
        settings = self._settings
        present = {key: getattr(settings, key) for key in CALIBRATED_KEYS}
        settings.matrix_rotation = 0
        for key, rows, description in ORIENTATION_QUESTIONS:
            values = SCHEMAS[key][1] if SCHEMAS[key][0] == "choice" else (False, True)
            index = values.index(present[key])
            self._ask_question(key, values[index:] + values[:index], description, "g", rows)

    def _ask_question(
        self,
        key: str,
        candidates: Sequence[Any],
        description: str,
        channel: str,
        rows: Sequence[Layout] | None = None,
    ) -> None:
        """Set `key` to the candidate at which ROLL is pressed."""
        self._pause_until_released()
        print(f"Press ROLL when you see {description}.")
        for index in range(QUESTION_TIMEOUT_MS // (CANDIDATE_MS + PAUSE_MS)):
            setattr(self._settings, key, candidates[index % len(candidates)])
            self._show_pattern(channel, rows)
            if self._wait_for_button(True, CANDIDATE_MS):
                return
            self._show_pattern(None)
            if self._wait_for_button(True, PAUSE_MS):
                return
        raise CalibrationError(
            f"ROLL was not pressed for {description}; if that never showed, check the pixels' wires"
        )

    def _confirm_answers(self) -> None:
        self._pause_until_released()
        print("To store these answers, hold ROLL until every pixel is blue, and then let go.")
        self._leds.apply_settings(self._settings)
        self._leds.show_frame(TREE | PIP_MASKS[5])  # a preview of the result
        is_pressed = self._wait_for_button(True, QUESTION_TIMEOUT_MS)
        if is_pressed and not self._wait_for_button(False, MIN_CONFIRM_MS):
            self._show_pattern("b")
            if self._wait_for_button(False, MAX_CONFIRM_MS - MIN_CONFIRM_MS):
                return
        raise CalibrationError("the answers were not confirmed")

    def _store_changes(self, changes: dict[str, Any]) -> None:
        try:
            update_settings_file(changes)
        except (OSError, ValueError) as error:
            raise CalibrationError(f"{SETTINGS_PATH} cannot be updated ({error})")  # noqa: B904
        print(f"Stored in {SETTINGS_PATH}: {', '.join(sorted(changes))}.")

    def _show_pattern(self, channel: str | None, rows: Sequence[Layout] | None = None) -> None:
        """Light `channel` of the pixels that are not None in `rows`, or of every pixel."""
        order = self._settings.pixel_order
        lit, dark = bytes([CHANNEL_LEVEL if c == channel else 0 for c in order]), bytes(len(order))
        layout = to_chain_order(rows, self._settings) if rows else range(self._pixel_count)
        data = b"".join([dark if entry is None else lit for entry in layout])
        # The padding clears the end of an RGBW chain, which three channels do not reach.
        self._leds.send_data(data + bytes(len("rgbw") * self._pixel_count - len(data)))

    def _pause_until_released(self) -> None:
        """Wait for PAUSE_MS with ROLL open, so that a double press cannot answer two questions."""
        self._show_pattern(None)
        start_ticks = ticks_ms()
        while self._wait_for_button(True, PAUSE_MS):
            if ticks_diff(ticks_ms(), start_ticks) > MAX_CONFIRM_MS:
                raise CalibrationError("ROLL is stuck, or was pressed without a pause")

    def _wait_for_button(self, closed: bool, timeout_ms: int) -> bool:
        """Return whether ROLL was in the state `closed` within `timeout_ms`."""
        start_ticks = ticks_ms()
        while ticks_diff(ticks_ms(), start_ticks) < timeout_ms:
            if self._button.value() != closed:  # a closed contact reads 0
                sleep_us(SETTLE_US)
                if self._button.value() != closed:
                    return True
            idle()
        return False
