"""The main loop: show the application's frame, sleep, and pass it the contacts and the time."""

import gc
import random  # seeds itself from the ring oscillator's noise
from time import ticks_add, ticks_diff, ticks_ms, ticks_us

from ..annotations import Callable, TicksMs
from ..saving.restore_store import POINT_DIRECTORIES
from ..saving.save_manager import SaveManager
from ..ui.application import Application
from ..ui.panel import BUTTONS
from .board import Board
from .button_edges import Actions
from .contact_reader import ContactReader
from .power import Power
from .sleep import Sleeper

# Both flash operations mask the IRQs, and so does a refresh of the pixels.
MIN_ERASE_US = 25_000  # a longer job is taken to have erased a block
MAX_OTHER_MASK_US = 4000  # a page program takes 3 ms at worst, and the matrix 1.9 ms


class Device:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.power = Power()
        self.has_had_input = False  # since `start_application`
        self._buttons = board.buttons
        self._contacts = ContactReader(self._buttons)
        self._sleeper = Sleeper(self._buttons.edges, self.power)
        self.saves = SaveManager(board.storage)
        self.leds = board.get_leds()
        self._buzzer = board.buzzer
        self._press_actions: dict[int, Actions] = {}  # by button
        self._app_ticks = board.start_ticks  # the time that the application has reached
        # A new directory takes an erase, which the first save would otherwise add to its own.
        self._unmade_directories = [""] + list(POINT_DIRECTORIES)

    def start_application(self) -> Application:
        self.has_had_input = False
        app = Application(
            self.saves,
            random.choice,
            self.board.settings,
            held=self._buttons.held,
            is_battery_low=self.power.is_battery_low,
            has_settings_error=bool(self.board.settings_error),
        )
        self._collected_state = app.state
        self._update_outputs(app)
        return app

    def discard_input(self) -> None:
        self._buttons.discard_edges()
        self._contacts = ContactReader(self._buttons)
        self._app_ticks = ticks_ms()

    def run_loop(self, app: Application, is_done: Callable[[], bool] = lambda: False) -> None:
        try:
            while not is_done():
                self._run_loop_iteration(app)
        finally:
            self.power.usb_port.attach()  # for the REPL

    def _run_loop_iteration(self, app: Application) -> None:
        self._update_outputs(app)
        start_ticks = ticks_us()
        has_used_flash = not self._buttons.edges and self._run_flash_job(app)
        job_us = ticks_diff(ticks_us(), start_ticks)
        self._contacts.report_masking(job_us if job_us > MIN_ERASE_US else MAX_OTHER_MASK_US)
        if not has_used_flash and not self._collect_garbage(app):
            is_sounding = bool(self._buzzer.tone)  # sleep would stop the PWM clock
            self._sleeper.wait_for_deadline(self._app_ticks, app.deadline_ms, is_sounding)
        self._dispatch_edges(app)
        self._advance_application(app, ticks_ms())

    def _run_flash_job(self, app: Application) -> bool:
        """Run one job, which erases one block at most. Return False if there is none."""
        if not self._unmade_directories:
            return app.run_job()
        self.board.storage.try_make_directory(self._unmade_directories.pop(0))
        return True

    def _collect_garbage(self, app: Application) -> bool:
        """Collect once after each step, so that those 20 ms do not delay the next press."""
        if app.state is self._collected_state or self._buttons.edges:
            return False
        self._collected_state = app.state
        gc.collect()
        return True

    def _dispatch_edges(self, app: Application) -> None:
        while change := self._contacts.read_change():
            button, closed, ticks = change
            if closed:
                # The step takes about 10 ms to compute, so its prepared first frame goes first.
                for action in self._press_actions.get(button, ()):
                    action()
            self._press_actions.clear()  # they were prepared for the state before this change
            self.has_had_input = True
            self.power.record_input()
            age_ms = ticks_diff(ticks_us(), ticks) // 1000
            self._advance_application(app, ticks_add(ticks_ms(), -age_ms))
            app.set_contact(button, closed)

    def _advance_application(self, app: Application, ticks: TicksMs) -> None:
        elapsed_ms = ticks_diff(ticks, self._app_ticks)
        if elapsed_ms > 0:
            self._app_ticks = ticks
            app.advance_time(elapsed_ms)

    def _update_outputs(self, app: Application) -> None:
        """Show the current frame and tone, and prepare the response to each button."""
        frame, leds = app.frame, self.leds
        leds.show_frame(frame)
        self._buzzer.set_tone(app.tone)
        self._press_actions.clear()
        for button in BUTTONS:
            mask = app.get_feedback_mask(button, frame)
            self._buttons.feedback[button] = leds.prepare_frame(frame | mask, mask) if mask else ()
            press_frame = app.get_press_frame(button)
            if press_frame is not None:
                changed_mask = (frame ^ press_frame) | mask
                self._press_actions[button] = leds.prepare_frame(press_frame, changed_mask)
