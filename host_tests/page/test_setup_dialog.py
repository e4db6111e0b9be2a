"""The setup dialog."""

import random
import re

import pytest
from playwright.sync_api import expect

from leaffall.rules.hamster_clan import HamsterClan

from ..support.browser import PHONE_OPTIONS, SMALL_PHONE_OPTIONS
from .fake_speech import BRITISH_VOICE, build_voices_script
from .page_driver import FORMAT_1_SAVE, build_game_script, build_local_storage_script

GAME_IN_PROGRESS = HamsterClan(players=2, player=1, face=5, fallen=6, stored=3)
HAMSTERS, HEDGEHOGS = "Hamster Clan", "Hedgehog Haberdash"
# Clicks every control of the visible panel, scrolled to the top of the dialog and then to the
# bottom. Returns those that were no longer at the same point afterwards. It skips those that open
# or close the dice editor.
FIND_MOVING_CONTROLS = """async () => {
    const listControls = () => [...document.querySelectorAll(
        '#setup .panel:not([hidden]) :is(button, input):enabled')].filter(c => c.checkVisibility()
        && !['dice_edit', 'dice_add', 'dice_reset', 'dice_finish'].includes(c.name));
    const describe = control => JSON.stringify(
        [control?.name, control?.value, control?.getBoundingClientRect()]);
    const moved = [];
    for (const block of ['start', 'end']) {
        for (let index = listControls().length - 1; index >= 0; index--) {
            const control = listControls()[index];
            if (!control) continue;
            control.scrollIntoView({block});
            const before = describe(control);
            control.click();
            while (control.lang && control.ariaPressed !== 'true') {
                await fetch('settings.json');  // yields to the event loop, whose timers are paused
            }
            if (!listControls().some(other => describe(other) === before)) moved.push(before);
        }
    }
    return moved;
}"""


@pytest.fixture
def tab(open_tab):
    return open_tab(
        build_game_script(GAME_IN_PROGRESS, record=9), **PHONE_OPTIONS
    ).wait_until_ready()


def test_each_choice_takes_two_taps_and_back_undoes_it(tab):
    before = tab.saved_state
    for group, name, is_applied in [
        ("game", HEDGEHOGS, lambda state: state.game.NAME == HEDGEHOGS),
        ("players", "4", lambda state: state.game == HamsterClan(players=4)),
        ("leaves_left", "11", lambda state: (state.game.leaves_left, state.game.stored) == (11, 3)),
        ("stored", "5", lambda state: (state.game.leaves_left, state.game.stored) == (8, 5)),
        ("next_player", "1", lambda state: (state.game.next_player, state.game.stored) == (1, 3)),
        (None, "New game", lambda state: state.game == HamsterClan()),
        ("clear_record", "Clear", lambda state: not state.snapshot.record),
    ]:
        tab.get_button("Set-up").tap()
        button = tab.get_option(group, name) if group else tab.get_button(name)
        button.tap()
        tab.skip_time(1000)
        assert is_applied(tab.saved_state), (group, name)
        tab.page.keyboard.press("Escape")
        tab.press_button("Back")
        assert tab.saved_state == before, (group, name)


def test_mute_takes_two_taps_and_preserves_the_game(tab):
    before = tab.saved_state
    tab.get_button("Set-up").tap()
    tab.get_switch("Sound").tap()
    tab.close_dialog()
    assert tab.saved_state == before.with_sound(False)
    tab.reload().get_button("Set-up").tap()
    expect(tab.get_switch("Sound")).not_to_be_checked()


def test_dialog_lists_only_the_selected_games_options(tab):
    tab.get_button("Set-up").tap()
    expect(tab.page.get_by_role("button", pressed=True)).to_have_text(
        [HAMSTERS, "2", "8", "3", "2"]
    )
    tab.get_button(HEDGEHOGS).tap()
    expect(tab.page.locator("#groups legend")).to_have_text(["Players", "Who starts"])
    expect(tab.page.locator("[name=players]")).to_have_text(["2", "3", "4"])


