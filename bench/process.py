"""Times a whole command. Needs Linux, to pin it to one core."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

COMMAND = Path(sys.executable).with_name("fencepost")
STOPWATCH = Path(__file__).with_name("stopwatch.py")


@dataclass(frozen=True)
class Timed:
    ms: float
    megabytes: float
    """The peak of the largest process."""
    status: int
    output: bytes


def timed(
    *command: str | Path, one_core: bool = True, cwd: Path | None = None, **variables: str
) -> Timed:
    pin = ["taskset", "-c", str(max(os.sched_getaffinity(0)))] if one_core else []
    with tempfile.TemporaryFile() as output:
        *errors, measured = subprocess.run(
            [sys.executable, "-I", STOPWATCH, *pin, *command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=os.environ | variables,
            check=True,
        ).stderr.splitlines(keepends=True)
        ms, kilobytes, status = map(float, measured.split())
        if status not in (0, 1):
            sys.stderr.buffer.writelines(errors)
            raise subprocess.CalledProcessError(int(status), command)
        output.seek(0)
        return Timed(ms, kilobytes / 1024, int(status), output.read())


def fencepost(*arguments: str | Path) -> str:
    """For setting up, untimed."""
    return subprocess.check_output([COMMAND, *arguments], encoding="utf-8")


def middle(runs: Iterable[Timed]) -> Timed:
    ordered = sorted(runs, key=lambda run: run.ms)
    return ordered[len(ordered) // 2]
