"""Finds the one file to grade among all that a learner handed in. It never picks between versions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..decoding import decode
from ..model.exercise import Exercise
from ..problems import InputError
from ..text import Text
from .model import Learner, NoGrade, Submission
from .tree import MEGABYTE, Blocked, File, Folder, Node, Unreadable, opened

MAX_SOURCE = MEGABYTE
MAX_FILES = 200
"""Python files of one learner."""
_USUAL_NAMES = ("solution", "submission", "answer", "main")
_VERSION = r"(?:[ _.-]*(?:\(\d+\)|v?\d{1,2}|copy|final|new|old|fixed|복사본|최종|수정))*"


@dataclass(frozen=True)
class Candidate:
    node: File | Blocked
    source: str | NoGrade


def is_python(node: Node) -> bool:
    return isinstance(node, File) and node.suffix == ".py"


def has_expected_name(node: Node, exercise: Exercise, *, or_version: bool = False) -> bool:
    """consume.py or solution.py; with `or_version`, consume-1.py and `consume (2).py` too."""
    names = "|".join(map(re.escape, (exercise.id, exercise.function, *_USUAL_NAMES)))
    version = _VERSION if or_version else ""
    return re.fullmatch(rf"(?:{names}){version}\.py", node.name, re.IGNORECASE) is not None


def defines(source: str | NoGrade, exercise: Exercise) -> bool:
    name = re.escape(exercise.function)
    pattern = rf"^(?:def[ \t]+{name}\b|{name}[ \t]*=)"
    return isinstance(source, str) and re.search(pattern, source, re.MULTILINE) is not None


def read_source(node: File | Blocked) -> str | NoGrade:
    if isinstance(node, Blocked):
        return _unreadable(node, node.why)
    try:
        source = decode(node.read(MAX_SOURCE))
    except Unreadable as error:
        return _unreadable(node, error.why)
    except InputError as error:
        return _unreadable(node, error.problems[0].message)
    if "\0" in source:
        why = Text(
            "It is not plain text. Save the code from an editor as a .py file.",
            "일반 텍스트가 아닙니다. 편집기에서 코드를 .py 파일로 저장하세요.",
        )
        return _unreadable(node, why)
    if not source.strip():
        return NoGrade("missing", Text(f"{node.name} is empty.", f"{node.name}: 빈 파일입니다."))
    return source.replace("\r\n", "\n").replace("\r", "\n")


def leaves(nodes: Iterable[Node]) -> Iterator[File | Blocked]:
    for node in map(opened, nodes):
        if isinstance(node, Folder):
            yield from leaves(node.children)
        else:
            yield node


def choose(learner: Learner, nodes: Sequence[Node], exercise: Exercise) -> Submission:
    files = list(leaves(nodes))
    code = (file for file in files if is_python(file) or isinstance(file, Blocked))
    candidates = [Candidate(file, read_source(file)) for file in islice(code, MAX_FILES)]
    if next(code, None):
        why = Text(
            f"It holds more than {MAX_FILES} Python files. Hand in {exercise.id}.py alone.",
            f"Python 파일이 {MAX_FILES}개를 넘습니다. {exercise.id}.py만 제출하세요.",
        )
        return Submission(nodes[0].path, learner, _unreadable(nodes[0], why))
    if not candidates:
        path = files[0].path if len(files) == 1 else nodes[0].path
        return Submission(path, learner, _no_python(files, exercise))
    first, *rivals = likely = _likely(candidates, exercise)
    if rivals:
        return Submission(first.node.path, learner, doubled([each.node.path for each in likely]))
    note = None
    if others := listed([file.name for file in files if file is not first.node]):
        note = Text(
            f"Only {first.node.name} was used. Also handed in: {others}.",
            f"{first.node.name} 파일만 사용했습니다. 함께 제출된 파일: {others}.",
        )
    return Submission(first.node.path, learner, first.source, note=note)


def doubled(paths: Sequence[str]) -> NoGrade:
    names = listed(paths)
    message = Text(
        f"Different files could each be the submission: {names}. Keep one, and grade again.",
        f"제출물로 볼 수 있는 서로 다른 파일이 여러 개입니다: {names}. 하나만 남기고 다시 채점하세요.",
    )
    return NoGrade("doubled", message)


def _likely(candidates: list[Candidate], exercise: Exercise) -> list[Candidate]:
    """The different files that could be the learner's answer."""
    starter = exercise.sources["starter"].strip()
    worked_on = [each for each in candidates if not _is_blank(each.source, starter)] or candidates
    named = [each for each in worked_on if has_expected_name(each.node, exercise, or_version=True)]
    defining = [each for each in worked_on if defines(each.source, exercise)]
    if defining:
        # A driver such as main.py is no rival; a second consume-1.py is, whatever it holds.
        named = [
            each
            for each in named
            if each in defining or not each.node.name.lower().startswith("main")
        ]
    likely = named if any(each in defining for each in named) else named + defining or worked_on
    distinct: dict[str | NoGrade, Candidate] = {}
    for each in likely:
        distinct.setdefault(each.source, each)
    return list(distinct.values())


def _is_blank(source: str | NoGrade, starter: str) -> bool:
    return source.strip() == starter if isinstance(source, str) else source.kind == "missing"


def _no_python(files: Sequence[Node], exercise: Exercise) -> NoGrade:
    if not files:
        return NoGrade("missing", Text("The folder is empty.", "폴더가 비어 있습니다."))
    found = listed([file.name for file in files])
    message = Text(
        f"There is no .py file, only {found}. Hand in the code as {exercise.id}.py.",
        f".py 파일이 없습니다. 있는 파일: {found}. 코드를 {exercise.id}.py 파일로 제출하세요.",
    )
    return NoGrade("unreadable", message)


def _unreadable(node: Node, why: Text) -> NoGrade:
    return NoGrade("unreadable", Text.join([Text.same(node.name), why], ": "))


def listed(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f", … (+{len(names) - most})" if len(names) > most else "")
