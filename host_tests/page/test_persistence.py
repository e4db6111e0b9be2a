"""Persistence across reloads, browser crashes, tabs, sites and save formats."""

from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from leaffall.saving.envelope import decode_save
from leaffall.saving.framing import add_header_and_crc
from leaffall.settings import Settings

from ..support.app_driver import count_undo_steps
from ..support.browser import CHROMIUM_PATH
from .conftest import SUB_PATH
from .page_driver import (
    FORMAT_1_SAVE,
    IDB_SCRIPT,
    PageDriver,
    build_local_storage_script,
    bundle_module,
    discard_network_errors,
    go_offline,
)

# The page's storage class, for files that no gesture writes.
OPEN_STORAGE = """async () => {
    window.storage = new storage.Storage();
    await storage.open();
}"""


def test_game_and_undo_history_persist_across_reload(open_tab):
    tab = open_tab().wait_until_ready()
    first, second = tab.roll_die(1).status_text, tab.roll_die(1).status_text
    assert tab.reload().status_text == second
    tab.press_button("Back")
    assert tab.status_text.endswith(first)
    assert tab.reload().roll_die(1).status_text == second


def test_ten_rolls_persist_after_browser_is_killed(browser, host, tmp_path):
    def launch_browser():
        context = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=CHROMIUM_PATH
        )
        context.clock.install()
        context.add_init_script(IDB_SCRIPT)
        page = context.new_page()
        page.goto(host.url)
        return PageDriver(page).wait_until_ready()

    tab = launch_browser().roll_die(10)
    status_text = tab.status_text
    tab.read_stored_files()
    with tab.page.context.expect_event("close"):
        kill_browser(tmp_path)
    tab = launch_browser()
    with tab.page.context:
        assert (tab.status_text, tab.undo_step_count) == (status_text, 10)


def kill_browser(profile_directory):
    """Suspend all of the browser's processes before killing any, so that none can flush."""
    for process in psutil.Process().children(recursive=True):
        if f"--user-data-dir={profile_directory}" in process.cmdline():
            process_tree = [process, *process.children(recursive=True)]
            for send_signal in (psutil.Process.suspend, psutil.Process.kill):
                for target in process_tree:
                    with suppress(psutil.NoSuchProcess):
                        send_signal(target)
            return


@pytest.mark.parametrize(("button", "undo_count"), [("Roll", 3), ("Back", 1)])
def test_hiding_the_page_saves_the_pending_press(open_tab, button, undo_count):
    tab = open_tab().wait_until_ready().roll_die(2)
    tab.press_button(button, after_ms=0)
    tab.set_hidden(True)
    assert tab.undo_step_count == undo_count


@pytest.mark.parametrize(("button", "undo_count"), [("Roll", 3), ("Back", 1)])
def test_press_persists_across_immediate_reload(open_tab, button, undo_count):
    tab = open_tab().wait_until_ready().roll_die(2)
    tab.press_button(button, after_ms=0)
    assert tab.reload().undo_step_count == undo_count


def test_roll_persists_when_the_tab_is_closed_immediately(open_tab):
    tab = open_tab().wait_until_ready()
    tab.press_button("Roll", after_ms=0)
    with tab.page.expect_event("close"):
        tab.page.close(run_before_unload=True)
    expect(open_tab().status).to_contain_text("Player 1 rolled")


def test_two_tabs_share_one_game_state(open_tab):
    tabs = [open_tab().wait_until_ready(), open_tab().wait_until_ready()]
    for turn in range(6):
        status_text = tabs[turn % 2].roll_die(1).status_text
        expect(tabs[1 - turn % 2].status).to_have_text(status_text)
    state = tabs[0].saved_state
    assert (count_undo_steps(state), state.game.leaves_left) == (6, 11)
    assert "diverged" not in tabs[0].page.evaluate("JSON.stringify(localStorage)")


