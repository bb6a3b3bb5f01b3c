"""Which format goes to which `--out`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..problems import InputError
from .formats import Format

_SUITED: dict[str, tuple[Format, ...]] = {
    ".csv": ("csv", "canvas", "moodle"),
    ".json": ("json", "gradescope"),
    ".html": ("html",),
    ".htm": ("html",),
    ".xml": ("junit",),
    ".zip": ("feedback",),
    "": ("text", "feedback"),
}
"""By extension. The first is written unless another is asked for."""


class ReportFile(NamedTuple):
    format: Format
    path: Path | None
    """None for standard output."""


def outputs_for(asked: Sequence[Format], paths: Sequence[Path]) -> list[ReportFile]:
    """Each format takes the path whose extension suits it. Several of a kind go in order."""
    _check_names(paths)
    if not paths and len(asked) <= 1:
        if "feedback" in asked:
            raise InputError.of(
                "--format feedback writes a folder or a zip. Say where, with --out DIR or --out NAME.zip.",
                "--format feedback은 폴더나 zip을 만듭니다. --out DIR 또는 --out NAME.zip으로 위치를 지정하세요.",
            )
        return [ReportFile(asked[0] if asked else "text", None)]
    chosen = _by_extension(asked, paths)
    if chosen is None and len(asked) == len(paths):
        chosen = dict(zip(paths, asked, strict=True))
    if chosen is None:
        raise InputError.of(
            "It is not clear which --out each --format is for. Give every --out a --format of its own, in the same order.",
            "어느 --format이 어느 --out에 해당하는지 알 수 없습니다. --out마다 --format을 같은 순서로 하나씩 지정하세요.",
        )
    return [ReportFile(chosen.get(path) or _suited(path)[0], path) for path in paths]


def _by_extension(asked: Sequence[Format], paths: Sequence[Path]) -> dict[Path, Format] | None:
    """None where that leaves a choice."""
    chosen: dict[Path, Format] = {}
    for place, format in enumerate(asked):
        free = [path for path in paths if format in _suited(path) and path not in chosen]
        rivals = [each for each in asked[place:] if any(each in _suited(path) for path in free)]
        if not free or len(rivals) != len(free):
            return None
        chosen[free[0]] = format
    return chosen


def _suited(path: Path) -> tuple[Format, ...]:
    return _SUITED.get(path.suffix.lower(), ("text",))


def _check_names(paths: Sequence[Path]) -> None:
    places = [path.resolve() for path in paths]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise InputError.of(
                "Two reports cannot go to one place. Give each --out another name.",
                "두 보고서를 한곳에 쓸 수 없습니다. --out마다 다른 이름을 지정하세요.",
                place=str(path),
            )
        if path.suffix.lower() in (".xlsx", ".xls"):
            instead = path.with_suffix(".csv")
            raise InputError.of(
                f"Excel workbooks cannot be written. Use --out {instead}, which Excel opens.",
                f"Excel 통합 문서로는 저장할 수 없습니다. --out {instead} 옵션을 쓰세요. 이 파일도 Excel에서 열립니다.",
                place=str(path),
            )
