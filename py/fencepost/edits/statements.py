"""Changes to whole statements: one that is missing, one too many, or another keyword."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .edit import COMMON, LIKELY, OBVIOUS, RARE, UNCOMMON, Edit
from .kinds import ADDITION, ASSIGNMENT, FLOW, REMOVAL, RESULT, SPECIAL_CASE, Kind
from .listing import JUMPS, LOOPS, SourceNode, called
from .patterns import HOLE_TYPES
from .slips import removal
from .vocabulary import Vocabulary

_PLAIN_RESULTS = ("0", "[]", "False", "True", '""', "None", "-1", "1")
_FIRST_VALUES = ("0", "[]", '""', "False")
_MOST_REMOVED = 3


def added_after(here: SourceNode, code: str, kind: Kind, cost: float) -> Edit:
    """A `pass` is only there to be replaced."""
    start = here.top if isinstance(here.node, ast.Pass) else here.bottom
    text = here.listing.written(code, here.indent)
    return Edit(start, here.bottom, text, kind, cost, here.line, code.count("\n") + 1)


def added_before(here: SourceNode, code: str, kind: Kind, cost: float) -> Edit:
    edit = added_after(here, code, kind, cost)
    return edit if edit.start == here.top else edit._replace(start=here.top, end=here.top)


def always_jumps(node: ast.AST) -> bool:
    if isinstance(node, ast.If) and node.orelse:
        return always_jumps(node.body[-1]) and always_jumps(node.orelse[-1])
    return isinstance(node, JUMPS)


def ends_function(here: SourceNode) -> bool:
    """Whether its function can run out after it, and so return None."""
    path = [here, *(above for above in here.ancestors() if above.scope is here.scope)]
    is_last = not here.loop and all(each.block[-1] is each for each in path)
    return here.scope.is_function and is_last and not always_jumps(here.node)


def other_statements(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    yield from _restated(here, words)
    if isinstance(here.node, (ast.If, ast.While)):
        yield from _other_branches(here, here.node)
    if not here.stands_alone:
        return
    if isinstance(here.node, (ast.If, *LOOPS)) and here.height <= _MOST_REMOVED:
        yield removal(here, UNCOMMON)
    if here.block[0] is here or isinstance(here.node, LOOPS):
        yield from _missing_before(here, words)
    if ends_function(here):
        yield from _missing_return(here, words)
    if here.block[-1] is here and not always_jumps(here.node):
        yield from _missing_in_loop(here, words)


def _restated(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    listing = here.listing
    match here.node:
        case ast.Expr(value=ast.Call() as call) if words.shape(call) != "NoneType":
            used = {node.id for node in ast.walk(call) if isinstance(node, ast.Name)}
            for name in (name for name in here.scope.variables if name in used):
                yield here.becomes(f"{name} = {here.text}", ASSIGNMENT, LIKELY)
        case ast.Return(value=ast.Call() as call) if called(call).endswith(("Error", "Exception")):
            yield here.becomes(f"raise {listing[call].text}", FLOW, OBVIOUS)
        case ast.Return(value=None) | ast.Break() if here.scope.is_function:
            for result, cost in _results(here, words):
                yield here.becomes(f"return {result}", RESULT, cost + 1)
        case ast.Assign([one], other):
            for following in here.block[here.block.index(here) + 1 :][:1]:
                a, b = listing[one].text, listing[other].text
                if following.text.replace(" ", "") == f"{b}={a}".replace(" ", ""):
                    swap = f"{a}, {b} = {b}, {a}"
                    yield Edit(here.start, following.end, swap, ASSIGNMENT, OBVIOUS, here.line, 2)


def _other_branches(here: SourceNode, node: ast.If | ast.While) -> Iterator[Edit]:
    """Another keyword, or no `else`."""
    keyword = "while" if isinstance(node, ast.While) else "elif" if here.is_elif else "if"

    def with_keyword(other: str, cost: float) -> Edit:
        return Edit(here.start, here.start + len(keyword), other, FLOW, cost, here.line)

    earlier = here.block[: here.block.index(here)]
    if keyword != "if":
        yield with_keyword("if", COMMON if here.is_elif else UNCOMMON)
    if earlier and isinstance(earlier[-1].node, ast.If):
        yield with_keyword("elif", COMMON)
    if keyword == "if" and not node.orelse:
        yield with_keyword("while", UNCOMMON)
    if node.orelse and (last := here.listing.nodes.get(node.orelse[-1])):
        start = here.listing.starts[node.body[-1].end_lineno or 0]
        size = sum(here.listing[each].height for each in here.listing.nodes.keys() & node.orelse)
        yield Edit(start, last.bottom, "", REMOVAL, COMMON, last.line, size + (not last.is_elif))


def _missing_before(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    """A check for an empty input, or a variable's first value."""
    opens_scope = here.parent is here.scope.node and here.block[0] is here
    if opens_scope and here.scope.is_function:
        for name in words.variables(here, *HOLE_TYPES["COLLECTION"]):
            for result in _PLAIN_RESULTS:
                code = f"if not {name}:\n    return {result}"
                yield added_before(here, code, SPECIAL_CASE, COMMON)
    if isinstance(here.node, LOOPS) or (opens_scope and not isinstance(here.node, ast.Assign)):
        mentioned = {node.id for node in ast.walk(here.node) if isinstance(node, ast.Name)}
        assigned = {each.text for each in here.scope.nodes if each.field == "targets"}
        unset = sorted(assigned.difference(here.variables()))
        for name in (name for name in [*words.undefined, *unset] if name in mentioned):
            for value in _FIRST_VALUES:
                yield added_before(here, f"{name} = {value}", ADDITION, COMMON)


def _missing_return(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    is_outermost = here.parent is here.scope.node
    for result, cost in _results(here, words):
        yield added_after(here, f"return {result}", RESULT, cost + (not is_outermost))


def _results(here: SourceNode, words: Vocabulary) -> Iterator[tuple[str, int]]:
    yield from ((f"len({name})", LIKELY) for name in words.variables(here, "list", "tuple", "str"))
    yield from ((name, LIKELY) for name in here.scope.variables)
    yield from ((result, LIKELY) for result in _PLAIN_RESULTS)


def _missing_in_loop(here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
    """After the last statement of a block: a `while`'s step, a way out, or keeping the best so far."""
    if isinstance(here.parent, ast.While):
        names = [node for node in ast.walk(here.parent) if isinstance(node, ast.Name)]
        changing = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        for name in (name for name in words.variables(here, "int") if name not in changing):
            for sign in "+-":
                yield added_after(here, f"{name} {sign}= 1", ADDITION, COMMON)
    if here.loop and isinstance(here.parent, ast.If):
        yield added_after(here, "break", FLOW, COMMON)
        compared = [node.id for node in ast.walk(here.parent.test) if isinstance(node, ast.Name)]
        for name in dict.fromkeys(compared):
            for other in dict.fromkeys(compared):
                if name != other and words.shapes.get(name) == words.shapes.get(other):
                    yield added_after(here, f"{name} = {other}", ADDITION, RARE)
