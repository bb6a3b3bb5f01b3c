"""What a program's screen shows, line by line: alone, or beside the right one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import zip_longest

from ..blocks import LinePair, ScreenLine, Span
from ..judge.display import cut
from ..judge.output import OutputRules
from ..model.observation import Outcome
from ..model.program_run import PROMPT, ProgramRun
from ..model.screen import Piece, Screen
from ..model.values import Output
from ..text import Text
from .explain_output import difference_in_form

MAX_LINES = 200
_LONGEST_LINE = 1_000
_LINES_BEFORE = 3
_LEFT_OUT = ScreenLine([Span("…")])
_VISIBLE = str.maketrans({" ": "·", "\t": "→"})


@dataclass(frozen=True)
class _Line:
    shown: ScreenLine
    printed: str | None = None
    """What of it is compared. None for a line with only a prompt, typing or an error."""
    number: int | None = None
    """Among the lines that are compared."""


def screen_lines(outcome: Outcome, run: ProgramRun | None, main: str) -> list[ScreenLine]:
    """Of one outcome. `main` is the program's file, for the command line."""
    return [line.shown for line in _window(_whole(outcome, run, main), 0)]


def screen_pairs(
    expected: Outcome, actual: Outcome, run: ProgramRun | None, main: str, rules: OutputRules | None
) -> list[LinePair]:
    """With the lines that they share lined up. With no `rules`, nothing is marked as differing."""
    wanted, got = _whole(expected, run, main), _whole(actual, run, main)
    same = (_key(one, rules) == _key(other, rules) for one, other in zip(wanted, got, strict=False))
    first = next((n for n, is_same in enumerate(same) if not is_same), min(len(wanted), len(got)))
    start = first - _LINES_BEFORE if rules and first > MAX_LINES // 2 else 0
    wanted, got = _window(wanted, start), _window(got, start)
    right, yours = ([_key(line, rules) for line in lines] for lines in (wanted, got))
    steps = SequenceMatcher(None, right, yours, autojunk=False).get_opcodes()
    return [
        _pair(one, other, rules)
        for _, from_wanted, to_wanted, from_got, to_got in steps
        for one, other in zip_longest(wanted[from_wanted:to_wanted], got[from_got:to_got])
    ]


def _whole(outcome: Outcome, run: ProgramRun | None, main: str) -> list[_Line]:
    result = outcome.result
    screen = result.screen if type(result) is Output else outcome.screen
    lines = list(_split(screen or (Piece("printed", outcome.printed),)))
    while lines and lines[-1].printed == "" and lines[-1].shown.typed is None:
        lines.pop()  # empty lines at the end do not count
    if run and run.args:
        lines.insert(0, _Line(ScreenLine([Span(PROMPT)], run.command(main))))
    if ending := _ending(outcome):
        lines.append(_Line(ScreenLine([], remark=ending)))
    return lines


def _split(screen: Screen) -> Iterator[_Line]:
    number = 0
    for pieces in _by_line(screen):
        texts = {
            kind: "".join(piece.text for piece in pieces if piece.kind == kind)
            for kind in {piece.kind for piece in pieces}
        }
        typed, printed = texts.get("typed"), texts.get("printed")
        shown = "".join(piece.text for piece in pieces if piece.kind != "typed")
        shown = cut(shown.rstrip() if typed is None else shown, _LONGEST_LINE)
        line = ScreenLine([Span(shown)], typed and cut(typed, _LONGEST_LINE))
        number += printed is not None
        yield _Line(line) if printed is None else _Line(line, printed.rstrip(), number)


def _by_line(screen: Screen) -> Iterator[list[Piece]]:
    line: list[Piece] = []
    for piece in screen:
        *ended, rest = piece.text.split("\n")
        for part in ended:
            yield [*line, Piece(piece.kind, part)]
            line = []
        line += [Piece(piece.kind, rest)] if rest else []
    if line:
        yield line


def _ending(outcome: Outcome) -> Text | None:
    if outcome.runaway:
        return Text("does not finish", "끝나지 않음")
    if outcome.raised:
        return Text(f"stops with {outcome.raised[0]}", f"{outcome.raised[0]} 예외로 멈춤")
    if type(outcome.result) is Output and (status := outcome.result.status):
        return Text(f"exit status {status}", f"종료 코드 {status}")
    return None


def _window(lines: Sequence[_Line], start: int) -> list[_Line]:
    before = [_Line(_LEFT_OUT)] if start else []
    after = [_Line(_LEFT_OUT)] if len(lines) > start + MAX_LINES else []
    return [*before, *lines[start : start + MAX_LINES], *after]


def _key(line: _Line, rules: OutputRules | None) -> object:
    """Equal for lines that belong side by side, whatever their prompts."""
    printed = rules.plain(line.printed) if rules and line.printed else line.printed
    return printed, line.shown.typed, line.shown.remark


def _pair(wanted: _Line | None, got: _Line | None, rules: OutputRules | None) -> LinePair:
    right, yours = (line.printed if line else None for line in (wanted, got))
    if rules is None:
        differs = False
    elif right is None or yours is None:
        alone = yours if right is None else right
        differs = alone is not None and bool(alone or not rules.ignore_spaces)
    else:
        differs = not rules.same_line(right, yours)
    sides = [_marked(wanted, yours), _marked(got, right)] if differs else [wanted, got]
    expected, actual = (side.shown if side else None for side in sides)
    return LinePair(got.number if got else None, expected, actual, differs)


def _marked(line: _Line | None, other: str | None) -> _Line | None:
    """The very characters where only the form differs, and else the whole line."""
    if line is None or line.printed is None:
        return line
    text = line.shown.spans[0].text
    if other and text == line.printed and difference_in_form(text, other[:_LONGEST_LINE]):
        spans = _differing_characters(text, other[:_LONGEST_LINE])
    else:
        spans = [Span(text, differs=True)]
    return replace(line, shown=replace(line.shown, spans=spans))


def _differing_characters(text: str, other: str) -> list[Span]:
    steps = SequenceMatcher(None, text, other).get_opcodes()
    parts = ((text[start:stop], step != "equal") for step, start, stop, _, _ in steps)
    return [Span(t.translate(_VISIBLE) if differs else t, differs) for t, differs in parts if t]
