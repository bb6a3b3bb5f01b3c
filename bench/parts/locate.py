"""The repair search: how many wrong attempts it repairs, how soon, and how exactly."""

from __future__ import annotations

import ast
import time
from collections.abc import Iterator
from random import Random
from statistics import median

from fencepost.edits.mutants import mutants
from fencepost.exercise.course import find_exercise
from fencepost.judge.oracle import Oracle
from fencepost.judge.versions import Versions
from fencepost.locate import locate
from fencepost.model.protocol import run_sync
from fencepost.model.repair import Repair
from fencepost.sandbox.host import Sandbox

from ..browser import PAUSE_MS, chromium, warm_page
from ..classes import Class, corpus_class, nus_classes
from ..figure import Figure
from ..setting import Setting

UNSEEN_INPUTS = 400
PLANTED = 40
PAGE_ATTEMPTS = 20


class _Trial:
    def __init__(self, group: Class, sandbox: Sandbox) -> None:
        self.group, self._sandbox = group, sandbox
        exercise = find_exercise(group.course, group.exercise)
        self.oracle = Oracle(exercise, sandbox.runner())
        self._other = Oracle(exercise, sandbox.runner(), seed=2)
        self.seconds: list[float] = []

    def is_right(self, source: str) -> bool:
        """On inputs from a seed that the search does not use."""
        versions = Versions(self._other, self._sandbox.runner(), seconds=60)
        probes = [probe for _, probe in self._other.cases] + self._other.generated(0, UNSEEN_INPUTS)
        return run_sync(versions.first_failing(source, probes)) is None

    def repair(self, source: str, *, borrow: bool = True) -> Repair | None:
        began = time.process_time()
        found = run_sync(locate(self.oracle, source, self._sandbox.runner(), borrow=borrow))
        self.seconds.append(time.process_time() - began)
        return found


def measure(setting: Setting) -> Iterator[Figure]:
    sandbox = Sandbox()
    for group in (*nus_classes(setting), *map(corpus_class, ("consume", "audit"))):
        trial = _Trial(group, sandbox)
        yield from _repaired(trial)
        yield _planted(trial, max(PLANTED // setting.every, 1))
        yield from _in_the_page(group, setting)


def _in_the_page(group: Class, setting: Setting) -> Iterator[Figure]:
    """From the verdict to the end of the search."""
    with chromium() as browser, warm_page(browser, setting, group.exercise, group.course) as page:
        times = []
        for name in sorted(group.wrong)[:PAGE_ATTEMPTS]:
            page.wait_for_timeout(PAUSE_MS)
            times.append(page.evaluate("(source) => findLine(source)", group.sources[name]))
    what = f"locate {group.title}, {len(times)} wrong attempts in the page"
    yield Figure(f"{what}: median", median(times), "ms")
    yield Figure(f"{what}: slowest", max(times), "ms")


def _repaired(trial: _Trial) -> Iterator[Figure]:
    group = trial.group
    found = [trial.repair(group.sources[name]) for name in sorted(group.wrong)]
    right = [trial.is_right(repair.source) for repair in found if repair]
    what = f"locate {group.title}, {len(found)} wrong attempts"
    yield Figure(f"{what}: repaired", 100 * sum(right) / len(found), "%")
    yield Figure(f"{what}: false repairs", 100 * right.count(False) / max(len(right), 1), "%")
    yield Figure(f"{what}: median", 1000 * median(trial.seconds), "ms")
    yield Figure(f"{what}: slowest", 1000 * max(trial.seconds), "ms")
    alone = [trial.repair(group.sources[name], borrow=False) for name in sorted(group.wrong)]
    share = 100 * sum(trial.is_right(repair.source) for repair in alone if repair) / len(alone)
    yield Figure(f"{what}: repaired with nothing from the reference", share, "%")


def _planted(trial: _Trial, count: int) -> Figure:
    """One slip each, planted in solutions that are right."""
    group, random = trial.group, Random(0)
    solutions = [group.sources[name] for name in sorted(group.sources.keys() - group.wrong)]
    hits: list[bool] = []
    for solution in random.choices(solutions, k=10 * count):
        changes = list(mutants(solution, trial.oracle.exercise.subjects))
        if len(hits) < count and changes and trial.is_right(solution):
            mutant = random.choice(changes)
            if not trial.is_right(mutant.source(solution)):
                repair = trial.repair(mutant.source(solution))
                hits.append(repair is not None and _is_same_code(repair.source, solution))
    what = f"locate {group.title}, {len(hits)} planted slips: undone exactly"
    return Figure(what, 100 * sum(hits) / len(hits), "%")


def _is_same_code(one: str, other: str) -> bool:
    return ast.dump(ast.parse(one)) == ast.dump(ast.parse(other))
