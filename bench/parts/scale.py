"""`fencepost grade` on one submission, on many, and for the first time."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from ..classes import Class, corpus_class
from ..figure import Figure
from ..process import COMMAND, middle, timed
from ..setting import Setting

SIZE = 1000


def measure(setting: Setting) -> Iterator[Figure]:
    group = corpus_class("consume")
    folder = group.write(setting.folder / "scale", group.sources)
    right, wrong = min(group.sources.keys() - group.wrong), min(group.wrong)
    for kind, name in (("right", right), ("wrong", wrong)):
        run = middle(group.grade(folder / f"{name}.py") for _ in range(2 * setting.rounds + 1))
        yield Figure(f"grade one {kind} submission, full feedback", run.ms, "ms")

    cores = len(os.sched_getaffinity(0))
    many = _repeated(group, setting.folder / "many", SIZE)
    alone, shared = (group.grade(many, "--search", "0", jobs=jobs) for jobs in (1, cores))
    what = f"grade {SIZE:,}, cases alone, --jobs {cores}"
    yield Figure(what, shared.ms / 1000, "s", "--jobs 1", alone.ms / 1000)
    tenfold = _repeated(group, setting.folder / "tenfold", 10 * SIZE)
    large = group.grade(tenfold, "--search", "0", jobs=cores)
    what = f"grade {10 * SIZE:,}, cases alone, --jobs {cores}"
    yield Figure(what, large.ms / 1000, "s", f"10 times {SIZE:,}", shared.ms / 100)
    yield Figure(f"{what}: peak of the largest process", large.megabytes, "MB")

    command = (COMMAND, "grade", "consume", folder / f"{right}.py")
    first = timed(*command, one_core=False, FENCEPOST_CACHE=str(setting.folder / "cache"))
    yield Figure("grade, first run: preparing the sandbox", first.ms / 1000, "s")


def _repeated(group: Class, folder: Path, count: int) -> Path:
    """A comment sets each copy apart, so that it is graded afresh."""
    folder.mkdir()
    for number, source in enumerate(islice(cycle(group.sources.values()), count)):
        (folder / f"learner{number:05}.py").write_text(f"{source}\n# {number}\n", encoding="utf-8")
    return folder
