"""Load failures, offline use and release updates."""

import pytest
from playwright.sync_api import expect

from .conftest import SUB_PATH
from .page_driver import discard_network_errors, go_offline

LOAD_FAILURE_MESSAGE = "Leaffall could not start"
ALWAYS_FIVE_SETTINGS = '{"hamster_die": [5]}'
# Resolves to false if the worker that the host currently serves fails to install.
TRY_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const worker = (await registration.update()).installing;
    while (worker?.state === "installing") {
        await new Promise(resolve => worker.onstatechange = resolve);
    }
    return worker?.state !== "redundant";
}"""
DELETE_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"


def assert_plays_offline(tab, host, page_errors):
    go_offline(tab, host)
    tab.reload().wait_until_cached().roll_die(1)
    expect(tab.status).to_contain_text("rolled")
    discard_network_errors(page_errors)


@pytest.mark.parametrize("name", ["micropython.wasm", "main.js", "leaffall.mpy"])
def test_stalled_request_shows_failure_after_timeout_then_recovers(open_tab, host, name):
    host.stalled_file = name
    tab = open_tab()
    expect(tab.status).to_have_text("Loading…")
    expect(tab.alert).to_have_count(0)
    tab.advance_clock(15_000)
    expect(tab.alert).to_contain_text(LOAD_FAILURE_MESSAGE)
    host.unstalled.set()
    tab.wait_until_ready()
    expect(tab.alert).to_have_count(0)


@pytest.mark.parametrize("name", ["main.js", "micropython.wasm", "leaffall.mpy"])
def test_truncated_or_missing_file_shows_load_failure(open_tab, host, page_errors, name):
    original = host[SUB_PATH + name]
    for content in (original[: len(original) // 2], b"", None):
        host[SUB_PATH + name] = content
        if content is None:
            del host[SUB_PATH + name]
        tab = open_tab()
        tab.page.wait_for_load_state()
        tab.advance_clock(15_000)
        expect(tab.alert).to_contain_text(LOAD_FAILURE_MESSAGE)
        tab.page.close()
    page_errors.clear()


def test_offline_status_is_ready_only_after_caching(open_tab, host, page_errors):
    host.stalled_file = "icon-512.png"
    tab = open_tab(service_workers="allow").wait_until_ready().roll_die(1)
    expect(tab.offline).to_have_text("Not ready for offline yet")
    host.unstalled.set()
    assert_plays_offline(tab.wait_until_cached(), host, page_errors)


def test_interrupted_caching_resumes_when_back_online(open_tab, host, page_errors):
    files = dict(host)
    del host[SUB_PATH + "worker.js"]
    tab = open_tab(service_workers="allow").wait_until_ready().roll_die(1)
    go_offline(tab, host)
    expect(tab.offline).to_have_text("Not ready for offline yet")
    host.update(files)
    tab.page.context.set_offline(False)
    assert_plays_offline(tab.wait_until_cached(), host, page_errors)


def test_deleted_cache_is_refilled(open_tab, host, page_errors):
    tab = open_tab(service_workers="allow").wait_until_ready().wait_until_cached()
    tab.page.evaluate(DELETE_CACHES)
    assert_plays_offline(tab.reload().wait_until_cached(), host, page_errors)


def test_offline_status_is_not_ready_if_cache_refill_fails(open_tab, host, page_errors):
    tab = open_tab(service_workers="allow").wait_until_ready().wait_until_cached()
    tab.page.evaluate(DELETE_CACHES)
    go_offline(tab, host)
    tab.set_hidden(False)
    expect(tab.offline).to_have_text("Not ready for offline yet")
    tab.page.close()
    page_errors.clear()


def test_new_release_installs_only_when_all_files_match(open_tab, host, build_release, page_errors):
    new_files = build_release(ALWAYS_FIVE_SETTINGS)
    tab = open_tab(service_workers="allow").wait_until_ready().wait_until_cached().roll_die(1)
    host.publish({"worker.js": new_files["worker.js"]})
    assert not tab.page.evaluate(TRY_UPDATE)
    fetch_settings = "fetch('settings.json').then(response => response.text())"
    assert tab.reload().page.evaluate(fetch_settings) == "{}"

    tab.roll_die(1)
    host.publish(new_files)
    tab.page.evaluate("window.oldWorker = navigator.serviceWorker.controller")
    # The browser's own update attempt, against the old files, may still be in progress.
    assert tab.page.evaluate(TRY_UPDATE) or tab.page.evaluate(TRY_UPDATE)
    tab.page.wait_for_function("navigator.serviceWorker.controller !== oldWorker")
    tab.reload().roll_die(1)
    expect(tab.status).to_contain_text("Player 1 rolled 5.")
    assert len(tab.page.evaluate("caches.keys()")) == 1
    page_errors[:] = [text for text in page_errors if "integrity" not in text]


def test_new_release_reloads_a_page_without_user_input(open_tab, host, build_release):
    tab = (
        open_tab(service_workers="allow")
        .wait_until_ready()
        .wait_until_cached()
        .roll_die(1)
        .reload()
    )
    host.publish(build_release(ALWAYS_FIVE_SETTINGS))
    with tab.page.expect_event("load"):
        tab.set_hidden(False)
    tab.wait_until_ready().roll_die(1)
    expect(tab.status).to_contain_text("Player 2 rolled 5.")


def test_runtime_error_shows_crash_message_and_reload_link(open_tab, page_errors):
    tab = open_tab().wait_until_ready().roll_die(1)
    tab.page.evaluate("() => { JSON.parse = () => { throw new Error('injected error') } }")
    tab.press_button("Roll")
    expect(tab.alert).to_contain_text("Leaffall has stopped")
    tab.read_stored_files()
    tab.page.get_by_role("link", name="Load the page again").click()
    expect(tab.status).to_contain_text("Player 2 rolled")  # saved before its view was drawn
    page_errors.clear()


def test_runtime_error_closes_the_dialog_and_removes_the_cog(open_tab, page_errors):
    tab = open_tab().wait_until_ready().open_panel("game")
    tab.page.evaluate("() => { JSON.parse = () => { throw new Error('injected error') } }")
    tab.get_button("New game").click()
    expect(tab.page.get_by_role("link", name="Load the page again")).to_be_visible()
    expect(tab.page.get_by_role("dialog").or_(tab.get_button("Set-up"))).to_have_count(0)
    page_errors.clear()


def test_reload_shows_no_game_and_ignores_taps_until_ready(open_tab, host):
    tab = open_tab().wait_until_ready().roll_die(1)
    status_text = tab.status_text
    host.stalled_file = "leaffall.mpy"
    tab.page.reload(wait_until="commit")
    expect(tab.page.locator("#languages [aria-pressed=true]")).to_have_count(1)  # scripts have run
    assert (tab.status_text, tab.led_mask, tab.visible_parts) == ("Loading…", 0, set())
    expect(tab.page.locator("#buttons")).to_have_css("opacity", "0.4")
    tab.roll_die(1)
    host.unstalled.set()
    tab.wait_until_ready().advance_clock(3000)
    assert tab.status_text == status_text