def test_new_game_offers_its_leaves_and_who_starts(tab):
    tab.open_panel("game").get_button("New game").tap()
    tab.get_option("leaves", 11).tap()
    tab.page.get_by_role("group", name="Who starts").get_by_role("button", name="2").tap()
    tab.close_dialog()
    expect(tab.hint).to_contain_text("Player 2 starts.")
    expect(tab.roll_die(1).status).to_contain_text(re.compile("Player 2 rolled.* 10 leaves"))
    expect(tab.instructions.first).to_have_text("Give the hedgehog a leaf.")


def test_selecting_the_current_option_changes_nothing(tab):
    before = tab.saved_state
    for group, name in [("game", HAMSTERS), ("players", 2), ("leaves_left", 8)]:
        tab.choose_option(group, name)
    assert tab.saved_state == before


@pytest.mark.parametrize("seed", range(3))
def test_back_undoes_random_taps(tab, seed):
    before, rng = tab.saved_state.snapshot, random.Random(seed)
    tab.get_button("Set-up").tap()
    for _ in range(60):
        viewport = PHONE_OPTIONS["viewport"]
        x, y = rng.randrange(viewport["width"]), rng.randrange(viewport["height"])
        tab.page.touchscreen.tap(x, y)
        tab.skip_time(rng.choice([100, 500, 2500]))
    tab.page.keyboard.press("Escape")
    tab.advance_clock(1000)
    assert tab.undo_step_count
    for _ in range(tab.undo_step_count):
        tab.press_button("Back", after_ms=330)
    assert tab.saved_state.snapshot == before


def test_choosing_a_game_by_keyboard_keeps_the_dialog_open(open_tab):
    tab = open_tab().wait_until_ready()
    keyboard = tab.page.keyboard
    for key in ["Tab"] * 4 + ["Enter"] + ["Tab"] * 6 + ["Enter"]:
        keyboard.press(key)
    expect(tab.get_button(HEDGEHOGS)).to_be_focused()
    expect(tab.get_button(HEDGEHOGS)).to_have_attribute("aria-pressed", "true")
    keyboard.press("Escape")
    expect(tab.get_button("Roll")).to_be_focused()
    keyboard.press("Space")
    tab.skip_time(3000)
    assert (tab.saved_state.game.NAME, tab.saved_state.game.player) == (HEDGEHOGS, 1)


def test_open_dialog_preserves_focus_and_disables_shortcuts(tab):
    tab.get_button("Set-up").press("Enter")
    tab.get_option("players", 3).press("Space")
    expect(tab.get_option("players", 3)).to_be_focused()
    tab.page.evaluate("document.activeElement.blur()")
    tab.page.keyboard.press("r")
    tab.skip_time(3000)
    assert tab.saved_state.game == HamsterClan(players=3)


