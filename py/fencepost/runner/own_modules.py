"""Imports of a solution's own files. They are real, and only the compiled code is ours."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, Protocol

from .folder import ROOT


class HasModules(Protocol):
    def has_file(self, path: str) -> bool: ...
    def code_of(self, path: str) -> CodeType: ...
    def run_module(self, path: str, namespace: dict[str, Any]) -> None: ...


class _Loader(SourceFileLoader):
    """Gives code whose steps are counted, and which is compiled only once for all the cases."""

    def __init__(self, name: str, path: str, solution: HasModules) -> None:
        super().__init__(name, f"{ROOT}/{path}")
        self._own_path, self._solution = path, solution

    def get_code(self, fullname: str) -> CodeType:
        return self._solution.code_of(self._own_path)

    def exec_module(self, module: ModuleType) -> None:
        self._solution.run_module(self._own_path, vars(module))


class _Finder:
    solution: HasModules

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        own_path = ((spec and spec.origin) or "").removeprefix(f"{ROOT}/")
        if spec and self.solution.has_file(own_path):
            spec.loader = _Loader(name, own_path, self.solution)
        return spec


_finder = _Finder()


def import_from(solution: HasModules) -> None:
    _finder.solution = solution
    if _finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _finder)
