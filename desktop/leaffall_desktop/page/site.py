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
from .manifest import build_manifest_files
from .scene import build_scene_styles, draw_scene
from .sprites import draw_sprites
from .toy import render_toy_form

STATIC_DIRECTORY = Path(__file__).with_name("static")


def build_site_files(
    settings_path: Path | None = None, boards: dict[str, str] | None = None, guide_url: str = ""
) -> Files:
    """Return the page and the cards to print, which are not part of its offline copy."""
    return build_page_files(settings_path, boards, guide_url) | build_card_files()


def build_page_files(
    settings_path: Path | None = None, boards: dict[str, str] | None = None, guide_url: str = ""
) -> Files:
    """Return one release of the page by filename. The service worker caches all of it.

    `boards` maps board id to display name for the factory images that the page links to.
    `guide_url` is that of the kit's guide, if the site has it.
    """
    files = read_bundle() | build_portable_files() | build_manifest_files()
    worker, styles = files.pop("worker.js"), files.pop("main.css").decode()
    files |= build_catalogue_files()
    files["settings.json"] = (
        settings_file.read_validated_bytes(settings_path) if settings_path else b"{}"
    )
    files["index.html"] = _render_index(styles, boards or {}, guide_url)
    # The worker embeds every file's hash, because browsers detect a release by a changed worker.
    hashes = {name: _compute_integrity(data) for name, data in files.items()}
    release = sha256(json.dumps(hashes).encode()).hexdigest()[:16]
    site_json = json.dumps({"release": release, "files": hashes}, indent=1)
    return files | {"worker.js": f"const site = {site_json};\n".encode() + worker}


def _compute_integrity(data: bytes) -> str:
    return "sha256-" + b64encode(sha256(data).digest()).decode()


def _render_index(styles: str, boards: dict[str, str], guide_url: str) -> bytes:
    """The CSS is inlined, so that "Loading" is displayed without a second request."""
    page = Template((STATIC_DIRECTORY / "index.html").read_text("utf-8")).substitute(
        styles=styles + build_scene_styles(),
        scene=draw_scene(),
        buttons=markup.render_buttons(),
        sprites=draw_sprites(),
        languages=markup.render_language_buttons(),
        guide_url=guide_url,
        toy_form=render_toy_form(boards),
    )
    return markup.add_message_ids(page).encode()
