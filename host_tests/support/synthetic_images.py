"""Minimal UF2 files, with only the data that Leaffall searches for in a MicroPython image."""

import struct
from itertools import batched

from leaffall_desktop.pico import uf2
from leaffall_desktop.pico.boards import BOARDS, RP2350
from leaffall_desktop.pico.filesystem import BLOCK_SIZE
from leaffall_desktop.pico.micropython_image import FLASH_ADDRESS

ABSOLUTE_FAMILY_ID = 0xE48BFF57
FAMILY_ID_FLAG = 0x2000
END_MAGIC = b"0o\xb1\n"
PAGE_COUNT = 3


def create_block(address, number, total, family_id, page):
    header = uf2.START_MAGIC, FAMILY_ID_FLAG, address, uf2.PAGE_SIZE, number, total, family_id
    return uf2.Block(*header, page, END_MAGIC)


ERRATUM_BLOCK = create_block(0x10FFFF00, 0, 2, ABSOLUTE_FAMILY_ID, b"")


def get_machine_name(board_name):
    chip = "RP2350" if BOARDS[board_name].family_id == RP2350 else "RP2040"
    return f"Raspberry Pi {BOARDS[board_name].name} with {chip}"


def pack_block_device(name_offset, address, size):
    return struct.pack("<H2sIII", 7, b"MP", FLASH_ADDRESS + name_offset, address, size)


def write_image(directory, board_name, version="1.29.0", machine_name=None, **layout):
    """`layout` overrides the board's `filesystem_address` and `block_count`."""
    board = BOARDS[board_name]._replace(**layout)
    family_id = board.family_id
    machine_name = machine_name or get_machine_name(board_name)
    strings = "ROMFS", "MicroPython", f"3.4.0; MicroPython v{version}", machine_name
    payload = "\0".join(strings).encode() + b"\0"
    payload += pack_block_device(payload.index(b"ROMFS"), FLASH_ADDRESS + 0x80000, BLOCK_SIZE)
    payload += pack_block_device(
        payload.index(b"MicroPython"), board.filesystem_address, board.block_count * BLOCK_SIZE
    )
    # The padding makes "_boot.py" span two blocks.
    payload = payload.ljust(uf2.PAGE_SIZE - 4, b"\0") + b"_boot.py\0main.py\0"
    payload = payload.ljust(PAGE_COUNT * uf2.PAGE_SIZE, b"\0")
    blocks = [ERRATUM_BLOCK] if family_id == RP2350 else []
    for number, page in enumerate(batched(payload, uf2.PAGE_SIZE, strict=True)):
        address = FLASH_ADDRESS + uf2.PAGE_SIZE * number
        blocks.append(create_block(address, number, PAGE_COUNT, family_id, bytes(page)))
    image_path = directory / f"{board_name}-{version}.uf2"
    image_path.write_bytes(uf2.pack_blocks(blocks))
    return image_path


def extract_payload(uf2_data):
    return uf2.join_payloads(uf2.parse_blocks(uf2_data))
