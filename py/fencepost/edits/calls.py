"""Changes to a call: another function or method, other arguments, or no call."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .edit import CALL, ITEMS, Edit
from .listing import Place
from .material import Material, is_value
from .shapes import called, item, outer
from .slips import reduced_to

_CONFUSED = (
    ("append", "extend", "add", "remove"),
    ("remove", "pop"),
    ("sort", "reverse"),
    ("index", "count", "find"),
    ("keys", "values", "items"),
    ("lower", "upper"),
    ("startswith", "endswith"),
    ("strip", "lstrip", "rstrip"),
    ("list", "tuple", "set"),
    ("int", "float", "round", "str"),
    ("len", "sum", "max"),
    ("range", "enumerate"),
    ("floor", "ceil"),
)
_ORDERING = ("sort", "sorted", "min", "max")


def other_calls(place: Place, material: Material) -> Iterator[Edit]:
    node, listing = place.node, place.listing
    if isinstance(node, ast.Attribute) and is_value(place):
        if (
            any(hasattr(kind, node.attr) for kind in (list, str, dict))
            or node.attr in material.top_level
        ):
            yield place.becomes(place.text + "()", CALL, 1)
    elif isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
        if not material.shape(node.value):
            yield place.becomes(f"{listing[node.value].text}({listing[node.slice].text})", CALL, 2)
        elif outer(material.shape(node.value)) == "list" and place.field == "args":
            taken = f"{listing[node.value].operand()}.pop({listing[node.slice].text})"
            yield place.becomes(taken, CALL, 4)
    elif isinstance(node, ast.Call):
        yield from _changed_call(place, node, material)
    elif place.field != "func" and any(scope.name == place.text for scope in listing.scopes):
        yield place.becomes(f"{place.text}({', '.join(place.scope.parameters)})", CALL, 1)


def _changed_call(place: Place, node: ast.Call, material: Material) -> Iterator[Edit]:
    listing = place.listing
    name, function = called(node), listing[node.func]
    given: list[ast.expr | ast.keyword] = [*node.args, *node.keywords]
    arguments = [listing.source[slice(*listing.span(each))] for each in given]

    def taking(*others: str, cost: float) -> Edit:
        return place.becomes(f"{function.operand()}({', '.join(others)})", CALL, cost)

    for other in (other for group in _CONFUSED if name in group for other in group):
        if other != name and (other != "sort" or material.may_sort):
            yield Edit(3.5, function.end - len(name), function.end, other, CALL, place.line)
    if len(node.args) == 1 and material.shape(node.func):
        yield place.becomes(f"{function.text}[{arguments[0]}]", ITEMS, 1)
    if node.args and not isinstance(place.parent, ast.Expr):
        yield reduced_to(place, node.args[0], CALL, 3.5)
    if isinstance(node.func, ast.Attribute):
        yield from _instead_of_method(place, node.func, arguments)
    for index in range(len(arguments)):
        yield taking(*arguments[:index], *arguments[index + 1 :], cost=4.5)
        if 0 < index < len(node.args):
            swapped = arguments[index], arguments[index - 1]
            yield taking(*arguments[: index - 1], *swapped, *arguments[index + 1 :], cost=3.5)
    if name in material.top_level and not node.keywords:
        for variable in place.names():
            yield from (taking(*arguments, variable, cost=5), taking(variable, *arguments, cost=5))
    for cost, others in _other_options(place, node, arguments, material):
        yield taking(*others, cost=cost)
    if name == "list" and material.may_sort:
        yield function.becomes("sorted", CALL, 3)
    if name == "set" and arguments:  # a set forgets the order
        yield function.becomes("dict.fromkeys", CALL, 3)


def _other_options(
    place: Place, node: ast.Call, arguments: list[str], material: Material
) -> Iterator[tuple[float, list[str]]]:
    """Arguments of built-in functions that beginners leave out, each with its cost."""
    name = called(node)
    if name == "range" and len(arguments) == 1:
        yield 4, ["1", *arguments]
        yield 4, ["1", f"{arguments[0]} + 1"]
        yield 4.5, [f"{arguments[0]} - 1", "-1", "-1"]
        yield from ((5.5, [f"{each} + 1", *arguments]) for each in material.named(place, "int"))
    elif name == "range" and len(arguments) == 2:
        yield 4, [*arguments, "-1"]
    elif name == "pop" and not arguments:
        yield 3, ["0"]
    elif name == "print":
        yield from ((5, [*arguments, option]) for option in ('end=""', 'end=" "', 'sep=""'))
    elif name in _ORDERING:
        kept = [each for each in arguments if not each.startswith(("key", "reverse", "lambda"))]
        keys = [each for each in arguments if each.startswith("key")]
        keys = keys or [f"key={each}" for each in arguments if each.startswith("lambda")] or [""]
        subjects = [node.func.value] if isinstance(node.func, ast.Attribute) else node.args[:1]
        if all(outer(item(material.shape(each))) in ("tuple", "list", "") for each in subjects):
            keys += [f"key=lambda item: item[{index}]" for index in (1, 0)]
        for rank, key in enumerate(keys):
            for order in ("", "reverse=True") if name.startswith("sort") else ("",):
                yield 1.5 + rank / 2, [*kept, *filter(None, (key, order))]


def _instead_of_method(place: Place, method: ast.Attribute, arguments: list[str]) -> Iterator[Edit]:
    """A method that changes a list gives None, where the changed list was expected."""
    subject = place.listing[method.value].operand()
    if isinstance(place.parent, ast.Expr):
        if method.attr == "append" and arguments:
            yield place.becomes(f"{subject}.insert(0, {arguments[0]})", ITEMS, 4)
        elif method.attr == "insert" and arguments:
            yield place.becomes(f"{subject}.append({arguments[-1]})", ITEMS, 3)
        return
    yield reduced_to(place, method.value, CALL, 3.5)
    if method.attr == "sort":
        yield place.becomes(f"sorted({', '.join([subject, *arguments])})", CALL, 1)
    elif method.attr == "reverse":
        yield place.becomes(f"{subject}[::-1]", CALL, 1)
    elif method.attr == "append" and arguments:
        yield place.becomes(f"{subject} + [{arguments[0]}]", CALL, 3, 0)
