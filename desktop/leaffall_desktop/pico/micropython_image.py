"""Validates a MicroPython UF2 image, and derives update, rescue and factory images from it."""

import io
import re
import struct
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from leaffall import MIN_MICROPYTHON_VERSION

from ..build import Files
from ..errors import UserError, read_limited_bytes
from . import uf2
from .boards import BOARDS, RP2040, RP2350, Board
from .filesystem import BLOCK_SIZE, build_filesystem_image
from .uf2 import PAGE_SIZE, Block

MAX_IMAGE_BYTES = 16_000_000
FLASH_ADDRESS = 0x10000000
SECTOR_SIZE = BLOCK_SIZE  # a littlefs block is one erase sector of the flash
RESCUE_MARKER = "RescueImage"  # replaces "MicroPython" in a rescue image's sys.version
# The start of the Pico SDK's binary_info_block_device_t: the type 7 and MicroPython's tag, then
# three words: a pointer to the name, the address and the size in bytes.
BLOCK_DEVICE_PATTERN = re.compile(rb"\x07\x00MP(.{12})", re.DOTALL)
FILESYSTEM_DEVICE_NAME = b"MicroPython\0"  # an image can also declare a "ROMFS"


class MicroPythonImage(NamedTuple):
    path: Path
    board: Board  # one of BOARDS, unless the file system is at another address or has another size
    program_blocks: list[Block]
    # An RP2350 image starts with a block of another family, a workaround for boot ROM erratum E10
    # that only a flash with a partition table needs. Its address wraps to the last sector of the
    # flash, which the A2 boot ROM erases, and which belongs to the file system.
    erratum_blocks: list[Block]


def format_version(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def read_image(path: Path) -> MicroPythonImage:
    """Raise UserError unless `path` is a complete, supported MicroPython with no files in it."""
    data = read_limited_bytes(path, MAX_IMAGE_BYTES)
    blocks = uf2.parse_blocks(data)
    family_id = next((b.family_id for b in blocks if b.family_id in (RP2040, RP2350)), None)
    if not family_id or any(block.start_magic != uf2.START_MAGIC for block in blocks):
        raise UserError(f"{path} is not a MicroPython image for a Pico.")
    program_blocks = [block for block in blocks if block.family_id == family_id]
    if len(program_blocks) < program_blocks[0].total_blocks:
        raise UserError(f"{path} is truncated: download it again.")
    program = uf2.join_payloads(program_blocks)
    _check_version(path, program)
    board = _find_board(path, program, family_id)
    if any(block.address >= board.filesystem_address for block in program_blocks):
        raise UserError(f"{path} overwrites the file system: use a plain MicroPython image.")
    erratum_blocks = [block for block in blocks if block.family_id != family_id]
    return MicroPythonImage(path, board, program_blocks, erratum_blocks)


def build_update_image(image: MicroPythonImage) -> bytes:
    """Return a UF2 file that replaces the program and writes nothing to the file system."""
    return uf2.pack_blocks(image.program_blocks)


def build_rescue_image(image: MicroPythonImage) -> bytes:
    """Return an update image with the names boot.py and main.py patched, so that neither runs.

    The frozen _boot.py, which mounts the file system, still runs: its name shares the patched
    string, and is patched in the list of frozen modules too.
    """
    program = uf2.join_payloads(image.program_blocks)
    for original, replacement in [
        (b"boot.py\0", b"boot.pz\0"),
        (b"main.py\0", b"main.pz\0"),
        (b"; MicroPython ", f"; {RESCUE_MARKER} ".encode()),
    ]:
        if original not in program:
            raise UserError(
                f"{image.path} cannot rescue a Pico: use an official MicroPython image."
            )
        program = program.replace(original, replacement)
    stream = io.BytesIO(program)
    return uf2.pack_blocks(
        [block._replace(data=stream.read(block.payload_size)) for block in image.program_blocks]
    )


def append_filesystem(image: MicroPythonImage, files: Files) -> bytes:
    """Return a UF2 file with the program and a whole file system that contains `files`."""
    board = image.board
    pages = {block.address: block.data[:PAGE_SIZE] for block in image.program_blocks}
    # Pad each sector: the RP2040's boot ROM can skip a partly filled one that is not the last.
    for sector_address in {address - address % SECTOR_SIZE for address in pages}:
        for address in range(sector_address, sector_address + SECTOR_SIZE, PAGE_SIZE):
            pages.setdefault(address, b"\xff" * PAGE_SIZE)
    filesystem_image = build_filesystem_image(board, files)
    for index, page in enumerate(batched(filesystem_image, PAGE_SIZE, strict=True)):
        pages[board.filesystem_address + index * PAGE_SIZE] = bytes(page)
    template = image.program_blocks[0]._replace(total_blocks=len(pages))
    chip_blocks = [
        template._replace(address=address, block_number=number, data=page)
        for number, (address, page) in enumerate(sorted(pages.items()))
    ]
    return uf2.pack_blocks(image.erratum_blocks + chip_blocks)


def _check_version(path: Path, program: bytes) -> None:
    if match := re.search(rb"MicroPython v(\d+)\.(\d+)", program):
        version = int(match[1]), int(match[2])
        if version < MIN_MICROPYTHON_VERSION:
            raise UserError(
                f"{path} contains MicroPython {format_version(version)}, "
                f"and Leaffall needs {format_version(MIN_MICROPYTHON_VERSION)} or later."
            )


def _find_board(path: Path, program: bytes, family_id: int) -> Board:
    """Return the board whose file system `program` declares in its binary info."""
    for match in BLOCK_DEVICE_PATTERN.finditer(program):
        name_address, address, size = struct.unpack("<III", match[1])
        if program.startswith(FILESYSTEM_DEVICE_NAME, name_address - FLASH_ADDRESS):
            break
    else:
        raise UserError(f"{path} is not a MicroPython image for a Pico.")
    name_match = re.search(rb"([^\0;]{1,80}) with RP2", program)
    name = name_match[1].decode(errors="replace").strip() if name_match else "unnamed board"
    declared = Board(name, family_id, address, size // BLOCK_SIZE)
    return next((b for b in BOARDS.values() if b._replace(name=name) == declared), declared)
