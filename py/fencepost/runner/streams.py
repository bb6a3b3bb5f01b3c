"""Standard streams for learner code: real text streams, over bounded memory."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import steps
from .steps import Runaway

REAL_INPUT = input
SHOWN_BYTES = 4_000
COMPARED_BYTES = 100_000
FLOOD_BYTES = 8_000_000
_TAIL_BYTES = 1_000
_MAX_EMPTY_READS = 20
_MARKED_BYTES = 50_000
_BYTES_FOR_A_MARK = 20


class Standard:
    """What lies under a standard stream. `world.py` makes its number lead back to it."""

    number = 0

    def fileno(self) -> int:
        return self.number

    def close(self) -> None:
        """Stay open: learners re-wrap `sys.stdout.buffer`, and the old wrapper closes it."""


class _Sink(Standard, io.BufferedIOBase):
    name = "<output>"
    listener: Callable[[bytes], None] | None = None

    def __init__(self, number: int) -> None:
        self.number, self.room = number, SHOWN_BYTES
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


class _Keyboard(Standard, io.BytesIO):
    """Gives a line at a time, as a terminal does, so that the screen shows when each was typed."""

    reads = 0
    empty_reads = 0

    def __init__(self, typed: bytes, on_typed: Callable[[bytes], None]) -> None:
        super().__init__(typed)
        self._on_typed = on_typed

    def read(self, size: int | None = -1, /) -> bytes:
        return self._noted(super().read(size))

    def readline(self, size: int | None = -1, /) -> bytes:
        return self._noted(super().readline(size))

    read1 = readline

    def _noted(self, data: bytes) -> bytes:
        self.reads += 1
        self.empty_reads += not data
        if self.empty_reads > _MAX_EMPTY_READS:  # as in a loop that asks again after every error
            steps.stop("input")
        self._on_typed(data)
        return data


class Streams:
    def __init__(self) -> None:
        self.out, self._err = _Sink(1), _Sink(2)
        self._err.listener = lambda data: self._mark("error", data)
        self.keyboard = _Keyboard(b"", self._on_typed)
        self.marks: list[tuple[int, str, str]] | None = None
        """While a program runs, what else its screen shows: after how many printed bytes, whether
        it is a "prompt", "typed" or an "error", and the text."""
        self.listener: Callable[[str, str], None] | None = None
        self._marked_bytes = 0
        self._unused: tuple[Any, ...] = ()

    def start(self) -> None:
        """For code whose prints are only shown."""
        self.install()
        self.out.room = SHOWN_BYTES

    def install(self, typed: str = "") -> None:
        """New streams, as earlier code may have closed or replaced the old ones."""
        vars(builtins)["input"] = self.input
        current = sys.stdin, sys.stdout, sys.stderr
        if not typed and current == self._unused and not self.keyboard.reads:
            return
        self.keyboard = _Keyboard(typed.encode(), self._on_typed)
        sys.stdin = io.TextIOWrapper(self.keyboard, "utf-8")
        sys.stdout = self._stdout = io.TextIOWrapper(self.out, "utf-8", "backslashreplace")
        sys.stderr = io.TextIOWrapper(self._err, "utf-8", "backslashreplace", line_buffering=True)
        self._unused = () if typed else (sys.stdin, sys.stdout, sys.stderr)

    def input(self, prompt: object = "", /) -> str:
        """Stands in for the built-in, whose prompt would be part of the output."""
        if text := str(prompt):
            self._mark("prompt", text.encode(errors="replace"))
        line = sys.stdin.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def listen(self, listener: Callable[[str, str], None]) -> None:
        """It hears each piece of the screen as it appears, with its kind."""
        self.listener = listener
        self.out.listener = lambda data: listener("printed", data.decode(errors="ignore"))

    def start_screen(self) -> None:
        self.drain()
        self.marks, self._marked_bytes = [], 0
        self.out.room = COMPARED_BYTES

    def take_screen(self) -> tuple[str, list[tuple[int, str, str]]]:
        """What the program printed, and the marks in it."""
        self.flush()
        self._err.take()
        marks, self.marks = self.marks or [], None
        return self.out.take(with_tail=True), marks

    def flush(self) -> None:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (Exception, Runaway):  # the learner may have replaced or closed one
            self._unused = ()

    def drain(self) -> dict[str, Any]:
        """What was printed since the last drain, as fields of a reply."""
        self.flush()
        out, err, marks = self.out, self._err, self.marks
        self.marks = None
        if not (out.size or err.size or marks):
            return {}
        cut = out.size > out.room or err.size > err.room
        return {"printed": out.take(), "logged": err.take(), "cut": cut, "marks": marks}

    def _on_typed(self, data: bytes) -> None:
        self._mark("typed", data)

    def _mark(self, kind: str, data: bytes) -> None:
        if self.listener and data:
            self._flush_output()
            self.listener(kind, data.decode(errors="ignore"))
        if self.marks is None or self._marked_bytes > _MARKED_BYTES:
            return
        self._flush_output()
        self._marked_bytes += _BYTES_FOR_A_MARK + len(data)
        self.marks.append((self.out.size, kind, data[:SHOWN_BYTES].decode(errors="ignore")))

    def _flush_output(self) -> None:
        with suppress(ValueError):  # the learner has closed it
            self._stdout.flush()
