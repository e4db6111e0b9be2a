"""Every relative link and anchor, in the repository's Markdown and on the built site."""

import posixpath
import re
import subprocess
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest

from leaffall_desktop.output import write_files
from leaffall_desktop.page.guide import render_markdown
from leaffall_desktop.page.publish import build_site_with_guide
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.factory import get_image_filename

from ..conftest import ROOT

TEMPLATE_DIRECTORY = "desktop/leaffall_desktop/page/card/"  # checked as rendered, on the site
URL_ATTRIBUTE = re.compile(r'<\w+\s(?:[^<>]*\s)?(?:href|src)="([^"]*)"')


def list_dead_links(documents, existing_paths):
    """Return (path, URL) for each dead link in `documents`, which maps paths to HTML."""
    dead_links = []
    for path, html in documents.items():
        for url_text in map(unescape, URL_ATTRIBUTE.findall(html)):
            url = urlsplit(url_text)
            if url.scheme:
                continue
            relative_path = unquote(url.path) or posixpath.basename(path)
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative_path))
            has_anchor = not url.fragment or f' id="{url.fragment}"' in documents.get(target, "")
            if target not in existing_paths or not has_anchor:
                dead_links.append((path, url_text))
    return dead_links


def list_dead_markdown_links(root, file_paths):
    """Only `file_paths` and their directories exist, so an untracked file is no target."""
    documents = {
        path: render_markdown((root / path).read_text("utf-8"))
        for path in file_paths
        if path.endswith(".md") and not path.startswith(TEMPLATE_DIRECTORY)
    }
    directories = {posixpath.dirname(path) for path in file_paths}
    return list_dead_links(documents, {*file_paths, *directories})


def list_dead_site_links(site_files):
    documents = {path: data.decode() for path, data in site_files.items() if path.endswith(".html")}
    return list_dead_links(documents, {*site_files, "."})


@pytest.fixture(scope="module")
def site_files():
    images = {get_image_filename(board): b"" for board in BOARDS}
    return build_site_with_guide(None, images) | images


def test_repository_has_no_dead_link():
    output = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    file_paths = output.rstrip("\0").split("\0")
    assert "README.md" in file_paths
    assert list_dead_markdown_links(ROOT, file_paths) == []


def test_control_dead_links_in_markdown_are_found(tmp_path):
    valid_urls = ["#top", "docs", "docs/a%20b.md#whats-next", "https://example.org/missing"]
    dead_urls = ["#gone", "Docs", "docs/a%20b.md#top", "missing.md", "untracked.md", "../README.md"]
    links = " ".join(f"[link]({url})" for url in valid_urls + dead_urls)
    files = {
        "README.md": f'# Top\n{links}\n\n<img width="9" src="missing.svg">'.encode(),
        "docs/a b.md": b"## What's `next`?\n[up](../README.md#top) `[code](missing.md)`",
    }
    write_files(tmp_path, files | {"untracked.md": b""})
    expected = [("README.md", url) for url in [*dead_urls, "missing.svg"]]
    assert list_dead_markdown_links(tmp_path, files) == expected


def test_site_has_no_dead_link(site_files):
    assert list_dead_site_links(site_files) == []


@pytest.mark.parametrize(
    "path", ["icon-192.png", "card-scroll-de.html", "guide/wiring/kit/README.md.html"]
)
def test_control_missing_site_file_is_found(site_files, path):
    remaining_files = {name: data for name, data in site_files.items() if name != path}
    dead_urls = [url for _, url in list_dead_site_links(remaining_files)]
    assert path in dead_urls


def test_control_missing_site_anchor_is_found(site_files):
    path = "guide/docs/figures.md.html"
    html = site_files[path].replace(b'id="sleep-and-batteries"', b"")
    dead_links = list_dead_site_links(site_files | {path: html})
    assert "sleep-and-batteries" in {urlsplit(url).fragment for _, url in dead_links}
