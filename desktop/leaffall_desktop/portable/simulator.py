"""The application with a caller-controlled clock, seeded dice and in-memory storage."""

from leaffall.annotations import Callable, Sequence
from leaffall.saving.save_manager import SaveManager
from leaffall.settings import Settings
from leaffall.ui.application import Application

WAIT, DOWN, UP, POWER = "wait", "down", "up", "power"


class MemoryStorage:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        return self.files.get(name)

    def write(self, name: str, data: bytes) -> None:
        self.files[name] = data

    def rename(self, name: str, new_name: str) -> None:
        self.files[new_name] = self.files.pop(name)

    def list_names(self) -> list[str]:
        return list(self.files)


class Simulator:
    def __init__(self, seed: int, settings: Settings | None = None) -> None:
        self.now = 0  # in ms
        self.storage = MemoryStorage()
        self.on_update: Callable[[], None] = lambda: None  # called when the frame may have changed
        self._settings = settings or Settings()
        self._rng_state = seed
        self._held = [False, False, False]
        self.app = self._create_application()
        self._finish_update()

    def apply_event(self, event: str, value: int) -> None:
        """`value` is the ms of WAIT, or the button of DOWN and UP."""
        if event == WAIT:
            self._advance_time(value)
            return
        if event == POWER:
            self.app = self._create_application()
        else:
            self._held[value] = event == DOWN
            self.app.set_contact(value, event == DOWN)
        self._finish_update()

    def _finish_update(self) -> None:
        self.on_update()
        while self.app.run_job():
            pass

    def _advance_time(self, ms: int) -> None:
        while ms:
            elapsed_ms = min(ms, self.app.deadline_ms or ms)
            self.app.advance_time(elapsed_ms)
            self.now += elapsed_ms
            ms -= elapsed_ms
            self._finish_update()

    def _create_application(self) -> Application:
        self.saves = SaveManager(self.storage)
        return Application(self.saves, self._choose_face, self._settings, held=self._held)

    def _choose_face(self, faces: Sequence[int]) -> int:
        # A linear congruential generator, because `random` differs between CPython and MicroPython.
        self._rng_state = (self._rng_state * 6364136223846793005 + 1442695040888963407) % 2**64
        return faces[(self._rng_state >> 33) % len(faces)]
