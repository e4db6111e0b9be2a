"""Launches Chromium, and serves static files on the loopback interface."""

import shutil
from contextlib import contextmanager
from threading import Thread
from typing import Any

from playwright.sync_api import sync_playwright

from leaffall_desktop.page.server import create_page_server

CHROMIUM_PATH = shutil.which("chromium")  # None selects Playwright's, which `make test` installs
# It has no windows, and so needs half the CPU time for each tab.
HEADLESS_SHELL_PATH = shutil.which("chromium-headless-shell") or CHROMIUM_PATH
PHONE_OPTIONS: Any = {
    "viewport": {"width": 390, "height": 664},
    "has_touch": True,
    "is_mobile": True,
}
SMALL_PHONE_OPTIONS: Any = PHONE_OPTIONS | {"viewport": {"width": 320, "height": 454}}


@contextmanager
def launch_chromium(executable_path=CHROMIUM_PATH):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable_path)


@contextmanager
def serve_files(files, builders=None):
    """Yield the server's URL. `files` is read at each request, so later changes are served."""
    with create_page_server(files, builders or {}, port=0) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
