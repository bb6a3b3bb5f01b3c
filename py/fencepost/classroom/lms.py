"""Reads learners from the names that Canvas and Moodle give to downloaded files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .model import Learner

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+_?(?P<file>.*)")
_CANVAS_FILE = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _CANVAS_FILE)
_CANVAS = re.compile(r"(?P<name>[\w-]+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)" + _CANVAS_FILE)


@dataclass(frozen=True)
class Upload:
    learner: Learner
    filename: str
    """As the learner named it."""
    late: bool = False
    attachment: str | None = None


def uploads(names: Iterable[str]) -> dict[str, Upload]:
    """Those of one folder's names that an LMS wrote."""
    found = {name: upload for name in names if (upload := _parse(name))}
    # Names such as hw_1_2_kim.py look like Canvas's, until two of them contradict each other.
    owners, files = defaultdict(set), defaultdict(set)
    for upload in found.values():
        owners[upload.learner.id].add(upload.learner.name)
        files[upload.learner.id, upload.attachment].add(upload.filename)
    return {
        name: upload
        for name, upload in found.items()
        if upload.attachment is None
        or len(owners[upload.learner.id]) == len(files[upload.learner.id, upload.attachment]) == 1
    }


def _parse(name: str) -> Upload | None:
    if match := _MOODLE.fullmatch(name):
        return Upload(Learner(match["name"], match["id"], "moodle"), match["file"] or name)
    if match := _CANVAS_ANONYMOUS.fullmatch(name):
        learner = Learner(f"anon_{match['id']}")  # its id is no user's
    elif match := _CANVAS.fullmatch(name):
        learner = Learner(match["name"], match["id"], "canvas")
    else:
        return None
    return Upload(learner, match["file"] or name, bool(match["late"]), match["attachment"])
