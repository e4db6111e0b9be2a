"""Drives `Application` without hardware: sends button events and records LED and tone output."""

from leaffall.rules import undo
from leaffall.rules.app_state import AppState
from leaffall.rules.game import Game
from leaffall.rules.plain_game import PlainGame
from leaffall.rules.snapshot import Snapshot
from leaffall.saving.envelope import decode_save, encode_save
from leaffall.saving.framing import SAVE_NAME
from leaffall.saving.restore_store import IDLE_SLOTS, PACED_SLOTS
from leaffall.settings import Settings
from leaffall.ui import panel
from leaffall.ui.screens import create_screen
from leaffall_desktop import scenario
from leaffall_desktop.portable import messages
from leaffall_desktop.portable.simulator import POWER, Simulator

LED_MASK = (1 << panel.LED_BIT_COUNT) - 1
PICTURE_MASK = (1 << panel.SEASON_SHIFT) - 1
SETTLE_LINE = "wait 8s"


def create_state(game, record=0, sound=True):
    """Return an `AppState` with `game` active and an empty undo history."""
    state = AppState(Snapshot().with_game(game).with_record(game.players, record), sound)
    # A PlainGame is given its description when the application loads it.
    return state if isinstance(game, PlainGame) else state.apply_house_rules(Settings())


def count_undo_steps(state):
    history, count = state.history, 0
    while undo.get_last_cause(history) is not None:
        history, *_ = undo.revert_last_step(history, b"")
        count += 1
    return count


def get_idle_frame(state):
    return create_screen(state.game).get_idle_frame()


def build_save_files(game, **options):
    state = create_state(game, **options)
    return {"saves/game": encode_save(state, get_idle_frame(state))}


def read_saved_state(board):
    return decode_save(board.files["saves/game"]) if "saves/game" in board.files else AppState()


class AppDriver(Simulator):
    def __init__(self, initial=None, seed=1, house_rules=None):
        """`initial` is a `Game`, an `AppState` or an encoded save."""
        super().__init__(seed, house_rules)
        self.output_log = []  # (time_ms, leds, tone) at each change
        self.on_update = self._record_output
        initial = create_state(initial) if isinstance(initial, Game) else initial
        if initial:
            self.storage.write(
                SAVE_NAME, encode_save(initial) if isinstance(initial, AppState) else initial
            )
        self.apply_event(POWER, 0)

    @property
    def state(self):
        return self.app.state

    @property
    def game(self):
        return self.app.game

    @property
    def undo_count(self):
        return count_undo_steps(self.state)

    @property
    def leds(self):
        return self.app.frame & LED_MASK

    @property
    def idle_frame(self):
        """The current mode's frame without any animation or ready blink."""
        return self.app.idle_frame & PICTURE_MASK

    @property
    def status_text(self):
        return " ".join(messages.get_status(self.app))

    @property
    def setup_field(self):
        """The current set-up field, or None outside set-up mode."""
        return self.app.open_setup and self.app.open_setup[1]

    def run_lines(self, *lines):
        for event in scenario.parse_scenario("\n".join(lines)).events:
            self.apply_event(*event)
        return self

    def press_and_settle(self, button, count=1):
        """Press `button` `count` times, waiting after each until any animation has ended."""
        return self.run_lines(*[f"press {button}", SETTLE_LINE] * count)

    def tap(self, count=1, button="roll"):
        return self.run_lines(*[f"press {button}", "wait 100ms"] * count)

    def accept_field(self, count=1):
        return self.run_lines(*["hold roll 1s", "wait 200ms"] * count)

    def open_setup(self):
        return self.run_lines("hold back 2.1s", "wait 200ms")

    def confirm_setup(self):
        return self.run_lines("press hooray", "wait 1s")

    def select_game(self, game):
        """In set-up's first field, tap on to a class's game or a title: as it was, if running."""
        title = {PlainGame: "Plain die"}.get(game) or getattr(game, "NAME", game)
        for _ in range(50):
            if self.status_text.startswith(f"Set-up: {title}"):
                return self
            self.tap()
        raise LookupError(f"set-up does not offer {title!r}")

    def switch_game(self, game):
        return self.open_setup().select_game(game).confirm_setup()

    def get_outputs_since(self, ms):
        return [
            (time_ms - ms, leds, tone) for time_ms, leds, tone in self.output_log if time_ms >= ms
        ]

    def _record_output(self):
        output = self.leds, self.app.tone
        if not self.output_log or self.output_log[-1][1:] != output:
            self.output_log.append((self.now, *output))


def build_full_save_files(game):
    """Return every restore point, and a save with a full undo history and `game` active."""
    driver = AppDriver()
    while len(driver.storage.files) <= len(IDLE_SLOTS + PACED_SLOTS):
        driver.press_and_settle("roll", 6).run_lines("wait 1min")
    state = driver.state.push_step(undo.CAUSE_SETUP, driver.state.snapshot.with_game(game))
    files = driver.storage.files | {"game": encode_save(state, get_idle_frame(state))}
    return {f"saves/{name}": data for name, data in files.items()}
