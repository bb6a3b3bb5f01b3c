"""One change made in several places at once, since no one of them helps alone."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import permutations, product

from .calls import other_calls
from .edit import ASSIGNMENT, ITEMS, Edit
from .listing import Place
from .material import Material


def together(place: Place, material: Material) -> Iterator[Edit]:
    if isinstance(place.node, ast.Call):
        yield from _in_each_copy(place, material)
    elif isinstance(place.node, ast.stmt):
        yield from _other_fields(place)
        yield from _exchange(place)


def _in_each_copy(place: Place, material: Material) -> Iterator[Edit]:
    """As where `max(people)` stands twice, and both need a `key`."""
    copies = [other for other in place.scope.places if other.text == place.text]
    copies = [other for other in copies if isinstance(other.node, ast.Call)]
    if copies[1:] and copies[0] is place:
        for edit in other_calls(place, material):
            shifts = (other.start - place.start for other in copies)
            spans = [(edit.start + shift, edit.end + shift) for shift in shifts]
            yield place.listing.at_each(spans, edit._replace(cost=edit.cost + 0.5))


def _other_fields(place: Place) -> Iterator[Edit]:
    """Each `[0]` or `[1]` becomes the other, or goes: in one line, or in all that one name gets."""
    fields = [each for each in place.scope.places if isinstance(each.node, ast.Subscript)]
    groups = [[each for each in fields if each.line == place.line]]
    if target := _target(place.node):
        groups.append([e for e in fields if e.field == "value" and _target(e.parent) == target])
    for group, (field, other) in product(groups, permutations(("[0]", "[1]"))):
        ends = [each.end for each in group if each.text.endswith(field)]
        for text in (other, "") if ends[1:] else ():
            spans = [(end - len(field), end) for end in ends]
            yield place.listing.at_each(spans, Edit(2, 0, 0, text, ITEMS, place.line))


def _target(node: ast.AST) -> str:
    match node:
        case ast.Assign([ast.Name(name)]):
            return name
    return ""


def _exchange(place: Place) -> Iterator[Edit]:
    """`a = b` and then `b = a` loses a value."""
    assert isinstance(place.node, ast.stmt)
    match place.block[place.block.index(place.node) :]:
        case [ast.Assign([one], other), ast.Assign([second], last) as following, *_]:
            a, b, c, d = (place.listing[node].text for node in (one, other, second, last))
            if (a, b) == (d, c):
                end = place.listing[following].end
                yield Edit(0, place.start, end, f"{a}, {b} = {b}, {a}", ASSIGNMENT, place.line, 2)
