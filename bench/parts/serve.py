"""`fencepost serve` on a large course: from saving an edit to the reloaded page that shows it."""

from __future__ import annotations

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from ..browser import PAUSE_MS, chromium
from ..courses import LARGE, large_course
from ..figure import Figure
from ..process import COMMAND
from ..setting import Setting


def measure(setting: Setting) -> Iterator[Figure]:
    course = large_course(setting)
    command = (COMMAND, "serve", "--course", course, "--port", "0")
    with chromium() as browser, subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(f"{server.stdout.readline().decode().strip()}?exercise=consume&lang=en")
            exercise = course / "exercises/consume"
            times = [_edit(page, exercise, number) for number in range(setting.rounds)]
        finally:
            server.terminate()
    yield Figure(
        f"serve, {LARGE} exercises: from an edit to the reloaded page", median(times), "ms"
    )


def _edit(page: Page, exercise: Path, number: int) -> float:
    """The change to the reference has the exercise validated again, and the lesson's shows."""
    page.wait_for_timeout(4 * PAUSE_MS)
    mark = f"Edit number {number}."
    began = time.perf_counter()
    for name, text in (("reference.py", f"\n# {mark}\n"), ("lesson.en.md", f"\n{mark}\n")):
        with (exercise / name).open("a", encoding="utf-8") as file:
            file.write(text)
    page.reload(wait_until="commit")
    page.wait_for_function("(mark) => document.body?.textContent.includes(mark)", arg=mark)
    return (time.perf_counter() - began) * 1000
