"""Shares a class out among worker processes."""

from __future__ import annotations

import os
import pickle
import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import IO, TYPE_CHECKING, cast

from . import worker
from .model import Result, Submission
from .worker import Grader, Settings, faulted

if TYPE_CHECKING:
    from subprocess import Popen


@dataclass(frozen=True)
class Graded:
    results: list[Result]
    """One for each submission, in order."""
    interrupted: bool


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade_all(
    submissions: Sequence[Submission],
    settings: Settings,
    *,
    jobs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Graded:
    """After Ctrl-C, what had not finished is marked as not graded.

    Raises InputError for a broken exercise, and RunnerFault if there is no sandbox.
    """
    # A report depends on the source alone, so copies (of the starter, say) are graded once.
    distinct = list({s.source: s for s in submissions if isinstance(s.source, str)}.values())
    grader = Grader(settings)  # so that the workers find a sound exercise and a prepared sandbox
    if len(distinct) > 1:
        results = _in_workers(distinct, settings, jobs or usable_cores())
    else:
        results = (grader.grade(submission) for submission in distinct)
    done: dict[object, Result] = {}
    interrupted = False
    try:
        with closing(results):
            progress(0, len(distinct))
            for result in results:
                done[result.submission.source] = result
                progress(len(done), len(distinct))
    except KeyboardInterrupt:
        interrupted = True
    rows = [
        replace(done[s.source], submission=s) if s.source in done else Result.ungraded(s)
        for s in submissions
    ]
    return Graded(rows, interrupted)


def _in_workers(
    submissions: Sequence[Submission], settings: Settings, jobs: int
) -> Generator[Result, None, None]:
    """In the order in which they finish. Closing the generator ends every worker."""
    waiting = deque(submissions)
    finished: queue.SimpleQueue[Result | Exception] = queue.SimpleQueue()
    lanes = [_Lane(settings, waiting, finished) for _ in range(min(jobs, len(submissions)))]
    try:
        for lane in lanes:
            lane.start()
        for _ in submissions:
            outcome = _next(finished)
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome
    finally:
        for lane in lanes:
            lane.stop()


def _next(finished: queue.SimpleQueue[Result | Exception]) -> Result | Exception:
    while True:
        with suppress(queue.Empty):  # on Windows, Ctrl-C cannot interrupt a wait
            return finished.get(timeout=0.2)


class _Lane(threading.Thread):
    """Feeds one worker process, and replaces it if it dies."""

    def __init__(
        self,
        settings: Settings,
        waiting: deque[Submission],
        finished: queue.SimpleQueue[Result | Exception],
    ) -> None:
        super().__init__(daemon=True)
        self._settings, self._waiting, self._finished = settings, waiting, finished
        self._process: Popen[bytes] | None = None
        self._stopping = False

    def run(self) -> None:
        try:
            while submission := self._take():
                self._finished.put(self._grade(submission))
        except Exception as error:
            self._finished.put(error)
        finally:
            self._bury()

    def stop(self) -> None:
        self._stopping = True
        while self.is_alive():  # it may be just about to start a process
            if process := self._process:
                process.kill()
            self.join(0.05)

    def _take(self) -> Submission | None:
        with suppress(IndexError):
            return None if self._stopping else self._waiting.popleft()
        return None

    def _grade(self, submission: Submission) -> Result | Exception:
        from ..sandbox.process import start_main

        try:
            message = pickle.dumps(submission)
            if not self._process:
                self._process = start_main(worker.__name__)
                message = pickle.dumps(self._settings) + message
            requests, answers = cast(
                "tuple[IO[bytes], ...]", (self._process.stdin, self._process.stdout)
            )
            requests.write(message)
            requests.flush()
            outcome: Result | Exception = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            return faulted(submission, f"worker exit {self._bury()}")
        # The parent keeps one copy of each source, not two.
        return replace(outcome, submission=submission) if isinstance(outcome, Result) else outcome

    def _bury(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError), process:
            process.kill()
        return process.wait()
