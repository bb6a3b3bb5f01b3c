"""Feedback as plain text, safe for a terminal, XML or a gradebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..feedback.sections import Columns, Hints, Paragraph, Part, Section, Values
from ..model.report import Span
from ..terminal import aligned, padded, printable, width

_LONGEST_UNDERLINED = 100


def plain(sections: Iterable[Section], lead: str = "") -> str:
    blocks = [printable(lead)] if lead else []
    for section in sections:
        indent = "  " if section.title else ""
        parts = ["\n".join(indent + line for line in _lines(part)) for part in section.parts]
        blocks.append("\n".join(filter(None, [printable(section.title), "\n\n".join(parts)])))
    return "\n\n".join(blocks)


def _lines(part: Part) -> Iterator[str]:
    match part:
        case Paragraph(text):
            yield from printable(text).split("\n")
        case Hints(hints):
            yield from (f"{number}. {printable(hint)}" for number, hint in enumerate(hints, 1))
        case Columns(header, rows, marked):
            for index, line in enumerate(aligned([header, *rows]), -1):
                yield line if marked is None else f"{'>' if index == marked else ' '} {line}"
        case Values(rows):
            room = max(width(label) for label, _ in rows) + 2
            for label, spans in rows:
                for index, line in enumerate(_value(spans)):
                    yield padded("" if index else label, room) + line


def _value(spans: Sequence[Span]) -> list[str]:
    """With carets under the parts that differ, where the line is short enough to keep them aligned."""
    lines = printable("".join(span.text for span in spans)).split("\n")
    carets = "".join(" ^"[span.differs] * width(printable(span.text)) for span in spans)
    if len(lines) == 1 and len(carets) <= _LONGEST_UNDERLINED and len(set(carets)) == 2:
        lines.append(carets.rstrip())
    return lines
