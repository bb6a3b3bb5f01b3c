"""Strict JSON, checked against a shape, with every problem at its path."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..problems import Unfit
from ..text import Text
from .cells import chosen
from .diagnostics import Diagnostics
from .document import Numeral, Path, Repeating, place_of
from .json_syntax import load
from .limits import require_rows
from .numerals import exact_integer, finite, in_range
from .quoting import misspelling, quoted, shortened
from .shapes import (
    Anything,
    Boolean,
    Choice,
    CsvText,
    Integer,
    ListOf,
    Number,
    Record,
    Shape,
    String,
    Table,
)

_STRING = Text('a string in double quotes ("" for none)', '큰따옴표로 감싼 문자열(없으면 "")')
_LIST = Text("a list, [ … ]", "리스트 [ … ]")
_WANTED = {
    Integer: Text("an integer, with no quotes", "따옴표 없는 정수"),
    Number: Text("a number, with no quotes", "따옴표 없는 수"),
    Boolean: Text("true or false", "true 또는 false"),
    String: _STRING,
    Choice: _STRING,
    CsvText: Text("the CSV as one string", "CSV 전체를 담은 문자열"),
    ListOf: _LIST,
    Table: _LIST,
    Record: Text("an object, { … }", "객체 { … }"),
}


def parse(text: str) -> Any:
    """Plain values. Raises InputError for bad syntax, repeated keys, NaN and excess."""
    checker = Checker(Diagnostics())
    value = checker.check(load(text).value, Anything(), ())
    checker.diagnostics.raise_problems()
    return value


@dataclass(frozen=True)
class Checker:
    diagnostics: Diagnostics
    place: Callable[[Path], Text | None] = place_of
    ignored: dict[str, Path] = field(default_factory=dict)
    """Keys that no shape asks for, each with the path where it first occurs."""

    def check(self, value: Any, shape: Shape, path: Path) -> Any:
        """The value as the function takes it, with its keys in the order given."""
        try:
            return self._fitted(value, shape, path)
        except Unfit as unfit:
            self.diagnostics.refuse(self.place(path), unfit.message)
            return None

    def _fitted(self, value: Any, shape: Shape, path: Path) -> Any:
        match shape:
            case Integer() if type(value) is int:
                return in_range(value, shape)
            case String() | CsvText() if isinstance(value, str):
                return value
            case Record() if isinstance(value, dict):
                return self._record(value, shape.fields, path)
            case Integer() if isinstance(value, Numeral):
                return in_range(exact_integer(value.text, value.text), shape)
            case Choice() if isinstance(value, str):
                return chosen(value, shape)
            case Boolean() if isinstance(value, bool):
                return value
            case ListOf() if isinstance(value, list):
                return self._list(value, shape.item, path)
            case Table() if isinstance(value, list):
                return self._list(value, Record(shape.columns), path)
            case Number() if type(value) in (int, float, Numeral):
                return self._anything(value, path)
            case Anything():
                return self._anything(value, path)
        wanted, found = _WANTED[type(shape)], _described(value)
        raise Unfit(
            f"Found {found.en}. Write {wanted.en}.",
            f"값의 형식이 맞지 않습니다({found.ko}). {wanted.ko} 형식으로 적으세요.",
        )

    def _anything(self, value: Any, path: Path) -> Any:
        if isinstance(value, dict):
            return self._record(value, dict.fromkeys(value, Anything()), path)
        if isinstance(value, list):
            return self._list(value, Anything(), path)
        return finite(value.text) if isinstance(value, Numeral) else value

    def _list(self, items: list[Any], shape: Shape, path: Path) -> list[Any]:
        require_rows(len(items))
        return [self.check(item, shape, (*path, index)) for index, item in enumerate(items)]

    def _record(
        self, given: dict[str, Any], fields: Mapping[str, Shape], path: Path
    ) -> dict[str, Any]:
        if isinstance(given, Repeating):
            for key in given.repeated:
                twice = Text(
                    "This key occurs twice. Keep one.", "키가 중복됩니다. 하나만 남기세요."
                )
                self.diagnostics.refuse(self.place((*path, key)), twice)
        if given.keys() != fields.keys():
            self._compare_keys(given, fields, path)
        return {
            key: self.check(value, fields[key], (*path, key))
            for key, value in given.items()
            if key in fields
        }

    def _compare_keys(self, given: dict[str, Any], fields: Mapping[str, Shape], path: Path) -> None:
        others = [key for key in given if key not in fields]
        for key in others:
            self.ignored.setdefault(key, (*path, key))
        for key in fields:
            if key not in given:
                missing = Text(f'The key "{key}" is missing.', f'"{key}" 키가 없습니다.')
                advice = misspelling(key, others) or Text("Add it.", "키를 추가하세요.")
                self.diagnostics.refuse(self.place((*path, key)), Text.join([missing, advice]))


def _described(value: Any) -> Text:
    if isinstance(value, dict):
        return Text("an object", "객체")
    if isinstance(value, list):
        return Text("a list", "리스트")
    if isinstance(value, str):
        return Text(f"the string {quoted(value)}", f"문자열 {quoted(value)}")
    if isinstance(value, bool):
        return Text(f"the boolean {json.dumps(value)}", f"불리언 {json.dumps(value)}")
    return Text.same(shortened(value.text if isinstance(value, Numeral) else json.dumps(value)))
