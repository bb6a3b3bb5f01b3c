"""One page for the whole class, with no script and nothing to fetch."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ...feedback.sections import feedback
from ...model.report import MAX_SCORE, Report
from ...terminal import printable
from ...text import Text
from .. import words
from ..model import Result, Run
from ..words import gist, headline, mistake_title

_LABELS = {
    "report": Text("Class report", "학급 보고서"),
    "learners": Text("Learners", "학습자"),
    "mean": Text("Mean", "평균"),
    "median": Text("Median", "중앙값"),
    "scores": Text("Score distribution", "점수 분포"),
    "concepts": Text("Concepts most missed", "가장 많이 틀린 개념"),
    "mistakes": Text("Most common mistakes", "가장 흔한 실수"),
    "unit": Text("Number of learners.", "단위는 학습자 수입니다."),
    "cause": Text(
        "A recognised mistake counts towards its own concept only.",
        "찾아낸 실수는 그 실수의 개념에만 셉니다.",
    ),
    "graded": Text("Rows with no grade are left out.", "점수가 없는 행은 세지 않습니다."),
    "none": Text("None.", "없습니다."),
    "next_hint": Text("Next hint", "다음 힌트"),
    "late": words.LATE,
}
_BAND = 10
_MOST_BARS = 10


@dataclass(frozen=True)
class _Bar:
    label: str
    count: int
    percent: float


def render(run: Run) -> Iterator[str]:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    environment.filters["prose"] = _prose
    scores = [result.score for result in run.results if result.score is not None]
    concepts, mistakes = _missed(run)
    standings = Counter(result.standing for result in run.results)
    return environment.get_template("report.html.jinja").generate(
        lang=run.lang,
        title=run.exercise.title[run.lang],
        label={key: text[run.lang] for key, text in _LABELS.items()},
        standing={key: text[run.lang] for key, text in words.STANDING.items()},
        standings=standings,
        total=len(run.results),
        averages={"mean": mean(scores), "median": median(scores)} if scores else {},
        distribution=_distribution(scores),
        concepts=concepts,
        mistakes=mistakes,
        learners=(_learner(result, run) for result in run.results),
    )


def _shown(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(message: str) -> Markup:
    """Messages mark code with backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(message)))))


def _distribution(scores: list[int]) -> list[_Bar]:
    """Full marks have a band of their own."""
    bands = Counter(score // _BAND * _BAND for score in scores)
    tallest = max(bands.values(), default=1)
    return [
        _Bar(
            f"{low}–{low + _BAND - 1}" if low < MAX_SCORE else str(low),
            bands[low],
            100 * bands[low] / tallest,
        )
        for low in range(0, MAX_SCORE + 1, _BAND)
    ]


def _missed(run: Run) -> tuple[list[_Bar], list[_Bar]]:
    concepts: Counter[str] = Counter()
    mistakes: Counter[str] = Counter()
    for result in run.results:
        if result.status == "failed" and isinstance(report := result.outcome(), Report):
            missed = {report.advice.concept} if report.advice else set()
            if not report.mistake:  # one known mistake also fails cases of other concepts
                missed |= {c.concept for c in report.cases if c.state in ("failed", "runaway")}
            concepts.update(each.title[run.lang] for each in report.concepts if each.id in missed)
            mistakes.update(filter(None, [mistake_title(report, run.lang)]))
    loaded = sum(result.status != "error" for result in run.results)

    def bars(counts: Counter[str]) -> list[_Bar]:
        return [
            _Bar(label, count, 100 * count / loaded)
            for label, count in counts.most_common(_MOST_BARS)
        ]

    return bars(concepts), bars(mistakes)


def _learner(result: Result, run: Run) -> dict[str, Any]:
    outcome, submission = result.outcome(), result.submission
    return {
        "result": result,
        "submission": submission,
        "note": submission.note[run.lang] if submission.note else "",
        "gist": "" if result.status == "passed" else gist(outcome, run.lang),
        "headline": headline(outcome, run.lang),
        "sections": feedback(outcome, run.lang) if isinstance(outcome, Report) else [],
    }
