"""Ends a call whose fuel burns far more slowly than it should.

A guest cannot block (see machine.py), so time that fuel misses is time spent working, in wasmtime's
own functions. The limit is therefore on processor time, which a busy machine does not use up.
wasmtime's epochs would do this too, but they make every call about a third slower.
"""

from __future__ import annotations

import threading
import time

import wasmtime

SLOWDOWN = 10
GRACE_SECONDS = 3.0
POLL_SECONDS = 0.1


class Backstop:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watched: tuple[wasmtime.Store, float] | None = None
        self._watching = False

    def arm(self, store: wasmtime.Store, seconds: float) -> None:
        with self._lock:
            self._watched = store, time.process_time() + GRACE_SECONDS + SLOWDOWN * seconds
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, daemon=True).start()

    def disarm(self) -> None:
        with self._lock:
            self._watched = None

    def _watch(self) -> None:
        overdue = False
        while True:
            time.sleep(0.001 if overdue else POLL_SECONDS)
            with self._lock:
                if self._watched is None:
                    self._watching = False
                    return
                if overdue := time.process_time() > self._watched[1]:
                    # Running code keeps its count in a register and may overwrite this: so repeat.
                    self._watched[0].set_fuel(0)
