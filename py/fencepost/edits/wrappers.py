"""An expression with something done to it: converted, sliced, or one more or less."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import pairwise

from .edit import ARITHMETIC, CALL, ITEMS, RESULT, TYPE, VALUE, Edit, Kind
from .listing import Place
from .material import Material, is_value, role_of
from .precedence import ATOM, CHOICE, COMPARE, SIGN, SUM
from .shapes import COLLECTIONS, NUMBERS, SEQUENCES, called, item, outer

Wrapper = tuple[str, Kind, float, int]
"""A form with `{}` for the expression, its kind, its cost, and how tightly the result binds."""
_SURCHARGES = {
    "Return": 0,
    "iter": 0.5,
    "slice": 0.5,
    "test": 2,
    "Attribute": 2.5,
    "Subscript": 2.5,
}
_UNDONE = {"{} + 1": "-1", "{} - 1": "+1"}
"""`n + 1 - 1` is better written as `n`, which is another edit's change."""


def wrapped(place: Place, material: Material) -> Iterator[Edit]:
    node = place.node
    if not is_value(place) or isinstance(place.parent, ast.Expr) or material.is_undefined(place):
        return
    if isinstance(node, (ast.Constant, ast.Lambda)) or material.shape(node) == "bool":
        return
    extra = _SURCHARGES.get(role_of(place), 1)
    extra += 0.5 * (not material.shape(node))
    extra += isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)
    for form, kind, cost, binds in _wrappers(place, material):
        if _UNDONE.get(form) == place.text.replace(" ", "")[-2:]:
            continue
        inner = place.operand(
            ATOM if form.startswith(("{}[", "{}.", "-")) else SUM if binds < ATOM else CHOICE
        )
        yield place.becomes(form.format(inner), kind, cost + extra, binds)


def _wrappers(place: Place, material: Material) -> Iterator[Wrapper]:
    shape, role, parent = material.shape(place.node), role_of(place), place.parent
    kind = outer(shape)
    siblings = [material.shape(n) for n in ast.iter_child_nodes(parent) if n is not place.node]
    if isinstance(parent, (ast.BinOp, ast.AugAssign)) and isinstance(parent.op, ast.Add):
        for sibling in map(outer, siblings):
            form = {"list": "[{}]", "tuple": "({},)", "str": "str({})"}.get(sibling)
            if form:
                yield form, TYPE, 1 if sibling != kind else 3.5, ATOM
        yield "[{}]", TYPE, 4, ATOM
    elif role in ("Return", "Assign"):
        yield "[{}]", TYPE, 5, ATOM
    if isinstance(parent, ast.Call) and called(parent) == "range":  # off by one
        yield from ((f"{{}} {sign} 1", ARITHMETIC, 1.5, SUM) for sign in "+-")
    if kind in (*NUMBERS, ""):
        yield from _of_number(kind, role)
    if kind == "str":
        is_typed = isinstance(place.node, ast.Call) and called(place.node) == "input"
        yield from (
            (f"{name}({{}})", TYPE, 0.5 if is_typed else 4, ATOM) for name in ("int", "float")
        )
        yield from (
            (f"{{}}.{name}()", CALL, 4.5, ATOM) for name in ("lower", "strip", "upper", "split")
        )
    if kind in ("list", "dict", "set") and role in ("Assign", "args"):
        yield "{}.copy()", VALUE, 3 if role == "Assign" else 5, ATOM
    if kind == "list" and role == "iter" and isinstance(place.node, ast.Name):
        yield "{}.copy()", VALUE, 2, ATOM  # the loop may change the list that it goes through
    if kind == "list" and role == "Return":  # what is left over
        others = [name for name in material.named(place, "list") if name != place.text]
        for rest in (*others, *map(" + ".join, pairwise(others)), *material.own_call):
            yield f"{{}} + {rest}", RESULT, 4.5, SUM
    if kind == "dict":
        yield from ((f"{{}}.{name}()", ITEMS, 3, ATOM) for name in ("items", "values"))
    if kind in (*COLLECTIONS, "range", "enumerate", ""):
        yield from _of_collection(shape, role, material)
    if kind in (*SEQUENCES, "range", ""):
        yield from _of_sequence(shape, place, material)
    if kind in ("int", "") and isinstance(place.node, ast.Name):
        for name in material.named(
            place, *SEQUENCES
        ):  # a position taken for the item, or the reverse
            yield f"{name}[{{}}]", ITEMS, 4, ATOM
            yield f"{name}.index({{}})", ITEMS, 5.5, ATOM


def _of_number(kind: str, role: str) -> Iterator[Wrapper]:
    yield from ((f"{{}} {sign} 1", ARITHMETIC, 3.5, SUM) for sign in "+-")
    yield "-{}", ARITHMETIC, 6, SIGN
    yield "abs({})", ARITHMETIC, 6, ATOM
    if role == "iter":
        yield "range({})", ITEMS, 1, ATOM
    if role == "Return":
        yield from ((f"{{}} {test}", RESULT, 4, COMPARE) for test in ("== 1", "> 0"))
        yield from ((f"{name}({{}})", TYPE, 4.5, ATOM) for name in ("int", "str", "bool", "round"))
    elif kind == "float":
        yield "int({})", TYPE, 4, ATOM


def _of_collection(shape: str, role: str, material: Material) -> Iterator[Wrapper]:
    needed_as_is = outer(shape) == "list" and role not in ("iter", "Assign")
    yield "list({})", TYPE, 6 if needed_as_is else 3, ATOM
    yield "len({})", VALUE, 4.5, ATOM
    if role == "Return":
        yield "tuple({})", TYPE, 4, ATOM
        yield '"".join({})', TYPE, 4 if item(shape) == "str" else 7, ATOM
    if role == "iter":
        yield from ((form, ITEMS, 3, ATOM) for form in ("range(len({}))", "enumerate({})"))
    if material.may_sort and role in ("Return", "iter", "Assign"):
        yield from ((form, ITEMS, 4.5, ATOM) for form in ("sorted({})", "sorted({}, reverse=True)"))


def _of_sequence(shape: str, place: Place, material: Material) -> Iterator[Wrapper]:
    role = role_of(place)
    holds_fields = outer(shape) == "tuple" and item(shape) not in ("tuple", "list")
    yield from ((f"{{}}[{index}]", ITEMS, 2.5 if holds_fields else 5, ATOM) for index in (0, 1))
    yield "{}[-1]", ITEMS, 5.5, ATOM
    yield "{}[::-1]", ITEMS, 3 if role in ("Return", "iter") else 5.5, ATOM
    yield from ((form, ITEMS, 5, ATOM) for form in ("{}[1:]", "{}[:-1]"))
    for name in material.named(place, "int"):
        is_limit = name in material.scope.parameters and role == "Return"
        yield f"{{}}[:{name}]", ITEMS, 2.5 if is_limit else 5, ATOM
        yield f"{{}}[{name}]", ITEMS, 5.5, ATOM
        yield f"{{}}[{name} + 1:]", ITEMS, 6.5, ATOM
