"""An exercise as one string for the site: public parts only, and not readable at a glance."""

from __future__ import annotations

import binascii
import json
import zlib
from dataclasses import replace
from typing import Any

from ..model.exercise import Case, Concept, Exercise, Mistake
from ..model.mutant import Mutant
from ..model.snippet import Args, Snippet, call_snippet, parse_snippet
from ..text import Text, jsonable


def to_bundle(exercise: Exercise) -> str:
    public = exercise.public()
    cases = [vars(case) | {"snippet": _packed(case.snippet)} for case in public.cases]
    files = {path: content.decode("latin-1") for path, content in public.files.items()}
    plain = jsonable(replace(public, lessons={}, cases=(), files={}))
    data = json.dumps(plain | {"cases": cases, "files": files})
    return binascii.b2a_base64(zlib.compress(data.encode(), 9), newline=False).decode()


def from_bundle(bundle: str) -> Exercise:
    data = _restored(json.loads(zlib.decompress(binascii.a2b_base64(bundle))))
    data["files"] = {path: text.encode("latin-1") for path, text in data["files"].items()}
    data["modules"] = _restored(data["modules"])
    data["concepts"] = tuple(Concept(**_restored(item)) for item in data["concepts"])
    data["mistakes"] = tuple(Mistake(**_restored(item)) for item in data["mistakes"])
    data["mutants"] = tuple(Mutant(**_restored(item)) for item in data["mutants"])
    data["cases"] = tuple(
        Case(**item | {"snippet": _unpacked(data["function"], item["snippet"])})
        for item in data["cases"]
    )
    return Exercise(**data)


def _packed(snippet: Snippet) -> Args | str:
    return snippet.code if snippet.args is None else snippet.args


def _unpacked(function: str, packed: Args | str) -> Snippet:
    return parse_snippet(packed) if isinstance(packed, str) else call_snippet(function, packed)


def _restored(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _restored_value(value) for name, value in fields.items()}


def _restored_value(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_restored_value, value))
    return Text(**value) if isinstance(value, dict) and value.keys() == {"en", "ko"} else value
