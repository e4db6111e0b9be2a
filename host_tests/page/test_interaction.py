"""Touch, mouse and keyboard input; sound, standby and the screen wake lock."""

import re

import pytest
from playwright.sync_api import expect

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.ui.panel import DIE, PIP_MASKS, get_leaves_mask, get_player_mask

from ..support.browser import PHONE_OPTIONS
from .page_driver import COUNT_NOTES, SET_HIDDEN, build_game_script

STANDBY_MS = 10 * 60_000
COUNT_LOCKS = """window.lockCount = 0;
    navigator.wakeLock.request = async () => {
        if (window.denyWakeLock) throw new DOMException('', 'NotAllowedError');
        lockCount++;
        return {release: () => lockCount--};
    };"""
COUNT_TIMERS = """() => {
    const originalSetTimeout = setTimeout;
    window.timerCount = 0;
    window.setTimeout = (...args) => {
        timerCount++;
        return originalSetTimeout(...args);
    };
}"""


def test_leds_show_what_the_status_says(open_tab):
    tab = open_tab().wait_until_ready()
    assert tab.status_text == "Hamster Clan for 2 players. The tree has 14 leaves."
    for turn in range(3):
        player, face, leaf_count = map(int, re.findall(r"\d+", tab.roll_die(1).status_text))
        assert (player, leaf_count) == (turn % 2 + 1, 13 - turn // 2)
        expected = get_leaves_mask(leaf_count) | PIP_MASKS[face] | get_player_mask(player)
        assert tab.led_mask == expected


def test_hedgehog_haberdash_plays_to_a_win_by_touch(open_tab):
    tab = open_tab(**PHONE_OPTIONS).wait_until_ready()
    for name in ("Set-up", "Hedgehog Haberdash", "Done", "Roll", "Roll"):
        tab.get_button(name).tap()
        tab.skip_time(3000)
    tab.page.locator("#die").tap()
    tab.skip_time(3000)
    assert re.fullmatch(r"Player 1 rolled (one leaf|two leaves|the wind)\.", tab.status_text)
    tab.get_button("Hooray").tap()
    tab.skip_time(6000)
    assert "A hedgehog is complete" in tab.status_text


def test_long_touch_opens_no_menu_and_selects_no_text(open_tab):
    tab = open_tab(**PHONE_OPTIONS).wait_until_ready()
    box = tab.get_button("Back").bounding_box()
    touch_event = {"type": "touchStart", "touchPoints": [{"x": box["x"] + 30, "y": box["y"] + 30}]}
    tab.page.context.new_cdp_session(tab.page).send("Input.dispatchTouchEvent", touch_event)
    expect(tab.page.locator("[name=back].pressed")).to_have_count(1)
    open_context_menu = """button =>
        button.dispatchEvent(new Event('contextmenu', {bubbles: true, cancelable: true}))"""
    assert not tab.get_button("Back").evaluate(open_context_menu)
    expect(tab.page.locator("main")).to_have_css("user-select", "none")


def test_rejected_hooray_shows_the_reason_until_the_next_step(open_tab):
    tab = open_tab().wait_until_ready().roll_die(1)
    expect(tab.hint).to_contain_text("Press Hooray")
    tab.press_button("Hooray")
    expect(tab.hint).not_to_contain_text("Hooray")
    tab.press_button("Hooray")
    expect(tab.hint).to_have_text("Hooray cannot count more tiles than there have been rolls.")
    expect(tab.roll_die(1).hint).to_contain_text("Press Hooray")


def test_keyboard_presses_buttons(open_tab):
    tab = open_tab().wait_until_ready()
    keyboard = tab.page.keyboard
    for key, text in [("Space", "Player 1"), ("R", "Player 2"), ("h", "1 of 6"), ("Tab", "1 of 6")]:
        keyboard.press(key)
        tab.skip_time(3000)
        assert text in tab.status_text
    keyboard.press("Tab")
    expect(tab.get_button("Back")).to_be_focused()
    keyboard.press("Enter")
    tab.skip_time(3000)
    assert tab.status_text.startswith("Took back a food tile.")


def test_roll_shortcut_follows_the_keyboard_layout(open_tab):
    tab = open_tab().wait_until_ready()
    for key, code, expected in [
        ("p", "KeyR", "Hamster Clan"),  # Dvorak
        ("r", "KeyO", "Player 1 rolled"),  # Dvorak
        ("\N{CYRILLIC SMALL LETTER KA}", "KeyR", "Player 2 rolled"),
    ]:
        for event in ("keydown", "keyup"):
            tab.page.dispatch_event("body", event, {"key": key, "code": code})
        tab.skip_time(3000)
        assert expected in tab.status_text, key


def test_screen_reader_click_counts_as_one_press(open_tab):
    tab = open_tab().wait_until_ready()
    tab.get_button("Roll").evaluate("button => button.click()")
    tab.skip_time(3000)
    expect(tab.status).to_contain_text("Player 1 rolled")


def test_late_click_without_pointer_type_is_no_second_press(open_tab):
    tab = open_tab().wait_until_ready().roll_die(2)
    tab.press_button("Back", after_ms=350)
    click_as_old_safari = "button => button.dispatchEvent(new MouseEvent('click', {detail: 1}))"
    tab.get_button("Back").evaluate(click_as_old_safari)
    tab.skip_time(3000)
    assert tab.undo_step_count == 1


def test_hide_blur_or_pointer_cancel_releases_the_button(open_tab):
    tab = open_tab().wait_until_ready()
    for interrupt_script in [
        f"({SET_HIDDEN})(true); ({SET_HIDDEN})(false)",
        "dispatchEvent(new Event('blur'))",
        "document.querySelector('.pressed').dispatchEvent("
        "new PointerEvent('pointercancel', {pointerId: 1}))",
    ]:
        assert "Player 1 rolled" in tab.roll_die(1).status_text
        tab.get_button("Back").hover()
        tab.page.mouse.down()
        tab.page.evaluate(interrupt_script)
        tab.skip_time(3000)
        assert "Hamster Clan for 2" in tab.status_text, interrupt_script
        tab.page.mouse.up()


def test_press_lights_the_die_immediately_and_clears_the_status_one_frame_later(open_tab):
    tab = open_tab().wait_until_ready()
    tab.press_button("Roll", after_ms=0)
    assert tab.led_mask & DIE == DIE
    tab.advance_clock(20)
    assert tab.status_text == ""


@pytest.mark.parametrize("sound", [True, False])
def test_roll_plays_notes_unless_muted(open_tab, sound):
    tab = open_tab(COUNT_NOTES + build_game_script(HamsterClan(), sound=sound)).wait_until_ready()
    tab.press_button("Roll", after_ms=0)
    tab.advance_clock(1000)
    assert (tab.page.evaluate("noteCount") > 0) == sound


def test_wake_lock_is_held_until_standby(open_tab):
    tab = open_tab(COUNT_LOCKS).wait_until_ready().roll_die(1)
    assert tab.page.evaluate("lockCount") == 1
    tab.skip_time(STANDBY_MS)
    assert (tab.page.evaluate("lockCount"), tab.led_mask) == (0, 0)


def test_denied_wake_lock_is_requested_again_on_tap(open_tab):
    tab = open_tab(COUNT_LOCKS + "window.denyWakeLock = true").wait_until_ready()
    tab.page.evaluate("denyWakeLock = false")
    assert tab.page.evaluate("lockCount") == 0
    assert tab.roll_die(2).page.evaluate("lockCount") == 1


def test_tap_in_standby_only_wakes_and_restarts_the_standby_timeout(open_tab):
    tab = open_tab().wait_until_ready().roll_die(2)
    status_text, state = tab.status_text, tab.saved_state
    for selector in ["#leaves", "[name=roll]", "#games [aria-pressed=true]"]:
        if "#games" in selector:
            tab.get_button("Set-up").click()
        tab.skip_time(STANDBY_MS)
        assert "asleep" in tab.visible_parts
        tab.page.locator(selector).click(force=True)
        tab.skip_time(STANDBY_MS - 1000)
        assert (tab.status_text, tab.saved_state) == (status_text, state), selector
        tab.skip_time(2000)
        assert "asleep" in tab.visible_parts


def test_no_timer_is_set_while_hidden_or_in_standby(open_tab):
    tab = open_tab().wait_until_ready().roll_die(1)
    tab.page.evaluate(COUNT_TIMERS)

    def count_timers(ms):
        tab.page.evaluate("timerCount = 0")
        tab.advance_clock(ms)
        return tab.page.evaluate("timerCount")

    assert count_timers(10_000) > 0
    tab.set_hidden(True)
    assert count_timers(STANDBY_MS) == 0
    tab.set_hidden(False)
    assert "asleep" in tab.visible_parts
    assert count_timers(STANDBY_MS) == 0
