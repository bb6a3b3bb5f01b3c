"""Where `--out` may write. It is checked before grading, so that no run is wasted."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from ..problems import InputError
from ..submissions.tree import FEEDBACK_INDEX
from .outputs import ReportFile
from .results import GradingRun


def check(output: ReportFile, named: Iterable[Path], run: GradingRun) -> None:
    """`named` are the paths that the submissions were read from."""
    format, out = output
    if out and format == "feedback" and out.suffix.lower() != ".zip":
        _check_folder(out)
    elif out:
        # Moodle's format keeps all that the worksheet holds, so it may replace it.
        roster = [Path(run.roster.path)] if run.roster and format != "moodle" else []
        _check_file(out, chain(named, roster, _graded_files(run)))


def _graded_files(run: GradingRun) -> Iterator[Path]:
    """With their parents, which may be zips."""
    paths = {Path(part.work.path) for result in run.results for part in result.parts}
    yield from paths.union(*(path.parents for path in paths))


def _check_file(out: Path, inputs: Iterable[Path]) -> None:
    if out.is_dir():
        raise InputError.of(
            "This is a folder. Give --out a file's name.",
            "폴더입니다. --out에는 파일 이름을 지정하세요.",
            place=str(out),
        )
    if out.is_file() and any(os.path.isfile(path) and out.samefile(path) for path in inputs):  # noqa: PTH113 - never raises
        raise InputError.of(
            "The report would replace this file, which is part of the input. Give --out another name.",
            "보고서가 입력으로 지정한 이 파일을 덮어쓰게 됩니다. --out에 다른 이름을 지정하세요.",
            place=str(out),
        )
    if out.is_file() or not out.exists():  # and not a device or a pipe
        _require_writable(out)


def _check_folder(out: Path) -> None:
    is_used = out.is_file() or any(out.glob("[!.]*"))
    if is_used and not (out / FEEDBACK_INDEX).is_file():
        raise InputError.of(
            "This holds something other than earlier feedback. Give --out a new or empty folder.",
            "이전 피드백이 아닌 내용이 들어 있습니다. --out에 새 폴더나 빈 폴더를 지정하세요.",
            place=str(out),
        )
    _require_writable(out / FEEDBACK_INDEX)


def for_partial_report(out: Path) -> Path:
    """`out` itself, unless an earlier report is there."""
    if out.is_file() or (out / FEEDBACK_INDEX).is_file():
        out = out.resolve() if out.name in ("", "..") else out
        return out.with_name(f"{out.stem}.partial{out.suffix}")
    return out


def _require_writable(file: Path) -> None:
    folder = next(parent for parent in file.resolve().parents if parent.exists())
    # Not tempfile, which on Windows tries other names without end in a folder that refuses it.
    trial = folder / f".fencepost-{os.urandom(8).hex()}.tmp"
    try:
        if file.exists():
            file.open("ab").close()
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        raise InputError.of(
            f"The report cannot be written ({error.strerror}). If it is open in Excel, close it;"
            " otherwise give --out another place.",
            f"보고서를 쓸 수 없습니다({error.strerror}). Excel에서 열려 있다면 닫고,"
            " 아니라면 --out에 다른 위치를 지정하세요.",
            place=str(file),
        ) from None
