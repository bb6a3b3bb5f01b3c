"""Turns an endless loop in an exercise's own code into an error, and not a hang."""

from __future__ import annotations

import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ..model.code import PACKAGE_PREFIX
from ..problems import InputError

MAX_SECONDS = 3
"""Of processor time in one call, so that a busy machine does not count."""
POLL_SECONDS = 0.25

_watched: set[tuple[int, int]] = set()


class _Endless(BaseException):
    """Not an Exception, which the exercise or the judge would take for an answer."""


@contextmanager
def watched(seconds: int = MAX_SECONDS) -> Iterator[None]:
    try:
        with _watcher(threading.get_ident(), seconds):
            yield
    except _Endless as endless:
        frames = traceback.walk_tb(endless.__traceback__)
        places = [f"{frame.f_code.co_filename}:{line}" for frame, line in frames if _is_own(frame)]
        raise InputError.of(
            f"This code does not finish: one call ran for over {seconds} seconds. Look for an endless loop.",
            f"이 코드가 끝나지 않습니다. 한 번의 호출이 {seconds}초를 넘었습니다. 끝나지 않는 반복이 있는지 살펴보세요.",
            place=places[-1] if places else None,
        ) from None


@contextmanager
def _watcher(thread: int, seconds: int) -> Iterator[None]:
    """One that is there already serves, since starting a thread takes as long as a case does."""
    if (thread, seconds) in _watched:
        yield
        return
    finished = threading.Event()
    threading.Thread(target=_watch, args=(thread, finished, seconds), daemon=True).start()
    _watched.add((thread, seconds))
    try:
        yield
    finally:
        _watched.remove((thread, seconds))
        finished.set()


def _watch(thread: int, finished: threading.Event, seconds: int) -> None:
    """Sampling the stack costs the calls nothing, and never interrupts the sandbox."""
    call, since = None, 0.0
    while not finished.wait(POLL_SECONDS):
        top = sys._current_frames().get(thread)
        own = [frame for frame, _ in traceback.walk_stack(top) if _is_own(frame)] if top else []
        if not own or own[-1] is not call:
            call, since = own[-1] if own else None, time.process_time()
        elif time.process_time() - since > seconds:
            import ctypes

            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(thread), ctypes.py_object(_Endless))


def _is_own(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(PACKAGE_PREFIX)
