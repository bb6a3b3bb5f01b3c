"""Every report in full, one result to a line. It holds no timings, so equal runs give equal bytes."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ...model.report import MAX_SCORE, Report
from ...text import Lang, jsonable
from ..model import Result, Run

SCHEMA = 1


def render(run: Run) -> Iterator[str]:
    yield f'{{"schema": {SCHEMA}, "exercise": {json.dumps(run.exercise.id)}, "results": ['
    for index, result in enumerate(run.results):
        yield ("," if index else "") + "\n" + json.dumps(_row(result, run.lang))
    yield "\n]}\n"


def _row(result: Result, lang: Lang) -> dict[str, Any]:
    submission, outcome = result.submission, result.outcome()
    row = {
        "submission": submission.name,
        "learner": jsonable(submission.learner),
        "late": submission.late,
        "note": jsonable(submission.note, lang),
    }
    if isinstance(outcome, Report):
        return {**row, "no_grade": None, **jsonable(outcome, lang)}
    return {
        **row,
        "no_grade": outcome.kind,
        "status": "error",
        "score": None,
        "max_score": MAX_SCORE,
        "summary": outcome.message[lang],
        "mistake": None,
        "counterexample": None,
        "cases": [],
    }
