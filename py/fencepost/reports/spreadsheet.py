"""CSV that a spreadsheet opens safely."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from ..terminal import printable

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")


def write_rows(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """With the byte-order mark that Excel needs to read UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    yield "\ufeff" + buffer.getvalue()


def inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula."""
    return "'" * bool(_FORMULA.match(text)) + printable(text)
