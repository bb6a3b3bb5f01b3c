"""Edits that take a little from the reference. They are optional: a site may hold no reference.

They only mend what the learner already does in nearly the same way, and never write a solution.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from itertools import islice, product

from . import kinds
from .edit import COMMON, LIKELY, OBVIOUS, RARE, UNCOMMON, Edit
from .kinds import Kind
from .listing import LOOPS, Listing, Scope, SourceNode, called
from .precedence import binding
from .rules import role_of
from .statements import added_after, added_before, always_jumps

NEARLY_THE_SAME = 0.5
"""The share of their tokens that two statements must have in common."""
MOST_NEW_TOKENS = 12
_OFF_BY_ONE = LIKELY - 0.5
"""A step of one to a number of the reference's is likelier than any other such step."""
_MOST_RENAMINGS = 3
_LONGEST_TEXT = 200
_QUOTED = re.compile(r"""f?("[^"]*"|'[^']*')""")
_STEPS = (ast.Expr, ast.Assign, ast.AugAssign)
_BLOCKS = ("body", "orelse", "handlers", "finalbody")
_KINDS: dict[type, Kind] = {
    ast.Constant: kinds.CONSTANT,
    ast.JoinedStr: kinds.CONSTANT,
    ast.Compare: kinds.COMPARISON,
    ast.BoolOp: kinds.CONDITION,
    ast.BinOp: kinds.ARITHMETIC,
    ast.AugAssign: kinds.ARITHMETIC,
    ast.Call: kinds.CALL,
}
"""For two nodes of the same type."""
_REPLACEMENTS: dict[type, Kind] = {
    ast.If: kinds.GUARD,
    **dict.fromkeys((*LOOPS, ast.Raise, ast.Break, ast.Continue), kinds.FLOW),
    ast.Return: kinds.RESULT,
    **dict.fromkeys((ast.Assign, ast.AnnAssign, ast.AugAssign), kinds.ASSIGNMENT),
    ast.Expr: kinds.CALL,
}
"""For one statement in place of another: the first row that either of them fits."""


