"""Whose a module is that lies loose among classmates' answers: the one learner's who imports it."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce

from ..text import Text
from .code_files import CodeFile, first_code, is_code, read_code, reads_input
from .model import HandIn
from .tree import Blocked, title
from .wanted import Wanted

_IMPORT = re.compile(r"^[ \t]*(?:from +(\w+)[\w.]* +import\b|import +([\w., ]+))", re.M)
_RUNS = re.compile(r"\bargv\b|^print\(", re.M)
_SHARED = Text(
    "Several learners import it, so its owner is not known. Give each learner a folder, or put it in the exercise's files/.",
    "여러 학습자가 import해서 누구의 것인지 알 수 없습니다. 학습자마다 폴더를 만들거나 연습문제의 files/에 넣으세요.",
)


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
    for helper, its_users in users.items():
        for user in its_users:
            own[user].append(found[helper] if len(its_users) == 1 else _in_doubt(found[helper]))
    for number in range(len(learners), len(found)):
        if number not in users:
            warn(_skipped(found[number]))
    kept = (number for number in range(len(learners)) if number not in users)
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
    is_program = reads_input(file.text) or _RUNS.search(file.text)
    return any(file.defines(wanted.names) if wanted.names else is_program for wanted in exercises)


def _in_doubt(helper: HandIn) -> HandIn:
    """As a file that cannot be read, which leaves the score of those who need it blank."""
    return replace(helper, nodes=[Blocked(helper.path, f"{title(helper.nodes[0])}.py", _SHARED)])


def _skipped(helper: HandIn) -> Text:
    return Text(
        f"{helper.path}: skipped, as its name is that of a helper or a test. If it is a learner's, rename it.",
        f"{helper.path}: 보조 파일이나 테스트의 이름이어서 건너뜁니다. 학습자의 제출물이라면 이름을 바꾸세요.",
    )
