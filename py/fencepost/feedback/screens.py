"""What a program's screen shows, line by line: alone, or beside the right one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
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
from .explain.output import difference_in_form

MAX_LINES = 200
_LONGEST_LINE = 1_000
_LINES_BEFORE = 3
_LEFT_OUT = ScreenLine([Span("…")])
_VISIBLE = str.maketrans({" ": "·", "\t": "→"})


@dataclass
class _Line:
    shown: ScreenLine
    printed: str | None = None
    """What of it is compared. None for a line with only a prompt, typing or an error."""
    number: int | None = None
    """Among the lines that are compared."""
    answers: int = 0
    """How many lines have been typed by its end."""
    pair: int | None = None
    """The same for the line of the other screen that it was compared with."""
    differs: bool = False


_Row = tuple[_Line | None, _Line | None]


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
    _compare(wanted, got, rules)
    return [
        LinePair(
            other.number if other else None,
            one.shown if one else None,
            other.shown if other else None,
            any(line and line.differs for line in (one, other)),
        )
        for one, other in _rows(wanted, got)
    ]


def _rows(wanted: Sequence[_Line], got: Sequence[_Line]) -> Iterator[_Row]:
    """A printed line never stands beside one that it was not compared with."""
    for one, other in _lined_up(wanted, got, _place):
        if one and other and one.pair != other.pair:
            yield from [(None, other), (one, None)]
        else:
            yield one, other


def _compare(wanted: Sequence[_Line], got: Sequence[_Line], rules: OutputRules | None) -> None:
    """Pairs the printed lines and marks those that differ. Where the typing falls does not count."""
    right, yours = ([each for each in side if each.printed is not None] for side in (wanted, got))
    for number, pair in enumerate(_lined_up(right, yours, lambda line: _key(line, rules))):
        texts = [line.printed if line else None for line in pair]
        for line, other in zip(pair, reversed(texts), strict=True):
            if line:
                line.pair = number
                if rules and _differs(rules, *texts):
                    _mark(line, other)


def _lined_up(
    wanted: Sequence[_Line], got: Sequence[_Line], key: Callable[[_Line], object]
) -> Iterator[_Row]:
    steps = SequenceMatcher(None, [*map(key, wanted)], [*map(key, got)], autojunk=False)
    for _, from_wanted, to_wanted, from_got, to_got in steps.get_opcodes():
        yield from zip_longest(wanted[from_wanted:to_wanted], got[from_got:to_got])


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
    number = answers = 0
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
        answers += typed is not None
        if printed is None:
            yield _Line(line, answers=answers)
        else:
            yield _Line(line, printed.rstrip(), number)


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


def _key(line: _Line, rules: OutputRules | None) -> str | None:
    return rules.plain(line.printed) if rules and line.printed else line.printed


def _place(line: _Line) -> object:
    """Equal for lines that belong side by side, whatever their prompts."""
    return (line.answers, line.shown.typed, line.shown.remark) if line.pair is None else line.pair


def _differs(rules: OutputRules, right: str | None, yours: str | None) -> bool:
    if right is None or yours is None:
        return bool(right or yours or not rules.ignore_spaces)
    return not rules.same_line(right, yours)


def _mark(line: _Line, other: str | None) -> None:
    """The very characters where only the form differs, and else the whole line."""
    text, other = line.shown.spans[0].text, other and other[:_LONGEST_LINE]
    if other and text == line.printed and difference_in_form(text, other):
        spans = _differing_characters(text, other)
    else:
        spans = [Span(text, differs=True)]
    line.shown, line.differs = replace(line.shown, spans=spans), True


def _differing_characters(text: str, other: str) -> list[Span]:
    steps = SequenceMatcher(None, text, other).get_opcodes()
    parts = ((text[start:stop], step != "equal") for step, start, stop, _, _ in steps)
    return [Span(t.translate(_VISIBLE) if differs else t, differs) for t, differs in parts if t]
