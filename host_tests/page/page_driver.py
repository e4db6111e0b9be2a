"""A page object for Playwright, and scripts that tests inject into the page."""

import re
import subprocess
from functools import cache
from pathlib import Path

from playwright.sync_api import expect

from leaffall.saving.envelope import decode_save, encode_save
from leaffall.saving.framing import SAVE_NAME
from leaffall_desktop.page.site import STATIC_DIRECTORY

from ..conftest import ROOT
from ..support.app_driver import count_undo_steps, create_state

FRAME_MS = 20  # covers the page's update after a contact
TIMEOUT_MS = 60_000  # reached only by a failing test or on a heavily loaded machine
# Defines `idb`, for a test's own access to IndexedDB.
IDB_SCRIPT = (ROOT / "node_modules/idb/build/umd.js").read_text()
GET_VISIBLE_PARTS = """[...document.querySelectorAll('[data-part]')]
    .filter(part => part.getBoundingClientRect().width).map(part => part.dataset.part)"""
GET_LIT_LED_BITS = """[...document.querySelectorAll('[data-light]')]
    .filter(led => getComputedStyle(led).opacity == 1).map(led => led.dataset.light)"""
# IndexedDB runs a read after all earlier writes, from any tab, so this also waits for them.
GET_STORED_FILES = """async () => {
    const database = await idb.openDB('leaffall');
    const stored = await database.get('shelf', `leaffall files ${location.pathname}`);
    database.close();
    const files = Object.entries(stored ?? {}).map(([name, entry]) => [name, entry.text]);
    return Object.fromEntries(files.filter(([, text]) => text !== null));
}"""
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""
FAIL_WRITES = """window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') };"""

FAIL_READS = """window.get = IDBObjectStore.prototype.get;
    IDBObjectStore.prototype.get = () => { throw new DOMException('', 'UnknownError') };"""
FORMAT_1_SAVE = (Path(__file__).parents[1] / "fixtures/format-1.save").read_bytes()
# Keeps every other IndexedDB transaction waiting until `isReleased` is set.
HOLD_TRANSACTION = """async () => {
    const database = await idb.openDB('leaffall');
    const { store } = database.transaction('shelf', 'readwrite');
    await store.count();
    (async () => { while (!window.isReleased) await store.count(); })();
}"""
COUNT_NOTES = """window.noteCount = 0;
    OscillatorNode.prototype.start = () => noteCount++;
    OscillatorNode.prototype.stop = () => {};
    Object.defineProperty(AudioContext.prototype, 'state', {value: 'running'});"""
NOT_SAVED_WARNING = "not being saved"


@cache
def bundle_module(name):
    """Return an expression that sets `window[name]` to a new instance of static/`name`.js."""
    command = [ROOT / "node_modules/.bin/esbuild", STATIC_DIRECTORY / f"{name}.js", "--bundle"]
    options = ["--global-name=module", "--define:import.meta.url=location.href"]
    script = subprocess.check_output([*command, *options], encoding="utf-8")
    return f"() => {{ {script}; window.{name} = module; }}"


def build_local_storage_script(text):
    """Return an init script that stores the save `text` in localStorage, as release 1.0 did."""
    return f"localStorage['leaffall/{SAVE_NAME}'] = '{text}';"


def build_game_script(game, **options):
    """Return an init script that makes the page start with `game`."""
    return build_local_storage_script(encode_save(create_state(game, **options)).hex())


def go_offline(tab, host):
    host.clear()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.context.set_offline(True)


def discard_network_errors(page_errors):
    # The browser refetches the worker and the icon at arbitrary times, which fails offline.
    network_error = re.compile("fetching the script|Failed to load resource")
    page_errors[:] = [text for text in page_errors if not network_error.search(str(text))]


class PageDriver:
    """Drives one tab. Its clock is paused, and only `advance_clock` and `skip_time` move it."""

    def __init__(self, page):
        self.page = page
        self.status = page.get_by_role("status")
        self.instructions = page.locator("#instructions p")
        self.hint = page.locator("#hint")
        self.alert = page.get_by_role("alert")
        self.offline = page.locator("#offline")

    def wait_until_ready(self):
        expect(self.page.locator("html")).to_have_attribute("data-state", "playing")
        return self

    def wait_until_cached(self):
        expect(self.offline).to_have_text("Ready for offline")
        return self

    def reload(self):
        self.page.reload()
        return self.wait_until_ready()

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def advance_clock(self, ms):
        self.page.clock.run_for(ms)

    def skip_time(self, ms):
        """Like `advance_clock`, but the page draws only the first and the last frame."""
        self.advance_clock(min(ms, FRAME_MS))
        if ms > FRAME_MS:
            self.page.clock.fast_forward(ms - FRAME_MS)

    def press_button(self, name, hold_ms=0, after_ms=3000):
        """`name` is the English label of one of the three buttons, in any language."""
        box = self.page.locator(f"#buttons [name={name.lower()}]").bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.mouse.down()
        if hold_ms:
            self.advance_clock(hold_ms)
        self.page.mouse.up()
        self.skip_time(after_ms)

    def roll_die(self, count):
        for _ in range(count):
            self.press_button("Roll")
        return self

    def choose_option(self, group, name):
        """Open the setup dialog, click option `name` in `group`, and close the dialog."""
        self.get_button("Set-up").click()
        self.get_option(group, name).click()
        self.close_dialog()

    def get_option(self, group, name):
        """`group` is the name of a `PendingSetup` option, and `name` is a button's label."""
        return self.get_button(str(name)).and_(self.page.locator(f"[name={group}]"))

    def open_panel(self, panel):
        """Open the setup dialog at "game", "restore", "dice" or "language", in any language."""
        if not self.page.locator("#setup").is_visible():
            self.page.locator("#open-setup").click()
        self.page.locator(f"[aria-controls={panel}-panel]").click()
        return self

    def unlock_panel(self, panel):
        """Open "dice" or "language", and type the code that it shows."""
        self.open_panel(panel).page.locator("#lock input").fill(self.page.inner_text("#lock b"))
        return self

    def edit_dice(self, name, group="dice_edit"):
        """Open the editor on the game `name`, or on that starting point of "dice_add"."""
        self.unlock_panel("dice").get_option(group, name).click()
        return self

    def get_switch(self, name):
        return self.page.get_by_role("switch", name=name)

    def close_dialog(self):
        self.page.locator("dialog[open] .done").click()
        self.skip_time(3000)

    def expire_timeouts(self):
        """Wait for a pending storage operation, and let its timeout expire."""
        self.page.wait_for_function("window.timeouts?.some(({signal}) => signal.onabort)")
        self.page.evaluate("timeouts.splice(0).forEach(controller => controller.abort())")
        return self

    def set_hidden(self, hidden):
        self.page.evaluate(SET_HIDDEN, hidden)

    def read_stored_files(self):
        return self.page.evaluate(GET_STORED_FILES)

    @property
    def saved_state(self):
        return decode_save(bytes.fromhex(self.read_stored_files()[SAVE_NAME]))

    @property
    def undo_step_count(self):
        return count_undo_steps(self.saved_state)

    @property
    def restore_rows(self):
        return self.page.locator("#points button")

    @property
    def status_text(self):
        return self.status.text_content().strip()

    @property
    def visible_parts(self):
        """The names of the scene parts whose rendered width is not zero."""
        return set(self.page.evaluate(GET_VISIBLE_PARTS))

    @property
    def led_mask(self):
        return sum({1 << int(bit) for bit in self.page.evaluate(GET_LIT_LED_BITS)})
