"""The simple edits, as a table of pattern, replacement and cost. patterns.py explains the holes."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from . import kinds
from .edit import COMMON, LIKELY, OBVIOUS, RARE, UNCOMMON, Edit
from .listing import SourceNode
from .patterns import doubt, filled, match
from .vocabulary import Vocabulary


class Rule(NamedTuple):
    pattern: str
    replacements: str
    """With ` | ` between them."""
    cost: int
    roles: str = ""
    """Where the code must stand, as `role_of` names it. By default, anywhere but "alone"."""


RULES: dict[kinds.Kind, list[Rule]] = {
    kinds.RESULT: [
        Rule("print(A)", "return A", OBVIOUS, "alone"),
        Rule("A", "return A", LIKELY, "alone"),
        Rule("return A", "print(A)", COMMON),
        Rule("A", "0 | True | False | None | [] | len(ITEMS)", COMMON, "returned"),
        Rule("A", '-1 | "" | LIST | INT | BOOL', UNCOMMON, "returned"),
        Rule("BOOL", "INT == 1 | INT > 0", UNCOMMON, "returned"),
    ],
    kinds.ASSIGNMENT: [
        Rule("A == B", "A = B", OBVIOUS, "alone"),
        Rule("A + B", "A += B", OBVIOUS, "alone"),
        Rule("A - B", "A -= B", OBVIOUS, "alone"),
        Rule("A == NONE", "NONE", OBVIOUS, "alone"),
        Rule("A = NONE", "NONE", OBVIOUS),
        Rule("A += NONE", "NONE", OBVIOUS),
        Rule("A = +B", "A += B", OBVIOUS),
        Rule("A += A + B", "A += B", OBVIOUS),
        Rule("A = B", "A += B", COMMON),
        Rule("A += B", "A = B", UNCOMMON),
        Rule("LIST += A", "LIST.append(A)", COMMON),
        Rule("TUPLE.append(A)", "TUPLE += (A,)", LIKELY, "alone"),
    ],
    kinds.ARITHMETIC: [
        Rule("A + 1", "A", OBVIOUS),
        Rule("A - 1", "A", OBVIOUS),
        Rule("INT", "INT + 1 | INT - 1", COMMON, "returned index"),
        Rule("len(A)", "len(A) - 1", COMMON, "compared"),
        Rule("A - B", "B - A", COMMON),
        Rule("A / B", "B / A", COMMON),
        Rule("A + B / C", "(A + B) / C", LIKELY),
        Rule("A + B // C", "(A + B) // C", LIKELY),
        Rule("A + B * C", "(A + B) * C", COMMON),
        Rule("A - B / C", "(A - B) / C", LIKELY),
        Rule("A - B * C", "(A - B) * C", COMMON),
    ],
    kinds.CONDITION: [
        Rule("A == []", "not A", OBVIOUS),
        Rule("A == ()", "not A", OBVIOUS),
        Rule("A == [] or ()", "not A", OBVIOUS),
        Rule("A == () or []", "not A", OBVIOUS),
        Rule("COLLECTION == None", "not COLLECTION", LIKELY),
        Rule("COLLECTION == False", "not COLLECTION", LIKELY),
        Rule("COLLECTION == 0", "len(COLLECTION) == 0", OBVIOUS),
        Rule("A == B or C", "A == B or A == C", LIKELY),
        Rule("A", "not A", COMMON, "test"),
        Rule("A or B", "B or A", LIKELY),
        Rule("A and B", "B and A", LIKELY),
        Rule("A or B or C", "C or A or B | A or C or B | B or C or A", COMMON),
        Rule("A", "INT < len(ITEMS) and A | INT > 0 and A", RARE, "test"),
    ],
    kinds.CONSTANT: [
        Rule("-1", "0", LIKELY),
    ],
    kinds.COMPARISON: [
        Rule("A[B] < C", "A[B] < C[B]", LIKELY),
        Rule("A[B] > C", "A[B] > C[B]", LIKELY),
        Rule("C < A[B]", "C[B] < A[B]", LIKELY),
        Rule("C > A[B]", "C[B] > A[B]", LIKELY),
    ],
    kinds.SPECIAL_CASE: [
        Rule("A", "not COLLECTION or A | COLLECTION and A", UNCOMMON, "test"),
    ],
    kinds.TYPE: [
        Rule("input(*REST)", "int(input(*REST)) | float(input(*REST))", OBVIOUS),
        Rule("TEXT", "int(TEXT) | float(TEXT)", UNCOMMON, "compared added stored returned"),
        Rule("NUMBER", "str(NUMBER)", LIKELY, "added"),
        Rule("A", "[A] | (A,)", LIKELY, "added"),
        Rule("list(A)", "[A]", LIKELY),
        Rule("tuple(A)", "(A,)", LIKELY),
        Rule("[A]", "A | (A,)", COMMON),
        Rule("(A,)", "A | [A]", COMMON),
        Rule("()", "[]", LIKELY),
        Rule("[]", "()", COMMON),
        Rule("{}", "[] | set()", COMMON),
        Rule("A", "list(A)", COMMON, "returned stored"),
        Rule("FLOAT", "int(FLOAT) | round(FLOAT)", UNCOMMON, "returned stored argument"),
        Rule("int(A)", "float(A) | A", COMMON),
        Rule("float(A)", "int(A) | A", COMMON),
        Rule("str(A)", "A", COMMON),
        Rule("tuple(A)", "list(A) | A", COMMON),
    ],
    kinds.CALL: [
        Rule("A.sort(*REST)", "sorted(A, *REST)", OBVIOUS),
        Rule("A.reverse()", "A[::-1]", OBVIOUS),
        Rule("A.append(B)", "A + [B]", COMMON),
        Rule("sorted(A, *REST)", "sorted(A, *REST, reverse=True)", LIKELY),
        Rule("A.sort(*REST)", "A.sort(*REST, reverse=True)", LIKELY, "alone"),
        Rule("sorted(A, *REST)", "sorted(A, *REST, key=lambda item: item[1])", COMMON),
        Rule("A.sort(*REST)", "A.sort(*REST, key=lambda item: item[1])", COMMON, "alone"),
        Rule("sorted(A, B)", "sorted(A, key=B)", OBVIOUS),
        Rule("A.sort(B)", "A.sort(key=B)", OBVIOUS, "alone"),
        Rule("max(A)", "max(A, key=lambda item: item[1])", COMMON),
        Rule("int(A)", "round(A)", LIKELY),
        Rule("round(A)", "int(A)", COMMON),
        Rule("len(range(A))", "range(len(A))", OBVIOUS),
        Rule("set(A)", "dict.fromkeys(A)", UNCOMMON),
        Rule("A.append(B)", "A.extend(B) | A.add(B) | A.insert(0, B)", COMMON, "alone"),
        Rule("A.extend(B)", "A.append(B)", LIKELY, "alone"),
        Rule("A.add(B)", "A.append(B)", LIKELY, "alone"),
        Rule("A.pop(B)", "A.remove(B)", LIKELY, "alone"),
        Rule("A.remove(B)", "A.pop(B)", LIKELY, "alone"),
        Rule("A.pop()", "A.pop(0)", COMMON, "alone stored argument"),
        Rule("print(*REST)", 'print(*REST, end="") | print(*REST, sep="")', UNCOMMON, "alone"),
    ],
    kinds.ITEMS: [
        Rule("range(A)", "range(A + 1) | range(A - 1)", LIKELY),
        Rule("range(A, B)", "range(A, B + 1) | range(A, B - 1) | range(A + 1, B)", LIKELY),
        Rule("INT", "range(INT)", OBVIOUS, "looped"),
        Rule("ITEMS", "range(len(ITEMS))", COMMON, "looped"),
        Rule("ITEMS", "enumerate(ITEMS)", LIKELY, "unpacked"),
        Rule("DICT", "DICT.items()", OBVIOUS, "unpacked"),
        Rule("range(ITEMS)", "range(len(ITEMS)) | ITEMS", OBVIOUS),
        Rule("range(len(A))", "A", COMMON, "looped"),
        Rule("range(A)", "range(1, A) | range(1, A + 1)", COMMON),
        Rule("range(A, B)", "range(A, B, -1)", COMMON),
        Rule("A", "reversed(A)", UNCOMMON, "looped"),
        Rule("COLLECTION(A)", "COLLECTION[A]", OBVIOUS),
        Rule("ITEMS", "ITEMS[:INT]", COMMON, "returned"),
        Rule("TUPLE", "TUPLE[0] | TUPLE[1]", COMMON, "compared stored returned argument"),
        Rule("A[B]", "A | B", UNCOMMON),
        Rule("A[:B]", "A[B:] | A", UNCOMMON),
    ],
    kinds.SHARING: [
        Rule("LIST", "LIST.copy()", LIKELY, "looped stored"),
        Rule("DICT", "DICT.copy()", LIKELY, "looped stored"),
    ],
}
BOTH_SIDES = [
    Rule("TUPLE", "TUPLE[0] | TUPLE[1]", COMMON),
    Rule("A[0]", "A[1] | A", LIKELY),
    Rule("A[1]", "A[0] | A", LIKELY),
]
"""Made on both sides of a comparison at once, since neither half helps alone."""


def by_rules(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    if not isinstance(here.node, ast.stmt) and not here.is_value:
        return
    role = role_of(here)
    for kind, rules in RULES.items():
        for rule in rules:
            if role in rule.roles.split() if rule.roles else role != "alone":
                for text, binds, cost in _rewritten(rule, here, words):
                    yield here.becomes(text, kind, cost, binds)
    if isinstance(here.node, ast.Compare):
        left, right = here.listing[here.node.left], here.listing[here.node.comparators[0]]
        between = here.listing.source[left.end : right.start]
        for rule in BOTH_SIDES:
            pairs = zip(_rewritten(rule, left, words), _rewritten(rule, right, words), strict=False)
            for (one, _, cost), (other, _, _) in pairs:
                text = one + between + other
                yield Edit(left.start, right.end, text, kinds.COMPARISON, cost, here.line)


def role_of(here: SourceNode) -> str:
    """What an expression's value is used for."""
    match here.parent, here.field:
        case ast.Expr(), _:
            return "alone"
        case ast.Return(), _:
            return "returned"
        case _, "test" | "ifs":
            return "test"
        case ast.For(target=ast.Tuple()) | ast.comprehension(target=ast.Tuple()), "iter":
            return "unpacked"
        case _, "iter":
            return "looped"
        case (_, "slice") | (ast.Slice(), _):
            return "index"
        case ast.Assign(), _:
            return "stored"
        case ast.BinOp(op=ast.Add()) | ast.AugAssign(op=ast.Add()), _:
            return "added"
        case ast.Compare(), _:
            return "compared"
        case _, "args":
            return "argument"
    return "other"


def _rewritten(rule: Rule, here: SourceNode, words: Vocabulary) -> Iterator[tuple[str, int, int]]:
    """Each new text, with how tightly it binds and its cost."""
    holes = match(rule.pattern, here.node)
    unknown = None if holes is None else doubt(holes, words)
    if holes is None or unknown is None:
        return
    for replacement in rule.replacements.split(" | "):
        wraps_a_constant = isinstance(here.node, ast.Constant) and rule.pattern in replacement
        if not wraps_a_constant and (here.scope.is_function or "return" not in replacement):
            for text, binds in filled(replacement, holes, here, words):
                yield text, binds, rule.cost + unknown
