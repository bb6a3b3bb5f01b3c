"""What `fencepost grade` writes, and what it tells the teacher on standard error."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..problems import InputError
from ..reports import destination, formats
from ..reports.labels import DRAFT, LATE, learner_label
from ..reports.outputs import ReportFile
from ..reports.results import GradingRun
from ..reports.suggested_cases import suggestion_lines
from ..terminal import one_line
from ..text import Text
from .common import say


def refuse_misfits(outputs: Sequence[ReportFile], *, reveal: bool, column: str | None) -> None:
    written = {output.format for output in outputs}
    if reveal and "feedback" in written:
        raise InputError.of(
            "Feedback goes to learners, so it cannot show hidden cases. Leave out --reveal.",
            "피드백은 학습자에게 전달되므로 숨은 케이스를 담을 수 없습니다. --reveal을 빼세요.",
        )
    if column is not None and written.isdisjoint(formats.GRADEBOOKS):
        raise InputError.of(
            "--column names a gradebook's column. Use it with --format canvas or moodle.",
            "--column은 성적표의 열을 지정합니다. --format canvas나 moodle과 함께 쓰세요.",
        )


def prepare(outputs: Sequence[ReportFile], paths: Sequence[Path], run: GradingRun) -> str | None:
    """Before grading, so that no run is wasted. Returns the gradebook column that will be filled."""
    plans = [formats.plan(output.format, run) for output in outputs]
    for output in outputs:
        destination.check(output, paths, run)
    for warning in (*(each for plan in plans for each in plan.warnings), *_flagged(run)):
        say(warning, run.lang)
    return next((plan.column for plan in plans if plan.column), None)


def write_all(outputs: Sequence[ReportFile], run: GradingRun, *, interrupted: bool) -> None:
    if outputs[0].path or interrupted:  # a late or a second Ctrl-C must not cost the grades
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    plans = [formats.plan(format, run) for format in dict.fromkeys(each.format for each in outputs)]
    run = replace(run, kept_marks=dict(kept for plan in plans for kept in plan.kept_marks.items()))
    notices = [advice for plan in plans for advice in plan.advice]
    # JSON comes last: until the new marks are written, the old report says which marks are ours.
    for format, path in sorted(outputs, key=lambda output: output.format == "json"):
        notices += formats.write(format, run, _beside(path, run) if path and interrupted else path)
    if run.suggested and (len(run.results) == 1 or outputs != [ReportFile("text", None)]):
        print(*suggestion_lines(run), sep="\n", file=sys.stderr)
    for notice in (*notices, *_faults(run)):
        say(notice, run.lang)


def _beside(path: Path, run: GradingRun) -> Path:
    """Where an interrupted run writes."""
    if (partial := destination.for_partial_report(path)) != path:
        kept = Text(
            f"{path} stays as it was. The partial report is {partial}.",
            f"{path}의 내용은 그대로 두었습니다. 중간 결과는 {partial}에 있습니다.",
        )
        say(kept, run.lang)
    return partial


def _flagged(run: GradingRun) -> Iterator[Text]:
    """A gradebook has no cell in which to say so."""
    submissions = [result.submission for result in run.results]
    late = [each.learner for each in submissions if each.late]
    drafts = [each.learner for each in submissions if each.draft]
    as_usual = Text("graded as usual", "그대로 채점")
    for flag, learners in ((LATE, late), (DRAFT, drafts)):
        if names := one_line("; ".join(map(learner_label, learners))):
            yield Text(f"{flag.en} ({as_usual.en}): {names}", f"{flag.ko}, {as_usual.ko}: {names}")


def _faults(run: GradingRun) -> Iterator[Text]:
    for result in run.results:
        for fault in filter(None, (mark.fault for mark in result.marks.values())):
            lead = Text(
                f"{result.submission.name}: the grader or the exercise's own code failed on it.",
                f"{result.submission.name}: 채점하는 중에 채점기나 연습문제의 코드에서 문제가 생겼습니다.",
            )
            yield Text.join([lead, fault])
    total = len(run.results)
    if left := sum(result.standing == "not_graded" for result in run.results):
        yield Text(
            f"Not graded: {left} of {total}. Their rows have no score; run the command again.",
            f"{total}건 중 {left}건을 채점하지 못했습니다. 해당 행에는 점수가 없으니 다시 실행하세요.",
        )
