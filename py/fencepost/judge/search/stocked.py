"""The inputs of a site that holds no reference. `build` made them all beforehand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ...model.exercise import Exercise
from ...model.snippet import Snippet
from ...model.stock import Stock, snippet_named
from .inputs import Inputs


class StockedInputs(Inputs):
    def __init__(self, exercise: Exercise, stock: Stock) -> None:
        super().__init__(exercise, seed=0)
        self.are_derived = stock.are_derived
        names = list(stock.results)
        self._names = [None if position is None else names[position] for position in stock.turns]

    def make(self, index: int) -> Snippet | None:
        name = self._names[index] if index < len(self._names) else None
        exercise = self._exercise
        return snippet_named(name, exercise.function, exercise.parameters) if name else None

    def smaller(self, snippet: Snippet) -> Iterator[Snippet]:
        """Any shorter input that needs nothing more, whether or not it is like this one."""
        for each in self._shortest_first:
            if len(each.key) >= len(snippet.key):
                return
            if each.needs <= snippet.needs:
                yield each

    @cached_property
    def _shortest_first(self) -> list[Snippet]:
        snippets = filter(None, self.between(0, len(self._names)))
        return sorted(snippets, key=lambda snippet: len(snippet.key))
