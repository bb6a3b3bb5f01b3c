"""A number or a text of the reference's in place of a constant, as for a misspelt word."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from .edit import CONSTANT, Edit
from .listing import Place
from .material import Material

_LONGEST_TEXT = 200


def other_constants(place: Place, material: Material) -> Iterator[Edit]:
    node, reference = place.node, material.reference
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        for name in material.named(place, "int"):  # an example's value, written into the code
            yield place.becomes(name, CONSTANT, 2.5 + 2 * (name not in place.scope.parameters))
        if node.value not in reference.numbers:
            yield from (place.becomes(repr(n), CONSTANT, 3) for n in reference.numbers[:8])
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    for part in parts:
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            yield from _respelt(place, part.value, reference.texts)


def _respelt(place: Place, words: str, texts: list[str]) -> Iterator[Edit]:
    """Inside its quotes, so that they stay as they are."""
    quote = max(place.text.find(place.text[-1]), 0)
    at = place.text.find(words, quote + 1)
    if at < 0 or not 0 < len(words) < _LONGEST_TEXT:
        return
    others = [text for text in texts if text != words]
    start, cost = place.start + at, 4 if words in texts else 1
    for rank, other in enumerate(get_close_matches(words, others, 3, 0.5)):
        yield Edit(cost + rank / 2, start, start + len(words), other, CONSTANT, place.line)
