"""Standard streams for learner code: real text streams, over bounded memory."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from typing import Any

from . import steps
from .steps import Runaway

SHOWN_BYTES = 4_000
COMPARED_BYTES = 100_000
FLOOD_BYTES = 8_000_000
_TAIL_BYTES = 1_000
_MAX_EMPTY_READS = 20


class _Sink(io.BufferedIOBase):
    name = "<output>"
    listener: Callable[[bytes], None] | None = None

    def __init__(self) -> None:
        self.room = SHOWN_BYTES
        self.kept = self.tail = b""
        self.size = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.listener:
            self.listener(bytes(data))
        before, self.size = self.size, self.size + len(data)
        if before < self.room:
            self.kept += bytes(data[: self.room - before])
        self.tail = (self.tail + bytes(data[-_TAIL_BYTES:]))[-_TAIL_BYTES:]
        if before <= FLOOD_BYTES < self.size:
            raise Runaway("output")
        return len(data)

    def take(self, *, with_tail: bool = False) -> str:
        cut = with_tail and self.size > self.room
        text = self.kept + b"\n...\n" + self.tail if cut else self.kept
        self.kept = self.tail = b""
        self.size = 0
        return text.decode(errors="ignore")

    def close(self) -> None:
        """Stay open: learners re-wrap `sys.stdout.buffer`, and the old wrapper closes it."""


class _Keyboard(io.BytesIO):
    reads = 0
    empty_reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        return self._noted(super().read(size))

    def read1(self, size: int | None = -1, /) -> bytes:
        return self._noted(super().read1(size))

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._noted(super().readline(size))

    @property
    def starved(self) -> bool:
        """As by a loop that asks again after every error."""
        return self.empty_reads > _MAX_EMPTY_READS

    def _noted(self, data: bytes) -> bytes:
        self.reads += 1
        self.empty_reads += not data
        if self.starved:
            steps.exhaust()
            raise Runaway("input")
        return data

    def close(self) -> None:
        """Stay open, as the sinks do."""


class Streams:
    def __init__(self) -> None:
        self.out, self._err = _Sink(), _Sink()
        self.keyboard = _Keyboard()
        self._unused: tuple[Any, ...] = ()

    def install(self, typed: str = "") -> None:
        """New streams, as earlier code may have closed or replaced the old ones."""
        current = sys.stdin, sys.stdout, sys.stderr
        if not typed and current == self._unused and not self.keyboard.reads:
            return
        self.keyboard = _Keyboard(typed.encode())
        sys.stdin = io.TextIOWrapper(self.keyboard, encoding="utf-8")
        sys.stdout = io.TextIOWrapper(self.out, encoding="utf-8", errors="backslashreplace")
        sys.stderr = io.TextIOWrapper(self._err, encoding="utf-8", errors="backslashreplace")
        self._unused = () if typed else (sys.stdin, sys.stdout, sys.stderr)

    def flush(self) -> None:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (Exception, Runaway):  # the learner may have replaced or closed one
            self._unused = ()

    def drain(self) -> dict[str, Any]:
        """What was printed since the last drain, as fields of a reply."""
        self.flush()
        out, err = self.out, self._err
        if not (out.size or err.size):
            return {}
        cut = out.size > out.room or err.size > err.room
        return {"printed": out.take(), "logged": err.take(), "cut": cut}


def typed_line(prompt: object = "") -> str:
    """Stands in for `input`. A prompt is no part of the output."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")
