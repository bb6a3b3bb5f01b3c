"""Integers as people and spreadsheets write them. None passes through a float."""

from __future__ import annotations

import math
import re

from ..problems import Unfit
from .limits import MAX_DIGITS, MAX_EXPONENT, TOO_MANY_DIGITS
from .quoting import quoted, shortened
from .shapes import Integer

# Not NFKC, which would read 10² as 102.
_PLAIN = str.maketrans("０１２３４５６７８９，．＋－−\xa0\u2009\u202f’", "0123456789,.+--   '")
_DECIMAL = re.compile(r"([+-]?)([0-9]*)(?:\.([0-9]*))?(?:[eE]([+-]?[0-9]+))?")
_ONE_MARK = re.compile(r"[+-]?[1-9][0-9]{0,2}([,.])[0-9]{3}")
_GROUPED = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[,.]([0-9]+))?"
)
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+(?:[eE][+-]?[0-9]+)?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9]+(?:[.,]([0-9]+)[eE]\+?|[eE]\+)([0-9]{1,9})")


def integer_in_cell(written: str, separator: str) -> int:
    """The file's separator tells its locale: where a comma is the decimal mark, it is not one."""
    if written.isascii() and written.isdigit():
        return int(written)
    text = written.translate(_PLAIN)
    # 1.23E+15 does not show its last digits. A bare 1e6 is typed by a person, who means it.
    if (short := _SCIENTIFIC.fullmatch(text)) and len(short[1] or "") < int(short[2]):
        raise Unfit(
            f"{quoted(written)} may have been rounded by a spreadsheet. Write out every digit.",
            f"{quoted(written)}: 스프레드시트가 반올림한 값일 수 있습니다. 모든 자릿수를 적으세요.",
        )
    # A fraction is no integer, so in any file 1.000 is as likely to be a thousand as one.
    return exact_integer(_ungrouped(text, separator, dot_may_group=True), written)


def number_in_cell(written: str, separator: str) -> int | float:
    text = _ungrouped(written.translate(_PLAIN), separator, dot_may_group=separator == "\t")
    if not _DECIMAL.fullmatch(text) or not re.match(r"[+-]?\.?[0-9]", text):
        raise Unfit(
            f"{quoted(written)} is not a number. Write one such as 2 or 2.5.",
            f"{quoted(written)}: 수가 아닙니다. 2나 2.5처럼 적으세요.",
        )
    return exact_integer(text, written) if text.lstrip("+-").isdigit() else finite(text)


def _ungrouped(text: str, separator: str, *, dot_may_group: bool) -> str:
    if one := _ONE_MARK.fullmatch(text):
        mark = one[1]
        if separator == ";" or (mark == "." and dot_may_group):
            whole, fraction = text.replace(mark, ""), text.replace(",", ".").rstrip("0").rstrip(".")
            raise Unfit(
                f"{quoted(text)} is ambiguous: it may mean {whole} or {fraction}. Write it with no thousands separator.",
                f"{quoted(text)}: {whole}인지 {fraction}인지 알 수 없습니다. 천 단위 구분 기호 없이 적으세요.",
            )
        return text if mark == "." else text.replace(",", "")
    if grouped := _GROUPED.fullmatch(text):
        whole, mark, fraction = grouped.groups()
        return whole.replace(mark, "") + (f".{fraction}" if fraction else "")
    if separator != "," and _DECIMAL_COMMA.fullmatch(text):
        return text.replace(",", ".")
    return text


def exact_integer(numeral: str, written: str) -> int:
    """The integer that 4, 4.0 or 1e3 stands for."""
    match = _DECIMAL.fullmatch(numeral)
    sign, whole, fraction, exponent = match.groups("") if match else ("", "", "", "")
    if not whole + fraction:
        raise Unfit(
            f"{quoted(written)} is not an integer. Write it in digits alone, such as 1200.",
            f"{quoted(written)}: 정수가 아닙니다. 1200처럼 숫자만 적으세요.",
        )
    if len(whole) > MAX_DIGITS or len(exponent) > 9 or int(exponent or 0) > MAX_EXPONENT:
        raise Unfit(TOO_MANY_DIGITS.en, TOO_MANY_DIGITS.ko)
    digits = (whole + fraction).rstrip("0")
    zeros = len(whole) - len(digits) + int(exponent or 0)
    if digits and zeros < 0:
        raise Unfit(
            f"{shortened(written)} is not a whole number. Round it yourself, or use a smaller unit.",
            f"{shortened(written)}: 정수가 아닙니다. 직접 반올림하거나 더 작은 단위를 쓰세요.",
        )
    return int(sign + digits + "0" * zeros) if digits else 0


def finite(numeral: str) -> float:
    value = float(numeral)
    if not math.isfinite(value):
        raise Unfit(
            f"{shortened(numeral)} is not a finite number that can be read. Write an ordinary number.",
            f"{shortened(numeral)}: 읽을 수 있는 유한한 수가 아닙니다. 보통의 수를 적으세요.",
        )
    return value


def in_range(value: int, shape: Integer) -> int:
    if shape.minimum is not None and value < shape.minimum:
        shown = shortened(str(value))
        what = "negative" if value < 0 <= shape.minimum else "too small"
        raise Unfit(
            f"{shown} is {what}. Use {shape.minimum} or more.",
            f"{shown}: {'음수입니다' if what == 'negative' else '너무 작습니다'}. {shape.minimum} 이상의 정수를 쓰세요.",
        )
    if shape.maximum is not None and value > shape.maximum:
        shown = shortened(str(value))
        raise Unfit(
            f"{shown} is too large. Use {shape.maximum} or less.",
            f"{shown}: 너무 큽니다. {shape.maximum} 이하의 정수를 쓰세요.",
        )
    return value
