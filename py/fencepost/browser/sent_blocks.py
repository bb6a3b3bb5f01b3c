"""A view's blocks as the page gets them: only as much of a long one as it can draw."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..blocks import Block, Chart, Grid, GridRow, Mark, Rates, Row, Series, Table
from ..intake.place import Place
from ..text import Text, jsonable

WINDOW = 50
MAX_MARKS = 60
MAX_POINTS = 240


def sent(block: Block, starts: Mapping[str, int]) -> Any:
    """`starts` holds, by a table's English title, the row at which the page has it open."""
    if isinstance(block, Table | Grid):
        start = starts.get(block.title.en, 0)
        head = {"kind": block.kind, "title": block.title, "columns": block.columns}
        return jsonable(head) | {
            "window": window(block, start * (start < len(block.rows) > WINDOW))
        }
    if isinstance(block, Rates):
        rates = [jsonable(rate) | {"percent": rate.percent} for rate in block.rates]
        return {"kind": block.kind, "rates": rates}
    return _scaled(block) if isinstance(block, Chart) else jsonable(block)


def window(table: Table | Grid, start: int = 0, number: int | None = None) -> dict[str, Any]:
    """The rows from the index `start`, or from the one that shows `number`."""
    rows: Sequence[Row | GridRow] = table.rows
    last = _file_row(rows[-1]) if len(rows) > WINDOW else 0
    if number is not None:
        start = bisect_left(rows, number, key=_file_row) if last else number - 1
    start = max(0, min(start, len(rows) - 1))
    shown = rows[start : start + WINDOW]
    return {
        "rows": [jsonable(_capped(row) if isinstance(row, GridRow) else row) for row in shown],
        "start": start,
        "size": WINDOW,
        "total": len(rows),
        "by_file_row": bool(last),
        "first": (_file_row(shown[0]) or 1) if last else start + 1,
        "last": last or len(rows),
    }


def _file_row(row: Row | GridRow) -> int:
    """Its number in the user's file, by which errors name it too, or 0."""
    cells = row.cells if isinstance(row, Row) else ()
    return next((cell.row or 0 for cell in cells if isinstance(cell, Place)), 0)


def _capped(row: GridRow) -> GridRow:
    if len(row.marks) <= MAX_MARKS:
        return row
    more = len(row.marks) - MAX_MARKS + 1
    rest = Mark(Text(f"and {more:,} more", f"외 {more:,}개"), "muted")
    return replace(row, marks=[*row.marks[: MAX_MARKS - 1], rest])


def _scaled(chart: Chart) -> dict[str, Any]:
    """Scaled here, as JavaScript's numbers could not hold the values."""
    ends = (len(series.values) - (series.refused is None) for series in chart.series)
    steps = max([chart.stop or 0, *ends])
    return {
        "kind": chart.kind,
        "title": jsonable(chart.title),
        "steps": steps,
        "stop": None if chart.stop is None else chart.stop / (steps or 1),
        "stop_step": chart.stop,
        "series": [_scaled_series(series, steps or 1) for series in chart.series],
    }


def _scaled_series(series: Series, steps: int) -> dict[str, Any]:
    values, limit, refused = list(series.values), series.limit, series.refused
    levels = [0, *values, limit or 0, refused or 0]
    low = min(levels)
    span = max(levels) - low or 1

    def point(step: int, value: int) -> list[float]:
        return [round(step / steps, 5), round((value - low) / span, 5)]

    return {
        "name": jsonable(series.name),
        "points": [point(step, values[step]) for step in _thinned(values)],
        "limit": None if limit is None else point(0, limit)[1],
        "refused": None if refused is None else point(len(values), refused),
        "final_text": str(values[-1]) if values else "",
        "limit_text": "" if limit is None else str(limit),
        "refused_text": "" if refused is None else str(refused),
    }


def _thinned(values: Sequence[int]) -> Sequence[int]:
    """Which steps to draw: both ends, and the lowest and highest of each stretch."""
    if len(values) <= MAX_POINTS:
        return range(len(values))
    size = -(-len(values) // (MAX_POINTS // 2 - 1))
    kept = {0, len(values) - 1}
    for start in range(0, len(values), size):
        stretch = values[start : start + size]
        kept |= {start + stretch.index(min(stretch)), start + stretch.index(max(stretch))}
    return sorted(kept)
