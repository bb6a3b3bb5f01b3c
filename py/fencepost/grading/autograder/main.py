"""Runs on Gradescope, in the folder where the zip was unpacked."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from ...exercise.homework import Homework, find_homework
from ...reports import formats
from ...reports.results import GradingRun
from ...submissions.model import Learner, Submission, Work
from ..collect import collect
from ..pool import grade_all
from ..worker import Settings


def main(step: str) -> None:
    sys.set_int_max_str_digits(0)
    stored = json.loads(Path("settings.json").read_text(encoding="utf-8"))
    homework = find_homework(Path("course").absolute(), stored.pop("name"))
    settings = Settings(homework.exercises, **stored)
    if step == "prepare":
        _prepare(homework, settings)
    else:
        _grade(homework, settings)


def _prepare(homework: Homework, settings: Settings) -> None:
    work = {
        each.id: Work("reference.py", each.solution("starter" if each.tests_for else "reference"))
        for each in homework.exercises
    }
    reference = Submission("reference.py", Learner(""), work)
    [result] = grade_all([reference], homework.assignment, settings).results
    formats.write("text", GradingRun(homework, [result], settings.lang), None)
    working = {
        e.id: ("passed", "failed") if e.tests_for else ("passed",) for e in homework.exercises
    }
    sys.exit(any(mark.standing not in working[id] for id, mark in result.marks.items()))


def _grade(homework: Homework, settings: Settings) -> None:
    submissions, _ = collect([Path("../submission")], homework, layout="one")
    [result] = grade_all(submissions, homework.assignment, settings).results
    run = GradingRun(homework, [result], settings.lang)
    formats.write("gradescope", run, Path("../results/results.json"))
    for fault in filter(None, (mark.fault for mark in result.marks.values())):
        print(fault[settings.lang], file=sys.stderr)  # Gradescope shows it to instructors only
    sys.exit(any(mark.standing == "not_graded" for mark in result.marks.values()))


if __name__ == "__main__":
    main(sys.argv[1])
