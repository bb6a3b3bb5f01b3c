"""A case's input: a few lines of Python, with the literals that they pass set apart."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from .values import parts, show

Args = dict[str, Any]
"""One call's arguments by parameter name: JSON values, in the function's order."""
Key = int | str | tuple[int | str, str]
"""An argument's position or keyword. With it, the `maker`, if the literal goes through one."""
LiteralAt = tuple[int, int]
"""Where a literal is: its line, and its position among that line's literals."""
RUN_PROGRAM = "run_program"
GIVEN_FILE = "given_file"
RUN_TEST = "run_test"

_RUN_ONCE = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign)
_RUN_OFTEN = (
    *(ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.JoinedStr),
    *(ast.For, ast.While, ast.FunctionDef, ast.ClassDef),
)
FIELDED = ("date", "datetime", "time")
"""Makers whose arguments together are one literal: a tuple of fields."""
_MAKERS = (*FIELDED, "Decimal", "dumps", "deque", "frozenset", "set")
"""Calls of the standard library that only make a value out of a literal."""
_QUOTED_NUMBER = re.compile(r"""['"]-?(0|[1-9][0-9]{0,8})(\.[0-9]{1,4})?['"]""")
_Span = tuple[int, int]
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
    maker: str = ""
    """For a line such as `born = date(2000, 2, 29)`, the call that its literal goes through."""

    @property
    def code(self) -> str:
        if self.written:
            return self.written
        shown, pieces = [show(literal) for literal in self.literals], [*self.pieces]
        for call in self.calls:
            if call.callee == RUN_PROGRAM and call.arguments and call.arguments[0][0] == 0:
                typed = int(call.arguments[0][1])
                shown[typed] = ", ".join(map(show, self.literals[typed]))
                if not shown[typed]:  # so no comma may stand before `args=`
                    pieces[typed + 1] = pieces[typed + 1].lstrip(", ")
        return "".join(map(str.__add__, pieces, [*shown, ""]))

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
    def magnitude(self) -> int:
        """The greatest length or whole number in it, which is what work usually grows with."""
        values = (part for line in self.lines for each in line.literals for part in parts(each))
        return max(map(_magnitude, values), default=0)

    @cached_property
    def test(self) -> str:
        """The name of the teacher's test that it runs, if that is all it does."""
        line, *others = self.lines
        name = line.literals[0] if line.subject == RUN_TEST and line.literals else None
        return name if isinstance(name, str) and not others else ""

    @cached_property
    def sample_calls(self) -> tuple[Snippet, ...]:
        """Some that its kept test makes. They are varied as cases are, and never count."""
        places = (named["calls"] for _, _, named in self.calls() if self.test and "calls" in named)
        with suppress(SyntaxError, TypeError):
            return tuple(parse_snippet(code) for place in places for code in self[place])
        return ()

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

    def __getitem__(self, place: LiteralAt) -> Any:
        return self.lines[place[0]].literals[place[1]]

    def calls(self) -> Iterator[tuple[int, str, dict[Key, LiteralAt]]]:
        """Each call's line and callee, and the literals that it gets, directly or by a variable."""
        variables: dict[str, int] = {}
        for number, line in enumerate(self.lines):
            for call in line.calls:
                places: dict[Key, LiteralAt] = {}
                for key, source in call.arguments:
                    if isinstance(source, int):
                        places[key] = number, source
                    elif (at := variables.get(source)) is not None:
                        places[_key(key, self.lines[at].maker)] = at, 0
                yield number, call.callee, places
            variables.pop(line.binds, None)
            if line.binds_literal or line.maker:
                variables[line.binds] = number

    def with_literals(self, changes: Mapping[LiteralAt, Any]) -> Snippet:
        lines = list(self.lines)
        for (number, position), value in changes.items():
            old = lines[number].literals
            literals = (*old[:position], value, *old[position + 1 :])
            lines[number] = replace(lines[number], literals=literals, written="")
        return Snippet(tuple(lines), self.parameters)

    def split_files(self) -> tuple[tuple[Statement, ...], Snippet]:
        """The lines at its top that give files, and the rest."""
        count = len([*takewhile(lambda line: line.subject == GIVEN_FILE, self.lines[:-1])])
        return self.lines[:count], self.with_lines(self.lines[count:]) if count else self

    def with_lines(self, lines: Sequence[Statement]) -> Snippet:
        return Snippet(tuple(lines), self.parameters)


