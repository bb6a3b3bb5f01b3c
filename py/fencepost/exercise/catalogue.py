"""The concepts in exercise.toml, and the known mistakes in mistakes.toml."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.exercise import Concept, Mistake
from ..text import Text
from .fields import Fields
from .folder import Folder
from .patch import PatchError, apply_patch


def read_concepts(settings: Fields, langs: Sequence[str]) -> Iterator[Concept]:
    seen: set[str] = set()
    for fields in settings.each("concept", "id"):
        fields.only("id", "title", "weight", "rule")
        name = _new_id(fields, seen)
        weight = fields.get("weight", 1)
        if weight < 1:
            fields.complain("`weight` must be 1 or more.", "`weight`는 1 이상이어야 합니다.")
        title = fields.text("title", langs) or Text.same(name)
        yield Concept(name, title, max(weight, 1), fields.text("rule", langs))


def read_mistakes(
    folder: Folder, reference: str, langs: Sequence[str], concepts: Sequence[str]
) -> Iterator[Mistake]:
    file_fields = folder.table("mistakes.toml")
    file_fields.only("format", "mistake")
    seen: set[str] = set()
    for fields in file_fields.each("mistake", "id"):
        fields.only("id", "concept", "title", "look", "rule", "variant")
        name = _new_id(fields, seen)
        concept = fields.choice("concept", concepts, required=True)
        title, look, rule = (fields.text(key, langs) for key in ("title", "look", "rule"))
        if not (title and look and rule and fields.table.get("variant")):
            fields.complain(
                "Give it a `title`, a `look`, a `rule` and at least one `variant`.",
                "`title`, `look`, `rule`과 `variant`를 하나 이상 적으세요.",
            )
            continue
        variants = []
        for variant in fields.each("variant", ""):
            patch = tuple((old, variant.get(old, "")) for old in variant.table)
            try:
                apply_patch(reference, patch)
            except PatchError as error:
                variant.complain(
                    f"`{error}` must occur exactly once in reference.py. Copy it from there.",
                    f"`{error}` 부분이 reference.py에 정확히 한 번 나와야 합니다. 그 파일에서 복사하세요.",
                )
            else:
                variants.append(patch)
        if variants:
            yield Mistake(name, concept, title, look, rule, tuple(variants))


def _new_id(fields: Fields, seen: set[str]) -> str:
    name = fields.get("id", "", required=True)
    if name in seen:
        fields.complain(
            "This id is taken; choose another.", "이미 쓴 id입니다. 다른 id를 고르세요."
        )
    seen.add(name)
    return name
