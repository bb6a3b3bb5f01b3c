"""Statements that were left out: a last `return`, a check for empty input, or a step."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .edit import ADDITION, FLOW, RESULT, SPECIAL_CASE, Edit, Kind
from .listing import JUMPS, LOOPS, Place, is_docstring
from .material import WORDS, Material
from .shapes import NUMBERS, outer

_RESULTS_FOR_NOTHING = ("0", "[]", "False", "True", "None", '""', "()", "1", "-1", "{}")


def added_after(place: Place, code: str, kind: Kind, cost: float) -> Edit:
    end, text = place.rows[1], place.listing.written(code, place.indent)
    return Edit(cost, end, end, text, kind, place.line, code.count("\n") + 1)


def added_before(place: Place, code: str, kind: Kind, cost: float) -> Edit:
    start = place.rows[0]
    return added_after(place, code, kind, cost)._replace(start=start, end=start)


def is_first(place: Place) -> bool:
    return next(s for s in place.block if not is_docstring(s)) is place.node


def always_jumps(node: ast.stmt) -> bool:
    if isinstance(node, ast.If) and node.orelse:
        return always_jumps(node.body[-1]) and always_jumps(node.orelse[-1])
    return isinstance(node, JUMPS)


def endings(place: Place, material: Material) -> Iterator[Edit]:
    """What a function lacks at its start or its end."""
    node = place.node
    if not isinstance(node, ast.stmt) or not place.stands_alone:
        return
    if not isinstance(place.scope.node, ast.FunctionDef):
        return
    is_outermost = place.parent is place.scope.node
    if place.block[-1] is node and not always_jumps(node) and (is_outermost or not place.loop):
        for piece, _ in material.pieces(place, tuple(place.scope.variables)):
            cost = 2.5 + piece.cost - 1.5 * (piece.role == "Return") + 2 * (not is_outermost)
            yield added_after(place, f"return {piece.text}", RESULT, cost)
    if is_outermost and is_first(place):
        for empty, _ in material.guards:
            for rank, result in enumerate(_RESULTS_FOR_NOTHING):
                code = f"if {empty.text}:\n    return {result}"
                yield added_before(place, code, SPECIAL_CASE, 3.5 + empty.cost + min(rank, 5) / 3)


def steps(place: Place, material: Material) -> Iterator[Edit]:
    """A usual step before or after this statement."""
    node = place.node
    if not isinstance(node, ast.stmt) or not place.stands_alone:
        return
    if isinstance(node, LOOPS) or (is_first(place) and place.parent is place.scope.node):
        words = set(WORDS.findall(place.text))
        undefined = [
            p.text for p in place.scope.places if material.is_undefined(p) and p.field != "func"
        ]
        unset = [
            name for name in place.scope.variables if name in words and name not in place.names()
        ]
        for name in dict.fromkeys([*undefined, *unset]):
            for start in ("0", "[]", "-1", "False", '""'):
                yield added_before(
                    place, f"{name} = {start}", ADDITION, 4.5 + (start not in ("0", "[]"))
                )
            for parameter in place.scope.parameters if name in undefined else ():
                yield added_before(place, f"{name} = {parameter}", ADDITION, 4)
    if isinstance(node, ast.For) and not node.orelse and "break" in place.text:
        for name in material.named(place, "list"):  # for when the loop finds nothing
            for other in (other for other in place.names() if other != name):
                yield added_after(place, f"else:\n    {name}.append({other})", ADDITION, 5.5)
    if isinstance(node, (ast.Return, *LOOPS)) and not place.loop:
        for name in material.named(place, "list"):
            yield added_before(place, f"{name}.reverse()", ADDITION, 5.5)
            if material.may_sort:
                yield added_before(place, f"{name}.sort()", ADDITION, 6)
    if not place.loop or always_jumps(node) or place.block[-1] is not node:
        return
    if isinstance(place.parent, ast.If):
        yield added_after(place, "break", FLOW, 3.5)
    for name in place.names():
        shape = outer(material.shapes.get(name, ""))
        is_tested = isinstance(place.parent, ast.While) and name in WORDS.findall(
            place.listing[place.parent.test].text
        )
        if shape in NUMBERS:
            yield from (
                added_after(place, f"{name} {sign}= 1", ADDITION, 5.5 - 2 * is_tested)
                for sign in "+-"
            )
        elif shape == "list":
            for other in (other for other in place.names() if other != name):
                yield added_after(place, f"{name}.remove({other})", ADDITION, 6.5 - 2 * is_tested)
                yield added_after(place, f"{name}.append({other})", ADDITION, 6.5)
