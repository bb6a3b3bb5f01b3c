"""One cell, field or option as a value."""

from __future__ import annotations

from typing import Any
from unicodedata import normalize

from ..problems import Unfit
from .numerals import in_range, integer_in_cell, number_in_cell
from .quoting import quoted
from .shapes import Anything, Boolean, Choice, Integer, Number, Shape, String

_TRUTH = {"true": True, "false": False}


def tidy(cell: str) -> str:
    """Without outer spaces, and with Hangul composed, which macOS may save letter by letter."""
    if cell.isascii():
        return cell.strip()
    return normalize("NFC", cell.strip().strip("\u200b\ufeff").strip())


def cell_value(cell: str, shape: Shape, separator: str = ",") -> Any:
    text = tidy(cell)
    if isinstance(shape, (String, Anything)):
        return text
    if not text:
        raise Unfit("The value is missing. Fill it in.", "값이 비어 있습니다. 값을 채우세요.")
    if isinstance(shape, Integer):
        return in_range(integer_in_cell(text, separator), shape)
    if isinstance(shape, Number):
        return number_in_cell(text, separator)
    if isinstance(shape, Boolean):
        return _TRUTH[cell_value(text, Choice(tuple(_TRUTH)))]
    assert isinstance(shape, Choice)
    folded = normalize("NFKC", text).casefold()
    alike = (word for word in shape.words if word.casefold() == folded)
    return chosen(text if text in shape.words else next(alike, text), shape)


def chosen(word: str, shape: Choice) -> str:
    if word not in shape.words:
        words = ", ".join(shape.words)
        raise Unfit(
            f"{quoted(word)} is not allowed here. Use one of {words}.",
            f"{quoted(word)}: 쓸 수 없는 값입니다. {words} 중 하나를 쓰세요.",
        )
    return word


def cell_text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
