"""Trees and linked lists, whose keys may be in an order that no case states.

A search tree, a heap and a sorted chain all stay what they are when their keys change and every
two still compare as before. So a derived one has the shape and the order of one of the cases.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from ...model.snippet import LiteralAt, Snippet
from .domain import Domain, Draw
from .records import as_row, from_row

_KEYS = (int, float, str)
_NODES = (list, tuple, dict)


class Nodes:
    """Trees that cases build by calls, as in `Node(5, Node(2))` or `root.left = Node(2)`."""

    def __init__(self, snippets: Sequence[Snippet], callees: set[str]) -> None:
        self._makers = callees & {name for snippet in snippets for name in _linked(snippet)}
        self._orders = {self._order(snippet) for snippet in snippets}

    def allows(self, snippet: Snippet) -> bool:
        return not self._makers or self._order(snippet) in self._orders

    def in_order(self, made: Snippet, original: Snippet) -> Snippet:
        """With the keys that were made moved to where they compare as the original's do."""
        changes: dict[LiteralAt, Any] = {}
        for places in self._keys(original):
            keys = _relabelled([original[p] for p in places], [made[p] for p in places])
            changes.update(zip(places, keys, strict=True))
        return made.with_literals(changes) if changes else made

    def _keys(self, snippet: Snippet) -> list[list[LiteralAt]]:
        """For each parameter of a maker, the places of the keys that it gets."""
        groups: dict[object, list[LiteralAt]] = {}
        for _, callee, places in snippet.calls() if self._makers else ():
            for key, place in places.items():
                if callee in self._makers and type(snippet[place]) in _KEYS:
                    groups.setdefault((callee, key), []).append(place)
        return list(groups.values())

    def _order(self, snippet: Snippet) -> tuple[object, ...]:
        groups = self._keys(snippet)
        numbers = sorted({number for places in groups for number, _ in places})
        shape = tuple(snippet.lines[number].pieces for number in numbers)
        return shape, *(_ranks([snippet[place] for place in places]) for places in groups)


class Tree(Domain):
    """A tree that is one literal, such as `(5, (2, None, None), None)`. Its branches are trees too."""

    def __init__(self, samples: Sequence[Any], keys: Domain) -> None:
        super().__init__([node for sample in samples for node in _nodes(sample)])
        self._keys = keys
        self._orders = {_order(node) for node in self.samples}

    @staticmethod
    def fits(samples: Sequence[Any]) -> bool:
        """Some nest, and every node has the same parts, with a key among them."""
        nodes = [node for sample in samples for node in _nodes(sample)]
        is_nested = any(len(list(_nodes(sample))) > 1 for sample in samples)
        alike = len({(type(node), *as_row(node)) for node in nodes}) == 1
        has_keys = (any(type(part) in _KEYS for part in as_row(node).values()) for node in nodes)
        return is_nested and alike and all(has_keys)

    def allows(self, value: Any) -> bool:
        return _order(value) in self._orders and all(map(self._keys.allows, keys_of(value)))

    def make(self, draw: Draw) -> Any:
        tree = draw.rng.choice(self.samples)
        old = keys_of(tree)
        return _with_keys(tree, iter(_relabelled(old, [self._keys.make(draw) for _ in old * 2])))

    def simpler(self, value: Any) -> Iterator[Any]:
        yield from sorted(_nodes(value), key=lambda node: len(keys_of(node)))[:-1]
        keys = keys_of(value)
        for key in dict.fromkeys(keys):
            for less in self._keys.simpler(key):
                yield _with_keys(value, (less if each == key else each for each in keys))


def keys_of(tree: Any) -> list[Any]:
    if type(tree) in _NODES:
        return [key for part in as_row(tree).values() for key in keys_of(part)]
    return [tree] if type(tree) in _KEYS else []


def _nodes(tree: Any) -> Iterator[Any]:
    if type(tree) in _NODES and tree:
        yield tree
        for part in as_row(tree).values():
            yield from _nodes(part)


def _with_keys(tree: Any, keys: Iterator[Any]) -> Any:
    if type(tree) in _NODES:
        return from_row(tree, {name: _with_keys(part, keys) for name, part in as_row(tree).items()})
    return next(keys) if type(tree) in _KEYS else tree


def _order(tree: Any) -> str:
    return repr(_with_keys(tree, iter(_ranks(keys_of(tree)))))


def _ranks(keys: Sequence[Any]) -> tuple[int, ...]:
    rank = {key: number for number, key in enumerate(_distinct(keys))}
    return tuple(rank[key] for key in keys)


def _distinct(keys: Sequence[Any]) -> list[Any]:
    return sorted(set(keys), key=lambda key: (type(key) is str, key))


def _relabelled(old: Sequence[Any], new: Sequence[Any]) -> list[Any]:
    """Keys that compare as `old` do: from `new`, and from `old` where those are too few."""
    usable = [key for key in (*new, *old) if type(key) in _KEYS]
    pool = _distinct(list(dict.fromkeys(usable))[: len(set(old))])
    return [pool[rank] for rank in _ranks(old)]


def _linked(snippet: Snippet) -> Iterator[str]:
    """Callees whose result goes into another call of the same, or into an attribute."""
    made = {line.binds: line.subject for line in snippet.lines if line.binds}

    def maker(node: ast.expr) -> str:
        match node:
            case ast.Call(func=ast.Name(name)):
                return name
            case ast.Name(name):
                return made.get(name, "")
        return ""

    for node in ast.walk(ast.parse(snippet.code)):
        match node:
            case ast.Assign(targets=[ast.Attribute()]):
                yield maker(node.value)
            case ast.Call(ast.Name(name), arguments, keywords):
                given = [*arguments, *(keyword.value for keyword in keywords)]
                yield from {name} & {*map(maker, given)}
