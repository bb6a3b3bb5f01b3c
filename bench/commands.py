"""Start-up, `run`, `check` and `build`, each as a whole process."""

from __future__ import annotations

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .figure import Figure
from .made_up_data import DATA
from .process import COMMAND, Timed, middle, timed

ROW_COUNTS = (10, 100_000, 1_000_000)


def median_run(*command: str | Path, repeats: int = 5) -> Timed:
    return middle(timed(*command) for _ in range(repeats))


def measure() -> Iterator[Figure]:
    ours = median_run(COMMAND, "--version")
    yield Figure("start-up (`--version`)", ours.ms, "ms")
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        for exercise in DATA:
            for rows in ROW_COUNTS:
                options = _saved(folder, exercise, rows)
                run = median_run(COMMAND, "run", exercise, *options, repeats=3)
                yield Figure(f"run {exercise}, {rows:,} rows", run.ms, "ms")
                if rows > 10:
                    yield Figure(f"run {exercise}, {rows:,} rows: peak", run.megabytes, "MB")
            checked = median_run(COMMAND, "check", exercise, repeats=3)
            yield Figure(f"check {exercise}", checked.ms / 1000, "s")
        yield Figure("build", median_run(COMMAND, "build", "--out", folder / "site").ms, "ms")


def _saved(folder: Path, exercise: str, rows: int) -> list[str | Path]:
    text, fields = DATA[exercise](rows, random.Random(rows))
    (data := folder / "data.csv").write_text(text, encoding="utf-8")
    if "tasks" in fields:
        (tasks := folder / "tasks.txt").write_text(fields["tasks"], encoding="utf-8")
        return [data, "--tasks-file", tasks]
    limits = (f"{name.removeprefix('limits.')}={value}" for name, value in fields.items())
    return [data, "--limits", ",".join(limits)]
