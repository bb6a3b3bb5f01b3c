"""Finds the files that only private cases use, by running the reference."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from posixpath import basename

from ..model.exercise import Case, Exercise
from ..model.protocol import Runner
from ..model.snippet import mentions
from ..runner.requests import Opened
from .requests import run_request
from .trusted import MAX_STEPS, Trusted


def with_private_files(exercise: Exercise, runner: Runner) -> Exercise:
    """Where the private cases are missing, every file that no public one uses may be theirs."""
    private_cases = exercise.cases_of("private")
    may_have_some = exercise.files and (private_cases or exercise.lacks_private_cases)
    if exercise.private_files or not may_have_some:
        return exercise
    trusted = Trusted(exercise, runner)
    shown = [*exercise.lessons.values(), *exercise.sources.values()]
    shown += [text for modules in exercise.modules.values() for _, text in modules]
    public = _used(exercise, exercise.cases_of("example", "hidden"), trusted)
    public |= _named(exercise, shown)
    used = set(exercise.files) if exercise.lacks_private_cases else set()
    used |= _used(exercise, private_cases, trusted)
    return replace(exercise, private_files=tuple(sorted(used - public)))


def _used(exercise: Exercise, cases: Iterable[Case], trusted: Trusted) -> set[str]:
    used = set()
    for case in cases:
        run = run_request(exercise, case.snippet, MAX_STEPS)._replace(afresh=True)
        *_, opened = trusted.replies(exercise.sources["reference"], [Opened(), run, Opened()])
        used |= {*json.loads(opened).get("files", ()), *_named(exercise, [case.snippet.code])}
    return used & set(exercise.files)


def _named(exercise: Exercise, texts: Iterable[str]) -> set[str]:
    """A file can be used and never opened, as by `os.path.exists`."""
    text = "\n".join(texts)
    return {path for path in exercise.files if mentions(text, basename(path))}
