"""The undo history: a byte string of deltas, the newest last.

A delta is the range of an encoded snapshot that one step changed, as it was before, and then a
trailer. Deltas are read from the end, so cutting the start of the history drops the oldest.

A step that discards redo faces has another delta in front of its own, which holds those faces.
"""

from ..annotations import Callable

# A face was drawn or ROLL started a new game; any other press; set-up; restore.
CAUSE_ROLL, CAUSE_PLAY, CAUSE_SETUP, CAUSE_RESTORE = range(4)

# The trailer is big-endian: 2 bits for the cause, 7 for the range's offset and 7 for its length.
TRAILER_SIZE = 2
OFFSET_SHIFT, CAUSE_SHIFT = 7, 14
MAX_SNAPSHOT_SIZE = FIELD_MASK = 0x7F
FACES_OFFSET = MAX_SNAPSHOT_SIZE  # marks a delta of redo faces; no snapshot has a byte there


def create_delta(before: bytes, after: bytes, cause: int) -> bytes:
    """Return the delta that leads from `after` back to `before`, even if they are equal."""
    offsets = [offset for offset in range(len(before)) if before[offset] != after[offset]] or [0]
    return _append_trailer(before[offsets[0] : offsets[-1] + 1], cause, offsets[0])


def create_faces_delta(faces: bytes) -> bytes:
    return _append_trailer(faces[:FIELD_MASK], CAUSE_SETUP, FACES_OFFSET)


def parse_trailer(data: bytes) -> tuple[int, int, int]:
    """Return the cause, the offset and the length."""
    trailer = int.from_bytes(data, "big")
    return trailer >> CAUSE_SHIFT, trailer >> OFFSET_SHIFT & FIELD_MASK, trailer & FIELD_MASK


def get_last_cause(history: bytes) -> int | None:
    """Return None if `history` does not end with a whole delta."""
    cause, _, length = parse_trailer(history[-TRAILER_SIZE:])
    return cause if len(history) >= length + TRAILER_SIZE else None


def revert_last_step(history: bytes, after: bytes) -> tuple[bytes, bytes, bytes | None]:
    """Return the history and the encoded snapshot before the last step, and any faces it lost."""
    history, offset, old = _pop_delta(history)
    before = after[:offset] + old + after[offset + len(old) :]
    earlier_history, earlier_offset, faces = _pop_delta(history)
    if earlier_offset == FACES_OFFSET:
        return earlier_history, before, faces
    return history, before, None


def convert_history(
    history: bytes, snapshot: bytes, convert: Callable[[bytes], bytes], keeps_all: bool = False
) -> bytes:
    """Return the history that ends at `snapshot`, with `convert` applied to each of its snapshots.

    A step that `convert` has emptied is dropped, unless `keeps_all`. A ValueError ends the history.
    """
    converted, after = b"", convert(snapshot)
    while (cause := get_last_cause(history)) is not None:
        history, earlier, faces = revert_last_step(history, snapshot)
        try:
            before = convert(earlier)
        except ValueError:
            break
        if before != after or earlier == snapshot or keeps_all:
            faces_delta = b"" if faces is None else create_faces_delta(faces)
            converted = faces_delta + create_delta(before, after, cause) + converted
        snapshot, after = earlier, before
    return converted


def _append_trailer(old: bytes, cause: int, offset: int) -> bytes:
    trailer = cause << CAUSE_SHIFT | offset << OFFSET_SHIFT | len(old)
    return old + trailer.to_bytes(TRAILER_SIZE, "big")


def _pop_delta(history: bytes) -> tuple[bytes, int, bytes]:
    """Return the history without its last delta, and that delta's offset and range."""
    if get_last_cause(history) is None:
        return history, 0, b""
    _, offset, length = parse_trailer(history[-TRAILER_SIZE:])
    start = len(history) - TRAILER_SIZE - length
    return history[:start], offset, history[start:-TRAILER_SIZE]
