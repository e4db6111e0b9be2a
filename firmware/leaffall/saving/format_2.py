"""Decodes format 2, a save, and format 3, a restore point that contains such a save."""

import struct

from ..rules.app_state import AppState
from ..rules.snapshot import MAX_FIELDS, parse_snapshot
from ..rules.undo import TRAILER_SIZE, convert_history, parse_trailer
from .format_4 import split_sections

# For each game: where it starts, how many of its fields still exist, and where its records are.
GAME_EXTENTS = ((1, 6, 7), (11, 4, 15), (19, 3, 23))
RECORDS_SIZE = 4
GAME_COUNTS = {19: 2, 27: 3}  # by the size of the snapshot
# sequence number, two unused values, size of the active game's redo faces, size of the save
POINT_LAYOUT = "<IHBBH"


def decode_body(body: bytes) -> AppState:
    state, snapshot, data = _decode_state(body)
    history = b""
    while any(trailer := data[:TRAILER_SIZE]):  # each is in front of its delta; zeros are padding
        end = TRAILER_SIZE + parse_trailer(trailer)[2]
        history, data = history + data[TRAILER_SIZE:end] + trailer, data[end:]
    history = convert_history(history, snapshot, _convert_snapshot, keeps_all=True)
    return state.replace(history=history)


def decode_point(body: bytes) -> tuple[AppState, int]:
    """Return the state, without its undo history, and the sequence number."""
    faces_offset = struct.calcsize(POINT_LAYOUT)
    if len(body) < faces_offset:
        raise ValueError(f"save is truncated: body size={len(body)}")
    sequence_number, _, _, face_count, _ = struct.unpack_from(POINT_LAYOUT, body)
    save_offset = faces_offset + face_count
    state, _, _ = _decode_state(body[save_offset:])
    return state.with_redo_faces(body[faces_offset:save_offset]), sequence_number


def _decode_state(body: bytes) -> tuple[AppState, bytes, bytes]:
    """Return the state without a history, the snapshot as it is stored, and the stored deltas."""
    if len(body) < 3 or GAME_COUNTS.get(body[2]) != body[1] or len(body) < 3 + body[2]:
        raise ValueError(f"unknown game in save: header={body[:3]!r}")
    sound, game_count = body[0], body[1]
    sections, deltas = split_sections(body[2:], 1 + game_count)
    snapshot = parse_snapshot(_convert_snapshot(sections[0]))
    return AppState(snapshot, bool(sound), b"", sections[1:]), sections[0], deltas


def _convert_snapshot(data: bytes) -> bytes:
    if len(data) not in GAME_COUNTS:
        raise ValueError(f"invalid undo step in save: snapshot size={len(data)}")
    parts = [data[:1]]
    for start, field_count, records_start in GAME_EXTENTS[: GAME_COUNTS[len(data)]]:
        parts += [
            data[start : start + field_count],
            bytes(MAX_FIELDS - field_count),
            data[records_start : records_start + RECORDS_SIZE],
        ]
    return b"".join(parts)
