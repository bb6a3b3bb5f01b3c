"""A folder for each learner, with their feedback and the code that was graded."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..files import write_atomically
from ..problems import InputError
from ..submissions.model import Learner
from ..submissions.tree import FEEDBACK_INDEX
from ..text import name_key
from .labels import learner_label
from .learner_feedback import feedback_text
from .results import Run

INDEX_FORMAT = 1
_LONGEST_NAME = 50
"""In letters, which leaves room in a file system's 255 bytes."""
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def write_folders(run: Run, out: Path) -> None:
    """Replaces what an earlier run wrote there, and nothing else."""
    files: dict[str, str] = {}
    taken: set[str] = set()
    for result in run.results:
        learner = result.submission.learner
        folder = _folder_name(learner, taken)
        files[f"{folder}/feedback.txt"] = feedback_text(result, run, learner_label(learner))
        for id, work in result.submission.work.items():
            if isinstance(work.source, str):
                files[f"{folder}/{id}.py"] = work.source
    _remove_earlier(out)
    index = json.dumps({"format": INDEX_FORMAT, "files": list(files)}, indent=1)
    write_atomically(out / FEEDBACK_INDEX, index.encode())
    for name, text in files.items():
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).write_bytes(text.encode("utf-8", "backslashreplace"))


def _folder_name(learner: Learner, taken: set[str]) -> str:
    """Legal everywhere, and unlike the others even where letter case does not count."""
    id = "" if learner.id == learner.name else learner.id[:20]
    name = "_".join(filter(None, [learner.name[-_LONGEST_NAME:], id]))
    name = _NOT_IN_A_NAME.sub("_", name).strip(". ")
    if not name or _WINDOWS_DEVICE.fullmatch(name):
        name = f"_{name}"
    choices = (name if n == 1 else f"{name} ({n})" for n in count(1))
    name = next(choice for choice in choices if name_key(choice) not in taken)
    taken.add(name_key(name))
    return name


def _remove_earlier(out: Path) -> None:
    """A regrade may give a folder's name to another learner, so no old file may stay in it."""
    if not (out / FEEDBACK_INDEX).is_file():
        return
    written = set(_indexed(out / FEEDBACK_INDEX))
    for path in list(out.glob("*/*")):
        if path.relative_to(out).as_posix() in written:
            path.unlink()
            with suppress(OSError):  # it still holds something
                path.parent.rmdir()


def _indexed(index: Path) -> list[str]:
    with suppress(ValueError, LookupError, TypeError):
        stored = json.loads(index.read_bytes())
        if stored["format"] == INDEX_FORMAT:
            return [str(name) for name in stored["files"]]
    raise InputError.of(
        "This list of earlier feedback cannot be read. Give --out a new folder.",
        "이전 피드백의 목록을 읽을 수 없습니다. --out에 새 폴더를 지정하세요.",
        place=str(index),
    )
