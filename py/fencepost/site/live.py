"""A site that follows its course folder as it is edited."""

from __future__ import annotations

import html
import os
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..authoring.check import check_code, check_files
from ..authoring.for_site import with_opponents, with_secrets_kept
from ..exercise.case_record import missing_case_files
from ..exercise.course import COURSE_FILE, course_faults, exercise_folders, with_course_settings
from ..model.exercise import Exercise
from ..problems import InputError, Problem, raise_any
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


@dataclass
class _Loaded:
    files: object
    """The state of the exercise's folder and of course.toml when it was read."""
    tested: object
    """None until it is opened. Then the state of the folder of the exercise that it tests."""
    exercise: Exercise
    """As the site holds it."""
    code: str
    """All of it but the lessons, which need no validation."""
    published: Published


class LiveSite:
    """Reads an exercise again when a file of it changes, and validates it when its code does."""

    def __init__(self, course: Path | None, lang: Lang) -> None:
        self._course, self._lang = course, lang
        self._lock = threading.Lock()
        self._loaded: dict[str, _Loaded] = {}
        self.contents: dict[str, bytes] = {}

    def refresh(self, opened: str = "") -> bytes | None:
        """Follow the course folder. Returns a page of errors when the course is broken."""
        with self._lock:
            try:
                self.contents = assemble(self._exercises(opened), self._course, live=True)
            except InputError as error:
                return self._report(error.problems)
            except OSError as error:  # an editor may be replacing the file at this moment
                return self._report((Problem(None, Text.same(str(error))),))
        return None

    def _exercises(self, opened: str) -> list[Published]:
        folders = exercise_folders(self._course)
        # The service worker asks for the page with no exercise named, and must get the same one.
        shown = folders.keys() & {opened, next(iter(folders), "")}
        problems = course_faults(self._course)
        for folder in folders.values():
            try:
                self._load(folder, is_open=folder.name in shown)
            except InputError as error:
                problems += error.problems
        raise_any(problems)
        return [self._loaded[name].published for name in folders]

    def _load(self, folder: Path, *, is_open: bool) -> None:
        """Two slow things wait until an exercise is opened: its opponents, and following the
        exercise that it tests."""
        settings = self._course and (self._course / COURSE_FILE).read_bytes()
        files, last = (_state_of(folder), settings), self._loaded.get(folder.name)
        is_behind = is_open and last and last.tested != _state_of_tested(last.exercise, folder)
        if last and last.files == files and not is_behind:
            return
        read = check_files(folder)
        faults = _without_private_quotes(read.faults, folder)
        if read.exercise is None:
            raise InputError(*faults)
        tested = _state_of_tested(read.exercise, folder) if is_open else None
        exercise = with_course_settings(read.exercise, self._course)
        code = repr(replace(exercise, title=Text.same(""), lessons={}))
        if last and last.code == code:
            exercise = replace(exercise, mutants=last.exercise.mutants, stock=last.exercise.stock)
        elif self._course:
            faults += self._faults_in_code(exercise)
        raise_any(dict.fromkeys(faults))
        if self._course:
            exercise = with_secrets_kept(exercise, folder, self._sandbox)
            if is_open and not exercise.mutants:
                exercise = with_opponents(exercise, self._sandbox)
        published = publish(exercise, folder)
        self._print(published.warnings)
        self._loaded[folder.name] = _Loaded(files, tested, exercise, code, published)

    @cached_property
    def _sandbox(self) -> Sandbox:
        return Sandbox(self._lang)

    def _faults_in_code(self, exercise: Exercise) -> list[Problem]:
        faults = check_code(exercise, self._sandbox).faults
        if not faults or not exercise.cases_of("private"):
            return faults
        # What goes away with the private cases may quote one.
        public = check_code(exercise.public(), self._sandbox).faults
        return [*public, *(_Private(p.place, p.message) for p in faults if p not in public)]

    def _print(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            print(printable(problem.text()[self._lang]), file=sys.stderr, flush=True)

    def _report(self, problems: tuple[Problem, ...]) -> bytes:
        lang = self._lang
        self._print(problems)
        shown = dict.fromkeys(_PRIVATE if isinstance(p, _Private) else p.text() for p in problems)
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


def _state_of_tested(exercise: Exercise, folder: Path) -> object:
    return exercise.tests_for and _state_of(folder.with_name(exercise.tests_for))


def _without_private_quotes(faults: list[Problem], folder: Path) -> list[Problem]:
    """Marks the faults inside a file of private cases. That the file is missing gives nothing away."""
    missing = missing_case_files(folder)

    def is_private(fault: Problem) -> bool:
        place = fault.place.en.replace("\\", "/") if fault.place else ""
        return "cases/private." in place and fault not in missing

    return [_Private(p.place, p.message) if is_private(p) else p for p in faults]
