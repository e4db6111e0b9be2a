"""The published site: the manifest, the factory images and the kit's guide."""

import gzip
import json
import struct
import sys
from io import StringIO

import pytest
from playwright.sync_api import expect
from rich.console import Console

from leaffall_desktop.errors import UserError
from leaffall_desktop.page import publish
from leaffall_desktop.page.guide import build_guide_files
from leaffall_desktop.page.site import build_page_files
from leaffall_desktop.pico import images
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.images import ImageUnavailableError
from tools.manual.icons import generate_icons

from ..support.browser import CHROMIUM_PATH
from .page_driver import PageDriver


@pytest.fixture
def write_site(tmp_path, monkeypatch):
    """Return a function that writes the site and returns (files, console output).

    Its keyword arguments map a board to its MicroPython image, or to an exception to raise.
    Every other board's image is unavailable.
    """

    def write_and_read_site(image=None, **images_by_board):
        def get_fake_image(board):
            result = images_by_board.get(board, ImageUnavailableError("It cannot be downloaded."))
            if isinstance(result, Exception):
                raise result
            return result

        monkeypatch.setattr(images, "fetch_official_image", get_fake_image)
        output = StringIO()
        publish.write_site(tmp_path / "site", None, image, Console(file=output, width=200))
        paths = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
        files = {
            path.relative_to(tmp_path / "site").as_posix(): path.read_bytes() for path in paths
        }
        return files, output.getvalue()

    return write_and_read_site


def test_page_with_all_languages_is_under_400_kb_gzipped():
    assert sum(len(gzip.compress(data)) for data in build_page_files().values()) < 400_000


def test_chromium_reports_no_installability_errors(browser, host, tmp_path):
    # An incognito context cannot install apps, so this needs a persistent profile.
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=CHROMIUM_PATH) as context:
        page = context.new_page()
        page.goto(host.url)
        PageDriver(page).wait_until_ready()
        cdp_session = context.new_cdp_session(page)
        assert cdp_session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = cdp_session.send("Page.getAppManifest")["manifest"]
        assert (manifest["startUrl"], manifest["display"]) == (host.url, "kStandalone")


def test_icon_sizes_match_the_manifest(release_files):
    for icon in json.loads(release_files["manifest.json"])["icons"]:
        width, height = struct.unpack_from(">II", release_files[icon["src"]], 16)
        assert f"{width}x{height}" == icon["sizes"]


def test_icons_are_up_to_date(release_files):
    for name, data in generate_icons().items():
        assert release_files[name] == data, "run `make pictures`"


def test_explicit_image_builds_only_its_board(write_site, uf2):
    files, output = write_site(image=uf2)
    assert [name for name in files if name.endswith(".uf2")] == ["leaffall-pico.uf2"]
    assert "no image" not in output


def test_site_without_images_reports_each_missing_board(write_site, release_files, open_tab, host):
    files, output = write_site()
    assert files.keys() == release_files.keys() | build_guide_files().keys()
    assert output.count("has no image") == len(BOARDS)
    host.publish(files)
    tab = open_tab().wait_until_ready()
    tab.get_button("How to play").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("This site has no image to download.")
    expect(tab.get_button("Download the image")).to_have_count(0)


def test_site_is_written_without_littlefs(write_site, release_files, monkeypatch):
    monkeypatch.setitem(sys.modules, "littlefs", None)
    files, output = write_site()
    assert files.keys() == release_files.keys() | build_guide_files().keys()
    assert "need littlefs-python" in output


def test_help_links_the_kit_guide_with_its_pictures_and_documents(write_site, open_tab, host):
    host.publish(write_site()[0])
    tab = open_tab().wait_until_ready()
    tab.get_button("How to play").click()
    tab.page.get_by_role("radio", name="the kit").check()
    with tab.page.context.expect_page() as opened:
        tab.page.get_by_role("link", name="the kit's guide").click()
    guide = opened.value
    guide.wait_for_load_state()
    assert guide.evaluate(
        "document.images.length && [...document.images].every(i => i.naturalWidth)"
    )
    guide.locator("a[href='case/README.md.html']").first.click()
    expect(guide).to_have_url(f"{host.url}guide/wiring/kit/case/README.md.html")
    expect(guide.get_by_role("heading", level=1)).to_contain_text("case")
    guide.get_by_role("link", name="Back to the Leaffall page").click()
    expect(guide).to_have_url(host.url)


def test_image_checksum_error_aborts_without_output(write_site, tmp_path):
    with pytest.raises(UserError, match="SHA-256"):
        write_site(pico=UserError("It has the wrong SHA-256."))
    assert not (tmp_path / "site").exists()
