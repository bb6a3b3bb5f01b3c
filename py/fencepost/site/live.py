"""A site that follows its course folder as it is edited."""

from __future__ import annotations

import html
import os
import sys
import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ..authoring.opponents import with_opponents
from ..authoring.validate import require_sound
from ..exercise.course import exercise_folders, shows_repair
from ..exercise.load import load_exercise
from ..model.exercise import Exercise
from ..problems import InputError, Problem
from ..sandbox.host import Sandbox
from ..terminal import printable
from ..text import Lang, Text
from .catalog import Published, publish
from .contents import assemble

_TITLE = Text("The course has a problem", "코스에 문제가 있습니다")
_NEXT = Text("Correct it, then reload this page.", "고친 뒤 이 페이지를 새로 고치세요.")
_PRIVATE = Text(
    "A private case has a problem. The terminal that runs fencepost serve shows it.",
    "비공개 케이스에 문제가 있습니다. 자세한 내용은 fencepost serve를 실행한 터미널에서 확인하세요.",
)


class _Private(Problem):
    """For the terminal alone."""


class LiveSite:
    """Reads an exercise again when a file of it changes, and validates it when its code does."""

    def __init__(self, course: Path | None, lang: Lang) -> None:
        self._course, self._lang = course, lang
        self._lock = threading.Lock()
        self._published: dict[str, tuple[object, Published]] = {}
        self._validated: dict[str, str] = {}
        self.contents: dict[str, bytes] = {}

    def refresh(self) -> bytes | None:
        """Follow the course folder. Returns a page of errors when the course is broken."""
        with self._lock:
            try:
                self.contents = assemble(self._exercises(), self._course, live=True)
            except InputError as error:
                return self._report(error.problems)
            except OSError as error:  # an editor may be replacing the file at this moment
                return self._report((Problem(None, Text.same(str(error))),))
        return None

    def _exercises(self) -> list[Published]:
        folders = exercise_folders(self._course)
        problems: list[Problem] = []
        is_shown = not self._course or shows_repair(self._course)
        for name, folder in folders.items():
            state = _state_of(folder), is_shown
            if name in self._published and self._published[name][0] == state:
                continue
            try:
                exercise = load_exercise(folder)
                self._validate(exercise)
                if self._course:
                    exercise = with_opponents(
                        replace(exercise, shows_repair=is_shown), self._sandbox
                    )
            except InputError as error:
                problems += error.problems
                continue
            published = publish(exercise, folder)
            self._print(published.warnings)
            self._published[name] = state, published
        if problems:
            raise InputError(*problems)
        return [self._published[name][1] for name in folders]

    @cached_property
    def _sandbox(self) -> Sandbox:
        return Sandbox(self._lang)

    def _validate(self, exercise: Exercise) -> None:
        code = repr(replace(exercise, title=Text.same(""), lessons={}))
        if self._course is None or self._validated.get(exercise.id) == code:
            return
        try:
            require_sound(exercise, self._sandbox)
        except InputError as error:
            if not exercise.cases_of("private"):
                raise
            require_sound(exercise.public(), self._sandbox)
            # The public parts are sound, so what failed may quote a private case.
            raise InputError(*(_Private(p.place, p.message) for p in error.problems)) from None
        self._validated[exercise.id] = code

    def _print(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            print(printable(problem.text()[self._lang]), file=sys.stderr, flush=True)

    def _report(self, problems: tuple[Problem, ...]) -> bytes:
        lang = self._lang
        self._print(problems)
        shown = dict.fromkeys(_PRIVATE if _is_private(item) else item.text() for item in problems)
        items = "".join(f"<li><p>{html.escape(printable(text[lang]))}</li>" for text in shown)
        return (
            f'<!doctype html><html lang="{lang}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width">'
            f"<title>{_TITLE[lang]}</title>"
            "<style>:root{color-scheme:light dark;font:1rem/1.6 system-ui;max-width:48rem;"
            "margin:3rem auto;padding:0 1rem;word-break:keep-all}p{white-space:pre-wrap}</style>"
            f"<main><h1>{_TITLE[lang]}</h1><ul>{items}</ul><p>{_NEXT[lang]}</main></html>"
        ).encode()


def _state_of(folder: Path) -> object:
    files = sorted(
        Path(parent, name)
        for parent, _, names in os.walk(folder, followlinks=True)
        for name in names
    )
    # An editor's lock file may be a link to nothing.
    statuses = ((file, file.stat()) for file in files if file.exists())
    return [(file, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in statuses]


def _is_private(problem: Problem) -> bool:
    place = problem.place.en.replace("\\", "/") if problem.place else ""
    return isinstance(problem, _Private) or "cases/private." in place
