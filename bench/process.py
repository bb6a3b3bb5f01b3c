"""Times a whole command. Needs Linux, to pin it to one core."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

COMMAND = Path(sys.executable).with_name("fencepost")


@dataclass(frozen=True)
class Timed:
    ms: float
    megabytes: float
    """The peak of the largest process."""
    status: int
    output: bytes


def timed(*command: str | Path, one_core: bool = True, **variables: str) -> Timed:
    pin = ["taskset", "-c", str(max(os.sched_getaffinity(0)))] if one_core else []
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            [*pin, *command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            env=os.environ | variables,
        )
        _, status, usage = os.wait4(process.pid, 0)
        ms = (time.perf_counter() - started) * 1000
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in (0, 1):
            sys.stderr.buffer.write(errors.read())
            raise subprocess.CalledProcessError(process.returncode, command)
        return Timed(ms, usage.ru_maxrss / 1024, process.returncode, output.read())


def fencepost(*arguments: str | Path) -> str:
    """For setting up, untimed."""
    return subprocess.check_output([COMMAND, *arguments], encoding="utf-8")


def middle(runs: Iterable[Timed]) -> Timed:
    ordered = sorted(runs, key=lambda run: run.ms)
    return ordered[len(ordered) // 2]
