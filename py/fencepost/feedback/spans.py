"""Two results side by side, with the parts that differ marked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, repeat
from typing import Any

from ..blocks import Span
from ..judge.display import cut
from ..judge.rules import Rules
from ..model.values import MISSING, Output, show

MAX_SPAN = 1_000
MAX_SPANS = 200
MAX_OUTPUT = 20_000

Spans = tuple[Span, ...]
_Piece = tuple[str, bool]


def marked(rules: Rules, expected: Any, actual: Any) -> tuple[Spans, Spans]:
    if type(expected) is type(actual) is Output:  # `screens.py` marks their lines
        return (Span(cut(show(expected), MAX_OUTPUT)),), (Span(cut(show(actual), MAX_OUTPUT)),)
    if expected is actual:
        return (same := (Span(cut(show(expected), MAX_SPAN)),)), same
    return _spans(_pieces(rules, expected, actual, 0)), _spans(_pieces(rules, expected, actual, 1))


def marked_words(words: Sequence[str], others: Sequence[str]) -> Spans:
    """Those of a line that are not as in the other line."""
    pieces: list[_Piece] = []
    for word, other in zip(words, chain(others, repeat(None)), strict=False):
        pieces += [(" ", False), (str(word), word != other)]
    return _spans(pieces[1:])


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


def _spans(pieces: Iterable[_Piece]) -> Spans:
    runs = groupby((piece for piece in pieces if piece[0]), key=lambda piece: piece[1])
    spans = [Span(cut("".join(t for t, _ in run), MAX_SPAN), differs) for differs, run in runs]
    return tuple(spans if len(spans) <= MAX_SPANS else [*spans[:MAX_SPANS], Span(" …")])
