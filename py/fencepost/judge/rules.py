"""When two results are the same, and where they first differ."""

from __future__ import annotations

import math
import re
from collections import OrderedDict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..model.values import ANY, MISSING, AnyOrder, Output, OwnObject, Placeholder, Raises
from .output import OutputRules

_NUMBERS = (int, float, bool)
_LIKE_SETS = ("dict_keys", "dict_items")
MAX_UNMATCHED = 500
"""Past this many items with no exact twin, two collections count as different."""


@dataclass(frozen=True)
class Difference:
    path: tuple[Any, ...]
    expected: Any
    actual: Any


@dataclass(frozen=True)
class Rules:
    """Types count, so `True`, `1.0` and `"1"` are not `1`. Floats are compared to nine digits."""

    missing_is_zero: bool = False
    tuple_is_list: bool = True
    inexact: bool = False
    """The exercise deals in floats, so whether a whole number came out as an int is chance."""
    tolerance: float = 0
    by_equality: bool = False
    """Numbers are compared as `==` does, in place of all that is said above."""
    exact_exceptions: bool = False
    """One that is expected with a message must be of that very class, with it as first argument."""
    output: OutputRules = field(default_factory=OutputRules)

    def difference(self, expected: Any, actual: Any) -> Difference | None:
        parts = self.paired_parts(expected, actual)
        if parts is None:
            return None if self._alike(expected, actual) else Difference((), expected, actual)
        for key, wanted, got in parts:
            if type(wanted) is type(got) and type(got) in (int, str) and wanted == got:
                continue
            if found := self.difference(wanted, got):
                return Difference((key, *found.path), found.expected, found.actual)
        if type(expected) is OrderedDict and len(expected) == len(actual):
            out_of_order = self.difference(list(expected), list(actual))
            return out_of_order and Difference((), expected, actual)
        return None

    def paired_parts(self, expected: Any, actual: Any) -> list[tuple[Any, Any, Any]] | None:
        """Each key or position, with the part of either value that is there."""
        if isinstance(expected, dict) and isinstance(actual, dict):
            if expected.keys() != actual.keys():
                actual = {self._twin(key, expected, actual): item for key, item in actual.items()}
            absent = 0 if self.missing_is_zero else MISSING
            keys = {**expected, **actual}
            return [(key, expected.get(key, absent), actual.get(key, absent)) for key in keys]
        if self._same_sequence(type(expected), type(actual)) and len(expected) == len(actual):
            return list(zip(range(len(expected)), expected, actual, strict=True))
        return None

    def same_items(self, expected: Collection[Any], actual: Collection[Any]) -> bool:
        """In any order."""
        if len(expected) != len(actual):
            return False
        rest: dict[str, list[Any]] = {}
        for item in actual:
            rest.setdefault(repr(item), []).append(item)
        unmatched = []
        for item in expected:
            if rest.get(repr(item)) and not self.difference(item, rest[repr(item)][-1]):
                rest[repr(item)].pop()
            else:
                unmatched.append(item)
        others = [item for items in rest.values() for item in items]
        if all(type(item) in (int, float) for item in (*unmatched, *others)):
            return self.difference(sorted(unmatched), sorted(others)) is None
        return len(others) <= MAX_UNMATCHED and self._pair_off(unmatched, others)

    def _pair_off(self, expected: Sequence[Any], actual: list[Any]) -> bool:
        for item in expected:
            twins = (i for i, other in enumerate(actual) if not self.difference(item, other))
            if (index := next(twins, None)) is None:
                return False
            del actual[index]
        return True

    def _twin(self, key: Any, expected: dict[Any, Any], actual: dict[Any, Any]) -> Any:
        """The expected key that differs from this one in a float's last digits alone."""
        if key in expected or type(key) in (str, int) or len(expected) > MAX_UNMATCHED:
            return key
        return next((k for k in expected if k not in actual and not self.difference(k, key)), key)

    def _same_sequence(self, expected: type, actual: type) -> bool:
        alike = expected is actual or (self.tuple_is_list and actual in (list, tuple))
        return expected in (list, tuple) and alike

    def _alike(self, expected: Any, actual: Any) -> bool:
        kind, other = type(expected), type(actual)
        if kind is Placeholder:
            return expected is ANY
        if kind is AnyOrder:
            return other in (list, tuple, set) and self.same_items(expected, actual)
        if kind in (set, frozenset):
            if self.by_equality and other is OwnObject and actual.kind in _LIKE_SETS:
                return self.same_items(expected, actual.content)
            return other in (set, frozenset) and self.same_items(expected, actual)
        if self.by_equality and kind in _NUMBERS:
            return bool(expected == _as_number(actual))
        if {kind, other} in ({float}, {int, float}) and (kind is float or self.inexact):
            return self._close(expected, actual)
        if kind is not other:
            return False
        if self.output.tolerance and self._are_near(_as_number(expected), _as_number(actual)):
            return True
        if kind is Raises and self.exact_exceptions and expected.message:
            first, is_that_class = actual.first_argument, expected.types[0] == actual.types[0]
            spellings = (first, repr(first)) if "KeyError" in actual.types else (first,)
            return is_that_class and any(fits(expected.message, each) for each in spellings)
        if kind is Raises:
            return expected.types[0] in actual.types and fits(expected.message, actual.message)
        if kind is OwnObject:
            same_kind = expected.kind == actual.kind
            return same_kind and not self.difference(expected.content, actual.content)
        return self.output.alike(expected, actual) if kind is Output else bool(expected == actual)

    def _are_near(self, one: Any, other: Any) -> bool:
        """For exact numbers, which only a tolerance that the exercise states lets differ."""
        are_exact = all(type(each).__name__ in ("int", "Fraction") for each in (one, other))
        return are_exact and abs(one - other) <= self.tolerance * (1 + 1e-9)

    def _close(self, one: float, other: float) -> bool:
        try:
            both_nan = math.isnan(one) and math.isnan(other)
            return both_nan or math.isclose(one, other, abs_tol=self.tolerance * (1 + 1e-9))
        except OverflowError:
            return False


def _as_number(value: Any) -> Any:
    """A Decimal, a Fraction or a complex number can be equal to a plain one."""
    if type(value) is not OwnObject:
        return value
    from fractions import Fraction

    with suppress(ValueError, TypeError, ZeroDivisionError):
        if value.kind == "complex":
            return complex(*value.content)
        if value.kind == "Fraction":
            return Fraction(*map(int, re.findall(r"-?\d+", value.text)))
        if value.kind == "Decimal" and not re.search(r"[eE].?\d{4}", value.content):
            return Fraction(value.content)
    return value


def fits(pattern: str | None, text: str | None) -> bool:
    """`...` in the pattern stands for any text, and None for any text at all."""
    if pattern is None or pattern == text:
        return True
    first, *middle = map(re.escape, pattern.split("..."))
    # The lookahead keeps each search from going back, which a learner's text could make slow.
    found = "".join(f"(?=(.*?{part}))\\{n}" + "(?:)" for n, part in enumerate(middle[:-1], 1))
    last = f".*{middle[-1]}" if middle else ""
    return bool(re.fullmatch(first + found + last, text or "", re.DOTALL))
