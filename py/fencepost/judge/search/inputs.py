"""The one source of inputs beyond the cases, for the judge, the shrinker and `check`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from ...exercise.validity import why_invalid
from ...model.exercise import Exercise, Tier
from ...model.snippet import Snippet, Statement, parse_snippet
from ...problems import InputError
from ..smaller import simpler

if TYPE_CHECKING:
    from .derive import Deriver
    from .text_files import TextFiles

_TIERS: tuple[Tier, Tier] = ("hidden", "example")
_TRIES = 5
_MISSES = 150
"""Tries that may come to nothing, beyond three for each input. A repeat counts as a quarter."""
_PLAIN_VALUES = 3


class Inputs:
    """From generator.py where there is one, and else derived from the example and hidden cases."""

    def __init__(self, exercise: Exercise, seed: int) -> None:
        self._exercise = exercise
        self._random = Random(seed)
        self._made: list[Snippet | None] = []
        self._distinct: set[Snippet] = set()
        self._misses = 0.0
        self.are_derived = "generator" not in exercise.sources

    def between(self, start: int, stop: int) -> list[Snippet | None]:
        """What came of those turns of the generator. A turn on which it fails gives None."""
        while len(self._made) < stop:
            self._made.append(None)
            with suppress(InputError):
                self._made[-1] = self.make(len(self._made) - 1)
        return self._made[start:stop]

    def make(self, index: int) -> Snippet | None:
        """The next input. Raises InputError when generator.py fails."""
        if generate := self._exercise.code.hook("generator", "generate"):
            return self._as_snippet(generate(self._random, index))
        if not self._varied:
            return None
        for _ in range(_TRIES if self._misses < _MISSES + 3 * len(self._distinct) else 0):
            snippet = self._derive(index)
            if snippet is None:
                break
            if snippet in self._distinct:
                self._misses += 0.25
            elif self._keeps_to_the_cases(snippet) and not self.is_secret(snippet):
                self._distinct.add(snippet)
                return snippet
            else:
                self._misses += 1
        return None

    def smaller(self, snippet: Snippet) -> Iterator[Snippet]:
        """Valid inputs that are simpler, simplest first."""
        args, code = snippet.args, self._exercise.code
        with suppress(InputError):  # a fault in generator.py only ends the shrinking
            if args is not None and (smaller := code.hook("generator", "smaller")):
                yield from self._valid(smaller(**args))
            elif args is not None and code.hook("generator", "valid"):
                valid = self._valid(simpler(args))
                yield from (each for each in valid if not why_invalid(self._exercise, each.args))
            elif self._varied and self._may_be_varied(snippet):
                secret = self.is_secret(snippet)
                smaller_ones = filter(self._keeps_to_the_cases, self._smaller(snippet))
                yield from (each for each in smaller_ones if secret or not self.is_secret(each))

    def is_secret(self, snippet: Snippet) -> bool:
        """Whether showing it would give a hidden case away. Only `smaller` of such a one can be."""
        return any(part in self._secret for line in snippet.lines for part in _telling(line))

    def _derive(self, index: int) -> Snippet | None:
        """Where cases read text files, every other input varies one of those."""
        if index % 2 and self._text_files:
            snippet = self._random.choice(self._varied)
            if varied := self._text_files.vary(snippet, self._random):
                return varied
        return self._deriver.derive(self._random, index)

    def _smaller(self, snippet: Snippet) -> Iterator[Snippet]:
        given, rest = snippet.split_files()
        if self._text_files:
            yield from self._text_files.smaller(snippet)
        for each in self._deriver.smaller(rest):
            yield each.with_lines([*given, *each.lines]) if given else each

    @cached_property
    def _text_files(self) -> TextFiles | None:
        public = self._exercise.cases_of("example", "hidden")
        if not (self._exercise.files or any(case.snippet.split_files()[0] for case in public)):
            return None
        from .text_files import TextFiles

        return TextFiles(self._exercise)

    @cached_property
    def _varied(self) -> list[Snippet]:
        snippets = (case.snippet for case in self._exercise.cases_of("example", "hidden"))
        return [
            snippet
            for snippet in (*snippets, *self._exercise.sample_calls)
            if self._may_be_varied(snippet)
        ]

    def _may_be_varied(self, snippet: Snippet) -> bool:
        return not snippet.test and snippet.needs.isdisjoint(self._exercise.loosely_tested)

    @cached_property
    def _deriver(self) -> Deriver:
        from .derive import Deriver

        snippets = [snippet.split_files()[1] for snippet in self._varied]
        reference = self._exercise.solution("reference")
        return Deriver(snippets, "\n".join([reference.text, *dict(reference.modules).values()]))

    @cached_property
    def _secret(self) -> set[str]:
        """The lines that hidden cases alone have, but for those as plain as `f([], 0)`."""
        hidden, shown = (
            {
                part
                for case in self._exercise.cases_of(tier)
                for line in case.snippet.lines
                for part in _telling(line)
            }
            for tier in _TIERS
        )
        known = "\n".join(
            [self._exercise.sources["reference"], *shown, *map(repr, self._exercise.public_files)]
        ).replace('"', "'")
        return {line for line in hidden - shown if not _is_plain(line, known)}

    def _keeps_to_the_cases(self, snippet: Snippet) -> bool:
        allowed = self._deriver.contract.allows(snippet.split_files()[1])
        return allowed and not why_invalid(self._exercise, snippet.args)

    def _valid(self, candidates: Iterable[Any]) -> Iterator[Snippet]:
        valid = self._exercise.code.hook("generator", "valid")
        return (self._as_snippet(args) for args in candidates if not valid or valid(**args))

    def _as_snippet(self, made: Any) -> Snippet:
        try:
            snippet = parse_snippet(made) if isinstance(made, str) else self._exercise.call(made)
            hash(snippet)  # which fails unless the arguments are JSON
        except (SyntaxError, TypeError, KeyError, ValueError) as error:
            raise self._exercise.code.fault("generator", error) from error
        return snippet


def _telling(line: Statement) -> tuple[str, str]:
    """The line, with 10.0 as 10, and what no variation changes, as in `f(_) - 314.159 < 1`."""
    return re.sub(r"(?<=\d)\.0\b", "", line.key), "_".join(line.pieces)


def _is_plain(code: str, known: str) -> bool:
    values = re.findall(r"""'[^']*'|"[^"]*"|\b\d[\d.]*""", code)
    return len(values) <= _PLAIN_VALUES and all(len(v) <= 4 or v in known for v in values)
