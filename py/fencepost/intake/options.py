"""The values that go beside a table: fields in the page, options on the command line."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from ..problems import InputError, Unfit
from ..text import Text
from .cells import cell_value
from .declared import field_shapes, option_name, option_usage
from .diagnostics import Diagnostics
from .forms import unwrapped
from .limits import require_readable
from .lists import read_list
from .place import field_place
from .shapes import ListOf, Record, Shape


@dataclass(frozen=True)
class Options:
    typed: Mapping[str, str]
    """By field name."""
    command_line: bool
    data: str
    table_columns: Collection[str]
    diagnostics: Diagnostics

    def given(self, name: str, shape: Shape) -> bool:
        return any(self.typed.get(field, "").strip() for field in field_shapes(name, shape))

    def value(self, name: str, shape: Shape, stated: Any = None) -> Any:
        """`stated` is what the data has. A record keeps those of its keys that no option gives."""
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
        label = shape.label or Text.same(field)
        if self.command_line:
            label = Text.same(f"{option_name(name)} {key}".strip())
        text, found, value = unwrapped(self.typed.get(field, "")), Diagnostics(), None
        try:
            require_readable(text)
            if isinstance(shape, ListOf):
                value = read_list(text, name, shape, self.data, self.table_columns, found)
            else:
                value = cell_value(text, shape)
            found.raise_problems()
        except Unfit as unfit:
            self.diagnostics.refuse(label, unfit.message)
        except InputError as error:
            for problem in error.problems:
                self.diagnostics.refuse(field_place(field, label, problem.place), problem.message)
        for note in found.notes:
            self.diagnostics.note(f"{label.en}: {note.en}", f"{label.ko}: {note.ko}")
        return value