def test_changes_to_different_files_in_two_tabs_are_merged(open_tab):
    tabs = [open_tab().wait_until_ready(), open_tab().wait_until_ready()]
    for tab in tabs:
        tab.page.evaluate(bundle_module("storage"))
        tab.page.evaluate(OPEN_STORAGE)
        tab.set_hidden(True)  # so that neither reads the other's writes before its own
    tabs[0].page.evaluate("storage.write('first', 'aa'); storage.write('old', 'bb')")
    tabs[1].page.evaluate("storage.write('restore/10', 'cc')")
    tabs[0].page.evaluate("storage.write('new', 'bb'); storage.write('old', null)")
    expected = {"first": "aa", "new": "bb", "restore/10": "cc"}
    read_files = "Object.fromEntries(storage.listNames().map(name => [name, storage.read(name)]))"
    for tab in tabs:
        assert tab.read_stored_files() == expected
        tab.set_hidden(False)
        tab.read_stored_files()
        assert tab.page.evaluate(read_files) == expected


def test_roll_persists_after_the_system_clock_is_set_back(open_tab):
    tab = open_tab().wait_until_ready().roll_die(1)
    tab.page.clock.set_system_time("2020-01-01")
    status_text = tab.roll_die(1).status_text
    assert "Player 2 rolled" in status_text
    assert tab.reload().status_text == status_text


def test_nested_sites_have_separate_games_and_offline_caches(
    open_tab, host, release_files, page_errors
):
    inner_path = SUB_PATH + "cousins/"
    host.publish(release_files, inner_path)
    outer = open_tab(service_workers="allow").wait_until_ready().wait_until_cached().roll_die(2)
    host.stalled_file = "cousins/icon-512.png"
    inner = open_tab(path=inner_path).wait_until_ready()
    assert "Hamster Clan for 2" in inner.status_text
    inner.roll_die(1)
    expect(inner.offline).to_have_text("Not ready for offline yet")
    host.unstalled.set()
    inner.wait_until_cached()
    status_texts = [outer.status_text, inner.status_text]
    assert [text.split(" rolled")[0] for text in status_texts] == ["Player 2", "Player 1"]
    go_offline(inner, host)
    assert [outer.reload().status_text, inner.reload().status_text] == status_texts
    discard_network_errors(page_errors)


def test_format_1_save_loads_with_undo_history_records_and_sound(open_tab):
    tab = open_tab(build_local_storage_script(FORMAT_1_SAVE.hex())).wait_until_ready()
    assert tab.status_text == "Player 1 rolled the wind."
    tab.press_button("Back")
    assert "Hedgehog Haberdash for 3 players." in tab.status_text
    tab.reload().press_button("Back")  # the newer save has priority over that of release 1.0
    assert "You won" in tab.status_text
    tab.get_button("Set-up").click()
    expect(tab.get_switch("Sound")).not_to_be_checked()
    records = ["1 playerYour record is 9 leaves.", "4 playersYour record is 12 leaves."]
    expect(tab.page.locator("#records fieldset")).to_contain_text(records)
    expected = decode_save(FORMAT_1_SAVE).apply_house_rules(Settings())
    assert tab.saved_state == expected.undo_step().undo_step()


@pytest.mark.parametrize(
    "text",
    ["not even hex", FORMAT_1_SAVE[:-1].hex(), add_header_and_crc(200, b"new").hex()],
    ids=["no save", "damaged", "newer"],
)
def test_invalid_save_is_quarantined_with_a_warning(open_tab, text):
    tab = open_tab(build_local_storage_script(text)).wait_until_ready()
    expect(tab.alert).to_contain_text("set aside")
    assert "Player 1 rolled" in tab.roll_die(1).status_text
    expect(tab.alert).to_have_count(0)
    assert tab.reload().read_stored_files()["game.aside1"] == text


def test_persistent_storage_is_requested_once_after_first_input(open_tab):
    tab = open_tab(
        "window.persistCalls = 0; navigator.storage.persist = async () => ++persistCalls"
    ).wait_until_ready()
    assert tab.page.evaluate("persistCalls") == 0
    assert tab.roll_die(2).page.evaluate("persistCalls") == 1
