"""Collections and records, with what the cases have in common about how their parts relate."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, permutations
from typing import Any

from ...model.values import show
from ..smaller import shorter
from .clues import Parameter
from .domain import Domain, Draw

MAX_RELATED = 8
_ENOUGH_SAMPLES = 4
_ENOUGH_FOR_A_HEAP = 8
_ORDERS = {operator.le: False, operator.ge: True}
"""Each with the `reverse` that sorts that way."""

Relation = Callable[[Any, Any], bool]
Column = Callable[[Any], Any]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _holds(check: Callable[..., Any], *values: Any) -> bool:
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
                if pairs and all(_holds(relation, *pair) for pair in pairs):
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
            if one in row and other in row and not _holds(relation, row[one], row[other]):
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


def items_of(value: Any) -> list[Any]:
    if type(value) is dict:
        return list(value.items())
    return sorted(value, key=show) if type(value) is set else list(value)


class Collection(Domain):
    """Any number of like items. A dict's are its pairs."""

    def __init__(self, samples: Sequence[Any], item: Domain | None, parameter: Parameter) -> None:
        super().__init__(samples)
        self._item = item
        lists = [items_of(sample) for sample in self.samples]
        self._shortest = min(*map(len, lists), 1 if parameter.asserted else 2)
        self._longest = max(map(len, lists))
        if len(lists) >= _ENOUGH_SAMPLES and len({*map(len, lists)}) == 1:
            self._shortest = self._longest
        elif item:
            self._longest += 3
        columns: list[Column] = [lambda item: item]
        first = next((items[0] for items in lists if items), None)
        if type(first) in (list, tuple, dict):
            columns += map(operator.itemgetter, list(as_row(first))[:MAX_RELATED])
        several = [items for items in lists if len(items) > 1]
        self._orders = [
            (column, order)
            for column in (columns if several and type(samples[0]) is not set else [])
            for order in _ORDERS
            if all(_holds(_is_ordered, items, column, order) for items in several)
        ]
        self._distinct = [
            column
            for column in columns
            if all(_holds(_are_distinct, items, column) for items in lists)
        ]
        shapes = (_is_rectangular, _is_square, _is_closed, _is_numbering)
        self._traits: list[Callable[[Any], bool]] = [
            t for t in shapes if item and all(_holds(t, s) for s in self.samples)
        ]
        if len(several) < _ENOUGH_SAMPLES - 1 and _is_numbering in self._traits:
            self._traits.remove(_is_numbering)  # `[1, 2, 3]` is just what people write
        if sum(map(len, several)) >= _ENOUGH_FOR_A_HEAP and not self._orders:
            self._traits += [t for t in _HEAPS if all(_holds(t, s) for s in self.samples)]

    def allows(self, value: Any) -> bool:
        items = items_of(value)
        return (
            self._shortest <= len(items) <= self._longest
            and all(self._item and self._item.allows(item) for item in items)
            and all(_holds(_is_ordered, items, *order) for order in self._orders)
            and all(_holds(_are_distinct, items, column) for column in self._distinct)
            and all(_holds(trait, value) for trait in self._traits)
        )

    def make(self, draw: Draw) -> Any:
        like = draw.rng.choice(self.samples)
        for _ in range(4):
            if draw.spent or not self._item:
                break
            with suppress(TypeError, LookupError):  # items that cannot be sorted or hashed
                value = type(like)(self._arranged(self._items(draw, items_of(like))))
                if self.allows(value):
                    draw.used.append(len(value))
                    return value
        return like

    def simpler(self, value: Any) -> Iterator[Any]:
        items = items_of(value)
        yield from map(type(value), shorter(items))
        if _is_rectangular in self._traits and items:
            for index in range(len(items[0])):
                rows = [row[:index] + row[index + 1 :] for row in items]
                yield from map(type(value), (rows, rows[:index] + rows[index + 1 :]))
        for index, item in enumerate(items if self._item else []):
            twins = [n for n in range(index, len(items)) if items[n] == item]
            for other in self._item.simpler(item) if self._item else ():
                for changed in (twins, [index]) if twins[1:] else (twins,):
                    yield type(value)(other if n in changed else i for n, i in enumerate(items))

    def _items(self, draw: Draw, like: list[Any]) -> list[Any]:
        assert self._item
        rng = draw.rng
        if like and draw.chance(0.2):
            like[rng.randrange(len(like))] = self._item.make(draw)
            return like
        count = min(max(draw.size - draw.chance(0.3), self._shortest), self._longest)
        if _is_numbering in self._traits and like:
            return rng.sample(range(min(like), min(like) + count), count)
        items: list[Any] = []
        for _ in range(3 * count):
            repeat = items and not self._distinct and draw.chance(draw.crowding / 2)
            item = rng.choice(items) if repeat else self._item.make(draw)
            if len(items) < count and all(_are_distinct([*items, item], c) for c in self._distinct):
                items.append(item)
            if len(items) == count or draw.spent:
                break
        if _is_rectangular in self._traits and items:
            width = len(items) if _is_square in self._traits else min(map(len, items))
            items = [(row * width)[:width] for row in items]
        if _is_closed in self._traits:
            keys = [key for key, _ in items]
            items = [(key, type(to)(each for each in to if each in keys)) for key, to in items]
        return items

    def _arranged(self, items: list[Any]) -> list[Any]:
        for column, order in self._orders[:1]:
            items.sort(key=column, reverse=_ORDERS[order])
        return items


def _is_ordered(items: list[Any], column: Column, order: Relation) -> bool:
    return all(order(*pair) for pair in pairwise(map(column, items)))


def _is_heap(order: Relation, items: Any) -> bool:
    children = range(1, len(items))
    return type(items) is list and all(order(items[(n - 1) // 2], items[n]) for n in children)


_HEAPS = [partial(_is_heap, order) for order in _ORDERS]


def _are_distinct(items: list[Any], column: Column) -> bool:
    return len({repr(column(item)) for item in items}) == len(items)


def _is_rectangular(rows: Any) -> bool:
    sliceable = type(rows) in (list, tuple) and all(type(r) in (list, str) for r in rows)
    return sliceable and len({*map(len, rows)}) <= 1


def _is_square(rows: Any) -> bool:
    return _is_rectangular(rows) and all(len(row) == len(rows) for row in rows)


def _is_closed(graph: Any) -> bool:
    """Each value lists keys."""
    lists = type(graph) is dict and all(type(to) in (list, tuple, set) for to in graph.values())
    return lists and all(key in graph for keys in graph.values() for key in keys)


def _is_numbering(items: Any) -> bool:
    """0 or 1 and the numbers after it, in some order."""
    return any(sorted(items) == list(range(start, start + len(items))) for start in (0, 1))
