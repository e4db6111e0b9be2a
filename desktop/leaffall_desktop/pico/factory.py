"""`leaffall uf2`: UF2 images that contain both MicroPython and Leaffall, for blank boards."""

from pathlib import Path

from leaffall.settings import SETTINGS_PATH

from ..build import build_board_files
from . import images
from .micropython_image import append_filesystem, read_image


def get_image_filename(board_name: str, build: str | None = None) -> str:
    return f"leaffall-{board_name}-{build}.uf2" if build else f"leaffall-{board_name}.uf2"


def build_factory_image(
    board_name: str, settings_data: bytes = b"", image_path: Path | None = None
) -> bytes:
    """`settings_data` is a validated settings file, or empty for none."""
    files = {SETTINGS_PATH: settings_data} if settings_data else {}
    base_image = read_image(image_path or images.fetch_official_image(board_name))
    return append_filesystem(base_image, files | build_board_files())
