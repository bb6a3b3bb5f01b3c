"""From navigation to a verdict, beside stock Pyodide's start in the same browser and run."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

from fencepost.exercise.course import load_course
from fencepost.site.contents import site_contents

from .figure import Figure
from .link import Link, serving

BENCH = Path(__file__).parent
SAMPLES = BENCH.parent / "tests/samples"
ROUNDS = 5
STOCK = "stock Pyodide ready"
STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
CHROMIUM = os.environ.get("FENCEPOST_CHROMIUM") or shutil.which("chromium")
# A learner reads or types for at least this long between one thing and the next.
PAUSE_MS = 1_000


@dataclass(frozen=True)
class Visit:
    milliseconds: float
    megabytes: float


def measure() -> Iterator[Figure]:
    with serving(_files()) as link, sync_playwright() as playwright:
        ours, stock = [], []
        for _ in range(ROUNDS):
            stock.append(_visit_twice(playwright.chromium, link, "stock/", ""))
            ours.append(_visit_twice(playwright.chromium, link, "site/", _samples("consume")[0]))
        for index, what in enumerate(("First visit", "Return visit")):
            time, peer = (median(two[index].milliseconds for two in all) for all in (ours, stock))
            yield Figure(f"{what}, to the verdict", time, "ms", STOCK, peer)
        size, peer_size = (median(two[0].megabytes for two in all) for all in (ours, stock))
        yield Figure("Download before the first verdict", size, "MB", STOCK, peer_size)

        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield from _warm_submits(browser, link, stock_return=peer)
        yield _memory(browser, link)


def _files() -> dict[str, bytes]:
    pyodide = BENCH.parent / "node_modules/pyodide"
    stock = {name: pyodide / name for name in (*STOCK_FILES, "python_stdlib.zip")}
    stock["index.html"] = BENCH / "peers/stock-pyodide.html"
    stock["stock-pyodide.js"] = BENCH / "peers/stock-pyodide.js"
    files = {f"stock/{name}": path.read_bytes() for name, path in stock.items()}
    return files | {f"site/{name}": data for name, data in site_contents(load_course(None)).items()}


def _samples(exercise: str, kind: str = "correct") -> list[str]:
    paths = sorted((SAMPLES / "submissions" / exercise / kind).glob("*.py"))
    return [path.read_text(encoding="utf-8") for path in paths]


def _visit_twice(chromium: BrowserType, link: Link, path: str, source: str) -> list[Visit]:
    """In a new profile on disk: a private window's cache is too small for Pyodide."""
    visits = []
    with TemporaryDirectory() as profile:
        context = chromium.launch_persistent_context(profile, executable_path=CHROMIUM)
        if source:
            at_once = f"window.finished = submit({json.dumps(source)}).then((it) => it.shown);"
            context.add_init_script((BENCH / "submit.js").read_text() + at_once)
        for _ in range(2):
            page = context.new_page()
            page.wait_for_timeout(PAUSE_MS)
            link.sent.clear()
            page.goto(link.url + path, wait_until="commit")
            page.wait_for_function("'finished' in window")
            took, origin = page.evaluate("async () => [await finished, performance.timeOrigin]")
            size = sum(size for when, size in link.sent if when * 1000 <= origin + took)
            visits.append(Visit(took, size / 1e6))
            if source and page.get_by_test_id("verdict").get_attribute("data-status") != "passed":
                raise RuntimeError("A correct solution did not pass.")
            page.wait_for_timeout(3 * PAUSE_MS)
            page.close()
        context.close()
    return visits


def _warm_page(browser: Browser, link: Link, exercise: str) -> Page:
    page = browser.new_page()
    page.add_init_script(path=BENCH / "submit.js")
    page.goto(f"{link.url}site/?exercise={exercise}")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.wait_for_timeout(3 * PAUSE_MS)
    return page


def _submit(page: Page, source: str, expected: str, pause: int = PAUSE_MS) -> float:
    result = page.evaluate("submit", source)
    if result["status"] != expected:
        raise RuntimeError(f"The verdict was {result['status']}, not {expected}.")
    page.wait_for_timeout(pause)
    return float(result["shown"] - result["clicked"])


def _warm_submits(browser: Browser, link: Link, stock_return: float) -> Iterator[Figure]:
    for exercise in ("consume", "audit"):
        page = _warm_page(browser, link, exercise)
        for kind, status in (("correct", "passed"), ("wrong", "failed")):
            time = median(_submit(page, source, status) for source in _samples(exercise, kind) * 2)
            what = f"Submit to verdict, page warm: {exercise}, {kind}"
            yield Figure(what, time, "ms", f"{STOCK}, return visit", stock_return)
        page.close()


def _memory(browser: Browser, link: Link) -> Figure:
    page = _warm_page(browser, link, "consume")
    runaway = (SAMPLES / "trouble/endless-loop.py").read_text(encoding="utf-8")
    work = [(source, "passed") for source in _samples("consume")]
    work += [(source, "failed") for source in _samples("consume", "wrong")]
    sizes = []
    for _ in range(10):
        _submit(page, runaway, "failed", pause=0)
        for source, status in work[:9]:
            _submit(page, source, status, pause=0)
        sizes.append(_renderer_megabytes(browser, page))
    what = "Memory after 100 submissions, 10 of them runaways"
    return Figure(what, sizes[-1], "MB", "after the first 10", sizes[0])


def _renderer_megabytes(browser: Browser, page: Page) -> float:
    page.wait_for_timeout(3 * PAUSE_MS)  # Chromium gives a busy worker two seconds to end
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    ids = ",".join(str(process["id"]) for process in processes if process["type"] == "renderer")
    kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", ids], text=True).split()
    return max(map(int, kilobytes)) / 1000
