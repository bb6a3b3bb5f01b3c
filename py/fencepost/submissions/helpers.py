"""Whose a module is that lies loose among classmates' answers: the one learner's who imports it."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce

from ..text import Text
from .code_files import CodeFile, first_code, is_code, read_code
from .model import HandIn
from .wanted import Wanted

_IMPORT = re.compile(r"^[ \t]*(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))", re.M)
_RUNS = re.compile(r"\binput\s*\(|\b(stdin|argv)\b|^print\(", re.M)


def with_helpers(
    learners: Sequence[HandIn],
    spare: Sequence[HandIn],
    exercises: Sequence[Wanted],
    warn: Callable[[Text], None],
) -> list[HandIn]:
    """`spare` are files such as utils.py, which are never learners. Nobody can claim an answer."""
    found = [*learners, *spare]
    imported = _imports_among(found)

    @cache
    def is_helper(number: int) -> bool:
        files = (read_code(file, place) for place, file in first_code(found[number].nodes))
        return number >= len(learners) or not any(_may_answer(each, exercises) for each in files)

    helpers = {number for numbers in imported for number in numbers if is_helper(number)}
    owners = [number for number in range(len(learners)) if number not in helpers]
    users: dict[int, list[int]] = defaultdict(list)
    for owner in owners:
        reached = [owner]
        for number in reached:
            reached += sorted((imported[number] & helpers) - set(reached))
        for helper in reached[1:]:
            users[helper].append(owner)
    own: dict[int, list[HandIn]] = defaultdict(list)
    for number, each in enumerate(found):
        if len(users[number]) == 1:
            own[users[number][0]].append(each)
        elif users[number]:
            warn(_shared(each))
        elif number >= len(learners):
            warn(_skipped(each))
    kept = (number for number in range(len(learners)) if len(users[number]) != 1)
    return [reduce(HandIn.joined, own[number], found[number]) for number in kept]


def _imports_among(hand_ins: Sequence[HandIn]) -> list[set[int]]:
    """For each, the positions of the others that its loose files import."""
    positions = {
        node.path.removesuffix(".py"): number
        for number, each in enumerate(hand_ins)
        if each.layout in ("files", "folders")
        for node in each.nodes
    }
    return [
        {positions[path] for path in _imported_paths(each) if path in positions} - {number}
        for number, each in enumerate(hand_ins)
    ]


def _imported_paths(hand_in: HandIn) -> Iterator[str]:
    loose = filter(is_code, hand_in.nodes if hand_in.layout == "files" else ())
    for place, file in first_code(list(loose)):
        for package, modules in _IMPORT.findall(read_code(file, place).text):
            names = {package, *re.findall(r"(?:^|,) *(\w+)", modules)}
            for name in names - sys.stdlib_module_names - {""}:
                yield file.path.removesuffix(file.name) + name


def _may_answer(file: CodeFile, exercises: Sequence[Wanted]) -> bool:
    return any(
        file.defines(wanted.names) if wanted.names else _RUNS.search(file.text)
        for wanted in exercises
    )


def _shared(helper: HandIn) -> Text:
    return Text(
        f"{helper.path}: several learners import it, so none gets it. If it is yours, put it in the exercise's files/. If not, give each learner a folder.",
        f"{helper.path}: 여러 학습자가 import해서 누구에게도 주지 않았습니다. 선생님의 파일이면 연습문제의 files/에 넣고, 아니면 학습자마다 폴더를 만드세요.",
    )


def _skipped(helper: HandIn) -> Text:
    return Text(
        f"{helper.path}: skipped, as its name is that of a helper or a test. If it is a learner's, rename it.",
        f"{helper.path}: 보조 파일이나 테스트의 이름이어서 건너뜁니다. 학습자의 제출물이라면 이름을 바꾸세요.",
    )
