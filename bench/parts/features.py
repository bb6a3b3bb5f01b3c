"""In a warm page: Run, kept tests, an exercise with files, and a very long file."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from ..browser import PAUSE_MS, chromium, samples, warm_page
from ..courses import PAGES, kinds_course
from ..figure import Figure
from ..setting import Setting


def measure(setting: Setting) -> Iterator[Figure]:
    course, turns = kinds_course(setting), range(2 * setting.rounds + 1)
    with_files = (course / "exercises/files/reference.py").read_text(encoding="utf-8")
    with chromium() as browser:
        with warm_page(browser, setting, "program", course) as page:
            runs = (_took(page, "runUntil", f"input('{n}?')", f"{n}?") for n in turns)
            yield Figure("Run, to the first prompt", median(runs), "ms")
        for exercise, source in (("kept", PAGES), ("files", with_files)):
            with warm_page(browser, setting, exercise, course) as page:
                runs = (_took(page, "submit", source) for _ in turns)
                yield Figure(f"Submit to verdict: {exercise}", median(runs), "ms")
        with warm_page(browser, setting, "consume", course) as page:
            for lines in (2_000, 20_000):
                source = _helpers(lines) + samples("consume", "wrong")[0]
                runs = (_took(page, "submit", f"{source}# {n}") for n in range(setting.rounds))
                yield Figure(f"Submit to verdict: {lines:,} lines", median(runs), "ms")


def _took(page: Page, action: str, *arguments: str) -> float:
    page.wait_for_timeout(PAUSE_MS)
    return float(page.evaluate(f"(all) => timed(() => {action}(...all))", [*arguments])["took"])


def _helpers(lines: int) -> str:
    return "".join(
        f"def helper{n}(x):\n    y = x + {n}\n    return y\n\n" for n in range(lines // 4)
    )