def double_tap(tab, locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    for _ in range(2):
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tab.advance_clock(150)


def test_double_tap_on_a_game_returns_to_it_unchanged(tab):
    tab.page.set_viewport_size({"width": 390, "height": 720})
    tab.choose_option("game", HEDGEHOGS)
    double_tap(tab, tab.open_panel("game").get_button(HAMSTERS))
    assert tab.saved_state.game == GAME_IN_PROGRESS


def test_double_tap_on_clear_clears_one_record(open_tab):
    script = build_local_storage_script(FORMAT_1_SAVE.hex())
    tab = open_tab(script, **PHONE_OPTIONS).wait_until_ready()
    tab.open_panel("game").get_button(HAMSTERS).tap()
    double_tap(tab, tab.page.get_by_role("group", name="4 players").get_by_role("button"))
    assert tab.saved_state.snapshot.records[0] == (9, 0, 0, 0)


@pytest.mark.parametrize("name", ["Set-up", "How to play"])
def test_double_tap_opens_or_closes_a_dialog_and_does_nothing_else(tab, name):
    before = tab.saved_state
    for width, height in [(320, 454), (390, 720), (667, 320), (1024, 700)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.skip_time(1000)
        double_tap(tab, tab.get_button(name))
        expect(tab.page.get_by_role("dialog")).to_be_visible()
        tab.page.touchscreen.tap(width / 2 - 80, 2)
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
        tab.skip_time(1000)
        tab.get_button(name).tap()
        double_tap(tab, tab.get_button("Done"))
    assert tab.saved_state == before


@pytest.mark.parametrize("name", ["Roll", "Hooray"])
def test_double_tap_outside_a_dialog_only_closes_it(open_tab, name):
    script = build_game_script(GAME_IN_PROGRESS)
    options = PHONE_OPTIONS | {"viewport": {"width": 1280, "height": 720}}
    tab = open_tab(script, **options).wait_until_ready()
    tab.get_button("Set-up").tap()
    double_tap(tab, tab.page.locator(f"#buttons [name={name.lower()}]"))
    tab.skip_time(3000)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert tab.saved_state.game == GAME_IN_PROGRESS


def test_tapping_every_control_changes_no_dice_rules_language_or_speech(open_tab):
    tab = open_tab(build_voices_script(BRITISH_VOICE), **PHONE_OPTIONS).wait_until_ready()
    tab.unlock_panel("dice").close_dialog()  # closing locks it again
    for panel in ("dice", "language"):
        selector = f"#lock, #{panel}-panel :is(button:first-of-type, input):visible"
        for control in tab.open_panel(panel).page.locator(selector).all():
            control.tap(force=True)
    tab.page.locator("#lock input").press_sequentially("1583583")
    tab.get_button("Deutsch").tap(force=True)
    assert tab.read_stored_files() == {}


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_control_moves_when_it_is_tapped(open_tab, language):
    script = build_game_script(GAME_IN_PROGRESS, record=9)
    tab = open_tab(script, locale=language, **SMALL_PHONE_OPTIONS).wait_until_ready()
    for panel in ("game", "restore", "dice", "language"):
        tab.unlock_panel("dice").open_panel(panel)
        assert tab.page.evaluate(FIND_MOVING_CONTROLS) == []
    tab.open_panel("dice").page.locator("[name=dice_add]").first.click()
    assert tab.page.evaluate(FIND_MOVING_CONTROLS) == []


def play_then_scramble(tab):
    """Play at a family's pace, then press like a child. Return the state that the family left."""
    for _ in range(4):
        tab.press_button("Roll", after_ms=8000)
    state = tab.saved_state
    for name in ["Hooray", "Roll", "Hooray", "Roll"]:
        tab.press_button(name, after_ms=2600)
    return state


def test_restore_point_takes_one_tap_and_the_present_stays_listed(tab):
    family_state = play_then_scramble(tab)
    child_state = tab.saved_state
    points = tab.open_panel("restore").page.locator("#points button")
    expect(points.first).to_have_attribute("aria-pressed", "true")
    icons = points.nth(1).locator("use").evaluate_all("uses => uses.map(use => use.href.baseVal)")
    expected = ["tree-6", f"pips-{family_state.game.face}", "food-0", "food-1", "food-2"]
    assert icons == [f"#icon-{name}" for name in expected]
    for index, state in [(1, family_state), (0, child_state)]:
        double_tap(tab, points.nth(index))
        expect(points.nth(index)).to_have_attribute("aria-pressed", "true")
        assert tab.saved_state.snapshot == state.snapshot


def test_restore_rows_show_their_age_and_follow_another_tab(tab, open_tab):
    tab.roll_die(1).page.clock.fast_forward(5 * 60_000)
    rows = tab.roll_die(1).open_panel("restore").restore_rows
    expect(rows).to_contain_text(["seconds ago", "5 minutes agoThere was a pause here."])
    open_tab().wait_until_ready().roll_die(1)
    expect(rows).to_contain_text(["· now", "3 seconds ago", "5 minutes ago"])
    expect(rows.first).to_have_attribute("aria-pressed", "true")


def test_holding_back_and_hooray_with_two_fingers_restores(tab):
    family_state = play_then_scramble(tab)
    boxes = [tab.get_button(name).bounding_box() for name in ("Back", "Hooray")]
    points = [{"x": box["x"] + 30, "y": box["y"] + 30, "id": i} for i, box in enumerate(boxes)]
    cdp_session = tab.page.context.new_cdp_session(tab.page)
    cdp_session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    expect(tab.page.locator(".pressed")).to_have_count(2)
    tab.advance_clock(1200)
    assert tab.status_text.startswith("Brought back an earlier game.")
    assert tab.saved_state.snapshot == family_state.snapshot
