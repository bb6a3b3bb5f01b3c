"""The starter and the lesson that a teacher gives to `new`."""

from __future__ import annotations

from pathlib import Path
from urllib.parse import unquote

from ..exercise.lesson import parse_lesson
from ..text import LANGS, Lang
from .conversion.sources import read_text


def with_own_files(
    files: dict[Path, bytes], starter: Path | None, lesson: Path | None, lang: Lang
) -> dict[Path, bytes]:
    """They take the place of those that were made up."""
    if starter:
        files = files | {Path("starter.py"): read_text(starter).encode()}
    if lesson:
        text = read_text(lesson)
        own = next((each for each in LANGS if lesson.stem.endswith(f".{each}")), lang)
        files = {path: data for path, data in files.items() if not path.match("lesson.*.md")}
        files = _linked_files(text, lesson.parent) | files
        files[Path(f"lesson.{own}.md")] = text.encode()
    return files


def _linked_files(lesson: str, folder: Path) -> dict[Path, bytes]:
    """Those in the lesson's folder or below it. `check` reports any other link."""
    targets = (unquote(link.target.partition("#")[0]) for link in parse_lesson(lesson).links)
    return {
        path: (folder / path).read_bytes()
        for path in (Path(target) for target in targets if len(target) < 200)
        if not path.anchor and ".." not in path.parts and (folder / path).is_file()
    }
