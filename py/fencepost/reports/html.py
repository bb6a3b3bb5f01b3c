"""One page for the whole class, with no script and nothing to fetch."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..blocks import worded
from ..feedback.written import SCORE
from ..model.exercise import Exercise
from ..model.report import Report
from ..submissions.model import NoGrade, Work
from ..terminal import printable
from ..text import Text
from . import labels, suggested_cases
from .learner_feedback import exercise_heading, mark_topics
from .needs import class_needs
from .results import GradingRun, Mark, Result

_LABELS = {
    "report": Text("Class report", "학급 보고서"),
    "learners": Text("Learners", "학습자"),
    "mean": Text("Mean", "평균"),
    "median": Text("Median", "중앙값"),
    "scores": Text("Score distribution", "점수 분포"),
    "bands": Text(
        "Learners by percentage, in bands of ten. Rows with no grade are left out.",
        "득점률을 10% 단위로 나눈 학습자 수입니다. 점수가 없는 행은 세지 않습니다.",
    ),
    "concepts": Text("Concepts most missed", "가장 많이 틀린 개념"),
    "cause": Text(
        "By the share of its points that the class lost, whatever the cause. The number counts learners.",
        "원인과 상관없이 학급이 잃은 점수의 비율 순입니다. 숫자는 점수를 잃은 학습자 수입니다.",
    ),
    "mistakes": Text("Most common mistakes", "가장 흔한 실수"),
    "once": Text(
        "Each learner counts once. Open a line to see who they are.",
        "학습자마다 한 번만 셉니다. 항목을 펼치면 누구인지 볼 수 있습니다.",
    ),
    "untested": Text("Boundaries that the class did not test", "학급이 테스트하지 않은 경계"),
    "got_past": Text(
        "Each line is a wrong solution. The number counts the learners whose tests let it through.",
        "항목마다 틀린 풀이 하나입니다. 숫자는 그 풀이를 잡지 못한 학습자 수입니다.",
    ),
    "suggested": suggested_cases.TITLE,
    "why_suggested": suggested_cases.WHY,
    "none": Text("None.", "없습니다."),
    "next_hint": Text("Next hint", "다음 힌트"),
    "code": Text("Code", "코드"),
    "repair": Text("A repair that passes", "통과하도록 고친 예"),
    "order": Text("Sort by", "정렬"),
    "lowest": Text("Lowest score", "낮은 점수순"),
    "highest": Text("Highest score", "높은 점수순"),
    "name": Text("Name", "이름순"),
    "lost": Text("lost", "잃음"),
    "learner": labels.LEARNER,
    "status": labels.STATUS,
    "score": SCORE,
    "feedback": labels.FEEDBACK,
    "open": Text("Open", "펼치기"),
    "private": Text("Private cases that it fails", "실패한 비공개 케이스"),
    "printing": Text(
        "Open a row to read its feedback and code. Only open rows are printed in full.",
        "행을 펼치면 피드백과 코드를 볼 수 있습니다. 인쇄할 때는 펼친 행만 자세히 나옵니다.",
    ),
}
_BAND = 10


def render(run: GradingRun) -> Iterator[str]:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: _shown(value[run.lang] if isinstance(value, Text) else value),
    )
    environment.filters["prose"] = lambda words: _prose(*worded([words], run.lang))
    results, assignment = run.results, run.homework.assignment
    scores = [result.score for result in results if result.score is not None]
    names = [labels.learner_label(result.submission.learner) for result in results]
    by_name = sorted(range(len(results)), key=lambda place: names[place].casefold())
    by_score = sorted(by_name, key=lambda place: _lowest_first(results[place]))
    ranks = {place: rank for rank, place in enumerate(by_score)}
    return environment.get_template("report.html.jinja").generate(
        lang=run.lang,
        homework=run.homework,
        label=_LABELS,
        standing=labels.STANDING,
        standings=labels.tally(results),
        averages={"mean": mean(scores), "median": median(scores)} if scores else {},
        bands=_bands([round(100 * score / assignment.max_points, 6) for score in scores]),
        exercises=[_exercise(exercise, run) for exercise in run.homework.exercises],
        names=names,
        learners=(_learner(place, ranks[place], run) for place in by_name),
    )


def _shown(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(message: str) -> Markup:
    """Messages mark code with backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(message)))))


def _lowest_first(result: Result) -> float:
    return -1 if result.score is None else result.score


def _bands(percentages: list[float]) -> dict[int, int]:
    """Full marks have a band of their own."""
    counts = Counter(int(percentage) // _BAND * _BAND for percentage in percentages)
    return {low: counts[low] for low in range(0, 101, _BAND)}


def _exercise(exercise: Exercise, run: GradingRun) -> dict[str, Any]:
    return {
        "title": exercise.title,
        "standings": labels.tally(run.results, exercise.id),
        "is_tests": bool(exercise.tests_for),
        "has_concepts": len(exercise.concepts) > 1,
        "needs": class_needs(run.results, exercise.id),
        "suggested": [
            (case, suggested_cases.add_command(case, run))
            for case in run.suggested
            if case.exercise == exercise.id
        ],
    }


def _learner(place: int, rank: int, run: GradingRun) -> dict[str, Any]:
    result = run.results[place]
    return {
        "place": place,
        "rank": rank,
        "standing": labels.shown_standing(result),
        "flags": labels.flags(result.submission),
        "kept": _kept(run.kept_marks.get(result.submission.learner)),
        "result": result,
        "gist": labels.gist(result, run.lang),
        "work": [_work(result, exercise, run) for exercise in run.homework.exercises],
    }


def _files(work: Work, mark: Mark) -> Iterator[dict[str, Any]]:
    """Each with the lines that the feedback points to."""
    if isinstance(solution := work.source, NoGrade):
        return
    outcome = mark.outcome()
    findings = outcome.findings[:1] if isinstance(outcome, Report) and outcome.line else ()
    marked = {finding.file: [finding.line] for finding in findings}
    if mark.repair:
        marked = {mark.repair.file: list(mark.repair.lines)}
    for file, text in [("", solution.text), *solution.modules]:
        name = solution.name_of(file) or work.path
        yield {"name": name, "lines": text.rstrip("\n").split("\n"), "marked": marked.get(file, ())}


def _kept(mark: str | None) -> Text | None:
    return Text(f"The gradebook keeps {mark}", f"성적표에는 {mark} 유지") if mark else None


def _work(result: Result, exercise: Exercise, run: GradingRun) -> dict[str, Any]:
    mark, work = result.marks[exercise.id], result.submission.work[exercise.id]
    return {
        "heading": exercise_heading(result, exercise, run.lang),
        "headline": labels.headline(result, exercise.id, run.lang),
        "private": labels.failed_in_private(result, exercise.id),
        "topics": mark_topics(mark),
        "files": list(_files(work, mark)),
        "changes": mark.repair.changes if mark.repair else (),
    }
