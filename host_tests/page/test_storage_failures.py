"""Play continues while storage is blocked, full or stalled, and saving resumes afterwards."""

import re

import pytest
from playwright.sync_api import expect

from .conftest import SUB_PATH
from .page_driver import FAIL_READS, FAIL_WRITES, HOLD_TRANSACTION, NOT_SAVED_WARNING

BLOCK_STORAGE = """for (const name of ['localStorage', 'indexedDB'])
    Object.defineProperty(window, name, {get() { throw new Error('denied') }})"""
FAIL_FIRST_OPEN = """indexedDB.open = () => {
    delete indexedDB.open;
    throw new DOMException('', 'UnknownError');
};"""
# Returns a request that never fires an event.
STALL_OPEN = """indexedDB.open = () =>
    Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype);"""
FILL_WEB_STORAGE = """for (const area of [%s]) {
    for (let size = 2 ** 23; size; size >>= 1) {
        try { area.filler = (area.filler ?? '') + 'x'.repeat(size) } catch {}
    }
}"""
CLEAR_LOCAL_STORAGE = "localStorage.clear();"
REPLACED_WARNING = "in Restore"


def play_and_close(open_tab, roll_count):
    """Return the final status text and saved state."""
    tab = open_tab().wait_until_ready().roll_die(roll_count)
    result = tab.status_text, tab.saved_state
    tab.page.close()
    return result


@pytest.mark.parametrize("failure_script", [BLOCK_STORAGE, FAIL_WRITES], ids=["blocked", "full"])
def test_save_failure_shows_warning_and_keeps_hint_visible(open_tab, failure_script):
    tab = open_tab(failure_script).wait_until_ready().roll_die(3)
    assert "Player 1 rolled" in tab.status_text
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    expect(tab.hint).to_contain_text("Player 2 rolls next")
    expect(tab.hint).to_be_visible()
    expect(tab.edit_dice("Hamster Clan").get_button("Save")).to_be_enabled()


def test_saving_resumes_after_storage_recovers(open_tab):
    tab = open_tab(FAIL_WRITES).wait_until_ready().roll_die(2)
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    tab.page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    tab.roll_die(1)
    expect(tab.alert).to_have_count(0)
    assert tab.undo_step_count == 3


def test_rolls_survive_a_transaction_held_by_another_tab(open_tab, blank_page):
    tab = open_tab().wait_until_ready().roll_die(1)
    blank_page.evaluate(HOLD_TRANSACTION)
    status_text = tab.roll_die(3).expire_timeouts().status_text
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    tab.page.reload()
    assert tab.expire_timeouts().wait_until_ready().status_text == status_text
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    tab.roll_die(1)
    blank_page.evaluate("window.isReleased = true")
    expect(tab.alert).to_have_count(0)
    assert tab.undo_step_count == 5


def test_game_continues_while_open_never_answers(open_tab):
    status_text, _ = play_and_close(open_tab, 2)
    tab = open_tab(STALL_OPEN).expire_timeouts().wait_until_ready()
    assert tab.status_text == status_text
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    tab.page.evaluate("delete indexedDB.open")
    tab.roll_die(1)
    expect(tab.alert).to_have_count(0)
    assert tab.undo_step_count == 3


def test_open_is_retried_after_one_error(open_tab):
    status_text, _ = play_and_close(open_tab, 2)
    tab = open_tab(CLEAR_LOCAL_STORAGE + FAIL_FIRST_OPEN).wait_until_ready()
    assert (tab.status_text, tab.alert.count()) == (status_text, 0)


def test_unread_save_is_not_overwritten_by_a_new_game(open_tab):
    status_text, state = play_and_close(open_tab, 4)
    tab = open_tab(CLEAR_LOCAL_STORAGE + FAIL_READS).wait_until_ready().roll_die(1)
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    tab.page.evaluate("() => { IDBObjectStore.prototype.get = get }")
    expect(tab.roll_die(1).status).to_have_text(status_text)
    expect(tab.alert).to_contain_text(REPLACED_WARNING)
    assert tab.saved_state == state
    expect(tab.open_panel("restore").restore_rows.nth(1)).to_contain_text("13 leaves")


