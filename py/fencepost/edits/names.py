"""Changes to a name: another variable, function or attribute, or a missing import."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise

from .edit import ADDITION, NAME, Edit
from .listing import Place
from .material import Material
from .shapes import alike

_METHODS = sorted({name for kind in (list, str, dict, set) for name in dir(kind) if name[0] != "_"})
_BUILT_IN = sorted(name for name in dir(builtins) if name[0] != "_")


def other_names(place: Place, material: Material) -> Iterator[Edit]:
    node = place.node
    if isinstance(node, ast.Attribute):
        yield from _other_attributes(place, node, material)
    elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        yield from _other_headers(place, node, material)
    elif isinstance(node, ast.Name) and material.is_undefined(place):
        yield from _defined(place, node.id, material)
    elif isinstance(node, ast.Name) and place.field == "func":
        if node.id in material.top_level:
            functions = (scope.name for scope in place.listing.scopes[1:] if scope.name != node.id)
            yield from (place.becomes(name, NAME, 3) for name in functions)
    elif isinstance(node, ast.Name):
        is_read, shape = isinstance(node.ctx, ast.Load), material.shape(node)
        # `list` or `max` with no call after it is nearly always a variable that was never made.
        is_stray = node.id not in (*place.names(), *material.top_level) and is_read
        for name in place.names() if is_read else place.scope.variables:
            if name != node.id:
                cost = 2 if is_stray else 3.5 if alike(shape, material.shapes.get(name, "")) else 5
                yield place.becomes(
                    name, NAME, cost + (not is_read) - isinstance(place.parent, ast.Return)
                )
        if "." in place.scope.name and place.scope.parameters:
            yield place.becomes(f"{place.scope.parameters[0]}.{node.id}", NAME, 3)
        if not is_read and isinstance(place.parent, ast.For):
            yield from _renamed_to_undefined(place, place.start, place.end, material)
            if node.id in place.scope.parameters:
                yield _everywhere(place, node.id, f"each_{node.id}", place.above, 4)


def _defined(place: Place, missing: str, material: Material) -> Iterator[Edit]:
    scope, listing = place.scope, place.listing
    known = material.top_level if place.field == "func" else place.names()
    close = get_close_matches(missing, [*known, *material.top_level, *_BUILT_IN], 2)
    for name in dict.fromkeys([*close, *known]):
        cost = 0.5 if name in close[:1] else 1.5
        yield place.becomes(name, NAME, cost + 0.5)
        yield _everywhere(place, missing, name, None, cost)
    if "." in scope.name and scope.parameters:
        yield place.becomes(f"{scope.parameters[0]}.{missing}", NAME, 0.5)
    imports = [ast.unparse(statement) for statement in material.reference.imports]
    imports = [line for line in imports if missing in re.findall(r"\w+", line)]
    for line in imports or [f"import {missing}"] * (missing in sys.stdlib_module_names):
        yield Edit(1, 0, 0, line + listing.newline, ADDITION, place.line, 1)


def _everywhere(place: Place, old: str, new: str, within: Place | None, cost: float) -> Edit:
    """The same change to each use of a name in the function, or in one statement of it."""
    uses = [p for p in place.scope.places if isinstance(p.node, ast.Name) and p.node.id == old]
    uses = [p for p in uses if not within or within.start <= p.start < within.end]
    spans = ((use.start, use.end) for use in uses)
    return place.listing.at_each(spans, Edit(cost, 0, 0, new, NAME, place.line))


def _renamed_to_undefined(place: Place, start: int, end: int, material: Material) -> Iterator[Edit]:
    for name in dict.fromkeys(p.text for p in material.scope.places if material.is_undefined(p)):
        yield Edit(1, start, end, name, NAME, place.line)


def _other_attributes(place: Place, node: ast.Attribute, material: Material) -> Iterator[Edit]:
    used = [other.attr for other in place.listing.places if isinstance(other, ast.Attribute)]
    others = [
        name for name in dict.fromkeys([*used, *material.reference.attributes]) if name != node.attr
    ]
    is_method = node.attr in _METHODS
    close = [] if is_method else get_close_matches(node.attr, [*others, *_METHODS], 2)
    for name in dict.fromkeys(
        [*close, *(name for name in others if (name in _METHODS) == is_method)]
    ):
        yield Edit(
            2 if name in close else 4.5,
            place.end - len(node.attr),
            place.end,
            name,
            NAME,
            place.line,
        )
    if isinstance(node.value, ast.Name) and node.attr in place.scope.variables:
        yield place.becomes(node.attr, NAME, 3.5)


def _other_headers(
    place: Place, node: ast.FunctionDef | ast.ClassDef, material: Material
) -> Iterator[Edit]:
    listing = place.listing
    start = listing.source.find(
        node.name, place.start + len("def " if isinstance(node, ast.FunctionDef) else "class ")
    )
    wanted = (part for name in material.reference.models for part in name.split("."))
    missing = [
        name
        for name in dict.fromkeys(wanted)
        if name.isidentifier() and name not in material.top_level
    ]
    for name in missing if start >= 0 else ():
        cost = 0.5 if get_close_matches(node.name, [name]) else 3
        yield Edit(cost, start, start + len(node.name), name, NAME, place.line)


def other_parameters(material: Material) -> Iterator[Edit]:
    """A parameter named as the body names it, two in the other order, or a forgotten `self`."""
    function, listing = material.scope.node, material.listing
    if not isinstance(function, ast.FunctionDef) or not material.scope.places:
        return
    header = listing[function]
    spans = [listing.span(argument) for argument in function.args.args]
    for argument, (start, _) in zip(function.args.args, spans, strict=True):
        is_used = any(place.text == argument.arg for place in material.scope.places)
        for edit in _renamed_to_undefined(header, start, start + len(argument.arg), material):
            yield edit._replace(cost=4 if is_used else -1)
    for one, other in pairwise(spans):
        text = f"{listing.source[slice(*other)]}, {listing.source[slice(*one)]}"
        yield Edit(3.5, one[0], other[1], text, NAME, header.line)
    if isinstance(header.parent, ast.ClassDef) and "self" not in material.scope.parameters:
        start = listing.source.index("(", header.start) + 1
        yield Edit(0, start, start, "self, " if spans else "self", NAME, header.line)
