"""Real attempts: whether verdicts are their course's, and whether a small valid input is shown."""

from __future__ import annotations

import ast
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..classes import Class, nus_classes
from ..figure import Figure
from ..setting import Setting

SMALL = 4
CONTRACTS: dict[str, Callable[[Any], bool]] = {
    "search": lambda items: list(items) == sorted(items),
    "birthdays": lambda days: type(days) is tuple and len(set(days)) == len(days),
}
"""What the data's source says of each call's last argument."""


def measure(setting: Setting) -> Iterator[Figure]:
    for group in nus_classes(setting):
        folder = group.write(setting.folder / f"verdicts-{group.exercise}", group.sources)
        rows = _graded(group, folder)
        differing = sum(
            (row["status"] != "passed") != (n in group.wrong) for n, row in rows.items()
        )
        yield Figure(
            f"{group.title}, {len(rows)} attempts: verdicts that differ", differing, "attempts"
        )
        inputs = [
            _last_argument(rows[name]) for name in group.wrong if rows[name]["counterexample"]
        ]
        valid = list(filter(CONTRACTS.get(group.exercise, lambda _: True), inputs))
        what = f"{group.title}, {len(group.wrong)} wrong"
        yield Figure(
            f"{what}: shown a small valid input", sum(len(v) <= SMALL for v in valid), "attempts"
        )
        yield Figure(f"{what}: shown an invalid input", len(inputs) - len(valid), "attempts")
        yield from _with_graded_search(group, folder)


def _with_graded_search(group: Class, folder: Path) -> Iterator[Figure]:
    assert group.course
    settings = group.course / "exercises" / group.exercise / "exercise.toml"
    usual = settings.read_bytes()
    settings.write_bytes(b"graded_search = true\n" + usual)
    passed = group.passed(folder)
    settings.write_bytes(usual)
    right = group.sources.keys() - group.wrong - group.latent
    for label, names in (("latent", group.latent), ("right", right)):
        what = f"{group.title}, {len(names)} {label}: fail with graded_search"
        yield Figure(what, sum(not passed[name] for name in names), "attempts")


def _graded(group: Class, folder: Path) -> dict[str, Any]:
    rows = json.loads(group.grade(folder, jobs=2).output)["results"]
    return {Path(row["submission"]).stem: row for row in rows}


def _last_argument(row: dict[str, Any]) -> Any:
    call: Any = ast.parse(row["counterexample"]["code"], mode="eval").body
    return ast.literal_eval(call.args[-1])
