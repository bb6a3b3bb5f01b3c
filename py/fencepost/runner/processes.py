"""`subprocess.Popen`, on which `run`, `check_output` and the rest of that module are built.

A command runs from start to end in one go: at once, or when its piped input is complete.
"""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any

from . import commands, shell
from .commands import Ends, Pipe

PIPE, STDOUT, DEVNULL = -1, -2, -3
KILLED = -9


class Popen:
    pid = 2

    def __init__(
        self,
        args: Any,
        bufsize: int = -1,
        executable: object = None,
        stdin: Any = None,
        stdout: Any = None,
        stderr: Any = None,
        *,
        shell: bool = False,
        cwd: Any = None,
        env: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        self.args, self._uses_shell = args, shell
        self.returncode: int | None = None
        self._place = os.path.abspath(cwd or "."), dict(os.environ if env is None else env)
        self._source, self._targets = stdin, (stdout, stderr)
        self._has_run = False
        self._input, self._out = _Input(self), Pipe()
        self._err = self._out if stderr == STDOUT else Pipe()
        self.stdin = _as_asked(self._input, options) if stdin == PIPE else None
        self.stdout = self._reader(self._out, options) if stdout == PIPE else None
        self.stderr = self._reader(self._err, options) if stderr == PIPE else None
        if stdin != PIPE:
            self.wait()

    def wait(self, timeout: float | None = None) -> int | None:
        if not self._has_run:
            self._has_run = True
            self.returncode = self._run()
            for pipe, target, own in zip(
                (self._out, self._err), self._targets, (sys.stdout, sys.stderr), strict=True
            ):
                pipe.seek(0)
                if target not in (PIPE, STDOUT, DEVNULL):
                    _deliver(pipe.getvalue(), target or own)
        return self.returncode

    def poll(self) -> int | None:
        return self.wait() if self.stdin and self.stdin.closed else self.returncode

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        if self.stdin and input:
            self.stdin.write(input)
        self.wait()
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def kill(self) -> None:
        if not self._has_run:
            self._has_run, self.returncode = True, KILLED

    terminate = kill

    def __enter__(self) -> Popen:
        return self

    def __exit__(self, *_: object) -> None:
        self.wait()

    def __class_getitem__(cls, _: object) -> type[Popen]:
        return cls

    def _reader(self, pipe: Pipe, options: Mapping[str, Any]) -> Any:
        return _as_asked(io.BufferedReader(_Output(pipe, self.wait)), options)

    def _run(self) -> int:
        is_one = isinstance(self.args, str | bytes | os.PathLike)
        argv = [*map(os.fsdecode, [self.args] if is_one else self.args)]
        ends = Ends(self._standard_input(), self._out, self._err)
        own_place = os.getcwd(), dict(os.environ)
        commands.move_to(*self._place)
        try:
            return shell.run(argv[0], ends) if self._uses_shell else commands.run(argv, ends)
        finally:
            commands.move_to(*own_place)

    def _standard_input(self) -> Any:
        if self._source is None:
            return sys.stdin
        data = self._input.data if self._source in (PIPE, DEVNULL) else self._source.read()
        return commands.typed(data.encode() if isinstance(data, str) else bytes(data))


class _Input(io.RawIOBase):
    def __init__(self, process: Popen) -> None:
        self.data, self._process = bytearray(), process

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._process.returncode is not None:
            raise BrokenPipeError(
                "here a program must be given all its input before its output is read"
                " (여기에서는 출력을 읽기 전에 입력을 모두 주어야 합니다)"
            )
        self.data += data
        return len(data)


class _Output(io.RawIOBase):
    def __init__(self, pipe: Pipe, wait: Callable[[], object]) -> None:
        self._pipe, self._wait = pipe, wait

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._wait()
        return self._pipe.readinto(buffer)


def _as_asked(stream: Any, options: Mapping[str, Any]) -> Any:
    """As text, if any of the options asks for that."""
    if not any(map(options.get, ("text", "universal_newlines", "encoding", "errors"))):
        return stream
    encoding = options.get("encoding") or "utf-8"
    return io.TextIOWrapper(stream, encoding, options.get("errors"), write_through=True)


def _deliver(data: bytes, file: Any) -> None:
    if data:
        file.write(data.decode(errors="replace") if isinstance(file, io.TextIOBase) else data)
        file.flush()
