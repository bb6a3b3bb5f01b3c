"""Two results side by side, with the parts that differ marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from ..blocks import Span
from ..judge.display import cut
from ..judge.rules import Rules
from ..model.values import MISSING, Output, show

MAX_SPAN = 1_000
MAX_SPANS = 200
MAX_LINES = 200

Spans = tuple[Span, ...]
_Piece = tuple[str, bool]


def marked(rules: Rules, expected: Any, actual: Any) -> tuple[Spans, Spans]:
    if type(expected) is type(actual) is Output:
        return marked_parts(expected.lines, actual.lines, "\n")
    if expected is actual:
        return (same := (Span(cut(show(expected), MAX_SPAN)),)), same
    return _spans(_pieces(rules, expected, actual, 0)), _spans(_pieces(rules, expected, actual, 1))


def marked_parts(expected: Sequence[str], actual: Sequence[str], joint: str) -> tuple[Spans, Spans]:
    """Lines, or the words of one."""
    pairs = enumerate(zip(expected, actual, strict=False))
    first = next((n for n, (one, other) in pairs if one != other), min(len(expected), len(actual)))
    start = first - 3 if first > MAX_LINES // 2 else 0  # so that the difference is not cut off
    sides = [list(parts[start : start + MAX_LINES]) for parts in (expected, actual)]
    blocks = SequenceMatcher(None, sides[0], sides[1], autojunk=False).get_matching_blocks()

    def spans(side: int) -> Spans:
        same = {block[side] + offset for block in blocks for offset in range(block.size)}
        parts = [Span(cut(part, MAX_SPAN), n not in same) for n, part in enumerate(sides[side])]
        more = len((expected, actual)[side]) > start + MAX_LINES
        parts = [Span("…")] * bool(start) + parts + [Span("…")] * more
        return tuple(span for part in parts for span in (Span(joint), part))[1:]

    return spans(0), spans(1)


def _pieces(rules: Rules, expected: Any, actual: Any, side: int) -> Iterator[_Piece]:
    value = (expected, actual)[side]
    found = rules.difference(expected, actual)
    parts = rules.paired_parts(expected, actual) if found and found.path else None
    if parts is None:
        yield show(value), bool(found)
    elif isinstance(value, dict):
        pairs = {key: (wanted, got) for key, wanted, got in parts}
        yield "{", False
        for index, (key, item) in enumerate(value.items()):
            pair = pairs.get(key, (item, item))
            yield ", " * bool(index), False
            yield f"{show(key)}: ", pair[1 - side] is MISSING
            yield from _pieces(rules, *pair, side)
        yield "}", False
    else:
        opening, closing = "[]" if type(value) is list else ("(", ",)" if len(value) == 1 else ")")
        yield opening, False
        for index, wanted, got in parts:
            yield ", " * bool(index), False
            yield from _pieces(rules, wanted, got, side)
        yield closing, False


def _spans(pieces: Iterator[_Piece]) -> Spans:
    runs = groupby((piece for piece in pieces if piece[0]), key=lambda piece: piece[1])
    spans = [Span(cut("".join(t for t, _ in run), MAX_SPAN), differs) for differs, run in runs]
    return tuple(spans if len(spans) <= MAX_SPANS else [*spans[:MAX_SPANS], Span(" …")])
