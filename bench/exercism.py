"""The exercises of Exercism's Python track, brought over with `fencepost new`."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass
from functools import cache
from subprocess import CalledProcessError

from .courses import add_exercise, public_course
from .setting import Setting


@dataclass(frozen=True)
class Brought:
    name: str
    solution: str
    wrong: list[str]
    """Small changes to the solution that the track's tests reject."""
    tests_left_out: int


@cache
def bring_over(setting: Setting) -> tuple[list[Brought], int]:
    """Those that `new` took into the public course, and the number that it was given."""
    assert setting.public
    lines = (setting.public / "exercism.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines[:: setting.every]]
    brought = []
    for row in rows:
        reference = f"{row['module']}.py"
        files = row["files"] | {reference: row["solution"]}
        try:
            said = add_exercise(public_course(setting), row["name"], files, reference)
        except CalledProcessError:
            print(f"`new` refused {row['name']}.", file=sys.stderr)
        else:
            left_out = sum(line.startswith("  ") for line in said.splitlines())
            brought.append(Brought(row["name"], row["solution"], row["wrong"], left_out))
    return brought, len(rows)
