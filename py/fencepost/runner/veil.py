"""Lets a learner's tests use a solution that they cannot read, and notes what they feed it.

The solution's files in the folder hold one line, the same for every solution, which runs its code.
So `import`, `runpy` and `subprocess` all work.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from . import errors, folder, steps
from .calls import TOOL, is_from_outside
from .requests import LearnersTests

MAX_CALLS = 1_000
MAX_CHARACTERS = 200_000
"""Of the calls that are noted for one test."""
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
        self._is_noting = self._is_guarding = False
        self._notes: dict[str, Any] = {}
        self._characters = 0
        veil = self

        class Watched(ModuleType):
            def __getattribute__(self, name: str) -> Any:
                value = super().__getattribute__(name)
                is_set = name in request.names and callable(value) and not isinstance(value, type)
                return veil._watched(name, value) if is_set else value

        self._watched_module = Watched
        vars(builtins)[_RUN] = self._run
        sys.addaudithook(self._guard)

    def use(self, code: Mapping[str, CodeType]) -> dict[str, bytes]:
        """Gives the files that stand for this solution."""
        main = self._request.main
        self._holders = {p: FunctionType(steps.count_in(each), {}) for p, each in code.items()}
        errors.own_files.clear()
        errors.own_files.update({path: path for path in code}, **{main: ""})
        paths = dict.fromkeys(self._request.aliases, main) | {path: path for path in code}
        return {place: f"{_RUN}({path!r}, globals())\n".encode() for place, path in paths.items()}

    def take_notes(self) -> dict[str, Any]:
        """`calls` as code, the exceptions that `escaped` from the solution, and if a test `pried`."""
        notes, self._notes, self._characters = self._notes, {}, 0
        return notes

    def put_back(self, notes: dict[str, Any]) -> None:
        self._notes = notes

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
        # A reference may end with lines that try it out.
        with suppress(*() if self._request.is_program else (EOFError, SystemExit)):
            FunctionType(self._holders[path].__code__, namespace)()
        module = sys.modules.get(namespace.get("__name__", ""))
        if path == self._request.main and module and vars(module) is namespace:
            module.__class__ = self._watched_module

    def _watched(self, name: str, function: Any) -> Any:
        def watched(*arguments: Any, **named: Any) -> Any:
            if self._is_noting:
                self._note_call(name, arguments, named)
            return function(*arguments, **named)

        watched.__name__ = watched.__qualname__ = name
        return watched

    def _note_call(self, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> None:
        calls = self._notes.setdefault("calls", [])
        if len(calls) < MAX_CALLS and self._characters < MAX_CHARACTERS:
            with suppress(TypeError, RecursionError):
                given = [
                    *map(_literal, arguments),
                    *(f"{k}={_literal(v)}" for k, v in named.items()),
                ]
                call = f"{name}({', '.join(given)})"
                self._characters += len(call)
                calls += [call] * (self._characters < MAX_CHARACTERS)

    def _note_exception(self, code: CodeType, _offset: int, error: BaseException) -> None:
        is_own = errors.own_file(code.co_filename) is not None and isinstance(error, Exception)
        if is_own and is_from_outside(sys._getframe(1)):
            escaped = self._notes.setdefault("escaped", [])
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
            self._notes["pried"] = True
            raise PermissionError(event)


def _literal(value: Any) -> str:
    """Raises TypeError for a value that has none."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | range):
        return f"[{', '.join(map(_literal, value[:MAX_CHARACTERS]))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(map(_literal, value)) + "}" if value else "set()"
    if type(value) is float:
        return repr(value).replace("inf", "1e999")
    if value is None or type(value) in (bool, int, str, bytes, complex):
        return repr(value)
    raise TypeError(type(value))
