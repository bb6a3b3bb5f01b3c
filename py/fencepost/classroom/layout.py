"""Tells one learner's files from several learners', by their names and what they hold."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..model.exercise import Exercise
from .choose import MAX_FILES, has_expected_name, is_python, leaves, read_source
from .tree import Blocked, File, Folder, Node, is_zip

PROJECT_FOLDER = re.compile(
    r"src|code|lib|tests?|docs?|data|images?|img|screenshots?|캡처|old|backup", re.I
)
CODE_IN_ANOTHER_FORM = re.compile(r".*\.(py\.\w+|ipynb|pyw|7z|rar|egg|alz|tar|t?gz)", re.I)
_SUPPORT = re.compile(
    r"test_.*|.*_test|tests?|conftest|__init__|utils?|helpers?|readme|report|보고서", re.I
)
_TASK = re.compile(r"(hw|homework|assignment|lab|과제|실습|문제)[ _-]?\d{0,2}\.py", re.I)


def stem(node: Node) -> str:
    """kim.j for kim.j.py, kim.j.ipynb and kim.j.py.txt."""
    if isinstance(node, Folder):
        return node.name
    return re.sub(r"(\.py|\.tar)?\.\w+$", "", node.name, flags=re.I)


def is_code(node: Node) -> bool:
    return (
        isinstance(node, Blocked)
        or is_python(node)
        or is_zip(node)
        or CODE_IN_ANOTHER_FORM.fullmatch(node.name) is not None
    )


def is_main_file(node: Node, exercise: Exercise) -> bool:
    """consume.py or hw1.py: whoever wrote it is named by the folder around it."""
    return has_expected_name(node, exercise) or _TASK.fullmatch(node.name) is not None


def names_nobody(node: Node, exercise: Exercise) -> bool:
    return bool(
        has_expected_name(node, exercise, or_version=True)
        or _TASK.fullmatch(node.name)
        or _SUPPORT.fullmatch(stem(node))
    )


def is_attempt(file: File | Blocked, exercise: Exercise) -> bool:
    """Whether it may be an answer, even a misnamed, unreadable or program-only one."""
    if not isinstance(source := read_source(file), str):
        return source.kind == "unreadable"
    if re.search(rf"(?:\bdef\s+|^){re.escape(exercise.function)}\b", source, re.I | re.M):
        return True
    return set(exercise.parameters) <= set(re.findall(r"\w+", source))


def flattened(folder: Folder) -> Iterator[Node]:
    """Folders such as src and tests are part of the folder around them."""
    for child in folder.children:
        if isinstance(child, Folder) and PROJECT_FOLDER.fullmatch(child.name):
            yield from flattened(child)
        else:
            yield child


def programs(nodes: Sequence[Node], exercise: Exercise) -> list[Node]:
    """Those of `nodes` that could each be a different learner's work."""
    code = [
        node
        for node in nodes
        if (any(map(is_code, leaves([node]))) if isinstance(node, Folder) else is_code(node))
        and (isinstance(node, Folder) or not _SUPPORT.fullmatch(stem(node)))
    ]
    main = [node for node in code if is_main_file(node, exercise)]
    if not main or len(code) > MAX_FILES:
        return code
    # Beside a main file, other code is a helper unless it is an attempt of its own.
    modules = {stem(node) for node in code if is_python(node)}
    standalone = [node for node in code if not _imports(node, modules - {stem(node)})]
    attempts = [
        node
        for node in standalone
        if not names_nobody(node, exercise) and count_attempts([node], exercise, most=1)
    ]
    return [node for node in standalone if node in main][:1] + attempts or main[:1]


def count_attempts(nodes: Iterable[Node], exercise: Exercise, most: int) -> int:
    code = (file for file in leaves(nodes) if is_python(file) or isinstance(file, Blocked))
    return len(list(islice((file for file in code if is_attempt(file, exercise)), most)))


def _imports(node: Node, modules: set[str]) -> bool:
    source = read_source(node) if isinstance(node, File) and is_python(node) else None
    imported = (
        re.findall(r"^(?:from|import) +(\w+)", source, re.M) if isinstance(source, str) else []
    )
    return not modules.isdisjoint(imported)
