"""What `new` has to know of a teacher's tests, found by running them on the reference."""

from __future__ import annotations

import ast
import inspect
import os
import sys
import unittest
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FunctionType, ModuleType
from typing import Any
from unittest import mock

from . import folder
from .calls import RecordedCall, recorded_calls
from .errors import FailedTest, own_file
from .failures import Verdict, failure_of
from .kept import KeptTests

_HARMLESS_MARKS = {"parametrize", "skipif", "task"}
_HOOKS = {
    *("tearDown", "setUpClass", "tearDownClass", "run", "__call__", "__init__", "failureException"),
    *("assertEqual", "assertIs", "assertTrue", "assertFalse", "assertRaises"),
}
_MAX_MESSAGE = 400


def collect(tests: KeptTests) -> dict[str, Any]:
    with _watched_files() as files:
        run: Any = tests.start()
    tests.names = list(run.items)
    return files | {
        "tests": [{"name": name, **_facts(item)} for name, item in run.items.items()],
        "uncollected": {path: _why(verdict) for path, verdict in run.uncollected.items()},
    }


def observe(tests: KeptTests, name: str) -> dict[str, Any]:
    with _watched_files() as files, recorded_calls() as calls:
        verdict = tests.verdict(name)
    return files | {
        "state": verdict.state,
        "why": "" if verdict.state == "passed" else _why(verdict),
        "called": list(dict.fromkeys(call.function for call in reversed(calls))),
        "calls": list(dict.fromkeys(_as_code(calls))),
        "ends_in_exception": bool(calls) and not calls[-1].returned,
    }


def _as_code(calls: list[RecordedCall]) -> Iterator[str]:
    """Those of plain functions on plain values."""
    for call in calls:
        if call.function.isidentifier() and call.arguments and call.returned:
            code = f"{call.function}({', '.join(call.arguments)})"
            yield from [code] if len(code) <= _MAX_MESSAGE else []


def _why(verdict: Verdict) -> str:
    failure = failure_of(verdict, "")
    if isinstance(failure, FailedTest):
        return str(failure).partition(":")[2][:_MAX_MESSAGE]
    return f"{type(failure).__name__}: {failure}"[:_MAX_MESSAGE]


def _facts(item: Any) -> dict[str, Any]:
    function = getattr(item, "function", None)

    def marked(attribute: str) -> Any:
        return getattr(function, attribute, getattr(getattr(item, "cls", None), attribute, None))

    shown = marked("__visibility__") in (None, "visible") and not marked("__hide_errors__")
    return {
        "place": _place(inspect.unwrap(function)) if function else None,
        "weight": marked("__weight__"),
        "private": not shown,
        "is_unittest": isinstance(getattr(item, "instance", None), unittest.TestCase),
        "setting": _setting(item) if function else None,
    }


def _place(function: Any) -> tuple[str, int] | None:
    code = getattr(function, "__code__", None)
    return code and (os.path.relpath(code.co_filename, folder.ROOT), code.co_firstlineno)


def _setting(item: Any) -> dict[str, Any] | None:
    """All that the test's body depends on. None if there is more than this can say."""
    function = item.function
    parameters = getattr(getattr(item, "callspec", None), "params", {})
    if hasattr(function, "__wrapped__") or function.__closure__:
        return None
    if any(mark.name not in _HARMLESS_MARKS for mark in item.iter_markers()):
        return None
    before = [*_fixtures(item, parameters), *_set_up(item.cls)]
    if any(getattr(each, "__globals__", None) is not function.__globals__ for _, each in before):
        return None
    try:
        if not all(_is_literal(value) for value in parameters.values()):
            return None
    except (ValueError, TypeError, SyntaxError, RecursionError):
        return None
    return {
        "parameters": {name: repr(value) for name, value in parameters.items()},
        "before": [(name, each.__code__.co_firstlineno) for name, each in before],
        "imported": dict(_imported(function.__globals__)),
    }


