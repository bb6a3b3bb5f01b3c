"""What a site holds in place of a secret reference: inputs, and what the reference did on each."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .snippet import Snippet, call_snippet, parse_snippet

_JSON = "="
"""Starts the name of JSON arguments, as it starts no Python."""


class Recorded(NamedTuple):
    reply: str
    steps: int
    line: str = ""
    """What a program prints for this result, where one will do."""


@dataclass(frozen=True)
class Stock:
    results: Mapping[str, Recorded]
    """By the input's name."""
    turns: Sequence[int | None]
    """For each turn of the generator, the position of its input in `results`."""
    are_derived: bool
    """If not, generator.py made them."""

    def result(self, snippet: Snippet) -> Recorded | None:
        return self.results.get(name_of(snippet))


def name_of(snippet: Snippet) -> str:
    return snippet.code if snippet.args is None else _JSON + snippet.key


def snippet_named(name: str, function: str, parameters: Sequence[str]) -> Snippet:
    if not name.startswith(_JSON):
        return parse_snippet(name)
    values = json.loads(name.removeprefix(_JSON))
    return call_snippet(function, dict(zip(parameters, values, strict=True)))
