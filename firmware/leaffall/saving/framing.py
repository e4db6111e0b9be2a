"""What surrounds the body of every file: the magic, the format number and the CRC-32."""

import struct
from binascii import crc32

SAVE_NAME = "game"
MAGIC = b"LEAF"
BODY_OFFSET, CRC_SIZE = len(MAGIC) + 1, 4
CURRENT_FORMAT = 4


def add_header_and_crc(format_number: int, body: bytes) -> bytes:
    data = MAGIC + bytes([format_number]) + body
    return data + struct.pack("<I", crc32(data))


def extract_body(data: bytes) -> tuple[int, bytes]:
    """Return the format number and the body. Raises ValueError for a damaged file."""
    if len(data) < BODY_OFFSET + CRC_SIZE:
        raise ValueError(f"save is truncated: size={len(data)}")
    format_number, body = data[len(MAGIC)], data[BODY_OFFSET:-CRC_SIZE]
    if data != add_header_and_crc(format_number, body):
        raise ValueError("save has a wrong magic or CRC")
    return format_number, body


def extract_stored_frame(save: bytes) -> int:
    """Return the frame that shows the saved game, without decoding the game. 0 if it has none."""
    format_number, body = extract_body(save)
    return int.from_bytes(body[:4], "little") if format_number == CURRENT_FORMAT else 0
