"""From the paths that an instructor gives to one submission for each learner."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..model.exercise import Exercise
from ..problems import InputError, Problem
from ..text import Text
from .choose import choose
from .model import Submission
from .tree import MEGABYTE, Node, from_disk
from .walk import Share, Walk

if TYPE_CHECKING:
    from .roster import Roster

MAX_TOTAL_SOURCE = 256 * MEGABYTE


def collect(
    paths: Sequence[Path],
    exercise: Exercise,
    roster: Roster | None = None,
    warn: Callable[[Text], None] = lambda _: None,
) -> list[Submission]:
    """In the order of `paths`, and by name within each. Raises InputError if there is none."""
    walk = Walk(exercise, roster)
    by_owner: dict[object, list[Share]] = {}
    for share in walk.given(_read_paths(paths)):
        by_owner.setdefault(share.owner, []).append(share)
    submissions, size = [], 0
    for shares in by_owner.values():
        submission = choose(shares[0].learner, [share.node for share in shares], exercise)
        submissions.append(replace(submission, late=any(share.late for share in shares)))
        size += len(submission.source) if isinstance(submission.source, str) else 0
        if size > MAX_TOTAL_SOURCE:
            limit = f"{MAX_TOTAL_SOURCE // MEGABYTE} MB"
            raise InputError.of(
                f"The submissions add up to more than {limit} of code. Grade them in parts.",
                f"제출된 코드가 모두 합쳐 {limit}를 넘습니다. 나누어 채점하세요.",
                place=submission.name,
            )
    if not submissions:
        raise InputError.of(
            "There is no submission here. Give .py files, or folders or zips that hold them.",
            "제출물이 없습니다. .py 파일이나, .py 파일이 든 폴더 또는 zip을 지정하세요.",
            place=", ".join(map(str, paths)),
        )
    for warning in walk.doubts():
        warn(warning)
    return roster.call(submissions, exercise, warn) if roster else submissions


def _read_paths(paths: Sequence[Path]) -> list[Node]:
    """Each path once, and none that lies inside another."""
    not_found = Text(
        "There is no such file or folder. Check the path.",
        "그런 파일이나 폴더가 없습니다. 경로를 확인하세요.",
    )
    if absent := [Problem(Text.same(str(path)), not_found) for path in paths if not path.exists()]:
        raise InputError(*absent)
    places: dict[Path, Path] = {}
    for path in paths:
        # Two links to one file may be two learners, so a file keeps its own name.
        places.setdefault(
            path.resolve() if path.is_dir() else path.parent.resolve() / path.name, path
        )
    return [
        from_disk(path) for place, path in places.items() if places.keys().isdisjoint(place.parents)
    ]
