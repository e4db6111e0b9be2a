"""The choice of language, and the fit of every language on a small phone."""

import json

import pytest
from playwright.sync_api import expect

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall_desktop.page.catalogues import collect_translations, compile_catalogue, list_languages
from leaffall_desktop.portable import translation

from ..support.bridge_driver import BridgeDriver
from ..support.browser import SMALL_PHONE_OPTIONS
from .conftest import SUB_PATH
from .page_driver import build_game_script, bundle_module, discard_network_errors, go_offline

GAMES_WITH_LONG_MESSAGES = [
    HamsterClan(4),
    HamsterClan(4, 14, 4, 6, 3, 10),
    HamsterClan(4, 14, 4, 6, 12, 10),
    HamsterClan(4, 14, 3, 6, 13, 10),
    HamsterClan(4, 14, 4, 6, 13, 10),
    HamsterClan(4, 14, 4, 6, 14, 10),
    HamsterClan(4, 14, 4, 6, 4, 12),
    HamsterClan(4, 2, 4, 6, 2, 4),
    HedgehogHaberdash(4),
    *(HedgehogHaberdash(4, 4, face) for face in (1, 2, 3)),
    PlainGame(4),
    PlainGame(4, player=4, face=0xAB),
    PlainGame(4, player=4, face=0x77),
]
LONG_PLAIN_GAMES = [
    {"name": "Mensch ärgere dich 2", "dice": [["leaf"]], "leaves": 14, "again": ["leaf"]},
    {"name": "Mensch ärgere dich 2", "dice": [[6], [6]], "again": [6]},
    {"dice": [["orange"], ["orange"]], "again": ["orange"]},
]
# Returns each view whose messages leave their box, shrink a picture too far, or name no icon.
FIND_BROKEN_VIEWS = """([views, minPictureHeight]) => {
    const queryAll = selector => [...document.querySelectorAll(selector)];
    const getBox = element => element.getBoundingClientRect();
    const [messages, roll, warning] = ['#messages', '[name=roll]', '#warning']
        .map(selector => document.querySelector(selector));
    return views.filter(view => {
        draw.drawView(view);
        const outer = getBox(messages);
        const isOutside = ({top, bottom, left, right, height}) => height &&
            (top < outer.top - 1 || bottom > outer.bottom + 1 || left < 0 || right > innerWidth);
        return queryAll('#messages :is(p, span)').map(getBox).some(isOutside)
            || queryAll('#instructions svg').some(svg => getBox(svg).height < minPictureHeight)
            || queryAll('#instructions use').some(use => !document.querySelector(use.href.baseVal))
            || (view.warning && getBox(warning).top < getBox(roll).bottom);
    }).map(({status, instructions, hint, warning}) => [status, instructions, hint, warning]);
}"""
# Does what Chrome's translation does to the document.
TRANSLATE_INTO_GERMAN = """() => {
    document.documentElement.lang = 'de';
    for (const element of document.querySelectorAll('[data-text]')) {
        element.innerHTML = '<font>übersetzt</font>';
    }
}"""
FIND_OVERFLOWING_TEXTS = """() => [...document.querySelectorAll(
        `html, #offline, [name=back], [name=hooray],
        dialog[open] :is(button, a, label, .dialog-content)`)]
    .filter(element => element.scrollWidth > element.clientWidth)
    .map(element => element.textContent.trim().slice(0, 40))"""


def list_views(language):
    """Return the distinct views that each button, a restore and the dialog lead to."""
    views = {}

    def record_view(driver):
        views[str([driver.view[key] for key in ("status", "instructions", "hint")])] = driver.view

    cases = [(game, {"hamster_die": [6]}) for game in GAMES_WITH_LONG_MESSAGES]
    for game, settings in cases + [(PlainGame(4), {"plain_games": [g]}) for g in LONG_PLAIN_GAMES]:
        for buttons in (["roll", "back"], ["roll", "roll", "back"], ["hooray", "back"]):
            driver = BridgeDriver(game, json.dumps(settings))
            driver.bridge.set_catalogue(compile_catalogue(language))
            record_view(driver.update_view())
            for button in buttons:
                record_view(driver.press_buttons(button))
        record_view(driver.press_buttons("hooray", after_ms=500).press_buttons("hooray"))
        record_view(driver.press_buttons("back", "hooray", hold_ms=1100))
        record_view(driver.apply_choices(("game", 1), ("start", 1)).press_buttons("back"))
        record_view(driver.press_buttons("back"))
    warnings = [
        forms[0]
        for message, forms in collect_translations(language, for_card=False).items()
        if message.startswith(("You can play", "The saved game", "Your dice could", "Your saved"))
    ]
    return [*views.values(), *(driver.view | {"warning": warning} for warning in warnings)]


