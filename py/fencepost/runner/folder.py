"""The working folder of learner code.

Each host keeps it in the memory of one interpreter, and enforces the quota:
sandbox/guest/disk.py and web/runtime/python/disk.ts.
"""

from __future__ import annotations

import _imp
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from io import FileIO
from typing import IO, Any
from weakref import WeakSet

ROOT = "/home/learner"
TEMPORARY = "/tmp"
"""For `tempfile`. It is emptied with the folder, and shares its quota."""
MAX_BYTES = 32 << 20
MAX_FILES = 1_000

open_files: WeakSet[IO[Any]] = WeakSet()
"""Python would flush these at a program's end, which never comes here."""

_FILE_EVENTS = (
    *("open", "sqlite3.connect", "os.chdir", "os.mkdir", "os.remove", "os.rename", "os.rmdir"),
    *("os.truncate", "os.listdir", "os.scandir"),
)
_unseen = dict.fromkeys(_FILE_EVENTS)
"""Python's audit hook takes an event out of this, so an unused folder is never searched."""
_given: dict[str, bytes] = {}
_modules_at_start: frozenset[str] = frozenset()
_shadowed: dict[str, Any] = {}
"""Modules of the library that are out of sight, as the folder has one of the same name."""


def reset(files: Mapping[str, bytes]) -> None:
    """Start in a folder that holds exactly these files, by relative path, and imports from them."""
    global _given
    if not _modules_at_start:
        _enter()
    if files == _given and not _was_used():
        return
    _given = dict(files)
    flush()
    os.chdir(ROOT)
    take_imports()
    sys.path[:] = [ROOT, *(place for place in sys.path if not _is_in_folder(place))]
    _shadow_library()
    _fill(TEMPORARY, {})
    _fill(ROOT, _given)
    if not open_files:  # writing to a file that is open already makes no event
        count_as_unused()


def count_as_unused() -> None:
    _unseen.update(dict.fromkeys(_FILE_EVENTS))


def written() -> dict[str, bytes | None]:
    """The files that were made or changed since `reset`, and None for those that were deleted."""
    if not _was_used():
        return {}
    flush()
    now = {name: read(entry.path) for name, entry in _entries(ROOT) if entry.is_file()}
    names = sorted({*now, *_given})
    return {name: now.get(name) for name in names if now.get(name) != _given.get(name)}


def _enter() -> None:
    global _modules_at_start
    if sys.platform not in ("wasi", "emscripten"):
        raise RuntimeError("Outside WebAssembly, this would delete real files.")
    _modules_at_start = frozenset(sys.modules)
    sys.dont_write_bytecode = True
    sys.path.insert(0, ROOT)
    sys.addaudithook(_unseen.pop)


def _was_used() -> bool:
    return len(_unseen) < len(_FILE_EVENTS)


def flush() -> None:
    for file in list(open_files):
        with suppress(OSError, ValueError):  # it is closed, or the quota is used up
            file.flush()


def take_imports() -> dict[str, Any]:
    """Forget the modules that were imported from the folder, and give them by name."""
    for place in [place for place in sys.path_importer_cache if _is_in_folder(place)]:
        del sys.path_importer_cache[place]
    if linecache := sys.modules.get("linecache"):
        linecache.clearcache()
    added = sys.modules.keys() - _modules_at_start.difference(_shadowed)
    return {name: sys.modules.pop(name) for name in added if _is_from_folder(sys.modules[name])}


def _is_from_folder(module: object) -> bool:
    spec = getattr(module, "__spec__", None)
    if spec is None:
        return False
    if spec.has_location:
        return _is_in_folder(spec.origin)
    return spec.submodule_search_locations is not None and spec.origin is None  # no __init__.py


def _is_in_folder(place: object) -> bool:
    return os.path.abspath(str(place)).startswith((ROOT, TEMPORARY))


def _shadow_library() -> None:
    """A learner's `queue.py` comes before the library's, which a host may have imported already."""
    sys.modules.update(_shadowed)
    _shadowed.clear()
    sources = (path for path in _given if path.endswith(".py"))
    tops = {path.removesuffix("/__init__.py").removesuffix(".py") for path in sources}
    taken = (top for top in tops if top in _modules_at_start or top in sys.stdlib_module_names)
    clashes = {top for top in taken if not _is_built_in(top)}
    for name in list(sys.modules) if clashes else ():
        if name.partition(".")[0] in clashes and not name.startswith(f"{__package__}."):
            _shadowed[name] = sys.modules.pop(name)


def _is_built_in(name: str) -> bool:
    return name == "__main__" or name in sys.builtin_module_names or _imp.is_frozen(name)


def _fill(top: str, files: Mapping[str, bytes]) -> None:
    """Leave alone what is right already, such as a long word list."""
    missing = dict(files)
    for name, entry in _entries(top):
        if entry.is_dir():
            with suppress(OSError):  # it holds a given file
                os.rmdir(entry.path)
        elif name in files and files[name] == read(entry.path):
            del missing[name]
        else:
            os.truncate(entry.path, 0)  # if it was left open, it would go on using the quota
            os.remove(entry.path)
    for name, data in missing.items():
        os.makedirs(os.path.dirname(f"{top}/{name}"), exist_ok=True)
        with FileIO(f"{top}/{name}", "w") as file:
            file.write(data)


def _entries(top: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """All that is under `top`, by relative path. A folder comes after what it holds."""
    entries = list(os.scandir(top))
    for entry in entries:  # the list grows, as folders may be nested deeper than calls
        if entry.is_dir():
            entries += os.scandir(entry.path)
    return ((entry.path.removeprefix(f"{top}/"), entry) for entry in reversed(entries))


def read(path: str) -> bytes:
    with FileIO(path) as file:
        return file.read()