class Borrower:
    """For one function of the learner's, or the top level."""

    def __init__(self, reference: Listing, own: Scope) -> None:
        self._reference, self._own = reference, own
        self._theirs = _counterpart(reference, own)
        self._statements = [
            (statement, _tokens(statement))
            for statement in self._theirs.statements
            if not isinstance(statement.node, (ast.Assert, ast.FunctionDef, ast.ClassDef))
        ]

    def edits(self, here: SourceNode) -> Iterator[Edit]:
        if isinstance(here.node, ast.stmt):
            yield from self._like_theirs(here)
            yield from self._missing_steps(here)
        else:
            yield from self._constants(here)

    def _like_theirs(self, here: SourceNode) -> Iterator[Edit]:
        """Where a statement is nearly one of the reference's, the part that differs."""
        tokens = _tokens(here)
        for statement, their_tokens in self._statements:
            if _likeness(tokens, their_tokens) < NEARLY_THE_SAME:
                continue
            found = _difference(here, statement)
            if found is None or hasattr(found[0].node, "body") or "input(" in found[0].text:
                continue
            own, theirs = found
            new, dropped = _tokens(theirs) - _tokens(own), _tokens(own) - _tokens(theirs)
            if new.total() > MOST_NEW_TOKENS:
                continue
            is_small = max(new.total(), dropped.total()) <= 2
            cost = UNCOMMON if is_small else RARE
            if type(own.node) is type(theirs.node) and _kind(own, theirs) is kinds.CONSTANT:
                is_theirs_too = getattr(own.node, "value", None) in self._values[1]
                cost = RARE if is_theirs_too else OBVIOUS
            for text, doubt in self._renamed(theirs):
                yield own.becomes(text, _kind(own, theirs), cost + doubt, binding(theirs.node))

    def _missing_steps(self, here: SourceNode) -> Iterator[Edit]:
        """In its place, before it or after it. To mend a step is likelier than to add its twin."""
        for step in self._absent if here.stands_alone else ():
            if bool(step.loop) != bool(here.loop):
                continue
            for text, doubt in self._renamed(step):
                cost = UNCOMMON + doubt
                changes_the_same = _first_word(here.text) == _first_word(text)
                if isinstance(here.node, _STEPS) and changes_the_same:
                    yield here.becomes(text, _kind(here, step), cost)
                if here.block[0] is here:
                    yield added_before(here, text, kinds.ADDITION, cost)
                if not always_jumps(here.node):
                    yield added_after(here, text, kinds.ADDITION, cost)

    @cached_property
    def _absent(self) -> list[SourceNode]:
        """Its one-line steps, where the learner has fewer of that form."""
        own = [_tokens(statement) for statement in self._own.statements]
        theirs = [tokens for _, tokens in self._statements]
        return [
            statement
            for statement, tokens in self._statements
            if _is_a_short_step(statement) and theirs.count(tokens) > own.count(tokens)
        ]

    def _constants(self, here: SourceNode) -> Iterator[Edit]:
        """A number of the reference's for one that it does not have, or its spelling of a text."""
        numbers, texts = self._values
        match here.node:
            case ast.Constant(value=int(number) | float(number)) if number not in numbers:
                for other in sorted(numbers, key=lambda other: abs(other - number))[:4]:
                    cost = _OFF_BY_ONE if abs(other - number) == 1 else COMMON
                    yield here.becomes(repr(other), kinds.CONSTANT, cost)
        for part in here.node.values if isinstance(here.node, ast.JoinedStr) else [here.node]:
            words = part.value if isinstance(part, ast.Constant) else None
            if not isinstance(words, str) or not 0 < len(words) < _LONGEST_TEXT or words in texts:
                continue
            opening_quote = here.text.find(here.text[-1])
            if (at := here.text.find(words, opening_quote + 1)) >= 0:
                start = here.start + at
                for text in get_close_matches(words, texts, 3, NEARLY_THE_SAME):
                    yield Edit(start, start + len(words), text, kinds.CONSTANT, LIKELY, here.line)

    @cached_property
    def _values(self) -> tuple[list[float], list[str]]:
        nodes = ast.walk(self._reference.tree)
        values = [node.value for node in nodes if isinstance(node, ast.Constant)]
        numbers = (v for v in values if type(v) is int or type(v) is float)
        texts = [value for value in values if isinstance(value, str) and value.isprintable()]
        # `print("Total:", n)` needs no space where the reference's f-string has one.
        return list(dict.fromkeys(numbers)), list(dict.fromkeys([*texts, *map(str.strip, texts)]))

    def _renamed(self, theirs: SourceNode) -> list[tuple[str, float]]:
        """Its text with the learner's variables, each way with how doubtful that choice is."""
        uses = sorted(_variables_in(theirs), key=lambda use: -use.start)
        wanted = list(dict.fromkeys(use.text for use in uses))
        found = []
        for picks in islice(product(*(self._stand_ins[name] for name in wanted)), 64):
            names = {name: own for name, (_, own) in zip(wanted, picks, strict=True)}
            if len(set(names.values())) == len(names):
                text = theirs.text
                for use in uses:
                    start, end = use.start - theirs.start, use.end - theirs.start
                    text = text[:start] + names[use.text] + text[end:]
                found.append((text, sum(doubt for doubt, _ in picks)))
        return sorted(found, key=lambda pair: pair[1])[:_MOST_RENAMINGS]

    @cached_property
    def _stand_ins(self) -> dict[str, list[tuple[float, str]]]:
        """For each of its variables, the learner's that are used most alike, with the doubt."""
        own_uses, their_uses = _uses(self._own), _uses(self._theirs)
        same_position = set(zip(self._theirs.parameters, self._own.parameters, strict=False))

        def doubt(name: str, own: str) -> float:
            if name == own or (name, own) in same_position:
                return 0
            return 0.25 + 1 - _likeness(their_uses[name], own_uses[own])

        return {
            name: sorted((doubt(name, own), own) for own in own_uses)[:3] for name in their_uses
        }


