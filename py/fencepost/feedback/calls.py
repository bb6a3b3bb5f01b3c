"""A case's lines, and the parts of its result, as a learner reads them."""

from __future__ import annotations

from typing import Any

from ..judge.display import brief, cut
from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..model.values import show

MAX_CALL = 4_000
LINE_WIDTH = 72


def code_of(exercise: Exercise, snippet: Snippet, last: int) -> str:
    """As far as that line, with the imports that it needs."""
    lines = snippet.with_lines(snippet.lines[: last + 1]) if snippet.lines[last + 1 :] else snippet
    imports = [code for name, code in exercise.imports.items() if name in lines.needs]
    return "\n".join([*imports, lines.code])


def readable(snippet: Snippet, code: str) -> str:
    """A long call gets a line for each argument."""
    if snippet.args and len(code) > LINE_WIDTH + len(snippet.lines[0].subject):
        arguments = (
            f"    # {name}\n    {_spread(value)},\n" for name, value in snippet.args.items()
        )
        code = f"{snippet.lines[0].subject}(\n{''.join(arguments)})"
    return cut(code, MAX_CALL)


def _spread(value: Any) -> str:
    """One item, or one line of a text, to a line."""
    if isinstance(value, list) and len(repr(value)) > LINE_WIDTH - 16:
        return "[\n" + "".join(f"        {show(item)},\n" for item in value) + "    ]"
    if isinstance(value, str) and len(lines := value.splitlines(keepends=True)) > 1:
        return "(\n" + "".join(f"        {show(line)}\n" for line in lines) + "    )"
    return show(value)


def name_of_part(exercise: Exercise, path: tuple[Any, ...]) -> str:
    """`used['calls']`, for the path (2, 'calls')."""
    named = path and type(path[0]) is int and 0 <= path[0] < len(exercise.returns)
    head, rest = (exercise.returns[path[0]], path[1:]) if named else ("result", path)
    return head + "".join(f"[{brief(key)}]" for key in rest)
