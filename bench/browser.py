"""Chromium, and the page as a learner with no reaction time would work it."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from .figure import Figure
from .link import serving
from .process import fencepost
from .setting import BENCH, SAMPLES, Setting

CHROMIUM = os.environ.get("FENCEPOST_CHROMIUM") or shutil.which("chromium")
PAUSE_MS = 500
"""A learner reads or types for at least this long between one thing and the next."""
Timing = dict[str, float]


@cache
def site_files(setting: Setting, course: Path | None = None) -> dict[str, bytes]:
    site = setting.folder / f"site-{course.name if course else 'built-in'}"
    fencepost("build", "--out", site, *(("--course", course) if course else ()))
    # The link compresses, so the page never asks for a gzipped twin.
    paths = (path for path in site.rglob("*") if path.is_file() and path.suffix != ".gz")
    return {f"site/{path.relative_to(site).as_posix()}": path.read_bytes() for path in paths}


def samples(exercise: str, kind: str) -> list[str]:
    paths = sorted((SAMPLES / "submissions" / exercise / kind).glob("*.py"))
    return [path.read_text(encoding="utf-8") for path in paths]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def warm_page(
    browser: Browser, setting: Setting, exercise: str, course: Path | None = None
) -> Iterator[Page]:
    permissions = ["clipboard-read", "clipboard-write"]
    with (
        serving(site_files(setting, course)) as link,
        browser.new_page(permissions=permissions) as page,
    ):
        scripts = ((BENCH / name).read_text(encoding="utf-8") for name in ("submit.js", "stall.js"))
        page.add_init_script("".join(scripts))
        page.goto(f"{link.url}site/?exercise={exercise}&lang=en")
        page.wait_for_selector("[data-offline=ready]", state="attached")
        yield page


def with_stall(what: str, runs: list[Timing]) -> Iterator[Figure]:
    yield Figure(what, median(run["took"] for run in runs), "ms")
    yield Figure(f"{what}, longest stall", median(run["stall"] for run in runs), "ms")