def _is_literal(value: object) -> bool:
    return bool(ast.literal_eval(repr(value)) == value)


def _fixtures(item: Any, parameters: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each one's function, or None for one that does more than make a value for this test."""
    for name, definitions in item._fixtureinfo.name2fixturedefs.items():
        fixture = definitions[-1]
        if name in parameters and fixture.func.__module__.startswith("_pytest."):
            continue
        if name not in ("capsys", "monkeypatch") and "_setUpClass_" not in name:
            is_plain = fixture.scope == "function" and not fixture.argnames
            yield name, fixture.func if is_plain and name not in parameters else None


def _set_up(owner: type | None) -> Iterator[tuple[str, Any]]:
    own = [
        base for base in getattr(owner, "__mro__", ()) if base not in (unittest.TestCase, object)
    ]
    for base in own:
        if _HOOKS.intersection(vars(base)):
            yield "", None
        if "setUp" in vars(base):
            yield "", vars(base)["setUp"]


def _imported(names: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """What a test file's names are called in the main module. That module itself has no name."""
    modules = (each for each in list(sys.modules.values()) if isinstance(each, ModuleType))
    main = next((vars(each) for each in modules if _is_main(each)), {})
    for name, value in names.items():
        if isinstance(value, ModuleType):
            yield from [(name, "")] if vars(value) is main else []
        elif name in main and main[name] is value and not name.startswith("__"):
            yield name, name
        elif isinstance(value, FunctionType | type) and main.get(value.__name__) is value:
            yield name, getattr(value, "__name__", name)


def _is_main(module: ModuleType) -> bool:
    return own_file(str(vars(module).get("__file__")).removeprefix(f"{folder.ROOT}/")) == ""


_watching: list[dict[str, list[str]]] = []
_made: set[str] = set()


@contextmanager
def _watched_files() -> Iterator[dict[str, list[str]]]:
    """The files that are asked for, whether or not they exist, by path from the folder's top.

    "copied" has the source and then the place of each copy that a test makes.
    """
    if not _made:
        _made.add("")
        sys.addaudithook(_hear)
    _watching.append({"read": [], "read_by_solution": [], "listed": [], "copied": []})
    real_stat = os.stat

    def stat(path: Any, **options: Any) -> os.stat_result:
        _hear("stat", (path,))
        return real_stat(path, **options)

    try:
        with mock.patch("os.stat", stat):
            yield _watching[-1]
    finally:
        _watching.pop()


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if _watching and event == "shutil.copyfile" and _asker(is_source=False) == "test":
        _watching[-1]["copied"] += [os.path.relpath(os.fsdecode(p), folder.ROOT) for p in arguments]
    listing = event in ("os.listdir", "os.scandir")
    if not (_watching and (listing or event in ("open", "stat", "os.remove", "os.rename"))):
        return
    with suppress(TypeError):  # a number in place of a path
        path = os.path.abspath(os.fsdecode(arguments[0] or "."))
        asker = _asker(is_source=event == "open" and path.endswith(".py"))
        if not asker or path in _made or not path.startswith(os.path.dirname(folder.ROOT)):
            return
        if event == "open" and arguments[2] & os.O_TRUNC:
            _made.add(path)
            return
        kind = "listed" if listing else "read" if asker == "test" else "read_by_solution"
        name = os.path.relpath(path, folder.ROOT)
        if name not in _watching[-1][kind]:
            _watching[-1][kind].append(name)


def _asker(is_source: bool) -> str | None:
    """None for what pytest and `import` only look at on their way."""
    frame: Any = sys._getframe(1)
    while frame := frame.f_back:
        file = frame.f_code.co_filename
        if frame.f_globals is vars(folder):
            return None
        if own_file(file) is not None:
            return "solution"
        if file.startswith((folder.ROOT, "<doctest")):
            return "test"
        if not is_source and ("_pytest/" in file or "importlib._bootstrap" in file):
            return None
    return "test" if is_source else None
