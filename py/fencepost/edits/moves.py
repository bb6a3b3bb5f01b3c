"""Statements moved into a block, out of one, or past a neighbour."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .edit import POSITION, Edit
from .listing import JUMPS, LOOPS, Place, split_lines

_BLOCKS = (ast.If, *LOOPS)
_MOST_LINES = 3


def moves(place: Place) -> Iterator[Edit]:
    """Of this statement alone, and together with those after it."""
    if not isinstance(place.node, ast.stmt) or not place.stands_alone:
        return
    height = 0
    for node in place.block[place.block.index(place.node) :]:
        last = place.listing.places.get(node)
        if not last or not last.stands_alone or isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            break
        height += last.height
        if height > _MOST_LINES:
            break
        for to, indent, cost, line in _destinations(place, last):
            edit = _moved(place, last, to, indent, height, cost + (height - 1) / 2)
            yield edit._replace(line=line)
        if place.field == "orelse" and place.block[0] is place.node and place.block[-1] is node:
            yield from _out_of_else(place, last, height)
    yield from without_test(place)
    yield from _loop_split(place)


def without_test(place: Place) -> Iterator[Edit]:
    """The body of an `if` runs whatever the test says."""
    node, listing = place.node, place.listing
    if isinstance(node, ast.If) and not node.orelse:
        first = listing.places.get(node.body[0])
        if first and first.stands_alone:
            body = listing.source[first.rows[0] : place.rows[1]]
            text = _indented(body, first.indent, place.indent)
            yield Edit(3.5, *place.rows, text, POSITION, place.line, place.height)


def _loop_split(place: Place) -> Iterator[Edit]:
    node, listing, above = place.node, place.listing, place.above
    if above and isinstance(above.node, ast.For) and node in above.node.body[1:]:
        header, start = listing.lines[above.line - 1], place.rows[0]
        yield Edit(5, start, start, header, POSITION, place.line, 1)


def _destinations(first: Place, last: Place) -> Iterator[tuple[int, str, float, int]]:
    """Each with the indentation there, the cost, and the line that must run for it to matter."""
    block, listing, line = first.block, first.listing, first.line
    assert isinstance(first.node, ast.stmt) and isinstance(last.node, ast.stmt)
    before, after = block[: block.index(first.node)], block[block.index(last.node) + 1 :]
    for depth, around in enumerate(_enclosing(first) if before or after else ()):
        leaves_loop = isinstance(around.node, LOOPS)
        cost = 3 - (leaves_loop and isinstance(last.node, ast.Return)) + depth / 2
        below = cost + 1.5 * (around.rows[1] != last.rows[1])
        yield around.rows[1], around.indent, below, line
        yield around.rows[1], around.indent, below + 0.5, around.line  # it may not run where it is
        yield around.rows[0], around.indent, cost + 2 - leaves_loop, line
    if before and (previous := listing.places.get(before[-1])) and previous.stands_alone:
        if first is last:
            yield previous.rows[0], first.indent, 4.5, line
        for depth, inner in enumerate(_last_statements(previous)):
            # A loop that never ends keeps what follows it from running.
            yield first.rows[0], inner.indent, 3 + depth / 2, previous.line
    for later in after:
        if isinstance(later, LOOPS) and (inner_first := listing.places.get(later.body[0])):
            yield inner_first.rows[0], inner_first.indent, 4, line
        if isinstance(later, _BLOCKS) and not isinstance(last.node, JUMPS):
            yield listing[later].rows[1], first.indent, 5, line


def _enclosing(place: Place) -> Iterator[Place]:
    above = place.above
    while above and isinstance(above.node, _BLOCKS):
        if above.stands_alone:
            yield above
        above = above.above


def _last_statements(place: Place) -> Iterator[Place]:
    """The last statement of its last block, then that one's, and so on."""
    if isinstance(place.node, _BLOCKS):
        last = place.listing.places.get((place.node.orelse or place.node.body)[-1])
        if last:
            yield from [last] * last.stands_alone
            yield from _last_statements(last)


def _indented(text: str, old: str, new: str) -> str:
    return "".join(
        new + line[len(old) :] if line.startswith(old) else line for line in split_lines(text)
    )


def _moved(first: Place, last: Place, to: int, indent: str, height: int, cost: float) -> Edit:
    source, start, end = first.listing.source, first.rows[0], last.rows[1]
    text = _indented(source[start:end], first.indent, indent)
    passed = source[to:start] + source[end:to]
    text = text + passed if to <= start else passed + text
    size = height * (2 if passed.strip() else 1)
    return Edit(cost, min(start, to), max(end, to), text, POSITION, first.line, size)


def _out_of_else(first: Place, last: Place, height: int) -> Iterator[Edit]:
    """All that an `else` holds goes after a block round it, or before, and the `else` goes."""
    if not isinstance(first.parent, _BLOCKS):
        return
    source = first.listing.source
    body_end = first.listing.starts[first.parent.body[-1].end_lineno or 0]
    dropped = split_lines(source[body_end : first.rows[0]])
    comments = "".join(line for line in dropped if line.lstrip().startswith("#"))
    for depth, around in enumerate(_enclosing(first)):
        start, end = around.rows
        rest = source[start:body_end] + comments + source[last.rows[1] : end]
        moved = _indented(source[first.rows[0] : last.rows[1]], first.indent, around.indent)
        ends_a_search = isinstance(around.node, LOOPS) and isinstance(last.node, ast.Return)
        cost = 1.5 + height + depth / 2 - ends_a_search
        yield Edit(cost, start, end, rest + moved, POSITION, first.line, height + 1)
        yield Edit(cost + 2, start, end, moved + rest, POSITION, first.line, 2 * height + 1)
