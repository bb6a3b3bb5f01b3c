"""One learner's feedback on all the exercises. Nothing in it comes from a classmate's work."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..block_text import plain
from ..blocks import Topic
from ..feedback import written
from ..model.exercise import Exercise
from ..model.repair import Repair
from ..model.report import Report
from ..model.solution import Solution
from ..terminal import one_line
from ..text import Lang, Text
from .labels import flags, headline, learner_label, standing_label
from .results import GradingRun, Mark, Result

Choice = Callable[[Report, Repair | None], list[Topic]]
"""Which of a report's topics to write."""
_MARK_KEPT = Text(
    "This is the automatic score. The mark in the gradebook is the one that counts.",
    "자동 채점 점수입니다. 최종 성적은 성적표에 있는 점수입니다.",
)


def mark_topics(mark: Mark, choose: Choice = written.feedback) -> list[Topic]:
    outcome = mark.outcome()
    return choose(outcome, mark.repair) if isinstance(outcome, Report) else []


def mark_text(result: Result, exercise: str, lang: Lang, choose: Choice = written.feedback) -> str:
    lead = headline(result, exercise, lang, for_learner=True)
    return plain(mark_topics(result.marks[exercise], choose), lang, lead)


def exercise_heading(result: Result, exercise: Exercise, lang: Lang) -> str:
    mark, label = result.marks[exercise.id], standing_label(result, lang, exercise.id)
    # The feedback below the heading counts out of 100.
    return f"{exercise.title[lang]}: {label}" + ("" if mark.no_grade else f" ({mark.score}%)")


def feedback_blocks(
    result: Result, run: GradingRun, choose: Choice = written.feedback
) -> Iterator[str]:
    for exercise in run.homework.exercises:
        if run.homework.is_assignment:
            yield f"== {one_line(exercise_heading(result, exercise, run.lang))} =="
        yield mark_text(result, exercise.id, run.lang, choose)


def addressee(result: Result) -> str:
    """Without the teacher's folders, which a learner with no class list is named by."""
    return learner_label(result.submission.learner).rpartition("/")[2]


def feedback_text(result: Result, run: GradingRun, addressee: str) -> str:
    submission, lang = result.submission, run.lang
    standing = [standing_label(result, lang), *(flag[lang] for flag in flags(submission))]
    top = [f"{addressee}: {' · '.join(standing)}"]
    if submission.learner in run.kept_marks:
        top.append(_MARK_KEPT[lang])
    if submission.note:
        top.append(submission.note[lang])
    return "\n\n".join(["\n".join(map(one_line, top)), *feedback_blocks(result, run)]) + "\n"


def graded_files(result: Result) -> dict[str, str]:
    """`<id>.py` for an answer in one file, and `<id>/<path>` for each file of any other."""
    files = {}
    for id, work in result.submission.work.items():
        if isinstance(solution := work.source, Solution):
            if solution.modules:
                own = [(solution.path, solution.text), *solution.modules]
                files.update({f"{id}/{path}": text for path, text in own})
            else:
                files[f"{id}.py"] = solution.text
    return files
