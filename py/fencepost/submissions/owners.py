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
    """A second upload goes to the learner whose name it has without its copy mark."""
    named = [_owned(each, each.learner.name, ids) for each in hand_ins]
    owners = {each.owner for each in named}
    for place, each in enumerate(hand_ins):
        marked, name = each.learner.name, without_copy_mark(each.learner.name)
        original = _owned(each, name, ids)
        if original.owner == named[place].owner or _list_tells_apart(original, named[place], known):
            continue
        if original.owner in owners or _is_surely_a_copy(marked, name, ids):
            named[place] = original
    return merged(named)


def _is_surely_a_copy(name: str, original: str, ids: Sequence[str]) -> bool:
    """A number right after a name may be part of it, as in student-1.py and student-2.py."""
    own = _without_exercise(original, ids)
    is_numbered = name.startswith(f"{original}-") and original.endswith(own)
    return len(ids) > 1 and not is_numbered


def _list_tells_apart(one: HandIn, other: HandIn, known: KnownLearners | None) -> bool:
    return bool(known and known.named_by(one.learner.name) != known.named_by(other.learner.name))


def _owned(file: HandIn, name: str, ids: Sequence[str]) -> HandIn:
    """As its owner's, if it is a loose file of that name."""
    if file.layout not in ("files", "one") or any(map(holds_files, file.nodes)):
        return file
    section, _, title = name.rpartition("/")
    folder, own = file.path.rpartition("/")[0], _without_exercise(title, ids)
    is_assignment, is_nobody = len(ids) > 1, _NOBODY.fullmatch(own)
    above, _, last = folder.rpartition("/")
    if is_assignment and any(id_pattern(id).fullmatch(last) for id in ids):
        folder, section = above, section.rpartition("/")[0]  # area/kim.py and top/kim.py
    if is_nobody:  # a bare area.py is its folder's
        name = section or folder.rpartition("/")[2].removesuffix(".zip") or name
    elif is_assignment:
        name = f"{section}/{own}" if section else own
    if is_assignment:
        return replace(
            file, learner=Learner(name), owner=(folder, *re.split(r"[ _.-]+", own.casefold()))
        )
    # For one exercise, hw.py and hw (1).py may be classmates' files that were saved in one folder.
    says_whose = ids_in(title, ids) and not is_nobody
    return replace(file, learner=Learner(name), owner=(folder, title) if says_whose else file.owner)


def _without_exercise(name: str, ids: Sequence[str]) -> str:
    for id in sorted(ids, key=len, reverse=True):
        name = id_pattern(id).sub("", name)
    return (_QUESTION.sub("", name) if len(ids) > 1 else name).strip(" _-.")
