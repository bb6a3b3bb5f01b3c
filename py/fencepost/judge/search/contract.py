"""What all the cases have in common. An input that keeps to it is taken to be valid."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ...model.snippet import FIELDED, RUN_PROGRAM, Key, Snippet
from .clues import Clues, Parameter
from .containers import Collection, items_of
from .domain import Domain, Draw
from .numbers import Numbers
from .records import FixedFields, Parts, as_row
from .texts import FreeText, Pattern
from .trees import Nodes, Tree, keys_of
from .typed_lines import TypedLines

_RECORD_LENGTH = 4
_FILE_NAME = re.compile(r"[\w ./-]+\.[a-zA-Z]\w*")
_NOTHING_KNOWN = Parameter()


class Contract:
    def __init__(self, snippets: Sequence[Snippet], reference: str) -> None:
        self._clues = Clues(reference)
        self._word_lists: list[Domain] = []
        rows = defaultdict[str, list[dict[Key, Any]]](list)
        for snippet in snippets:
            for _, callee, places in snippet.calls():
                if callee in self._clues.callees:
                    row = {key: snippet[place] for key, place in places.items()}
                    rows[callee] += [] if row in rows[callee] else [row]
        arguments = [v for own in rows.values() for row in own for v in row.values()]
        self._item_words = set(_words_inside(arguments))
        self.calls = {callee: self._arguments(callee, own) for callee, own in rows.items()}
        """The arguments of each function, class and method of the reference."""
        self._share_words()
        self.nodes = Nodes(snippets, self._clues.callees)

    def rests_on_luck(self, snippet: Snippet) -> bool:
        """Right code may then give another result than the reference's, so it is not varied."""
        return bool(snippet.needs & self._clues.lucky)

    def allows(self, snippet: Snippet) -> bool:
        if self.rests_on_luck(snippet) or not self.nodes.allows(snippet):
            return False
        return all(
            self.calls[callee].allows({key: snippet[place] for key, place in places.items()})
            for _, callee, places in snippet.calls()
            if callee in self.calls
        )

    def _arguments(self, callee: str, rows: list[dict[Key, Any]]) -> Parts:
        keys = dict.fromkeys(key for row in rows for key in row)
        known = {key: self._clues.parameter(callee, key) for key in keys}
        domains: dict[Key, Domain] = {}
        for key in keys:
            samples = [row[key] for row in rows if key in row]
            if (callee, key) == (RUN_PROGRAM, 0):
                domains[key] = TypedLines(samples, self._domain, self._clues)
            elif isinstance(key, tuple) and key[1] in FIELDED:
                domains[key] = self._moment(samples)
            else:
                domains[key] = self._domain(samples, known[key], top=True)
        return Parts(rows, domains, lambda a, b: self._clues.compares(known[a].name, known[b].name))

    def _domain(
        self, samples: Sequence[Any], known: Parameter = _NOTHING_KNOWN, *, top: bool = False
    ) -> Domain:
        kinds = defaultdict[object, list[Any]](list)
        for sample in (*samples, *known.hinted):
            kinds[_kind(sample)].append(sample)
        domains = {kind: self._of_kind(kind, own, known, top) for kind, own in kinds.items()}
        return _OneOf(samples, domains)

    def _of_kind(self, kind: object, samples: list[Any], known: Parameter, top: bool) -> Domain:
        if kind is float:
            return Numbers(samples, self._clues, known.asserted)
        if kind is str:
            return self._text(samples, known, top)
        if kind not in (list, dict, set):
            return Domain(samples)
        if kind is not set and Tree.fits(samples):
            return Tree(samples, self._domain(keys_of([*samples])))
        if kind is not set and _are_records(samples, top):
            rows = [as_row(sample) for sample in samples]
            domains = {key: self._domain([row[key] for row in rows]) for key in rows[0]}
            return FixedFields(samples, Parts(rows, domains))
        items = [item for sample in samples for item in items_of(sample)]
        inner = Parameter(asserted=known.asserted)
        return Collection(samples, self._domain(items, inner) if items else None, known)

    def _moment(self, samples: list[Any]) -> Domain:
        """A date or a time. Its first field is one that a case has, so that years stay real."""
        if not _same_parts(samples):
            return Domain(samples)
        first, *rest = zip(*samples, strict=True)
        return FixedFields(
            samples, Parts([], dict(enumerate([Domain(first), *map(self._domain, rest)])))
        )

    def _text(self, samples: list[str], known: Parameter, top: bool) -> Domain:
        if self._clues.opens_files and all(map(_FILE_NAME.fullmatch, samples)):
            return Domain(samples)  # what a file holds is varied, and never its name
        words = all(re.fullmatch(r"\S*", sample) for sample in samples)
        distinct = {word for word in samples if word}
        listed = 2 * len(distinct & (self._item_words | self._clues.words)) >= len(distinct)
        recurring = len(distinct) > 1 and len(samples) >= max(8, 3 * len(distinct))
        constant = len(samples) > 2 and len({*samples}) == 1
        if top and not known.hinted and not constant and not (words and (listed or recurring)):
            return Pattern(samples) if Pattern.fits(samples) else FreeText(samples)
        self._word_lists.append(Domain(samples))
        return self._word_lists[-1]

    def _share_words(self) -> None:
        """Two places that have a word in common hold the same kind of word."""
        own = [(domain, list(domain.samples)) for domain in self._word_lists]
        for domain, words in own:
            for _, others in own:
                if any(word and word in others for word in words):
                    domain.samples += [w for w in others if w and w not in domain.samples]


def _kind(value: Any) -> object:
    if type(value) in (int, float):
        return float if abs(value) < math.inf else "not finite"
    return list if type(value) is tuple else type(value)


def _same_parts(samples: Sequence[Any]) -> bool:
    return all(as_row(sample).keys() == as_row(samples[0]).keys() for sample in samples)


def _are_records(samples: Sequence[Any], top: bool) -> bool:
    first = samples[0]
    if not first or not _same_parts(samples):
        return False
    if type(first) is dict:
        return len(samples) > 1 or not top or len({*map(_kind, first.values())}) > 1
    if len({*map(_kind, first)}) > 1:
        return True
    nested = any(type(item) in (list, tuple, dict) for item in first)
    all_tuples = all(type(sample) is tuple for sample in samples)
    return not nested and len(first) <= _RECORD_LENGTH and (all_tuples or not top)


def _words_inside(values: Sequence[Any]) -> Iterator[str]:
    for value in values:
        if type(value) in (list, tuple, set, dict):
            items = items_of(value)
            yield from (item for item in items if type(item) is str)
            yield from _words_inside(items)


class _OneOf(Domain):
    """A domain for each kind of value that the samples have."""

    def __init__(self, samples: Sequence[Any], domains: dict[object, Domain]) -> None:
        self._domains = domains
        self._kinds = [*map(_kind, samples), *domains]

    def allows(self, value: Any) -> bool:
        return _kind(value) in self._domains and self._domains[_kind(value)].allows(value)

    def make(self, draw: Draw) -> Any:
        return self._domains[draw.rng.choice(self._kinds)].make(draw)

    def simpler(self, value: Any) -> Iterator[Any]:
        domain = self._domains.get(_kind(value))
        return domain.simpler(value) if domain else iter(())