def _counterpart(reference: Listing, own: Scope) -> Scope:
    """The function of the same name. For a helper, or where the top level is bare, the longest."""
    for scope in reference.scopes:
        if scope.name == own.name and (scope.is_function or scope.variables):
            return scope
    return max(reference.scopes, key=lambda scope: len(scope.nodes))


def _is_a_short_step(statement: SourceNode) -> bool:
    is_short = statement.height == 1 and _tokens(statement).total() <= MOST_NEW_TOKENS
    return isinstance(statement.node, _STEPS) and is_short and "input(" not in statement.text


def _first_word(code: str) -> str:
    return re.split(r"\W", code)[0]


def _variables_in(here: SourceNode) -> Iterator[SourceNode]:
    for node in ast.walk(here.node):
        use = here.listing.nodes.get(node)
        if use and _is_variable(use) and use.text not in use.inner_names:
            yield use


def _is_variable(here: SourceNode) -> bool:
    is_name = isinstance(here.node, ast.Name)
    return is_name and (here.text in here.scope.variables or here.text in here.inner_names)


def _tokens(here: SourceNode) -> Counter[str]:
    """Of a block, its header and first line. All variables count as one word, and all texts."""
    body = getattr(here.node, "body", None)
    lines = body[0].lineno - here.node.lineno + 1 if isinstance(body, list) else None
    text = " ".join(here.text.split("\n")[:lines])
    words = re.findall(r"\w+|[-+*/%<>=!]+|\[", _QUOTED.sub(" text ", text))
    return Counter("_" if word in here.scope.variables else word for word in words)


def _likeness(one: Counter[str], other: Counter[str]) -> float:
    return 2 * (one & other).total() / max(one.total() + other.total(), 1)


def _difference(own: SourceNode, theirs: SourceNode) -> tuple[SourceNode, SourceNode] | None:
    """The smallest parts that hold all that differs, apart from variables, prompts and blocks."""
    are_prompts = called(own.node) == called(theirs.node) == "input"
    if are_prompts or (_is_variable(own) and _is_variable(theirs)):
        return None
    (own_form, own_parts), (their_form, their_parts) = _taken_apart(own), _taken_apart(theirs)
    if own_form != their_form:
        return own, theirs
    found = [each for each in map(_difference, own_parts, their_parts) if each]
    return (own, theirs) if found[1:] else next(iter(found), None)


def _taken_apart(here: SourceNode) -> tuple[list[str], list[SourceNode]]:
    """What the node itself says, and the expressions directly inside it."""
    form, parts = [type(here.node).__name__], []
    waiting = list(ast.iter_fields(here.node))
    for field, value in waiting:
        if field == "ctx" or (field in _BLOCKS and isinstance(value, list)):
            continue
        form.append(field)
        if isinstance(value, list):
            waiting += [(field, each) for each in value]
        elif not isinstance(value, ast.AST):
            form.append(repr(value))
        elif value in here.listing.nodes:
            parts.append(here.listing[value])
        else:
            form.append(type(value).__name__)
            waiting += ast.iter_fields(value)
    return form, parts


def _kind(own: SourceNode, theirs: SourceNode) -> Kind:
    if type(own.node) is type(theirs.node) and type(own.node) in _KINDS:
        return _KINDS[type(own.node)]
    if isinstance(own.node, ast.stmt):
        pair = type(own.node), type(theirs.node)
        return next((kind for form, kind in _REPLACEMENTS.items() if form in pair), kinds.FLOW)
    return {"test": kinds.CONDITION, "returned": kinds.RESULT}.get(role_of(own), kinds.VALUE)


def _uses(scope: Scope) -> dict[str, Counter[str]]:
    """How each variable is used. Variables that are used alike play the same part."""
    uses: dict[str, Counter[str]] = {name: Counter() for name in scope.variables}
    for here in scope.nodes:
        if isinstance(here.node, ast.Name) and here.text in uses:
            method = getattr(here.parent, "attr", called(here.parent))
            uses[here.text][f"{type(here.parent).__name__}.{here.field} {method}"] = 1
    return uses
