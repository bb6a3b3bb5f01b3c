"""Records and arguments, with what the cases have in common about how their parts relate."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from typing import Any

from .domain import Domain, Draw

MAX_RELATED = 8

Relation = Callable[[Any, Any], bool]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def holds(check: Callable[..., Any], *values: Any) -> bool:
    try:
        return bool(check(*values))
    except (TypeError, LookupError):
        return False


_STRICT: list[Relation] = [
    lambda a, b: _is_number(a) and a < b,
    lambda a, b: type(a) is int and 0 <= a < len(b),
]
_RELATIONS: list[Relation] = [
    lambda a, b: (_is_number(a) or type(a) is tuple) and a <= b,
    lambda a, b: type(a) is int and 0 <= a <= len(b),
    lambda a, b: type(a) is int and a == len(b),
    lambda a, b: len(a) == len(b) and type(a) is type(b),
    lambda a, b: a in b,
    lambda a, b: any(type(row) in (list, tuple) and a in row for row in b),
    lambda a, b: type(a) is not str and len(a) >= 0 and all(item in b for item in a),
]


class Parts:
    """Named or numbered parts: a call's arguments, a tuple's items or a record's values."""

    def __init__(
        self,
        rows: Sequence[Mapping[Any, Any]],
        domains: Mapping[Any, Domain],
        meet: Callable[[Any, Any], bool] = lambda one, other: False,
    ) -> None:
        """`meet` says of two parts that their being equal is a boundary, and no breach."""
        self.domains = domains
        self._relations = []
        for one, other in permutations(list(domains)[:MAX_RELATED], 2):
            pairs = [(row[one], row[other]) for row in rows if one in row and other in row]
            for relation in _RELATIONS if meet(one, other) else (*_RELATIONS, *_STRICT):
                if pairs and all(holds(relation, *pair) for pair in pairs):
                    self._relations.append((one, other, relation))

    def allows(self, row: Mapping[Any, Any]) -> bool:
        fitting = all(key in self.domains and self.domains[key].allows(row[key]) for key in row)
        return fitting and not self._broken(row)

    def make(self, draw: Draw, row: Mapping[Any, Any], keep: float = 0) -> dict[Any, Any]:
        """Like `row`, each of whose parts stays with the chance `keep`."""
        made = dict(row)
        # Collections first, so that single values can be drawn from their items.
        for key in sorted(row, key=lambda key: not isinstance(row[key], list | tuple | dict | set)):
            if key in self.domains and not draw.chance(keep):
                made[key] = self.domains[key].make(draw)
            elif _is_number(row[key]):
                draw.used.append(row[key])
        for _ in range(12):
            if draw.spent or not (broken := self._broken(made)):
                break
            key = broken[draw.chance(0.25)]
            made[key] = self.domains[key].make(draw)
        return made

    def simpler(self, row: Mapping[Any, Any]) -> Iterator[dict[Any, Any]]:
        sized = [key for key in row if type(row[key]) in (list, tuple, str)]
        for one, other in pairwise(sized):  # lists that go in step lose the same items
            for index in range(len(row[one]) if len(row[one]) == len(row[other]) else 0):
                yield {**row, **{k: row[k][:index] + row[k][index + 1 :] for k in (one, other)}}
        for key in sorted(row.keys() & self.domains.keys(), key=lambda k: (k not in sized, str(k))):
            for value in self.domains[key].simpler(row[key]):
                yield {**row, key: value}
                if key in sized and len(value) < len(row[key]):  # and a count that follows it
                    counts = [k for k in row if type(row[k]) is int and row[k] >= len(value)]
                    fewer = len(row[key]) - len(value)
                    yield from ({**row, key: value, k: row[k] - fewer} for k in counts)

    def _broken(self, row: Mapping[Any, Any]) -> tuple[Any, Any] | None:
        """The two parts of a relation that does not hold."""
        for one, other, relation in self._relations:
            if one in row and other in row and not holds(relation, row[one], row[other]):
                return one, other
        return None


def as_row(value: Any) -> dict[Any, Any]:
    return value if type(value) is dict else dict(enumerate(value))


class FixedFields(Domain):
    """A tuple, short list or dict that always has the same parts."""

    def __init__(self, samples: Sequence[Any], parts: Parts) -> None:
        super().__init__(samples)
        self._parts, self._keys = parts, as_row(samples[0]).keys()

    def allows(self, value: Any) -> bool:
        return as_row(value).keys() == self._keys and self._parts.allows(as_row(value))

    def make(self, draw: Draw) -> Any:
        sample = draw.rng.choice(self.samples)
        return from_row(sample, self._parts.make(draw, as_row(sample)))

    def simpler(self, value: Any) -> Iterator[Any]:
        return (from_row(value, row) for row in self._parts.simpler(as_row(value)))


def from_row(value: Any, row: dict[Any, Any]) -> Any:
    return row if type(value) is dict else type(value)(row.values())
