"""Changes to one expression that keep most of it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import pairwise

from .edit import (
    ARITHMETIC,
    COMPARISON,
    CONDITION,
    CONSTANT,
    ITEMS,
    RESULT,
    SPECIAL_CASE,
    TYPE,
    VALUE,
    Edit,
    Kind,
)
from .listing import Place
from .material import WORDS, Material, is_value, likeness, role_of
from .precedence import AND, CHOICE, NOT, OR, binding, enclosed
from .shapes import COLLECTIONS, NUMBERS, alike, outer
from .slips import operators, reduced_to, with_operator

_ORDERINGS = ("<", "<=", ">", ">=", "==", "!=")
_RARER_OPERATORS = {
    **dict.fromkeys(_ORDERINGS, _ORDERINGS),
    "==": (*_ORDERINGS, "in"),
    "!=": (*_ORDERINGS, "not in"),
    "in": ("==",),
    "not in": ("!=",),
    "is": ("==",),
    "is not": ("!=",),
    "+": ("*",),
    "*": ("**", "/"),
    "/": ("%", "*"),
    "//": ("%",),
    "^": ("**",),
}
_EMPTY = {"list": "[]", "tuple": "()", "str": '""', "dict": "{}", "set": "set()"}


def reshaped(place: Place, material: Material) -> Iterator[Edit]:
    """Another operator, order or bracket, or only a part of it."""
    node, listing = place.node, place.listing
    for left, symbol, kind in operators(place):
        others = _RARER_OPERATORS.get(symbol, ())
        cost = 3.5 if len(others) > 2 or kind is ARITHMETIC else 2
        if isinstance(node, ast.Compare) and symbol.endswith("in"):
            cost += 4 * (not alike(material.shape(node.left), material.shape(node.comparators[0])))
        yield from (with_operator(left, other, kind, cost) for other in others if other != symbol)
    if not is_value(place):
        return
    match node:
        case ast.BinOp():
            yield from _other_groupings(place, node, material)
        case ast.List() | ast.Tuple():
            yield from _other_displays(place, node)
        case ast.Dict(keys=[]):
            yield from (place.becomes(_EMPTY[other], TYPE, 3) for other in ("list", "set"))
        case ast.Subscript(value=whole, slice=index):
            yield reduced_to(place, whole, ITEMS, 3.5)
            if isinstance(index, ast.Slice):
                yield from _other_slices(listing[index], index)
            else:
                yield reduced_to(place, index, ITEMS, 4.5)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield reduced_to(place, operand, ARITHMETIC, 3.5)
        case ast.IfExp(body=chosen, orelse=otherwise):
            yield from (reduced_to(place, part, CONDITION, 3) for part in (chosen, otherwise))
        case ast.Compare():
            yield from _other_comparisons(place, node, material)
        case ast.BoolOp():
            yield from _other_joints(place, node)
    if role_of(place) == "test" and not isinstance(node, (ast.Compare, ast.UnaryOp)):
        yield place.becomes(f"not {place.operand(NOT)}", CONDITION, 3.5, NOT)


def _other_groupings(place: Place, node: ast.BinOp, material: Material) -> Iterator[Edit]:
    listing = place.listing
    left, right = listing[node.left], listing[node.right]
    is_sum = isinstance(node.op, ast.Add) and material.shape(node) in NUMBERS
    if not is_sum and not isinstance(node.op, ast.Mult):
        yield _swapped(left, right, ARITHMETIC)
    forgotten = []
    if isinstance(node.left, ast.BinOp):
        forgotten.append((listing[node.left.right].start, right.end))
        if not is_sum and isinstance(node.op, ast.Add):
            yield _swapped(listing[node.left.left], right, ARITHMETIC)
    if isinstance(node.right, ast.BinOp):
        forgotten.append((left.start, listing[node.right.left].end))
    for start, end in forgotten:
        yield Edit(4, start, end, f"({listing.source[start:end]})", ARITHMETIC, place.line)


def _other_displays(place: Place, node: ast.List | ast.Tuple) -> Iterator[Edit]:
    items = [place.listing[each] for each in node.elts]
    inside = ", ".join(each.text for each in items)
    as_tuple = f"({inside}{',' * (len(items) == 1)})"
    yield place.becomes(as_tuple if isinstance(node, ast.List) else f"[{inside}]", TYPE, 2.5)
    if len(items) == 1:
        yield reduced_to(place, node.elts[0], TYPE, 3)
    yield from (_swapped(one, other, ITEMS) for one, other in pairwise(items[:4]))
    if items and isinstance(place.parent, ast.Assign):
        yield place.becomes("[]", CONSTANT, 3)


def _other_joints(place: Place, node: ast.BoolOp) -> Iterator[Edit]:
    listing = place.listing
    first, *rest = node.values
    if isinstance(first, ast.Compare):  # as in `x == 1 or 2`
        asked = listing.source[listing[first.left].start : listing[first.comparators[0]].start]
        bare = (listing[each] for each in rest if not isinstance(each, (ast.Compare, ast.BoolOp)))
        yield from (each.becomes(asked + each.text, CONDITION, 2) for each in bare)
    # The test that guards the others may come too late.
    *earlier, last = (listing[value].operand(binding(node)) for value in node.values)
    word = " and " if isinstance(node.op, ast.And) else " or "
    yield place.becomes(word.join([last, *earlier]), CONDITION, 2.9, binding(node))


def _swapped(one: Place, other: Place, kind: Kind) -> Edit:
    between = one.listing.source[one.end : other.start]
    return Edit(4, one.start, other.end, other.text + between + one.text, kind, one.line)


def _other_slices(place: Place, node: ast.Slice) -> Iterator[Edit]:
    lower, upper, step = (
        place.listing[part].text if part else "" for part in (node.lower, node.upper, node.step)
    )
    for other in (f"{upper}:{lower}", f"{lower}:", f":{upper}", f"-{upper}:", lower or upper):
        if other and not step:
            yield place.becomes(other, ITEMS, 4)


def _other_comparisons(place: Place, node: ast.Compare, material: Material) -> Iterator[Edit]:
    left, right = place.listing[node.left], place.listing[node.comparators[0]]
    between = place.listing.source[left.end : right.start]
    if len(node.ops) > 1:
        yield Edit(4, left.start, right.start, "", COMPARISON, place.line)
        yield Edit(4, right.end, place.end, "", COMPARISON, place.line)
        return
    if right.text in (*_EMPTY.values(), "None", "False", "0"):
        is_equal = isinstance(node.ops[0], (ast.Eq, ast.Is))
        cost = 4 if right.text == "0" else 1.5
        yield place.becomes("not " * is_equal + left.operand(NOT), CONDITION, cost, NOT)
    if isinstance(node.ops[0], (ast.In, ast.NotIn)):
        yield _swapped(left, right, COMPARISON)
        return
    shapes = {outer(material.shape(side.node)) for side in (left, right)}
    both = ["{}.lower()", "len({})", "int({})"] if shapes == {"str"} else []
    both += ["{}[0]", "{}[1]", "len({})"] if shapes <= {"list", "tuple", ""} else []
    for form in both:
        text = form.format(left.operand()) + between + form.format(right.operand())
        yield Edit(3, left.start, right.end, text, COMPARISON, place.line)


def guarded(place: Place, material: Material) -> Iterator[Edit]:
    """A test or a result that also allows for an empty input."""
    role = role_of(place)
    if not is_value(place) or isinstance(place.parent, (ast.BoolOp, ast.UnaryOp)):
        return
    for bound in dict.fromkeys(_index_bounds(place)) if role == "test" else ():
        yield place.becomes(f"{bound} and {place.operand(AND)}", CONDITION, 4.5, AND)
    for empty, filled in material.guards:
        if role == "test":
            yield place.becomes(
                f"{empty.text} or {place.operand(OR)}", SPECIAL_CASE, 3 + empty.cost, OR
            )
            yield place.becomes(
                f"{filled.text} and {place.operand(AND)}", SPECIAL_CASE, 3 + empty.cost, AND
            )
        elif role in ("Return", "Assign") and not isinstance(place.node, (ast.Constant, ast.IfExp)):
            nothing = _EMPTY.get(outer(material.shape(place.node)), "0")
            choice = f"{place.operand(OR)} if {filled.text} else {nothing}"
            yield place.becomes(choice, SPECIAL_CASE, 5 + empty.cost, CHOICE)


def _index_bounds(place: Place) -> Iterator[str]:
    """Tests that keep each index in it within its list."""
    for node in ast.walk(place.node):
        match node:
            case ast.Subscript(ast.Name(), ast.BinOp(ast.Name(index), ast.Sub(), ast.Constant(1))):
                yield f"{index} > 0"
            case ast.Subscript(ast.Name(items), ast.Name() | ast.BinOp(op=ast.Add()) as position):
                yield f"{ast.unparse(position)} < len({items})"


def replaced(place: Place, material: Material) -> Iterator[Edit]:
    """Another expression altogether, or a further test beside it."""
    role = role_of(place)
    if not is_value(place) or role in ("Expr", "Attribute", "Subscript", "UnaryOp"):
        return
    text, shape = place.text, material.shape(place.node)
    words = set(WORDS.findall(text))
    kind = {"Return": RESULT, "test": CONDITION, "iter": ITEMS}.get(role, VALUE)
    base = {"Return": 3, "test": 4, "iter": 4, "Assign": 4.5}.get(role, 5.5)
    if isinstance(place.node, ast.Constant) and kind is VALUE:
        kind, base = CONSTANT, 4.5
    for piece, its_words in material.pieces(place):
        is_test = piece.role == "test" or piece.shape == "bool"
        if role == "test":
            fits = is_test and piece.text not in ("True", "False")
        elif role == "iter":
            fits = outer(piece.shape) in (*COLLECTIONS, "range", "enumerate", "")
        else:
            fits = alike(shape, piece.shape) and (shape == "bool" or not is_test)
        if piece.text == text or not (fits or role == "Return"):
            continue
        cost = base + piece.cost + (piece.role != role) + 1.5 * (not fits)
        cost -= 2 * likeness(words, its_words)
        yield place.becomes(piece.text, kind, cost, piece.binds)
        if role == "test" and not isinstance(place.parent, ast.BoolOp):
            for word, binds in (("and", AND), ("or", OR)):
                both = f"{place.operand(binds)} {word} {enclosed(piece.text, piece.binds, binds)}"
                yield place.becomes(both, CONDITION, 6 + piece.cost, binds)
