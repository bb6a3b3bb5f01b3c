"""Where something stands in the user's data, in words and as a line that the page can go to."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..text import Text


@dataclass(frozen=True)
class Place(Text):
    line: int
    column: int = 1
    row: int | None = None
    """As a spreadsheet numbers it, which is less than the line after a quoted line break."""
    field: str = ""
    """The field that holds the line; none for the data itself."""

    def in_column(self, name: str) -> Place:
        return replace(self, en=f"{self.en}, {name}", ko=f"{self.ko}, {name}")


def row_place(row: int, line: int) -> Place:
    if row == line:
        return Place(f"row {row}", f"{row}행", line, row=row)
    return Place(f"row {row} (line {line})", f"{row}행({line}번째 줄)", line, row=row)


def line_place(line: int) -> Place:
    return Place(f"line {line}", f"{line}번째 줄", line)


def text_place(line: int, column: int) -> Place:
    return Place(f"line {line}, column {column}", f"{line}행 {column}열", line, column)


def field_place(field: str, label: Text, inside: Text | None) -> Text:
    words = Text.join([label, inside], ", ")
    if isinstance(inside, Place):
        return replace(inside, en=words.en, ko=words.ko, field=field)
    return words
