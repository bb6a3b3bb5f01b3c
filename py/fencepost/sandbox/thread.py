"""The thread that instances run on. It has the deep stack that their recursion needs.

The caller waits for it, and ends a call whose fuel burns far more slowly than it should. A guest
cannot block (see machine.py), so time that fuel misses is time spent working, in wasmtime's own
functions. The limit is therefore on processor time, which a busy machine does not use up.
wasmtime's epochs would do this too, but they make every call about a third slower.

Ctrl-C reaches only the caller. Inside one of our WASI functions it would break wasmtime.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue

import wasmtime

from .engine import THREAD_STACK_BYTES

SLOWDOWN = 30
GRACE_SECONDS = 3.0
POLL_SECONDS = 0.1

Job = tuple[Callable[[], None], threading.Event]


def run(work: Callable[[], None], store: wasmtime.Store, seconds: float) -> None:
    """`work` must not raise. It calls an instance in `store`, which has `seconds` of fuel."""
    deadline = time.process_time() + GRACE_SECONDS + SLOWDOWN * seconds
    done = threading.Event()
    _jobs(os.getpid()).put((work, done))
    try:
        while not done.wait(POLL_SECONDS) and time.process_time() < deadline:
            pass
    finally:
        while not done.is_set():
            # Running code keeps its count in a register and may overwrite this: so repeat.
            store.set_fuel(0)
            done.wait(0.001)


@cache
def _jobs(process: int) -> SimpleQueue[Job]:
    """One thread for each process, as a fork does not copy it."""
    jobs: SimpleQueue[Job] = SimpleQueue()
    usual = threading.stack_size(THREAD_STACK_BYTES)
    try:
        threading.Thread(target=_serve, args=(jobs,), daemon=True).start()
    finally:
        threading.stack_size(usual)
    return jobs


def _serve(jobs: SimpleQueue[Job]) -> None:
    while True:
        work, done = jobs.get()
        work()
        del work  # it holds an instance
        done.set()
