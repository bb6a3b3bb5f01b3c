"""The data pane's side in Python. The page gets only as much of a long result as it can draw."""

from __future__ import annotations

import gc
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..blocks import Block, Chart, Grid, GridRow, Mark, Note, Series, Table
from ..intake.read import read, uses_fields
from ..intake.reference_view import show
from ..model.exercise import Exercise
from ..model.snippet import Args
from ..problems import InputError
from ..text import Text, jsonable

FIRST_ROWS = 50
MAX_MARKS = 60
MAX_POINTS = 240


class DataPane:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._blocks: list[Block] = []
        self.args: Args | None = None
        """None unless the last read was understood, so that stale data is never run."""

    def read(self, text: str, options: Mapping[str, str]) -> dict[str, Any]:
        gc.disable()  # a long table makes many objects and no cycles; collecting only costs time
        try:
            return self._read(text, options)
        finally:
            gc.enable()

    def _read(self, text: str, options: Mapping[str, str]) -> dict[str, Any]:
        self.args, self._blocks = None, []
        reply = {"blocks": [], "uses_fields": uses_fields(self._exercise, text), "problems": []}
        try:
            intake = read(self._exercise, text, options)
            view = show(self._exercise, intake.args, intake.places)
        except InputError as error:
            return reply | {"problems": jsonable(error.problems)}
        title = Text("How the data was read", "이렇게 읽었습니다")
        notes = [Note(title, Text.join(intake.notes))] if intake.notes else []
        self.args, self._blocks = intake.args, [*view.blocks, *notes, intake.preview]
        return reply | {"blocks": [self._sent(index) for index in range(len(self._blocks))]}

    def rows(self, block: int, start: int, count: int) -> list[Any]:
        """Empty when the data has changed since the page asked, and there is no such block."""
        chosen = self._blocks[block] if block < len(self._blocks) else None
        if not isinstance(chosen, Table | Grid):
            return []
        window = chosen.rows[max(start, 0) : start + count]
        return [jsonable(_capped(row) if isinstance(row, GridRow) else row) for row in window]

    def _sent(self, index: int) -> Any:
        block = self._blocks[index]
        if isinstance(block, Table | Grid):
            window = {"total": len(block.rows), "rows": self.rows(index, 0, FIRST_ROWS)}
            return jsonable(vars(block) | {"kind": block.kind, "rows": ()}) | window
        return _scaled(block) if isinstance(block, Chart) else jsonable(block)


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
    values, limit, refused = series.values, series.limit, series.refused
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
