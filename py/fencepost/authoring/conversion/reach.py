"""Which parts of the tests' files are there only for the tests that are taken out.

It goes by names alone, so where it is in doubt a part stays.
"""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...exercise.kept import private_definitions
from .sources import parse
from .survey import Observed
from .syntax import Definition, Function, Import, bound, first_line, mentioned, walk

_CALLED_UNASKED = (
    *("pytest", "load_tests", "__", "setUp", "tearDown"),
    *(f"{step}_{of}" for step in ("setup", "teardown") for of in ("module", "function", "class")),
    *("setup_method", "teardown_method"),
)
_SET_UP = ("setUp", "setUpClass", "setup_method")
_TABLES = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)


@dataclass(eq=False)
class _Part:
    """A statement, one name of an import, or the heading of a class or of its `setUp`."""

    path: str
    node: ast.stmt | ast.alias
    owner: _Part | None
    gives: set[str]
    """The names that it defines or fills. Empty for a part that acts without being named."""
    uses: set[str]
    starts: set[int]
    """The first lines of its functions. One that is made in a loop takes the loop with it."""


def only_for_the_others(
    trees: Mapping[str, ast.Module],
    shown: Collection[Observed],
    others: Collection[Observed],
    named_elsewhere: Collection[str],
) -> set[ast.AST]:
    """The other tests, and all that they reach and the shown ones do not."""
    files = _Files(trees, {test.path for test in (*shown, *others)})
    staying, leaving = {t.place for t in shown}, {t.place for t in others}
    leaving |= {(p, first_line(n)) for p, tree in trees.items() for n in private_definitions(tree)}
    unused_files = trees.keys() - files.shared - {test.path for test in shown}
    cut = {p for p in files.parts if p.path in unused_files or _is_at(p, leaving - staying)}
    cut |= {part for part in files.parts if not cut.isdisjoint(_owners(part))}
    rest = [part for part in files.parts if part not in cut]

    emptied = {part.owner for part in cut if part.owner} | {*files.named_by(others)}
    unasked = {part for part in rest if part.owner and not part.gives}
    theirs = files.reached(cut | emptied, rest, unasked)
    needed = {part for part in rest if part not in theirs or not part.gives}
    needed |= {p for p in rest if _is_at(p, staying) or not p.gives.isdisjoint(named_elsewhere)}
    needed |= {*files.named_by(shown)} - cut
    needed |= {owner for part in rest if _is_at(part, staying) for owner in _owners(part)}
    first = {part for part in needed if not part.owner}
    ours = files.reached(first, rest, members=needed)
    return {part.node for part in files.parts if part not in ours}


def _is_at(part: _Part, places: Collection[object]) -> bool:
    return any((part.path, line) in places for line in part.starts)


def _owners(part: _Part) -> list[_Part]:
    return [part.owner, *_owners(part.owner)] if part.owner else []


