"""The Run button: brings a run to where it next needs the learner, and says what it showed."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, get_args

from ..judge.connection import Budget, Connection, Job
from ..judge.requests import load_request, setup_requests
from ..model.exercise import Exercise
from ..model.observation import CRASH, read_outcome
from ..model.protocol import Runner
from ..model.report import Finding
from ..model.screen import Piece
from ..model.solution import Solution, Source
from ..model.values import writable
from ..problems import InputError
from ..runner.requests import UNCOUNTED, Interact
from ..text import Text
from .errors import in_plain_words
from .explain.error import explain_error
from .summaries import STOPPED

SECONDS = 5.0
"""From the start to the next prompt: half a minute in the page, where there is a Stop button."""

_DAY = 86_400

WaitsFor = Literal["line", "text", "statement", "more"]
"""For `input`, for `sys.stdin`, at `>>>`, and at `...`."""


@dataclass(frozen=True)
class ConsoleRun:
    """All that is needed to make the same run again. The page keeps it."""

    arguments: str = ""
    seed: int = 0
    typed: Sequence[str | None] = ()
    readings: Sequence[float] = ()
    """Of the clock, so far."""
    now: float = 0


@dataclass(frozen=True)
class FileShown:
    path: str
    text: str
    note: Text


@dataclass(frozen=True)
class Turn:
    """What a run does between the lines that were last typed and its next need of one."""

    shown: Sequence[Piece | Finding] = ()
    waits_for: WaitsFor | None = None
    status: int = 0
    readings: Sequence[float] = ()
    files: Sequence[FileShown] = ()
    halted: Finding | None = None
    """Why it came neither to a prompt nor to its end."""


async def next_turn(
    exercise: Exercise, source: Source, run: ConsoleRun, shown_from: int, runner: Runner
) -> Turn:
    """The turn begins with typed line number `shown_from`, or with 0 at the start."""
    solution = Solution.of(source)
    job = Job(None, [interact_request(exercise, solution, run, shown_from, UNCOUNTED)])
    reply = await Connection(runner, setup_requests(exercise)).reply(job, Budget(SECONDS))
    return Turn(halted=STOPPED) if reply is None else read_turn(reply, solution)


def interact_request(
    exercise: Exercise, solution: Solution, run: ConsoleRun, shown_from: int, steps: int
) -> Interact:
    return Interact(
        solution=load_request(exercise, solution, steps),
        has_prompt=_is_to_be_called(exercise),
        arguments=_words(run.arguments),
        typed=run.typed,
        shown_from=shown_from,
        seed=run.seed,
        now=_on_day(run.now, exercise.today) if exercise.today else run.now,
        readings=run.readings,
    )


def read_turn(text: str, solution: Solution) -> Turn:
    """Learner code can write anything into a reply."""
    try:
        reply = json.loads(text)
        return Turn(
            shown=list(_shown(reply["screen"], solution)),
            waits_for=reply["waits_for"] if reply["waits_for"] in get_args(WaitsFor) else None,
            status=int(reply["status"]),
            readings=[float(reading) for reading in reply["readings"]],
            files=[_written_file(*file) for file in reply["files"]],
        )
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        halt = read_outcome(text)
        return Turn(halted=explain_error(solution, halt if halt.runaway else CRASH))


def _is_to_be_called(exercise: Exercise) -> bool:
    """Kept tests do not say what they call, so the reference tells."""
    defines = re.search(r"^(def|class) ", exercise.sources["reference"], re.MULTILINE)
    is_project = "reference" in exercise.modules
    return not exercise.is_program and bool(exercise.subjects or defines or is_project)


def _on_day(now: float, day: str) -> float:
    """The same time of day on the date that the exercise sets."""
    from datetime import date  # not in the page's snapshot

    return (date.fromisoformat(day) - date(1970, 1, 1)).days * _DAY + now % _DAY


def _words(arguments: str) -> list[str]:
    try:
        return shlex.split(arguments)
    except ValueError:
        raise InputError.of(
            "The arguments have a quote that is not closed, or end with a backslash.",
            "명령줄 인자에 닫히지 않은 따옴표가 있거나 끝에 역슬래시가 있습니다.",
        ) from None


def _shown(screen: list[Any], solution: Solution) -> Iterator[Piece | Finding]:
    for kind, entries in groupby(screen, key=lambda entry: entry[0]):
        contents = [content for _, content in entries]
        if kind == "raised":
            yield from (_explained(error, solution) for error in contents)
        else:
            texts = contents if kind == "typed" else ["".join(contents)]
            yield from (Piece(writable(kind), writable(text)) for text in texts)


def _explained(error: dict[str, Any], solution: Solution) -> Finding:
    outcome = read_outcome(json.dumps(error))
    if "statement" in error:  # it was typed at the prompt, so its line is none of the editor's
        statement = writable(error["statement"])
        finding = explain_error(statement, outcome)
        _, message = in_plain_words(statement, outcome) or ("", finding.message)
        return replace(finding, message=message, line=None)
    return explain_error(solution, outcome)


def _written_file(path: str, size: int | None, text: str, is_cut: bool) -> FileShown:
    if size is None:
        note = Text("deleted by this run", "이번 실행에서 삭제됨")
    else:
        note = Text(
            f"written by this run, {size:,} bytes", f"이번 실행에서 쓴 파일, {size:,}바이트"
        )
    return FileShown(writable(path), writable(text) + "…" * bool(is_cut), note)
