"""A case's input: a few lines of Python, with the literals that they pass set apart."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .values import show

Args = dict[str, Any]
"""One call's arguments by parameter name: JSON values, in the function's order."""
Key = int | str
"""An argument's position, or its keyword."""
Place = tuple[int, int]
"""Where a literal is: its line, and its position among that line's literals."""
RUN_PROGRAM = "run_program"

_RUN_ONCE = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign)
_RUN_OFTEN = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.JoinedStr)
_compact = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True)
class Call:
    callee: str
    arguments: tuple[tuple[Key, int | str], ...]
    """For each key, the position of the literal in its line, or the variable that is passed."""


@dataclass(frozen=True)
class Statement:
    """One line of a case, which may go on over several lines of text."""

    pieces: tuple[str, ...]
    """The text round the literals."""
    literals: tuple[Any, ...]
    calls: tuple[Call, ...]
    """Outermost first."""
    subject: str = ""
    """The function, method or attribute whose result the line is."""
    binds: str = ""
    uses: frozenset[str] = frozenset()
    defines: frozenset[str] = frozenset()
    is_expression: bool = True
    written: str = ""
    """As its author wrote it, while no literal has changed."""

    @property
    def code(self) -> str:
        if self.written:
            return self.written
        shown = [show(literal) for literal in self.literals]
        for call in self.calls:
            if call.callee == RUN_PROGRAM and call.arguments:
                typed = int(call.arguments[0][1])
                shown[typed] = ", ".join(map(show, self.literals[typed]))
        return "".join(map(str.__add__, self.pieces, [*shown, ""]))

    @property
    def key(self) -> str:
        return replace(self, written="").code

    @property
    def binds_literal(self) -> bool:
        return bool(self.binds and self.literals and not self.calls)


@dataclass(frozen=True, eq=False)
class Snippet:
    lines: tuple[Statement, ...]
    parameters: tuple[str, ...] | None = None
    """Set when it is one call whose arguments are JSON, which crosses to the runner as such."""

    @cached_property
    def code(self) -> str:
        return "\n".join(line.code for line in self.lines)

    @cached_property
    def key(self) -> str:
        """Equal for equal inputs, however they were spaced; its length is the input's size."""
        if self.parameters is not None:
            return _compact(self.lines[0].literals)
        return "\n".join(line.key for line in self.lines)

    def __repr__(self) -> str:
        return f"Snippet({self.code!r}, {self.parameters})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snippet) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def args(self) -> Args | None:
        if self.parameters is None:
            return None
        return dict(zip(self.parameters, self.lines[0].literals, strict=True))

    @cached_property
    def needs(self) -> frozenset[str]:
        """The names that it uses before it has set them."""
        needed, own = set[str](), set[str]()
        for line in self.lines:
            needed |= line.uses - own
            own |= line.defines
        return frozenset(needed)

    def json_arguments(self, function: str) -> tuple[Any, ...] | None:
        """The arguments, if it is nothing but a call of `function` with JSON values."""
        values = self.lines[0].literals
        plain = call_snippet(function, {str(key): value for key, value in enumerate(values)})
        with suppress(TypeError, ValueError):
            if "".join(plain.code.split()) == "".join(self.key.split()):
                return values if repr(json.loads(plain.key)) == repr([*values]) else None
        return None

    def __getitem__(self, place: Place) -> Any:
        return self.lines[place[0]].literals[place[1]]

    def calls(self) -> Iterator[tuple[int, str, dict[Key, Place]]]:
        """Each call's line and callee, and the literals that it gets, directly or by a variable."""
        variables: dict[int | str, Place] = {}
        for number, line in enumerate(self.lines):
            for call in line.calls:
                places = {
                    key: (number, source) if isinstance(source, int) else variables[source]
                    for key, source in call.arguments
                    if isinstance(source, int) or source in variables
                }
                yield number, call.callee, places
            variables.pop(line.binds, None)
            if line.binds_literal:
                variables[line.binds] = number, 0

    def with_literals(self, changes: Mapping[Place, Any]) -> Snippet:
        lines = list(self.lines)
        for (number, position), value in changes.items():
            old = lines[number].literals
            literals = (*old[:position], value, *old[position + 1 :])
            lines[number] = replace(lines[number], literals=literals, written="")
        return Snippet(tuple(lines), self.parameters)

    def with_lines(self, lines: Sequence[Statement]) -> Snippet:
        return Snippet(tuple(lines), self.parameters)


