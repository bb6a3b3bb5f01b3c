"""The parts of an exercise that decide a verdict. When they change, the page says "Cases changed"."""

from __future__ import annotations

import ast
from dataclasses import fields
from functools import lru_cache
from typing import Any

from ..model.exercise import Exercise

CASES_FORMAT = 2
"""Raise it when the same exercise gives other parts: the page compares only within a format."""

_WORDING = ("title", "lessons", "mistakes", "mutants", "shows_repair", "publish_answer", "stock")
_FILES_OF_WORDING = ("starter", "answer", "views")
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)


def deciding_parts(exercise: Exercise) -> dict[str, Any]:
    parts = _fields_of(exercise, *_WORDING, "tests_for", "publish_tests")
    if exercise.tests_for:
        parts["mistakes"] = [mistake.variants[0] for mistake in exercise.mistakes]
    return parts | {
        "concepts": [(concept.id, concept.weight) for concept in exercise.concepts],
        "cases": [
            _fields_of(case, "name") | {"snippet": _bare(case.snippet.code)}
            for case in exercise.cases
        ],
        "modules": [(path, _bare(code)) for path, code in exercise.modules.get("reference", ())],
        "sources": {
            stem: _bare(code)
            for stem, code in exercise.sources.items()
            if not stem.startswith(_FILES_OF_WORDING)
        },
    }


def _fields_of(item: Any, *but: str) -> dict[str, Any]:
    return {each.name: getattr(item, each.name) for each in fields(item) if each.name not in but}


@lru_cache(maxsize=1024)  # `serve` publishes an exercise again after each edit
def _bare(code: str) -> str:
    """Without comments, docstrings or layout."""
    try:
        tree = ast.parse(code)
    except SyntaxError:  # the sandbox's Python may be newer than this one
        return code
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(tree)
