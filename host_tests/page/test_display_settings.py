"""The browser's settings for large fonts, forced dark mode and forced colours."""

import pytest
from playwright.sync_api import expect

from leaffall.rules.hamster_clan import HamsterClan

from ..support.browser import PHONE_OPTIONS
from .fake_speech import GERMAN_VOICE, build_voices_script
from .page_driver import build_game_script

GAME_SCRIPT = build_game_script(HamsterClan(4, 14, 1, 6, 3, 2), record=9)
PANELS = ("game", "restore", "dice", "language")
# Returns the texts and controls that leave the screen sideways, or whose content is cut off.
FIND_CLIPPED_ELEMENTS = """() => [...document.querySelectorAll(
        ':is(#controls, dialog) :is(p, a, button, label, select, legend, h2, h3, li)')]
    .filter(element => element.checkVisibility() && !element.matches('.unseen'))
    .filter(element => {
        const {left, right} = element.getBoundingClientRect();
        const isCutOff = element.scrollWidth > element.clientWidth + 1;
        return left < 0 || right > 360 || (isCutOff && !element.querySelector('#next-player'));
    }).map(element => element.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("font_size", [20, 32])
def test_large_default_font_keeps_every_control_on_a_360_px_screen(open_tab, font_size):
    options = PHONE_OPTIONS | {"viewport": {"width": 360, "height": 560}, "locale": "de"}
    tab = open_tab(GAME_SCRIPT + build_voices_script(GERMAN_VOICE), **options).wait_until_ready()
    cdp_session = tab.page.context.new_cdp_session(tab.page)
    cdp_session.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    expect(tab.page.locator("body")).to_have_css("font-size", f"{font_size}px")
    for button in tab.page.get_by_role("button").all():
        expect(button).to_be_in_viewport(ratio=0.99)
    tab.hint.scroll_into_view_if_needed()
    expect(tab.hint).to_be_in_viewport(ratio=0.99)
    for panel in PANELS:
        assert tab.open_panel(panel).page.evaluate(FIND_CLIPPED_ELEMENTS) == []
    tab.unlock_panel("dice").page.locator("[name=dice_add]").last.click()
    assert tab.page.evaluate(FIND_CLIPPED_ELEMENTS) == []
    tab.page.keyboard.press("Escape")
    tab.page.locator("#open-help").click()
    assert tab.page.evaluate(FIND_CLIPPED_ELEMENTS) == []


def test_forced_dark_mode_changes_no_colour(open_tab):
    tab = open_tab(GAME_SCRIPT, color_scheme="dark", **PHONE_OPTIONS).wait_until_ready()
    faces = tab.open_panel("dice").page.locator("#dice fieldset").first
    expected = faces.screenshot()
    cdp_session = tab.page.context.new_cdp_session(tab.page)
    cdp_session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert faces.screenshot() == expected
    tab.page.evaluate("document.querySelector('[name=color-scheme]').remove()")  # the control
    assert faces.screenshot() != expected


def test_forced_colours_show_every_state(open_tab):
    tab = open_tab(GAME_SCRIPT, forced_colors="active", **PHONE_OPTIONS).wait_until_ready()
    roll_button = tab.get_button("Roll")
    expect(roll_button).not_to_have_css("box-shadow", "none")
    tab.unlock_panel("dice")
    for panel, selector, toggle_state in [
        ("game", "[name=sound]", "element.checked = !element.checked"),
        ("game", "#games [aria-pressed]", "element.ariaPressed = false"),
        ("game", "#groups [aria-pressed]", "element.ariaPressed = true"),
        ("restore", "#points button", "element.ariaPressed = false"),
        ("dice", "#tabs button", "element.ariaCurrent = true"),
    ]:
        control = tab.open_panel(panel).page.locator(selector).first
        before = control.screenshot()
        control.evaluate(f"element => {{ {toggle_state} }}")
        assert control.screenshot() != before, selector


def test_roll_button_shows_the_number_of_the_next_player(open_tab):
    tab = open_tab(build_game_script(HamsterClan(players=3))).wait_until_ready()
    get_badge = "getComputedStyle(document.querySelector('#next-player'), '::after').content"
    assert [tab.roll_die(1).page.evaluate(get_badge) for _ in range(3)] == ['"2"', '"3"', '"1"']
