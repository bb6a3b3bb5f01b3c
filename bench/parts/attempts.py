"""Real wrong attempts, endless loops among them, with full feedback on one core."""

from __future__ import annotations

from collections.abc import Iterator

from ..classes import nus_classes
from ..figure import Figure
from ..setting import Setting


def measure(setting: Setting) -> Iterator[Figure]:
    for group in nus_classes(setting):
        run = group.grade(group.write(setting.folder / f"wrong-{group.exercise}", group.wrong))
        what = f"grade {group.title}: {len(group.wrong)} wrong attempts, full feedback"
        yield Figure(what, run.ms / len(group.wrong), "ms each")
