"""Make a toy in the browser: from the choice of a build to the emulated Pico, and its link."""

import json
from functools import cache
from io import StringIO
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from rich.console import Console

from leaffall.settings.keys import HOUSE_RULE_KEYS
from leaffall.settings.pins import BUILDS
from leaffall.ui.panel import DIE, PIP_MASKS
from leaffall_desktop.build import build_board_files
from leaffall_desktop.page import publish
from leaffall_desktop.pico import factory, images
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.uf2 import join_payloads, parse_blocks

from ..support.browser import serve_files
from ..support.emulator import EmulatedPico, read_image_files
from ..support.largest_settings import LARGEST_SETTINGS
from ..support.synthetic_images import write_image
from .conftest import SUB_PATH
from .page_driver import HOLD_TRANSACTION, PageDriver, discard_network_errors, go_offline

PHONE_OPTIONS = {"viewport": {"width": 360, "height": 640}}
BUILD_LABELS = {"scroll": "Scroll Pack", "matrix": "matrix", "pixels": "strip", "classic": "kit"}
LUDO = {"name": "<b>Ludo</b> & 100%", "dice": [[1, 2, 3, 4, 5, 6]], "again": [6]}
ORCHARD = {"name": "Orchard \N{RED APPLE}", "dice": [["red", "leaf"]], "leaves": 5}
BOARD_GAME_TITLES = ["Hamster Clan", "Hedgehog Haberdash"]
GET_CACHED_URLS = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(request => request.url);
}"""
# The image's response has a body that `imageStream` feeds.
STREAM_IMAGE = """() => {
    const fetchOriginal = fetch;
    window.fetch = async (name, options) => !name.endsWith('.uf2') ? fetchOriginal(name, options)
        : new Response(new ReadableStream({ start(stream) {
            window.imageStream = stream;
            options.signal.onabort = () => stream.error(options.signal.reason);
        }}));
}"""

get_board_files = cache(build_board_files)


@pytest.fixture(autouse=True)
def use_synthetic_images(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "fetch_official_image", lambda board: write_image(tmp_path, board))
    monkeypatch.setattr(factory, "build_board_files", get_board_files)


@pytest.fixture
def open_site(tmp_path, monkeypatch, host, open_tab):
    """Return a function that publishes a site with `settings`, and opens it.

    It has an image for every board, unless `image_path` gives one board's.
    """
    monkeypatch.setattr(publish, "replace_directory", lambda directory, files: host.publish(files))

    def open_site(settings, image_path=None, **options):
        (tmp_path / "mine.json").write_text(json.dumps(settings))
        publish.write_site(tmp_path, tmp_path / "mine.json", image_path, Console(file=StringIO()))
        return open_tab(**PHONE_OPTIONS | options).wait_until_ready()

    return open_site


def open_help(tab):
    if not tab.page.locator("#help").is_visible():
        tab.page.locator("#open-help").click()
    return tab.page.locator("#help")


def choose_toy(tab, board_name, build):
    open_help(tab).get_by_role("radio", name=BUILD_LABELS[build]).check()
    tab.page.get_by_role("radio", name=board_name, exact=True).check()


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


def read_settings(download):
    return json.loads(read_files(download.path().read_bytes(), BOARDS["pico"])["settings.json"])


def open_file(tab, data):
    with tab.page.expect_file_chooser() as chooser:
        open_help(tab).get_by_role("button", name="Open a settings.json").click()
    chooser.value.set_files({"name": "settings.json", "mimeType": "text/plain", "buffer": data})


def get_link_path(text):
    return f"{SUB_PATH}#{urlencode({'settings': text})}"


def get_titles(tab, dialog_id):
    return tab.page.locator(f"#{dialog_id} .game-list b")


def get_message(tab):
    return tab.page.locator("#toy [data-message]:visible")


def test_download_boots_on_the_emulated_pico_and_rolls_the_familys_die(open_site, uf2):
    tab = open_site({"hamster_die": [5], "build": "pixels", "pins": {"strip": 2}}, uf2)
    open_file(tab, json.dumps({"hamster_die": [6], "plain_games": [ORCHARD, LUDO]}).encode())
    tab.get_button("Replace my games and dice").click()
    pico = EmulatedPico(download_image(tab, "Pico", "classic").path())
    pico.run(700)
    pico.press("roll", then_ms=1600)
    assert pico.get_lit_leds() & DIE == PIP_MASKS[6]
    expected = {"build": "classic", "hamster_die": [6], "plain_games": [LUDO]}
    for name in "settings.json", "saves/settings.good":
        assert json.loads(pico.files[name]) == expected


def test_each_board_and_build_downloads_and_nothing_of_the_toy_is_cached(open_site, host):
    site_settings = {"build": "pixels", "pins": {"strip": 2}, "standby_minutes": 5}
    tab = open_site(site_settings, service_workers="allow").wait_until_cached()
    for (board_id, board), build in zip(BOARDS.items(), BUILDS, strict=True):
        download = download_image(tab, board.name, build)
        assert download.suggested_filename == f"leaffall-{board_id}-{build}.uf2"
        files = read_files(download.path().read_bytes(), board)
        expected = site_settings if build == "pixels" else {"build": build, "standby_minutes": 5}
        assert json.loads(files.pop("settings.json")) == expected
        assert files == get_board_files()
        stored_data = host[f"{SUB_PATH}leaffall-{board_id}.uf2"]
        assert json.loads(read_files(stored_data, board)["settings.json"]) == site_settings
    cached_urls = tab.page.evaluate(GET_CACHED_URLS)
    assert not [url for url in cached_urls if ".uf2" in url or "toy-" in url or "guide/" in url]


def test_only_the_chosen_builds_steps_show_and_the_copy_is_explained(open_site):
    tab = open_site({})
    dialog = open_help(tab)
    for phrase in "for a Pico H, choose Pico", "up to a minute", "macOS", "If the drive stays":
        expect(dialog.get_by_text(phrase)).to_be_visible()
    expect(dialog.get_by_role("link")).to_have_count(0)
    for build in BUILDS:
        choose_toy(tab, "Pico", build)
        expect(dialog.get_by_role("heading", name="Buy the parts")).to_have_count(1)
        expect(dialog.get_by_text("PIM545")).to_be_visible(visible=build == "scroll")
        picture = dialog.get_by_role("img", name="The finished build")
        picture.scroll_into_view_if_needed()
        assert f"/{build}/" in picture.evaluate("image => image.decode().then(() => image.src)")
        assert dialog.evaluate("dialog => dialog.scrollHeight - dialog.clientHeight") == 0
    tab.close_dialog()
    expect(open_help(tab).get_by_role("radio", checked=True)).to_have_count(2)


def test_card_opens_in_the_pages_language(open_tab):
    tab = open_tab(locale="de").wait_until_ready()
    expect(tab.page.locator("#open-help")).not_to_contain_text("How to play")
    open_help(tab).get_by_role("radio", name="Scroll Pack").check()
    with tab.page.context.expect_page() as opened:
        tab.page.get_by_role("link").click()
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("Am Spieltisch · Scroll Pack")


def test_colour_game_is_named_and_left_out_of_a_white_build(open_site):
    tab = open_site({"plain_games": [ORCHARD, LUDO]})
    left_out = tab.page.locator("#toy .game-list > div", has_text="is left out").locator("b")
    assert read_settings(download_image(tab, "Pico", "scroll"))["plain_games"] == [LUDO]
    expect(left_out).to_have_text([ORCHARD["name"]])
    assert read_settings(download_image(tab, "Pico", "matrix"))["plain_games"] == [ORCHARD, LUDO]
    expect(left_out).to_have_count(0)


def test_largest_settings_fit_the_image_and_the_link(open_site, open_tab, host):
    tab = open_site(LARGEST_SETTINGS)
    assert read_settings(download_image(tab, "Pico", "matrix")) == LARGEST_SETTINGS
    link = tab.page.get_by_label("Link to these games").input_value()
    open_site({}).page.close()
    other_tab = open_tab(path=link.removeprefix(host.origin)).wait_until_ready()
    other_tab.get_button("Replace my games and dice").click()
    expected = {key: LARGEST_SETTINGS[key] for key in ["build", *HOUSE_RULE_KEYS]}
    assert read_settings(download_image(other_tab, "Pico", "matrix")) == expected


def test_missing_choice_and_failed_download_say_so(open_site, host, page_errors):
    tab = open_site({})
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
    button = open_help(tab).get_by_role("button", name="Download the image")
    button.click()
    expect(tab.page.get_by_role("radio", name="Scroll Pack")).to_be_focused()
    del host[SUB_PATH + "leaffall-pico.uf2"]
    host.publish({"leaffall-pico2.uf2": b"<html>Please log in</html>" * 100})
    for board_name in "Pico", "Pico 2":
        choose_toy(tab, board_name, "matrix")
        button.click()
        expect(get_message(tab)).to_contain_text("The image could not be downloaded.")
        download_image(tab, "Pico W", "matrix")
        expect(get_message(tab)).to_contain_text("The image is ready.")
    assert len(downloads) == 2
    discard_network_errors(page_errors)


def test_hanging_download_says_so_and_a_slow_one_continues(open_site, host):
    tab = open_site({})
    choose_toy(tab, "Pico", "scroll")
    host.stalled_file = "leaffall-pico.uf2"
    tab.get_button("Download the image").click()
    tab.skip_time(70_000)
    expect(get_message(tab)).to_contain_text("nothing arrived for a minute")

    tab.page.evaluate(STREAM_IMAGE)
    tab.get_button("Download the image").click()
    for _ in range(4):
        tab.skip_time(50_000)
        tab.page.evaluate("imageStream.enqueue(new Uint8Array(512))")
    expect(get_message(tab)).to_contain_text("is being downloaded")
    tab.skip_time(70_000)
    expect(get_message(tab)).to_contain_text("nothing arrived for a minute")


def test_offline_the_section_says_why_it_is_missing_and_a_link_opens(open_tab, host, page_errors):
    tab = open_tab(service_workers="allow").wait_until_ready().wait_until_cached()
    expect(open_help(tab).get_by_role("radio")).to_have_count(len(BUILDS))
    expect(tab.alert).to_have_count(0)
    tab.close_dialog()
    go_offline(tab, host)
    expect(open_help(tab).get_by_role("alert")).to_contain_text("need the network")
    expect(tab.page.get_by_role("radio")).to_have_count(0)
    link_tab = open_tab(path=get_link_path(json.dumps({"plain_games": [LUDO]})))
    expect(get_titles(link_tab, "import")).to_have_text([*BOARD_GAME_TITLES, LUDO["name"]])
    discard_network_errors(page_errors)


def test_link_carries_the_games_and_asks_before_it_replaces_any(open_tab, host, release_files):
    phone = open_tab(permissions=["clipboard-read", "clipboard-write"]).wait_until_ready()
    open_file(phone, json.dumps({"plain_games": [LUDO, ORCHARD]}).encode())
    phone.get_button("Replace my games and dice").click()
    titles = [*BOARD_GAME_TITLES, LUDO["name"], ORCHARD["name"]]
    expect(get_titles(phone, "toy")).to_have_text(titles)
    phone.get_button("Copy the link").click()
    expect(get_message(phone)).to_contain_text("The link is copied.")
    url, _, fragment = phone.page.evaluate("navigator.clipboard.readText()").partition("#")
    assert url == host.url

    host.publish(release_files, "laptop/")  # each path has its own storage
    laptop = open_tab(path=f"laptop/#{fragment}").wait_until_ready()
    expect(get_titles(laptop, "import")).to_have_text(titles)
    laptop.get_button("Cancel").click()
    expect(laptop.page).to_have_url(f"{host.origin}laptop/")
    assert "settings" not in laptop.read_stored_files()
    laptop.page.goto(f"{host.origin}laptop/#{fragment}")  # which does not load the page again
    laptop.get_button("Replace my games and dice").click()
    expect(laptop.page).to_have_url(f"{host.origin}laptop/")
    assert "settings" in laptop.read_stored_files()
    open_help(laptop.reload())
    expect(get_titles(laptop, "toy")).to_have_text(titles)


def test_invalid_link_or_file_changes_nothing_and_says_why(open_tab):
    tab = open_tab(path=get_link_path('{"hamster_die": [1, 2]}')[:-8]).wait_until_ready()
    expect(tab.alert).to_contain_text("a part of it is missing")
    for data, expected in [
        (b'{"hamster_die": [9]}', "a mistake in the setting hamster_die."),
        (b'{"hamster_die": ' + b"[" * 4000 + b"]" * 4000 + b"}", "the setting hamster_die."),
        (b'{"plain_games": [{"name": "B\xe4r", "dice": [[1]]}]}', "cannot be read"),
        ('{"hamster_die": [1]}'.encode("utf-16-le"), "save it as UTF-8"),
        (b'{"a":' * 1300 + b"1" + b"}" * 1300, "cannot be read"),
        (bytes(range(256)), "cannot be read"),
        (b'{"hamster_die": [1]}'.ljust(2_000_000), "larger than 8192 bytes"),
    ]:
        tab.get_button("Cancel").click()
        open_file(tab, data)
        expect(tab.alert).to_contain_text(expected)
        expect(tab.get_button("Replace my games and dice")).to_have_count(0)
    assert "settings" not in tab.read_stored_files()


def test_link_waits_for_slow_storage_and_keeps_the_stored_games(open_tab, blank_page):
    tab = open_tab(path=get_link_path(json.dumps({"plain_games": [LUDO]}))).wait_until_ready()
    tab.get_button("Replace my games and dice").click()
    tab.read_stored_files()
    tab.page.close()
    blank_page.evaluate(HOLD_TRANSACTION)
    tab = open_tab("localStorage.clear()", path=get_link_path('{"hamster_die": [1]}'))
    expect(tab.expire_timeouts().page.locator("#import")).to_contain_text("still loading")
    expect(tab.get_button("Replace my games and dice")).to_have_count(0)
    blank_page.evaluate("window.isReleased = true")
    expect(get_titles(tab, "import")).to_have_text([*BOARD_GAME_TITLES, LUDO["name"]])


def test_link_error_is_in_a_language_that_arrives_late(open_tab, host):
    catalogue = json.loads(host[SUB_PATH + "locale-de.json"])
    catalogue["messages"]["This link or file has no games or dice in it."] = ["Keine Spiele."]
    host.publish({"locale-de.json": json.dumps(catalogue).encode()})
    host.stalled_file = "locale-de.json"
    tab = open_tab(path=get_link_path("{}"), locale="de").wait_until_ready()
    expect(tab.alert).to_contain_text("no games or dice")
    host.unstalled.set()
    expect(tab.alert).to_contain_text("Keine Spiele.")


def test_play_builds_an_image_on_request_and_reports_a_failure(
    browser, tmp_path, monkeypatch, capsys
):
    requested_boards = []

    def fetch_fake_image(board):
        requested_boards.append(board)
        if board != "pico":
            raise images.ImageUnavailableError("MicroPython cannot be downloaded.")
        return write_image(tmp_path, board)

    monkeypatch.setattr(images, "fetch_official_image", fetch_fake_image)
    builders = publish.prepare_images(None, None)
    files = publish.build_site_with_guide(None, builders, is_local=True)
    with serve_files(files, builders) as url, browser.new_context() as context:
        tab = PageDriver(context.new_page())
        tab.page.goto(url)
        choose_toy(tab.wait_until_ready(), "Pico W", "scroll")
        expect(tab.page.get_by_text("its link works only here")).to_be_visible()
        assert requested_boards == []
        tab.get_button("Download the image").click()
        expect(get_message(tab)).to_contain_text("The image could not be made.")
        assert "MicroPython cannot be downloaded." in capsys.readouterr().err
        assert read_settings(download_image(tab, "Pico", "scroll")) == {"build": "scroll"}
