"""Finds unittest's and pytest's tests, and writes each as statements that need no framework."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from ...text import Text
from .fixtures import Unsupported, fixture_mark, fixtures_for, with_fixture
from .flow import Flow
from .library import Library
from .methods import splice_super, without_self
from .syntax import (
    Function,
    argument,
    assignment,
    bound,
    dotted,
    expression,
    is_text,
    last_name,
    parameters,
    rewrite,
    unused_name,
    used,
    walk,
)

_BEFORE = (
    *("setUpModule", "setup_module", "setup_function"),
    *("setUpClass", "setup_class", "setUp", "setup_method", "setup"),
)
_AFTER = ("tearDown", "teardown_method", "teardown", "teardown_function")
HOOKS = (*_BEFORE, *_AFTER)
_SKIPS = ("skip", "xfail", "expectedFailure")
_SKIPPING_CALLS = {"self.skipTest", "pytest.skip", "pytest.xfail"}
_WEIGHTS = ("weight", "partial_credit")
_NO_EFFECT = ("skipIf", "skipUnless", "number", "visibility", "tags", "timeout", "hide_errors")
SKIPPED = Text(
    "It is marked to be skipped or to fail.", "건너뛰거나 실패하도록 표시된 테스트입니다."
)


@dataclass
class Test:
    name: str
    line: int
    statements: list[ast.stmt] = field(default_factory=list)
    unsupported: Text | None = None
    has_weight: bool = False


@dataclass
class _Scope:
    """A test module, or a test class in it."""

    name: str = ""
    functions: dict[str, Function] = field(default_factory=dict)
    """Tests, fixtures, and what runs before and after each test."""
    decorators: list[ast.expr] = field(default_factory=list)
    fixtures: dict[str, Function] = field(default_factory=dict)
    """Those of the classes round it."""


class Suite:
    """Takes the tests out of a module. `steps` are the top-level statements that are left."""

    def __init__(self, statements: list[ast.stmt], library: Library) -> None:
        self._library = library
        self._classes = {node.name: node for node in statements if isinstance(node, ast.ClassDef)}
        self._module = _Scope(functions=_framework_functions(statements))
        classes = [node for node in self._classes.values() if self._is_test_class(node)]
        bases = [base for node in classes for base in self._lineage(node)]
        taken_out = [*bases, *self._module.functions.values()]
        rest = [node for node in statements if node not in taken_out]
        self._taken = bound(*rest) | library.solution_names | set(dir(builtins))
        self._members: list[ast.stmt] = []
        inherited = [base for node in classes for base in self._lineage(node)[:-1]]
        own = [node for node in classes if node not in inherited or _has_tests(node)]
        self._scopes = [
            self._module,
            *(s for node in own for s in self._class_scopes(node, _Scope())),
        ]
        self.steps = library.take_definitions(rest + self._members)
        self.test_names = {*self._module.functions, *(node.name for node in bases)}

    def tests(self, flow: Flow) -> Iterator[Test]:
        for scope in self._scopes:
            for name, function in scope.functions.items():
                if name.startswith("test") and not fixture_mark(function):
                    label = f"{scope.name}.{name}" if scope.name else name
                    try:
                        yield from list(self._runs(label, function, scope, flow))
                    except Unsupported as error:
                        yield Test(label, function.lineno, unsupported=error.reason)

    def _lineage(self, node: ast.ClassDef) -> list[ast.ClassDef]:
        bases = [self._classes.get(dotted(base)) for base in reversed(node.bases)]
        earlier = [base for base in bases if base and base.lineno < node.lineno]
        return [*(each for base in earlier for each in self._lineage(base)), node]

    def _is_test_class(self, node: ast.ClassDef) -> bool:
        lineage = self._lineage(node)
        of_unittest = any("TestCase" in dotted(base) for each in lineage for base in each.bases)
        return (of_unittest or node.name.startswith("Test")) and any(map(_has_tests, lineage))

    def _class_scopes(self, node: ast.ClassDef, around: _Scope) -> Iterator[_Scope]:
        """Its own, then those of the test classes in it, which get its marks and fixtures."""
        inner = [n for n in node.body if isinstance(n, ast.ClassDef) and self._is_test_class(n)]
        scope = _Scope(
            f"{around.name}.{node.name}".lstrip("."),
            self._take_members(node, inner),
            around.decorators + node.decorator_list,
            around.fixtures | {n: f for n, f in around.functions.items() if fixture_mark(f)},
        )
        yield scope
        for each in inner:
            yield from self._class_scopes(each, scope)

    def _take_members(self, node: ast.ClassDef, inner: list[ast.ClassDef]) -> dict[str, Function]:
        """Its attributes become variables, and its helper methods functions. Gives the rest."""
        members: dict[Any, ast.stmt] = {}
        written = (statement for each in self._lineage(node) for statement in each.body)
        for statement in deepcopy([each for each in written if each not in inner]):
            key = frozenset(bound(statement))
            if isinstance(statement, Function) and isinstance(old := members.get(key), Function):
                splice_super(statement, old)
            if not is_text(statement):
                members[key or statement] = statement
        body = list(members.values())
        selves = {"self", "cls", *(each.name for each in self._lineage(node))}
        attributes = bound(*body) | {
            part.attr
            for part in walk(body)
            if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store)
            if dotted(part.value) in selves
        }
        framework = _framework_functions(body)
        methods = [member for member in body if isinstance(member, Function)]
        local = {name for method in methods for name in (*bound(*method.body), *parameters(method))}
        taken = self._taken | local | used(*methods)
        names = {name: unused_name(name, taken) for name in attributes - set(framework)}
        for member in body:
            without_self(member, selves, names)
        helpers = [member for member in body if member not in framework.values()]
        self._members += helpers
        self._taken |= bound(*helpers)
        return framework

    def _runs(self, name: str, function: Function, scope: _Scope, flow: Flow) -> Iterator[Test]:
        if isinstance(function, ast.AsyncFunctionDef):
            raise Unsupported("It is `async`.", "`async` 테스트입니다.")
        if {dotted(getattr(node, "value", None)) for node in function.body} & _SKIPPING_CALLS:
            raise Unsupported(SKIPPED.en, SKIPPED.ko)
        decorators = [*reversed(function.decorator_list), *reversed(scope.decorators)]
        tables = [d for d in decorators if last_name(d) == "parametrize"]
        body, wanted = self._decorated(function, decorators)
        wanted = [each for each in wanted if each not in {n for t in tables for n in _columns(t)}]
        functions = self._module.functions | scope.fixtures | scope.functions
        fixtures = fixtures_for(wanted, functions)
        choices = [self._rows(table, flow) for table in reversed(tables)]
        for fixture in fixtures:
            mark = fixture_mark(functions.get(fixture))
            if isinstance(mark, ast.Call) and (values := argument(mark, 9, "params")):
                table = expression("parametrize(_0, _1)", ast.Constant(f"{fixture}_param"), values)
                choices.append(self._rows(table, flow))
        for number, rows in enumerate(product(*choices), 1):
            statements = deepcopy(_hooks(functions, _BEFORE) + body + _hooks(functions, _AFTER))
            for fixture in reversed(fixtures):
                statements = with_fixture(fixture, functions.get(fixture), statements)
            label = "-".join(row.label for row in rows if row.label) or number
            test = Test(f"{name}[{label}]" if rows else name, function.lineno)
            test.statements = [s for row in rows for s in deepcopy(row.assignments)] + statements
            test.statements = _at_top_level(test.statements)
            test.has_weight = any(last_name(each) in _WEIGHTS for each in decorators)
            test.unsupported = SKIPPED if any(row.skipped for row in rows) else None
            yield test

    def _decorated(
        self, function: Function, decorators: list[ast.expr]
    ) -> tuple[list[ast.stmt], list[str]]:
        """Its body inside its mocks, and the fixtures and columns that it asks for."""
        body, wanted = function.body, parameters(function)
        for decorator in decorators:
            name = last_name(decorator)
            if name in _SKIPS:
                raise Unsupported(SKIPPED.en, SKIPPED.ko)
            if isinstance(decorator, ast.Call) and "patch" in dotted(decorator).split("."):
                new = argument(decorator, 2 if name == "object" else 1, "new")
                passed = wanted and name in ("patch", "object") and not new
                mock = ast.Name(wanted.pop(0), ast.Store()) if passed else None
                body = [ast.With([ast.withitem(decorator, mock)], body, lineno=function.lineno)]
            elif name == "usefixtures" and isinstance(decorator, ast.Call):
                wanted += [str(n.value) for n in decorator.args if isinstance(n, ast.Constant)]
            elif name not in (*_NO_EFFECT, *_WEIGHTS) and "mark." not in dotted(decorator):
                raise Unsupported(
                    f"The decorator `{dotted(decorator)}` is not known.",
                    f"`{dotted(decorator)}` 데코레이터를 알 수 없습니다.",
                )
        return body, wanted

    def _rows(self, table: Any, flow: Flow) -> list[_Row]:
        columns, values = _columns(table), argument(table, 1, "argvalues")
        items = flow.items(values, self.steps) if values else None
        if not items or not columns:
            raise Unsupported(
                "Its parameters cannot be listed.", "매개변수 값을 나열할 수 없습니다."
            )
        ids = argument(table, 3, "ids")
        labels = [getattr(each, "value", "") for each in getattr(ids, "elts", [])]
        target = ast.parse(f"{', '.join(columns)} = 0").body[0].targets[0]  # type: ignore[attr-defined]
        rows = []
        for item, label in zip(items, labels + [""] * len(items), strict=False):
            skipped = False
            if isinstance(item, ast.Call) and last_name(item) == "param":
                label = getattr(argument(item, len(item.args), "id"), "value", label)
                skipped = any(last_name(part) in _SKIPS for part in walk(item.keywords))
                item = ast.Tuple(item.args, ast.Load()) if columns[1:] else item.args[0]
            rows.append(_Row([assignment(target, item)], str(label), skipped))
        return rows


@dataclass
class _Row:
    assignments: list[ast.stmt]
    label: str
    skipped: bool


def _columns(table: Any) -> list[str]:
    names = argument(table, 0, "argnames")
    texts = [
        part.value for part in walk([names] if names else []) if isinstance(part, ast.Constant)
    ]
    return [
        name for name in " ".join(map(str, texts)).replace(",", " ").split() if name.isidentifier()
    ]


def _has_tests(node: ast.ClassDef) -> bool:
    inner = (each for each in node.body if isinstance(each, ast.ClassDef))
    methods = (each for each in node.body if isinstance(each, Function))
    return any(method.name.startswith("test") for method in methods) or any(map(_has_tests, inner))


def _framework_functions(statements: Sequence[ast.stmt]) -> dict[str, Function]:
    """A function that other code calls with arguments is a helper, whatever its name."""
    calls = (node for node in walk(statements) if isinstance(node, ast.Call))
    helpers = {last_name(call) for call in calls if call.args or call.keywords}
    return {
        node.name: node
        for node in statements
        if isinstance(node, Function)
        if fixture_mark(node)
        or node.name in HOOKS
        or (node.name.startswith("test") and node.name not in helpers)
    }


def _hooks(functions: dict[str, Function], names: Sequence[str]) -> list[ast.stmt]:
    found = [functions[name] for name in names if name in functions]
    return [statement for each in found if not fixture_mark(each) for statement in each.body]


def _at_top_level(statements: list[ast.stmt]) -> list[ast.stmt]:
    """What was local to the test is global in a case, and its clean-ups come last."""
    variables = bound(*statements)
    inner = {id(n) for f in walk(statements) if isinstance(f, Function) for n in ast.walk(f)}
    clean_ups: list[ast.stmt] = []

    def moved(node: Any) -> Any:
        match node:
            case ast.Global() if id(node) not in inner:
                return None
            case ast.Nonlocal(names=names) if variables.issuperset(names):
                return ast.Global(names)
            case ast.Expr(value=ast.Call(args=[function, *arguments]) as call):
                if dotted(call) == "self.addCleanup":
                    clean_ups.insert(0, ast.Expr(ast.Call(function, arguments, call.keywords)))
                    return None
        return node

    body: list[ast.stmt] = rewrite(ast.Module(statements, []), moved).body
    return body + clean_ups
