"""What the page shows before Python is ready. It holds no hidden case and no model answer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..exercise.lesson import parse_lesson
from ..intake.read import examples, fields
from ..model.exercise import Exercise
from ..text import jsonable


def catalog(exercises: Iterable[Exercise]) -> dict[str, Any]:
    """Plain data, in the shape of `Catalog` in web/page/catalog.ts."""
    return {"exercises": [jsonable(_entry(exercise.public())) for exercise in exercises]}


def _entry(exercise: Exercise) -> dict[str, Any]:
    return {
        "id": exercise.id,
        "title": exercise.title,
        "lessons": {
            lang: parse_lesson(markdown).html for lang, markdown in sorted(exercise.lessons.items())
        },
        "starter": exercise.sources["starter"],
        "concepts": [{"id": concept.id, "title": concept.title} for concept in exercise.concepts],
        "mistakes": [mistake.id for mistake in exercise.mistakes],
        "fields": fields(exercise),
        "examples": examples(exercise),
    }
