from datetime import UTC, datetime
from functools import cache
from threading import Event

import pytest
from playwright.sync_api import expect

from leaffall_desktop.page.site import build_site_files

from ..support.browser import HEADLESS_SHELL_PATH, launch_chromium, serve_files
from .page_driver import IDB_SCRIPT, TIMEOUT_MS, PageDriver

SUB_PATH = "family/games/"
# IndexedDB runs in real time, so its timeouts ignore the clock: only `expire_timeouts` ends them.
CONTROL_TIMEOUTS = """window.timeouts = [];
    AbortSignal.timeout = () => timeouts[timeouts.push(new AbortController()) - 1].signal;"""

expect.set_options(timeout=TIMEOUT_MS)


class StaticHost(dict):
    """The served files by path. A request for `stalled_file` blocks until `unstalled` is set."""

    def __init__(self, files):
        self.stalled_file = None
        self.unstalled = Event()
        self.publish(files)

    def publish(self, files, path=SUB_PATH):
        self.update({path + name: data for name, data in files.items()})

    def __contains__(self, path):
        if path == f"{SUB_PATH}{self.stalled_file}":
            self.unstalled.wait()
        return super().__contains__(path)


@pytest.fixture(scope="package")
def browser():
    with launch_chromium(HEADLESS_SHELL_PATH) as browser:
        yield browser


@pytest.fixture(scope="session")
def release_files():
    return build_site_files()


@pytest.fixture(scope="session")
def build_release(tmp_path_factory):
    @cache
    def build_with_settings(settings_json):
        path = tmp_path_factory.mktemp("release") / "settings.json"
        path.write_text(settings_json)
        return build_site_files(path)

    return build_with_settings


@pytest.fixture
def host(release_files):
    host = StaticHost(release_files)
    with serve_files(host) as host.origin:
        host.url = host.origin + SUB_PATH
        yield host
        host.unstalled.set()


@pytest.fixture
def page_errors():
    """Console errors and requests to other hosts. A test that expects any must clear the list."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def open_tab(browser, host, page_errors):
    """Yield a function that opens a tab and runs `init_script` in it before the page loads.

    The first call creates the browser context from `options`; later calls share it.
    Offline use needs `service_workers="allow"`.
    """
    contexts = []

    def record_external_request(request):
        if not request.url.startswith(host.origin):
            page_errors.append(request.url)

    def record_console_error(message):
        if message.type == "error":
            page_errors.append(message.text)

    def open_tab(init_script="", path=SUB_PATH, **options):
        if not contexts:
            context = browser.new_context(**{"service_workers": "block"} | options)
            contexts.append(context)
            context.set_default_timeout(TIMEOUT_MS)
            context.on("weberror", lambda error: page_errors.append(error.error))
            context.on("console", record_console_error)
            context.on("request", record_external_request)
            context.clock.install(time=datetime(2030, 1, 1, tzinfo=UTC))
            context.clock.pause_at(datetime(2030, 1, 2, tzinfo=UTC))
            context.add_init_script(CONTROL_TIMEOUTS)
            context.add_init_script(IDB_SCRIPT)
        page = contexts[0].new_page()
        page.add_init_script(f"if (location.host) {{ {init_script} }}")
        page.goto(host.origin + path, wait_until="commit")
        return PageDriver(page)

    yield open_tab
    for context in contexts:
        context.close()


@pytest.fixture
def blank_page(open_tab, host):
    """A tab in the site's directory that runs none of its scripts."""
    host.publish({"blank.html": b'<link rel="icon" href="data:,">'})
    return open_tab(path=SUB_PATH + "blank.html").page
