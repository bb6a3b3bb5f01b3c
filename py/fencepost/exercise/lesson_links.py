"""What an exercise's lessons link to: the files to publish, and the links that lead nowhere."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize
from urllib.parse import parse_qs, quote, unquote

from ..model.exercise import Exercise
from ..problems import Problem, Unfit
from ..text import Text
from .folder import MAX_FILE_BYTES
from .lesson import ANCHOR_PREFIX, Lesson, parse_lesson

_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:|/", re.I)
_OTHER_LESSON = re.compile(r"\.\./([^/.][^/]*)(/(lesson\.\w+\.md)?)?")
_OWN_LESSON = re.compile(r"(\./)?lesson\.(en|ko)\.md")
_NEVER_PUBLISHED = re.compile(
    r"(cases|__pycache__)/.*|(.*/)?(\.|private\.).*|(exercise|mistakes)\.toml|lesson\.\w+\.md"
    r"|(reference|answer|generator|checker)(\.\w+)?\.py.*|(reference|answer)(\.\w+)?/.*",
    re.I,
)


@dataclass
class LessonLinks:
    files: dict[str, Path] = field(default_factory=dict)
    """By the link's target."""
    pages: dict[str, str] = field(default_factory=dict)
    """Links to other lessons, with their addresses in the site."""
    problems: list[Problem] = field(default_factory=list)
    """Broken links, and whatever else of a lesson cannot be shown."""


def lesson_links(exercise: Exercise, folder: Path) -> LessonLinks:
    found = LessonLinks()
    for lang, markdown in exercise.lessons.items():
        lesson = parse_lesson(markdown)
        flaws = list(lesson.flaws)
        for link in lesson.links:
            try:
                _follow(link.target, lesson, folder, found)
            except Unfit as broken:
                shown = unquote(link.target)
                lead = Text(f"The link to `{shown}` is broken.", f"`{shown}` 링크가 깨졌습니다.")
                flaws.append((link.line, Text.join([lead, broken.message])))
        found.problems += [
            Problem(Text.same(f"{exercise.id}/lesson.{lang}.md:{line}"), flaw)
            for line, flaw in sorted(flaws, key=lambda flaw: flaw[0])
        ]
    return found


def _follow(target: str, lesson: Lesson, folder: Path, found: LessonLinks) -> None:
    if _ELSEWHERE.match(target):
        return
    address, _, anchor = target.partition("#")
    path, _, query = address.partition("?")
    to_section = f"#{ANCHOR_PREFIX}{anchor}" if anchor else ""
    if other := _OTHER_LESSON.fullmatch(path):
        _require_exercise(unquote(other[1]), folder)
        found.pages[target] = f"?exercise={other[1]}{to_section}"
    elif own := _OWN_LESSON.fullmatch(path):
        _require_file(folder / path)
        found.pages[target] = f"?exercise={quote(folder.name)}&lang={own[2]}{to_section}"
    elif path:
        found.files[target] = _publishable(unquote(path), folder)
    elif query:
        for name in parse_qs(query).get("exercise", ()):
            _require_exercise(name, folder)
    elif unquote(anchor) not in lesson.anchors:
        raise Unfit(
            "End a heading of this lesson with that anchor, as in `## Title {#anchor}`.",
            "이 수업의 제목 하나를 `## 제목 {#앵커}`처럼 그 앵커로 끝내세요.",
        )


def _require_exercise(name: str, folder: Path) -> None:
    if name not in (path.name for path in folder.parent.iterdir() if path.is_dir()):
        raise Unfit("The course has no such exercise.", "코스에 그런 연습문제가 없습니다.")


def _require_file(*spellings: Path) -> Path:
    for path in spellings:
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            return path.resolve()
    raise Unfit(
        "Put that file in the exercise's folder, or correct the link.",
        "그 파일을 연습문제 폴더에 넣거나 링크를 고치세요.",
    )


def _publishable(name: str, folder: Path) -> Path:
    name = name.replace("\\", "/")
    # macOS stores Hangul file names decomposed.
    path = _require_file(*(folder / normalize(form, name) for form in ("NFC", "NFD")))
    if not path.is_relative_to(folder.resolve()):
        raise Unfit(
            "Only files in the exercise's folder are published. Copy it there.",
            "연습문제 폴더 안의 파일만 공개됩니다. 파일을 그 폴더로 복사하세요.",
        )
    if _NEVER_PUBLISHED.fullmatch(path.relative_to(folder.resolve()).as_posix()):
        raise Unfit(
            "Cases, answers, settings and hidden files are never published. Link to a copy under another name.",
            "케이스, 답안, 설정 파일, 숨김 파일은 공개되지 않습니다. 다른 이름으로 복사한 파일에 링크하세요.",
        )
    if path.stat().st_size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 10**6} MB"
        raise Unfit(f"Keep the file under {limit}.", f"파일을 {limit} 이하로 줄이세요.")
    return path
