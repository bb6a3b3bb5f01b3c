"""Whether some code files are one learner's or several classmates', by what they hold."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ..problems import InputError
from .code_files import CodeFile, definitions, first_code, read_code, reads_input
from .model import Layout
from .modules import imports, reached
from .names import is_support, stem
from .owners import is_nobodys
from .tree import Node
from .wanted import Wanted

_LARGEST_PROJECT = 30
_PROGRAM = "input()"
"""What a file counts as defining, if it only reads input."""
_MEANINGS = {
    "canvas": (
        "Canvas's download, where the first number is the learner",
        "Canvas에서 내려받은 것(첫 번째 번호가 학습자)",
    ),
    "folders": ("a folder or zip for each learner", "학습자마다 폴더나 zip 하나"),
}


def is_one_project(nodes: Sequence[Node], exercises: Sequence[Wanted]) -> bool:
    """Whether a code file imports all the rest, or some while its name is nobody's, as main.py is.

    There may be no second answer, for then these are classmates' files.
    """
    found = first_code(nodes, _LARGEST_PROJECT + 1)
    if not 1 < len(found) <= _LARGEST_PROJECT:
        return False
    files = [read_code(file, place) for place, file in found]
    parts = [file for file in files if not is_support(file.name)]
    asked = {name.casefold() for wanted in exercises for name in wanted.names}
    ids = [wanted.id for wanted in exercises]
    for file in parts:
        project = reached([file], files)
        strays = [part for part in parts if part not in project]
        if len(project) > 1 and (not strays or is_nobodys(stem(file.name), ids)):
            answers = [(part.place, _defined(part) & asked) for part in parts]
            programs = [(part.place, _signs(part) & {_PROGRAM}) for part in (file, *strays)]
            return not _define_one_name([*answers, *programs])
    return False


def holds_separate_attempts(nodes: Sequence[Node]) -> bool:
    return _define_one_name((file.place, _defined(file)) for file in _attempts(nodes))


def sections_among(folders: Sequence[Node], *, is_alone: bool, are_named: bool) -> list[Node]:
    """Those that are sections of a class, and not one learner's folder. Raises InputError."""
    held = [(folder, found) for folder in folders if (found := _contents(folder))]
    counts = Counter(path for _, contents in held for path in contents)
    # When most folders have a file of one name, each folder is likely to be a learner's.
    usual = {path for path, count in counts.items() if count > 1 and 2 * count > len(held)}
    crowded = [folder for folder, contents in held if _is_crowded(contents, usual)]
    if is_alone and held and not crowded:
        [(folder, contents)] = held
        if len(contents) > 1 and any(names <= {_PROGRAM} for names in contents.values()):
            raise two_readings([folder], "folders")
    share = len(crowded) / max(len(held), 1)
    if share > 1 / 2 and not usual:
        return [folder for folder, _ in held]
    if are_named and not usual:  # each is then read as it would be if named alone
        return crowded
    if share <= (1 / 2 if usual else 1 / 4):
        return []
    raise two_readings(crowded, "folders")


def two_readings(examples: Sequence[Node], other: Layout) -> InputError:
    shown, (en, ko) = ", ".join(node.path for node in examples[:3]), _MEANINGS[other]
    return InputError.of(
        f"Whose files these are can be read in two ways (see {shown}). Say which is meant:\n"
        f"  --layout {other}: {en}\n  --layout files: a file for each learner",
        f"누구의 파일인지 두 가지로 읽을 수 있습니다(예: {shown}). 어느 쪽인지 지정하세요.\n"
        f"  --layout {other}: {ko}\n  --layout files: 학습자마다 파일 하나",
    )


def _attempts(nodes: Sequence[Node]) -> list[CodeFile]:
    """The code files that could each be a learner's whole answer: no helper, test or part."""
    files = [read_code(f, place) for place, f in first_code(nodes) if not is_support(f.name)]
    return [file for file in files if not any(imports(other, file) for other in files)] or files[:1]


def _defined(file: CodeFile) -> set[str]:
    return {name.casefold() for name in definitions(file.text)} - {"main"}


def _signs(file: CodeFile) -> set[str]:
    """What two answers to one exercise would have in common."""
    return _defined(file) or ({_PROGRAM} if reads_input(file.text) else set())


def _contents(folder: Node) -> dict[str, set[str]]:
    """What each attempt defines, by its path inside the folder."""
    return {file.path.removeprefix(folder.path): _signs(file) for file in _attempts([folder])}


def _is_crowded(contents: dict[str, set[str]], usual: Collection[str]) -> bool:
    """Programs of the usual names answer different exercises."""
    return _define_one_name(
        (path, names - {_PROGRAM} if path in usual else names) for path, names in contents.items()
    )


def _define_one_name(files: Iterable[tuple[str, set[str]]]) -> bool:
    """Whether two of these (path, defined names) do, as classmates' answers do.

    A learner's helper files define different things, and their copies are named after the first:
    `mine.py`, `mine-1.py`, `mine_final.py`.
    """
    first_to_define: dict[str, str] = {}
    for path, names in sorted(files, key=lambda file: len(stem(file[0]))):
        originals = {first_to_define[name] for name in names if name in first_to_define}
        if not all(_is_named_after(path, original) for original in originals):
            return True
        first_to_define = dict.fromkeys(names, path) | first_to_define
    return False


def _is_named_after(path: str, original: str) -> bool:
    start = rf"{re.escape(stem(original))}(?![^\W_])"
    return path != original and re.match(start, path, re.I) is not None
