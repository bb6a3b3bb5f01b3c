"""The keyboard and the screen of a run in the console.

A worker cannot wait for a key. So the run ends where it needs a line that has not been typed, and
the page starts it again with that line added. Only what follows the lines already seen is shown.
"""

from __future__ import annotations

import builtins
import io
import json
import sys
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, NoReturn

from .errors import own_file
from .requests import PROMPT_FILE
from .streams import Standard
from .world import real_write

HEAD_CHARACTERS, TAIL_CHARACTERS = 20_000, 6_000
"""What is kept of long output."""
LEAST_CHARACTERS = 10
"""A shorter write counts as this many, as each is a message to the page."""

_CUT = "printed", "\n…\n"
_TOOL = 3


class Waiting(BaseException):
    """Ends the run. Not an Exception, so that a learner's `except Exception` lets it through."""


class Terminal:
    def __init__(
        self,
        typed: Sequence[str | None],
        shown_from: int,
        listener: Callable[[str, str], None] | None,
    ) -> None:
        """None in `typed` ends the input, as Ctrl+D does. `listener` hears all, seen or not."""
        self._typed, self._shown_from, self._listener = typed, shown_from, listener
        self._read = 0
        self._head: list[tuple[str, Any]] = []
        self._tail: deque[tuple[str, Any]] = deque()
        self._head_size = self._tail_size = 0
        self._is_cut = False
        self._asking = "text"
        self.waits_for: str | None = None
        """A "line" for `input`, "text" for `sys.stdin`, or what `read_line` was given."""

    def install(self) -> None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Input(self)), "utf-8")
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(_Output(self, kind), "utf-8", "backslashreplace", write_through=True)
            for kind in ("printed", "error")
        )
        vars(builtins)["input"] = self._input

    @property
    def is_catching_up(self) -> bool:
        """Whether the learner has seen this part of the run."""
        return self._read < self._shown_from

    def read_line(self, purpose: str = "") -> str | None:
        if self._read == len(self._typed):
            self._wait(purpose or self._asking)
        line = self._typed[self._read]
        self._read += 1
        self.show("typed", f"{'^D' if line is None else line}\n")
        return line

    def show(self, kind: str, text: str) -> None:
        if self.waits_for or not text:
            return
        if self._listener:
            self._listener(kind, text)
        if self.is_catching_up:
            return
        if room := max(0, HEAD_CHARACTERS - self._head_size):
            self._head_size += max(len(text), LEAST_CHARACTERS)
            self._head.append((kind, text[:room]))
            _show_at_once(kind, text[:room])
            if self._head_size >= HEAD_CHARACTERS:
                _show_at_once(*_CUT)
        if text[room:]:
            self._add_to_tail(kind, text[room:])

    def report(self, error: dict[str, Any]) -> None:
        """An exception takes its place on the screen, for the judge to explain."""
        if not self.is_catching_up:
            is_full = self._head_size >= HEAD_CHARACTERS
            (self._tail if is_full else self._head).append(("raised", error))

    def screen(self) -> list[tuple[str, Any]]:
        return [*self._head, *[_CUT] * self._is_cut, *self._tail]

    def _add_to_tail(self, kind: str, text: str) -> None:
        self._is_cut |= len(text) > TAIL_CHARACTERS
        self._tail.append((kind, text := text[-TAIL_CHARACTERS:]))
        self._tail_size += max(len(text), LEAST_CHARACTERS)
        while self._tail_size > TAIL_CHARACTERS:
            kind, oldest = self._tail.popleft()
            self._tail_size -= 0 if kind == "raised" else max(len(oldest), LEAST_CHARACTERS)
            self._is_cut = True

    def _input(self, prompt: object = "", /) -> str:
        """The built-in, but that it says who is asking."""
        print(prompt, end="", flush=True)
        self._asking = "line"
        line = sys.stdin.readline()
        self._asking = "text"
        if not line:
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def _wait(self, purpose: str) -> NoReturn:
        if not self.waits_for:
            self.waits_for = purpose
            _end_at_the_next_line()
        raise Waiting


def _end_at_the_next_line() -> None:
    """No `except:` or `finally:` of the learner's may run, as the program is only waiting."""

    def on_line(code: CodeType, _line: int) -> None:
        if code.co_filename == PROMPT_FILE or own_file(code.co_filename) is not None:
            raise Waiting

    monitoring: Any = vars(sys)["monitoring"]
    monitoring.use_tool_id(_TOOL, "terminal")
    monitoring.register_callback(_TOOL, monitoring.events.LINE, on_line)
    monitoring.set_events(_TOOL, monitoring.events.LINE)


def _show_at_once(kind: str, text: str) -> None:
    """The page hears the real standard output while the run goes on, and so if it never ends."""
    if sys.platform == "emscripten":
        real_write(1, f"{json.dumps({'kind': kind, 'text': text})}\n".encode())


class _Input(Standard, io.RawIOBase):
    name = "<stdin>"

    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self._unread = terminal, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._unread and (line := self._terminal.read_line()) is not None:
            self._unread = f"{line}\n".encode(errors="replace")
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


class _Output(Standard, io.BufferedIOBase):
    name = "<output>"

    def __init__(self, terminal: Terminal, kind: str) -> None:
        self._terminal, self._kind = terminal, kind
        self.number = 1 if kind == "printed" else 2
        self._decoder = getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._terminal.show(self._kind, self._decoder.decode(bytes(data)))
        return len(data)
