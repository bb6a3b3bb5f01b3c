"""From navigation to a verdict in a large course, beside stock Pyodide's start in the same run."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.sync_api import BrowserType, sync_playwright

from fencepost.runner.pytest_files import installed_files

from ..browser import CHROMIUM, PAUSE_MS, samples, site_files
from ..courses import LARGE, PAGES, kinds_course, large_course
from ..figure import Figure
from ..link import Link, serving
from ..setting import BENCH, ROOT, Setting

STOCK = "stock Pyodide ready"
STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
STAY_MS = 3_000
"""Chromium stores compiled WebAssembly a few seconds after it was made."""


@dataclass(frozen=True)
class Visit:
    milliseconds: float
    megabytes: float


def measure(setting: Setting) -> Iterator[Figure]:
    files = stock_files() | site_files(setting, large_course(setting))
    source = samples("consume", "correct")[0]
    yield from _beside_stock(f"{LARGE} exercises", files, "consume", source, setting.rounds)
    files = stock_files() | site_files(setting, kinds_course(setting))
    yield from _beside_stock("kept tests", files, "kept", PAGES, setting.rounds, with_pytest=True)


def _beside_stock(
    title: str,
    files: dict[str, bytes],
    exercise: str,
    source: str,
    rounds: int,
    with_pytest: bool = False,
) -> Iterator[Figure]:
    name, path = (f"{STOCK}, with pytest", "stock/?pytest") if with_pytest else (STOCK, "stock/")
    ours, stock = [], []
    with serving(files) as link, sync_playwright() as playwright:
        for _ in range(rounds):
            stock.append(visit_twice(playwright.chromium, link, path))
            ours.append(
                visit_twice(playwright.chromium, link, f"site/?exercise={exercise}", source)
            )
    for index, what in enumerate(("First visit", "Return visit")):
        time, peer = (median(two[index].milliseconds for two in each) for each in (ours, stock))
        yield Figure(f"{what}, to the verdict, {title}", time, "ms", name, peer)
    size, peer = (median(two[0].megabytes for two in each) for each in (ours, stock))
    yield Figure(f"Download before the first verdict, {title}", size, "MB", name, peer)


def stock_files() -> dict[str, bytes]:
    paths = {name: ROOT / "node_modules/pyodide" / name for name in STOCK_FILES}
    paths["python_stdlib.zip"] = ROOT / "node_modules/pyodide/python_stdlib.zip"
    paths["index.html"] = BENCH / "peers/stock-pyodide.html"
    paths["stock-pyodide.js"] = BENCH / "peers/stock-pyodide.js"
    files = {f"stock/{name}": path.read_bytes() for name, path in paths.items()}
    return files | {"stock/pytest.zip": _zipped_pytest()}


def _zipped_pytest() -> bytes:
    """Only the files that Fencepost uses, which is less than pytest's wheels hold."""
    with ZipFile(zipped := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, path in installed_files().items():
            archive.write(path, name)
    return zipped.getvalue()


def visit_twice(chromium: BrowserType, link: Link, path: str, source: str = "") -> list[Visit]:
    """In a new profile on disk: a private window's cache is too small for Pyodide."""
    visits = []
    with TemporaryDirectory() as profile:
        context = chromium.launch_persistent_context(profile, executable_path=CHROMIUM)
        if source:
            at_once = f"window.finished = submit({json.dumps(source)}).then((it) => it.shown);"
            context.add_init_script((BENCH / "submit.js").read_text() + at_once)
        for stay in (STAY_MS, 0):
            page = context.new_page()
            page.wait_for_timeout(2 * PAUSE_MS)
            link.sent.clear()
            page.goto(link.url + path, wait_until="commit")
            page.wait_for_function("'finished' in window")
            took, origin = page.evaluate("async () => [await finished, performance.timeOrigin]")
            size = sum(size for when, size in link.sent if when * 1000 <= origin + took)
            visits.append(Visit(took, size / 1e6))
            if source and page.get_by_test_id("verdict").get_attribute("data-status") != "passed":
                raise RuntimeError("A correct solution did not pass.")
            if source:
                page.wait_for_selector("[data-offline=ready]", state="attached")
            page.wait_for_timeout(stay)
            page.close()
        context.close()
    return visits
