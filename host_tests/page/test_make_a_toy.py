"""Make a toy: the page's download, from the choice of a board to the emulated Pico."""

import json
from io import StringIO

import pytest
from playwright.sync_api import expect
from rich.console import Console

from leaffall.settings.keys import ALL_KEYS, MAX_FACES
from leaffall.settings.pins import BUILDS
from leaffall.settings.validator import parse_settings, to_document
from leaffall.ui.panel import DIE, PIP_MASKS
from leaffall_desktop.build import build_board_files
from leaffall_desktop.page import publish, toy
from leaffall_desktop.pico import images
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.uf2 import join_payloads, parse_blocks

from ..support.emulator import EmulatedPico, read_image_files
from ..support.synthetic_images import write_image
from .page_driver import discard_network_errors

PHONE_OPTIONS = {"viewport": {"width": 360, "height": 640}}
GET_CACHED_URLS = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(request => request.url);
}"""


@pytest.fixture
def open_site(tmp_path, monkeypatch, host, open_tab):
    """Return a function that publishes a site with `settings`, and opens it.

    It has an image for every board, unless `image_path` gives one board's.
    """
    monkeypatch.setattr(images, "fetch_official_image", lambda board: write_image(tmp_path, board))
    monkeypatch.setattr(publish, "replace_directory", lambda directory, files: host.publish(files))

    def open_site(settings, image_path=None):
        (tmp_path / "mine.json").write_text(json.dumps(settings))
        publish.write_site(tmp_path, tmp_path / "mine.json", image_path, Console(file=StringIO()))
        return open_tab(service_workers="allow", **PHONE_OPTIONS).wait_until_ready()

    return open_site


def choose_toy(tab, board_name, build):
    if not tab.page.locator("#help").is_visible():
        tab.get_button("How to play").click()
    for label in board_name, toy.BUILD_LABELS[build]:
        tab.page.get_by_role("radio", name=label, exact=True).check()


def download_image(tab, board_name, build):
    choose_toy(tab, board_name, build)
    with tab.page.expect_download() as download:
        tab.get_button("Download the image").click()
    return download.value


def read_files(image_data, board):
    blocks = [
        block
        for block in parse_blocks(image_data)
        if block.family_id == board.family_id and block.address >= board.filesystem_address
    ]
    return read_image_files(join_payloads(blocks), board)


def test_download_boots_on_the_emulated_pico_and_rolls_the_familys_die(open_site, uf2):
    tab = open_site({"hamster_die": [5], "build": "pixels", "pins": {"strip": 2}}, uf2)
    tab.unlock_panel("dice").get_button("Five!").first.click()  # which makes it a six
    tab.close_dialog()
    pico = EmulatedPico(download_image(tab, "Pico", "classic").path())
    pico.run(700)
    pico.press("roll", then_ms=1600)
    assert pico.get_lit_leds() & DIE == PIP_MASKS[6]
    for name in "settings.json", "saves/settings.good":
        assert json.loads(pico.files[name]) == {"build": "classic", "hamster_die": [6]}


def test_each_board_and_build_downloads_and_no_image_is_cached(open_site, host):
    site_settings = {"build": "pixels", "pins": {"strip": 2}, "standby_minutes": 5}
    tab = open_site(site_settings).wait_until_cached()
    for (board_id, board), build in zip(BOARDS.items(), BUILDS, strict=True):
        download = download_image(tab, board.name, build)
        assert download.suggested_filename == f"leaffall-{board_id}-{build}.uf2"
        files = read_files(download.path().read_bytes(), board)
        expected = site_settings if build == "pixels" else {"build": build, "standby_minutes": 5}
        assert json.loads(files.pop("settings.json")) == expected
        assert files == build_board_files()
        calibration_link = tab.page.get_by_role("link", name="calibrate")
        expect(calibration_link).to_have_count(int(build in ("matrix", "pixels")))
        (stored_data,) = (data for path, data in host.items() if f"-{board_id}.uf2" in path)
        assert json.loads(read_files(stored_data, board)["settings.json"]) == site_settings
    assert not [url for url in tab.page.evaluate(GET_CACHED_URLS) if url.endswith(".uf2")]


def test_missing_choice_colour_dice_and_a_failed_request_download_nothing(
    open_site, host, page_errors
):
    tab = open_site({"plain_dice": [["red", "blue"]]})
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
    button, alert = tab.get_button("Download the image"), tab.page.locator("#toy [role=alert]")
    tab.get_button("How to play").click()
    button.click()
    expect(tab.page.get_by_role("radio", name="Pico", exact=True)).to_be_focused()

    choose_toy(tab, "Pico", "scroll")
    button.click()
    expect(alert).to_contain_text("This build cannot use your dice.")
    expect(alert).to_contain_text('"red" needs colour LEDs')

    (image_path,) = (path for path in host if path.endswith("leaffall-pico.uf2"))
    del host[image_path]
    choose_toy(tab, "Pico", "matrix")
    button.click()
    expect(alert).to_have_text(
        "The image could not be downloaded. Check the connection, and try again."
    )
    discard_network_errors(page_errors)

    download = download_image(tab, "Pico W", "matrix")
    assert b'"plain_dice": [["red", "blue"]]' in download.path().read_bytes()
    assert len(downloads) == 1
    expect(alert).to_be_hidden()


def test_every_build_is_offered_and_the_longest_settings_fit_the_file():
    assert toy.BUILD_LABELS.keys() == BUILDS.keys()
    document = to_document(parse_settings(b"{}")) | {
        "hamster_die": [6] * MAX_FACES,
        "hedgehog_die": ["wind"] * MAX_FACES,
        "plain_dice": [["purple"] * MAX_FACES] * 2,
    }
    assert document.keys() == set(ALL_KEYS)
    assert len(toy.pad_settings_file(document)) == toy.SETTINGS_FILE_SIZE
