"""Inputs near the cases, for exercises that have no generator to search with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ..model.exercise import Args


def neighbours(inputs: Sequence[Args], count: int, seed: int) -> Iterator[Args]:
    """Each is a case, or an earlier neighbour, with one value changed."""
    rng = Random(seed)
    known = list(inputs)
    everything = [part for args in inputs for part in _parts(args)]
    for _ in range(count):
        args = rng.choice(known if rng.random() < 0.5 else inputs)
        known.append(_changed(rng, args, list(_parts(args)), everything))
        yield known[-1]


def _parts(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)


def _changed(rng: Random, value: Any, own: list[Any], everything: list[Any]) -> Any:
    def alike(values: list[Any]) -> Any:
        return rng.choice([other for other in values if type(other) is type(value)] or [value])

    if isinstance(value, dict) and value:
        key = rng.choice(list(value))
        return value | {key: _changed(rng, value[key], own, everything)}
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        # Boundaries lie where one number of the input meets another, or a constant.
        near = rng.choice([value, alike(own), alike(everything), 0, value * 2, value // 2])
        step = near + rng.choice([-1, 0, 1])
        return abs(step) if alike(everything) >= 0 else step
    if isinstance(value, list | str) and value:
        return _changed_sequence(rng, value, own, everything)
    return alike(everything)


def _changed_sequence(rng: Random, value: Any, own: list[Any], everything: list[Any]) -> Any:
    index = rng.randrange(len(value))
    before, item, after = value[:index], value[index : index + 1], value[index + 1 :]
    if isinstance(item, list) and rng.random() < 0.6:
        return [*before, _changed(rng, item[0], own, everything), *after]
    edits = [item[:0], item * 2, *([item.swapcase(), item + " "] if isinstance(item, str) else [])]
    other = rng.choice([other for other in own + everything if type(other) is type(value)])
    return rng.choice([*(before + edit + after for edit in edits), value[::-1], value[:0], other])
