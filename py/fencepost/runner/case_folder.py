"""What the working folder holds when a case starts, and what the case has written there."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from typing import Any

from . import folder
from .file_text import file_text, fingerprint
from .requests import unpack

SHOWN_CHARACTERS = 20_000
"""Of one file. The rest is compared by its fingerprint."""
SHOWN_IN_ALL = 40_000


class CaseFolder:
    def __init__(self) -> None:
        self.given: dict[str, bytes] | None = None
        """The exercise's files. None for an exercise that has no use for the folder."""
        self._start: dict[str, bytes] = {}
        """What the case was given, without the solution."""
        self._replaced: set[str] = set()
        self._own: Mapping[str, bytes] = {}
        self._opened: set[str] | None = None
        self._whole: dict[str, bytes] = {}
        self._made_from: object = None

    def reset(self, solution: Mapping[str, bytes], extra: str | None = None) -> None:
        """`extra` is as `Run.files`. A teacher's file stands in place of a learner's copy of it."""
        if self._replaced or self._made_from != (solution, extra, self.given):
            self._made_from, self._replaced = (solution, extra, self.given), set()
            self._own = solution if self.given is not None or len(solution) > 1 else {}
            self._start = {**(self.given or {}), **(unpack(extra) if extra else {})}
            self._whole = {**self._own, **self._start}
        folder.reset(self._whole)
        if self._opened:
            self._opened.clear()

    def given_file(self, path: str, content: str | bytes | None) -> None:
        """What a case calls to start with another file than the exercise's, or with none."""
        path = os.path.relpath(path, folder.ROOT)
        self._replaced.add(path)
        if content is None:
            if self._start.pop(path, None) is not None:
                os.remove(path)
            return
        self._start[path] = content.encode() if isinstance(content, str) else content
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "wb") as file:
            file.write(self._start[path])

    def written(self) -> dict[str, list[Any]]:
        """For each file: its fingerprint or None if it is gone, its text, and whether it was given."""
        now = folder.written()
        if not (now or self._replaced):
            return {}
        now |= {path: _content(path) for path in self._replaced}
        found, room = {}, SHOWN_IN_ALL
        for path, data in sorted(now.items(), key=lambda item: len(item[1] or b"")):
            before = self._start.get(path)
            if data == before or path in self._own:
                continue
            text = None if data is None else file_text(data)
            if before is not None and text == file_text(before):
                continue
            shown = (text or "")[: min(room, SHOWN_CHARACTERS)]
            room -= len(shown)
            mark = None if text is None else fingerprint(text)
            found[path] = [mark, shown, shown != (text or ""), before is not None]
        return found

    def opened(self) -> list[str]:
        """The files that the last case opened. Only cases after the first call are watched."""
        if self._opened is None:
            self._opened = set()
            sys.addaudithook(self._note)
        return sorted(self._opened)

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        opens = event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int)
        by_us = opens and sys._getframe(1).f_globals is vars(folder)
        if opens and not by_us and self._opened is not None:
            self._opened.add(os.path.relpath(os.fsdecode(arguments[0]) or ".", folder.ROOT))


def _content(path: str) -> bytes | None:
    try:
        with open(f"{folder.ROOT}/{path}", "rb") as file:
            return file.read()
    except OSError:
        return None