def mentions(code: str, file_name: str) -> bool:
    return bool(re.search(rf"(?<![\w.-]){re.escape(file_name)}(?![A-Za-z0-9_-])", code))


def _magnitude(value: Any) -> int:
    if type(value) is str and value.isdecimal() and len(value) < 20:  # a typed number
        return int(value)
    return abs(value) if type(value) is int else len(value) if isinstance(value, Sized) else 0


def call_snippet(function: str, args: Args) -> Snippet:
    pieces = (f"{function}(", *[", "] * (len(args) - 1), ")") if args else (f"{function}()",)
    call = Call(function, tuple((position, position) for position in range(len(args))))
    line = Statement(pieces, tuple(args.values()), (call,), function, uses=frozenset([function]))
    return Snippet((line,), tuple(args))


def kept_test_snippet(name: str, after: Sequence[str] = (), calls: Sequence[str] = ()) -> Snippet:
    named = (
        f", {key}={list(items)!r}" for key, items in (("after", after), ("calls", calls)) if items
    )
    return parse_snippet(f"{RUN_TEST}({name!r}{''.join(named)})")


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

    def span(self, first: Any, last: Any) -> _Span:
        start = self._starts[first.lineno - 1] + first.col_offset
        if decorators := getattr(first, "decorator_list", None):
            start = self._starts[decorators[0].lineno - 1]
        return start, self._starts[last.end_lineno - 1] + last.end_col_offset

    def text(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()


def _line(statement: ast.stmt, source: _Source) -> Statement:
    found: dict[_Span, Any] = {}
    binds = maker = ""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]):
            binds = name
            if given := _given(statement.value, source):
                maker, span, found[span] = given
    is_open = isinstance(statement, (*_RUN_ONCE, ast.With)) and (maker or not found)
    made = _calls(statement) if is_open else ()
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
        maker=maker,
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
    call: ast.Call, source: _Source, found: dict[_Span, Any]
) -> Iterator[tuple[Key, Any]]:
    """Each argument's variable, or the span of its literal, which is added to `found`."""
    if _name(call.func) == RUN_PROGRAM:  # its lines are one value, so that their number can vary
        if call.args and (typed := _literal(ast.List(call.args, ast.Load()))):
            span = source.span(call.args[0], call.args[-1])
            found[span] = typed[0]
            yield 0, span
        for named in call.keywords:
            if named.arg and (listed := _literal(named.value)):
                span = source.span(named.value, named.value)
                found[span] = listed[0]
                yield named.arg, span
        return
    if given := _given(call, source):
        _, span, found[span] = given
        yield 0, span
        return
    keyed: list[tuple[Key, ast.expr]] = [*enumerate(call.args)]
    for key, node in keyed + [(named.arg, named.value) for named in call.keywords if named.arg]:
        if isinstance(node, ast.Name):
            yield key, node.id
        elif given := _given(node, source):
            maker, span, found[span] = given
            yield _key(key, maker), span


def _key(key: Key, maker: str) -> Key:
    return (key, maker) if maker and not isinstance(key, tuple) else key


def _given(node: ast.expr, source: _Source) -> tuple[str, _Span, Any] | None:
    """For a literal, or a maker's call with one: the maker, where the literal is, and its value."""
    if literal := _literal(node):
        return "", source.span(node, node), literal[0]
    if (
        not isinstance(node, ast.Call)
        or node.keywords
        or (maker := _name(node.func)) not in _MAKERS
    ):
        return None
    if not (literal := _literal(ast.Tuple(node.args, ast.Load()))):
        return None
    match literal[0]:
        case (_, _, *_) if maker in FIELDED:  # the call's brackets serve as the tuple's
            span = source.span(node.func, node.func)[1], source.span(node, node)[1]
            return (maker, span, literal[0]) if source.text(*span).startswith("(") else None
        case (value,) if maker not in FIELDED:
            start, end = source.span(node.args[0], node.args[0])
            if maker == "Decimal" and _QUOTED_NUMBER.fullmatch(source.text(start, end)):
                return maker, (start + 1, end - 1), json.loads(value)
            return maker, (start, end), value
    return None


def _literal(node: ast.expr) -> tuple[Any] | None:
    try:
        return (ast.literal_eval(node),)
    except (ValueError, TypeError):
        return None


def _name(node: ast.expr | None) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""
