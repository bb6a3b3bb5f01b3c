"""Makes the two hosts look alike to learner code, and like CPython on a laptop.

This is not the isolation, which each host provides.
"""

from __future__ import annotations

import builtins
import io
import os
import re
import sys
import time
from array import array
from types import ModuleType, SimpleNamespace
from typing import Any

from . import folder
from .steps import Runaway

MAX_SLEEP = 5.0
DEFAULT_DAY = "2026-01-01"
PYTHON = "/usr/bin/python3"
SCREEN_COMMANDS = ("cls", "clear", "pause")
"""They do nothing here, and succeed."""

clock_day = array("i", [20_454])
"""The day that the clock starts on, counted from 1970. Each host's clock reads it from here."""

_real_open, _real_read, real_write = io.open, os.read, os.write
_REAL_MAXSIZE = sys.maxsize
_STANDARD_STREAMS = {
    0: "stdin",
    1: "stdout",
    2: "stderr",
    "/dev/stdin": "stdin",
    "/dev/stdout": "stdout",
    "/dev/stderr": "stderr",
}
_prepared = False
_slept = 0.0


def before_request() -> None:
    global _slept
    _slept = 0.0
    if not _prepared:
        prepare()


def start_clock(day: str = DEFAULT_DAY) -> None:
    """The clock starts at midnight, UTC, on this ISO date."""
    year, month, date = map(int, day.split("-"))
    clock_day[0] = int(time.mktime((year, month, date, 0, 0, 0, 0, 0, 0))) // 86_400


def prepare() -> None:
    global _prepared
    if _prepared:
        return
    _prepared = True
    folder.reset({})
    sys.set_int_max_str_digits(0)
    vars(sys).update(executable=PYTHON, maxsize=2**63 - 1)
    os.environ.clear()
    os.environ.update(HOME=folder.ROOT)
    vars(builtins).update(open=_open, exit=sys.exit, quit=sys.exit)
    vars(io).update(open=_open)
    vars(os).update(read=_read, write=_write, system=_system, _exit=sys.exit)
    vars(time).update(sleep=_sleep, tzname=("UTC", "UTC"))
    for module in list(sys.modules.values()):
        adapt(module)


def adapt(module: ModuleType | None) -> None:
    """For each module of the library, once it has been imported."""
    name = getattr(module, "__name__", "")
    if name == "subprocess":
        from .processes import Popen

        vars(module).update(Popen=Popen)
    elif name == "compression._common._streams":  # it hands sys.maxsize to C, which has 32 bits
        vars(module).update(sys=SimpleNamespace(maxsize=_REAL_MAXSIZE))
    elif name == "csv":  # and so does the common `csv.field_size_limit(sys.maxsize)`
        real = vars(module)["field_size_limit"]
        vars(module).update(field_size_limit=lambda *n: real(*(min(x, _REAL_MAXSIZE) for x in n)))


def exit_status(code: object) -> int:
    """Of a program that ends with `sys.exit(code)`."""
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF
    print(code, file=sys.stderr)
    return 1


def _sleep(seconds: float) -> None:
    """Count the wait and skip it: a sleeper is judged at once, and alike on every machine."""
    global _slept
    _slept += seconds
    if _slept > MAX_SLEEP:
        raise Runaway("time")


def _open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    """The real `open`, except for the standard streams, which are objects here and not files."""
    if isinstance(file, int | str) and file in _STANDARD_STREAMS:
        stream = getattr(sys, _STANDARD_STREAMS[file])
        return stream.buffer if "b" in mode else stream
    opened = _real_open(file, mode, *arguments, **options)
    folder.open_files.add(opened)
    return opened


def _read(number: int, size: int) -> bytes:
    return _open(0, "rb").read(size) if number == 0 else _real_read(number, size)


def _write(number: int, data: bytes) -> int:
    return _open(number, "wb").write(data) if number in (1, 2) else real_write(number, data)


def _system(command: str) -> int:
    if re.split(r"\W", command.strip().lower())[0] in SCREEN_COMMANDS:
        return 0
    import subprocess

    return subprocess.call(command, shell=True) << 8
