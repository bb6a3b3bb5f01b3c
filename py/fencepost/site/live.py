"""A site that follows its course folder as it is edited."""

from __future__ import annotations

import html
import json
import sys
import threading
from pathlib import Path

from ..authoring.validate import require_sound
from ..exercise.case_file import case_path
from ..exercise.course import load_course
from ..model.exercise import Exercise
from ..problems import InputError, Problem
from ..terminal import printable
from ..text import Lang, Text
from .contents import read_manifest, site_contents

_TITLE = Text("The course has a problem", "코스에 문제가 있습니다")
_NEXT = Text("Correct it, then reload this page.", "고친 뒤 이 페이지를 새로 고치세요.")
_PRIVATE = Text(
    "A private case has a problem. The terminal that runs fencepost serve shows it.",
    "비공개 케이스에 문제가 있습니다. 자세한 내용은 fencepost serve를 실행한 터미널에서 확인하세요.",
)


class LiveSite:
    def __init__(self, course: Path | None, lang: Lang) -> None:
        self._course, self._lang = course, lang
        self._lock = threading.Lock()
        self._built_from = ""
        self.contents: dict[str, bytes] = {}

    def refresh(self) -> bytes | None:
        """Rebuild if anything has changed. Returns a page of errors when the course is broken."""
        with self._lock:
            try:
                exercises = load_course(self._course)
                inputs = repr(exercises) + json.dumps(read_manifest())
                if inputs != self._built_from:
                    self.contents = site_contents([exercise.public() for exercise in exercises])
                    if problems := _private_problems(exercises):
                        return self._report(problems, private=True)
                    self._built_from = inputs
            except InputError as error:
                return self._report(error.problems)
            except OSError as error:  # an editor may be replacing the file at this moment
                return self._report((Problem(None, Text.same(str(error))),))
        return None

    def _report(self, problems: tuple[Problem, ...], *, private: bool = False) -> bytes:
        lang = self._lang
        for problem in problems:
            print(printable(problem.text()[lang]), file=sys.stderr, flush=True)
        shown = dict.fromkeys(
            _PRIVATE if private or _is_private(item) else item.text() for item in problems
        )
        items = "".join(f"<li><p>{html.escape(printable(text[lang]))}</li>" for text in shown)
        return (
            f'<!doctype html><html lang="{lang}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width">'
            f"<title>{_TITLE[lang]}</title>"
            "<style>:root{color-scheme:light dark;font:1rem/1.6 system-ui;max-width:48rem;"
            "margin:3rem auto;padding:0 1rem;word-break:keep-all}p{white-space:pre-wrap}</style>"
            f"<main><h1>{_TITLE[lang]}</h1><ul>{items}</ul><p>{_NEXT[lang]}</main></html>"
        ).encode()


def _private_problems(exercises: list[Exercise]) -> tuple[Problem, ...]:
    """The public parts are sound, so whatever fails now may quote a private case."""
    try:
        for exercise in exercises:
            if exercise.cases_of("private"):
                require_sound(exercise)
    except InputError as error:
        return error.problems
    return ()


def _is_private(problem: Problem) -> bool:
    return problem.place is not None and case_path("private") in problem.place.en.replace("\\", "/")
