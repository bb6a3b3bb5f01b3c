"""The values that go beside a table: fields in the page, options on the command line."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ..problems import InputError
from ..text import Text, name_key
from .cells import cell_value
from .declared import field_shapes, option_name, option_usage
from .diagnostics import Diagnostics, Unfit
from .json_syntax import load
from .json_text import Checker
from .limits import require_readable
from .quoting import quoted
from .rows import find_header, read_sheet, records, split_lines
from .shapes import ListOf, Record, Shape


@dataclass(frozen=True)
class Options:
    typed: Mapping[str, str]
    """By field name."""
    command_line: bool
    table_columns: Collection[str]
    diagnostics: Diagnostics

    def given(self, name: str, shape: Shape) -> bool:
        return any(self.typed.get(field, "").strip() for field in field_shapes(name, shape))

    def value(self, name: str, shape: Shape, stated: Any = None) -> Any:
        """`stated` is what the JSON has. A record keeps those of its keys that no option gives."""
        if not self.given(name, shape):
            self.diagnostics.refuse(None, self._request(name, shape))
            return None
        if not isinstance(shape, Record):
            return self._field(name, shape)
        record = dict(stated or {})
        for key, part in shape.fields.items():
            if key not in record or self.given(f"{name}.{key}", part):
                record[key] = self._field(f"{name}.{key}", part)
        return record

    def _request(self, name: str, shape: Shape) -> Text:
        label = shape.label or Text.same(name)
        if self.command_line:
            usage = option_usage(name, shape)
            return Text(
                f"{label.en} not given. Add {usage}",
                f"{label.ko} 값이 필요합니다. 다음 옵션을 붙이세요: {usage}",
            )
        return Text(
            f"{label.en} not given. Fill in the fields under the data.",
            f"{label.ko} 값이 필요합니다. 데이터 아래의 입력란을 채우세요.",
        )

    def _field(self, field: str, shape: Shape) -> Any:
        name, _, key = field.partition(".")
        place = shape.label or Text.same(field)
        if self.command_line:
            place = Text.same(f"{option_name(name)} {key}".strip())
        text = self.typed.get(field, "").removeprefix("\ufeff")
        try:
            require_readable(text)
            if not isinstance(shape, ListOf):
                return cell_value(text, shape)
            if re.match(r'\s*\[\s*["\]]', text):
                return Checker(self.diagnostics).check(load(text), shape, (name,))
            return [cell_value(item, shape.item) for item in self._items(text, shape, place)]
        except Unfit as unfit:
            self.diagnostics.refuse(place, unfit.message)
        except InputError as error:
            for problem in error.problems:
                self.diagnostics.refuse(Text.join([place, problem.place], ", "), problem.message)
        return None

    def _items(self, text: str, shape: ListOf, place: Text) -> list[str]:
        lines = split_lines(text)
        table = find_header(lines, self.table_columns)
        if table and table.found == len(self.table_columns) > 1:
            raise Unfit(
                "This is the table itself, and the list is never taken from it. Give the list that was drawn up beforehand.",
                "목록이 아니라 표 자체입니다. 목록은 표에서 뽑지 않습니다. 미리 정해 둔 목록을 넣으세요.",
            )
        column = self._column(lines, shape, place)
        return [item for item in (_loose(lines) if column is None else column) if item.strip()]

    def _column(self, lines: list[str], shape: ListOf, place: Text) -> list[str] | None:
        """The items under a header, if there is one. Only the usual name may follow a title."""
        filled = [index for index, line in enumerate(lines) if name_key(line) not in ("", "sep")]
        if len(filled) < 2:
            return None
        for rank, name in enumerate(shape.headers):
            header = find_header(lines[: filled[0] + 1] if rank else lines, [name])
            if header:
                at = list(map(name_key, header.cells)).index(name_key(name))
                inner = Diagnostics()
                rows = read_sheet(lines, header, inner).rows
                inner.raise_problems()
                if any("".join(row[len(header.cells) :]).strip() for row in rows):
                    raise _several_on_a_line()
                heading = quoted(header.cells[at])
                self.diagnostics.note(
                    f"{place.en}: {heading} was read as the header.",
                    f"{place.ko}: {heading} 칸은 헤더로 읽었습니다.",
                )
                return [row[at] for row in rows if at < len(row)]
        return None


def _loose(lines: list[str]) -> list[str]:
    """Items on lines of their own, or with separators between them."""
    if re.match(r'"?sep=.', lines[0], re.IGNORECASE):
        lines = lines[1:]
    unquoted = re.sub(r'"[^"]*"', "", "".join(lines))
    separator = next((mark for mark in "\t,;" if mark in unquoted), ",")
    rows = []
    for _, cells in records(lines, separator, strict=True):
        if cells is None:
            raise Unfit(
                "A double quote is not closed, or has text right after it. Quote the whole item.",
                "큰따옴표가 닫히지 않았거나 닫은 뒤에 글자가 이어집니다. 항목 전체를 큰따옴표로 감싸세요.",
            )
        if filled := [cell for cell in cells if cell.strip()]:
            rows.append(filled)
    # The same number on every line may as well be a table of IDs and their descriptions.
    if len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1:
        raise _several_on_a_line()
    return [item for row in rows for item in row]


def _several_on_a_line() -> Unfit:
    return Unfit(
        "It is not clear which cells are the items. Write one on each line, in double quotes if it holds a comma, or give every column a header.",
        "어느 칸이 항목인지 알 수 없습니다. 한 줄에 하나씩 적거나(쉼표가 든 항목은 큰따옴표로 감쌉니다) 열마다 헤더를 붙이세요.",
    )