class _Files:
    def __init__(self, trees: Mapping[str, ast.Module], with_tests: Collection[str]) -> None:
        nodes = list(walk(trees.values()))
        imported = _names(*(node for node in nodes if isinstance(node, Import)))
        self.shared = {p for p in trees if p not in with_tests or PurePosixPath(p).stem in imported}
        self._holders = {"self", "cls", *(PurePosixPath(path).stem for path in trees)}
        assignments = [node for node in nodes if isinstance(node, ast.Assign | ast.AnnAssign)]
        stored = (n for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store)
        self._variables = bound(*assignments) | {node.attr for node in stored}
        self._tables = bound(*(node for node in assignments if isinstance(node.value, _TABLES)))
        opened = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        opened |= {base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases}
        values = (n for n in nodes if isinstance(n, ast.Name | ast.Attribute) and n not in opened)
        self._handed_on = {n.id if isinstance(n, ast.Name) else n.attr for n in values}
        self.parts = [part for path, tree in trees.items() for part in self._parts(path, tree.body)]

    def named_by(self, tests: Iterable[Observed]) -> Iterator[_Part]:
        """Their classes and functions."""
        names = {(test.path, test.name.split("::")[1]) for test in tests if "::" in test.name}
        names = {(path, name.partition("[")[0]) for path, name in names}
        tops = (part for part in self.parts if not part.owner)
        return (part for part in tops if any((part.path, name) in names for name in part.gives))

    def reached(
        self, first: set[_Part], among: Collection[_Part], members: Collection[_Part]
    ) -> set[_Part]:
        """A part counts only once its class does. The `members` then need no mention."""
        found, new = set[_Part](), first
        uses: dict[str, set[str]] = {part.path: set() for part in self.parts}
        while new:
            found |= new
            for part in new:
                for path in uses if part.path in self.shared else {part.path, *self.shared}:
                    uses.get(path, set()).update(part.uses)
            ready = (p for p in among if p not in found and (not p.owner or p.owner in found))
            new = {p for p in ready if p in members or p.gives & uses[p.path]}
        return found

    def _parts(
        self, path: str, body: Iterable[ast.stmt], owner: _Part | None = None
    ) -> Iterator[_Part]:
        for node in body:
            if isinstance(node, Import):
                for alias in node.names:
                    yield _Part(path, alias, owner, bound(alias), _names(alias), set())
            elif isinstance(node, Definition) and self._is_divided(node):
                heading = [each for each in ast.iter_child_nodes(node) if each not in node.body]
                gives, starts = self._gives(node), {first_line(node)}
                yield (part := _Part(path, node, owner, gives, _names(*heading), starts))
                yield from self._parts(path, node.body, part)
            else:
                functions = (n for n in ast.walk(node) if isinstance(n, Definition | ast.Lambda))
                starts = set(map(first_line, functions))
                yield _Part(path, node, owner, self._gives(node), _names(node), starts)

    def _is_divided(self, node: Definition) -> bool:
        """A class such as a fake stays whole, since a learner's code may use any of it."""
        if node.body[0].lineno == node.lineno:
            return False
        if isinstance(node, Function):
            return node.name in _SET_UP
        has_tests = any(name.startswith("test") for name in bound(*node.body))
        return has_tests or node.name not in self._handed_on

    def _gives(self, node: ast.stmt) -> set[str]:
        names = bound(node)
        if isinstance(node, Definition):
            options = {k.arg: k.value for k in walk(node.decorator_list) if type(k) is ast.keyword}
            names |= mentioned(options["name"]) if "name" in options else set()
            if "autouse" in options and ast.unparse(options["autouse"]) != "False":
                return set()
        else:
            for changed in map(self._changed, _effects(node)):
                if not changed:
                    return set()
                names |= changed
            loops = (n.target for n in ast.walk(node) if isinstance(n, ast.For))
            names -= bound(*loops, *(n for n in ast.walk(node) if isinstance(n, ast.withitem)))
        return set() if any(name.startswith(_CALLED_UNASKED) for name in names) else names

    def _changed(self, effect: ast.expr) -> set[str]:
        """`ROWS` for `ROWS.append(1)`, `self.ROWS[0]` or `shuffle(ROWS)`. Nothing for `sys.path`."""
        match effect:
            case ast.Attribute(ast.Name(holder), name) if holder in self._holders:
                return {name} & self._variables
            case ast.Name(name):
                return {name} & self._variables
            case ast.Attribute(inner) | ast.Subscript(inner):
                return self._changed(inner)
            case ast.Call(function, arguments):
                tables = {each.id for each in arguments if isinstance(each, ast.Name)}
                return self._changed(function) or tables & self._tables
        return set()


def _effects(node: ast.AST) -> Iterator[ast.expr]:
    """The calls that stand alone, and the items and attributes that are set."""
    match node:
        case ast.Expr(ast.Call() as call):
            yield call
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            yield node
        case _ if not isinstance(node, Definition):
            for child in ast.iter_child_nodes(node):
                yield from _effects(child)


def _names(*nodes: ast.AST) -> set[str]:
    """With what they import, and the names in a string such as "support.rows"."""
    names = mentioned(*nodes)
    for text in [name for name in names if not name.isidentifier()]:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            names |= mentioned(parse(text))
    for node in walk(nodes):
        if isinstance(node, ast.alias):
            names.update(node.name.split("."))
        elif isinstance(node, ast.ImportFrom):
            names.update((node.module or "").split("."))
    return names
