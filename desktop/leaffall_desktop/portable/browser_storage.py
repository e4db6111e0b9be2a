"""The firmware's `Storage`, implemented by the page's storage.js."""

import json

from leaffall.annotations import Any, Callable
from leaffall.saving.envelope import decode_file
from leaffall.saving.framing import SAVE_NAME
from leaffall.saving.restore_store import POINT_DIRECTORIES


class BrowserStorage:
    """`call_storage` answers synchronously, in JSON.

    No call raises: storage.js keeps each write in memory until it commits.
    """

    def __init__(self, call_storage: Callable[..., str]) -> None:
        self.source_name = ""  # if set, writes copy that file's state, and so keep its time
        self._call_storage = call_storage
        self._point_times: dict[str, int] = {}  # of overwritten points, which may return

    def read(self, name: str) -> bytes | None:
        text = self._call_operation("read", name)
        try:
            return None if text is None else bytes.fromhex(text)
        except ValueError:
            return b""  # an invalid save, which the firmware quarantines

    def write(self, name: str, data: bytes) -> None:
        """A restore point keeps the time at which its state was saved, at every rewrite too."""
        time_ms = self.get_time_ms(self.source_name)
        if name.split("/")[0] in POINT_DIRECTORIES:
            self._point_times[_identify_point(self.read(name))] = self.get_time_ms(name)
            time_ms = time_ms or self.get_time_ms(SAVE_NAME)
            time_ms = self._point_times.get(_identify_point(data), time_ms)
        self._call_operation("write", name, data.hex(), str(time_ms))

    def rename(self, name: str, new_name: str) -> None:
        self._call_operation("write", new_name, self._call_operation("read", name))
        self.delete(name)

    def list_names(self) -> list[str]:
        return list(self._call_operation("listNames"))

    def delete(self, name: str) -> None:
        self._call_operation("write", name, None)

    def get_time_ms(self, name: str) -> int:
        """Return the file's Unix time, or 0 if that is unknown."""
        return int(self._call_operation("getTimeMs", name) or 0)

    def get_status(self) -> str:
        """Return "ok", "failing", or "unread" if it fails and may hold files not yet read."""
        return str(self._call_operation("getStatus"))

    def _call_operation(self, operation: str, *args: str | None) -> Any:
        return json.loads(self._call_storage(operation, *args))


def _identify_point(data: bytes | None) -> str:
    try:
        state, sequence_number = decode_file(data or b"")
    except ValueError:
        return ""
    return f"{sequence_number} {state.game!r}"
