"""A file system in the instance's own memory. Nothing of it ever reaches the host.

libc.py puts it under the C library, so Python's real `open`, `os` and `sqlite3` run on it.
web/runtime/python/disk.ts gives the page's file system the same rules.
"""

from __future__ import annotations

import errno
import os
from dataclasses import dataclass
from itertools import count
from typing import NoReturn

from runner.folder import MAX_BYTES, MAX_FILES, ROOT, TEMPORARY  # type: ignore[import-not-found]
from runner.world import clock_day  # type: ignore[import-not-found]

MAX_NAME_BYTES = 255
MAX_OPEN = 4_096
_ticks = count(1)


def fail(code: int) -> NoReturn:
    raise OSError(code, "")


def now() -> int:
    """In nanoseconds. Each change to a file is a millisecond after the last."""
    return (int(clock_day[0]) * 86_400_000 + next(_ticks)) * 1_000_000


class Node:
    def __init__(self) -> None:
        self.number = next(_ticks)
        self.changed = now()


class Device(Node):
    """Like /dev/null."""


class File(Node):
    used = 0
    """The bytes of all files, with those that are deleted but still open."""

    def __init__(self) -> None:
        super().__init__()
        self.data = bytearray()

    def __del__(self) -> None:
        File.used -= len(self.data)

    def resize(self, size: int) -> None:
        growth = size - len(self.data)
        if File.used + growth > MAX_BYTES:
            fail(errno.ENOSPC)
        self.data.resize(size)  # type: ignore[attr-defined]  # new in Python 3.14
        File.used += growth
        self.changed = now()


class Directory(Node):
    def __init__(self, *, writable: bool = True) -> None:
        super().__init__()
        self.entries: dict[str, Node] = {}
        self.writable = writable


@dataclass
class Handle:
    """An open file."""

    node: Node
    flags: int
    position: int = 0

    def read(self, size: int, position: int) -> bytes | bytearray:
        if not self.flags & os.O_RDONLY:
            fail(errno.EBADF)
        if isinstance(self.node, Directory):
            fail(errno.EISDIR)
        return self.node.data[position : position + size] if isinstance(self.node, File) else b""

    def write(self, data: memoryview, position: int) -> None:
        if not self.flags & os.O_WRONLY:
            fail(errno.EBADF)
        if isinstance(self.node, File) and data:
            self.node.resize(max(self.size, position + len(data)))
            self.node.data[position : position + len(data)] = data

    def truncate(self, size: int) -> None:
        if size < 0 or not (self.flags & os.O_WRONLY and isinstance(self.node, File)):
            fail(errno.EINVAL)
        self.node.resize(size)

    @property
    def size(self) -> int:
        return len(self.node.data) if isinstance(self.node, File) else 0


class Disk:
    def __init__(self) -> None:
        self._root = Directory(writable=False)
        self._files = 0
        null = Device()
        for path, node in ((ROOT, Directory()), (TEMPORARY, Directory()), (os.devnull, null)):
            self._mount(path, node)
        self.current = ROOT
        self._handles = {number: Handle(null, os.O_RDWR) for number in range(3)}

    def _mount(self, path: str, node: Node) -> None:
        *parents, name = path.split("/")[1:]
        directory = self._root
        for parent in parents:
            directory.entries[parent] = directory = Directory(writable=False)
        directory.entries[name] = node

    def _names(self, path: str) -> list[str]:
        """The way from the root, without dots. There are no links, so `..` is the name before."""
        if not path:
            fail(errno.ENOENT)
        names: list[str] = []
        for name in (path if path[0] == "/" else f"{self.current}/{path}").split("/"):
            if name == "..":
                self._directory(names)
                del names[-1:]
            elif name not in ("", "."):
                names.append(name)
        return names

    def _directory(self, names: list[str]) -> Directory:
        directory = self._root
        for name in names:
            node = directory.entries.get(name)
            if not isinstance(node, Directory):
                fail(errno.ENOTDIR if node else errno.ENOENT)
            directory = node
        return directory

    def _place(self, path: str) -> tuple[Directory, str, Node | None]:
        """The directory that holds `path`, its name there, and what has that name now."""
        names = self._names(path)
        if not names:
            return self._root, "", self._root
        parent = self._directory(names[:-1])
        return parent, names[-1], parent.entries.get(names[-1])

    def find(self, path: str) -> Node:
        return self._place(path)[2] or fail(errno.ENOENT)

    def listing(self, path: str) -> list[str]:
        return sorted(self._directory(self._names(path)).entries)

    def enter(self, path: str) -> None:
        names = self._names(path)
        self._directory(names)
        self.current = "/" + "/".join(names)

    def create(self, path: str, node: Node) -> Node:
        parent, name, old = self._place(path)
        if old:
            fail(errno.EEXIST)
        _check_change(parent, name)
        if self._files >= MAX_FILES:
            fail(errno.ENOSPC)
        self._files += 1
        parent.entries[name] = node
        return node

    def remove(self, path: str, *, directory: bool) -> None:
        parent, name, node = self._place(path)
        _check_change(parent, name)
        _check_removal(node or fail(errno.ENOENT), directory=directory)
        self._files -= 1
        del parent.entries[name]

    def rename(self, source: str, target: str) -> None:
        parent, name, node = self._place(source)
        new_parent, new_name, old = self._place(target)
        if node is None:
            fail(errno.ENOENT)
        if node is old:
            return
        _check_change(parent, name)
        _check_change(new_parent, new_name)
        names = self._names(source)
        if self._names(target)[: len(names)] == names:  # into itself
            fail(errno.EINVAL)
        if old:
            self.remove(target, directory=isinstance(node, Directory))
        new_parent.entries[new_name] = parent.entries.pop(name)

    def open(self, path: str, flags: int) -> int:
        if len(self._handles) >= MAX_OPEN:
            fail(errno.EMFILE)
        node = self._place(path)[2]
        if flags & os.O_CREAT and (node is None or flags & os.O_EXCL):
            node = self.create(path, File())
        if node is None:
            fail(errno.ENOENT)
        if isinstance(node, Directory) and flags & os.O_WRONLY:
            fail(errno.EISDIR)
        if isinstance(node, File) and flags & os.O_TRUNC:
            node.resize(0)
        number = next(number for number in count() if number not in self._handles)
        self._handles[number] = Handle(node, flags)
        return number

    def handle(self, number: int) -> Handle:
        return self._handles.get(number) or fail(errno.EBADF)

    def close(self, number: int) -> None:
        self.handle(number)
        del self._handles[number]


def _check_change(parent: Directory, name: str) -> None:
    if not parent.writable:
        fail(errno.EACCES)
    if len(os.fsencode(name)) > MAX_NAME_BYTES:
        fail(errno.ENAMETOOLONG)
    parent.changed = now()


def _check_removal(node: Node, *, directory: bool) -> None:
    if isinstance(node, Directory) != directory:
        fail(errno.ENOTDIR if directory else errno.EISDIR)
    if isinstance(node, Directory) and node.entries:
        fail(errno.ENOTEMPTY)
