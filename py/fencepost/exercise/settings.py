"""The settings in exercise.toml. Each sets the field of an Exercise that has its name."""

from __future__ import annotations

import builtins
import math
import re
from dataclasses import replace
from datetime import date
from typing import Any

from ..model.exercise import EVERY, Exercise
from ..text import Text
from .fields import Fields

_FLAGS = (
    *("missing_is_zero", "numbers_by_equality", "ignore_case", "ignore_spaces", "prints"),
    *("messages", "exact_exceptions", "shares_state", "graded_search"),
)
_LISTS = ("returns", "forbidden", "loosely_tested")
_RANGES = {"tolerance": (0, math.inf), "seconds": (0.01, 60)}
SETTINGS = (
    *(*_FLAGS, *_LISTS, *_RANGES, "raises", "stepwise", "any_order", "today", "publish_answer"),
    *("format", "function", "main", "concept", "tests_run_in", "tests_run_by"),  # read elsewhere
)


def with_settings(exercise: Exercise, settings: Fields) -> Exercise:
    values: dict[str, Any] = {name: settings.get(name, getattr(exercise, name)) for name in _FLAGS}
    values |= {name: settings.names(name) for name in _LISTS}
    values |= {name: _number(settings, name, getattr(exercise, name)) for name in _RANGES}
    values["graded_search"] |= "generator" in exercise.sources
    return replace(
        exercise,
        **values,
        raises=_raises(settings, exercise),
        stepwise=settings.choice("stepwise", exercise.parameters) or None,
        any_order=_any_order(settings, exercise),
        today=_today(settings),
        publish_answer=publishes_answer(settings),
    )


def publishes_answer(settings: Fields) -> bool | None:
    """None leaves it to the course."""
    return settings.get("publish_answer", False) if "publish_answer" in settings.table else None


def _raises(settings: Fields, exercise: Exercise) -> tuple[str, ...]:
    names = settings.names("raises")
    for name in names:
        kind = getattr(builtins, name, None)
        is_built_in = isinstance(kind, type) and issubclass(kind, Exception)
        if not (is_built_in or name in exercise.definitions):
            settings.complain(
                f"`raises` takes built-in exceptions such as ValueError, or the reference's own, not `{name}`.",
                f"`raises`에는 `{name}` 대신 ValueError 같은 내장 예외나 기준 풀이에 정의한 예외를 적으세요.",
            )
    return names


def _any_order(settings: Fields, exercise: Exercise) -> tuple[str, ...]:
    if not isinstance(settings.table.get("any_order"), list):
        return (EVERY,) if settings.get("any_order", False) else ()
    names = settings.names("any_order")
    for name in names:
        if not re.search(rf"\b{re.escape(name)}\b", exercise.sources["reference"]):
            settings.complain(
                f"`any_order` names `{name}`, which reference.py does not have.",
                f"`any_order`에 적은 `{name}` 이름이 reference.py에 없습니다.",
            )
    return names


def _today(settings: Fields) -> str:
    value = settings.table.get("today")
    if type(value) is date and value.year >= 1970:
        return value.isoformat()
    if value is not None:
        settings.complain(
            "Write `today` as a date with no quotes, such as 2027-03-02.",
            "`today`에는 2027-03-02처럼 따옴표 없이 날짜를 적으세요.",
        )
    return ""


def _number(settings: Fields, name: str, default: float) -> float:
    least, most = _RANGES[name]
    value: Any = settings.table.get(name, default)
    if type(value) in (int, float) and math.isfinite(value) and least <= value <= most:
        return float(value)
    if most == math.inf:
        bounds = Text(f"{least} or more", f"{least} 이상")
    else:
        bounds = Text(f"from {least} to {most}", f"{least} 이상 {most} 이하")
    settings.complain(
        f"`{name}` must be a number, {bounds.en}.", f"`{name}` 값은 {bounds.ko}의 수여야 합니다."
    )
    return default
