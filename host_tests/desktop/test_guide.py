"""The published copy of the build guide. test_links.py checks its links."""

import io
import re
from urllib.parse import unquote, urldefrag, urljoin
from zipfile import ZipFile

import pytest

from leaffall_desktop.output import write_files
from leaffall_desktop.page.card import build_card_files
from leaffall_desktop.page.guide import CARD_URLS, build_guide_files

from ..conftest import ROOT

GUIDE_URL = "guide/wiring/kit/README.md.html"


@pytest.fixture(scope="module")
def guide_files():
    return build_guide_files() | build_card_files(has_guide=True)


@pytest.fixture(scope="module")
def pages(guide_files):
    return {name: data.decode() for name, data in guide_files.items() if name.endswith(".html")}


def list_links(page_name, html):
    """Return (site path, fragment) for each relative URL."""
    urls = re.findall(r'\s(?:href|src)="(?![a-z]+:)([^"]*)"', html)
    return [urldefrag(unquote(urljoin(page_name, url))) for url in urls]


def test_each_document_links_back_to_the_page(pages):
    for name, html in pages.items():
        if name.startswith("guide/"):
            (url,) = re.findall('<a href="([^"]*)">Back to the Leaffall page', html)
            assert urljoin(f"/site/{name}", url) == "/site/"


def test_every_document_in_wiring_is_published(tmp_path, pages):
    for path in ROOT.glob("wiring/**/*.md"):
        assert f"guide/{path.relative_to(ROOT).as_posix()}.html" in pages
    write_files(tmp_path, {"wiring/new/README.md": b"# A & `B`\n## Calibrate the colours"})
    html = build_guide_files(tmp_path)["guide/wiring/new/README.md.html"].decode()
    assert "<title>A &amp; B</title>" in html
    assert 'id="calibrate-the-colours"' in html


def test_card_links_lead_to_the_copy_that_prints_on_one_sheet(pages):
    documents = {name: html for name, html in pages.items() if name.startswith("guide/")}
    paths = {path for name, html in documents.items() for path, _ in list_links(name, html)}
    card_paths = {path for path in paths if "card" in path and path.endswith(".html")}
    assert "card-en.html" in card_paths
    assert card_paths <= set(CARD_URLS.values()) <= build_card_files().keys()


def test_checklist_has_checkboxes(pages):
    assert 'type="checkbox"' in pages[GUIDE_URL]
    assert [name for name, html in pages.items() if "[ ]" in html] == []


def test_board_page_offers_the_kicad_project_with_its_libraries(guide_files, pages):
    name = "guide/wiring/kit/board/README.md.html"
    (path,) = {path for path, _ in list_links(name, pages[name]) if path.endswith(".kicad_pro.zip")}
    with ZipFile(io.BytesIO(guide_files[path])) as archive:
        names = set(archive.namelist())
    assert names > {f"leaffall.kicad_{kind}" for kind in ("pro", "sch", "pcb", "sym")}
    assert names > {"fp-lib-table", "sym-lib-table", "leaffall.pretty/LED_5mm.kicad_mod"}


def test_guide_holds_only_linked_files_inside_the_repository(tmp_path):
    sources = {
        "outside.txt": b"",
        "clone/unlinked.txt": b"",
        "clone/a b.stl": b"solid",
        "clone/scenarios/.hidden": b"",
        "clone/scenarios/one.txt": b"",
        "clone/wiring/kit/README.md": b"## What's next?\n[self](README.md#whats-next) "
        b"[part](../../a%20b.stl) [list](../../scenarios) [outside](../../../outside.txt) "
        b"[parent](../../..)",
    }
    write_files(tmp_path, sources)
    files = build_guide_files(tmp_path / "clone")
    listed_names = {"guide/scenarios/README.md.html", "guide/scenarios/one.txt"}
    assert files.keys() == {GUIDE_URL, "guide/a b.stl"} | listed_names
    assert re.findall(r'<(?:a href|h2 id)="(.*?)"', files[GUIDE_URL].decode()) == [
        "../../../",
        "whats-next",
        "README.md.html#whats-next",
        "../../a%20b.stl",
        "../../scenarios/README.md.html",
    ]
    assert build_guide_files(tmp_path) == {}
