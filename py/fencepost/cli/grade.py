"""`fencepost grade`: marks files, folders and zips of submissions in the sandbox."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial

from ..grading.collect import collect
from ..grading.pool import grade_all, with_marks
from ..grading.worker import Settings
from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..reports.outputs import outputs_for
from ..reports.results import GradingRun
from ..submissions.model import Layout
from ..terminal import one_line
from ..text import Lang, Text
from . import grade_options as options
from . import grade_output
from .common import LangOption, require_fair, say
from .marking import cases_used, load_for_marks

INTERRUPTED = 130


def grade(
    name: options.Exercise,
    paths: options.Paths,
    asked: options.Formats = None,
    outs: options.Outs = None,
    course: options.Course = None,
    roster_file: options.Roster = None,
    column: options.Column = None,
    layout: options.AskedLayout = None,
    compare: options.Compare = None,
    replace_marks: options.ReplaceMarks = False,
    jobs: options.Jobs = None,
    search: options.Search = DEFAULT_SEARCH,
    seed: options.Seed = DEFAULT_SEED,
    locate: options.Locate = False,
    reveal: options.Reveal = False,
    public_only: options.PublicOnly = False,
    lang: LangOption = "en",
) -> None:
    outputs = outputs_for([each.value for each in asked or ()], outs or ())
    grade_output.refuse_misfits(outputs, reveal=reveal, column=column)
    with redirect_stdout(sys.stderr):  # what an exercise's own code prints is not the report
        homework = load_for_marks(course, name, lang, public_only=public_only)
        oracles = require_fair(homework.exercises, homework.course, lang)
        roster = earlier = None
        if roster_file:
            from ..roster.class_list import load_roster

            roster = load_roster(roster_file)
        if compare:
            from ..reports import regrade

            earlier = regrade.read_earlier(compare, name)
        submissions, layouts = collect(paths, homework, roster, layout, partial(say, lang=lang))
        unmarked = with_marks(submissions, homework.assignment, {})
        run = GradingRun(homework, unmarked, lang, roster, column, replace_marks=replace_marks)
        filled = grade_output.prepare(outputs, paths, run)
        print(one_line(_used(run, layouts, filled)[lang]), file=sys.stderr)
        # What is written about one file is usually for its learner.
        is_class = len(submissions) > 1 or any(path.is_dir() for path in paths)
        suggest = is_class or any(each.format in ("json", "html") for each in outputs)
        settings = Settings(homework.exercises, search, seed, reveal, lang, locate, suggest)
        ready = oracles if (search, seed) == (DEFAULT_SEARCH, DEFAULT_SEED) else []
        with _progress_bar(lang) as progress:
            graded = grade_all(
                submissions,
                homework.assignment,
                settings,
                ready=ready,
                jobs=jobs,
                progress=progress,
            )
    run = replace(run, results=graded.results, suggested=graded.suggested)
    if earlier is not None:
        pairs = regrade.paired_with(earlier, run)
        run = replace(run, earlier_shares=regrade.earlier_shares(pairs))
    grade_output.write_all(outputs, run, interrupted=graded.interrupted)
    if graded.interrupted:
        sys.exit(INTERRUPTED)
    if earlier is not None:
        stream = sys.stdout if outs or outputs[0].format == "text" else sys.stderr
        if not outs:
            print(file=stream)  # below the report
        print(*regrade.comparison(pairs, run), sep="\n", file=stream)
    sys.exit(0 if all(result.standing == "passed" for result in run.results) else 1)


def _used(run: GradingRun, layouts: Sequence[Layout], column: str | None) -> Text:
    layout, learners = " + ".join(layouts), len(run.results)
    parts = [
        cases_used(run.homework),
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
