"""From pasting data in the page to its result."""

from __future__ import annotations

import random
from collections.abc import Iterator

from playwright.sync_api import Page

from ..browser import PAUSE_MS, Timing, chromium, warm_page, with_stall
from ..figure import Figure
from ..made_up_data import DATA
from ..setting import Setting

ROW_COUNTS = (10, 100_000)


def measure(setting: Setting) -> Iterator[Figure]:
    with chromium() as browser:
        for exercise in DATA:
            with warm_page(browser, setting, exercise) as page:
                for rows in ROW_COUNTS:
                    runs = [_paste(page, exercise, rows, seed) for seed in range(setting.rounds)]
                    yield from with_stall(f"Paste to result: {exercise}, {rows:,} rows", runs)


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
