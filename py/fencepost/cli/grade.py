"""`fencepost grade`: marks files, folders and zips of submissions in the sandbox."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from ..classroom import formats
from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..problems import InputError
from ..terminal import printable
from ..text import Lang, Text
from .common import CourseOption, ExerciseArgument, LangOption, reporting_errors, require_fair

INTERRUPTED = 130
MAX_JOBS = 256
MAX_SEARCH = 100_000

SearchOption = Annotated[
    int,
    typer.Option(
        metavar="N", min=0, max=MAX_SEARCH, help="Generated inputs to try; 0 means cases only."
    ),
]
SeedOption = Annotated[int, typer.Option(metavar="N", help="The seed of the generated inputs.")]


def grade(
    name: ExerciseArgument,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Submissions: files, folders or zips.")
    ],
    output: Annotated[
        formats.Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="What to write. Default: what the extension of --out says, or else text.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here. Default: standard output.")
    ] = None,
    roster_file: Annotated[
        Path | None,
        typer.Option(
            "--roster",
            "--worksheet",
            metavar="FILE",
            help="The class list: Moodle's grading worksheet, Canvas's gradebook export, or names"
            " one to a line. Learners who handed in nothing get a row. --format moodle fills it in.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_JOBS, help="Workers. Default: one for each core."),
    ] = None,
    search: SearchOption = DEFAULT_SEARCH,
    seed: SeedOption = DEFAULT_SEED,
    reveal: Annotated[
        bool,
        typer.Option("--reveal", help="Show hidden and private cases too. Not for learners' eyes."),
    ] = False,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    """Grade one submission or a whole class, each in a sandbox of its own."""
    from ..classroom.collect import collect
    from ..classroom.model import Run
    from ..classroom.pool import grade_all
    from ..classroom.worker import Settings
    from ..exercise.course import find_exercise

    def warn(text: Text) -> None:
        print(printable(text[lang]), file=sys.stderr)

    # Whatever an exercise's own code prints must stay out of the report.
    with reporting_errors(lang), redirect_stdout(sys.stderr):
        output = formats.chosen(output, out)
        exercise = find_exercise(course, name)
        require_fair([exercise], course, lang)
        roster = None
        if roster_file:
            from ..classroom.roster import load_roster

            roster = load_roster(roster_file)
        submissions = collect(paths, exercise, roster, warn)
        for warning in formats.check(output, submissions, roster):
            warn(warning)
        if out:
            inputs = [*paths, *(Path(s.name) for s in submissions)]
            if roster_file and output != "moodle":  # which keeps all that the worksheet holds
                inputs.append(roster_file)
            _check_destination(out, inputs)
        settings = Settings(exercise, search, seed, reveal, lang)
        with _progress_bar(lang) as progress:
            graded = grade_all(submissions, settings, jobs=jobs, progress=progress)
    if out or graded.interrupted:  # a late or a second Ctrl-C must not cost the grades
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    with reporting_errors(lang):
        formats.write(output, Run(exercise, graded.results, lang, roster), out)
    left = sum(r.no_grade is not None and r.no_grade.kind == "not_graded" for r in graded.results)
    if left:
        total = len(submissions)
        warn(
            Text(
                f"Not graded: {left} of {total}. Their rows have no score; run the command again.",
                f"{total}건 중 {left}건을 채점하지 못했습니다. 해당 행에는 점수가 없으니 다시 실행하세요.",
            )
        )
    if graded.interrupted:
        raise typer.Exit(INTERRUPTED)
    raise typer.Exit(0 if all(result.status == "passed" for result in graded.results) else 1)


def _check_destination(out: Path, inputs: Sequence[Path]) -> None:
    """Find out now, and not after the grading, if the report cannot or must not be written."""
    import tempfile

    if out.is_dir():
        raise InputError.of(
            "This is a folder. Give --out a file's name.",
            "폴더입니다. --out에는 파일 이름을 지정하세요.",
            place=str(out),
        )
    if out.is_file() and any(path.is_file() and out.samefile(path) for path in inputs):
        raise InputError.of(
            "The report would replace this file, which is part of the input. Give --out another name.",
            "보고서가 입력으로 지정한 이 파일을 덮어쓰게 됩니다. --out에 다른 이름을 지정하세요.",
            place=str(out),
        )
    if out.exists() and not out.is_file():  # a device or a pipe
        return
    try:
        if out.exists():
            out.open("ab").close()
        tempfile.TemporaryFile(dir=next(p for p in out.resolve().parents if p.exists())).close()
    except OSError as error:
        raise InputError.of(
            f"The report cannot be written ({error.strerror}). If it is open in Excel, close it;"
            " otherwise give --out another place.",
            f"보고서를 쓸 수 없습니다({error.strerror}). Excel에서 열려 있다면 닫고,"
            " 아니라면 --out에 다른 위치를 지정하세요.",
            place=str(out),
        ) from None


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
