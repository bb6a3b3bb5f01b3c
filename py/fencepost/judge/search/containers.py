"""Lists, sets and dicts of like items, with the length, order and shape that the cases share."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, product
from typing import Any

from ...model.values import show
from ..smaller import shorter
from .clues import Parameter
from .domain import Domain, Draw
from .records import MAX_RELATED, Relation, as_row, holds

_ENOUGH_SAMPLES = 4
_ENOUGH_FOR_A_HEAP = 8
_ORDERS = {operator.le: False, operator.ge: True}
"""Each with the `reverse` that sorts that way."""

Column = Callable[[Any], Any]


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
        self._shortest, self._longest = _lengths(lists, parameter, may_grow=item is not None)
        columns = _columns(lists)
        several = [items for items in lists if len(items) > 1]
        self._orders = _shared_orders(several, columns) if type(samples[0]) is not set else []
        self._distinct = [
            column
            for column in columns
            if all(holds(_are_distinct, items, column) for items in lists)
        ]
        possible = _SHAPES.copy() if item else []
        if item and len(several) >= _ENOUGH_SAMPLES - 1:  # `[1, 2, 3]` is just what people write
            possible.append(_is_numbering)
        if sum(map(len, several)) >= _ENOUGH_FOR_A_HEAP and not self._orders:
            possible += _HEAPS
        self._traits = [t for t in possible if all(holds(t, each) for each in self.samples)]

    def allows(self, value: Any) -> bool:
        items = items_of(value)
        return (
            self._shortest <= len(items) <= self._longest
            and all(self._item and self._item.allows(item) for item in items)
            and all(holds(_is_ordered, items, *order) for order in self._orders)
            and all(holds(_are_distinct, items, column) for column in self._distinct)
            and all(holds(trait, value) for trait in self._traits)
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


def _lengths(lists: list[list[Any]], parameter: Parameter, *, may_grow: bool) -> tuple[int, int]:
    """The least and the greatest that are allowed."""
    seen = {*map(len, lists)}
    if len(lists) >= _ENOUGH_SAMPLES and len(seen) == 1:
        return max(seen), max(seen)
    return min(*seen, 1 if parameter.asserted else 2), max(seen) + (3 if may_grow else 0)


def _columns(lists: list[list[Any]]) -> list[Column]:
    """The item itself, and each of its first parts."""
    first = next((items[0] for items in lists if items), None)
    keys = list(as_row(first))[:MAX_RELATED] if type(first) in (list, tuple, dict) else []
    return [lambda item: item, *map(operator.itemgetter, keys)]


def _shared_orders(lists: list[list[Any]], columns: list[Column]) -> list[tuple[Column, Relation]]:
    return [
        (column, order)
        for column, order in product(columns, _ORDERS)
        if lists and all(holds(_is_ordered, items, column, order) for items in lists)
    ]


def _is_ordered(items: list[Any], column: Column, order: Relation) -> bool:
    return all(order(*pair) for pair in pairwise(map(column, items)))


def _is_heap(order: Relation, items: Any) -> bool:
    children = range(1, len(items))
    return type(items) is list and all(order(items[(n - 1) // 2], items[n]) for n in children)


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


_SHAPES: list[Callable[[Any], bool]] = [_is_rectangular, _is_square, _is_closed]
_HEAPS = [partial(_is_heap, order) for order in _ORDERS]
