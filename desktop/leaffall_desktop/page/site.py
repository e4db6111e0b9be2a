"""Builds the page's files in memory."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from .. import settings_file
from ..build import Files, build_portable_files
from . import markup
from .bundle import read_bundle
from .card import build_card_files
from .catalogues import build_catalogue_files
from .scene import build_scene_styles, draw_scene
from .sprites import draw_sprites

STATIC_DIRECTORY = Path(__file__).with_name("static")


def build_site_files(settings_path: Path | None = None, **toy_values: object) -> Files:
    """Return the page, and what its offline copy lacks: the cards and "Make a toy"."""
    return build_page_files(settings_path) | build_card_files(**toy_values)


def build_page_files(settings_path: Path | None = None) -> Files:
    """Return one release of the page by filename. The service worker caches all of it."""
    files = read_bundle() | build_portable_files() | build_catalogue_files()
    worker, styles = files.pop("worker.js"), files.pop("main.css").decode()
    files["settings.json"] = (
        settings_file.read_validated_bytes(settings_path) if settings_path else b"{}"
    )
    files["index.html"] = _render_index(styles)
    # The worker embeds every file's hash, because browsers detect a release by a changed worker.
    hashes = {name: _compute_integrity(data) for name, data in files.items()}
    release = sha256(json.dumps(hashes).encode()).hexdigest()[:16]
    site_json = json.dumps({"release": release, "files": hashes}, indent=1)
    return files | {"worker.js": f"const site = {site_json};\n".encode() + worker}


def _compute_integrity(data: bytes) -> str:
    return "sha256-" + b64encode(sha256(data).digest()).decode()


def _render_index(styles: str) -> bytes:
    """The CSS is inlined, so that "Loading" is displayed without a second request."""
    page = Template((STATIC_DIRECTORY / "index.html").read_text("utf-8")).substitute(
        styles=styles + build_scene_styles(),
        scene=draw_scene(),
        buttons=markup.render_buttons(),
        sprites=draw_sprites(),
        languages=markup.render_language_buttons(),
    )
    return markup.add_message_ids(page).encode()
