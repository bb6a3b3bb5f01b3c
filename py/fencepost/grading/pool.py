"""Shares a class out among worker processes."""

from __future__ import annotations

import os
import pickle
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, cast

from ..judge.oracle import Oracle
from ..model.assignment import Assignment
from ..model.protocol import RunnerFault
from ..problems import InputError
from ..reports.results import Mark, Result, SuggestedCase
from ..submissions.model import NoGrade, Submission, Work
from ..text import Text
from . import worker
from .worker import Grader, Settings, Task, faulted

if TYPE_CHECKING:
    from subprocess import Popen

    from ..sandbox.process import Copy

_UNFINISHED = NoGrade(
    "not_graded",
    Text(
        "The run ended before this was graded. Grade it again.",
        "채점하기 전에 실행이 끝났습니다. 다시 채점하세요.",
    ),
    worker.NOT_GRADED_YET,
)
_Finished = tuple[Task, Mark]


@dataclass(frozen=True)
class Graded:
    results: list[Result]
    """One for each submission, in order."""
    suggested: list[SuggestedCase]
    interrupted: bool


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def with_marks(
    submissions: Sequence[Submission], assignment: Assignment, marks: Mapping[Task, Mark]
) -> list[Result]:
    """Code that is not in `marks` is not graded."""

    def mark(id: str, work: Work) -> Mark:
        if isinstance(work.source, NoGrade):
            return Mark.of(work.source)
        return marks.get(Task(id, work.source, work.notebook)) or Mark.of(_UNFINISHED)

    return [
        Result(each, assignment, {id: mark(id, work) for id, work in each.work.items()})
        for each in submissions
    ]


def grade_all(
    submissions: Sequence[Submission],
    assignment: Assignment,
    settings: Settings,
    *,
    ready: Iterable[Oracle] = (),
    jobs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Graded:
    """After Ctrl-C, what had not finished is marked as not graded.

    Raises InputError for a broken exercise, and RunnerFault if there is no sandbox.
    """
    # A report depends on the source alone, so copies (of the starter, say) are graded once.
    works = ((id, each.work[id]) for id in assignment.points for each in submissions)
    tasks = list(
        dict.fromkeys(
            Task(id, work.source, work.notebook)
            for id, work in works
            if not isinstance(work.source, NoGrade)
        )
    )
    marks: dict[Task, Mark] = {}
    suggested: list[SuggestedCase] = []
    interrupted = False
    try:
        grader = Grader(settings, ready)  # so that the workers find a prepared sandbox
        with (
            _in_workers(tasks, settings, jobs or usable_cores())
            if len(tasks) > len(settings.exercises)
            else nullcontext((task, grader.grade(task)) for task in tasks)
        ) as finished:
            progress(0, len(tasks))
            for task, mark in finished:
                marks[task] = mark
                progress(len(marks), len(tasks))
        results = with_marks(submissions, assignment, marks)
        for id in assignment.points:
            suggested += _suggested(id, results, grader)
    except KeyboardInterrupt:
        interrupted = True
    return Graded(with_marks(submissions, assignment, marks), suggested, interrupted)


def _suggested(id: str, results: Sequence[Result], grader: Grader) -> Iterator[SuggestedCase]:
    marks = (result.marks[id] for result in results)
    missed = {place: mark.missed for place, mark in enumerate(marks) if mark.missed}
    with suppress(InputError, RunnerFault):  # advice must not cost a class its marks
        for suggestion in grader.suggestions(id, dict(missed.values())) if missed else ():
            caught = set(suggestion.sources)
            places = [place for place, (source, _) in missed.items() if source in caught]
            yield SuggestedCase(id, suggestion.code, places)


@contextmanager
def _in_workers(
    tasks: Sequence[Task], settings: Settings, jobs: int
) -> Iterator[Iterator[_Finished]]:
    """In the order in which they finish."""
    waiting = deque(tasks)
    finished: queue.SimpleQueue[_Finished | Exception] = queue.SimpleQueue()
    lanes: list[_Lane] = []
    try:
        # All before any thread starts, as each may fork.
        lanes.extend(_Lane(settings, waiting, finished) for _ in range(min(jobs, len(tasks))))
        for lane in lanes:
            lane.start()
        yield (_next(finished) for _ in tasks)
    finally:
        for lane in lanes:
            lane.stop()


def _next(finished: queue.SimpleQueue[_Finished | Exception]) -> _Finished:
    while True:
        with suppress(queue.Empty):  # on Windows, Ctrl-C cannot interrupt a wait
            outcome = finished.get(timeout=0.2)
            if isinstance(outcome, Exception):
                raise outcome
            return outcome


class _Lane(threading.Thread):
    """Feeds one worker process, and replaces it if it dies."""

    def __init__(
        self,
        settings: Settings,
        waiting: deque[Task],
        finished: queue.SimpleQueue[_Finished | Exception],
    ) -> None:
        from ..sandbox.process import CAN_COPY, Copy

        super().__init__(daemon=True)
        self._settings, self._waiting, self._finished = settings, waiting, finished
        self._process: Popen[bytes] | Copy | None = Copy(worker.serve) if CAN_COPY else None
        self._has_settings = self._stopping = False

    def run(self) -> None:
        try:
            while task := self._take():
                self._finished.put((task, self._grade(task)))
        except Exception as error:
            self._finished.put(error)

    def stop(self) -> None:
        self._stopping = True
        while self.is_alive():  # it may be just about to start a process
            if process := self._process:
                process.kill()
            self.join(0.05)
        self._bury()

    def _take(self) -> Task | None:
        with suppress(IndexError):
            return None if self._stopping else self._waiting.popleft()
        return None

    def _grade(self, task: Task) -> Mark:
        from ..sandbox.process import start_main

        try:
            self._process = self._process or start_main(worker.__name__)
            requests, answers = _pipes(self._process)
            if not self._has_settings:
                self._has_settings = True
                pickle.dump(self._settings, requests)
            pickle.dump(task, requests)
            requests.flush()
            outcome: Mark | Exception = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            return faulted(f"worker exit {self._bury()}")
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _bury(self) -> int | None:
        process, self._process, self._has_settings = self._process, None, False
        if process is None:
            return None
        process.kill()
        for pipe in _pipes(process):
            with suppress(OSError):
                pipe.close()
        return process.wait()


def _pipes(process: Popen[bytes] | Copy) -> tuple[IO[bytes], IO[bytes]]:
    return cast("tuple[IO[bytes], IO[bytes]]", (process.stdin, process.stdout))
