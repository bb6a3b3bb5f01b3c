"""One page for the whole class, with no script and nothing to fetch."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from statistics import mean, median

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..blocks import worded
from ..feedback.written import SCORE
from ..submissions.model import NoGrade
from ..terminal import printable
from ..text import Text
from . import labels, suggested_cases
from .learner_feedback import part_heading, topics
from .needs import class_needs
from .results import GradingRun, Part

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
    "kept": Text("The gradebook keeps {}", "성적표에는 {} 유지"),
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
    lowest_first = [-1 if result.score is None else result.score for result in results]
    by_score = sorted(by_name, key=lowest_first.__getitem__)
    columns = zip(*(result.parts for result in results), strict=True)
    return environment.get_template("report.html.jinja").generate(
        run=run,
        lang=run.lang,
        homework=run.homework,
        label=_LABELS,
        names=names,
        by_name=by_name,
        ranks={place: rank for rank, place in enumerate(by_score)},
        averages={"mean": mean(scores), "median": median(scores)} if scores else {},
        bands=_bands([round(100 * score / assignment.max_points, 6) for score in scores]),
        exercises=zip(run.homework.exercises, columns, strict=True),
        labels=labels,
        add_command=suggested_cases.add_command,
        class_needs=class_needs,
        part_heading=part_heading,
        topics=topics,
        files=_files,
    )


def _shown(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(message: str) -> Markup:
    """Messages mark code with backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(message)))))


def _bands(percentages: list[float]) -> dict[int, int]:
    """Full marks have a band of their own."""
    counts = Counter(int(percentage) // _BAND * _BAND for percentage in percentages)
    return {low: counts[low] for low in range(0, 101, _BAND)}


def _files(part: Part) -> Iterator[tuple[str, list[str], Collection[int | None]]]:
    """Each one's name and lines, and the numbers of those that the feedback points to."""
    solution, report, repair = part.work.source, part.mark.report, part.mark.repair
    if isinstance(solution, NoGrade):
        return
    findings = report.findings[:1] if report and report.line else ()
    marked = {repair.file: repair.lines} if repair else {f.file: (f.line,) for f in findings}
    for file, text in [("", solution.text), *solution.modules]:
        lines = text.rstrip("\n").split("\n")
        yield solution.name_of(file) or part.work.path, lines, marked.get(file, ())
