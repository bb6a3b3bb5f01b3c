"""Which of a learner's other files go into the sandbox with their answer, and under which paths."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from .code_files import MAX_FILES, CodeFile
from .names import without_copy_mark
from .wanted import Wanted

_IMPORT = re.compile(r"^[^#\n]*?\bimport *(?:\([^()]*\)|\b.*(?:(?<=\\)\n.*)*)|^[ \t]*%run .*", re.M)
_RELATIVE_IMPORT = re.compile(r"^[ \t]*from +(\.+)", re.M)
_UNNAMED_PACKAGE = "answer"


def reached(start: Iterable[CodeFile], files: Sequence[CodeFile]) -> list[CodeFile]:
    """`start`, and the files that they may import, directly or not. Too many do no harm."""
    found = list(start)
    for file in found:
        found += [other for other in files if other not in found and imports(file, other)]
    return found


def imports(file: CodeFile, other: CodeFile) -> bool:
    """By the words in its import lines. A module's package is imported with it."""
    path = _path(other)
    if other is file or other.cells or path.suffix.lower() != ".py":
        return False
    if path.stem == "__init__":
        return path.parent.name in _imported_words(file.text) or path.parent in _path(file).parents
    return path.stem in _imported_words(file.text)


def is_at(file: CodeFile, path: str) -> bool:
    """Whether it may be the file of that path, which an upload may have taken out of its folder."""
    own, wanted = _path(file), PurePosixPath(path)
    return own.name == wanted.name and (
        own.name != "__init__.py" or own.parent.name == wanted.parent.name
    )


def working_paths(
    main: CodeFile, files: Sequence[CodeFile], wanted: Wanted
) -> list[tuple[str, CodeFile]]:
    """The files that go with `main`, which comes first, each with its path in the working folder."""
    own = _path(main)
    # An upload of shop/ alone, where src/shop/ is set, lacks the folders above it.
    as_set = PurePosixPath(wanted.main).parts
    depth = max(n for n in range(len(as_set) + 1) if not n or own.parts[-n:] == as_set[-n:])
    is_as_set = depth > 1 or depth == len(as_set) > 0
    root = own.parents[depth - 1] if is_as_set else _root(main)
    above = PurePosixPath(*as_set[:-depth] if is_as_set else ())
    inside = [file for file in files if root in _path(file).parents and not file.cells]
    asked_for = [f for f in inside if f is not main and any(is_at(f, p) for p in wanted.modules)]
    # A package whose files were uploaded one by one has lost its folders.
    is_flat = all(_path(file).parent == root for file in inside)
    lost_folders = {PurePosixPath(path).name: path for path in wanted.modules}
    is_bare_package = root == own.parent and _RELATIVE_IMPORT.search(main.text)
    package = PurePosixPath(wanted.main).parent.as_posix().strip(".") or _UNNAMED_PACKAGE
    paths = []
    for file in reached([main, *asked_for], inside):
        path = (above / _path(file).relative_to(root)).as_posix()
        if is_flat and path in lost_folders and path not in wanted.modules:
            path = lost_folders[path]
        elif is_bare_package:
            path = f"{package}/{path}"
        paths.append((path, file))
    return paths


def _root(main: CodeFile) -> PurePosixPath:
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
def _path(file: CodeFile) -> PurePosixPath:
    return PurePosixPath(without_copy_mark(file.place))


@lru_cache(MAX_FILES)
def _imported_words(source: str) -> frozenset[str]:
    lines = re.sub("#.*", "", "\n".join(_IMPORT.findall(source)))
    return frozenset(re.findall(r"\w+", lines))
