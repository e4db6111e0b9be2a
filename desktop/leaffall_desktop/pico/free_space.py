"""Checks that new files fit on a Pico, before any file is changed."""

import math
from collections import Counter

from leaffall.settings import SAVE_DIRECTORY, SETTINGS_PATH

from ..build import BUNDLE_NAME, MAIN_NAME, Files, build_board_files
from ..errors import UserError
from .boards import Board
from .filesystem import BLOCK_SIZE
from .pico import Pico
from .transaction import is_staged_path

SKIP_LIST_BYTES = 8  # the average size of littlefs's pointers in each block of a file
MAX_INLINE_BYTES = 512  # littlefs stores a file up to this size in its directory's metadata
SAVE_BLOCK_COUNT = 18  # saves/ and its directories, with this release's and 3.0's restore points
SMALL_FILE_BLOCK_COUNT = 4  # settings.json, its backup, and a split of the root's metadata
DIRECTORY_BLOCK_COUNT = 2  # a metadata pair
LISTED_ENTRY_COUNT = 5


def count_file_blocks(size: int) -> int:
    return math.ceil(size / (BLOCK_SIZE - SKIP_LIST_BYTES))


def count_required_blocks(new_bundle_size: int, old_bundle_size: int) -> int:
    """Return the free blocks needed to replace a bundle. Sizes are in bytes, and 0 means none.

    Both bundles exist until the rename. Only after it can the saves use the old one's blocks.
    """
    save_block_count = max(0, SAVE_BLOCK_COUNT - count_file_blocks(old_bundle_size))
    return count_file_blocks(new_bundle_size) + SMALL_FILE_BLOCK_COUNT + save_block_count


def count_minimum_blocks(files: Files, directory_count: int) -> int:
    """Return a lower bound, so that the backup of a full Pico is never refused for a blank one."""
    sizes = [len(data) for data in files.values()]
    block_count = sum(math.ceil(size / BLOCK_SIZE) for size in sizes if size > MAX_INLINE_BYTES)
    block_count += math.ceil(sum(size for size in sizes if size <= MAX_INLINE_BYTES) / BLOCK_SIZE)
    return block_count + DIRECTORY_BLOCK_COUNT * directory_count


def check_install_space(pico: Pico, new_board: Board | None) -> None:
    bundle, old_size = build_board_files()[BUNDLE_NAME], pico.list_directory().get(BUNDLE_NAME)
    is_installed = pico.has_file_content(BUNDLE_NAME, bundle)
    count = SAVE_BLOCK_COUNT if is_installed else count_required_blocks(len(bundle), old_size or 0)
    check_free_space(pico, "Leaffall and its saves", count, new_board)


def check_free_space(
    pico: Pico, subject: str, required_count: int, new_board: Board | None = None
) -> None:
    """`new_board` describes the file system of a MicroPython that is about to be installed."""
    file_sizes = dict(pico.walk_tree())
    _, block_size, total_count, free_count = pico.evaluate_expression("os.statvfs('/')[:4]")
    # statvfs counts each directory's first metadata pair twice: as itself, and in its parent.
    free_count += DIRECTORY_BLOCK_COUNT * sum(path.endswith("/") for path in file_sizes)
    used_count = math.ceil((total_count - free_count) * block_size / BLOCK_SIZE)
    capacity = new_board.block_count if new_board else total_count * block_size // BLOCK_SIZE
    leftover_size = sum(size for path, size in file_sizes.items() if is_staged_path(path))
    available_count = capacity - used_count + count_file_blocks(leftover_size)
    if available_count < required_count:
        image_note = f" with the MicroPython for the {new_board.name}" if new_board else ""
        raise UserError(
            f"{subject} need {_format_blocks(required_count)} of free space, and the "
            f"Pico has {_format_blocks(max(0, available_count))}{image_note}. Its files are "
            f"unchanged: delete {_format_blocks(required_count - available_count)} of them, and "
            "try again. `leaffall backup` saves them, and `mpremote rm -r :NAME` deletes one. "
            f"The largest: {_describe_largest_entries(file_sizes) or 'none'}."
        )


def _describe_largest_entries(file_sizes: dict[str, int]) -> str:
    """List the largest files and directories in the root, apart from those that the game needs."""
    block_counts = Counter[str]()
    for path, size in file_sizes.items():
        name = path.partition("/")[0]
        if name not in (BUNDLE_NAME, MAIN_NAME, SAVE_DIRECTORY, SETTINGS_PATH):
            is_directory = path.endswith("/")
            block_counts[name] += DIRECTORY_BLOCK_COUNT if is_directory else count_file_blocks(size)
    largest = block_counts.most_common(LISTED_ENTRY_COUNT)
    return ", ".join(f"{name} ({_format_blocks(count)})" for name, count in largest)


def _format_blocks(block_count: int) -> str:
    return f"{block_count * BLOCK_SIZE // 1024} KiB"
