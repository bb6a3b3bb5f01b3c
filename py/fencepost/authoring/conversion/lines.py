"""Writes a test's statements as a case's lines, each with the output that the test expects."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from .assertions import has_assertion, is_assert_call, is_raises
from .flow import Flow
from .library import Library
from .syntax import (
    argument,
    assignment,
    bound,
    dotted,
    expression,
    is_literal,
    last_name,
    literal,
    substituted,
    unused_name,
    used,
    walk,
    written,
)

TRACEBACK = "Traceback (most recent call last):"
_GIVE_A_BOOL = (
    *("isinstance", "issubclass", "hasattr", "callable", "all", "any", "bool"),
    *("same_items", "almost_equal", "isclose", "startswith", "endswith"),
)
_READ_ONLY = ("getvalue", "strip", "rstrip", "split", "splitlines", "lower", "len", "str", "type")


@dataclass(frozen=True)
class Line:
    statement: ast.stmt
    output: str = ""
    demands_exact_class: bool = False
    """The test refused a subclass of the exception, which a case accepts."""

    @property
    def code(self) -> str:
        return written(self.statement)


class LineWriter:
    def __init__(self, library: Library, flow: Flow) -> None:
        self._library = library
        self._flow = flow

    def literal(self, statements: list[ast.stmt]) -> list[Line]:
        """Each assertion as a condition that must be True: always right, but poor as feedback."""
        return [self._as_it_stands(statement) for statement in statements]

    def readable(self, statements: list[ast.stmt]) -> list[Line]:
        """Each assertion as a value or an exception, wherever it can be."""
        names = bound(*statements) | used(*statements)
        waiting = list(self._outside_blocks(deepcopy(statements), names))
        before: list[ast.stmt] = []
        lines: list[Line] = []
        while waiting:
            statement = waiting.pop(0)
            line = None
            if isinstance(statement, ast.Assert):
                line = self._value(statement.test, before)
            elif isinstance(statement, ast.With) and is_raises(statement):
                line = _exception(statement, waiting)
            lines.append(line or self._as_it_stands(statement))
            before.append(statement)
        needed = self._flow.without_unused([line.statement for line in lines])
        return [line for line in lines if line.output or line.statement in needed]

    def _as_it_stands(self, statement: ast.stmt) -> Line:
        match statement:
            case ast.Assert(test=ast.UnaryOp(op=ast.Not(), operand=operand)):
                return Line(ast.Expr(_as_bool(operand)), "False")
            case ast.Assert(test=condition):
                return Line(ast.Expr(_as_bool(condition)), "True")
            case ast.Expr(value=value):
                helper = self._library.function(dotted(value))
                if not (is_assert_call(value) or (helper and _returns_nothing(helper))):
                    return Line(assignment("_", value))  # the test ignores the result
        return Line(statement)

    def _value(self, condition: ast.expr, before: list[ast.stmt]) -> Line | None:
        match condition:
            case ast.Compare(left=actual, ops=[ast.Is()], comparators=[ast.Constant() as constant]):
                return Line(ast.Expr(actual), repr(constant.value))
            case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
                if rounded := _rounded(left, right):
                    return rounded
                if found := self._actual_and_expected(left, right, before):
                    return Line(ast.Expr(found[0]), _laid_out(found[1]))
            case ast.Call(func=ast.Name(id="same_items"), args=[left, right]):
                found = self._actual_and_expected(left, right, before)
                if found and (ordered := _sorted(found[1])):
                    return Line(ast.Expr(expression("sorted(_0)", found[0])), _laid_out(ordered))
        return None

    def _actual_and_expected(
        self, left: ast.expr, right: ast.expr, before: list[ast.stmt]
    ) -> tuple[ast.expr, str] | None:
        if ast.unparse(left).startswith("round(abs("):  # from assertAlmostEqual
            return None
        for actual, expected in ((left, right), (right, left)):
            if is_literal(expected) or not self._flow.is_known(actual, before):
                value = self._flow.known_value(expected, before)
                if value and (literal(value) or _is_made_here(expected, value, before)):
                    return actual, value
        return None

    def _outside_blocks(self, statements: list[ast.stmt], taken: set[str]) -> Iterator[ast.stmt]:
        """Only a line of its own can state an output, so assertions move out of `with` blocks."""
        for statement in statements:
            if not isinstance(statement, ast.With) or is_raises(statement):
                yield statement
                continue
            body = list(self._outside_blocks(statement.body, taken))
            last: list[ast.stmt] = []
            while body and isinstance(body[-1], ast.Assert) and _only_reads(body[-1]):
                last.insert(0, body.pop())
            statement.body = []
            after: list[ast.stmt] = []
            for inner in body:
                if isinstance(inner, ast.Assert):
                    statement.body += _noted(inner, taken)
                    after.append(inner)
                else:
                    statement.body.append(inner)
            match statement.body:
                case [ast.With() as inner] if not is_raises(inner):
                    statement.items, statement.body = statement.items + inner.items, inner.body
            statement.body = statement.body or [ast.Pass()]
            yield from (statement, *after, *last)


def _rounded(difference: ast.expr, zero: ast.expr) -> Line | None:
    """`assertAlmostEqual(x, 1.67, 2)` as `round(x, 2)`, where the two accept the same numbers."""
    match difference, zero:
        case (
            ast.Call(
                func=ast.Name(id="round"),
                args=[
                    ast.Call(
                        func=ast.Name(id="abs"),
                        args=[ast.BinOp(left=actual, op=ast.Sub(), right=expected)],
                    ),
                    ast.Constant(value=int(places)) as digits,
                ],
            ),
            ast.Constant(value=0),
        ) if is_literal(expected):
            value = ast.literal_eval(expected)
            within_nine_digits = type(value) is float and abs(value) < 10.0 ** (9 - places)
            if within_nine_digits and round(value, places) == value:
                return Line(ast.Expr(expression("round(_0, _1)", actual, digits)), repr(value))
    return None


def _noted(check: ast.Assert, taken: set[str]) -> Iterator[ast.stmt]:
    """Assignments of what `check` looks at. It is changed to look at those variables."""

    def note(value: ast.expr) -> tuple[ast.stmt, ast.expr]:
        name = unused_name("result", taken)
        taken.add(name)
        return assignment(name, value), expression(name)

    match check.test:
        case ast.Compare(ops=[ast.Eq() | ast.Is()], comparators=[right]) if is_literal(right):
            statement, check.test.left = note(check.test.left)
        case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]) if is_literal(left):
            statement, check.test.comparators[0] = note(right)
        case _:
            statement, result = note(_as_bool(check.test))
            check.test = expression("_0 is True", result)
    yield statement


def _only_reads(check: ast.stmt) -> bool:
    calls = (node for node in ast.walk(check) if isinstance(node, ast.Call))
    return all(last_name(call) in _READ_ONLY for call in calls) and "sys" not in used(check)


def _returns_nothing(function: ast.AST) -> bool:
    return not any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))


def _as_bool(condition: ast.expr) -> ast.expr:
    plain = isinstance(condition, ast.Compare | ast.UnaryOp) or last_name(condition) in _GIVE_A_BOOL
    return condition if plain else expression("bool(_0)", condition)


def _is_made_here(expected: ast.expr, value: str, before: list[ast.stmt]) -> bool:
    """Such as `date(2024, 2, 29)`. Its `repr` is stated, unless an address or a set makes that vary."""
    return not (used(expected) & bound(*before) or re.search(r"[<{]", value))


def _laid_out(value: str) -> str:
    node = literal(value)
    return written(ast.Expr(node)) if node else value


def _sorted(items: str) -> str | None:
    """None if the items have no total order, as sets and dictionaries have not."""
    try:
        unordered = (ast.Set, ast.Dict, ast.Call)
        inner = ast.iter_child_nodes(ast.parse(items, mode="eval").body)
        if any(isinstance(node, unordered) for node in walk(inner)):
            return None
        return repr(sorted(ast.literal_eval(items)))
    except (SyntaxError, ValueError, TypeError):
        return None


def _exception(block: ast.With, following: list[ast.stmt]) -> Line | None:
    """A line that states a traceback. The assertions that this covers leave `following`."""
    manager, caught = block.items[0].context_expr, block.items[0].optional_vars
    if not isinstance(manager, ast.Call) or block.body[1:] or has_assertion(*block.body):
        return None
    kind, pattern = argument(manager, 0), argument(manager, 1, "match")
    messages = [_wildcards(pattern)] if pattern else []
    exact = False
    aliases: dict[str, ast.expr] = {}
    covered: list[ast.stmt] = []
    error = rf"{dotted(caught)}\.(?:exception|value)"
    for statement in following if caught else []:
        if dotted(caught) in bound(statement):
            break
        if not used(statement) & {dotted(caught), *aliases}:
            continue
        covered.append(statement)
        match substituted(statement, aliases):
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                aliases[name] = value
            case ast.Assert(test=ast.Compare(left=left, ops=[op], comparators=[right])):
                if dotted(caught) not in used(left):
                    left, right = right, left
                subject, text = ast.unparse(left), getattr(right, "value", None)
                is_class = re.fullmatch(rf"type\({error}\)|{dotted(caught)}\.type", subject)
                is_message = re.fullmatch(
                    rf"(str\()?{error}(?(1)(\.args\[0\])?\)|\.args\[0\])", subject
                )
                if is_class and isinstance(op, ast.Eq | ast.Is):
                    kind, exact = right, True
                elif is_message and isinstance(text, str) and "..." not in text:
                    messages.append({ast.Eq: text, ast.In: f"...{text}..."}.get(type(op)))
                else:
                    return None
            case _:
                return None
    message = messages[0] if messages else ""
    if messages[1:] or not isinstance(kind, ast.Name) or (messages and not _fits_a_line(message)):
        return None
    following[:] = [statement for statement in following if statement not in covered]
    raising = block.body[0]
    if isinstance(raising, ast.Assign) and not used(*raising.targets):
        raising = ast.Expr(raising.value)
    return Line(raising, f"{TRACEBACK}\n{kind.id}{': ' * bool(message)}{message}", exact)


def _fits_a_line(message: str | None) -> bool:
    return bool(message and message.isprintable() and message == message.strip())


def _wildcards(pattern: ast.expr) -> str | None:
    """A regular expression that is plain text, in the notation of a stated traceback."""
    text = pattern.value if isinstance(pattern, ast.Constant) else None
    found = isinstance(text, str) and re.fullmatch(r"(\^?)([^\\.^$*+?{}\[\]|()]+)(\$?)", text)
    return f"{'...' * (not found[1])}{found[2]}{'...' * (not found[3])}" if found else None
