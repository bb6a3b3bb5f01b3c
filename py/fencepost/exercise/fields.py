"""Reads an author's tables field by field, collecting every problem with its place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from ..problems import Problem
from ..text import LANGS, Text

FORMAT = 1
T = TypeVar("T")

_KINDS = {
    str: Text("text in quotes", "따옴표로 감싼 글"),
    int: Text("a whole number", "정수"),
    bool: Text("true or false", "true 또는 false"),
    list: Text("a list", "목록"),
    dict: Text("a table of names and values", "이름과 값의 표"),
}


class Untranslated(Problem):
    """`check` reports it. It breaks nothing, as the other language stands in."""


class Fields:
    def __init__(self, table: dict[str, Any], place: str, problems: list[Problem]) -> None:
        self.table, self.place, self._problems = table, place, problems

    def at_line(self, number: int) -> Fields:
        return Fields({}, f"{self.place}:{number}", self._problems)

    def complain(self, en: str, ko: str) -> None:
        self._problems.append(Problem(Text.same(self.place), Text(en, ko)))

    def only(self, *keys: str) -> None:
        known = ", ".join(keys)
        for key in self.table:
            if key not in keys:
                self.complain(
                    f"`{key}` is not a field here. Use: {known}.",
                    f"`{key}` 항목은 여기에 쓸 수 없습니다. 쓸 수 있는 항목: {known}.",
                )

    def get(self, key: str, default: T, *, required: bool = False) -> T:
        """The value, which must have the default's type."""
        value: T = self.table.get(key, default)
        kind = _KINDS[type(default)]
        if type(value) is not type(default):
            self.complain(f"`{key}` must be {kind.en}.", f"`{key}`의 값을 고치세요: {kind.ko}.")
            return default
        if required and (key not in self.table or value == ""):
            self.complain(f"Add `{key}`: {kind.en}.", f"`{key}` 항목을 넣으세요: {kind.ko}.")
        return value

    def choice(self, key: str, choices: Sequence[str], *, required: bool = False) -> str:
        value = self.get(key, "", required=required)
        if value and choices and value not in choices:
            known = ", ".join(choices)
            self.complain(
                f"`{key}` is `{value}`; use one of: {known}.",
                f"`{key}`의 값 `{value}` 대신 다음 중 하나를 쓰세요: {known}.",
            )
        return value

    def names(self, key: str) -> tuple[str, ...]:
        items: list[Any] = self.get(key, [])
        if all(isinstance(item, str) for item in items):
            return tuple(items)
        self.complain(
            f"Put each item of `{key}` in quotes.", f"`{key}`의 각 값을 따옴표로 감싸세요."
        )
        return ()

    def text(self, key: str, langs: Sequence[str]) -> Text | None:
        """One string for all languages, or a translation for each of the lesson's `langs`."""
        value = self.table.get(key)
        if value is None or isinstance(value, str):
            return Text.same(value) if value else None
        translations = Fields(self.get(key, {}), f"{self.place}, {key}", self._problems)
        translations.only(*LANGS)
        given: dict[str, str] = {lang: translations.get(lang, "") for lang in LANGS}
        for name in (f"{key}.{lang}" for lang in langs if not given[lang]):
            message = Text(f"Add the translation `{name}`.", f"`{name}` 번역을 넣으세요.")
            self._problems.append(Untranslated(Text.same(self.place), message))
        return Text.of(given) if any(given.values()) else None

    def each(self, key: str, name_key: str) -> Iterator[Fields]:
        """The tables in a list, each placed by its name or else its number."""
        if isinstance(self.table.get(key), dict) and ".toml" in self.place:
            self.complain(
                f"Head each `{key}` with double brackets, `[[…]]`.",
                f"`{key}`마다 머리글을 `[[…]]`처럼 대괄호 두 겹으로 쓰세요.",
            )
            return
        items: list[Any] = self.get(key, [])
        for number, item in enumerate(items, 1):
            if isinstance(item, dict):
                name = f" ({item[name_key]})" if name_key in item else ""
                yield Fields(item, f"{self.place}, {key} #{number}{name}", self._problems)
            else:
                kind = _KINDS[dict]
                self.complain(
                    f"Item {number} of `{key}` must be {kind.en}.",
                    f"`{key}`의 {number}번째 값을 고치세요: {kind.ko}.",
                )

    def check_format(self) -> None:
        version = self.get("format", FORMAT, required=True)
        if version != FORMAT:
            self.complain(
                f"This file has format {version}, and this Fencepost reads format {FORMAT}. Upgrade Fencepost.",
                f"이 파일의 형식은 {version}인데 이 Fencepost는 형식 {FORMAT}만 읽습니다. Fencepost를 업그레이드하세요.",
            )
