"""The names that tests import from gradescope-utils, which is not in the sandbox.

Each decorator leaves the attribute that the real one does.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

Decorator = Callable[[Any], Any]


def _marking(attribute: str, value: object) -> Decorator:
    def mark(test: Any) -> Any:
        setattr(test, attribute, value)
        return test

    return mark


def _leaderboard(*_: object, **__: object) -> Decorator:
    def decorate(test: Any) -> Any:
        return wraps(test)(lambda *args: test(*args, set_leaderboard_value=lambda _: None))

    return decorate


def _partial_credit(weight: float) -> Decorator:
    """A test passes or fails, so it passes only with all its points."""

    def decorate(test: Any) -> Any:
        @wraps(test)
        def scored(*args: Any, **named: Any) -> None:
            scores = [weight]
            test(*args, **named, set_score=scores.append)
            if scores[-1] < weight:
                raise AssertionError(f"{scores[-1]:g} / {weight:g}")

        return _marking("__weight__", weight)(scored)

    return decorate


def _missing_files(paths: list[str], base: str = "") -> list[str]:
    return [path for path in paths if not os.path.isfile(path)]


def _module(name: str, **names: object) -> tuple[str, ModuleType]:
    module = ModuleType(f"gradescope_utils{name}")
    vars(module).update(names)
    return module.__name__, module


MODULES = dict(
    [
        _module(""),
        _module(".autograder_utils"),
        _module(".autograder_utils.files", check_submitted_files=_missing_files),
        _module(".autograder_utils.json_test_runner", JSONTestRunner=None),
        _module(
            ".autograder_utils.decorators",
            weight=lambda val: _marking("__weight__", val),
            number=lambda val: _marking("__number__", val),
            visibility=lambda val: _marking("__visibility__", val),
            hide_errors=lambda val="Test failed": _marking("__hide_errors__", val),
            tags=lambda *tags: _marking("__tags__", tags),
            leaderboard=_leaderboard,
            partial_credit=_partial_credit,
        ),
    ]
)
