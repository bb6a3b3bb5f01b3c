"""Instances of the guest, and all that they can see of the world.

WASI is given no folder, stream or network. Its clocks, randomness and timers are replaced
here, so that a call depends on nothing but the calls before it, and can never block. Its files and
its calendar are inside it: see guest/libc.py.
"""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from typing import Any

import wasmtime
from wasmtime.component import Component, Func, Linker, Record

from ..model.protocol import RunnerFault
from ..runner.folder import ROOT
from . import thread

FUEL_PER_SECOND = 56_000_000_000
"""More than the guest burns on what plain CPython does in a second: 10 to 50 billion, by its kind."""
MEMORY_BYTES = 192 << 20

WASI_VERSION = "0.2.9"
NANOSECONDS = 1_000_000_000
# What our own functions cost, so that a loop around one ends as soon as any other loop.
FUEL_PER_HOST_CALL = 500_000
FUEL_PER_RANDOM_BYTE = 30_000


@dataclass
class Instance:
    store: wasmtime.Store
    answer: Func
    granted: int = 0
    """All the fuel it was ever given, less what it gave back."""
    randomness: random.Random | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Returned:
    text: str | None
    """None after a trap, which leaves the instance unusable."""
    fuel: int
    exhausted: bool = False


class Machine:
    """For one thread at a time."""

    _running: Instance

    def __init__(self, engine: wasmtime.Engine, guest: Component) -> None:
        self._engine, self._guest = engine, guest
        self._export = guest.get_export_index("answer") or "answer"
        self._errors: list[Exception] = []
        self._linker = Linker(engine)
        self._linker.add_wasip2()
        self._linker.allow_shadowing = True
        replacements: dict[str, dict[str, Any]] = {
            "clocks/monotonic-clock": {
                "now": lambda _: self._now(),
                "resolution": lambda _: self._resolution(),
                "subscribe-duration": self._wait,
                "subscribe-instant": self._wait,
            },
            "clocks/wall-clock": {
                "now": lambda _: _datetime(self._now()),
                "resolution": lambda _: _datetime(self._resolution()),
            },
            "random/random": {"get-random-bytes": self._random_bytes},
        }
        with self._linker.root() as root:
            for name, functions in replacements.items():
                with root.add_instance(f"wasi:{name}@{WASI_VERSION}") as interface:
                    for function, replacement in functions.items():
                        interface.add_func(function, replacement)

    def start(self) -> Instance:
        store = wasmtime.Store(self._engine)
        wasi = wasmtime.WasiConfig()
        # An instance begins by taking this over, in place of what runner/world.py has set.
        wasi.env = [("HOME", ROOT)]
        store.set_wasi(wasi)
        store.set_limits(memory_size=MEMORY_BYTES)
        store.set_fuel(FUEL_PER_SECOND)
        try:
            answer = self._linker.instantiate(store, self._guest).get_func(store, self._export)
        except wasmtime.WasmtimeError as error:
            raise RunnerFault(f"an instance did not start: {error}") from None
        if answer is None:
            raise RunnerFault("the guest has no entry point")
        return Instance(store, answer)

    def call(self, instance: Instance, text: str, fuel: int) -> Returned:
        store = instance.store
        store.set_fuel(fuel)
        instance.granted += fuel
        self._running = instance
        reply = None

        def work() -> None:
            nonlocal reply
            try:
                reply = instance.answer(store, text)
            except Exception as error:
                self._errors.append(error)

        try:
            thread.run(work, store, fuel / FUEL_PER_SECOND)
        finally:
            del self._running
        left = store.get_fuel()
        instance.granted -= left
        # wasmtime-py leaves each error in a cycle with its frames, which reach every instance of
        # this submission: hundreds of megabytes that would wait for a garbage collection.
        while self._errors:
            error = self._errors.pop()
            if not isinstance(error, wasmtime.WasmtimeError):  # not a trap: the fault is ours
                raise error
            error.__traceback__ = None
        return Returned(reply if left else None, fuel - left, exhausted=not left)

    def _charge(self, fuel: int) -> int:
        """Burn fuel, and return the instance's age in nanoseconds."""
        instance = self._running
        left = max(0, instance.store.get_fuel() - fuel)
        instance.store.set_fuel(left)
        if not left:
            self._errors.append(wasmtime.WasmtimeError("out of fuel"))
            raise self._errors[-1]
        return (instance.granted - left) * NANOSECONDS // FUEL_PER_SECOND

    def _now(self) -> int:
        return self._charge(FUEL_PER_HOST_CALL)

    def _resolution(self) -> int:
        self._charge(FUEL_PER_HOST_CALL)
        return 1

    def _wait(self, _: object, nanoseconds: int) -> None:
        """The runner skips `time.sleep`. Any other wait uses up the request's time at once."""
        self._charge(self._running.granted)

    def _random_bytes(self, _: object, count: int) -> bytes:
        self._charge(FUEL_PER_HOST_CALL + count * FUEL_PER_RANDOM_BYTE)
        instance = self._running
        instance.randomness = instance.randomness or random.Random(0)
        return instance.randomness.randbytes(count)


def _datetime(nanoseconds: int) -> Record:
    record = Record()
    vars(record).update(seconds=nanoseconds // NANOSECONDS, nanoseconds=nanoseconds % NANOSECONDS)
    return record
