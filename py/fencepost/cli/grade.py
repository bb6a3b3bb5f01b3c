"""`fencepost grade`: marks files, folders and zips of submissions in the sandbox."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial

import typer

from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..submissions.model import Layout
from ..terminal import one_line
from ..text import Lang, Text
from .common import LangOption, reporting_errors, require_fair
from .grade_options import (
    ColumnOption,
    CompareOption,
    FormatsOption,
    JobsOption,
    LayoutOption,
    OutsOption,
    PathsArgument,
    PublicOnlyOption,
    ReplaceMarksOption,
    RevealOption,
    RosterOption,
)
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

INTERRUPTED = 130


def grade(
    name: HomeworkArgument,
    paths: PathsArgument,
    asked: FormatsOption = None,
    outs: OutsOption = None,
    course: NamedCourseOption = None,
    roster_file: RosterOption = None,
    column: ColumnOption = None,
    layout: LayoutOption = None,
    compare: CompareOption = None,
    replace_marks: ReplaceMarksOption = False,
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
    from ..reports.outputs import outputs_for
    from ..reports.results import GradingRun
    from . import grade_output

    # Whatever an exercise's own code prints must stay out of the report.
    with reporting_errors(lang), redirect_stdout(sys.stderr):
        outputs = outputs_for([each.value for each in asked or ()], outs or ())
        grade_output.refuse_misfits(outputs, reveal=reveal, column=column)
        folder = named_course(course)
        homework = load_for_marks(folder, name, lang, public_only=public_only)
        oracles = require_fair(homework.exercises, folder, lang)
        roster = earlier = None
        if roster_file:
            from ..roster.class_list import load_roster

            roster = load_roster(roster_file)
        if compare:
            from ..reports import regrade

            earlier = regrade.read_earlier(compare, name)
        submissions, layouts = collect(paths, homework, roster, layout, partial(say, lang=lang))
        assignment = homework.assignment
        unmarked = with_marks(submissions, assignment, {})
        run = GradingRun(homework, unmarked, lang, roster, column, replace_marks=replace_marks)
        filled = grade_output.prepare(outputs, paths, run)
        used = _used(cases_used(folder, homework), layouts, len(submissions), filled)
        print(one_line(used[lang]), file=sys.stderr)
        # What is written about one file is usually for its learner.
        is_class = len(submissions) > 1 or any(path.is_dir() for path in paths)
        suggest = is_class or any(each.format in ("json", "html") for each in outputs)
        settings = Settings(homework.exercises, search, seed, reveal, lang, locate, suggest)
        ready = oracles if (search, seed) == (DEFAULT_SEARCH, DEFAULT_SEED) else []
        with _progress_bar(lang) as progress:
            graded = grade_all(
                submissions, assignment, settings, ready=ready, jobs=jobs, progress=progress
            )
    run = replace(run, results=graded.results, suggested=graded.suggested)
    if earlier is not None:
        pairs = regrade.paired_with(earlier, run)
        run = replace(run, earlier_shares=regrade.earlier_shares(pairs))
    with reporting_errors(lang):
        grade_output.write_all(outputs, run, interrupted=graded.interrupted)
    if graded.interrupted:
        raise typer.Exit(INTERRUPTED)
    if earlier is not None:
        stream = sys.stdout if outs or outputs[0].format == "text" else sys.stderr
        print(*[""] * (not outs), *regrade.comparison(pairs, run), sep="\n", file=stream)
    raise typer.Exit(0 if all(result.standing == "passed" for result in run.results) else 1)


def _used(cases: Text, layouts: Sequence[Layout], learners: int, column: str | None) -> Text:
    layout = " + ".join(layouts)
    parts = [
        cases,
        Text(f"layout: {layout}", f"배치: {layout}"),
        Text(f"learners: {learners}", f"학습자: {learners}명"),
        Text(f"column: {column}", f"열: {column}") if column else None,
    ]
    return Text.join(parts, " · ")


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
