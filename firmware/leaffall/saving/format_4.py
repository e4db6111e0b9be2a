"""The current format, of the save and of restore points. It is independent of the games."""

import struct

from ..rules.app_state import AppState
from ..rules.snapshot import GAME_SIZE, parse_snapshot

# a point's sequence number or the save's frame, sound, snapshot size, undo history size
HEADER_LAYOUT = "<IBBH"
HEADER_SIZE = struct.calcsize(HEADER_LAYOUT)


def encode_body(state: AppState, number: int) -> bytes:
    snapshot, history = state.snapshot.data, state.history
    header = struct.pack(HEADER_LAYOUT, number, state.sound, len(snapshot), len(history))
    redo_sections = [bytes([len(faces)]) + faces for faces in state.redo_faces]
    return b"".join([header, snapshot, history] + redo_sections)


def decode_body(body: bytes) -> tuple[AppState, int]:
    if len(body) < HEADER_SIZE:
        raise ValueError(f"save is truncated: body size={len(body)}")
    number, sound, snapshot_size, history_size = struct.unpack_from(HEADER_LAYOUT, body)
    history_offset = HEADER_SIZE + snapshot_size
    redo_offset = history_offset + history_size
    snapshot = parse_snapshot(body[HEADER_SIZE:history_offset])
    redo_faces, _ = split_sections(body[redo_offset:], snapshot_size // GAME_SIZE)
    history = body[history_offset:redo_offset]
    return AppState(snapshot, bool(sound), history, redo_faces), number


def split_sections(data: bytes, count: int) -> tuple[tuple[bytes, ...], bytes]:
    """Return `count` sections, each of which follows its one-byte length, and the remainder."""
    sections: list[bytes] = []
    for _ in range(count):
        if not data:
            raise ValueError(f"save is truncated: {len(sections)} of {count} sections")
        sections.append(data[1 : 1 + data[0]])
        data = data[1 + data[0] :]
    return tuple(sections), data
