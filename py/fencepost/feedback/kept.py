"""What feedback quotes of a teacher's own test: its message and its source."""

from __future__ import annotations

import ast
import posixpath
import textwrap
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..judge.display import cut
from ..judge.trial import Trial
from ..model.exercise import Exercise
from ..text import Text

SHOWN_LINES = 15
MAX_CHARACTERS = 4_000
_LINES_AFTER = 2
_MARK = "  # ✕"


def test_failure(trial: Trial) -> Text:
    name = cut(trial.probe.snippet.test.rpartition("::")[2], 80).replace("`", "'")
    failed = Text(f"The test `{name}` did not pass", f"`{name}` 테스트를 통과하지 못했습니다")
    _, message = trial.outcome.failed_test or (0, "")
    first_paragraph = " ".join(message.partition("\n\n")[0].split())
    reason = cut(first_paragraph, 240).replace("`", "'")
    return Text.join([failed, Text.same(f": {reason}" if reason else ".")], "")


class Excerpt(NamedTuple):
    path: str
    """Of the test's file, in the working folder."""
    first_line: int
    code: str


def excerpt(
    exercise: Exercise, test: str, *, private: bool = False, failed_line: int = 0
) -> Excerpt:
    """The test's source. Where a line failed, it is marked, and only those near it are given."""
    file, *names = test.partition("[")[0].split("::")
    path = posixpath.normpath(f"{exercise.kept.run_in}/{file}")
    data = exercise.kept.seen_by(private=private).get(path, b"")
    lines = data.decode(errors="replace").replace("\r\n", "\n").split("\n")
    first, last = _extent(data, names, failed_line) if path.endswith(".py") else (1, len(lines))
    # A method loses its class's margin, even where a long string of it has none.
    lines = [line.removeprefix("    " * (len(names) - 1)) for line in lines]
    if first <= failed_line <= last:
        lines[failed_line - 1] += _MARK
        last = min(last, failed_line + _LINES_AFTER)
        first = max(first, last - SHOWN_LINES)
    code = textwrap.dedent("\n".join(lines[first - 1 : last])).rstrip()
    return Excerpt(path, first, cut(code, MAX_CHARACTERS) or test)


@lru_cache(16)
def _parsed(source: bytes) -> ast.Module:
    return ast.parse(source)


def _extent(source: bytes, names: list[str], failed_line: int) -> tuple[int, int]:
    """The first and last line of the test's function."""
    with suppress(SyntaxError, ValueError, StopIteration):
        node: ast.Module | ast.ClassDef | ast.FunctionDef = _parsed(source)
        for name in names:
            members = (n for n in node.body[::-1] if isinstance(n, ast.ClassDef | ast.FunctionDef))
            node = found = next(member for member in members if member.name == name)
        return found.lineno, found.end_lineno or found.lineno
    return failed_line or 1, failed_line
