"""The UF2 file format."""

import struct
from typing import NamedTuple

BLOCK_STRUCT = struct.Struct("<8sIIIIII476s4s")
START_MAGIC = b"UF2\nWQ]\x9e"
PAGE_SIZE = 256


class Block(NamedTuple):
    """The fields of BLOCK_STRUCT."""

    start_magic: bytes
    flags: int
    address: int
    payload_size: int
    block_number: int
    total_blocks: int
    family_id: int
    data: bytes
    end_magic: bytes


def parse_blocks(data: bytes) -> list[Block]:
    """Return the complete blocks in `data`, ignoring a truncated last one."""
    complete_size = len(data) - len(data) % BLOCK_STRUCT.size
    return [Block(*fields) for fields in BLOCK_STRUCT.iter_unpack(data[:complete_size])]


def pack_blocks(blocks: list[Block]) -> bytes:
    return b"".join(BLOCK_STRUCT.pack(*block) for block in blocks)


def join_payloads(blocks: list[Block]) -> bytes:
    return b"".join(block.data[: block.payload_size] for block in blocks)