def test_dice_wait_for_a_slow_database_that_holds_the_familys_own(open_tab, blank_page):
    tab = open_tab().wait_until_ready().edit_dice("Two dice", "dice_add")
    tab.get_button("Save").click()
    tab.read_stored_files()
    tab.page.close()
    blank_page.evaluate(HOLD_TRANSACTION)
    tab = open_tab(CLEAR_LOCAL_STORAGE).expire_timeouts().wait_until_ready().unlock_panel("dice")
    expect(tab.page.locator("#dice")).to_contain_text("still loading")
    expect(tab.page.locator("#dice-panel :is(button, input):visible")).to_have_count(0)
    blank_page.evaluate("window.isReleased = true")
    expect(tab.get_option("dice_edit", "Two dice")).to_be_enabled()


def test_warning_stays_when_another_tab_rolls(open_tab):
    tabs = [open_tab(FAIL_READS).wait_until_ready() for _ in range(2)]
    expect(tabs[1].status).to_have_text(tabs[0].roll_die(1).status_text)
    expect(tabs[1].alert).to_contain_text(NOT_SAVED_WARNING)


def test_corrupt_local_storage_replica_is_ignored(open_tab):
    status_text, _ = play_and_close(open_tab, 2)
    tab = open_tab(f"localStorage['leaffall files /{SUB_PATH}'] = '{{'").wait_until_ready()
    assert (tab.status_text, tab.alert.count()) == (status_text, 0)


def test_roll_survives_an_immediate_reload_while_local_storage_is_full(open_tab, blank_page):
    blank_page.evaluate(FILL_WEB_STORAGE % "localStorage")
    tab = open_tab().wait_until_ready()
    # As if the page unloaded before its transaction.
    tab.page.evaluate(f"() => {{ {FAIL_WRITES} }}")
    tab.press_button("Roll", after_ms=0)
    assert "Player 1 rolled" in tab.reload().status_text


def test_warning_shows_if_no_web_storage_has_space(open_tab):
    tab = open_tab(FILL_WEB_STORAGE % "localStorage, sessionStorage").wait_until_ready()
    expect(tab.roll_die(1).alert).to_contain_text(NOT_SAVED_WARNING)


@pytest.mark.parametrize(
    ("roll_count", "expected_leaves", "expected_warning"),
    [(1, [11, 13], REPLACED_WARNING), (7, [10, 11], "^$")],
)
def test_stale_replica_and_real_game_both_survive_a_slow_database(
    open_tab, blank_page, roll_count, expected_leaves, expected_warning
):
    """The game with more steps goes on, and Restore has the other."""
    tab = open_tab().wait_until_ready().roll_die(1)
    stale_replica = tab.page.evaluate("({...localStorage})")
    real_game = tab.roll_die(5).saved_state.game
    tab.page.goto("about:blank")
    blank_page.evaluate("replica => Object.assign(localStorage, replica)", stale_replica)
    blank_page.evaluate(HOLD_TRANSACTION)
    tab = open_tab().expire_timeouts().wait_until_ready().roll_die(roll_count)
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    blank_page.evaluate("window.isReleased = true")
    expect(tab.page.locator("#warning")).to_have_text(re.compile(expected_warning))
    winner_text, loser_text = (f"has {count} leaves" for count in expected_leaves)
    expect(tab.reload().status).to_contain_text(winner_text)
    loser_row = tab.open_panel("restore").restore_rows.filter(has_text=loser_text)
    loser_row.filter(has_text="Player 1 rolls next").click()
    assert real_game in (tab.saved_state.game, tab.saved_state.undo_step().game)
    assert not [name for name in tab.read_stored_files() if name.startswith("diverged")]
