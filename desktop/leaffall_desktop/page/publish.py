"""Assembles the whole site: the page, the build guide and the factory images."""

from collections.abc import Container
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from rich.console import Console

from leaffall.settings.formatter import format_document

from ..build import Files
from ..output import replace_directory
from ..pico.boards import BOARDS
from ..pico.factory import build_factory_image, get_image_filename
from ..pico.images import ImageUnavailableError, resolve_board_name
from ..pico.uf2 import PAGE_SIZE
from ..portable.toy_settings import build_toy_document
from ..settings_file import load_settings
from .guide import build_guide_files
from .server import FileBuilders
from .site import build_site_files

SETTINGS_FILE_SIZE = 4096  # the most that littlefs keeps in one block, which has no checksum
END_MARKER = b"\n" * PAGE_SIZE  # whitespace, by which static/toy.js finds the file's last UF2 block


def write_site(
    output_directory: Path, settings_path: Path | None, image: Path | None, console: Console
) -> None:
    """Replace `output_directory` with the site."""
    if not find_spec("littlefs"):
        console.print("The site has no factory images: they need littlefs-python.")
    images = {}
    for name, build_image in prepare_images(settings_path, image).items():
        try:
            images[name] = build_image()
        except ImageUnavailableError as error:
            console.print(f"The site has no image {name}. {error}")
    files = build_site_with_guide(settings_path, images)
    if not any(name.startswith("guide/") for name in files):
        console.print("The site has no build guide: that needs a clone of the repository.")
    replace_directory(output_directory, files | images)
    console.print(f"Wrote {output_directory}.")


def build_site_with_guide(
    settings_path: Path | None, image_names: Container[str], is_local: bool = False
) -> Files:
    """Return all but the images. `is_local` is true if only this computer can reach the site."""
    boards = {key: BOARDS[key].name for key in BOARDS if get_image_filename(key) in image_names}
    guide_files = build_guide_files()
    values = {"boards": boards, "has_guide": bool(guide_files), "settings_size": SETTINGS_FILE_SIZE}
    return guide_files | build_site_files(settings_path, is_local=is_local, **values)


def prepare_images(settings_path: Path | None, image: Path | None) -> FileBuilders:
    """Return a builder for each board's image, or only for the MicroPython UF2 `image`."""
    settings = load_settings(settings_path)
    document = build_toy_document(settings, settings.build)
    if settings.has_chosen_build:  # without the key, the board probes for a Scroll Pack
        document["build"] = settings.build
    data = format_document(document).encode().ljust(SETTINGS_FILE_SIZE - PAGE_SIZE) + END_MARKER
    board = resolve_board_name(None, image)
    keys = [board] if board else list(BOARDS) if find_spec("littlefs") else []
    return {get_image_filename(key): partial(build_factory_image, key, data, image) for key in keys}
