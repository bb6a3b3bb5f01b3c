"""A source text with its syntax tree, and the places in it where a change can be made."""

from __future__ import annotations

import ast
import re
import warnings
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from .edit import Edit, Kind
from .precedence import ATOM, LOOSE, binding, enclosed, needed

MODULE = "<module>"
DEEPEST = 100
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FSTRING = (ast.JoinedStr, ast.FormattedValue)
# A change in these alters a type hint or a message, or is not a change of an expression.
_LEFT_ALONE = {
    "annotation",
    "returns",
    "cause",
    "msg",
    "pattern",
    "format_spec",
    "ctx",
    "op",
    "ops",
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def parse(source: str) -> ast.Module | None:
    """None when this Python cannot read the source. A newer one, in the runner, still may."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def split_lines(source: str) -> list[str]:
    """Lines as Python counts them, with their ends. `str.splitlines` also breaks at a form feed."""
    return _LINE.findall(source)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


@dataclass(eq=False)
class Scope:
    """A function, or the file's top level."""

    name: str
    """`Class.method` for a method."""
    node: ast.FunctionDef | ast.Module
    parameters: list[str]
    variables: dict[str, int] = field(default_factory=dict)
    """Each parameter and assigned name, with the line that first binds it."""
    places: list[Place] = field(default_factory=list)


@dataclass(eq=False)
class Place:
    """A statement or an expression, where it stands."""

    listing: Listing
    node: ast.stmt | ast.expr
    parent: ast.AST
    field: str
    above: Place | None
    scope: Scope
    loop: Place | None
    """The outermost loop around it."""
    inner_names: tuple[str, ...]
    """Bound by the comprehensions and lambdas around it."""
    start: int
    end: int

    @property
    def line(self) -> int:
        """The first line of its statement."""
        if self.above and isinstance(self.node, ast.expr):
            return self.above.line
        return self.node.lineno

    @property
    def text(self) -> str:
        return self.listing.source[self.start : self.end]

    def operand(self, needs: int = ATOM) -> str:
        """Its text, fit to stand inside a larger expression."""
        is_bare_tuple = isinstance(self.node, ast.Tuple) and not self.text.startswith("(")
        return enclosed(self.text, LOOSE if is_bare_tuple else binding(self.node), needs)

    def names(self) -> list[str]:
        """The variables that can have a value here."""
        last = (self.loop.node.end_lineno or 0) if self.loop else self.line - 1
        bound = self.scope.variables.items()
        own = (name for name, line in bound if line <= last or name in self.scope.parameters)
        return [*self.inner_names, *own]

    def becomes(self, text: str, kind: Kind, cost: float, binds: int = ATOM) -> Edit:
        if binds < ATOM:
            around = self.listing.source[self.start - 1] + self.listing.source[self.end :][:1]
            text = (
                text if around == "()" else enclosed(text, binds, needed(self.parent, self.field))
            )
        if isinstance(self.parent, ast.Call) and self.end == self.listing[self.parent].end:
            text = f"({text})"  # a lone generator shares the call's parentheses
        return Edit(cost, self.start, self.end, text, kind, self.line)

    @property
    def block(self) -> list[ast.stmt]:
        """For a statement: the statements beside it, and itself."""
        statements: list[ast.stmt] = getattr(self.parent, self.field)
        return statements

    @property
    def indent(self) -> str:
        return indent_of(self.listing.lines[self.node.lineno - 1])

    @property
    def height(self) -> int:
        """For a statement: its lines, not counting blank lines and comments."""
        lines = self.listing.lines[self.node.lineno - 1 : self.node.end_lineno]
        return sum(line.strip()[:1] not in ("", "#") for line in lines)

    @property
    def rows(self) -> tuple[int, int]:
        """Where its first line starts and its last line ends."""
        return self.listing.starts[self.node.lineno - 1], self.listing.starts[
            self.node.end_lineno or 0
        ]

    @property
    def stands_alone(self) -> bool:
        """Whether a statement has its lines to itself. An `elif` is part of its `if`."""
        first, last = self.rows
        source = self.listing.source
        shares = source[first : self.start].strip() or source[self.end : last].strip()[:1] == ";"
        return not shares and not self.is_elif

    @property
    def is_elif(self) -> bool:
        return isinstance(self.node, ast.If) and self.text.startswith("elif")


class Listing:
    """The source must end with a line break, so that every line can be moved."""

    def __init__(self, source: str, tree: ast.Module) -> None:
        self.source, self.tree = source, tree
        self.lines = split_lines(source)
        self.plain_lines = ast.unparse(tree).split("\n")
        """In one layout and with no comments, so that spacing cannot make a change look small."""
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.newline = "\r\n" if source.endswith("\r\n") else "\n"
        self.scopes = [Scope(MODULE, tree, [])]
        self.places: dict[ast.AST, Place] = {}
        self._visit(tree, None, self.scopes[0], None, ())
        indents = (p.indent for p in self.places.values() if isinstance(p.node, ast.stmt))
        self.step = next(filter(None, indents), "    ")
        """One level of indentation, as this file writes it."""

    def __getitem__(self, node: ast.AST) -> Place:
        return self.places[node]

    def span(self, node: ast.stmt | ast.expr | ast.arg | ast.keyword) -> tuple[int, int]:
        return (
            self._offset(node.lineno, node.col_offset),
            self._offset(node.end_lineno or 0, node.end_col_offset or 0),
        )

    def written(self, code: str, indent: str) -> str:
        """Code that is indented by fours, as whole lines in this file's layout."""
        lines = ((len(indent_of(line)) // 4, line.lstrip()) for line in code.split("\n"))
        return "".join(indent + self.step * depth + text + self.newline for depth, text in lines)

    def at_each(self, spans: Iterable[tuple[int, int]], edit: Edit) -> Edit:
        """One edit that writes this one's text at each of these spans."""
        ordered = sorted(spans)
        between = (self.source[one[1] : other[0]] for one, other in pairwise(ordered))
        lines = len({bisect(self.starts, start) for start, _ in ordered})
        text = edit.text.join(["", *between, ""])
        start, end = ordered[0][0], ordered[-1][1]
        return edit._replace(start=start, end=end, text=text, size=lines * (lines > 1))

    def _offset(self, line: int, utf8_column: int) -> int:
        text = self.lines[line - 1]
        if not text.isascii():
            utf8_column = len(text.encode()[:utf8_column].decode(errors="ignore"))
        return self.starts[line - 1] + utf8_column

    def _visit(
        self,
        parent: ast.AST,
        above: Place | None,
        scope: Scope,
        loop: Place | None,
        inner: tuple[str, ...],
    ) -> None:
        if isinstance(parent, ast.FunctionDef):
            scope, loop = self._open_scope(parent, above), None
        elif isinstance(parent, ast.Lambda):
            inner += tuple(argument.arg for argument in parent.args.args)
        elif isinstance(parent, _COMPREHENSIONS):
            targets = (node for each in parent.generators for node in ast.walk(each.target))
            inner += tuple(node.id for node in targets if isinstance(node, ast.Name))
        for name in parent._fields:
            if name in _LEFT_ALONE:
                continue
            value = getattr(parent, name, None)
            repeats = isinstance(parent, LOOPS) and name != "iter"
            around = loop or (above if repeats else None)
            for node in value if type(value) is list else (value,):
                if not isinstance(node, ast.AST) or is_docstring(node):
                    continue
                place = above
                if isinstance(parent, _FSTRING) and not self._is_found_in_fstring(node):
                    continue
                if isinstance(node, (ast.stmt, ast.expr)) and not isinstance(parent, ast.JoinedStr):
                    place = Place(
                        self, node, parent, name, above, scope, around, inner, *self.span(node)
                    )
                    self.places[node] = place
                    scope.places.append(place)
                if isinstance(node, ast.Name):
                    if isinstance(node.ctx, ast.Store) and node.id not in inner:
                        scope.variables.setdefault(node.id, node.lineno)
                else:
                    self._visit(node, place, scope, around, inner)

    def _open_scope(self, function: ast.FunctionDef, place: Place | None) -> Scope:
        owner = place.parent if place else None
        name = f"{owner.name}.{function.name}" if isinstance(owner, ast.ClassDef) else function.name
        taken = function.args
        arguments = (*taken.posonlyargs, *taken.args, taken.vararg, *taken.kwonlyargs, taken.kwarg)
        parameters = [argument.arg for argument in arguments if argument]
        self.scopes.append(
            Scope(name, function, parameters, dict.fromkeys(parameters, function.lineno))
        )
        return self.scopes[-1]

    def _is_found_in_fstring(self, node: ast.AST) -> bool:
        """Before Python 3.12, positions inside an f-string can be wrong."""
        if isinstance(node, ast.FormattedValue):
            return True
        if not isinstance(node, ast.expr) or isinstance(node, ast.Constant):
            return False
        start, end = self.span(node)
        found = parse(self.source[start:end])
        return found is not None and ast.unparse(found) == ast.unparse(node)


def read(source: str) -> Listing | None:
    """None for source that this Python cannot parse, or that is nested too deeply to walk."""
    tree = parse(source)
    try:
        return Listing(source, tree) if tree and not _is_too_deep(tree) else None
    except ValueError:  # before 3.12, some f-strings cannot be written out again
        return None


def _is_too_deep(tree: ast.AST) -> bool:
    level = [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return bool(level)


def ending_in_newline(source: str) -> str:
    return source if source.endswith("\n") else source + ("\r\n" if "\r\n" in source else "\n")
