"""The folder in which the teacher runs the tests. Paths are relative to it, and may start with `..`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from ...exercise.course import COURSE_FILE
from ...exercise.folder import MAX_FILE_BYTES

NEARBY_FILES = 300
NEARBY_BYTES = 100_000
NEARBY_FOLDERS = 200
_NOT_THE_TEACHERS = ("__pycache__", "node_modules", "site-packages")
_MARKS_OF_OTHER_FOLDERS = (COURSE_FILE, "pyvenv.cfg")


class TeacherFolder:
    def __init__(self, given: Sequence[Path]) -> None:
        """The current folder, if it holds what was `given`. Otherwise the nearest that does."""
        parents = [path.resolve().parent for path in given]
        inside = all(parent.is_relative_to(Path.cwd().resolve()) for parent in parents)
        self.path = Path.cwd().resolve() if inside else Path(os.path.commonpath(parents))
        self._starts = list(dict.fromkeys([*parents, self.path]))

    def name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), self.path)).as_posix()

    def nearby(self) -> dict[str, bytes]:
        """Small files that the tests may need, so that few runs are spent on finding out."""
        small = [path for path in self._files() if path.stat().st_size <= NEARBY_BYTES]
        small.sort(key=lambda path: path.suffix != ".py")
        return self.read(map(self.name_of, small[:NEARBY_FILES]))

    def read(self, names: Iterable[str]) -> dict[str, bytes]:
        """Those that exist."""
        paths = {name: self.path / name for name in names}
        return {
            name: path.read_bytes()
            for name, path in paths.items()
            if os.path.isfile(path) and path.stat().st_size <= MAX_FILE_BYTES  # noqa: PTH113
        }

    def files_in(self, name: str) -> list[str]:
        return [self.name_of(path) for path in islice(_entries(self.path / name), NEARBY_FILES)]

    def _files(self) -> Iterator[Path]:
        """Nearest first."""
        folders = list(self._starts)
        for folder in islice(folders, NEARBY_FOLDERS):
            for path in _entries(folder):
                if path.is_symlink():
                    continue
                if path.is_file():
                    yield path
                elif path not in folders and _is_the_teachers(path):
                    folders.append(path)


def _entries(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))


def _is_the_teachers(folder: Path) -> bool:
    marked = any(os.path.exists(folder / mark) for mark in _MARKS_OF_OTHER_FOLDERS)  # noqa: PTH110
    return folder.name not in _NOT_THE_TEACHERS and not marked
