"""Runaway work and pasted data in the page, with the longest stall that a learner would feel."""

from __future__ import annotations

import random
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page, sync_playwright

from fencepost.exercise.course import load_course
from fencepost.site.contents import site_contents

from .figure import Figure
from .link import serving
from .made_up_data import DATA
from .start import BENCH, CHROMIUM, PAUSE_MS, SAMPLES

ROUNDS = 3
RUNAWAYS = ("endless-loop.py", "long-sleep.py", "print-flood.py", "memory-hog.py")
ROW_COUNTS = (10, 100_000)
Timing = dict[str, float]


def measure() -> Iterator[Figure]:
    with serving(site_contents(load_course(None))) as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for exercise in ("consume", "audit"):
            page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
            page.add_init_script(
                "".join((BENCH / name).read_text() for name in ("submit.js", "paste.js"))
            )
            page.goto(f"{link.url}index.html?exercise={exercise}&lang=en")
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            if exercise == "consume":
                for name in RUNAWAYS:
                    runs = [_runaway(page, name) for _ in range(ROUNDS)]
                    yield from _figures(f"Submit to verdict: {name}", runs)
            for rows in ROW_COUNTS:
                runs = [_paste(page, exercise, rows, seed) for seed in range(ROUNDS)]
                yield from _figures(f"Paste to result: {exercise}, {rows:,} rows", runs)
            page.close()


def _figures(what: str, runs: list[Timing]) -> Iterator[Figure]:
    yield Figure(what, median(run["took"] for run in runs), "ms")
    yield Figure(f"{what}, longest stall", median(run["stall"] for run in runs), "ms")


def _runaway(page: Page, name: str) -> Timing:
    page.wait_for_timeout(PAUSE_MS)
    source = (SAMPLES / "trouble" / name).read_text(encoding="utf-8")
    timing: Timing = page.evaluate("(source) => timed(() => submit(source))", source)
    if page.get_by_test_id("verdict").get_attribute("data-status") != "failed":
        raise RuntimeError(f"{name} did not fail.")
    return timing


def _paste(page: Page, exercise: str, rows: int, seed: int) -> Timing:
    text, fields = DATA[exercise](rows, random.Random(seed))
    page.get_by_test_id("data-input").fill("")
    for name, value in fields.items():
        page.locator(f'#data [name="{name}"]').fill(value)
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate("timeNextPaste()")
    page.get_by_test_id("data-input").press("ControlOrMeta+v")
    timing: Timing = page.evaluate("pasted")
    if not page.locator(".line, .rates").count():
        raise RuntimeError(f"The {exercise} data was not understood.")
    return timing
