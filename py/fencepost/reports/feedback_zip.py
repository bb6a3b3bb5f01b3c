"""Feedback under the names of the download, which is how Canvas and Moodle know whose it is."""

from __future__ import annotations

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from ..submissions.model import Origin
from ..submissions.tree import FEEDBACK_COMMENT
from ..terminal import printable
from ..text import Text
from .labels import learner_label
from .learner_feedback import feedback_text, graded_files
from .results import GradingRun, Result

_CAN_HOLD_FEEDBACK = (".py", ".ipynb", ".txt", ".zip")
"""The best first."""


def returned_files(run: GradingRun) -> dict[str, bytes]:
    """One for each learner of a Canvas or Moodle download."""
    files = {}
    for result in run.results:
        if origins := result.submission.origins:
            text = "\n".join([feedback_text(result, run), *_listings(result)])
            if not origins[0].attachment:
                files[f"{origins[0].name}feedback.txt"] = as_text_file(text)
            else:
                name = _canvas_name(origins)
                files[name] = _of_its_type(name, text)
    return files


def left_out(run: GradingRun) -> Iterator[Text]:
    """Names those who handed something in, and whom the service could not give a file."""
    handed_in = (result.submission for result in run.results if result.standing != "missing")
    if names := "; ".join(learner_label(each.learner) for each in handed_in if not each.origins):
        yield Text(
            f"The zip holds no feedback for these, as no file of the download is surely theirs: {names}.",
            f"내려받은 파일 가운데 본인의 것이 확실한 파일이 없어 zip에 피드백을 넣지 못했습니다: {names}.",
        )


def as_text_file(text: str) -> bytes:
    """The byte-order mark tells any browser or editor that it is UTF-8."""
    return text.encode("utf-8-sig", "backslashreplace")


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = FEEDBACK_COMMENT
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _listings(result: Result) -> Iterator[str]:
    """Feedback speaks of lines by their number."""
    names = defaultdict(list)
    for name, code in graded_files(result).items():
        names[code].append(name)  # one file may answer several exercises
    for code, own in names.items():
        lines = enumerate(code.rstrip("\n").split("\n"), 1)
        yield printable(
            "".join([f"== {', '.join(own)} ==\n", *(f"{n:4}  {line}\n" for n, line in lines)])
        )


def _canvas_name(origins: Sequence[Origin]) -> str:
    by_suffix = {_suffix(each.name): each for each in reversed(origins)}
    origin = next((by_suffix[end] for end in _CAN_HOLD_FEEDBACK if end in by_suffix), origins[0])
    suffix = _suffix(origin.name)
    name = origin.name if suffix in _CAN_HOLD_FEEDBACK else f"{origin.name}.txt"
    # Canvas reads the first two numbers as the user and the file, and skips what looks like a link.
    parts = name.split("_")
    numbers = [part for part in parts if part.isdigit()]
    is_misread = origin.user.isdigit() and numbers[:2] != [origin.user, origin.attachment]
    if is_misread or parts[-1].startswith("link"):
        owner = "anon" if name.startswith(("anon_", "LATE_anon_")) else "feedback"
        return f"{owner}_{origin.user}_{origin.attachment}_feedback{_suffix(name)}"
    return name


def _of_its_type(name: str, text: str) -> bytes:
    """Canvas shows it under the name of the learner's own upload, so it must open as that does."""
    match _suffix(name):
        case ".py":
            return as_text_file("".join(f"# {line}".rstrip() + "\n" for line in text.splitlines()))
        case ".ipynb":
            cell = {"cell_type": "raw", "metadata": {}, "source": text}
            notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
            return json.dumps(notebook, ensure_ascii=False).encode("utf-8", "backslashreplace")
        case ".zip":
            return zipped({"feedback.txt": as_text_file(text)})
    return as_text_file(text)


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
