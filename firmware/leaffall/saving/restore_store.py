"""The restore points, each in its own file. A method reads or writes one file at most."""

from ..rules.app_state import AppState
from ..rules.house_rules import HouseRules
from ..rules.snapshot import Snapshot
from .envelope import decode_file, encode_point
from .save_manager import Storage

# A slot is a file's name. Each kind of point has its own, so that neither can evict the other.
# The directories are small, because littlefs takes 20 ms to compact eleven files and 8 ms for five.
IDLE_SLOTS = (
    [f"restore/{number}" for number in range(1, 7)]
    + [f"restore-2/{number}" for number in range(7, 12)]
    + [f"restore-3/{number}" for number in range(12, 17)]
)
PACED_SLOTS = [f"paced/{number}" for number in range(7, 12)]
POINT_DIRECTORIES = ("restore", "restore-2", "restore-3", "paced")
POWER_ON_FLAG = 1 << 29  # in a file's sequence number


class RestorePoint:
    """Holds its state encoded, because the decoded points would not fit the Pico W's heap."""

    def __init__(self, state: AppState, slot: str = "", number: int = 0) -> None:
        self.slot = slot
        self.sequence_number = number & ~POWER_ON_FLAG  # higher if newer
        self.power_on_flag = number & POWER_ON_FLAG
        self.contents = state.snapshot.data, state.sound  # what makes two points differ
        self.game_index = state.snapshot.game_index
        self.redo_faces = state.active_redo_faces
        self.is_outdated = False  # its game's dice have changed, so it is not offered

    @property
    def is_idle(self) -> bool:
        return self.slot in IDLE_SLOTS

    def is_same_as(self, other: "RestorePoint") -> bool:
        return self.contents == other.contents and self.is_outdated == other.is_outdated

    def decode_state(self) -> AppState:
        snapshot, sound = self.contents
        return AppState(Snapshot(snapshot), sound).with_redo_faces(self.redo_faces)


class RestoreStore:
    def __init__(self, storage: Storage, house_rules: HouseRules) -> None:
        self._storage = storage
        self._house_rules = house_rules
        self._points: dict[str, RestorePoint] = {}  # by slot
        self._unread_slots = IDLE_SLOTS + PACED_SLOTS
        self._unwritten_slots: set[str] = set()
        # The slot of the last added point, and what it held before.
        self._replaced: tuple[str, RestorePoint | None] | None = None

    def read_next_slot(self) -> bool:
        """Return False if all have been read, which must come before any change."""
        if not self._unread_slots:
            return False
        slot = self._unread_slots.pop()
        try:
            data = self._storage.read(slot)
            if data is None and slot.startswith("restore-2/"):
                data = self._storage.read(slot.replace("-2", ""))  # where release 3.0 wrote it
            stored, number = decode_file(data or b"")
            state = stored.apply_house_rules(self._house_rules)
            self._points[slot] = point = RestorePoint(state, slot, number)
            point.is_outdated = state is not stored and state.game.face != stored.game.face
        except (OSError, ValueError):
            pass  # missing, damaged or unreadable, so the slot is free
        return True

    def write_next_slot(self) -> bool:
        """Return False if no slot has changed."""
        if not self._unwritten_slots:
            return False
        slot, data = self._unwritten_slots.pop(), b""
        if point := self._points.get(slot):
            data = encode_point(point.decode_state(), point.sequence_number | point.power_on_flag)
        try:
            self._storage.write(slot, data)
        except OSError:
            pass  # the save reports failing storage
        return True

    def add_point(self, state: AppState, slots: list[str], power_on_flag: int) -> None:
        """Replace an equal point among `slots`, or else fill a free one or replace the oldest."""
        point, newest_first = RestorePoint(state, number=power_on_flag), self._sort_newest_first()
        used = [other.slot for other in newest_first if other.slot in slots]
        equal = [slot for slot in used if self._points[slot].is_same_as(point)]
        free = [slot for slot in reversed(slots) if slot not in used]
        point.slot = slot = (equal or free or used)[-1]
        self._replaced = slot, self._points.get(slot)
        if equal:
            point.power_on_flag &= self._points[slot].power_on_flag
            if (
                slot == newest_first[0].slot
                and point.power_on_flag == newest_first[0].power_on_flag
            ):
                return
        point.sequence_number = newest_first[0].sequence_number + 1 if newest_first else 1
        self._points[slot] = point
        self._unwritten_slots.add(slot)

    def revert_last_point(self) -> None:
        if self._replaced:
            slot, point = self._replaced
            self._points.pop(slot, None)
            if point:
                self._points[slot] = point
            self._unwritten_slots.add(slot)

    def add_redo_face(self, game_index: int, face: int) -> None:
        """Make this roll come again after each point that it is the first to follow."""
        for slot, point in self._points.items():
            if point.game_index == game_index and not (point.redo_faces or point.is_outdated):
                point.redo_faces = bytes([face])
                self._unwritten_slots.add(slot)

    def list_points(self, present: AppState | None) -> list[RestorePoint]:
        """Return the distinct points that differ from `present`, in the gesture's order.

        That is the newest, the newest idle one, and then the others from the newest. An idle point
        from a minute's break comes before one from power-on, which a child makes with the switch.
        """
        seen = [RestorePoint(present).contents] if present else []
        newest_first = [
            point
            for point in self._sort_newest_first()
            if point.contents not in seen and not point.is_outdated
        ]
        idle = [point for point in newest_first if point.is_idle]
        after_break = [point for point in idle if not point.power_on_flag]
        points = []
        for point in newest_first[:1] + after_break[:1] + idle[:1] + newest_first:
            if point.contents not in seen:
                seen.append(point.contents)
                points.append(point)
        return points

    def _sort_newest_first(self) -> list[RestorePoint]:
        return sorted(self._points.values(), key=lambda point: -point.sequence_number)
