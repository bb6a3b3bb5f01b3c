"""An exercise in which the learner writes tests: the tested one, with a lesson and starter of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ..model.exercise import RIGHT, Exercise
from .folder import BUILT_IN

T = TypeVar("T")
SETTINGS = ("format", "tests_for", "publish_answer")


def tested_folder(folder: Path, name: str) -> Path | None:
    """The one beside `folder`, or else a built-in one: a course may have removed its copy."""
    homes = (home for home in (folder.parent, BUILT_IN) if home.is_dir())
    found = (each for home in homes for each in home.iterdir())
    return next((each for each in found if each.name == name and each.is_dir()), None)


def with_tests_as_the_task(tested: Exercise, sources: Mapping[str, str]) -> Exercise:
    """`sources` are the starter and the model answer, which are tests."""
    return replace(
        tested,
        tests_for=tested.id,
        sources=_handed_down(tested.sources) | dict(sources),
        modules=_handed_down(tested.modules),
        concepts=tuple(replace(concept, section=None) for concept in tested.concepts),
        forbidden=(),
    )


def _handed_down(by_stem: Mapping[str, T]) -> dict[str, T]:
    """The tested exercise's model answers are further right solutions."""
    return {
        RIGHT + stem if stem.startswith("answer") else stem: each
        for stem, each in by_stem.items()
        if not stem.startswith("starter")
    }
