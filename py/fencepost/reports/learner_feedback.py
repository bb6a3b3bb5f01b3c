"""One learner's feedback on all the exercises. Nothing in it comes from a classmate's work."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..block_text import plain
from ..blocks import Topic
from ..feedback import written
from ..model.repair import Repair
from ..model.report import Report
from ..model.solution import Solution
from ..terminal import one_line
from ..text import Lang, Text
from .labels import flags, headline, learner_label, standing_label
from .results import GradingRun, Part, Result

Choice = Callable[[Report, Repair | None], list[Topic]]
"""Which of a report's topics to write."""
_MARK_KEPT = Text(
    "This is the automatic score. The mark in the gradebook is the one that counts.",
    "자동 채점 점수입니다. 최종 성적은 성적표에 있는 점수입니다.",
)


def topics(part: Part, choose: Choice = written.feedback) -> list[Topic]:
    report = part.mark.report
    return choose(report, part.mark.repair) if report else []


def part_text(part: Part, lang: Lang, choose: Choice = written.feedback) -> str:
    return plain(topics(part, choose), lang, headline(part, for_learner=True)[lang])


def part_heading(part: Part, run: GradingRun) -> str:
    label = standing_label(part.shown_standing, part.points, part.worth)
    # The feedback below the heading counts out of 100.
    share = "" if part.mark.no_grade else f" ({part.mark.score}%)"
    return f"{run.title_of(part)}: {label[run.lang]}{share}"


def feedback_blocks(
    result: Result, run: GradingRun, choose: Choice = written.feedback
) -> Iterator[str]:
    for part in result.parts:
        if run.homework.is_assignment:
            yield f"== {one_line(part_heading(part, run))} =="
        yield part_text(part, run.lang, choose)


def feedback_text(result: Result, run: GradingRun, addressee: str = "") -> str:
    submission = result.submission
    # Without the teacher's folders, which a learner with no class list is named by.
    addressee = addressee or learner_label(submission.learner).rpartition("/")[2]
    label = standing_label(result.shown_standing, result.score, result.assignment.max_points)
    top = [
        Text.join([Text.same(addressee), Text.join([label, *flags(submission)], " · ")], ": "),
        _MARK_KEPT if submission.learner in run.kept_marks else None,
        submission.note,
    ]
    head = "\n".join(one_line(line[run.lang]) for line in top if line)
    return "\n\n".join([head, *feedback_blocks(result, run)]) + "\n"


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
