"""The functions of the C library that the guest answers itself: its files and its calendar.

../redirect.py makes each function marked `@replaces` the body of the C function of that name, by
way of libc.wat.
Arguments are C's: numbers, and addresses in the instance's memory.
"""

from __future__ import annotations

import errno
import os
import struct
import time
from collections.abc import Callable
from stat import S_IFCHR, S_IFDIR, S_IFREG
from typing import TypeVar

from runner.world import clock_day  # type: ignore[import-not-found]

from .disk import Device, Directory, Disk, File, Node, fail, now

NANOSECONDS = 1_000_000_000
MAX_PATH_BYTES = 4_096
# The layouts of wasi-libc's structures.
STAT = struct.Struct("<QQQI20xqi4xq6q")
TIMES = struct.Struct("<qi4xqi4x")
DATETIME = struct.Struct("<QI")
DIRENT = struct.Struct("<QB")
INTEGER = struct.Struct("<I")
MODES = {File: S_IFREG | 0o644, Directory: S_IFDIR | 0o755, Device: S_IFCHR | 0o666}

disk = Disk()
_memory = memoryview(b"")
_listings: dict[int, list[bytes]] = {}
"""For each open directory, the entries to come. The last is the one that C is reading."""
_functions: list[Callable[..., int | None]] = []
F = TypeVar("F", bound=Callable[..., int | None])


def answer(memory: memoryview, errno_address: int, index: int, *arguments: int) -> int:
    global _memory
    _memory = memory
    function = _functions[index]
    try:
        return function(*arguments[: function.__code__.co_argcount]) or 0
    except OSError as error:
        INTEGER.pack_into(memory, errno_address, error.errno)
        return 0 if function in (getcwd, opendir) else -1


def replaces(function: F) -> F:
    _functions.append(function)
    return function


def _path(address: int) -> str:
    for size in (128, MAX_PATH_BYTES):
        path, end, _ = bytes(_memory[address : address + size]).partition(b"\0")
        if end:
            return path.decode(errors="surrogateescape")
    raise OSError(errno.ENAMETOOLONG, "")


def _describe(node: Node, address: int) -> None:
    size = len(node.data) if isinstance(node, File) else 4096 * isinstance(node, Directory)
    times = divmod(node.changed, NANOSECONDS) * 3
    fields = 1, node.number, 1, MODES[type(node)], size, 4096, -(-size // 4096), *times
    STAT.pack_into(_memory, address, *fields)


@replaces
def open(path: int, flags: int, _: int) -> int:
    return disk.open(_path(path), flags)


@replaces
def close(number: int) -> None:
    disk.close(number)


@replaces
def read(number: int, buffer: int, size: int) -> int:
    handle = disk.handle(number)
    size = pread(number, buffer, size, handle.position)
    handle.position += size
    return size


@replaces
def pread(number: int, buffer: int, size: int, position: int) -> int:
    data = disk.handle(number).read(size, position)
    _memory[buffer : buffer + len(data)] = data
    return len(data)


@replaces
def write(number: int, buffer: int, size: int) -> int:
    handle = disk.handle(number)
    position = handle.size if handle.flags & os.O_APPEND else handle.position
    handle.position = position + pwrite(number, buffer, size, position)
    return size


@replaces
def pwrite(number: int, buffer: int, size: int, position: int) -> int:
    disk.handle(number).write(_memory[buffer : buffer + size], position)
    return size


@replaces
def __lseek(number: int, offset: int, whence: int) -> int:
    handle = disk.handle(number)
    origins = {os.SEEK_SET: 0, os.SEEK_CUR: handle.position, os.SEEK_END: handle.size}
    if whence not in origins or origins[whence] + offset < 0:
        fail(errno.EINVAL)
    handle.position = origins[whence] + offset
    return handle.position


@replaces
def __wasilibc_tell(number: int) -> int:
    return disk.handle(number).position


@replaces
def ftruncate(number: int, size: int) -> None:
    disk.handle(number).truncate(size)


@replaces
def truncate(path: int, size: int) -> None:
    number = disk.open(_path(path), os.O_WRONLY)
    try:
        ftruncate(number, size)
    finally:
        disk.close(number)


@replaces
def fstat(number: int, result: int) -> None:
    _describe(disk.handle(number).node, result)


@replaces
def stat(path: int, result: int) -> None:
    _describe(disk.find(_path(path)), result)


@replaces
def lstat(path: int, result: int) -> None:
    stat(path, result)


@replaces
def access(path: int, _: int) -> None:
    disk.find(_path(path))


@replaces
def utimensat(_: int, path: int, times: int, __: int) -> None:
    node = disk.find(_path(path))
    node.changed = now()
    if times:
        seconds, nanoseconds = TIMES.unpack_from(_memory, times)[2:]
        node.changed = seconds * NANOSECONDS + nanoseconds


@replaces
def mkdir(path: int, _: int) -> None:
    disk.create(_path(path), Directory())


@replaces
def rmdir(path: int) -> None:
    disk.remove(_path(path), directory=True)


@replaces
def unlink(path: int) -> None:
    disk.remove(_path(path), directory=False)


@replaces
def rename(source: int, target: int) -> None:
    disk.rename(_path(source), _path(target))


@replaces
def chdir(path: int) -> None:
    disk.enter(_path(path))


@replaces
def getcwd(buffer: int, size: int) -> int:
    path = os.fsencode(disk.current) + b"\0"
    if len(path) > size:
        fail(errno.ERANGE)
    _memory[buffer : buffer + len(path)] = path
    return buffer


@replaces
def opendir(path: int) -> int:
    names = reversed(disk.listing(_path(path)))
    entries = [*(DIRENT.pack(1, 0) + os.fsencode(name) for name in names), b""]
    _listings[id(entries)] = entries
    return id(entries)


@replaces
def readdir(listing: int) -> int:
    entries = _listings[listing]
    del entries[-1:]
    return id(entries[-1]) + bytes.__basicsize__ - 1 if entries else 0


@replaces
def closedir(listing: int) -> None:
    del _listings[listing]


@replaces
def fsync(number: int) -> None:
    disk.handle(number)


@replaces
def fdatasync(number: int) -> None:
    disk.handle(number)


@replaces
def fcntl(number: int, _: int, __: int) -> None:
    disk.handle(number)


@replaces
def symlink(_: int, __: int) -> None:
    fail(errno.EPERM)


@replaces
def socket(_: int, __: int, ___: int) -> None:
    fail(errno.EACCES)


@replaces
def wall_clock_now(result: int) -> None:
    seconds, nanoseconds = divmod(time.monotonic_ns(), NANOSECONDS)
    DATETIME.pack_into(_memory, result, clock_day[0] * 86_400 + seconds, nanoseconds)
