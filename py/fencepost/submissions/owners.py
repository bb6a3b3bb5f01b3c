"""Whose a loose file is, where its name also holds an exercise's: `Kim_area.py`, `kim_q2 (1).py`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from .model import HandIn, KnownLearners, Learner, merged
from .names import id_pattern, ids_in, without_copy_mark
from .tree import holds_files

_NOBODY = re.compile("solution|submission|answer|main|", re.I)
_QUESTION = re.compile(
    r"(?<![a-z])(q|question|ex|exercise|prob|problem|part|task|문제)[ _-]?\d{1,2}(?!\d)", re.I
)


def by_learner(
    hand_ins: Sequence[HandIn], ids: Sequence[str], known: KnownLearners | None
) -> list[HandIn]:
    """Each name has two readings: as it stands, and as that of a second upload."""
    as_named = [_read_as(each.learner.name, each, ids) for each in hand_ins]
    owners = {each.owner for each in as_named}

    def settled(file: HandIn, own: HandIn) -> HandIn:
        copy = _read_as(without_copy_mark(file.learner.name), file, ids)
        if copy.owner == own.owner:
            return own
        if known and known.named_by(copy.learner.name) != known.named_by(own.learner.name):
            return own
        is_plainly_marked = len(ids) > 1 and not _may_be_numbered(file.learner.name, ids)
        return copy if is_plainly_marked or copy.owner in owners else own

    return merged(map(settled, hand_ins, as_named))


def is_nobodys(name: str, ids: Sequence[str]) -> bool:
    """As `main` and an exercise's own name are."""
    return _NOBODY.fullmatch(_without_exercise(name, ids)) is not None


def _may_be_numbered(name: str, ids: Sequence[str]) -> bool:
    """A number right after the learner's name may be part of it: student-1.py, student-2.py."""
    unmarked = without_copy_mark(name)
    return name.startswith(f"{unmarked}-") and unmarked.endswith(_without_exercise(unmarked, ids))


def _read_as(name: str, file: HandIn, ids: Sequence[str]) -> HandIn:
    """With the learner and the owner that this name gives, if it is a loose file."""
    if file.layout not in ("files", "one") or any(map(holds_files, file.nodes)):
        return file
    section, _, title = name.rpartition("/")
    folder, own = file.path.rpartition("/")[0], _without_exercise(title, ids)
    owner = file.owner
    if len(ids) > 1:
        above, _, last = folder.rpartition("/")
        if any(id_pattern(id).fullmatch(last) for id in ids):  # area/kim.py and top/kim.py
            folder, section = above, section.rpartition("/")[0]
        owner = (folder, *re.split(r"[ _.-]+", own.casefold()))
    elif ids_in(title, ids) and not _NOBODY.fullmatch(own):  # hw (1).py may be a classmate's hw.py
        owner = (folder, title)
    if _NOBODY.fullmatch(own):  # a bare area.py is its folder's
        name = section or folder.rpartition("/")[2].removesuffix(".zip") or name
    elif len(ids) > 1:
        name = f"{section}/{own}" if section else own
    return replace(file, learner=Learner(name), owner=owner)


def _without_exercise(name: str, ids: Sequence[str]) -> str:
    for id in sorted(ids, key=len, reverse=True):
        name = id_pattern(id).sub("", name)
    return (_QUESTION.sub("", name) if len(ids) > 1 else name).strip(" _-.")
