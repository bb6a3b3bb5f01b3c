"""A source text with its syntax tree, and each statement and expression where it stands."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

from .edit import Edit
from .kinds import Kind
from .precedence import ATOM, LOOSE, binding, enclosed, needed

MODULE = "<module>"
DEEPEST = 100
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FSTRING = (ast.JoinedStr, ast.FormattedValue)
# A change in these alters a type hint or a message, or is not a change of an expression.
_LEFT_ALONE = {"annotation", "returns", "cause", "msg", "pattern", "format_spec"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def parse(source: str) -> ast.Module | None:
    """None when this Python cannot read the source. A newer one, in the runner, still may."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def read(source: str) -> Listing | None:
    """None for source that this Python cannot parse, or that is nested too deeply to walk."""
    source = ending_in_newline(source)
    tree = parse(source)
    level: list[ast.AST] = [tree] if tree else []
    for _ in range(DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return Listing(source, tree) if tree and not level else None


def ending_in_newline(source: str) -> str:
    return source if source.endswith("\n") else source + ("\r\n" if "\r\n" in source else "\n")


def split_lines(source: str) -> list[str]:
    """Lines as Python counts them, with their ends. `str.splitlines` also breaks at a form feed."""
    return _LINE.findall(source)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


def called(node: ast.AST) -> str:
    """For a call, the name of the function or method."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


@dataclass(eq=False)
class Scope:
    """A function, or the file's top level."""

    name: str
    """`Class.method` for a method."""
    node: ast.FunctionDef | ast.Module
    parameters: list[str]
    variables: dict[str, int] = field(default_factory=dict)
    """Each parameter and assigned name, with the line that first binds it."""
    nodes: list[SourceNode] = field(default_factory=list)

    @property
    def is_function(self) -> bool:
        return self.name != MODULE

    @property
    def statements(self) -> list[SourceNode]:
        return [each for each in self.nodes if isinstance(each.node, ast.stmt)]


@dataclass(eq=False)
class SourceNode:
    """A statement or an expression, with its text and what is around it."""

    listing: Listing
    node: ast.stmt | ast.expr
    parent: ast.AST
    field: str
    """The field of `parent` that holds it."""
    above: SourceNode | None
    """The nearest statement or expression around it."""
    scope: Scope
    inner_names: tuple[str, ...]
    """Bound by the comprehensions and lambdas around it."""
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.listing.source[self.start : self.end]

    @cached_property
    def line(self) -> int:
        """The first line of its statement."""
        is_inside = self.above and isinstance(self.node, ast.expr)
        return self.above.line if self.above and is_inside else self.node.lineno

    def ancestors(self) -> Iterator[SourceNode]:
        if self.above:
            yield self.above
            yield from self.above.ancestors()

    @cached_property
    def loop(self) -> SourceNode | None:
        """The outermost loop of its function that repeats it."""
        if self.above is None or self.above.scope is not self.scope:
            return None
        repeats = isinstance(self.parent, LOOPS) and self.field != "iter"
        return self.above.loop or (self.above if repeats else None)

    @property
    def is_value(self) -> bool:
        """Whether it is an expression that is read, and not a function's name or a slice."""
        if not isinstance(self.node, ast.expr) or isinstance(self.node, (ast.Slice, ast.Starred)):
            return False
        return self.field != "func" and not self.is_written

    @property
    def is_written(self) -> bool:
        return isinstance(getattr(self.node, "ctx", None), (ast.Store, ast.Del))

    def operand(self, needs: int = ATOM) -> str:
        """Its text, fit to stand inside a larger expression."""
        is_bare_tuple = isinstance(self.node, ast.Tuple) and not self.text.startswith("(")
        return enclosed(self.text, LOOSE if is_bare_tuple else binding(self.node), needs)

    def variables(self) -> list[str]:
        """Those that can have a value here."""
        last = (self.loop.node.end_lineno or 0) if self.loop else self.line - 1
        bound = self.scope.variables.items()
        own = (name for name, line in bound if line <= last or name in self.scope.parameters)
        return [*self.inner_names, *own]

    def becomes(self, text: str, kind: Kind, cost: float, binds: int = ATOM) -> Edit:
        """`binds` is how tightly the new text binds: it gets parentheses if it needs them here."""
        source = self.listing.source
        if source[self.start - 1] + source[self.end] != "()":
            text = enclosed(text, binds, needed(self.parent, self.field))
        if isinstance(self.parent, ast.Call) and self.end == self.listing[self.parent].end:
            text = f"({text})"  # a lone generator shares the call's parentheses
        return Edit(self.start, self.end, text, kind, cost, self.line)

    def copies(self) -> list[SourceNode]:
        """Wherever its function has the same code, itself included."""
        same_kind = (each for each in self.scope.nodes if type(each.node) is type(self.node))
        return sorted((e for e in same_kind if e.text == self.text), key=lambda each: each.start)

    def in_each_copy(self, edit: Edit) -> Edit:
        """An edit inside it, made in all the copies at once."""
        copies = self.copies()
        if len(copies) == 1:
            return edit
        source = self.listing.source
        text = source[self.start : edit.start] + edit.text + source[edit.end : self.end]
        between = (source[one.end : other.start] for one, other in pairwise(copies))
        size = len({copy.line for copy in copies})
        return edit._replace(
            start=copies[0].start, end=copies[-1].end, text=text.join(["", *between, ""]), size=size
        )

    # The rest is for statements.

    @property
    def block(self) -> list[SourceNode]:
        """The statements beside it, and itself."""
        beside = getattr(self.parent, self.field)
        return [self.listing[node] for node in beside if node in self.listing.nodes]

    @property
    def indent(self) -> str:
        return indent_of(self.listing.lines[self.node.lineno - 1])

    @property
    def height(self) -> int:
        """Its lines, not counting blank lines and comments."""
        return sum(map(is_code, self.listing.lines[self.node.lineno - 1 : self.node.end_lineno]))

    @property
    def top(self) -> int:
        """Where its first line starts."""
        return self.listing.starts[self.node.lineno - 1]

    @property
    def bottom(self) -> int:
        """Where its last line ends."""
        return self.listing.starts[self.node.end_lineno or 0]

    @property
    def stands_alone(self) -> bool:
        """Whether it is a statement with its lines to itself. An `elif` is part of its `if`."""
        source = self.listing.source
        before, after = source[self.top : self.start], source[self.end : self.bottom]
        shares_a_line = before.strip() or after.strip().startswith(";")
        return isinstance(self.node, ast.stmt) and not shares_a_line and not self.is_elif

    @property
    def is_elif(self) -> bool:
        return isinstance(self.node, ast.If) and self.text.startswith("elif")


class Listing:
    """The source ends with a line break, so that every line can be moved."""

    def __init__(self, source: str, tree: ast.Module) -> None:
        self.source, self.tree = source, tree
        self.lines = split_lines(source)
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.newline = "\r\n" if source.endswith("\r\n") else "\n"
        self.scopes = [Scope(MODULE, tree, [])]
        self.nodes: dict[ast.AST, SourceNode] = {}
        self._visit(tree, None, self.scopes[0], ())

    def __getitem__(self, node: ast.AST) -> SourceNode:
        return self.nodes[node]

    @cached_property
    def statement_of(self) -> dict[int, int]:
        """For each line, the first line of the innermost statement that it is part of."""
        return {
            line: node.lineno
            for node in self.nodes
            if isinstance(node, ast.stmt)
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }

    def span(self, node: ast.stmt | ast.expr | ast.arg | ast.keyword) -> tuple[int, int]:
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno or 0, node.end_col_offset or 0)

    def text_of(self, node: ast.AST) -> str:
        assert isinstance(node, (ast.stmt, ast.expr, ast.arg, ast.keyword))
        return self.source[slice(*self.span(node))]

    def written(self, code: str, indent: str) -> str:
        """Code that is indented by fours, as whole lines in this file's layout."""
        lines = (line.replace("    ", self._one_indent) for line in code.split("\n"))
        return "".join(indent + line + self.newline for line in lines)

    @cached_property
    def _one_indent(self) -> str:
        indents = (each.indent for each in self.nodes.values() if isinstance(each.node, ast.stmt))
        return next(filter(None, indents), "    ")

    def _offset(self, line: int, utf8_column: int) -> int:
        before = self.lines[line - 1].encode()[:utf8_column]
        return self.starts[line - 1] + len(before.decode(errors="ignore"))

    def _visit(
        self, parent: ast.AST, above: SourceNode | None, scope: Scope, inner: tuple[str, ...]
    ) -> None:
        if isinstance(parent, ast.FunctionDef):
            scope = self._open_scope(parent, above)
        inner += _names_bound_inside(parent)
        for name, node in self._children(parent):
            here = above
            if isinstance(node, (ast.stmt, ast.expr)) and not isinstance(parent, ast.JoinedStr):
                here = SourceNode(self, node, parent, name, above, scope, inner, *self.span(node))
                self.nodes[node] = here
                scope.nodes.append(here)
            if not isinstance(node, ast.Name):
                self._visit(node, here, scope, inner)
            elif _binds(parent, node) and node.id not in inner:
                scope.variables.setdefault(node.id, node.lineno)

    def _children(self, parent: ast.AST) -> Iterator[tuple[str, ast.AST]]:
        for name, value in ast.iter_fields(parent):
            for node in value if type(value) is list else (value,):
                if name in _LEFT_ALONE or not isinstance(node, ast.AST) or is_docstring(node):
                    continue
                if not isinstance(parent, _FSTRING) or self._is_found_in_fstring(node):
                    yield name, node

    def _open_scope(self, function: ast.FunctionDef, header: SourceNode | None) -> Scope:
        owner = header.parent if header else None
        name = f"{owner.name}.{function.name}" if isinstance(owner, ast.ClassDef) else function.name
        taken = function.args
        arguments = (*taken.posonlyargs, *taken.args, taken.vararg, *taken.kwonlyargs, taken.kwarg)
        parameters = [argument.arg for argument in arguments if argument]
        scope = Scope(name, function, parameters, dict.fromkeys(parameters, function.lineno))
        self.scopes.append(scope)
        return scope

    def _is_found_in_fstring(self, node: ast.AST) -> bool:
        """Before Python 3.12, positions inside an f-string can be wrong."""
        if not isinstance(node, ast.expr) or isinstance(node, (ast.Constant, ast.FormattedValue)):
            return isinstance(node, ast.FormattedValue)
        found = parse(self.text_of(node))
        return found is not None and ast.dump(ast.Expr(node)) in ast.dump(found)


def _binds(parent: ast.AST, name: ast.Name) -> bool:
    """`n += 1` does not: it needs a value from elsewhere."""
    return isinstance(name.ctx, ast.Store) and not isinstance(parent, ast.AugAssign)


def _names_bound_inside(node: ast.AST) -> tuple[str, ...]:
    if isinstance(node, ast.Lambda):
        return tuple(argument.arg for argument in node.args.args)
    generators = node.generators if isinstance(node, _COMPREHENSIONS) else []
    targets = (part for each in generators for part in ast.walk(each.target))
    return tuple(part.id for part in targets if isinstance(part, ast.Name))
