"""An exercise as one string for the site: public parts only, and not readable at a glance."""

from __future__ import annotations

import binascii
import json
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..model.exercise import Case, Concept, Exercise, Mistake
from ..model.kept import KeptFiles
from ..model.mutant import Mutant
from ..model.snippet import Args, Snippet, call_snippet, parse_snippet
from ..model.stock import Recorded, Stock
from ..text import Text, jsonable


def to_bundle(exercise: Exercise) -> str:
    public = exercise.public()
    cases = [vars(case) | {"snippet": _packed(case.snippet)} for case in public.cases]
    plain = jsonable(replace(public, lessons={}, cases=(), files={}, kept=KeptFiles()))
    kept = _as_text(public.kept.public), public.kept.run_in, public.kept.run_by
    data = json.dumps(plain | {"cases": cases, "files": _as_text(public.files), "kept": kept})
    return binascii.b2a_base64(zlib.compress(data.encode(), 9), newline=False).decode()


def from_bundle(bundle: str) -> Exercise:
    data = _restored(json.loads(zlib.decompress(binascii.a2b_base64(bundle))))
    data["files"] = _as_bytes(data["files"])
    data["modules"] = _restored(data["modules"])
    data["concepts"] = tuple(Concept(**_restored(item)) for item in data["concepts"])
    data["mistakes"] = tuple(Mistake(**_restored(item)) for item in data["mistakes"])
    data["mutants"] = tuple(Mutant(**_restored(item)) for item in data["mutants"])
    data["cases"] = tuple(
        Case(**item | {"snippet": _unpacked(data["function"], item["snippet"])})
        for item in data["cases"]
    )
    files, *settings = data["kept"]
    data["kept"] = KeptFiles(_as_bytes(files), {}, *settings)
    if stock := data["stock"]:
        results = {name: Recorded(*each) for name, each in stock["results"].items()}
        data["stock"] = Stock(**stock | {"results": results})
    return Exercise(**data)


def _as_text(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: content.decode("latin-1") for path, content in files.items()}


def _as_bytes(files: Mapping[str, str]) -> dict[str, bytes]:
    return {path: text.encode("latin-1") for path, text in files.items()}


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