def call_snippet(function: str, args: Args) -> Snippet:
    pieces = (f"{function}(", *[", "] * (len(args) - 1), ")") if args else (f"{function}()",)
    call = Call(function, tuple((position, position) for position in range(len(args))))
    line = Statement(pieces, tuple(args.values()), (call,), function, uses=frozenset([function]))
    return Snippet((line,), tuple(args))


def parse_snippet(code: str) -> Snippet:
    """Raises SyntaxError. Nothing is run."""
    try:
        statements = ast.parse(code).body
        source = _Source(code)
        lines = tuple(_line(statement, source) for statement in statements)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "too deeply nested") from None
    if not lines:
        raise SyntaxError("there is no code")
    return Snippet(lines)


class _Source:
    """Python counts columns in bytes."""

    def __init__(self, code: str) -> None:
        self._bytes = code.encode()
        self._starts = [0]
        for line in self._bytes.splitlines(keepends=True):
            self._starts.append(self._starts[-1] + len(line))

    def span(self, first: Any, last: Any) -> tuple[int, int]:
        start = self._starts[first.lineno - 1] + first.col_offset
        if decorators := getattr(first, "decorator_list", None):
            start = self._starts[decorators[0].lineno - 1]
        return start, self._starts[last.end_lineno - 1] + last.end_col_offset

    def text(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()


def _line(statement: ast.stmt, source: _Source) -> Statement:
    found: dict[tuple[int, int], Any] = {}
    binds = ""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]):
            binds = name
            if literal := _literal(statement.value):
                found[source.span(statement.value, statement.value)] = literal[0]
    made = _calls(statement) if isinstance(statement, _RUN_ONCE) and not found else ()
    calls = [(_name(node.func), dict(_arguments(node, source, found))) for node in made]
    spans = sorted(found)
    start, end = source.span(statement, statement)
    edges = [start, *(edge for span in spans for edge in span), end]
    position = {span: number for number, span in enumerate(spans)}
    value = statement.value if isinstance(statement, _RUN_ONCE) else None
    nodes = list(ast.walk(statement))
    uses = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    defines = {name for node in nodes if (name := _defined(node))}
    return Statement(
        pieces=tuple(map(source.text, edges[::2], edges[1::2])),
        literals=tuple(found[span] for span in spans),
        calls=tuple(
            Call(callee, tuple((key, position.get(at, at)) for key, at in arguments.items()))
            for callee, arguments in calls
        ),
        subject=_name(value.func if isinstance(value, ast.Call) else value),
        binds=binds,
        uses=frozenset(uses - (defines - {binds})),
        defines=frozenset(defines),
        is_expression=isinstance(statement, ast.Expr),
        written=source.text(start, end),
    )


def _defined(node: ast.AST) -> str:
    match node:
        case (
            ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name)
        ):
            return name
        case ast.alias(name, asname):
            return asname or name.partition(".")[0]
    return ""


def _calls(node: ast.AST) -> Iterator[ast.Call]:
    if isinstance(node, ast.Call) and not _literal(node):
        yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, _RUN_OFTEN):
            yield from _calls(child)


def _arguments(
    call: ast.Call, source: _Source, found: dict[tuple[int, int], Any]
) -> Iterator[tuple[Key, Any]]:
    """Each argument's variable, or the span of its literal, which is added to `found`."""
    if _name(call.func) == RUN_PROGRAM:  # its lines are one value, so that their number can vary
        if call.args and (typed := _literal(ast.List(call.args, ast.Load()))):
            span = source.span(call.args[0], call.args[-1])
            found[span] = typed[0]
            yield 0, span
        return
    keyed: list[tuple[Key, ast.expr]] = [*enumerate(call.args)]
    for key, node in keyed + [(named.arg, named.value) for named in call.keywords if named.arg]:
        if isinstance(node, ast.Name):
            yield key, node.id
        elif literal := _literal(node):
            found[source.span(node, node)] = literal[0]
            yield key, source.span(node, node)


def _literal(node: ast.expr) -> tuple[Any] | None:
    try:
        return (ast.literal_eval(node),)
    except (ValueError, TypeError):
        return None


def _name(node: ast.expr | None) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""
