"""Each learner's feedback and the code that was graded: in folders, or in a zip to upload."""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from ..files import write_atomically
from ..problems import InputError
from ..submissions.model import Learner
from ..submissions.tree import FEEDBACK_INDEX
from ..text import Text, name_key
from .feedback_zip import as_text_file, left_out, returned_files, zipped
from .learner_feedback import feedback_text, graded_files
from .results import GradingRun

INDEX_FORMAT = 1
_LONGEST_NAME = 50
"""In letters, which leaves room in a file system's 255 bytes."""
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def write_feedback(run: GradingRun, out: Path) -> list[Text]:
    """Returns what the teacher must know of it."""
    if out.suffix.lower() != ".zip":
        _replace_folders(out, _folders(run))
        return []
    returned = returned_files(run)
    write_atomically(out, zipped(returned or _folders(run)))
    return list(left_out(run)) if returned else []


def _folders(run: GradingRun) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    for result in run.results:
        folder = _folder_name(result.submission.learner, taken)
        files[f"{folder}/feedback.txt"] = as_text_file(feedback_text(result, run))
        for name, code in graded_files(result).items():
            legal = "/".join(map(_legal_name, name.split("/")))
            files[f"{folder}/{legal}"] = code.encode("utf-8", "backslashreplace")
    return files


def _folder_name(learner: Learner, taken: set[str]) -> str:
    """Legal everywhere, and unlike the others even where letter case does not count."""
    id = "" if learner.id == learner.name else learner.id[:20]
    name = _legal_name("_".join(filter(None, [learner.name[-_LONGEST_NAME:], id])))
    choices = (name if n == 1 else f"{name} ({n})" for n in count(1))
    name = next(choice for choice in choices if name_key(choice) not in taken)
    taken.add(name_key(name))
    return name


def _legal_name(name: str) -> str:
    name = _NOT_IN_A_NAME.sub("_", name).strip(". ")
    return f"_{name}" if not name or _WINDOWS_DEVICE.fullmatch(name) else name


def _replace_folders(out: Path, files: Mapping[str, bytes]) -> None:
    """Replaces all that an earlier run wrote there and nothing else, or else changes nothing."""
    earlier = _earlier_files(out)
    index = json.dumps({"format": INDEX_FORMAT, "files": list(files)}, indent=1).encode()
    files = {**files, FEEDBACK_INDEX: index}
    spare = out / f".fencepost-{os.getpid()}.tmp"
    try:
        for name, data in files.items():
            (spare / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            (spare / "new" / name).write_bytes(data)
        with ExitStack() as undo:
            # A regrade may give a folder's name to another learner, so no old file may stay in it.
            moves = [(out / name, spare / "old" / name) for name in earlier]
            for source, target in moves + [(spare / "new" / name, out / name) for name in files]:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.replace(target)
                undo.callback(target.replace, source)
            undo.pop_all()
    finally:
        shutil.rmtree(spare, ignore_errors=True)
        folders = {folder for name in (*earlier, *files) for folder in Path(name).parents[:-1]}
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # it still holds something
                (out / folder).rmdir()


def _earlier_files(out: Path) -> list[str]:
    if not (out / FEEDBACK_INDEX).is_file():
        return []
    written = {*_indexed(out / FEEDBACK_INDEX), FEEDBACK_INDEX}
    present = (path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file())
    return [name for name in present if name in written]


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
