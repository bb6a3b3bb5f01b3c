"""`fencepost grade`: marks files, folders and zips of submissions in the sandbox."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..problems import InputError
from ..reports import formats
from ..submissions.model import Layout
from ..terminal import one_line
from ..text import Lang, Text
from .common import LangOption, reporting_errors, require_fair
from .help import helped, summary
from .marking import (
    HomeworkArgument,
    LocateOption,
    NamedCourseOption,
    SearchOption,
    SeedOption,
    cases_used,
    load_for_marks,
    named_course,
    say,
)

if TYPE_CHECKING:
    from ..reports.results import Run

INTERRUPTED = 130
MAX_JOBS = 256

PathsArgument = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH...",
        help=helped(
            "Submissions: files, notebooks, folders or zips.",
            "제출물입니다. 파일, 노트북, 폴더, zip을 지정할 수 있습니다.",
        ),
    ),
]
FormatOption = Annotated[
    formats.Format | None,
    typer.Option(
        "--format",
        case_sensitive=False,
        help=helped(
            "What to write. Default: what the extension of --out says, or else text.",
            "출력 형식입니다. 지정하지 않으면 --out의 확장자를 따르고, 그것도 없으면 text입니다.",
        ),
    ),
]
OutOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help=helped(
            "Write here; a folder for --format feedback. Default: standard output.",
            "저장할 파일입니다. --format feedback에서는 폴더입니다. 기본값은 표준 출력입니다.",
        ),
    ),
]
RosterOption = Annotated[
    Path | None,
    typer.Option(
        "--roster",
        "--worksheet",
        metavar="FILE",
        help=helped(
            "The class list: Canvas's gradebook export, Moodle's grading worksheet, or a CSV or .xlsx of names and numbers.",
            "학습자 명단입니다. Canvas에서 내보낸 성적표, Moodle 채점 워크시트, 이름과 학번이 든 CSV나 .xlsx를 쓸 수 있습니다.",
        ),
    ),
]
ColumnOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help=helped(
            "The Canvas column for the grades, or the Moodle column for the comments.",
            "성적을 넣을 Canvas 열, 또는 피드백을 넣을 Moodle 열입니다.",
        ),
    ),
]
LayoutOption = Annotated[
    Layout | None,
    typer.Option(
        case_sensitive=False,
        help=helped(
            "How files map to learners. Default: recognised from the names.",
            "파일을 학습자에게 연결하는 방식입니다. 지정하지 않으면 이름을 보고 알아냅니다.",
        ),
    ),
]
CompareOption = Annotated[
    Path | None,
    typer.Option(
        metavar="OLD.json",
        help=helped(
            "List whose marks differ from this earlier JSON report, and why.",
            "이전 JSON 보고서와 성적이 달라진 학습자와 그 이유를 보여 줍니다.",
        ),
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=1,
        max=MAX_JOBS,
        help=helped(
            "Workers. Default: one for each core.",
            "작업 프로세스 수입니다. 기본값은 코어마다 하나입니다.",
        ),
    ),
]
RevealOption = Annotated[
    bool,
    typer.Option(
        "--reveal",
        help=helped(
            "Show hidden and private cases too. Not for learners' eyes.",
            "숨은 케이스와 비공개 케이스도 보여 줍니다. 학습자에게는 보이지 마세요.",
        ),
    ),
]
PublicOnlyOption = Annotated[
    bool,
    typer.Option(
        "--public-only",
        help=helped(
            "Leave out the private cases, as in a clone that has none. Not for marks.",
            "비공개 케이스를 빼고 채점합니다. 복제한 코스에서 쓰며, 성적용은 아닙니다.",
        ),
    ),
]


@summary(
    "Grade one submission or a whole class, each in a sandbox of its own.",
    "제출물 하나 또는 학급 전체를 각각 별도의 샌드박스에서 채점합니다.",
)
def grade(
    name: HomeworkArgument,
    paths: PathsArgument,
    output: FormatOption = None,
    out: OutOption = None,
    course: NamedCourseOption = None,
    roster_file: RosterOption = None,
    column: ColumnOption = None,
    layout: LayoutOption = None,
    compare: CompareOption = None,
    jobs: JobsOption = None,
    search: SearchOption = DEFAULT_SEARCH,
    seed: SeedOption = DEFAULT_SEED,
    locate: LocateOption = False,
    reveal: RevealOption = False,
    public_only: PublicOnlyOption = False,
    lang: LangOption = "en",
) -> None:
    from ..grading.collect import collect
    from ..grading.pool import grade_all, with_marks
    from ..grading.worker import Settings
    from ..reports.results import Run

    # Whatever an exercise's own code prints must stay out of the report.
    with reporting_errors(lang), redirect_stdout(sys.stderr):
        output = formats.chosen(output, out)
        if reveal and output == "feedback":
            raise InputError.of(
                "Feedback folders go to learners, so they cannot show hidden cases. Leave out --reveal.",
                "피드백 폴더는 학습자에게 전달되므로 숨은 케이스를 담을 수 없습니다. --reveal을 빼세요.",
            )
        folder = named_course(course)
        homework = load_for_marks(folder, name, lang, public_only=public_only)
        oracles = require_fair(homework.exercises, folder, lang)
        roster = earlier = None
        if roster_file:
            from ..roster.class_list import load_roster

            roster = load_roster(roster_file)
        if compare:
            from ..reports.regrade import comparison, read_earlier

            earlier = read_earlier(compare, name)
        collected = collect(paths, homework, roster, layout, partial(say, lang=lang))
        submissions, assignment = collected.submissions, homework.assignment
        run = Run(homework, with_marks(submissions, assignment, {}), lang, roster, column)
        plan = formats.plan(output, run)
        if out:
            # Moodle's format keeps all that the worksheet holds, so it may replace it.
            inputs = [*paths, *([roster_file] if roster_file and output != "moodle" else [])]
            _check_destination(out, output, inputs, run)
        for warning in plan.warnings:
            say(warning, lang)
        used = _used(cases_used(folder, homework), collected.layouts, len(submissions), plan.column)
        print(one_line(used[lang]), file=sys.stderr)
        # What is written about one submission is usually for its learner.
        suggest = len(submissions) > 1 or output in ("json", "html")
        settings = Settings(homework.exercises, search, seed, reveal, lang, locate, suggest)
        ready = oracles if (search, seed) == (DEFAULT_SEARCH, DEFAULT_SEED) else []
        with _progress_bar(lang) as progress:
            graded = grade_all(
                submissions, assignment, settings, ready=ready, jobs=jobs, progress=progress
            )
    run = replace(run, results=graded.results, suggested=graded.suggested)
    with reporting_errors(lang):
        _write(output, run, out, interrupted=graded.interrupted)
    _tell_teacher(run, has_table=output == "text" and not out)
    if graded.interrupted:
        raise typer.Exit(INTERRUPTED)
    if earlier is not None:
        stream = sys.stdout if out or output == "text" else sys.stderr
        print(*[""] * (not out), *comparison(earlier, run), sep="\n", file=stream)
    raise typer.Exit(0 if all(result.standing == "passed" for result in run.results) else 1)


def _check_destination(out: Path, output: formats.Format, inputs: Sequence[Path], run: Run) -> None:
    from ..reports import destination

    if output == "feedback":
        destination.check_folder(out)
    else:
        work = (work for result in run.results for work in result.submission.work.values())
        destination.check_file(out, [*inputs, *(Path(each.path) for each in work)])


def _used(cases: Text, layouts: Sequence[Layout], learners: int, column: str | None) -> Text:
    layout = " + ".join(layouts)
    parts = [
        cases,
        Text(f"layout: {layout}", f"배치: {layout}"),
        Text(f"learners: {learners}", f"학습자: {learners}명"),
        Text(f"column: {column}", f"열: {column}") if column else None,
    ]
    return Text.join(parts, " · ")


def _write(output: formats.Format, run: Run, out: Path | None, *, interrupted: bool) -> None:
    if out or interrupted:  # a late or a second Ctrl-C must not cost the grades
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if out and interrupted:
        from ..reports.destination import for_partial_report

        if (beside := for_partial_report(out)) != out:
            kept = Text(
                f"{out} stays as it was. The partial report is {beside}.",
                f"{out}의 내용은 그대로 두었습니다. 중간 결과는 {beside}에 있습니다.",
            )
            say(kept, run.lang)
            out = beside
    formats.write(output, run, out)


def _tell_teacher(run: Run, *, has_table: bool) -> None:
    """On standard error, as a report may go to learners."""
    if run.suggested and not has_table:
        from ..reports.suggested_cases import suggestion_lines

        print(*suggestion_lines(run), sep="\n", file=sys.stderr)
    for result in run.results:
        for fault in filter(None, (mark.fault for mark in result.marks.values())):
            lead = Text(
                f"{result.submission.name}: the grader or the exercise's own code failed on it.",
                f"{result.submission.name}: 채점하는 중에 채점기나 연습문제의 코드에서 문제가 생겼습니다.",
            )
            say(Text.join([lead, fault]), run.lang)
    total = len(run.results)
    if left := sum(result.standing == "not_graded" for result in run.results):
        unfinished = Text(
            f"Not graded: {left} of {total}. Their rows have no score; run the command again.",
            f"{total}건 중 {left}건을 채점하지 못했습니다. 해당 행에는 점수가 없으니 다시 실행하세요.",
        )
        say(unfinished, run.lang)


@contextmanager
def _progress_bar(lang: Lang) -> Iterator[Callable[[int, int], None]]:
    """On a terminal, and for more than one submission. It appears at the first call."""
    with ExitStack() as stack:
        bar = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if not bar and total > 1 and sys.stderr.isatty():
                from rich import progress
                from rich.console import Console

                bar = progress.Progress(
                    Text("Grading", "채점 중")[lang],
                    progress.BarColumn(),
                    progress.MofNCompleteColumn(),
                    progress.TimeRemainingColumn(),
                    console=Console(stderr=True),
                    transient=True,
                )
                stack.enter_context(bar).add_task("", total=total)
            if bar:
                bar.update(bar.task_ids[0], completed=done)

        yield show
