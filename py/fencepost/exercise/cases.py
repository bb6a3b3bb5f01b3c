"""All of an exercise's cases, from the JSON and text files in `cases/`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..model.exercise import TIERS, Case
from ..text import name_key
from .case_file import case_path, read_case_json
from .case_text import read_case_text, text_path
from .folder import Folder

_PATHS = [path(tier) for tier in TIERS for path in (text_path, case_path)]
_LOOKS_LIKE_CASES = re.compile(
    rf"(cases/[^.].*|({'|'.join(TIERS)}).*)\.json(\.txt)?|cases/[^.].*\.txt|({'|'.join(TIERS)})\.txt",
    re.IGNORECASE,
)


def has_json_cases(folder: Folder) -> bool:
    return any((folder.path / case_path(tier)).is_file() for tier in TIERS)


def read_cases(
    folder: Folder, function: str, parameters: Sequence[str], concepts: Sequence[str]
) -> Iterator[Case]:
    _refuse_misnamed_files(folder)
    spellings: dict[str, str] = {}
    for tier in TIERS:
        table = folder.table(case_path(tier))
        cases = list(read_case_json(table, tier, function, parameters, concepts))
        text = folder.text(text_path(tier)) or ""
        cases += read_case_text(text, tier, folder.at(text_path(tier)), concepts)
        for case in cases:
            if case.concept in concepts:
                yield case
            elif not concepts:  # another case or spacing must not split a concept's marks
                first = spellings.setdefault(name_key(case.concept), case.concept)
                yield replace(case, concept=first)


def _refuse_misnamed_files(folder: Folder) -> None:
    for file in sorted([*folder.path.glob("*"), *folder.path.glob("cases/*")]):
        name = file.relative_to(folder.path).as_posix()
        if name in _PATHS or not _LOOKS_LIKE_CASES.fullmatch(name):
            continue
        if ".json" in name.lower() or ">>>" in (folder.text(name) or ""):
            folder.at(name).complain(
                f"These cases would be ignored. Move them to one of: {', '.join(_PATHS)}.",
                f"이 파일의 케이스는 쓰이지 않습니다. 다음 중 하나로 옮기세요: {', '.join(_PATHS)}.",
            )
