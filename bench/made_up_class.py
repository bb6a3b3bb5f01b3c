"""Classes of distinct `consume` submissions, of any size."""

from __future__ import annotations

import random
from pathlib import Path

CORPUS = Path(__file__).parent.parent / "tests/corpus"

SOLUTION = """\
NAMES_{n} = ("calls", "tokens", "seconds")


def consume(events, limits):
    used = {{name: 0 for name in NAMES_{n}}}
    accepted, streak_{n}, previous = 0, 0, ""
    for event in events:
        for name in NAMES_{n}:
            if used[name] + event[name] > limits[name]:
                return name, accepted, used
        for name in NAMES_{n}:
            used[name] += event[name]
        accepted += 1
        failure = event["failure"]
        if not failure:
            streak_{n} = 0
        elif failure == previous:
            streak_{n} += 1
        else:
            streak_{n} = 1
        previous = failure
        if streak_{n} == 3:
            return "repeat", accepted, used
    return "ready", accepted, used
"""
SLIPS = (
    ("> limits", ">= limits"),
    ("== 3", "== 4"),
    ("} = 1", "} = 0"),
    ("used[name] + event[name] >", "event[name] >"),
    ("failure == previous", "previous"),
)


def write_generated(folder: Path, count: int) -> Path:
    """Every second one has a slip. They come from the text above, so a peer may run them bare."""
    folder.mkdir()
    for n in range(count):
        text = SOLUTION.replace(*SLIPS[n // 2 % len(SLIPS)]) if n % 2 else SOLUTION
        (folder / f"learner{n:05}.py").write_text(text.format(n=n), encoding="utf-8")
    return folder


def write_from_corpus(folder: Path, exercise: str, count: int) -> Path:
    """Solutions in many styles, most of them wrong. Only the sandbox runs these."""
    folder.mkdir()
    paths = sorted((CORPUS / exercise).glob("*/*.py"))
    random.Random(0).shuffle(paths)
    for n in range(count):
        source = paths[n % len(paths)].read_bytes()
        (folder / f"learner{n:05}.py").write_bytes(source + f"\n# {n}\n".encode())
    return folder
