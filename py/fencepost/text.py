"""Words for users, always in both languages."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal
from unicodedata import normalize

Lang = Literal["en", "ko"]
LANGS: tuple[Lang, ...] = ("en", "ko")
_SCALARS = (str, bool, type(None), int, float)


@dataclass(frozen=True)
class Text:
    en: str
    ko: str

    def __getitem__(self, lang: Lang) -> str:
        return self.ko if lang == "ko" else self.en

    @staticmethod
    def same(words: str) -> Text:
        return Text(words, words)

    @staticmethod
    def of(translations: Mapping[Any, str]) -> Text:
        """From one language or both; the one given stands in for the other."""
        en, ko = translations.get("en", ""), translations.get("ko", "")
        return Text(en or ko, ko or en)

    @staticmethod
    def join(parts: Iterable[Text | None], separator: str = " ") -> Text:
        present = [part for part in parts if part]
        return Text(*(separator.join(part[lang] for part in present) for lang in LANGS))


def jsonable(value: Any, lang: Lang | None = None) -> Any:
    """Dataclasses as plain data. A Text becomes one language, or {"en", "ko"} without `lang`."""
    if isinstance(value, _SCALARS):
        return value
    if lang and type(value) is Text:
        return value[lang]
    if names := getattr(value, "__dataclass_fields__", None):
        return {
            name: item if type(item := getattr(value, name)) in _SCALARS else jsonable(item, lang)
            for name in names
        }
    if type(value) is not tuple and isinstance(value, Mapping):
        return {key: jsonable(item, lang) for key, item in value.items()}
    return [jsonable(item, lang) for item in value]


def name_key(name: str) -> str:
    """Equal for "Task ID", "taskId" and "task_id"."""
    return re.sub(r"[\W_]+", "", normalize("NFKC", name).casefold())
