"""Files that are opened in the data pane."""

from __future__ import annotations

import sys
from pathlib import Path

from ..intake.read import sheet_test
from ..intake.table_file import file_text
from ..model.exercise import Exercise

_LIBRARY = Path("/workbooks.zip")


def add_library(zipped: bytes) -> None:
    """The workbook library, which the page fetches when the first workbook is opened."""
    if str(_LIBRARY) not in sys.path:
        _LIBRARY.write_bytes(zipped)
        sys.path.append(str(_LIBRARY))


def opened_text(exercise: Exercise, field: str, data: bytes) -> str:
    return file_text(data, suits=sheet_test(exercise, field))
