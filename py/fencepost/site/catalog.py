"""An exercise as the site holds it: a line in the contents, and files that load when it is opened."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unicodedata import normalize
from urllib.parse import quote

from ..exercise.bundle import to_bundle
from ..exercise.lesson import parse_lesson
from ..exercise.lesson_links import lesson_links
from ..exercise.wrong_programs import wrong_programs
from ..intake.examples import data_hint, examples, fields
from ..model.exercise import Exercise
from ..problems import Problem
from ..text import LANGS, Text, jsonable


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
    exercise = exercise.public()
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
    listing = {
        "id": exercise.id,
        "title": exercise.title,
        "cases": _digest_of_cases(exercise),
        "page": add(".json", compact_json(page_content(exercise, addresses)).encode()),
        "bundle": add(".txt", to_bundle(exercise).encode()),
    }
    return Published(listing, files, list(remote.values()), links.problems)


def page_content(exercise: Exercise, addresses: Mapping[str, str]) -> dict[str, Any]:
    """`Exercise` of web/page/catalog.ts. It holds no hidden case and no model answer."""
    sources = exercise.sources
    return {
        "id": exercise.id,
        "title": exercise.title,
        "lessons": {
            lang: parse_lesson(markdown, addresses).html
            for lang, markdown in sorted(exercise.lessons.items())
        },
        "starter": {lang: sources.get(f"starter.{lang}", sources["starter"]) for lang in LANGS},
        "concepts": [{"id": concept.id, "title": concept.title} for concept in exercise.concepts],
        "mistakes": [program.id for program in wrong_programs(exercise)],
        "fields": fields(exercise),
        "examples": examples(exercise),
        "data_hint": data_hint(exercise),
    }


def _digest_of_cases(exercise: Exercise) -> str:
    """Changes when the same code could get another verdict, and not with the wording."""
    wording = ("starter", "answer", "views")
    sources = {
        stem: code for stem, code in exercise.sources.items() if not stem.startswith(wording)
    }
    graded = replace(exercise, sources=sources, concepts=(), mistakes=(), mutants=())
    return digest(
        repr(replace(graded, title=Text.same(""), lessons={}, shows_repair=True)).encode()
    )
