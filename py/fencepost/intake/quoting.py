"""The user's own words inside a message: short, and with nothing invisible."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from ..text import Text

CURLY_QUOTES = Text(
    "Replace the curly quotes with straight ones.", "둥근 따옴표를 곧은 따옴표로 바꾸세요."
)


def shortened(text: str, width: int = 40) -> str:
    text = text if len(text) <= width else f"{text[:width]}…"
    return text if text.isprintable() else repr(text)[1:-1]


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def listed(names: Iterable[str], most: int = 8) -> str:
    shown = [shortened(name) for name in islice(names, most + 1)]
    return ", ".join(shown if len(shown) <= most else [*shown[:most], "…"])


def misspelling(wanted: str, present: Iterable[str]) -> Text | None:
    """Advice, if one of the names that are there looks like the one that is not."""
    from difflib import get_close_matches

    spellings = {name[:80].casefold(): name for name in islice(present, 100)}
    for close in get_close_matches(wanted.casefold(), spellings, n=1):
        found = quoted(spellings[close])
        return Text(
            f"If {found} stands for it, rename that to {wanted}.",
            f"{found} 대신 {wanted} 이름을 써야 하는지 확인하세요.",
        )
    return None
