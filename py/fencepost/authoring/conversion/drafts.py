"""Reads a file of tests into drafts: cases that have not been tried on the reference yet."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...model.snippet import RUN_PROGRAM
from ...problems import InputError
from ...text import Text
from . import doctests
from .assertions import has_assertion, plain_assertions
from .discovery import HOOKS, Suite, Test
from .fixtures import fixture_mark
from .flow import Evaluate, Flow
from .imports import Imports
from .library import Library
from .lines import Line, LineWriter
from .mocked_runs import without_mocks
from .simplify import Simplifier
from .solution import Solution
from .sources import data_files, parse_file, read_text
from .syntax import (
    Function,
    assignment,
    bound,
    dotted,
    expression,
    is_literal,
    is_main_guard,
    last_name,
    parameters,
    used,
    walk,
)

DATA_FILES = "DATA_FILES"
_RUNNERS = {"unittest", "pytest", "doctest"}
_NEVER_RUN = Text(
    "Nothing calls it. A test must be named `test...`, have a name of its own, and stand at the top level or in a test class.",
    "어디서도 호출하지 않습니다. 테스트는 이름이 `test`로 시작하고 겹치지 않아야 하며, 최상위나 테스트 클래스 안에 있어야 합니다.",
)
_NO_ASSERTION = Text(
    "It has no assertion, and it is not a plain call whose result could be compared.",
    "assert도 없고, 결과를 비교할 수 있는 단순한 호출도 아닙니다.",
)


@dataclass
class Draft:
    test: str
    """What the teacher calls it."""
    place: str
    name: str
    """The case's name. If it is empty, that of the function is taken."""
    forms: list[list[Line]] = field(default_factory=list)
    """Ways to write it, the best first. None are left when it cannot be carried over."""
    reason: Text | None = None
    is_transcript: bool = False
    """A doctest or a plain call: what it prints is part of what it checks."""
    has_weight: bool = False
    loose_form: list[Line] | None = None
    """The last resort for a program: the reference's output in place of the test's."""


