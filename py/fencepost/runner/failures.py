"""A test's verdict, and why it failed as one exception: the learner's own, or else the teacher's message."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from traceback import walk_tb
from typing import Any, Literal

from .errors import FailedTest, learner_frames
from .steps import Runaway

_OF_A_CHECK = ("AssertionError", "Failed", "DocTestFailure")
_ADVICE_FOR_A_TERMINAL = re.compile(r"\s*Use -v to get more diff|, use '?-v+'? to show")
_SAYS_NOTHING = re.compile(r"\A(False is not true|True is not false)\Z")

State = Literal["passed", "failed", "skipped"]
"""A test that is expected to fail counts as skipped."""


@dataclass(frozen=True)
class Verdict:
    state: State
    error: BaseException | None = None
    """The first thing that went wrong, with its traceback."""


def failure_of(verdict: Verdict, test_file: str) -> BaseException:
    error = unwrapped(verdict.error or AssertionError("XPASS"))
    is_check = any(kind.__name__ in _OF_A_CHECK for kind in type(error).__mro__)
    if isinstance(error, Runaway | MemoryError) or (learner_frames(error) and not is_check):
        return error
    message = _message(error) if is_check else _with_type(error)
    # A test often catches the learner's exception, and fails with a message of its own.
    crash = next((each for each in _with_causes(error) if learner_frames(each)), None)
    if crash and crash is not error:
        message += f"\n\n{_with_type(crash)}"
    failure = FailedTest(f"{_line_in(test_file, error)}:{message.strip()}")
    return failure.with_traceback(crash.__traceback__ if crash else None)


def unwrapped(error: Any) -> BaseException:
    """Without what pytest and doctest put round it."""
    match type(error).__name__:
        case "CollectError" | "ConftestImportFailure" if error.__cause__:
            return unwrapped(error.__cause__)
        case "MultipleDoctestFailures":
            return unwrapped(error.failures[0])
        case "UnexpectedException":
            return unwrapped(error.exc_info[1])
        case "ExceptionGroup" | "BaseExceptionGroup":
            return unwrapped(error.exceptions[0])
    plain: BaseException = error
    return plain


def _message(error: Any) -> str:
    if type(error).__name__ == "DocTestFailure":
        import doctest

        got = re.sub(r"(?m) +$", lambda spaces: "␣" * len(spaces[0]), error.got)
        return doctest.OutputChecker().output_difference(error.example, got, 0)
    # unittest puts the teacher's words last, after its own and " : ".
    own, _, teachers = str(error).partition(" : ")
    if teachers and _is_from_unittest(error):
        return f"{teachers.strip()}\n\n{_SAYS_NOTHING.sub('', own)}".strip()
    return _ADVICE_FOR_A_TERMINAL.sub("", str(error))


def _is_from_unittest(error: BaseException) -> bool:
    return any("__unittest" in frame.f_globals for frame, _ in [*walk_tb(error.__traceback__)][-1:])


def _with_type(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error is not None:
            yield error
            error = error.__cause__ or error.__context__


def _line_in(file: str, error: Any) -> int:
    """The line of the test itself at which it failed, or 0."""
    if type(error).__name__ == "DocTestFailure":
        return int(error.example.lineno + error.example.source.count("\n"))
    lines = (
        n
        for frame, n in walk_tb(error.__traceback__)
        if frame.f_code.co_filename.endswith(f"/{file}")
    )
    return int(next(lines, 0))
