"""The page in German, in Chromium, with the CPU throttled 4 times"""

import gzip
import json
import os
from collections.abc import Iterator, Sequence
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, Page, sync_playwright

from host_tests.page.page_driver import SET_HIDDEN
from host_tests.support.browser import CHROMIUM_PATH, PHONE_OPTIONS, launch_chromium, serve_files
from leaffall_desktop.page.site import build_page_files

VISIT_COUNT, PRESS_COUNT, TRACE_MS = 7, 20, 7000
CONTEXT_OPTIONS = PHONE_OPTIONS | {"locale": "de"}  # English loads no catalogue
LOAD_TIME_NAMES = (
    "ready, visit 1",
    "ready, visit 2",
    "ready, visit 3, not throttled",
)
STANDBY_MS = 10 * 60_000
# Records the time from pointerdown until the first frame with a changed LED has been painted.
RECORD_LATENCIES = """
window.latencies = [];
const getLedState = () =>
  String([...document.querySelectorAll("[data-light]")].map(led => led.style.opacity));
addEventListener("pointerdown", (event) => {
  const before = getLedState();
  const channel = new MessageChannel();
  channel.port1.onmessage = () => latencies.push(performance.now() - event.timeStamp);
  const pollLeds = () => {
    if (getLedState() === before) requestAnimationFrame(pollLeds);
    else channel.port2.postMessage(0);  // delivered after this frame is painted
  };
  requestAnimationFrame(pollLeds);
}, {capture: true});
"""
GET_MARK_TIME = "name => performance.getEntriesByName(name)[0]?.startTime"
# Offsets performance.now() only, so that timers still run in real time.
ADVANCE_CLOCK = """ms => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + ms;
}"""


def run_benchmark() -> Iterator[str]:
    files = build_page_files()
    yield f"load average before: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    yield f"size: {sum(len(gzip.compress(data)) for data in files.values()) / 1000:.0f} kB gzipped"
    with serve_files(files) as url:
        load_times = zip(*(_measure_load_times(url) for _ in range(VISIT_COUNT)), strict=True)
        for name, times in zip(LOAD_TIME_NAMES, load_times, strict=True):
            yield f"{name}: {_format_times(times)}"
        with launch_chromium() as browser:
            page, _ = _open_page(browser.new_context(**CONTEXT_OPTIONS), url)
            latencies = _measure_press_latencies(page)
            yield f"press to a changed LED (two frames are 33 ms): {_format_times(latencies)}"
            yield f"in {TRACE_MS} ms idle, with the ready blink: {_count_trace_events(page)}"
            page.evaluate(SET_HIDDEN, True)
            yield f"in {TRACE_MS} ms hidden: {_count_trace_events(page)}"
            page.evaluate(ADVANCE_CLOCK, STANDBY_MS)
            page.evaluate(SET_HIDDEN, False)
            page.wait_for_selector("body.asleep")
            yield f"in {TRACE_MS} ms asleep: {_count_trace_events(page)}"


def _open_page(context: BrowserContext, url: str, throttle_rate: int = 4) -> tuple[Page, float]:
    page = context.new_page()
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": throttle_rate})
    page.wait_for_timeout(1500)  # let the browser finish its own startup work
    page.add_init_script(RECORD_LATENCIES)
    page.goto(url)
    page.wait_for_timeout(1000)  # polling during the load would slow it down
    return page, page.wait_for_function(GET_MARK_TIME, arg="ready", polling=200).json_value()


def _measure_load_times(url: str) -> tuple[float, ...]:
    """Return the ms for each of LOAD_TIME_NAMES.

    The profile is persistent, because an incognito context has no code cache.
    """
    with sync_playwright() as playwright, TemporaryDirectory() as profile:
        launch = playwright.chromium.launch_persistent_context
        with launch(profile, executable_path=CHROMIUM_PATH, **CONTEXT_OPTIONS) as context:
            page, first = _open_page(context, url)
            page.get_by_role("button", name="Würfeln").tap()
            page.get_by_text("Spieler 1 hat").wait_for()
            page.wait_for_selector("body.ready")
            page.get_by_text("Offline spielbar", exact=True).wait_for()
            page.close()
            page, second = _open_page(context, url)
            page.close()
            return first, second, _open_page(context, url, throttle_rate=1)[1]


def _measure_press_latencies(page: Page) -> list[float]:
    cdp_session = page.context.new_cdp_session(page)
    box = page.get_by_role("button", name="Würfeln").bounding_box()
    assert box
    touch_points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}]
    for press_index in range(PRESS_COUNT):
        for wait_ms, event_type, points in (
            (3000, "touchStart", touch_points),
            (100, "touchEnd", []),
        ):
            page.wait_for_timeout(wait_ms)
            cdp_session.send(
                "Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points}
            )
        page.get_by_text(f"Spieler {press_index % 2 + 1} hat").wait_for()
    latencies: list[float] = page.evaluate("latencies")
    assert len(latencies) == PRESS_COUNT, (
        f"{len(latencies)} of {PRESS_COUNT} presses changed an LED"
    )
    return latencies


def _count_trace_events(page: Page) -> dict[str, int]:
    browser = page.context.browser
    assert browser
    page.wait_for_timeout(2000)  # for the last animation to end
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.wait_for_timeout(TRACE_MS)
    names = [event["name"] for event in json.loads(browser.stop_tracing())["traceEvents"]]
    return {name: names.count(name) for name in ("Paint", "TimerFire", "FireAnimationFrame")}


def _format_times(times: Sequence[float]) -> str:
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms, of {len(times)}"
