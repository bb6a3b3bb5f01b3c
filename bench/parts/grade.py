"""`fencepost grade` beside its peers on the same classes. Each time is a whole command's, on one core.

The peers run the submissions with no isolation, so give `--public` only data that you trust.
"""

from __future__ import annotations

import json
import subprocess
import sys
import venv
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from fencepost.exercise.folder import BUILT_IN

from ..classes import Class, corpus_class, nus_classes
from ..figure import Figure
from ..process import Timed, timed
from ..setting import BENCH, ROOT, Setting

PEDAL = "pedal==3.0.4"
PEER = "Pedal 3.0.4, cases alone"
PEERS = BENCH / "peers"
CASES = "cases.txt"
PEER_PYTHON = ROOT / ".venv/pedal/bin/python"


def measure(setting: Setting) -> Iterator[Figure]:
    if not PEER_PYTHON.exists():
        venv.create(PEER_PYTHON.parent.parent, with_pip=True)
    pip = (PEER_PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    subprocess.run([*pip, PEDAL], check=True, stdout=sys.stderr)
    for group in (corpus_class("consume"), corpus_class("audit"), *nus_classes(setting)):
        yield from _beside_peers(group, setting)


def _beside_peers(group: Class, setting: Setting) -> Iterator[Figure]:
    (folder := setting.folder / f"grade-{group.exercise}").mkdir()
    submissions = group.write(folder / "alike", alike := _graded_alike(group, folder))
    rounds = [
        (
            _pedal(group, submissions)[0],
            group.grade(submissions, "--search", "0"),
            group.grade(submissions),
            timed(sys.executable, PEERS / "process_class.py", folder / CASES, submissions),
        )
        for _ in range(setting.rounds)
    ]
    pedal, alone, full, processes = (
        median(run.ms for run in runs) / len(alike) for runs in zip(*rounds, strict=True)
    )
    what = f"grade {group.title}, {len(alike)} of {len(group.sources)}, {len(group.cases)} cases"
    yield Figure(f"{what}: cases alone", alone, "ms each", PEER, pedal)
    yield Figure(f"{what}: full feedback", full, "ms each", PEER, pedal)
    yield Figure(f"{what}: cases alone", alone, "ms each", "a process for each", processes)
    if group.exercise == "consume":
        reference = BUILT_IN / "consume/reference.py"
        run = timed(sys.executable, PEERS / "hypothesis_class.py", reference, submissions)
        peer = f"Hypothesis, which finds {int(run.output)} of {len(group.wrong & set(alike))} wrong"
        yield Figure(f"{what}: full feedback", full, "ms each", peer, run.ms / len(alike))


def _graded_alike(group: Class, folder: Path) -> list[str]:
    """Times compare only on the same work. Pedal cannot grade an endless loop or a program."""
    _, results = _pedal(group, group.write(folder / "all", group.sources))
    ending = group.write(folder / "ending", (name for name in results if results[name] is not None))
    passed = group.passed(ending, "--search", "0")
    return [name for name in passed if passed[name] == results[name]]


def _pedal(group: Class, submissions: Path) -> tuple[Timed, dict[str, bool | None]]:
    cases, results = submissions.with_name(CASES), submissions.with_name("results.json")
    cases.write_text(repr(group.cases), encoding="utf-8")
    results.unlink(missing_ok=True)
    run = timed(PEER_PYTHON, PEERS / "pedal_class.py", cases, submissions, results)
    return run, json.loads(results.read_text(encoding="utf-8"))
