"""Bytes into text, for every file that people bring."""

from __future__ import annotations

from contextlib import suppress
from importlib.util import decode_source as decode_as_python

from .problems import InputError

# Left to choose among all encodings, the library takes short Korean files for Chinese. Of those
# that fit, the lowest rank wins: text is rarely valid UTF-8 by chance, but often valid UTF-16.
# euc_kr is the everyday part of cp949, which Western text seldom fits.
_RANKS = {
    "utf_8": 0,
    "utf_16": 0,
    "euc_kr": 1,
    "cp949": 2,
    "cp1252": 2,
    "utf_16_le": 3,
    "utf_16_be": 3,
}


def decode(data: bytes, *, place: str | None = None) -> str:
    from charset_normalizer import from_bytes  # slow to import, and Python files seldom need it

    matches = from_bytes(
        data,
        cp_isolation=list(_RANKS),
        threshold=2,  # code and tables look messy beside prose; only binary data is past this
        language_threshold=2,  # off: English headers and keywords say nothing of the rest
        preemptive_behaviour=False,  # a `coding:` line outlives saving in another encoding
        enable_fallback=False,
    )
    if not matches:
        raise InputError.of(
            "This is not a text file in UTF-8, UTF-16, cp949 or cp1252. Save it as UTF-8 text. If it is an Excel workbook (.xlsx), save it as CSV UTF-8.",
            "UTF-8, UTF-16, cp949, cp1252 텍스트 파일이 아닙니다. UTF-8 텍스트로 저장하세요. 엑셀 파일(.xlsx)이라면 CSV UTF-8로 저장하면 됩니다.",
            place=place,
        )
    return str(min(matches, key=lambda match: _RANKS[match.encoding]))


def decode_source(data: bytes, *, place: str | None = None) -> str:
    """A file that Python accepts is read as Python reads it, `coding:` line and all."""
    with suppress(SyntaxError, UnicodeError, LookupError):
        if b"\0" not in data:
            return decode_as_python(data)
    return decode(data, place=place)
