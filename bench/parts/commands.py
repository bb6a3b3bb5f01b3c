"""Start-up, `run` and `build`, each as a whole process."""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path

from ..figure import Figure
from ..made_up_data import DATA
from ..process import COMMAND, Timed, middle, timed
from ..setting import Setting

ROW_COUNTS = (10, 100_000, 1_000_000)


def measure(setting: Setting) -> Iterator[Figure]:
    def median_run(*arguments: str | Path) -> Timed:
        return middle(timed(COMMAND, *arguments) for _ in range(setting.rounds))

    yield Figure("start-up (`--version`)", median_run("--version").ms, "ms")
    for exercise in DATA:
        for rows in ROW_COUNTS:
            run = median_run("run", exercise, *_saved(setting.folder, exercise, rows))
            yield Figure(f"run {exercise}, {rows:,} rows", run.ms, "ms")
            if rows > 10:
                yield Figure(f"run {exercise}, {rows:,} rows: peak", run.megabytes, "MB")
    yield Figure("build", median_run("build", "--out", setting.folder / "built").ms, "ms")


def _saved(folder: Path, exercise: str, rows: int) -> list[str | Path]:
    text, fields = DATA[exercise](rows, random.Random(rows))
    (data := folder / "data.csv").write_text(text, encoding="utf-8")
    if "tasks" in fields:
        (tasks := folder / "tasks.txt").write_text(fields["tasks"], encoding="utf-8")
        return [data, "--tasks-file", tasks]
    limits = (f"{name.removeprefix('limits.')}={value}" for name, value in fields.items())
    return [data, "--limits", ",".join(limits)]
