"""One learner's feedback on all the exercises. Nothing in it comes from a classmate's work."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..block_text import plain
from ..blocks import Topic
from ..feedback import written
from ..model.exercise import Exercise
from ..model.repair import Repair
from ..model.report import Report
from ..terminal import one_line
from ..text import Lang
from .labels import headline, standing_label
from .results import Mark, Result, Run

Choice = Callable[[Report, Repair | None], list[Topic]]
"""Which of a report's topics to write."""


def mark_topics(mark: Mark, choose: Choice = written.feedback) -> list[Topic]:
    outcome = mark.outcome()
    return choose(outcome, mark.repair) if isinstance(outcome, Report) else []


def mark_text(mark: Mark, lang: Lang, choose: Choice = written.feedback) -> str:
    return plain(mark_topics(mark, choose), lang, headline(mark.outcome(), lang))


def exercise_heading(result: Result, exercise: Exercise, lang: Lang) -> str:
    worth = result.assignment.points[exercise.id]
    mark = result.marks[exercise.id]
    label = standing_label(mark.standing, result.points(exercise.id), worth, lang)
    # The feedback below the heading counts out of 100.
    return f"{exercise.title[lang]}: {label}" + ("" if mark.no_grade else f" ({mark.score}%)")


def feedback_blocks(result: Result, run: Run, choose: Choice = written.feedback) -> Iterator[str]:
    for exercise in run.homework.exercises:
        if run.homework.is_assignment:
            yield f"== {one_line(exercise_heading(result, exercise, run.lang))} =="
        yield mark_text(result.marks[exercise.id], run.lang, choose)


def feedback_text(result: Result, run: Run, addressee: str) -> str:
    label = standing_label(result.standing, result.score, result.assignment.max_points, run.lang)
    top = [f"{addressee}: {label}"]
    if note := result.submission.note:
        top.append(note[run.lang])
    return "\n\n".join(["\n".join(map(one_line, top)), *feedback_blocks(result, run)]) + "\n"
