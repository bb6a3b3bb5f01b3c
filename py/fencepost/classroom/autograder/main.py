"""Runs on Gradescope, in the folder where the zip was unpacked."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from ...exercise.load import load_exercise
from .. import formats
from ..choose import choose
from ..model import Learner, Result, Run, Submission
from ..tree import from_disk
from ..worker import Grader, Settings


def main(step: str) -> None:
    sys.set_int_max_str_digits(0)
    stored = json.loads(Path("settings.json").read_text(encoding="utf-8"))
    exercise = load_exercise(Path("exercise", stored["exercise"]).absolute())
    settings = Settings(exercise, stored["search"], stored["seed"], lang=stored["lang"])
    if step == "prepare":
        _prepare(settings)
    else:
        _grade(settings)


def _prepare(settings: Settings) -> None:
    reference = Submission("reference.py", Learner(""), settings.exercise.sources["reference"])
    result = Grader(settings).grade(reference)
    formats.write("text", Run(settings.exercise, [result], settings.lang), None)
    sys.exit(result.status != "passed")


def _grade(settings: Settings) -> None:
    submission = choose(Learner(""), [from_disk(Path("../submission"))], settings.exercise)
    has_source = isinstance(submission.source, str)
    result = Grader(settings).grade(submission) if has_source else Result.ungraded(submission)
    run = Run(settings.exercise, [result], settings.lang)
    formats.write("gradescope", run, Path("../results/results.json"))
    sys.exit(result.standing == "not_graded")


if __name__ == "__main__":
    main(sys.argv[1])
