"""One learner's feedback on all the exercises. Nothing in it comes from a classmate's work."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..feedback import sections
from ..feedback.sections import Section
from ..model.exercise import Exercise
from ..model.repair import Repair
from ..model.report import Report
from ..terminal import one_line
from ..text import Lang
from .labels import headline, standing_label
from .plain_text import plain
from .results import Mark, Result, Run

Detail = Callable[[Report, Lang, Repair | None], list[Section]]


def mark_sections(mark: Mark, lang: Lang, detail: Detail = sections.feedback) -> list[Section]:
    outcome = mark.outcome()
    return detail(outcome, lang, mark.repair) if isinstance(outcome, Report) else []


def mark_text(mark: Mark, lang: Lang, detail: Detail = sections.feedback) -> str:
    return plain(mark_sections(mark, lang, detail), headline(mark.outcome(), lang))


def exercise_heading(result: Result, exercise: Exercise, lang: Lang) -> str:
    worth = result.assignment.points[exercise.id]
    mark = result.marks[exercise.id]
    label = standing_label(mark.standing, result.points(exercise.id), worth, lang)
    # The feedback below the heading counts out of 100.
    return f"{exercise.title[lang]}: {label}" + ("" if mark.no_grade else f" ({mark.score}%)")


def feedback_blocks(result: Result, run: Run, detail: Detail = sections.feedback) -> Iterator[str]:
    for exercise in run.homework.exercises:
        if run.homework.is_assignment:
            yield f"== {one_line(exercise_heading(result, exercise, run.lang))} =="
        yield mark_text(result.marks[exercise.id], run.lang, detail)


def feedback_text(result: Result, run: Run, addressee: str) -> str:
    label = standing_label(result.standing, result.score, result.assignment.max_points, run.lang)
    top = [f"{addressee}: {label}"]
    if note := result.submission.note:
        top.append(note[run.lang])
    return "\n\n".join(["\n".join(map(one_line, top)), *feedback_blocks(result, run)]) + "\n"
