"""Text for a terminal: lined up, and with nothing in it that the terminal would act on."""

import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import zip_longest

_ACTIVE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spell out control characters, other than tab and newline. The result is legal in XML too."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return text if text.isprintable() else printable(text).replace("\n", "\\n").replace("\t", "\\t")


def width(text: str) -> int:
    """In columns. Not Rich's measure, as the Gradescope export runs without Rich."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(letter: str) -> int:
    # An accent, or the vowel or final consonant of decomposed Hangul, joins the letter before it.
    if unicodedata.category(letter) in ("Mn", "Me") or "\u1160" <= letter <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def aligned(rows: Iterable[Iterable[str]], widest: int = sys.maxsize) -> Iterator[str]:
    """A cell past `widest` sticks out. Rich's Table would take minutes over 100,000 rows."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    rooms = [min(max(map(width, column)), widest) for column in zip_longest(*cells, fillvalue="")]
    for row in cells:
        yield "  ".join(map(padded, row, rooms)).rstrip()


def shell_word(word: str) -> str:
    """For a command that the user may copy."""
    reads_better = "'" in word and not re.search(r'["$`\\!]', word)
    if os.name == "nt" or reads_better:
        return '"{}"'.format(word.replace('"', '\\"'))
    return shlex.quote(word)
