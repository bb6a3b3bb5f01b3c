"""Gradescope's results.json, for one learner."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ...feedback.sections import cap_notice, case_section, counts, explanation, points_withheld
from ...model.report import ConceptResult, Report
from ...problems import InputError
from ...text import Lang, Text
from ..model import NoGrade, Run, Submission
from ..plain import plain
from ..roster import Roster
from ..words import headline


def check(submissions: Sequence[Submission], roster: Roster | None) -> list[Text]:
    if len(submissions) > 1:
        raise InputError.of(
            f"--format gradescope holds one learner's result, but there are {len(submissions)} submissions. Give one file, or choose another format.",
            f"--format gradescope에는 한 사람의 결과만 담을 수 있는데 제출물이 {len(submissions)}건입니다. 파일 하나만 지정하거나 다른 형식을 고르세요.",
        )
    return []


def render(run: Run) -> Iterator[str]:
    [result] = run.results
    yield results_text(result.outcome(), run.lang, result.submission.note)


def results_text(outcome: Report | NoGrade, lang: Lang, note: Text | None = None) -> str:
    lead = headline(outcome, lang) + (f"\n\n{note[lang]}" if note else "")
    body: dict[str, Any]
    if isinstance(outcome, Report):
        body = {
            "score": outcome.score,
            "output": plain(explanation(outcome, lang), lead),
            "tests": list(_tests(outcome, lang)),
            "extra_data": {"status": outcome.status, "mistake": outcome.mistake},
        }
    else:
        ungraded = Text("This submission was not graded.", "이 제출물은 채점되지 않았습니다.")
        body = {
            "output": plain([], f"{ungraded[lang]} {lead}"),
            "extra_data": {"no_grade": outcome.kind},
        }
        # A valid result needs a score, and a learner who can mend the upload must see the message.
        # The grader's own fault has none, so that it never becomes a valid zero.
        if outcome.kind != "not_graded":
            body["score"] = 0
    shown = {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
    return json.dumps(body | shown, indent=1) + "\n"


def _tests(report: Report, lang: Lang) -> Iterator[dict[str, Any]]:
    yield from (_concept(concept, report, lang) for concept in report.concepts)
    if withheld := points_withheld(report):
        name = Text("Right on every input", "모든 입력에서 정답")
        yield _test(name[lang], -withheld, 0, cap_notice(report, lang), passed=False)


def _concept(concept: ConceptResult, report: Report, lang: Lang) -> dict[str, Any]:
    failed = [case for case in report.cases if case.concept == concept.id and not case.passed]
    shown = [case_section(case, report, lang) for case in failed if case.comparison]
    output = plain(shown, counts(concept, lang))
    return _test(concept.title[lang], concept.points, concept.max_points, output, passed=not failed)


def _test(name: str, score: float, most: float, output: str, *, passed: bool) -> dict[str, Any]:
    return {
        "name": name,
        "score": round(score, 2),
        "max_score": round(most, 2),
        "status": "passed" if passed else "failed",
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    }
