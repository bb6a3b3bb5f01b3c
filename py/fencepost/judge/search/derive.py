"""Inputs derived from the cases: their literals varied, and their method calls recombined."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import filterfalse
from random import Random
from typing import Any

from ...model.snippet import LiteralAt, Snippet, Statement
from ...model.values import parts
from ..smaller import lower, shorter
from .contract import Contract
from .domain import Draw

SIZES = (1, 2, 0, 3, 2, 3, 4, 1, 4, 3, 5, 6, 4, 8, 5, 7)
MAX_LINES = 12


class Deriver:
    def __init__(self, snippets: Sequence[Snippet], reference: str) -> None:
        self.contract = Contract(snippets, reference)
        groups: dict[frozenset[str], list[Snippet]] = {}
        for snippet in filterfalse(self.contract.rests_on_luck, snippets):
            groups.setdefault(frozenset(line.subject for line in snippet.lines), []).append(snippet)
        self._groups = list(groups.values())
        """Cases that call the same things. Each group gets its turn, however few it holds."""
        self._moves: dict[tuple[str, str], list[Statement]] = {}
        for snippet in snippets:
            for number, line in enumerate(snippet.lines):
                if receiver := _receiver(snippet.lines[:number], line):
                    self._moves.setdefault(receiver, []).append(line)

    def derive(self, rng: Random, index: int) -> Snippet | None:
        """Likely, but not sure, to keep to the contract. None if no case can be varied."""
        if not self._groups:
            return None
        turn, group = divmod(index, len(self._groups))
        draw = Draw(rng, SIZES[(turn + group) % len(SIZES)], rng.choice([0.2, 0.5, 0.8]))
        snippet = self._recombined(draw, rng.choice(self._groups[group]))
        keep = rng.choice([0, 0, 0, 0.5])
        changes: dict[LiteralAt, object] = {}
        for _, callee, places in snippet.calls():
            if parts := self.contract.calls.get(callee):
                row = {key: changes.get(place, snippet[place]) for key, place in places.items()}
                made = parts.make(draw, row, keep)
                changes = {place: made[key] for key, place in places.items()} | changes
        return self.contract.nodes.in_order(snippet.with_literals(changes), snippet)

    def smaller(self, snippet: Snippet) -> Iterator[Snippet]:
        """Simplest first. They need not keep to the contract."""
        for lines in shorter(snippet.lines) if snippet.lines[1:] else ():
            if lines and lines[-1].is_expression:
                fewer = snippet.with_lines(lines)
                if fewer.needs <= snippet.needs and _starting_values(snippet) <= _bound(fewer):
                    yield fewer
        for _, callee, places in snippet.calls():
            if parts := self.contract.calls.get(callee):
                for row in parts.simpler({key: snippet[place] for key, place in places.items()}):
                    yield snippet.with_literals({place: row[key] for key, place in places.items()})
        yield from _equal_numbers_lowered(snippet)

    def _recombined(self, draw: Draw, snippet: Snippet) -> Snippet:
        """With calls that other cases make on the same kind of object, between its own."""
        lines = list(snippet.lines)
        for _ in range(draw.size if self._moves else 0):
            spot = draw.rng.randint(1, len(lines))
            made = [(line.binds, line.subject) for line in lines[:spot]]
            moves = [move for receiver in made for move in self._moves.get(receiver, ())]
            if moves and len(lines) < MAX_LINES:
                lines.insert(spot, draw.rng.choice(moves))
        return snippet.with_lines(lines)


def _bound(snippet: Snippet) -> set[str]:
    return {line.binds for line in snippet.lines}


def _starting_values(snippet: Snippet) -> set[str]:
    """Variables that a block may or may not set again, as `ok` is in `except: ok = True`."""
    blocks = (line for line in snippet.lines if not line.binds)
    return _bound(snippet) & {name for line in blocks for name in line.defines}


def _equal_numbers_lowered(snippet: Snippet) -> Iterator[Snippet]:
    """A failure on a boundary lasts only while the two numbers that meet there stay equal."""
    places = {place for _, _, own in snippet.calls() for place in own.values()}
    numbers = [
        part for place in sorted(places) for part in parts(snippet[place]) if type(part) is int
    ]
    for number in (n for n in dict.fromkeys(numbers) if n > 0 and numbers.count(n) > 1):
        for less in lower(number):
            yield snippet.with_literals({p: _replaced(snippet[p], number, less) for p in places})


def _replaced(value: Any, old: int, new: int) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_replaced(item, old, new) for item in value)
    return new if type(value) is int and value == old else value


def _receiver(before: Sequence[Statement], line: Statement) -> tuple[str, str] | None:
    """The one variable that a line works on, with the call that made it."""
    made = {earlier.binds: earlier.subject for earlier in before if earlier.binds in line.uses}
    if len(made) != 1 or line.binds not in ("", "_"):
        return None
    [receiver] = made.items()
    return receiver if receiver[1] else None
