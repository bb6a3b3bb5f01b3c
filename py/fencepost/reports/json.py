"""Every report in full, one result to a line. It holds no timings, so equal runs give equal bytes."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from typing import Any

from ..model.report import MAX_SCORE
from ..model.solution import Solution
from ..submissions.model import UNCHANGED_STARTER, NoGrade
from ..text import Lang, jsonable
from .labels import gist
from .results import GradingRun, Part, Result
from .suggested_cases import add_command

SCHEMA = 1


def render(run: GradingRun) -> Iterator[str]:
    kind = "assignment" if run.homework.is_assignment else "exercise"
    suggested = [
        {
            "exercise": case.exercise,
            "code": case.code,
            "submissions": [run.results[place].submission.name for place in case.catches],
            "command": add_command(case, run),
        }
        for case in run.suggested
    ]
    top = {"schema": SCHEMA, kind: run.homework.assignment.id, "suggested_cases": suggested}
    yield json.dumps(top).removesuffix("}") + ', "results": ['
    for index, result in enumerate(run.results):
        yield ("," if index else "") + "\n" + json.dumps(row(result, run))
    yield "\n]}\n"


def row(result: Result, run: GradingRun) -> dict[str, Any]:
    submission = result.submission
    about = {
        "submission": submission.name,
        "learner": jsonable(submission.learner),
        "late": submission.late,
        "draft": submission.draft,
        "note": jsonable(submission.note, run.lang),
    }
    if not run.homework.is_assignment:
        return about | _verdict(result.parts[0], run.lang)
    exercises = [
        {
            "exercise": part.id,
            "submission": part.work.path,
            "points": part.points,
            "max_points": part.worth,
            **_verdict(part, run.lang),
        }
        for part in result.parts
    ]
    return about | {
        "no_grade": result.no_grade and result.no_grade.kind,
        "status": "error" if result.no_grade else result.standing,
        "score": result.score,
        "max_score": result.assignment.max_points,
        "summary": gist(result)[run.lang],
        "exercises": exercises,
    }


def _verdict(part: Part, lang: Lang) -> dict[str, Any]:
    if part.mark.no_grade:
        fields = _ungraded(part.mark.no_grade, lang)
    else:
        fields = {"no_grade": None, **jsonable(part.mark.report, lang)}
    if part.shown_standing == "starter":
        fields["summary"] = UNCHANGED_STARTER[lang]
    return fields | {
        "repair": jsonable(part.mark.repair, lang),
        "checksum": _checksum(part.work.source),
    }


def _ungraded(no_grade: NoGrade, lang: Lang) -> dict[str, Any]:
    return {
        "no_grade": no_grade.kind,
        "status": "error",
        "score": None,
        "max_score": MAX_SCORE,
        "summary": no_grade.message[lang],
        "mistake": None,
        "counterexample": None,
        "cases": [],
    }


def _checksum(source: Solution | NoGrade) -> str | None:
    """Lets `--compare` tell new code from new cases."""
    if isinstance(source, NoGrade):
        return None
    code = "".join([source.text, *(text for _, text in source.modules)])
    return f"{zlib.crc32(code.encode(errors='backslashreplace')):08x}"
