"""Draws what `blocks.py` describes as plain text, safe for a terminal, XML or a gradebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from . import blocks
from .blocks import Block, Part, Span, Topic, worded
from .terminal import aligned, padded, printable, width
from .text import Lang, Text

_TYPED = Text("typed", "입력")
_LONGEST_UNDERLINED = 100
_PRINTED_LINES = 10
_WIDEST_CELL = 40
"""A longer cell sticks out, so that it does not widen every row."""


def plain(topics: Iterable[Topic], lang: Lang, lead: str = "") -> str:
    drawn = ["\n".join(block_lines(topic, lang)) for topic in topics]
    return "\n\n".join(filter(None, [printable(lead), *drawn]))


def block_lines(block: Block | Part, lang: Lang) -> Iterator[str]:
    """A chart has none, as its figures are in the steps. Nor has what only a page can do."""
    for text in _texts(block, lang):
        yield from printable(text).split("\n")


def _texts(block: Block | Part, lang: Lang) -> Iterator[str]:
    match block:
        case blocks.Line(text):
            yield text
        case blocks.Note(title, note):
            yield f"{title[lang]}. {note[lang]}"
        case blocks.Sentence() | blocks.LessonLink():
            yield block.written[lang]
        case blocks.Detail(title, text):
            yield f"{title[lang]}:"
            yield from (f"  {line}" for line in text.split("\n"))
        case blocks.Hints(hints):
            yield from (f"{number}. {hint[lang]}" for number, hint in enumerate(hints, 1))
        case blocks.Rates(rates):
            yield from (_rate(rate, lang) for rate in rates)
        case blocks.Grid():
            yield from _table(_as_table(block, lang), lang)
        case blocks.Table():
            yield from _table(block, lang)
        case blocks.Entries(entries):
            yield from _labelled([(each.label[lang], _entry(each, lang)) for each in entries])
        case blocks.OutputLines((expected, actual), pairs):
            wanted = [text for p in pairs for text in _flagged(p.expected, p.differs, lang)]
            got = [text for p in pairs for text in _flagged(p.actual, p.differs, lang)]
            yield from _labelled([(expected[lang], wanted), (actual[lang], got)])
        case Topic():
            yield from _topic(block, lang)


def _topic(topic: Topic, lang: Lang) -> Iterator[str]:
    heading = topic.heading[lang]
    indent = "  " if heading else ""
    parts = ["\n".join(indent + line for line in block_lines(part, lang)) for part in topic.parts]
    yield from filter(None, [heading, "\n\n".join(filter(None, parts))])


def _rate(rate: blocks.Rate, lang: Lang) -> str:
    share = f" = {rate.percent}" if rate.total else ""
    return f"{rate.label[lang]}: {rate.count}/{rate.total}{share} ({rate.detail[lang]})"


def _table(table: blocks.Table, lang: Lang) -> Iterator[str]:
    if table.title[lang]:
        yield table.title[lang]
    rows = [table.columns, *(row.cells for row in table.rows)]
    lines = aligned((worded(cells, lang) for cells in rows), _WIDEST_CELL)
    if table.flag is None:
        yield from lines
        return
    for index, line in enumerate(lines, -1):
        yield f"> {line}" if index == table.flag.row else f"  {line}"
    yield f"> {table.flag.text[lang]}"


def _as_table(grid: blocks.Grid, lang: Lang) -> blocks.Table:
    rows = []
    for row in grid.rows:
        labels = worded((mark.label for mark in row.marks), lang)
        marks = (f"{number}:{label}" for number, label in enumerate(labels, 1))
        rows.append(blocks.Row([row.label, row.outcome.label, " ".join(marks)]))
    return blocks.Table(grid.title, grid.columns, rows)


def _labelled(rows: Sequence[tuple[str, Sequence[str]]]) -> Iterator[str]:
    room = max(width(label) for label, _ in rows) + 2
    for label, lines in rows:
        for index, line in enumerate(lines or [""]):
            yield padded("" if index else label, room) + line


def _entry(entry: blocks.Entry, lang: Lang) -> list[str]:
    lines, notice = _underlined(entry.spans), entry.notice
    if entry.role != "printed":
        return lines
    if (more := len(lines) - _PRINTED_LINES) > 1:
        lines = lines[:_PRINTED_LINES]
        notice = notice or Text(f"{more} more lines.", f"{more}줄이 더 있습니다.")
    return [*lines, f"[{notice[lang]}]"] if notice else lines


def _underlined(spans: Sequence[Span]) -> list[str]:
    """With carets under the parts that differ, where the line is short enough to keep them aligned."""
    lines = printable("".join(span.text for span in spans)).split("\n")
    carets = "".join(" ^"[span.differs] * width(printable(span.text)) for span in spans)
    if len(lines) == 1 and len(carets) <= _LONGEST_UNDERLINED and len(set(carets)) == 2:
        lines.append(carets.rstrip())
    return lines


def screen_text(lines: Sequence[blocks.ScreenLine], lang: Lang) -> str:
    """As the screen would look, with the typed lines marked."""
    return "\n".join(text for line in lines for text in _screen_line(line, lang))


def _screen_line(line: blocks.ScreenLine, lang: Lang) -> list[str]:
    if line.remark:
        return [f"[{line.remark[lang]}]"]
    text, *carets = _underlined(line.spans)
    typed = "" if line.typed is None else f"{line.typed}   ← {_TYPED[lang]}"
    return [text + typed, *carets]


def _flagged(line: blocks.ScreenLine | None, differs: bool, lang: Lang) -> Iterator[str]:
    for index, text in enumerate(_screen_line(line, lang) if line else ()):
        yield f"≠ {text}" if differs and not index else f"  {text}"
