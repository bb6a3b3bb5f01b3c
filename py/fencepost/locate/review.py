"""Whether a change that passes is one that a teacher would give. Passing alone admits tricks."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator

from ..edits.edit import COMMON, Edit
from ..edits.kinds import CONDITION
from ..edits.listing import LOOPS, Listing, SourceNode, called, read
from ..edits.patterns import matching
from ..edits.slips import removal, without_operand
from .lines import LineMap
from .tester import Tester

EVERYDAY_NUMBERS = {0, 1, 2}
NOBODY_WRITES = (
    "A + 0", "0 + A", "A - 0", "A * 1", "1 * A", "A / 1", "A ** 1", "A * 0", "A += 0", "A -= 0",
    "A + 1 - 1", "A - 1 + 1", "A + 1 + 1", "A - 1 - 1", "A - A", "A = A", "-0", "pass",
    "not A == B", "not A != B", "not A < B", "not A <= B", "not A > B", "not A >= B",
    "A == A", "A != A", "A < A", "A <= A", "A > A", "A >= A", "A != False", "A != True",
    "A <= True", "A >= True", "A < True", "A > False", "A <= False", "A >= False", "not not A",
    "len(A) <= 0", "len(A) >= 0", "len(A) < 0", "A <= []", "A <= ()", "A > []", "A > ()",
    "A or not A", "not A or A", "A[::-1][::-1]", "range(-1, A)", "list(list(A))",
)  # fmt: skip
TESTS_FOR_EMPTY = ("not A", "A == []", "A == ()", "A is []", "A is ()", "len(A) == 0")


class Reviewer:
    def __init__(self, original: Listing, reference: Listing | None, tester: Tester) -> None:
        self._original, self._tester = original, tester
        self._own_oddities = _oddities(original)
        known = [original, reference] if reference else [original]
        self._numbers = EVERYDAY_NUMBERS.union(*(_numbers(each.tree) for each in known))
        self._limits = (
            {limit for each in _limits(reference) for limit in each} if reference else set()
        )

    def reads_well(self, source: str) -> bool:
        """What can be told without running it."""
        original, repaired = self._original, read(source)
        return (
            repaired is not None
            and _numbers(repaired.tree) <= self._numbers
            and _prompts(original) <= _prompts(repaired)
            and self._count_checks(repaired) >= self._count_checks(original)
            and _unread(repaired) <= _unread(original)
            and _oddities(repaired) <= self._own_oddities
            and not any(map(_is_an_idle_statement, _changed(original, repaired)))
        )

    async def is_natural(self, source: str, partial_repairs: Iterable[str]) -> bool:
        """Each partial repair lacks one of its edits."""
        repaired = read(source)
        return (
            repaired is not None
            and self.reads_well(source)
            and await self._tester.keeps_types(self._original.source, source)
            and not await self._leaves_dead_code(repaired, partial_repairs)
            and not await self._has_a_pointless_part(repaired)
        )

    def _count_checks(self, listing: Listing) -> int:
        """Refusals, and tests against a limit that the reference tests too. The lesson wants them."""
        refusals = sum(isinstance(node, ast.Raise) for node in listing.nodes)
        return refusals + sum(not self._limits.isdisjoint(each) for each in _limits(listing))

    async def _leaves_dead_code(self, repaired: Listing, partial_repairs: Iterable[str]) -> bool:
        """Whether a statement never runs that the repair wrote, guards, or has cut off."""
        unrun = await self._tester.never_run(repaired, _statements(repaired))
        for here in _changed(self._original, repaired):
            is_guard = isinstance(here.node, ast.If) and here.node.body[0].lineno in unrun
            if here.line in unrun or is_guard:
                return True
        for partial in filter(None, map(read, partial_repairs if unrun else ())):
            same = LineMap(partial.source, repaired.source).original(unrun) & _statements(partial)
            if await self._tester.never_run(partial, same) != same:
                return True
        return False

    async def _has_a_pointless_part(self, repaired: Listing) -> bool:
        """Whether something that the repair wrote, or a loop beside it, could be left out."""
        original = self._original
        written, replaced = _changed(original, repaired), _changed(repaired, original)
        own_tests = {h.text for h in original.nodes.values() if isinstance(h.parent, ast.BoolOp)}
        omissions = [edit for here in written for edit in _omissions(here, own_tests)]
        touched = {here.scope.name for here in (*written, *replaced)}
        loops = (here for here in repaired.nodes.values() if isinstance(here.node, LOOPS))
        omissions += [removal(loop, COMMON) for loop in loops if loop.scope.name in touched]
        for edit in omissions:
            if await self._tester.proves(edit.apply(repaired.source)):
                return True
        return False


def _changed(before: Listing, after: Listing) -> list[SourceNode]:
    """What stands on the lines of `after` that `before` does not have."""
    lines = LineMap(before.source, after.source).changed
    return [here for here in after.nodes.values() if here.line in lines]


def _statements(listing: Listing) -> set[int]:
    """The first lines of those that can run."""
    statements = (here.node for scope in listing.scopes for here in scope.statements)
    return {node.lineno for node in statements if not isinstance(node, (ast.Global, ast.Nonlocal))}


def _omissions(here: SourceNode, own_tests: set[str]) -> Iterator[Edit]:
    if isinstance(here.node, (ast.Assign, ast.AugAssign, ast.Expr, ast.Return)):
        yield removal(here, COMMON)
    elif isinstance(here.node, ast.If) and not here.node.orelse and not here.is_elif:
        yield here.listing[here.node.test].becomes("True", CONDITION, COMMON)
    elif isinstance(here.node, ast.BoolOp):
        for index, operand in enumerate(here.node.values):
            if here.listing[operand].text not in own_tests:
                yield without_operand(here, index)


def _numbers(tree: ast.AST) -> set[object]:
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in constants if type(value) in (int, float)}


def _limits(listing: Listing) -> Iterator[set[object]]:
    """For each comparison, the numbers and texts that it compares with."""
    for node in listing.nodes:
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            values = (side.value for side in sides if isinstance(side, ast.Constant))
            yield {value for value in values if type(value) in (int, float, str)}


def _prompts(listing: Listing) -> Counter[str]:
    asks = (
        node for node in listing.nodes if isinstance(node, ast.Call) and called(node) == "input"
    )
    return Counter(ast.dump(prompt) for node in asks for prompt in node.args)


def _unread(listing: Listing) -> set[tuple[str, str]]:
    """The variables that are given a value which nothing uses, each with its function."""
    uses = (here for here in listing.nodes.values() if isinstance(here.node, ast.Name))
    reads = {(here.scope.name, here.text) for here in uses if not here.is_written}
    variables = {(scope.name, name) for scope in listing.scopes for name in scope.variables}
    shared = {name for _, name in reads - variables}
    stored = (here for here in listing.nodes.values() if here.field == "targets")
    names = (here for here in stored if isinstance(here.node, ast.Name) and here.text not in shared)
    return {(here.scope.name, here.text) for here in names} - reads


def _oddities(listing: Listing) -> Counter[str]:
    """Code that works, and that nobody would write."""
    found: Counter[str] = Counter()
    empty_tests: dict[tuple[str, str], list[str]] = {}
    for node, here in listing.nodes.items():
        found.update(form for form, _ in matching(NOBODY_WRITES, node))
        if isinstance(node, ast.Compare) and len(node.ops) > 1:
            found["an odd chain"] += not _is_a_plain_chain(node)
        if isinstance(node, ast.For):
            found["for A in A"] += ast.unparse(node.target) == ast.unparse(node.iter)
        for form, holes in matching(TESTS_FOR_EMPTY, node):
            value = here.scope.name, ast.dump(holes["A"][0])
            empty_tests.setdefault(value, []).append(form)
    for forms in empty_tests.values():
        found["a second test for empty"] += len(forms) > 1 and "not A" in forms
    return found


def _is_a_plain_chain(chain: ast.Compare) -> bool:
    """Such as `low < x <= high`."""
    operands = [ast.dump(each) for each in (chain.left, *chain.comparators)]
    ways = ({ast.Lt, ast.LtE}, {ast.Gt, ast.GtE}, {ast.Eq})
    goes_one_way = any(way.issuperset(map(type, chain.ops)) for way in ways)
    return goes_one_way and len(set(operands)) == len(operands)


def _is_an_idle_statement(here: SourceNode) -> bool:
    has_an_effect = isinstance(here.node, (ast.Call, ast.Yield, ast.YieldFrom))
    return isinstance(here.parent, ast.Expr) and not has_an_effect
