"""Public courses through `fencepost new`: their own verdicts, and the speed of their own runners.

Those runners have no isolation, so give `--public` only data that you trust.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from subprocess import CalledProcessError

from ..brought import Brought, bring_over
from ..classes import Class
from ..courses import public_course
from ..figure import Figure
from ..process import timed
from ..setting import Setting

CLASS_SIZE = 40
RUNNER_OPTIONS = {"unittest": "--buffer", "pytest": "--disable-plugin-autoload"}
TIMED_EXERCISES = 6
"""Of each course."""


def measure(setting: Setting) -> Iterator[Figure]:
    for course in ("helsinki", "tiny", "exercism") if setting.public else ():
        brought, given = bring_over(setting, course)
        yield Figure(f"`new` on {course}, median", median(each.ms for each in brought), "ms")
        yield from _verdicts(f"Of {given} exercises of {course}", brought, setting)
        if course != "exercism":
            yield from _speeds(course, brought, setting)


def _verdicts(title: str, brought: Sequence[Brought], setting: Setting) -> Iterator[Figure]:
    right, whole, shown = 0, 0, []
    for exercise in brought:
        sources = {"right": exercise.solution}
        sources |= {f"right{number}": text for number, text in enumerate(exercise.also_right)}
        sources |= {f"wrong{number}": text for number, text in enumerate(exercise.wrong)}
        group = Class(exercise.name, exercise.name, public_course(setting), sources, frozenset())
        folder = group.write(setting.folder / f"new-{exercise.name}", sources)
        rows = json.loads(group.grade(folder).output)["results"]
        differing = [
            row["submission"]
            for row in rows
            if (row["status"] == "passed") != row["submission"].startswith(f"{folder}/right")
        ]
        if differing:
            print(f"These get another verdict: {differing}", file=sys.stderr)
        right += not differing
        whole += not (differing or exercise.tests_left_out)
        shown += [row["counterexample"] for row in rows if row["status"] != "passed"]
    yield Figure(f"{title}, those with its verdict on every variant", right, "exercises")
    yield Figure(f"{title}, those that also have every test", whole, "exercises")
    what = f"Of {len(shown)} wrong solutions there, those shown a failing input"
    yield Figure(f"{what} or test", 100 * sum(map(bool, shown)) / len(shown), "%")
    inputs = sum(bool(each) and not each["test"] for each in shown)
    yield Figure(what, 100 * inputs / len(shown), "%")


def _speeds(course: str, brought: Sequence[Brought], setting: Setting) -> Iterator[Figure]:
    sample = brought[:: max(1, len(brought) // TIMED_EXERCISES)][:TIMED_EXERCISES]
    ours, theirs = zip(*(_time_a_class(exercise, setting) for exercise in sample), strict=True)
    what = f"grade {CLASS_SIZE} submissions of {course}, median of {len(sample)} exercises"
    yield Figure(what, median(ours), "ms each", "a process for each", median(theirs))


def _time_a_class(exercise: Brought, setting: Setting) -> tuple[float, float]:
    """The class is the variants that end, made distinct: `grade` runs equal files only once."""
    ending = [
        (source, ms)
        for source in (exercise.solution, *exercise.also_right, *exercise.wrong)
        if (ms := _by_their_runner(exercise, source, setting))
    ]
    members = list(islice(cycle(ending), CLASS_SIZE))
    sources = {str(n): f"{source}\n# {n}\n" for n, (source, _) in enumerate(members)}
    group = Class(exercise.name, exercise.name, public_course(setting), sources, frozenset())
    folder = group.write(setting.folder / f"timed-{exercise.name}", sources)
    ours = median(group.grade(folder).ms for _ in range(setting.rounds))
    return ours / CLASS_SIZE, sum(ms for _, ms in members) / CLASS_SIZE


def _by_their_runner(exercise: Brought, source: str, setting: Setting) -> float | None:
    """Milliseconds, or None if it does not end."""
    (exercise.folder / exercise.reference).write_text(source, encoding="utf-8")
    runner = exercise.runner, RUNNER_OPTIONS[exercise.runner]
    command = ("timeout", "--preserve-status", "5", sys.executable, "-m", *runner, *exercise.tests)
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    try:
        return median(
            timed(*command, cwd=exercise.folder, PATH=path).ms for _ in range(setting.rounds)
        )
    except CalledProcessError:
        return None
