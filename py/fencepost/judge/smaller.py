"""Simpler versions of JSON values, simplest first. Generators build their `smaller` on these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


def shorter(items: Sequence[T]) -> Iterator[list[T]]:
    """Without a run of items: long runs first, so a long list shrinks in few steps."""
    run = len(items)
    while run:
        for start in range(0, len(items), run):
            yield [*items[:start], *items[start + run :]]
        run //= 2


def lower(number: int, floor: int = 0) -> Iterator[int]:
    """From the floor up to just below the number."""
    magnitude = 2 ** (number.bit_length() - 1) if number else 0
    steps = (floor, floor + 1, number >> (number.bit_length() // 4), number // 2, magnitude)
    return (step for step in sorted({*steps, number - 1}) if floor <= step < number)


def simpler(value: Any) -> Iterator[Any]:
    """For exercises with no `smaller` of their own. Objects keep their keys."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: other} for other in simpler(item))
    elif isinstance(value, list):
        yield from shorter(value)
        for index, item in enumerate(value):
            yield from ([*value[:index], other, *value[index + 1 :]] for other in simpler(item))
    elif isinstance(value, str):
        yield from map("".join, shorter(value))
    elif type(value) is int:
        yield from (step if value > 0 else -step for step in lower(abs(value)))
