"""The output formats. Each is a module with `render(run)`, imported only when it is asked for."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Final, Literal

from ...problems import InputError

if TYPE_CHECKING:
    from ...text import Text
    from ..model import Run, Submission
    from ..roster import Roster

Format = Literal["text", "json", "junit", "csv", "canvas", "moodle", "gradescope", "html"]
_BY_EXTENSION: Final[dict[str, Format]] = {
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".xml": "junit",
}


def chosen(asked: Format | None, out: Path | None) -> Format:
    extension = out.suffix.lower() if out else ""
    if out and extension in (".xlsx", ".xls"):
        instead = out.with_suffix(".csv")
        raise InputError.of(
            f"Excel workbooks cannot be written. Use --out {instead}, which Excel opens.",
            f"Excel 통합 문서로는 저장할 수 없습니다. --out {instead} 옵션을 쓰세요. 이 파일도 Excel에서 열립니다.",
            place=str(out),
        )
    return asked or _BY_EXTENSION.get(extension, "text")


def check(name: Format, submissions: Sequence[Submission], roster: Roster | None) -> list[Text]:
    """Before grading: raise InputError if the format cannot be written, else return warnings."""
    module = import_module(f"{__name__}.{name}")
    return list(module.check(submissions, roster)) if hasattr(module, "check") else []


def render(name: Format, run: Run) -> Iterator[bytes]:
    for piece in import_module(f"{__name__}.{name}").render(run):
        yield piece.encode("utf-8", "backslashreplace")


def write(name: Format, run: Run, out: Path | None) -> None:
    from ...files import write_atomically

    if out:
        write_atomically(out, render(name, run))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(render(name, run))
        sys.stdout.buffer.flush()
