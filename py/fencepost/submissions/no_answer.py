"""Why no code was found for an exercise, in words."""

from __future__ import annotations

from collections.abc import Sequence

from ..text import Text
from .code_files import MAX_FILES, CodeFile
from .model import NoGrade
from .tree import Node

TOO_MANY = NoGrade(
    "unreadable",
    Text(
        f"It holds more than {MAX_FILES} code files. Hand in only the answers.",
        f"코드 파일이 {MAX_FILES}개를 넘습니다. 답안 파일만 제출하세요.",
    ),
)


def doubled(versions: Sequence[CodeFile]) -> NoGrade:
    paths = ", ".join(file.path for file in versions)
    names = ", ".join(file.name for file in versions)
    message = Text(
        f"Different files could each be the submission: {paths}. Keep one, and grade again.",
        f"제출물로 볼 수 있는 서로 다른 파일이 여러 개입니다: {paths}. 하나만 남기고 다시 채점하세요.",
    )
    for_learner = Text(
        f"Different files could each be your answer: {names}. Hand in only the one that should count.",
        f"답안으로 볼 수 있는 서로 다른 파일이 여러 개입니다: {names}. 채점받을 파일 하나만 제출하세요.",
    )
    return NoGrade("doubled", message, for_learner)


def unplaced(file: CodeFile) -> NoGrade:
    message = Text(
        f"{file.name}: it is not clear which exercise this program answers. Put the exercise's id in the file's name, or in a notebook's heading above it.",
        f"{file.name}: 어느 연습문제의 프로그램인지 알 수 없습니다. 파일 이름이나 노트북의 바로 위 제목에 연습문제 id를 넣으세요.",
    )
    return NoGrade("unreadable", message)


def skipped(id: str) -> NoGrade:
    message = Text(
        f"No work on {id} was found. Hand it in as {id}.py.",
        f"{id} 답안을 찾지 못했습니다. {id}.py 파일로 제출하세요.",
    )
    return NoGrade("missing", message)


def no_code(files: Sequence[Node], ids: Sequence[str]) -> NoGrade:
    if not files:
        return NoGrade("missing", Text("No file was handed in.", "제출된 파일이 없습니다."))
    found = ", ".join(file.name for file in files)
    expected = ", ".join(f"{id}.py" for id in ids)
    message = Text(
        f"There is no .py file or notebook, only {found}. Hand in the code as {expected}.",
        f".py 파일이나 노트북이 없습니다. 있는 파일: {found}. 코드를 {expected} 파일로 제출하세요.",
    )
    return NoGrade("unreadable", message)
