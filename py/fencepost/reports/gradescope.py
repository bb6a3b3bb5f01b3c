"""Gradescope's results.json, for one learner."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ..block_text import plain
from ..feedback.outline import case_topic
from ..feedback.written import cap_notice, counts, explanation, points_withheld
from ..model.report import ConceptResult, Report
from ..problems import InputError
from ..submissions.model import NoGrade
from ..text import Lang, Text
from .formats import Plan
from .labels import headline
from .learner_feedback import part_heading, part_text, topics
from .results import GradingRun, Part, Result, as_number


def plan(run: GradingRun) -> Plan:
    if (count := len(run.results)) > 1:
        raise InputError.of(
            f"--format gradescope holds one learner's result, but there are {count} submissions. Give one file, or choose another format.",
            f"--format gradescope에는 한 사람의 결과만 담을 수 있는데 제출물이 {count}건입니다. 파일 하나만 지정하거나 다른 형식을 고르세요.",
        )
    return Plan()


def render(run: GradingRun) -> Iterator[str]:
    [result] = run.results
    gaps = [mark.no_grade for mark in result.marks.values() if mark.no_grade]
    note = f"\n\n{result.submission.note[run.lang]}" if result.submission.note else ""
    if fault := next((gap for gap in gaps if gap.kind == "not_graded"), None):
        yield ungraded_text(fault, run.lang)
    elif result.no_grade and len(gaps) == len(result.marks):
        yield ungraded_text(result.no_grade, run.lang)
    elif not run.homework.is_assignment and (report := result.parts[0].mark.report):
        yield _text(_exercise(result.parts[0], report, run.lang, note))
    else:
        yield _text(_assignment(result, run, note))


def ungraded_text(no_grade: NoGrade, lang: Lang) -> str:
    ungraded = Text("This submission was not graded.", "이 제출물은 채점되지 않았습니다.")
    body: dict[str, Any] = {
        "output": plain([], lang, f"{ungraded[lang]} {no_grade.told[lang]}"),
        "extra_data": {"no_grade": no_grade.kind},
    }
    # A valid result needs a score, and a learner who can mend the upload must see the message.
    # The grader's own fault has none, so that it never becomes a valid zero.
    return _text(body if no_grade.kind == "not_graded" else body | {"score": 0})


def _text(body: dict[str, Any]) -> str:
    shown = {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
    return json.dumps(body | shown, indent=1) + "\n"


def _assignment(result: Result, run: GradingRun, note: str) -> dict[str, Any]:
    tests = [
        _test(
            run.title_of(part),
            part.points or 0,
            part.worth,
            part_text(part, run.lang),
            passed=part.mark.standing == "passed",
        )
        for part in result.parts
    ]
    lead = "\n".join(part_heading(part, run) for part in result.parts)
    return {
        "score": as_number(result.earned),
        "output": plain([], run.lang, lead + note),
        "tests": tests,
        "extra_data": {"status": result.standing},
    }


def _exercise(part: Part, report: Report, lang: Lang, note: str) -> dict[str, Any]:
    return {
        "score": report.score,
        "output": plain(topics(part, explanation), lang, headline(part)[lang] + note),
        "tests": list(_tests(report, lang)),
        "extra_data": {"status": report.status, "mistake": report.mistake},
    }


def _tests(report: Report, lang: Lang) -> Iterator[dict[str, Any]]:
    yield from (_concept(concept, report, lang) for concept in report.concepts)
    if withheld := points_withheld(report):
        name = Text("Right on every input", "모든 입력에서 정답")
        if report.tests is not None:
            name = Text(
                "Every test passes on a right solution", "모든 테스트가 올바른 풀이에서 통과"
            )
        yield _test(name[lang], -withheld, 0, cap_notice(report)[lang], passed=False)


def _concept(concept: ConceptResult, report: Report, lang: Lang) -> dict[str, Any]:
    failed = [case for case in report.cases if case.concept == concept.id and not case.passed]
    shown = [case_topic(case) for case in failed if case.comparison]
    output = plain(shown, lang, counts(concept, of_tests=report.tests is not None)[lang])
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
