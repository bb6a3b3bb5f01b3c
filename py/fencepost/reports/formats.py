"""The output formats. Each is a module with `render(run)`, imported only when it is asked for."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Final, Literal

from ..problems import InputError

if TYPE_CHECKING:
    from ..text import Text
    from .results import Run

Format = Literal[
    "text", "json", "junit", "csv", "canvas", "moodle", "gradescope", "html", "feedback"
]
_BY_EXTENSION: Final[dict[str, Format]] = {
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".xml": "junit",
}


@dataclass(frozen=True)
class Plan:
    """What a format says before grading starts."""

    column: str | None = None
    warnings: Sequence[Text] = ()


def chosen(asked: Format | None, out: Path | None) -> Format:
    extension = out.suffix.lower() if out else ""
    if out and extension in (".xlsx", ".xls"):
        instead = out.with_suffix(".csv")
        raise InputError.of(
            f"Excel workbooks cannot be written. Use --out {instead}, which Excel opens.",
            f"Excel 통합 문서로는 저장할 수 없습니다. --out {instead} 옵션을 쓰세요. 이 파일도 Excel에서 열립니다.",
            place=str(out),
        )
    if asked == "feedback" and not out:
        raise InputError.of(
            "--format feedback writes a folder for each learner. Say where, with --out DIR.",
            "--format feedback은 학습자마다 폴더를 만듭니다. --out DIR로 위치를 지정하세요.",
        )
    return asked or _BY_EXTENSION.get(extension, "text")


def plan(name: Format, run: Run) -> Plan:
    """For a run that has no marks yet. Raises InputError if the format cannot be written."""
    if run.column is not None and name not in ("canvas", "moodle"):
        raise InputError.of(
            "--column names a gradebook's column. Use it with --format canvas or moodle.",
            "--column은 성적표의 열을 지정합니다. --format canvas나 moodle과 함께 쓰세요.",
        )
    module = import_module(f"{__package__}.{name}")
    planned: Plan = module.plan(run) if hasattr(module, "plan") else Plan()
    return planned


def render(name: Format, run: Run) -> Iterator[bytes]:
    for piece in import_module(f"{__package__}.{name}").render(run):
        yield piece.encode("utf-8", "backslashreplace")


def write(name: Format, run: Run, out: Path | None) -> None:
    from ..files import write_atomically

    if out and name == "feedback":
        from .feedback import write_folders

        write_folders(run, out)
    elif out:
        write_atomically(out, render(name, run))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(render(name, run))
        sys.stdout.buffer.flush()
