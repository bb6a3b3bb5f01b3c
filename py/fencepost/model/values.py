"""What a line of a case can give, as the judge holds it, and how it reads."""

from __future__ import annotations

import re
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .screen import Piece, Screen, printed_lines, screen_of, surely_asks, with_prompts

_COMBINING = re.compile("[\u0300-\u036f\u1100-\u11ff]")
"""Accents and Hangul parts, with which two different strings can look the same."""
_VARYING = (set, frozenset, OrderedDict)
_VARYING_SIGN = re.compile(r"\{(?!'\w*': |\d+: |\})|OrderedDict")
"""Found in the repr of whatever holds one of those, and in few others."""


@dataclass(frozen=True)
class Raises:
    types: tuple[str, ...]
    """The exception's class, then its bases."""
    message: str | None = None
    """In an expected one, None accepts any message, and `...` stands for any part of one."""
    first_argument: str = field(default="", compare=False)
    """Of one that was raised, if that is a string. It is mostly the message."""

    def __repr__(self) -> str:
        return f"raise {self.types[0]}" + (f"({self.argument})" if self.message else "")

    @property
    def argument(self) -> str:
        """As Python. A KeyError's message is that already."""
        return str(self.message) if "KeyError" in self.types else repr(self.message)


@dataclass(frozen=True)
class Output:
    """Printed text, and for a program how it ended and what else its screen showed."""

    text: str
    status: int = 0
    pieces: Screen = field(default=(), compare=False)
    """Empty if there is nothing but `text`. A printed prompt is still a printed piece here."""

    @cached_property
    def screen(self) -> Screen:
        return with_prompts(self.pieces or (Piece("printed", self.text),), surely_asks)

    @cached_property
    def lines(self) -> list[str]:
        """Those that are compared."""
        return printed_lines(self.screen)

    def __repr__(self) -> str:
        return "\n".join(self.lines)


@dataclass(frozen=True)
class OwnObject:
    """A value that is no number, text or container: a date, a generator, a learner's object."""

    kind: str
    content: Any = field(hash=False)
    text: str = field(compare=False)

    def __repr__(self) -> str:
        if self.text:
            return self.text
        if type(self.content) is dict:
            pairs = (f"{key}={show(item)}" for key, item in self.content.items())
            return f"{self.kind}({', '.join(pairs)})"
        return f"{self.kind}({show(self.content)})"


@dataclass(frozen=True)
class Placeholder:
    """Stands where there is no value. Its sign reads alike in every language."""

    name: str
    sign: str

    def __repr__(self) -> str:
        return self.sign


ANY = Placeholder("any", "...")
"""`...` in a known mistake's result: anything may stand here."""
MISSING = Placeholder("missing", "—")
NO_RESULT = Placeholder("no result", "—")
TOO_BIG = Placeholder("too big", "…")


class AnyOrder(list[Any]):
    """An expected list whose order does not count."""


def decode(encoded: Any) -> Any:
    """The reverse of `runner.values.encode`. Malformed input raises."""
    if type(encoded) is not list:
        if type(encoded) is dict:
            raise ValueError("untagged")
        return encoded
    tag = encoded[0]
    items = [decode(item) if type(item) in (list, dict) else item for item in encoded[1:]]
    if tag in ("list", "tuple"):
        return items if tag == "list" else tuple(items)
    if tag in ("dict", "ordered"):
        pairs = zip(map(_hashable, items[::2]), items[1::2], strict=True)
        return dict(pairs) if tag == "dict" else OrderedDict(pairs)
    if tag == "set":
        return set(map(_hashable, items))
    if tag == "object":
        return OwnObject(writable(items[0]), items[1], writable(items[2]))
    return output_of(*items) if tag == "output" else {"any": ANY, "big": TOO_BIG}[tag]


def output_of(text: str, status: int, marks: Any) -> Output:
    text = writable(text)
    return Output(text, int(status), screen_of(text, marks) if marks else ())


def writable(text: str) -> str:
    """Half of a surrogate pair cannot be written to a file."""
    return text.encode(errors="backslashreplace").decode()


def _hashable(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_hashable, value))
    return frozenset(value) if type(value) is set else value


def show(value: Any) -> str:
    """Like repr, but the same on every interpreter: a set's order is not."""
    kind = type(value)
    if kind in (set, frozenset) and value:
        return "{" + ", ".join(sorted(map(show, value))) + "}"
    text = repr(value)
    varies = _VARYING_SIGN.search(text) and any(type(part) in _VARYING for part in parts(value))
    if isinstance(value, dict) and (varies or kind is not dict):
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    if kind in (list, tuple, AnyOrder) and varies:
        items = ", ".join(map(show, value))
        return f"({items}{',' * (len(value) == 1)})" if kind is tuple else f"[{items}]"
    if text.isascii() or kind is Output:
        return text
    return _COMBINING.sub(lambda mark: ascii(mark[0])[1:-1], text)


def parts(value: Any) -> Iterator[Any]:
    """The value, and all that it holds at any depth."""
    yield value
    if isinstance(value, dict):
        value = [*value, *value.values()]
    elif type(value) is OwnObject:
        value = [value.content]
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from parts(item)


def holds(value: Any, placeholder: Placeholder) -> bool:
    return any(part is placeholder for part in parts(value))


def as_json(value: Any) -> Any:
    """How a result is written in JSON, which has no sets and only strings for keys."""
    if isinstance(value, dict):
        return {k if isinstance(k, str) else repr(k): as_json(item) for k, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(as_json, value), key=lambda item: (repr(type(item)), _order(item)))
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value


def _order(item: Any) -> Any:
    return item if isinstance(item, int | float | str) else repr(item)
