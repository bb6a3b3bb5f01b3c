"""`fencepost check` on the built-in exercises, and on those of Exercism's Python track."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from statistics import median
from subprocess import CalledProcessError

from ..courses import add_exercise, public_course
from ..figure import Figure
from ..process import COMMAND, timed
from ..setting import Setting


def measure(setting: Setting) -> Iterator[Figure]:
    for name in ("consume", "audit"):
        yield Figure(f"check {name}", timed(COMMAND, "check", name, one_core=False).ms / 1000, "s")
    if not setting.public:
        return
    lines = (setting.public / "exercism.jsonl").read_text(encoding="utf-8").splitlines()
    exercises = [json.loads(line) for line in lines[:: setting.every]]
    course, seconds = public_course(setting), {}
    for exercise in exercises:
        name, reference = exercise["module"], f"{exercise['module']}.py"
        try:
            files = exercise["files"] | {reference: exercise["solution"]}
            add_exercise(course, name, files, reference)
            run = timed(COMMAND, "check", name, "--course", course, one_core=False)
        except CalledProcessError as refusal:
            print(f"{name} is left out: {refusal}", file=sys.stderr)
        else:
            seconds[name] = run.ms / 1000
    what = f"check {len(seconds)} of {len(exercises)} Exercism exercises"
    yield Figure(f"{what}: median", median(seconds.values()), "s")
    slowest = max(seconds, key=seconds.__getitem__)
    yield Figure(f"{what}: slowest (`{slowest}`)", seconds[slowest], "s")
