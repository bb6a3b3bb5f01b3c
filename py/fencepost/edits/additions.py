"""Statements that were left out: a last `return`, a check for empty input, or a step."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import permutations

from .edit import ADDITION, FLOW, RESULT, SPECIAL_CASE, Edit, Kind
from .listing import JUMPS, LOOPS, Place, is_docstring
from .material import WORDS, Material
from .shapes import NUMBERS

_RESULTS_FOR_NOTHING = ("0", "[]", "False", "True", "None", '""', "()", "1", "-1", "{}")
_CHANGEABLE = (ast.List, ast.Dict, ast.Set, ast.Call)


def added_after(place: Place, code: str, kind: Kind, cost: float) -> Edit:
    """A `pass` is only there to be replaced."""
    (first, end), text = place.rows, place.listing.written(code, place.indent)
    start = first if isinstance(place.node, ast.Pass) else end
    return Edit(cost, start, end, text, kind, place.line, code.count("\n") + 1)


def added_before(place: Place, code: str, kind: Kind, cost: float) -> Edit:
    edit, start = added_after(place, code, kind, cost), place.rows[0]
    return edit if edit.start == start else edit._replace(start=start, end=start)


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
    if isinstance(place.node, ast.stmt) and place.stands_alone:
        for code, cost in _steps_before(place, material):
            yield added_before(place, code, ADDITION, cost)
        for code, cost in () if always_jumps(place.node) else _steps_after(place, material):
            yield added_after(place, code, FLOW if code == "break" else ADDITION, cost)


def _steps_before(place: Place, material: Material) -> Iterator[tuple[str, float]]:
    node, scope = place.node, place.scope
    opens_function = is_first(place) and place.parent is scope.node
    if opens_function:
        yield from ((code, 2.5) for code in _fresh_starts(place))
    if opens_function or isinstance(node, LOOPS):
        undefined = [p.text for p in scope.places if material.is_undefined(p) and p.field != "func"]
        unset = (scope.variables.keys() - place.names()).intersection(WORDS.findall(place.text))
        for name in dict.fromkeys([*undefined, *sorted(unset)]):
            yield from ((f"{name} = {start}", 4.5) for start in ("0", "[]"))
            yield from ((f"{name} = {start}", 5.5) for start in ("-1", "False", '""'))
            yield from ((f"{name} = {given}", 4) for given in scope.parameters if name in undefined)
    if isinstance(node, (ast.Return, *LOOPS)) and not place.loop:
        for name in material.named(place, "list"):
            yield f"{name}.reverse()", 5.5
            yield from [(f"{name}.sort()", 6)] * material.may_sort
    if isinstance(node, JUMPS) and place.loop:  # it leaves before the round's work is done
        yield from ((each.text, 4.5) for each in _updates(place.loop))


def _steps_after(place: Place, material: Material) -> Iterator[tuple[str, float]]:
    node, names = place.node, place.names()
    pairs = [
        (held, name) for held in material.named(place, "list") for name in names if name != held
    ]
    if isinstance(node, ast.For) and not node.orelse and "break" in place.text:
        yield from ((f"else:\n    {held}.append({name})", 5.5) for held, name in pairs)
    if not place.loop:
        return
    if isinstance(node, ast.If) and not node.orelse:
        yield from ((f"else:\n    {code}", 5) for code in _resets(place.loop))
    if place.block[-1] is not node:
        return
    if isinstance(place.parent, ast.If):
        yield "break", 3.5
        yield from ((f"return {again}", 6) for again in material.own_call)  # one pass is too few
        for name, other in permutations(names, 2):  # the best so far is not kept
            if material.shapes.get(name) == material.shapes.get(other):
                yield f"{name} = {other}", 5.5
        yield from ((code, 5) for code in _resets(place.loop))
    test = place.listing[place.parent.test].text if isinstance(place.parent, ast.While) else ""
    tested = WORDS.findall(test)
    for name in material.named(place, *NUMBERS):
        yield from ((f"{name} {sign}= 1", 5.5 - 2 * (name in tested)) for sign in "+-")
    for held, name in pairs:
        yield f"{held}.remove({name})", 6.5 - 2 * (held in tested)
        yield f"{held}.append({name})", 6.5


def _updates(loop: Place) -> Iterator[Place]:
    inside = (place for place in loop.scope.places if place.loop is loop)
    return (p for p in inside if isinstance(p.node, (ast.AugAssign, ast.Expr)) and p.height == 1)


def _resets(loop: Place) -> Iterator[str]:
    """The assignments before a loop, which it may have to make again."""
    for place in loop.scope.places:
        if isinstance(place.node, ast.Assign) and place.end < loop.start and place.height == 1:
            yield place.text


def _fresh_starts(first: Place) -> Iterator[str]:
    """Assignments for what is made once and then shared: a default, a global or a class's value."""
    function, listing = first.scope.node, first.listing
    if not isinstance(function, ast.FunctionDef):
        return
    for argument, default in zip(
        function.args.args[::-1], function.args.defaults[::-1], strict=False
    ):
        if isinstance(default, _CHANGEABLE):
            yield f"{argument.arg} = {argument.arg}.copy()"
    words = WORDS.findall(listing[function].text)
    for place in listing.scopes[0].places:
        node = place.node
        if (
            isinstance(node, ast.Assign)
            and isinstance(node.value, _CHANGEABLE)
            and place.height == 1
        ):
            if isinstance(place.parent, ast.ClassDef) and function.name == "__init__":
                yield f"self.{place.text}"
            elif listing[node.targets[0]].text in words:
                yield place.text
