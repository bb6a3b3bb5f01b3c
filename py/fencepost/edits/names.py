"""Changes to a name: another variable, function or attribute, a missing import, or call brackets."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from itertools import pairwise

from .edit import COMMON, LIKELY, OBVIOUS, UNCOMMON, Edit
from .kinds import ADDITION, CALL, CONSTANT, NAME, PARAMETERS
from .listing import SourceNode
from .shapes import alike
from .vocabulary import Vocabulary

_METHODS = sorted({name for kind in (list, str, dict, set) for name in dir(kind) if name[0] != "_"})
_BUILT_IN = sorted(name for name in dir(builtins) if name[0] != "_")


def other_names(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    match here.node:
        case ast.Name() if words.is_undefined(here):
            yield from _for_undefined(here, words)
        case ast.Name() if here.field != "func":
            yield from _other_variables(here, words)
        case ast.Attribute(attr=name):
            yield from _other_attributes(here, name, words)
        case ast.Constant(value=int()):  # an example's value, written into the code
            given = (name for name in words.variables(here, "int") if name in here.scope.parameters)
            yield from (here.becomes(name, CONSTANT, COMMON) for name in given)
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            start = here.listing.source.index(name, here.start + len("def "))
            for wanted in (each for each in words.subjects if each not in words.defined):
                cost = OBVIOUS if get_close_matches(name, [wanted]) else COMMON
                yield Edit(start, start + len(name), wanted, NAME, cost, here.line)


def other_parameters(words: Vocabulary) -> Iterator[Edit]:
    """An unused parameter named as the body names it, two in the other order, or a missing `self`."""
    scope, listing = words.scope, words.listing
    if not isinstance(scope.node, ast.FunctionDef):
        return
    header, arguments = listing[scope.node], scope.node.args.args
    edit = partial(Edit, kind=PARAMETERS, line=header.line)
    for argument in arguments:
        start, _ = listing.span(argument)
        if not any(each.text == argument.arg for each in scope.nodes):
            for name in words.undefined:
                yield edit(start, start + len(argument.arg), name, cost=OBVIOUS)
    for one, other in pairwise(arguments):
        text = f"{listing.text_of(other)}, {listing.text_of(one)}"
        yield edit(listing.span(one)[0], listing.span(other)[1], text, cost=UNCOMMON)
    if isinstance(header.parent, ast.ClassDef) and "self" not in scope.parameters:
        start = listing.source.index("(", header.start) + 1
        yield edit(start, start, "self, " if arguments else "self", cost=OBVIOUS)


def _for_undefined(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    missing, listing = here.text, here.listing
    known = words.defined if here.field == "func" else here.variables()
    close = get_close_matches(missing, [*known, *words.defined, *_BUILT_IN], 2)
    close += [f"self.{missing}"] * ("self" in here.scope.parameters)
    for name in dict.fromkeys([*close, *known]):
        edit = here.becomes(name, NAME, OBVIOUS if name in close else LIKELY)
        yield here.in_each_copy(edit)
    if missing in sys.stdlib_module_names:
        yield Edit(0, 0, f"import {missing}{listing.newline}", ADDITION, OBVIOUS, here.line, 1)


def _other_variables(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    # `list` or `max` with no call after it is nearly always a variable that was never made.
    is_stray = here.is_value and here.text not in (*here.variables(), *words.defined)
    for name in here.variables() if here.is_value else [*here.scope.variables, *words.undefined]:
        if is_stray or name in words.undefined:
            yield here.becomes(name, NAME, LIKELY)
        else:
            is_alike = alike(words.shape(here.node), words.shapes.get(name, ""))
            yield here.becomes(name, NAME, COMMON if is_alike and here.is_value else UNCOMMON)
    if "self" in here.scope.parameters and here.text != "self":
        yield here.becomes(f"self.{here.text}", NAME, LIKELY)
    if here.is_value and any(scope.name == here.text for scope in here.listing.scopes):
        yield here.becomes(f"{here.text}({', '.join(here.scope.parameters)})", CALL, LIKELY)


def _other_attributes(here: SourceNode, name: str, words: Vocabulary) -> Iterator[Edit]:
    is_method = name in _METHODS or name in words.defined
    if is_method and isinstance(here.parent, ast.Subscript) and here.above:
        index = here.listing.text_of(here.parent.slice)
        yield here.above.becomes(f"{here.text}({index})", CALL, OBVIOUS)
    elif is_method and here.is_value:
        yield here.becomes(f"{here.text}()", CALL, OBVIOUS)
    if name in _METHODS:
        return
    used = [node.attr for node in here.listing.nodes if isinstance(node, ast.Attribute)]
    known = [each for each in dict.fromkeys([*used, *_METHODS]) if each != name]
    for other in get_close_matches(name, known, 2):
        yield Edit(here.end - len(name), here.end, other, NAME, LIKELY, here.line)
