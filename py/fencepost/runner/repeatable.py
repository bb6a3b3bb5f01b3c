"""Chance and time, made the same each time that one run in the console is started again."""

from __future__ import annotations

import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any

MAX_READINGS = 1_000
_CLOCKS = ("time", "monotonic", "perf_counter")
_CALENDARS = ("localtime", "gmtime", "ctime")


def fix_chance(seed: int) -> None:
    """Also for code that asks for a new seed, or for the system's own random bytes."""
    system, plain_seed = random.Random(seed), random.Random.seed

    def seed_from_system(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, system.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_from_system  # type: ignore[method-assign]
    vars(os).update(urandom=system.randbytes)
    vars(random).update(_urandom=system.randbytes, seed=vars(random)["_inst"].seed)
    random.seed()


class Clock:
    """Gives again what it read before, and then the real time."""

    def __init__(self, now: float, readings: list[float]) -> None:
        self.readings = readings
        self._given = 0
        self._counter = time.perf_counter
        self._start = now - self._counter()

    def install(self, skips_sleep: Callable[[], bool]) -> None:
        def sleep(seconds: float) -> None:
            end = self._counter() + seconds
            while not skips_sleep() and self._counter() < end:
                pass  # a worker has no other way to wait

        vars(time).update(dict.fromkeys(_CLOCKS, self._read), sleep=sleep)
        vars(time).update({f"{name}_ns": lambda: int(self._read() * 1e9) for name in _CLOCKS})
        vars(time).update({name: self._now_if_not_given(vars(time)[name]) for name in _CALENDARS})
        strftime = time.strftime
        vars(time).update(strftime=lambda form, when=None: strftime(form, when or time.localtime()))
        # Without its C half, `datetime` asks `time.time`.
        modules: dict[str, Any] = sys.modules
        modules.setdefault("_datetime", None)

    def _now_if_not_given(self, convert: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda seconds=None: convert(self._read() if seconds is None else seconds)

    def _read(self) -> float:
        self._given += 1
        if self._given <= len(self.readings):
            return self.readings[self._given - 1]
        now = self._start + self._counter()
        if len(self.readings) < MAX_READINGS:
            self.readings.append(now)
        return now
