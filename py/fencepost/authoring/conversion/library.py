"""The definitions that tests share: imports, helper functions and classes, and their constants."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence

from ...model.snippet import RUN_PROGRAM
from ..scaffold import TEMPLATES
from .assertions import has_assertion
from .sources import parse_file
from .syntax import (
    Definition,
    Function,
    Import,
    bound,
    is_immutable,
    is_literal,
    used,
    walk,
    written,
)

SHORT_LITERAL = 40
_LARGE_CONSTANT = 400


class Library:
    def __init__(self, solution_names: set[str]) -> None:
        self.solution_names = solution_names | {RUN_PROGRAM}
        self._definitions: list[ast.stmt] = []
        self._by_name: dict[str, list[int]] = {}
        self._uses: list[set[str]] = []
        self._stand_ins: dict[str, int] = {}
        for statement in parse_file(TEMPLATES / "stand_ins.py").body[1:]:
            for part in _one_name_each(statement):
                self._stand_ins |= dict.fromkeys(bound(part), self._store(part))

    def _store(self, definition: ast.stmt) -> int:
        self._definitions.append(definition)
        self._uses.append(used(definition))
        return len(self._definitions) - 1

    def add(self, definition: ast.stmt) -> None:
        for part in _one_name_each(definition):
            names = bound(part)
            if not any(self._has(name, part) for name in names):
                number = self._store(part)
                for name in names:
                    self._by_name.setdefault(name, []).append(number)

    def _has(self, name: str, definition: ast.stmt) -> bool:
        known = (self._definitions[number] for number in self._by_name.get(name, []))
        return ast.dump(definition) in map(ast.dump, known)

    def clashes(self, definition: ast.stmt) -> bool:
        return any(n in self._by_name and not self._has(n, definition) for n in bound(definition))

    def take_definitions(self, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
        """Keeps what belongs here, and gives back the statements that are steps to run."""
        needed = used(*(node for node in statements if isinstance(node, Definition)))
        needed |= self.variables_of_helpers
        for statement in reversed(statements):
            if isinstance(statement, ast.Assign | ast.AnnAssign) and bound(statement) & needed:
                needed |= used(statement)
        steps: list[ast.stmt] = []
        seen: set[str] = set()
        variables: set[str] = set()
        for statement in statements:
            names = bound(statement)
            shared = _is_shared(statement, needed) and not used(statement) & variables
            defines = shared or isinstance(statement, Definition)
            if isinstance(statement, Import) or (defines and not names & seen):
                self.add(statement)
            else:
                steps.append(statement)
                variables |= names
            seen |= names
        return steps

    @property
    def names(self) -> set[str]:
        return set(self._by_name)

    @property
    def variables_of_helpers(self) -> set[str]:
        theirs = (number for numbers in self._by_name.values() for number in numbers)
        return set[str]().union(*(self._uses[number] for number in theirs))

    def function(self, name: str) -> Function | None:
        found = [self._definitions[number] for number in self._by_name.get(name, [])]
        return found[-1] if found and isinstance(found[-1], Function) else None

    def changeable(self, *nodes: ast.AST) -> set[str]:
        """The shared lists, dictionaries and objects that these use."""
        shared = (node for node in self.needed(used(*nodes)) if isinstance(node, ast.Assign))
        return bound(*(node for node in shared if not is_immutable(node.value)))

    def constants(self, names: set[str]) -> dict[str, ast.expr]:
        """Those of `names` that stand for a short value which nothing changes."""
        every = [self._definitions[n] for numbers in self._by_name.values() for n in numbers]
        changed = {name for n in walk(every) if isinstance(n, ast.Global) for name in n.names}
        found = {}
        for name in names - changed:
            match [self._definitions[number] for number in self._by_name.get(name, [])]:
                case [ast.Assign(targets=[ast.Name()], value=value)] if is_immutable(value):
                    if len(ast.unparse(value)) <= SHORT_LITERAL:
                        found[name] = value
        return found

    def _needed(self, names: Iterable[str]) -> list[int]:
        numbers: set[int] = set()
        waiting = [*names, "*"]
        while waiting:
            name = waiting.pop()
            spare = name in self._stand_ins and name not in self.solution_names
            for number in self._by_name.get(name) or ([self._stand_ins[name]] if spare else []):
                if number not in numbers:
                    numbers.add(number)
                    waiting += self._uses[number]
        return sorted(numbers)

    def needed(self, names: Iterable[str]) -> list[ast.stmt]:
        """The definitions of these names and of all that they use, in their order."""
        return [self._definitions[number] for number in self._needed(names)]

    def reach(self, *nodes: ast.AST) -> set[str]:
        """The names that these use, themselves or through helpers."""
        names = used(*nodes)
        return names.union(*(self._uses[number] for number in self._needed(names)))

    def checks(self, *nodes: ast.AST) -> bool:
        return has_assertion(*nodes, *self.needed(used(*nodes)))

    def source(self, names: Iterable[str]) -> str:
        needed = self.needed(names)
        imports = dict.fromkeys(written(node) for node in needed if isinstance(node, Import))
        rest = [written(node) for node in needed if not isinstance(node, Import)]
        return "\n\n\n".join(filter(None, ["\n".join(imports), *rest])) + "\n"


def _is_shared(statement: ast.stmt, needed: set[str]) -> bool:
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or not bound(statement):
        return False
    value = statement.value
    large = value and is_literal(value) and len(ast.unparse(value)) > _LARGE_CONSTANT
    return bool(large or bound(statement) & needed)


def _one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.ImportFrom):
        return [ast.ImportFrom(statement.module, [alias], 0) for alias in statement.names]
    return [statement]