class Reader:
    def __init__(self, solution: Solution, library: Library, evaluate: Evaluate) -> None:
        self._solution, self._library = solution, library
        self._evaluate = evaluate
        self._flow = Flow(library, self._value_with_files)
        self._simplifier = Simplifier(library, self._flow)
        self._writer = LineWriter(library, self._flow)
        self._data_files: dict[str, str] = {}
        self._path = Path()

    def drafts(self, path: Path, tree: ast.Module | None = None) -> list[Draft]:
        """`tree` is given for the tests that stand in the solution's own file."""
        self._path = path
        imports = Imports(self._solution, path.parent)
        text = read_text(path)
        try:
            whole = parse_file(path)
        except InputError:
            if not doctests.has_prompt(text):
                raise
            return list(self._doctests(text, 1, imports))
        found = list(self._python(tree or deepcopy(whole), imports))
        for docstring, line in doctests.docstrings(whole):
            found += self._doctests(docstring, line, imports)
        return found

    def _place(self, line: int) -> str:
        return f"{self._path.name}:{line}"

    def _python(self, tree: ast.Module, imports: Imports) -> Iterator[Draft]:
        candidates = [(each.name, each.lineno) for each in _possible_tests(tree.body, nested=False)]
        conftest = self._path.with_name("conftest.py")
        tree.body[:0] = parse_file(conftest).body if conftest.is_file() else []
        tree.body = imports.resolve(tree)
        plain_assertions(tree)
        self._take_data_files(tree)
        body = [step for node in tree.body for step in _unguarded(node)]
        suite = Suite(body, self._library)
        suite.steps = [step for step in suite.steps if not _runs_tests(step, suite.test_names)]
        tests = list(suite.tests(self._flow))
        reached = self._library.reach(*suite.steps, *(s for test in tests for s in test.statements))
        for test in tests:
            yield from self._from_test(test, suite.steps)
        if self._library.checks(*suite.steps):
            yield from self._from_script(suite.steps)
        elif not tests and self._path != self._solution.path:
            yield from self._from_calls(suite.steps)
        elif tests:
            for step in filter(self._is_checked_by_eye, suite.steps):
                yield replace(self._at_line(step.lineno), reason=_NO_ASSERTION)
        lines = {test.line for test in tests}
        for name, line in candidates:
            if line not in lines and name not in reached:
                yield Draft(name, self._place(line), "", reason=_NEVER_RUN)

    def _from_test(self, test: Test, steps: list[ast.stmt]) -> Iterator[Draft]:
        draft = Draft(test.name, self._place(test.line), _in_words(test.name))
        if test.unsupported:
            yield replace(draft, reason=test.unsupported)
            return
        statements = deepcopy(test.statements)
        setup = self._flow.leading_to(self._library.reach(*statements), steps)
        had_loop = any(isinstance(node, ast.For) for node in statements)
        statements = self._simplifier.simplified(deepcopy(setup) + statements)
        plain = all(isinstance(node, ast.Expr | ast.Assign | ast.With) for node in statements)
        if not (self._library.checks(*statements) or plain):
            yield replace(draft, reason=_NO_ASSERTION)
            return
        groups = self._flow.independent_groups(statements)
        idle = [node for group in groups if not self._library.checks(*group) for node in group]
        groups = [group for group in groups if self._library.checks(*group)]
        if had_loop and groups[1:] and not self._solution.keeps_state:
            groups[0] = [node for node in statements if node in idle or node in groups[0]]
        else:
            groups = [statements]
        for number, group in enumerate(groups, 1):
            name = f"{draft.name} ({number})" if groups[1:] else draft.name
            yield self._written(replace(draft, name=name, has_weight=test.has_weight), group)

    def _from_script(self, steps: list[ast.stmt]) -> Iterator[Draft]:
        statements = self._simplifier.simplified(deepcopy(steps))
        groups = [g for g in self._flow.independent_groups(statements) if self._matters(g)]
        if self._solution.keeps_state and not all(self._library.checks(*g) for g in groups):
            groups = [statements]
        for group in groups:
            checks = [node for node in walk(group) if isinstance(node, ast.Assert | ast.With)]
            numbers = (getattr(node, "lineno", 0) for node in (*checks, *reversed(group)))
            draft = self._at_line(next(filter(None, numbers), 1))
            if not self._library.checks(*group) and not isinstance(
                group[-1], ast.Expr | ast.Assign
            ):
                yield replace(draft, reason=_NO_ASSERTION)
                continue
            draft = self._written(draft, group)
            if self._solution.keeps_state:
                so_far = statements[: statements.index(group[-1]) + 1]
                draft.forms += self._written(draft, so_far).forms
            yield draft

    def _from_calls(self, steps: list[ast.stmt]) -> Iterator[Draft]:
        """A file of calls with no assertion: the reference gives the results."""
        lines = []
        for step in steps:
            match step:
                case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=shown)):
                    values = [value for value in shown if not is_literal(value)]
                    lines += [Line(ast.copy_location(ast.Expr(value), step)) for value in values]
                case _:
                    lines.append(Line(step))
        for draft in self._transcripts(lines, {}):
            last = draft.forms[0][-1].statement if draft.forms else None
            by_hand = isinstance(last, ast.Expr) and dotted(last.value) in self._library.names
            if last and (by_hand or not isinstance(last, ast.Expr)):
                draft = replace(draft, forms=[], reason=_NO_ASSERTION)
            yield draft

    def _doctests(self, text: str, first_line: int, imports: Imports) -> Iterator[Draft]:
        try:
            examples = list(doctests.examples(text, first_line))
        except ValueError as error:
            reason = Text(f"doctest cannot read it: {error}", f"doctest 형식 오류입니다: {error}")
            yield replace(self._at_line(first_line), reason=reason)
            return
        for example in examples:
            if example.unsupported:
                yield replace(self._at_line(example.line), reason=example.unsupported)
        tree = ast.Module([node for example in examples for node in example.statements], [])
        tree.body = imports.resolve(tree)
        self._take_data_files(tree)
        outputs = {e.statements[-1].lineno: e.output for e in examples if e.statements}
        steps = self._library.take_definitions(tree.body)
        last = {step.lineno: step for step in steps}
        lines = [Line(s, outputs.get(s.lineno, "") if last[s.lineno] is s else "") for s in steps]
        yield from self._transcripts(lines, {example.line: example.name for example in examples})

    def _transcripts(self, lines: list[Line], names: dict[int, str]) -> Iterator[Draft]:
        by_statement = {line.statement: line for line in lines}
        statements = list(by_statement)
        groups = self._flow.independent_groups(statements)
        for group in filter(self._matters, groups):
            number = getattr(group[0], "lineno", 0)
            draft = replace(self._at_line(number), is_transcript=True)
            draft.name = names.get(number) or draft.name
            forms = [group]
            if self._solution.keeps_state:
                forms.append(statements[: statements.index(group[-1]) + 1])
            draft.forms = [self._each_with_files([by_statement[s] for s in form]) for form in forms]
            yield draft

    def _at_line(self, number: int) -> Draft:
        return Draft("", self._place(number), "")

    def _matters(self, group: list[ast.stmt]) -> bool:
        uses_solution = self._library.reach(*group) & self._library.solution_names
        return bool(uses_solution) or self._library.checks(*group) or self._is_misspelt(group)

    def _is_checked_by_eye(self, step: ast.stmt) -> bool:
        reach = self._library.reach(step)
        return "print" in reach and bool(reach & self._library.solution_names)

    def _is_misspelt(self, group: list[ast.stmt]) -> bool:
        known = bound(*group) | self._library.names | self._solution.imported
        return any(not hasattr(builtins, name) for name in used(*group) - known)

    def _written(self, draft: Draft, statements: list[ast.stmt]) -> Draft:
        statements = self._with_files(statements)
        readable = self._writer.readable(statements)
        draft = replace(draft, forms=[readable, self._writer.literal(statements)])
        if plain := without_mocks(readable, self._library, self._evaluate):
            draft.forms.insert(0, readable := plain)
        reach = self._library.reach(*statements) & self._library.solution_names
        if RUN_PROGRAM in reach or (reach and "stdin" in ast.dump(ast.Module(statements, []))):
            draft.loose_form = [
                line if line.output in ("True", "False") else replace(line, output="")
                for line in readable
            ]
        return draft

    def _take_data_files(self, tree: ast.Module) -> None:
        found = data_files(self._path.parent, _texts(tree, self._solution.tree))
        if new := {name: text for name, text in found.items() if name not in self._data_files}:
            self._data_files |= new
            self._library.add(assignment(DATA_FILES, expression(repr(self._data_files))))

    def _value_with_files(self, steps: list[ast.stmt], value: ast.expr) -> str | None:
        steps = self._with_files([*steps, assignment("_", value)])
        return self._evaluate(steps, expression("_"))

    def _reads_files(self, *nodes: ast.AST) -> bool:
        if not self._data_files:
            return False
        reach = self._library.reach(*nodes)
        solution = [self._solution.tree] if reach & self._library.solution_names else []
        texts = _texts(*nodes, *self._library.needed(reach), *solution)
        return any(text.rpartition("/")[2] in self._data_files for text in texts)

    def _with_files(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        if not self._reads_files(*statements):
            return statements
        item = ast.withitem(expression(f"data_files({DATA_FILES})"))
        return [ast.With([item], statements, lineno=0)]

    def _each_with_files(self, lines: list[Line]) -> list[Line]:
        if not self._reads_files(*(line.statement for line in lines)):
            return lines
        opened = []
        for line in lines:
            statement, after = line.statement, []
            if isinstance(statement, ast.Expr) and not line.output.startswith("Traceback"):
                after = [Line(ast.Expr(expression("result")), line.output)]
                statement, line = assignment("result", statement.value), replace(line, output="")
            item = ast.withitem(expression(f"data_files({DATA_FILES})"))
            opened += [replace(line, statement=ast.With([item], [statement], lineno=0)), *after]
        return opened


def _possible_tests(statements: Iterable[ast.AST], *, nested: bool) -> Iterator[Function]:
    for node in statements:
        if not isinstance(node, Function):
            yield from _possible_tests(ast.iter_child_nodes(node), nested=True)
        elif not (fixture_mark(node) or node.name in HOOKS):
            stands_alone = not (nested or parameters(node)) and has_assertion(node)
            if stands_alone or node.name.startswith("test"):
                yield node


def _unguarded(node: ast.stmt) -> list[ast.stmt]:
    return node.body if isinstance(node, ast.If) and is_main_guard(node) else [node]


def _texts(*nodes: ast.AST) -> set[str]:
    constants = (node.value for node in walk(nodes) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def _runs_tests(step: ast.stmt, test_names: set[str]) -> bool:
    if any(last_name(node) == "param" for node in ast.walk(step)):  # a table for `parametrize`
        return False
    return bool(used(step) & (test_names | _RUNNERS)) and not has_assertion(step)


def _in_words(test: str) -> str:
    name, bracket, row = test.partition("[")
    words = name.rpartition(".")[2].removeprefix("test").replace("_", " ").strip() or name
    return f"{words} ({row[:-1]})" if bracket else words
