"""What a program's screen shows, and which of its printed text is a prompt."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

KINDS = ("printed", "prompt", "typed", "error")
_LAST_LINE = re.compile(r"^.+\n?\Z", re.MULTILINE)
_ASKS = (":", "?", ">", "：", "？")


@dataclass(frozen=True)
class Piece:
    kind: str
    """One of KINDS. An "error" is what went to standard error."""
    text: str


Screen = tuple[Piece, ...]
IsPrompt = Callable[[str, Sequence[Piece]], bool]
"""Whether text that was printed just before a read is its prompt, given the screen before it."""


def screen_of(printed: str, marks: Sequence[Sequence[object]]) -> Screen:
    """`marks` are as the runner's streams give them. Malformed ones raise."""
    data, start, pieces = printed.encode(), 0, []
    for offset, kind, text in marks:
        if kind not in KINDS or type(offset) is not int or type(text) is not str:
            raise ValueError(kind)
        if offset > start:
            pieces.append(Piece("printed", data[start:offset].decode(errors="ignore")))
        pieces.append(Piece(str(kind), text.encode(errors="backslashreplace").decode()))
        start = max(start, offset)
    rest = data[start:].decode(errors="ignore")
    return (*pieces, Piece("printed", rest)) if rest else tuple(pieces)


def with_prompts(screen: Screen, is_prompt: IsPrompt) -> Screen:
    """Looks at the unfinished line before each read, or the whole line before a bare `input()`."""
    pieces: list[Piece] = []
    for piece in screen:
        reads = piece.kind in ("prompt", "typed")
        if reads and pieces and pieces[-1].kind == "printed":
            last = _LAST_LINE.search(pieces[-1].text)
            has_its_own = last and last[0].endswith("\n") and piece.kind == "prompt"
            if last and not has_its_own and is_prompt(last[0], pieces):
                before = last.string[: last.start()]
                pieces[-1:] = [Piece("printed", before), Piece("prompt", last[0])]
        pieces.append(piece)
    return tuple(piece for piece in pieces if piece.text)


def surely_asks(text: str, before: Sequence[Piece]) -> bool:
    """It ends as a question does, or it is the unfinished line before the first read."""
    if text.rstrip().endswith(_ASKS):
        return True
    first = next((piece for piece in before if piece.kind in ("prompt", "typed")), None)
    return not text.endswith("\n") and first in (None, Piece("prompt", text))


def may_ask(text: str, before: Sequence[Piece]) -> bool:
    """Also words with no number, if a whole line was the first read's prompt too."""
    first = next((piece for piece in before if piece.kind in ("prompt", "typed")), None)
    like_the_first = first is None or (first.kind == "prompt" and first.text.endswith("\n"))
    is_words = not re.search(r"\d", text) and (like_the_first or not text.endswith("\n"))
    return is_words or surely_asks(text, before)


def printed_lines(screen: Screen) -> list[str]:
    """Spaces at the ends of lines, and empty lines at the end, do not count."""
    text = "".join(piece.text for piece in screen if piece.kind == "printed").rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []
