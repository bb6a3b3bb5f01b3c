"""Lists an exercise's private files in files/.gitignore.

Git then leaves them out but keeps the list, so a clone knows what it lacks.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path
from unicodedata import normalize

from ..files import write_atomically

RECORD = "files/.gitignore"
_HEADING = b"# Only private cases use these files. Fencepost rewrites the lines below.\n"


def record_private_files(folder: Path, private: Collection[str]) -> None:
    """`private` are paths in files/. A teacher's own rules above the heading stay."""
    top, old = (folder / RECORD).parent, _read(folder)
    paths = sorted(path.relative_to(top).as_posix() for path in top.rglob("*"))
    rules = [re.sub(r"[][*?\\ ]", r"\\\g<0>", p) for p in paths if normalize("NFC", p) in private]
    if rules or _HEADING in old:
        own = [line + b"\n" for line in old.partition(_HEADING)[0].splitlines()]
        new = b"".join([*own, _HEADING, *(f"/{rule}\n".encode() for rule in rules)])
        if new != old:
            write_atomically(folder / RECORD, new)


def missing_private_files(folder: Path) -> list[str]:
    """By their paths in the exercise's folder."""
    rules = _read(folder).partition(_HEADING)[2].decode(errors="replace").splitlines()
    paths = ("files" + re.sub(r"\\(.)", r"\1", rule) for rule in rules if rule.startswith("/"))
    return [path for path in paths if not (folder / path).is_file()]


def _read(folder: Path) -> bytes:
    record = folder / RECORD
    return record.read_bytes().replace(b"\r\n", b"\n") if record.is_file() else b""
