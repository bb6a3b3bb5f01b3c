"""Lets a learner's tests use a solution that they cannot read.

The solution's files in the folder hold one line, the same for every solution, which runs its code.
So `import`, `runpy` and `subprocess` all work.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from . import errors, folder, steps
from .calls import TOOL, is_from_outside
from .notes import Notes
from .requests import LearnersTests
from .stand_in import StandIn

_RUN = "_run_the_solution"
_PRYING = frozenset(
    {"object.__getattr__", "sys._getframe", "sys._current_frames", "sys.settrace", "sys.setprofile"}
    | {"sys.monitoring.register_callback", "gc.get_objects", "gc.get_referrers", "gc.get_referents"}
    | {"sys.addaudithook"}
)
"""Audit events. The first is for code objects and frames alone."""
_THE_TESTS_OWN = (f"{folder.ROOT}/", f"{folder.TEMPORARY}/", "<string>")
"""How the file names of their code start."""
_PRIES_FOR_OTHERS = ("inspect", "dis")
_monitoring: Any = getattr(sys, "monitoring", None)


class Veil:
    def __init__(self, request: LearnersTests) -> None:
        self._request = request
        self._holders: dict[str, FunctionType] = {}
        """Each holds a file's code, which cannot be taken from it without an audit event."""
        self._stand_in: StandIn | None = None
        self._is_noting = self._is_guarding = False
        self.notes = Notes(request.names, is_program=request.is_program)
        veil = self

        class Watched(ModuleType):
            def __getattribute__(self, name: str) -> Any:
                value = super().__getattribute__(name)
                return veil.notes.watched(name, value) if veil._is_noting else value

        self._watched_module = Watched
        vars(builtins)[_RUN] = self._run
        sys.addaudithook(self._guard)

    def use(self, solution: dict[str, CodeType] | tuple[Any, ...]) -> dict[str, bytes]:
        """Takes code by path, or what a `StandIn` needs. Gives the files that stand for it."""
        request = self._request
        code = solution if isinstance(solution, dict) else {}
        self._stand_in = None if code else StandIn(self.notes, *solution)
        self._holders = {p: FunctionType(steps.count_in(each), {}) for p, each in code.items()}
        errors.own_files.clear()
        errors.own_files.update({path: path for path in code}, **{request.main: ""})
        paths = dict.fromkeys(request.aliases, request.main) | {p: p for p in code or request.paths}
        return {place: f"{_RUN}({path!r}, globals())\n".encode() for place, path in paths.items()}

    @contextmanager
    def drawn(self, *, noting: bool) -> Iterator[None]:
        self._is_noting, self._is_guarding = noting, True
        _monitoring.use_tool_id(TOOL, "veil")
        _monitoring.register_callback(TOOL, _monitoring.events.PY_UNWIND, self._note_exception)
        _monitoring.set_events(TOOL, _monitoring.events.PY_UNWIND if noting else 0)
        try:
            yield
        finally:
            self._is_guarding = False
            _monitoring.set_events(TOOL, 0)
            _monitoring.free_tool_id(TOOL)

    def _run(self, path: str, namespace: dict[str, Any]) -> None:
        is_main, is_program = path == self._request.main, self._request.is_program
        if self._stand_in:
            self._stand_in.fill(namespace, is_program=is_program and is_main)
            return
        run = FunctionType(self._holders[path].__code__, namespace)
        is_noted = is_program and is_main and self._is_noting
        is_run = is_program or namespace.get("__name__") == "__main__"
        try_out_ends = () if is_run else (EOFError, SystemExit)  # they must not fail an import
        with suppress(*try_out_ends), self.notes.program_run() if is_noted else nullcontext():
            run()
        module = sys.modules.get(namespace.get("__name__", ""))
        if is_main and module and vars(module) is namespace:
            module.__class__ = self._watched_module

    def _note_exception(self, code: CodeType, _offset: int, error: BaseException) -> None:
        is_own = errors.own_file(code.co_filename) is not None and isinstance(error, Exception)
        if is_own and is_from_outside(sys._getframe(1)):
            escaped = self.notes.seen.setdefault("escaped", [])
            outcome = errors.describe(error) | {"message": ""}
            escaped += [outcome] * (outcome not in escaped)

    def _guard(self, event: str, _arguments: object) -> None:
        if not (event in _PRYING and self._is_guarding):
            return
        self._is_guarding = False  # looking at frames is such an event
        try:
            frame: Any = sys._getframe(1)
            while frame.f_globals.get("__name__") in _PRIES_FOR_OTHERS:
                frame = frame.f_back
            is_the_test = frame.f_code.co_filename.startswith(_THE_TESTS_OWN)
        finally:
            self._is_guarding = True
        if is_the_test:
            self.notes.seen["pried"] = True
            raise PermissionError(event)
