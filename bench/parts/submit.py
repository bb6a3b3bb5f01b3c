"""From Submit to the verdict in a warm page, and the memory that many submissions leave."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from ..browser import PAUSE_MS, Timing, chromium, samples, warm_page, with_stall
from ..figure import Figure
from ..setting import SAMPLES, Setting

RUNAWAYS = {
    name: (SAMPLES / "trouble" / f"{name}.py").read_text(encoding="utf-8")
    for name in ("endless-loop", "long-sleep", "print-flood", "memory-hog")
} | {"endless-count": "def consume(events, limits):\n    n = 0\n    while n >= 0:\n        n += 1"}


def measure(setting: Setting) -> Iterator[Figure]:
    with chromium() as browser:
        with warm_page(browser, setting, "audit") as page:
            yield from _ordinary(page, "audit")
        with warm_page(browser, setting, "consume") as page:
            yield from _ordinary(page, "consume")
            before = _megabytes(browser, page)
            for name, source in RUNAWAYS.items():
                runs = [_submit(page, source, "failed") for _ in range(setting.rounds)]
                yield from with_stall(f"Submit to verdict: {name}", runs)
            for source in islice(cycle(samples("consume", "wrong")), 50):
                _submit(page, source, "failed", pause=0)
            what = "Memory after those runaways and 50 more submissions"
            yield Figure(what, _megabytes(browser, page), "MB", "before them", before)


def _ordinary(page: Page, exercise: str) -> Iterator[Figure]:
    for kind, status in (("correct", "passed"), ("wrong", "failed")):
        time = median(_submit(page, source, status)["took"] for source in samples(exercise, kind))
        yield Figure(f"Submit to verdict: {exercise}, {kind}", time, "ms")


def _submit(page: Page, source: str, expected: str, pause: int = PAUSE_MS) -> Timing:
    page.wait_for_timeout(pause)
    timing: Timing = page.evaluate("(source) => timed(() => submit(source))", source)
    status = page.get_by_test_id("verdict").get_attribute("data-status")
    if status != expected:
        raise RuntimeError(f"The verdict was {status}, not {expected}.")
    return timing


def _megabytes(browser: Browser, page: Page) -> float:
    page.wait_for_timeout(2_500)  # Chromium gives a busy worker two seconds to end
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = (psutil.Process(each["id"]) for each in processes if each["type"] == "renderer")
    return max(renderer.memory_info().rss for renderer in renderers) / 1e6
