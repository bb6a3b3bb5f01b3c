"""An exercise as the site holds it: a line in the contents, and files that load when it is opened."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize
from urllib.parse import quote

from ..exercise.bundle import to_bundle
from ..exercise.lesson import Lesson, parse_lesson
from ..exercise.lesson_links import lesson_links
from ..exercise.maths import TEMML
from ..exercise.wrong_programs import wrong_programs
from ..intake.examples import data_hint, examples, fields
from ..model.exercise import Exercise
from ..problems import Problem
from ..text import Lang, jsonable
from .deciding_parts import CASES_FORMAT, deciding_parts
from .without_answer import without_answer


@dataclass(frozen=True)
class Published:
    listing: dict[str, Any]
    """In the shape of `Listing` in web/runtime/course.ts."""
    files: dict[str, bytes]
    """By path in the site. Each path holds a digest of the file."""
    for_offline: list[dict[str, Any]]
    """The same files, each in the shape of `RemoteFile` in web/runtime/download.ts."""
    warnings: list[Problem]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def compact_json(value: object) -> str:
    return json.dumps(jsonable(value), ensure_ascii=False, separators=(",", ":"))


def publish(exercise: Exercise, folder: Path) -> Published:
    """An exercise whose answer is secret must have its stock."""
    exercise = exercise.public()
    cases = f"{CASES_FORMAT}:{digest(repr(deciding_parts(exercise)).encode())}"
    if exercise.publish_answer is False:
        exercise = without_answer(exercise)
    files: dict[str, bytes] = {}
    remote: dict[str, dict[str, Any]] = {}

    def add(path: str, data: bytes, **more: bool) -> dict[str, Any]:
        path = f"assets/course/{digest(data)}{path}"
        files[path] = data
        remote[path] = {"url": quote(path), "size": len(data), "gzipped": False, **more}
        return remote[path]

    links = lesson_links(exercise, folder)
    addresses = dict(links.pages)
    for target, file in links.files.items():
        url = add(f"/{normalize('NFC', file.name)}", file.read_bytes(), authored=True)["url"]
        addresses[target] = url + "".join(target.partition("#")[1:])
    lessons = {lang: parse_lesson(text, addresses) for lang, text in exercise.lessons.items()}
    listing = {
        "id": exercise.id,
        "title": exercise.title,
        "cases": cases,
        "page": add(".json", compact_json(page_content(exercise, lessons)).encode()),
        "bundle": add(".txt", to_bundle(exercise).encode()),
        "libraries": _libraries(exercise),
    }
    if any("<math" in lesson.html for lesson in lessons.values()):
        listing["maths"] = {
            "styles": add(".css", (TEMML / "temml.css").read_bytes()),
            "title": {lang: lesson.typeset_title for lang, lesson in lessons.items()},
        }
    return Published(listing, files, list(remote.values()), links.problems)


def _libraries(exercise: Exercise) -> list[str]:
    """Those of web/runtime/messages.ts that every verdict needs."""
    if exercise.tests_for or (exercise.has_kept_tests and exercise.kept.run_by == "pytest"):
        return ["library", "pytest"]
    return ["library"] if exercise.has_kept_tests else []


def page_content(exercise: Exercise, lessons: Mapping[Lang, Lesson]) -> dict[str, Any]:
    """`Exercise` of web/page/catalog.ts. It holds no hidden case and no model answer."""
    return {
        "id": exercise.id,
        "title": exercise.title,
        "lessons": {lang: lesson.html for lang, lesson in lessons.items()},
        "starter": exercise.by_language("starter"),
        "concepts": [{"id": concept.id, "title": concept.title} for concept in exercise.concepts],
        "secret": exercise.stock is not None,
        "is_tests": bool(exercise.tests_for),
        "has_answer": "answer" in exercise.sources or not (exercise.stock or exercise.tests_for),
        "mistakes": [program.id for program in wrong_programs(exercise)],
        "files": list(exercise.public_files),
        "fields": fields(exercise),
        "examples": examples(exercise),
        "data_hint": data_hint(exercise),
    }
