"""Values and calls as a learner reads them, with the differing parts marked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ..model.exercise import Args, Exercise
from ..model.report import Span
from .answers import MISSING
from .oracle import Oracle

MAX_CALL = 4_000
MAX_SPAN = 1_000
MAX_SPANS = 200
LINE_WIDTH = 72
_COMBINING = re.compile("[\u0300-\u036f\u1100-\u11ff]")
"""Accents and Hangul parts, with which two different strings can look the same."""


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-limit // 2 :]}"


def show(value: Any) -> str:
    """Like repr, but the same on every interpreter: a set's order is not."""
    if type(value) in (set, frozenset) and value:
        return "{" + ", ".join(sorted(map(show, value))) + "}"
    return _COMBINING.sub(lambda mark: ascii(mark[0])[1:-1], repr(value))


def brief(value: Any) -> str:
    return cut(show(value), 120)


def show_call(exercise: Exercise, args: Args) -> str:
    flat = ", ".join(f"{name}={show(value)}" for name, value in args.items())
    if len(flat) > LINE_WIDTH:
        flat = "\n" + "".join(f"    {name}={_spread(value)},\n" for name, value in args.items())
    return cut(f"{exercise.function}({flat})", MAX_CALL)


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


def marked(oracle: Oracle, value: Any, other: Any, *, is_expected: bool) -> tuple[Span, ...]:
    def pieces(value: Any, other: Any) -> Iterator[tuple[str, bool]]:
        pair = (value, other) if is_expected else (other, value)
        if not oracle.difference(*pair):
            yield show(value), False
        elif type(value) is dict and type(other) is dict:
            yield "{", False
            absent = 0 if oracle.exercise.missing_is_zero else MISSING
            for index, (key, item) in enumerate(value.items()):
                yield ", " * bool(index), False
                yield f"{show(key)}: ", other.get(key, absent) is MISSING
                yield from pieces(item, other.get(key, absent))
            yield "}", False
        elif {type(value), type(other)} <= {list, tuple} and len(value) == len(other):
            opening, closing = "[]" if type(value) is list else "()"
            yield opening, False
            for index, items in enumerate(zip(value, other, strict=True)):
                yield ", " * bool(index), False
                yield from pieces(*items)
            yield closing, False
        else:
            yield show(value), True

    runs = groupby((piece for piece in pieces(value, other) if piece[0]), key=lambda p: p[1])
    spans = [Span(cut("".join(t for t, _ in run), MAX_SPAN), differs) for differs, run in runs]
    return tuple(spans if len(spans) <= MAX_SPANS else [*spans[:MAX_SPANS], Span(" …")])


def marked_words(words: list[str], others: list[str]) -> tuple[Span, ...]:
    """A program's line."""
    spans = []
    for index, word in enumerate(words[:MAX_SPANS]):
        spans += [Span(" "), Span(word, word not in others[index : index + 1])]
    return tuple(spans[1:])
