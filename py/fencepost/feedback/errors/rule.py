"""One row of the tables: when it fits, and what it says."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import Template

from ...judge.display import cut
from ...text import LANGS, Lang, Text
from .failure import Failure

Facts = Mapping[str, str | Text]
"""What fills the `$names` of a rule's words."""
Look = Callable[[Failure, Mapping[str, str]], Facts | None]
"""Finds further facts, from what the patterns caught. None means that the rule does not fit."""

_TYPES = {
    "str": Text("text (`str`)", "문자열(`str`)"),
    "int": Text("a whole number (`int`)", "정수(`int`)"),
    "float": Text("a decimal number (`float`)", "실수(`float`)"),
    "bool": Text("a truth value (`bool`)", "참·거짓 값(`bool`)"),
    "list": Text("a list", "리스트"),
    "tuple": Text("a tuple", "튜플"),
    "dict": Text("a dictionary", "딕셔너리"),
    "set": Text("a set", "집합"),
    "string": Text("text", "문자열"),
    "NoneType": Text.same("`None`"),
}


@dataclass(frozen=True)
class ErrorRule:
    """The named groups of its patterns are facts. One named `type…` is put into words."""

    said: str
    """Matches the start of Python's message. At run time, that begins with the exception's name."""
    en: str
    ko: str
    line: str = ""
    """Is in the failing line. `$name` stands for a group of `said`."""
    start: str = ""
    """Matches the start of the failing line, which starts a statement."""
    nest: str = ""
    """Is in `Failure.nest`."""
    look: Look | None = None
    kind: str = "exception"

    def explain(self, failure: Failure) -> Text | None:
        caught = self._caught(failure)
        if caught is None:
            return None
        seen = self.look(failure, caught) if self.look else {}
        if seen is None:
            return None
        facts = {**caught, **seen}
        return Text(*(self._words(facts, lang) for lang in LANGS))

    def _caught(self, failure: Failure) -> dict[str, str] | None:
        said = re.match(self.said, failure.said, re.DOTALL)
        if not said or (self.start and failure.line.continues):
            return None
        caught = said.groupdict("")
        start = self.start and f"^(?:{self.start})"
        places = (
            (self.line, failure.line.text),
            (start, failure.line.text),
            (self.nest, failure.nest),
        )
        for pattern, text in places:
            escaped = {name: re.escape(value) for name, value in caught.items()}
            found = re.search(Template(pattern).safe_substitute(escaped), text)
            if not found:
                return None
            caught |= found.groupdict("")
        return caught

    def _words(self, facts: Facts, lang: Lang) -> str:
        worded = {name: _worded(name, fact)[lang] for name, fact in facts.items()}
        words = Template(self.ko if lang == "ko" else self.en).substitute(worded).strip()
        return words[0].upper() + words[1:]


def _worded(name: str, fact: str | Text) -> Text:
    if isinstance(fact, Text):
        return fact
    if name.startswith("type"):
        return _TYPES.get(fact) or Text(f"a value of type `{fact}`", f"`{fact}` 값")
    return Text.same(cut(fact, 80))