@pytest.mark.parametrize(
    ("preferred", "language", "roll_label"),
    [(["de-AT"], "de", "Würfeln"), (["pl", "fr-CA", "de"], "fr", "Lancer"), (["ja"], "en", "Roll")],
)
def test_page_follows_the_device_and_loads_only_that_language(
    open_tab, preferred, language, roll_label
):
    script = f"Object.defineProperty(navigator, 'languages', {{value: {preferred}}})"
    tab = open_tab(script).wait_until_ready()
    expect(tab.page.locator("html")).to_have_attribute("lang", language)
    expect(tab.get_button(roll_label)).to_be_visible()
    names = [request.url.rpartition("/")[2] for request in tab.page.requests()]
    expected = [] if language == "en" else [f"locale-{language}.json"]
    assert [name for name in names if name.startswith("locale-")] == expected


def test_chosen_language_works_offline_persists_and_reaches_other_tabs(open_tab, host, page_errors):
    tab = open_tab(service_workers="allow", locale="de").wait_until_ready()
    expect(tab.offline).to_have_text("Offline spielbar")
    # Only now, because a worker does not claim a tab that is still navigating when it activates.
    other_tab = open_tab().wait_until_ready()
    go_offline(tab, host)
    tab.unlock_panel("language").get_button("Español").click()
    for status in (tab.status, other_tab.status):
        expect(status).to_contain_text("La Pandilla Hámster para 2 jugadores.")
    expect(tab.offline).to_have_text("Listo para jugar sin conexión")
    expect(tab.reload().status).to_contain_text("La Pandilla Hámster")
    tab.unlock_panel("language").get_button("Deutsch").click()
    expect(tab.status).to_contain_text("Hamsterbande")
    assert "language" not in tab.read_stored_files()
    discard_network_errors(page_errors)


def test_missing_catalogue_is_reported_and_loaded_when_back_online(open_tab, host, page_errors):
    catalogue = host.pop(SUB_PATH + "locale-de.json")
    tab = open_tab(locale="de").wait_until_ready()
    assert "Player 1 rolled" in tab.roll_die(1).status_text
    expect(tab.alert).to_contain_text("language could not be loaded")
    expect(tab.page.locator("html")).to_have_attribute("lang", "en")
    host.publish({"locale-de.json": catalogue})
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.status).to_contain_text("Spieler 1")
    expect(tab.alert).to_have_count(0)
    discard_network_errors(page_errors)


def test_chosen_language_that_fails_to_load_is_reported_in_the_dialog(open_tab, host, page_errors):
    del host[SUB_PATH + "locale-nl.json"]
    tab = open_tab().wait_until_ready()
    tab.unlock_panel("language").get_button("Nederlands").click()
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    expect(tab.get_button("English")).to_have_attribute("aria-pressed", "true")
    discard_network_errors(page_errors)


def test_game_plays_and_follows_another_tab_while_the_catalogue_hangs(open_tab, host):
    host.stalled_file = "locale-de.json"
    tab = open_tab(locale="de").wait_until_ready()
    expect(tab.page.locator("html")).to_have_attribute("lang", "de")
    other_tab = open_tab("Object.defineProperty(navigator, 'languages', {value: ['en']})")
    other_tab.wait_until_ready().roll_die(1)
    expect(tab.status).to_contain_text("Player 1 rolled")
    host.unstalled.set()
    expect(tab.status).to_contain_text("Spieler 1")
    assert tab.roll_die(1).undo_step_count == 2


def test_language_can_be_chosen_after_the_browser_has_translated_the_page(open_tab):
    tab = open_tab().wait_until_ready()
    tab.page.evaluate(TRANSLATE_INTO_GERMAN)
    tab.unlock_panel("language").get_button("Deutsch").click()
    expect(tab.page.locator("#setup .done")).to_have_text("Fertig")
    expect(tab.page.get_by_text("übersetzt", exact=True)).to_have_count(0)
    expect(tab.page.locator("html")).to_have_attribute("translate", "no")


@pytest.mark.parametrize("language", list_languages())
def test_language_fits_a_small_phone_and_a_sideways_tablet(open_tab, monkeypatch, language):
    monkeypatch.setattr(translation, "_catalogue", None)  # so that English is restored afterwards
    script = build_game_script(GAMES_WITH_LONG_MESSAGES[1], record=12)
    tab = open_tab(script, locale=language, **SMALL_PHONE_OPTIONS).wait_until_ready()
    for panel in ("game", "restore", "dice", "language"):
        assert tab.open_panel(panel).page.evaluate(FIND_OVERFLOWING_TEXTS) == []
    tab.close_dialog()
    tab.page.locator("#open-help").click()
    assert tab.page.evaluate(FIND_OVERFLOWING_TEXTS) == []
    tab.close_dialog()
    tab.page.evaluate(bundle_module("draw"))
    views = list_views(language)
    assert len(views) > 40
    assert tab.page.evaluate(FIND_BROKEN_VIEWS, [views, 20]) == []
    assert tab.page.evaluate("document.documentElement.scrollHeight") == 454
    too_long = views[0] | {"hint": "word " * 100}
    assert len(tab.page.evaluate(FIND_BROKEN_VIEWS, [[too_long], 20])) == 1
    for width, height, picture_height in [(667, 320, 20), (1024, 600, 45), (1080, 740, 45)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.evaluate(FIND_BROKEN_VIEWS, [views, picture_height]) == [], width
