"""Standard streams for learner code: real text streams, over bounded memory."""

from __future__ import annotations

import io
import sys
from typing import Any

KEPT_BYTES = 4_000
FLOOD_BYTES = 8_000_000


class Runaway(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


class _Sink(io.BufferedIOBase):
    name = "<output>"

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.kept = self.tail = b""
        self.size = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        before, self.size = self.size, self.size + len(data)
        if before < KEPT_BYTES:
            self.kept += bytes(data[: KEPT_BYTES - before])
        self.tail = (self.tail + bytes(data[-KEPT_BYTES:]))[-KEPT_BYTES:]
        if before <= FLOOD_BYTES < self.size:
            raise Runaway("output")
        return len(data)

    def close(self) -> None:
        """Stay open: learners re-wrap `sys.stdout.buffer`, and the old wrapper closes it."""


class _Source(io.BytesIO):
    def close(self) -> None:
        """Stay open, so that we can see afterwards whether it was read."""


class Streams:
    def __init__(self, stdin: str = "") -> None:
        self._source = _Source(stdin.encode())
        self._out, self._err = _Sink(), _Sink()
        sys.stdin = io.TextIOWrapper(self._source, encoding="utf-8")
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(sink, encoding="utf-8", errors="backslashreplace")
            for sink in (self._out, self._err)
        )

    @property
    def stdin_was_read(self) -> bool:
        return self._source.tell() > 0

    def end_input(self) -> None:
        """What a driver left unread must not answer an `input()` in the function."""
        sys.stdin = io.TextIOWrapper(_Source(), encoding="utf-8")

    def drain(self) -> dict[str, Any]:
        """What was printed since the last drain, as fields of a reply."""
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except (Exception, Runaway):  # the learner may have replaced or closed it
                continue
        out, err = self._out, self._err
        if not (out.size or err.size):
            return {}
        fields = {
            "printed": (out.kept + err.kept).decode(errors="ignore"),
            "cut": max(out.size, err.size) > KEPT_BYTES,
            "last_line": out.tail.decode(errors="ignore").strip().rpartition("\n")[2],
        }
        out.clear()
        err.clear()
        return fields
