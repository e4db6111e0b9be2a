"""Encodes the save and the restore points, and decodes them from any format."""

from ..rules.app_state import AppState
from . import format_4
from .framing import BODY_OFFSET, CRC_SIZE, CURRENT_FORMAT, add_header_and_crc, extract_body

# Files are padded to these sizes, because replacing a file by a shorter one costs more flash wear.
# With littlefs's own tags, a save then fills two 256-byte flash pages, and a point one.
SAVE_SIZE, POINT_SIZE = 472, 128


def encode_save(state: AppState, frame: int = 0) -> bytes:
    """The next boot shows `frame` before it loads the application."""
    return _encode_file(format_4.encode_body(state, frame), SAVE_SIZE)


def encode_point(state: AppState, sequence_number: int) -> bytes:
    return _encode_file(format_4.encode_body(state, sequence_number), POINT_SIZE)


def decode_save(data: bytes) -> AppState:
    return decode_file(data)[0]


def decode_file(data: bytes) -> tuple[AppState, int]:
    """Return the state, and a restore point's sequence number or the save's frame.

    Raises ValueError for a file that is damaged, invalid or in an unknown format.
    """
    format_number, body = extract_body(data)
    if format_number == CURRENT_FORMAT:
        return format_4.decode_body(body)
    if format_number not in (1, 2, 3):
        raise ValueError(f"save is from a newer release: format={format_number}")
    from . import format_1, format_2

    if format_number == 3:
        return format_2.decode_point(body)
    return (format_1 if format_number == 1 else format_2).decode_body(body), 0


def _encode_file(body: bytes, min_size: int) -> bytes:
    padding = bytes(max(0, min_size - BODY_OFFSET - len(body) - CRC_SIZE))
    return add_header_and_crc(CURRENT_FORMAT, body + padding)
