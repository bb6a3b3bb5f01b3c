"""Statements moved into a block, out of one, or past a neighbour."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .edit import COMMON, LIKELY, UNCOMMON, Edit
from .kinds import POSITION, SHARING
from .listing import JUMPS, LOOPS, SourceNode, split_lines

_BLOCKS = (ast.If, *LOOPS)
_MOST_MOVED = 3
_MOST_INDENTED = 8
"""Lines. A block that only shifts sideways is one slip, so it counts as no more than a move."""


class Destination(NamedTuple):
    offset: int
    indent: str
    cost: float
    line: int
    """The line that must run for the move to matter."""


def moves(here: SourceNode) -> Iterator[Edit]:
    if here.is_elif:
        yield from _branch_first(here)
    for group in _groups(here):
        for to in _destinations(group):
            if _height(group) <= _MOST_MOVED or to.offset in (group[0].top, group[-1].bottom):
                yield _moved(group, to)
        if here.field == "orelse" and group == here.block:
            yield from _out_of_else(group)
    if here.stands_alone:
        yield from _into_function(here)


def _groups(first: SourceNode) -> Iterator[list[SourceNode]]:
    """The statement alone, and together with those after it."""
    group: list[SourceNode] = []
    for last in first.block[first.block.index(first) :]:
        group = [*group, last]
        is_definition = isinstance(last.node, (ast.FunctionDef, ast.ClassDef))
        if is_definition or not last.stands_alone or _height(group) > _MOST_INDENTED:
            return
        yield group


def _destinations(group: list[SourceNode]) -> Iterator[Destination]:
    first, last, block = group[0], group[-1], group[0].block
    before, after = block[: block.index(first)], block[block.index(last) + 1 :]
    for around in _enclosing(first) if before or after else ():
        cost = LIKELY if isinstance(around.node, LOOPS) else COMMON
        only_dedents = around.bottom == last.bottom
        for line in (first.line, around.line):  # it may not run where it is
            yield Destination(around.bottom, around.indent, cost + (not only_dedents), line)
        yield Destination(around.top, around.indent, cost, first.line)
    if before and before[-1].stands_alone:
        yield Destination(before[-1].top, first.indent, COMMON, before[-1].line)
        for inner in _last_statements(before[-1]):
            yield Destination(first.top, inner.indent, LIKELY, before[-1].line)
    for later in after:
        if isinstance(later.node, LOOPS) and (inner_first := _body(later)[:1]):
            yield Destination(inner_first[0].top, inner_first[0].indent, COMMON, first.line)
        if isinstance(later.node, _BLOCKS) and not isinstance(last.node, JUMPS):
            yield Destination(later.bottom, first.indent, UNCOMMON, first.line)


def _moved(group: list[SourceNode], to: Destination) -> Edit:
    source, start, end = group[0].listing.source, group[0].top, group[-1].bottom
    text = _indented(group, to.indent)
    passed = source[to.offset : start] + source[end : to.offset]
    text = text + passed if to.offset <= start else passed + text
    start, end = min(start, to.offset), max(end, to.offset)
    return Edit(start, end, text, POSITION, to.cost, to.line, min(_height(group), _MOST_MOVED))


def _out_of_else(group: list[SourceNode]) -> Iterator[Edit]:
    """All that an `else` holds goes after a block round it, and the `else` goes."""
    first, source = group[0], group[0].listing.source
    if not isinstance(first.parent, _BLOCKS):
        return
    body_end = first.listing.starts[first.parent.body[-1].end_lineno or 0]
    dropped = split_lines(source[body_end : first.top])
    comments = "".join(line for line in dropped if line.lstrip().startswith("#"))
    for around in _enclosing(first):
        rest = source[group[-1].bottom : around.bottom]
        text = comments + rest + _indented(group, around.indent)
        yield Edit(body_end, around.bottom, text, POSITION, LIKELY, first.line, _height(group))


def _branch_first(branch: SourceNode) -> Iterator[Edit]:
    """An `elif` is tested before the branches above it."""
    source, body = branch.listing.source, _body(branch)
    for above in branch.ancestors() if body else ():
        own = source[branch.start + len("elif") : body[-1].bottom]
        keyword = "elif" if above.is_elif else "if"
        passed = source[above.start + len(keyword) : branch.top]
        text = f"{keyword}{own}{branch.indent}elif{passed}"
        size = 1 + _height(body)
        yield Edit(above.start, body[-1].bottom, text, POSITION, LIKELY, above.line, size)
        if not above.is_elif:
            return


def _into_function(here: SourceNode) -> Iterator[Edit]:
    """A value that all calls share, or all instances, is made afresh for each."""
    listing, owner = here.listing, here.parent
    if not isinstance(here.node, ast.Assign) or here.scope.is_function or here.height > 1:
        return
    name = listing[here.node.targets[0]].text
    for scope in listing.scopes[1:]:
        if isinstance(owner, ast.ClassDef):
            prefix, is_user = "self.", scope.name == f"{owner.name}.__init__"
        else:
            prefix, is_user = "", any(each.text == name for each in scope.nodes)
        for first in scope.statements[:1] if is_user else ():
            if first.stands_alone and first.top > here.top:
                passed = listing.source[here.bottom : first.top]
                text = passed + listing.written(prefix + here.text, first.indent)
                yield Edit(here.top, first.top, text, SHARING, LIKELY, first.line, 1)


def _enclosing(here: SourceNode) -> Iterator[SourceNode]:
    for above in here.ancestors():
        if not isinstance(above.node, _BLOCKS):
            return
        if above.stands_alone:
            yield above


def _last_statements(here: SourceNode) -> Iterator[SourceNode]:
    """The last statement of its last block, then that one's, and so on."""
    if isinstance(here.node, _BLOCKS):
        last = here.listing.nodes.get((here.node.orelse or here.node.body)[-1])
        if last:
            yield from [last] if last.stands_alone else []
            yield from _last_statements(last)


def _body(here: SourceNode) -> list[SourceNode]:
    nodes = here.listing.nodes
    return [nodes[node] for node in getattr(here.node, "body", []) if node in nodes]


def _height(group: list[SourceNode]) -> int:
    return sum(statement.height for statement in group)


def _indented(group: list[SourceNode], new: str) -> str:
    old, text = group[0].indent, group[0].listing.source[group[0].top : group[-1].bottom]
    lines = split_lines(text)
    return "".join(new + line[len(old) :] if line.startswith(old) else line for line in lines)
