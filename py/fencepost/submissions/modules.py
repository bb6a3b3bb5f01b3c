"""Which of a learner's other files go into the sandbox with their answer, and under which paths."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from .code_files import MAX_FILES, Code

_IMPORT = re.compile(r"^[^#\n]*?\bimport *(?:\([^()]*\)|\b.*(?:(?<=\\)\n.*)*)|^[ \t]*%run .*", re.M)
_RELATIVE_IMPORT = re.compile(r"^[ \t]*from +(\.+)", re.M)
_SECOND_UPLOAD = re.compile(r"(-\d+| ?\(\d+\))(?=\.py$)")
"""What Canvas or a browser adds to the name of a file that it has seen before."""
_UNNAMED_PACKAGE = "answer"


def reached(start: Iterable[Code], files: Sequence[Code]) -> list[Code]:
    """`start`, and the files that they may import, directly or not. Too many do no harm."""
    found = list(start)
    for file in found:
        found += [other for other in files if other not in found and imports(file, other)]
    return found


def unimported(files: Sequence[Code]) -> list[Code]:
    """Those that stand alone. The others are parts of them."""
    return [file for file in files if not any(imports(other, file) for other in files)]


def imports(file: Code, other: Code) -> bool:
    """By the words in its import lines. A module's package is imported with it."""
    path = _path(other)
    if other is file or other.cells or path.suffix.lower() != ".py":
        return False
    if path.stem == "__init__":
        return path.parent.name in _imported_words(file.text) or path.parent in _path(file).parents
    return path.stem in _imported_words(file.text)


def working_paths(main: Code, modules: Sequence[Code]) -> list[tuple[str, Code]]:
    """Each with its path from the folder where the learner runs `main`, which comes first."""
    root = _root(main)
    # Files that import each other with dots, and have lost their folder in an upload.
    is_bare = root == _path(main).parent and _RELATIVE_IMPORT.search(main.text)
    prefix = f"{_UNNAMED_PACKAGE}/" if is_bare else ""
    inside = (file for file in (main, *modules) if root in _path(file).parents)
    return [(prefix + _path(file).relative_to(root).as_posix(), file) for file in inside]


def _root(main: Code) -> PurePosixPath:
    """Its own folder, or the one above the package that it is part of."""
    path = _path(main)
    levels = max(map(len, _RELATIVE_IMPORT.findall(main.text)), default=path.stem == "__init__")
    packages = re.findall(r"^[ \t]*(?:from|import) +(\w+)\.", main.text, re.M)
    root = path.parent
    for level, folder in enumerate(path.parents[:-1]):
        if level < levels or folder.name in packages:
            root = folder.parent
    return root


@lru_cache(MAX_FILES)
def _path(file: Code) -> PurePosixPath:
    return PurePosixPath(_SECOND_UPLOAD.sub("", file.place))


@lru_cache(MAX_FILES)
def _imported_words(source: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(_IMPORT.findall(source))))
