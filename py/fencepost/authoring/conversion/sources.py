"""The teacher's files."""

from __future__ import annotations

import ast
import warnings
from pathlib import Path

from ...decoding import decode
from ...exercise.folder import MAX_FILE_BYTES
from ...problems import InputError


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 10**6} MB"
        raise InputError.of(f"Keep it under {limit}.", f"{limit} 이하로 줄이세요.", place=str(path))
    return decode(data, place=str(path)).replace("\r\n", "\n").replace("\r", "\n")


def parse(source: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about escapes such as "\d", which Python accepts
        return ast.parse(source)


def parse_file(path: Path) -> ast.Module:
    try:
        return parse(read_text(path))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason, line = getattr(error, "msg", error), getattr(error, "lineno", None) or 1
        raise InputError.of(
            f"Python cannot read this: {reason}. Correct it.",
            f"파이썬이 읽을 수 없습니다: {reason}. 고치세요.",
            place=f"{path}:{line}",
        ) from None
