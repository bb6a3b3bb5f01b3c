"""Which case files an exercise has had, so that one that goes missing is noticed.

Git ignores private cases but keeps this record, so a clone knows what it lacks.
"""

from __future__ import annotations

import json
from pathlib import Path, PurePath

from ..files import write_atomically
from ..model.exercise import TIERS, Tier
from ..problems import InputError, Problem
from ..text import Text
from .fields import FORMAT
from .folder import Folder
from .private_record import RECORD, missing_private_files

RECORD_FILE = "case-files.toml"
_CASE_FILES = [f"{tier}{suffix}" for tier in TIERS for suffix in (".json", ".txt")]
_HEADING = "# The files in cases/. Grading stops if one is missing. Keep this file in git."
_FILE_GONE = Text(
    f"Private cases use this file, and git leaves it out. Copy it back. If you removed it on purpose, remove its line from {RECORD}.",
    f"비공개 케이스가 쓰는 파일이며 git에는 올라가지 않습니다. 파일을 다시 복사해 넣으세요. 일부러 지웠다면 {RECORD}에서도 그 줄을 지우세요.",
)


def record_case_files(folder: Path) -> list[str]:
    """Add the case files that the exercise in `folder` has now. Returns those that were new."""
    recorded, present = _recorded(folder), _present(folder)
    new = [name for name in present if name not in recorded]
    if new:
        names = sorted([*present, *_missing(recorded, present)])
        text = f"{_HEADING}\nformat = {FORMAT}\nfiles = {json.dumps(names)}\n"
        write_atomically(folder / RECORD_FILE, text.encode())
    return new


def missing_case_files(folder: Path, tiers: tuple[Tier, ...] = TIERS) -> list[Problem]:
    """With the private cases, the files that only they use."""
    problems = [
        Problem(Text.same(f"{folder.name}/cases/{name}"), _gone(name, folder))
        for name in _missing(_recorded(folder), _present(folder))
        if PurePath(name).stem in tiers
    ]
    paths = missing_private_files(folder) if "private" in tiers else []
    return problems + [Problem(Text.same(f"{folder.name}/{path}"), _FILE_GONE) for path in paths]


def require_case_files(folder: Path, tiers: tuple[Tier, ...] = TIERS) -> None:
    if problems := missing_case_files(folder, tiers):
        raise InputError(*problems)


def _present(folder: Path) -> list[str]:
    """A file of no bytes is what a failed copy leaves."""
    paths = (folder / "cases" / name for name in _CASE_FILES)
    return [path.name for path in paths if path.is_file() and path.stat().st_size]


def _recorded(folder: Path) -> tuple[str, ...]:
    files = Folder(folder)
    record = files.table(RECORD_FILE)
    record.only("format", "files")
    names = record.names("files")
    if files.problems:
        raise InputError(*files.problems)
    return names


def _missing(recorded: tuple[str, ...], present: list[str]) -> list[str]:
    """A new file of the same tier takes the place of one that is gone: JSON rewritten as text."""
    rewritten = {PurePath(name).stem for name in present if name not in recorded}
    return [
        name for name in recorded if name not in present and PurePath(name).stem not in rewritten
    ]


def _gone(name: str, folder: Path) -> Text:
    record = f"{folder.name}/{RECORD_FILE}"
    why = Text(
        "Git leaves private cases out, so a clone has none.",
        "비공개 케이스는 git에 올라가지 않으므로 복제한 폴더에는 없습니다.",
    )
    return Text.join(
        [
            Text("This case file is missing or empty.", "이 케이스 파일이 없거나 비어 있습니다."),
            why if name.startswith("private") else None,
            Text(
                f"Copy it back. If you removed it on purpose, remove its name from {record}.",
                f"파일을 다시 복사해 넣으세요. 일부러 지웠다면 {record}에서도 이름을 지우세요.",
            ),
        ]
    )
