"""Bytes into text, for every file that people bring."""

from __future__ import annotations

from charset_normalizer import from_bytes

from .problems import InputError

# Left to choose among all encodings, the library takes short Korean files for Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]


def decode(data: bytes, *, place: str | None = None) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise InputError.of(
            "This is not a text file in UTF-8, UTF-16, cp949 or cp1252. Save it as UTF-8.",
            "UTF-8, UTF-16, cp949, cp1252 텍스트 파일이 아닙니다. UTF-8로 저장하세요.",
            place=place,
        )
    return str(match)
