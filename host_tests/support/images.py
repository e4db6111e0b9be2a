"""The one MicroPython image that each emulated board runs.

The file in $UF2 replaces its own board's image. With it set nothing is downloaded, so the other
boards run only what is in the download cache.
"""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import pooch

from leaffall_desktop.pico.images import (
    PINNED_IMAGES,
    Image,
    ImageUnavailableError,
    fetch_image,
    resolve_board_name,
)

# Used only if the pinned image is unavailable, so that the smallest heap is still tested.
FALLBACK_IMAGES = {
    "pico_w": Image(
        "RPI_PICO_W-20251209-v1.27.0.uf2",
        "4df75d3f740536322ac4c03c107550c0557dda40008834195ba47e8a89a2d2f7",
    )
}


@cache
def find_newest_image(board_name="pico"):
    """Raise ImageUnavailableError if the board has no image, and UserError for a wrong checksum."""
    user_path = os.environ.get("UF2")
    if user_path and resolve_board_name(None, Path(user_path)) == board_name:
        return Path(user_path).resolve()
    for image in filter(None, [PINNED_IMAGES[board_name], FALLBACK_IMAGES.get(board_name)]):
        if not user_path or (pooch.os_cache("leaffall") / image.name).exists():
            with suppress(ImageUnavailableError):
                return fetch_image(image)
    raise ImageUnavailableError(
        f"{PINNED_IMAGES[board_name].name} is not cached, and was not downloaded."
    )
