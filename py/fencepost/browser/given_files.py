"""The exercise's files in the data pane, where a learner can read and change them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..decoding import decode
from ..model.exercise import Exercise
from ..model.snippet import GIVEN_FILE, Snippet, parse_snippet
from ..model.solution import Source
from ..problems import InputError
from ..text import Text

MAX_MEGABYTES = 2
MAX_SHOWN = 20_000
"""Characters of a file that is too long to change."""


@dataclass(frozen=True)
class ShownFile:
    text: str
    why_fixed: Text | None = None
    """Why it cannot be edited."""


def shown_file(data: bytes) -> ShownFile:
    text = _text_in(data)
    if text is None:
        size = f"{len(data):,}"
        return ShownFile(
            "", Text(f"This is not text ({size} bytes).", f"텍스트가 아닙니다({size}바이트).")
        )
    if len(data) > MAX_MEGABYTES * 2**20:
        too_long = Text(
            f"This is the file's start. A file of over {MAX_MEGABYTES} MB cannot be edited here.",
            f"파일의 앞부분입니다. {MAX_MEGABYTES}MB가 넘는 파일은 여기서 고칠 수 없습니다.",
        )
        return ShownFile(text[:MAX_SHOWN], too_long)
    try:
        return ShownFile(data.decode())
    except UnicodeDecodeError:
        # An edit would be saved as UTF-8, which the solution does not expect.
        other_encoding = Text(
            "This file is not in UTF-8, so it cannot be edited here.",
            "UTF-8 파일이 아니어서 여기서 고칠 수 없습니다.",
        )
        return ShownFile(text, other_encoding)


def _text_in(data: bytes) -> str | None:
    try:
        text = decode(data)
    except InputError:
        return None
    return None if "\0" in text else text


def added_text(exercise: Exercise, source: Source, name: str, data: bytes) -> str:
    """Of a file that the learner adds. A run would put their code in place of its namesake."""
    in_editor = list(source) if isinstance(source, Mapping) else [f"{exercise.id}.py"]
    is_code = name in _names([exercise.runs_as, *in_editor])
    if is_code and name not in _names(exercise.public_files):
        raise InputError.of(
            f"{name} is a name of your own code. To load it, press Open above the editor.",
            f"{name}: 내 코드가 쓰는 이름입니다. 코드를 불러오려면 편집기 위의 열기를 누르세요.",
        )
    return decode(data)


def _names(paths: Iterable[str]) -> set[str]:
    return {PurePosixPath(path).name for path in paths}


def with_files(snippet: Snippet, files: Mapping[str, str]) -> Snippet:
    """The case, started with these files. Where it gives a file itself, its own wins."""
    lines = []
    for path, text in files.items():
        if PurePosixPath(path).is_absolute() or ".." in PurePosixPath(path).parts:
            raise InputError.of(
                "This file would be outside the working folder. Remove it.",
                "작업 폴더 밖을 가리키는 파일입니다. 삭제하세요.",
                place=path,
            )
        if len(text) > MAX_MEGABYTES * 2**20:
            raise InputError.of(
                f"This file is over the limit of {MAX_MEGABYTES} MB. Make it shorter.",
                f"{MAX_MEGABYTES}MB 제한을 넘는 파일입니다. 내용을 줄이세요.",
                place=path,
            )
        lines.append(f"{GIVEN_FILE}({path!r}, {text!r})")
    return parse_snippet("\n".join([*lines, snippet.code]))
