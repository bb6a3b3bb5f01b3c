"""Changes to what one statement does."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .edit import ASSIGNMENT, FLOW, REMOVAL, RESULT, Edit
from .listing import Place
from .material import WORDS, Material
from .shapes import called
from .slips import removal


def restated(place: Place, material: Material) -> Iterator[Edit]:
    node, listing = place.node, place.listing
    in_function = isinstance(place.scope.node, ast.FunctionDef)
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[_, *_] as shown)):
            if in_function:
                yield place.becomes(f"return {listing[shown[-1]].text}", RESULT, 1.5)
        case ast.Expr(value=ast.Compare(left=target, ops=[ast.Eq()], comparators=[value])):
            yield place.becomes(f"{listing[target].text} = {listing[value].text}", ASSIGNMENT, 0.5)
        case ast.Expr(value=value):
            is_done_in_place = material.shape(value) == "NoneType"
            if in_function and not is_done_in_place:
                yield place.becomes(f"return {place.text}", RESULT, 2)
            for name in dict.fromkeys(WORDS.findall(place.text)):
                if name in place.scope.variables and not is_done_in_place:
                    yield place.becomes(f"{name} = {place.text}", ASSIGNMENT, 2)
            match value:
                case ast.Call(ast.Attribute(owner, "append" | "extend"), [argument]):
                    subject, added = listing[owner].text, listing[argument].text
                    yield place.becomes(f"{subject} += ({added},)", ASSIGNMENT, 4)
                    yield place.becomes(f"{subject} = {added}", ASSIGNMENT, 5.5)
        case ast.Assign(targets=[target], value=value):
            stored, given = listing[target].text, listing[value].text
            if isinstance(value, ast.Call):
                yield place.becomes(
                    given, ASSIGNMENT, 0.5 if material.shape(value) == "NoneType" else 5
                )
            if place.loop:
                yield place.becomes(f"{stored} += {given}", ASSIGNMENT, 3.5)
                yield place.becomes(f"{stored}.append({given})", ASSIGNMENT, 5)
            if isinstance(value, ast.Name):
                yield place.becomes(f"{given} = {stored}", ASSIGNMENT, 4)
            if in_function:
                yield place.becomes(f"return {given}", RESULT, 4.5)
        case ast.AugAssign(target=target, value=value):
            yield place.becomes(f"{listing[target].text} = {listing[value].text}", ASSIGNMENT, 4)
        case ast.Return(value=result):
            yield from _other_returns(place, result, material)
        case ast.If() | ast.While():
            yield from _other_keywords(place, node)
    if isinstance(node, (ast.If, ast.For, ast.While)) and place.height <= 3 and not place.is_elif:
        yield removal(place, 2 + place.height / 2)
    is_simple = isinstance(node, (ast.Pass, ast.Expr, ast.Assign, ast.AugAssign, ast.Return))
    if is_simple and place.loop and isinstance(place.parent, ast.If) and place.block[-1] is node:
        yield from (place.becomes(word, FLOW, 4.5) for word in ("break", "continue"))
    if in_function and isinstance(node, (ast.Pass, ast.Break, ast.Continue)):
        for piece, _ in material.pieces(place):
            yield place.becomes(
                f"return {piece.text}", RESULT, 4.5 + piece.cost - (piece.role == "Return")
            )


def _other_returns(place: Place, result: ast.expr | None, material: Material) -> Iterator[Edit]:
    if result is None:
        for piece, _ in material.pieces(place):
            yield place.becomes(
                f"return {piece.text}", RESULT, 3.5 + piece.cost - (piece.role == "Return")
            )
        return
    given = place.listing[result].text
    yield place.becomes(f"print({given})", RESULT, 3 if "print" in material.reference.calls else 9)
    if isinstance(result, ast.Call):
        if called(result).endswith(("Error", "Exception")):
            yield place.becomes(f"raise {given}", FLOW, 1)
        elif isinstance(result.func, ast.Attribute) and material.shape(result) == "NoneType":
            subject = place.listing[result.func.value].text
            both = f"{given}{place.listing.newline}{place.indent}return {subject}"
            yield place.becomes(both, RESULT, 2)._replace(size=2)
            yield place.becomes(given, RESULT, 2)


def _other_keywords(place: Place, node: ast.If | ast.While) -> Iterator[Edit]:
    def starting_with(word: str, cost: float) -> Edit:
        old = "while" if isinstance(node, ast.While) else "elif" if place.is_elif else "if"
        return Edit(cost, place.start, place.start + len(old), word, FLOW, place.line)

    if isinstance(node, ast.While):
        yield starting_with("if", 4.5)
        return
    if place.is_elif:
        yield starting_with("if", 4)
        if not node.orelse:
            colon = place.listing.source.index(":", place.listing[node.test].end)
            yield Edit(2.5, place.start, colon, "else", FLOW, place.line)
    else:
        index = place.block.index(node)
        if index and isinstance(place.block[index - 1], ast.If):
            yield starting_with("elif", 3.5)
        if not node.orelse:
            yield starting_with("while", 4.5)
    if node.orelse and (otherwise := place.listing.places.get(node.orelse[-1])):
        first = place.listing.starts[node.body[-1].end_lineno or 0]
        size = otherwise.height + (not otherwise.is_elif)
        yield Edit(2 + size / 2, first, otherwise.rows[1], "", REMOVAL, otherwise.line, size)
