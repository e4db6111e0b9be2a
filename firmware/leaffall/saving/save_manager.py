"""Loads and stores the save, and never overwrites one that it could not decode."""

from ..annotations import Protocol
from ..rules.app_state import AppState
from .envelope import decode_save, encode_save
from .framing import SAVE_NAME


class Storage(Protocol):
    """Named byte strings. Writes and renames are atomic; any call may raise OSError."""

    def read(self, name: str) -> bytes | None: ...
    def write(self, name: str, data: bytes) -> None: ...
    def rename(self, name: str, new_name: str) -> None: ...
    def list_names(self) -> list[str]: ...


MAX_READ_ATTEMPTS = 3  # at power-on; then one attempt at each of as many steps

# What is known about the stored save.
WRITABLE, UNREAD, INVALID = 0, 1, 2


class SaveManager:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.is_failing = False
        self.was_rejected = False  # the save could not be used; cleared by the next store_state
        self._status = UNREAD
        self._failed_read_count = 0

    def load_state(self) -> AppState:
        """Return the saved state, or the default state if there is no usable save."""
        if self._status == INVALID:
            return AppState()
        for _ in range(MAX_READ_ATTEMPTS):
            try:
                return self._read_state() or AppState()
            except OSError:
                self._status, self.is_failing = UNREAD, True
        return AppState()

    def store_state(self, state: AppState, frame: int) -> AppState:
        """Return the state to continue with: `state`, or the save if it has become readable."""
        self.was_rejected = False
        try:
            saved = self._retry_read() if self._status == UNREAD else None
            if saved:
                return saved
            if self._status == INVALID:
                self._quarantine_save()
            self.storage.write(SAVE_NAME, encode_save(state, frame))
            self.is_failing = False
        except OSError:
            self.is_failing = True
        return state

    def mark_invalid(self) -> None:
        """Ignore the save. It is quarantined only when there is a new state to store."""
        self._status, self.was_rejected = INVALID, True

    def _read_state(self) -> AppState | None:
        data = self.storage.read(SAVE_NAME)
        self._status, self.is_failing = WRITABLE, False
        try:
            return None if data is None else decode_save(data)
        except ValueError:
            self._quarantine_save()
            return None

    def _retry_read(self) -> AppState | None:
        try:
            return self._read_state()
        except OSError:
            self._failed_read_count += 1
            if self._failed_read_count <= MAX_READ_ATTEMPTS:
                raise
            self.mark_invalid()
            return None

    def _quarantine_save(self) -> None:
        self._status = INVALID  # stays so if the storage raises
        names = self.storage.list_names()
        number = 1
        while f"{SAVE_NAME}.aside{number}" in names:
            number += 1
        if SAVE_NAME in names:
            self.storage.rename(SAVE_NAME, f"{SAVE_NAME}.aside{number}")
            self.was_rejected = True
        self._status = WRITABLE
