"""The built site needs nothing that a browser in package.json's `browserslist` lacks."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..conftest import ROOT
from .page_driver import COUNT_NOTES, HOLD_TRANSACTION, IDB_SCRIPT, NOT_SAVED_WARNING, PageDriver

# Source text that iOS 15.4 or Chrome 108 cannot run, and the finding that each must cause.
CONTROLS = {
    "nesting.css": ("p { a { color: red } }", "syntax"),
    "range.css": ("@media (width < 20em) { p { color: red } }", "syntax"),
    "property.css": ("p { container-name: a }", "container-name"),
    "keyword.css": ("p { overflow: clip }", "overflow: clip"),
    "function.css": ("p { color: color-mix(in srgb, red, blue) }", "color-mix"),
    "unit.css": ("p { width: 1lh }", "lh"),
    "selector.css": (":user-invalid { color: red }", "user-invalid"),
    "block.js": ("export class A { static { alert(this) } }", "syntax"),
    "lookbehind.js": ("alert(/(?<=a)b/)", "syntax"),
    "global.js": ("new CompressionStream('gzip')", "CompressionStream"),
    "static.js": ("Promise.withResolvers()", "Promise.withResolvers"),
    "method.js": ("alert([].toSorted())", "toSorted"),
    "element.js": ("document.body.checkVisibility()", "checkVisibility"),
}
# MicroPython's loader works if `resizable` is undefined. The other two are its own properties.
LOADER_NAMES = {"resizable", "chunks", "setStatus"}
REMOVE_OPTIONAL_APIS = """delete AbortSignal.timeout;
    delete Navigator.prototype.userActivation;
    delete Navigator.prototype.wakeLock;"""


def find_unsupported_features(sources):
    """Map each file name in `sources` to the set of its features that some browser lacks."""
    command = ["node", Path(__file__).with_name("find_unsupported_features.js")]
    output = subprocess.check_output(command, input=json.dumps(sources), cwd=ROOT, text=True)
    return {name: set(features) for name, features in json.loads(output).items()}


@pytest.fixture(scope="module")
def site_sources(release_files):
    """The site's scripts, and each page's inline scripts and styles."""
    sources = {name: data.decode() for name, data in release_files.items() if name.endswith(".js")}
    for name in ("index.html", "card-en.html"):
        for tag, suffix in [("script", "js"), ("style", "css")]:
            blocks = re.findall(f"(?s)<{tag}>(.*?)</{tag}>", release_files[name].decode())
            sources |= {f"{name}-{index}.{suffix}": text for index, text in enumerate(blocks)}
    return sources


def test_built_site_has_no_unsupported_feature(site_sources):
    assert {"main.js", "worker.js", "index.html-0.js", "index.html-0.css"} <= site_sources.keys()
    findings = find_unsupported_features(site_sources)
    findings["main.js"] -= LOADER_NAMES
    findings["card-en.html-0.css"] -= {"page", "zoom"}  # the print margin and the pictures' size
    assert findings == {name: set() for name in site_sources}


def test_each_kind_of_unsupported_feature_is_found():
    findings = find_unsupported_features({name: text for name, (text, _) in CONTROLS.items()})
    assert findings == {name: {feature} for name, (_, feature) in CONTROLS.items()}


def test_page_plays_sounds_and_times_out_without_the_optional_apis(browser, host):
    with browser.new_context(service_workers="block") as context:
        context.clock.install()
        for script in (REMOVE_OPTIONAL_APIS, COUNT_NOTES, IDB_SCRIPT):
            context.add_init_script(script)
        tab = PageDriver(context.new_page())
        tab.page.goto(host.url)
        tab.wait_until_ready().page.evaluate(HOLD_TRANSACTION)
        tab.press_button("Roll", after_ms=0)
        tab.advance_clock(3000)
        assert "Player 1 rolled" in tab.status_text
        assert tab.page.evaluate("noteCount") > 0
        expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
