"""A recording in words, as the page's stepper shows it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ..blocks import Tone
from ..judge.recording import Condition, Moment, Recording
from ..model.report import Finding
from ..model.screen import Piece
from ..model.solution import Solution
from ..runner.record_calls import INPUT
from ..runner.record_objects import FILE
from ..runner.record_values import LEFT_OUT
from ..text import LANGS, Text

_EVENTS = {
    "line": Text("Line {line} has run.", "{line}번째 줄을 실행했습니다."),
    "importing": Text(
        "Line {line} imports `{value}`.", "{line}번째 줄에서 `{value}` 파일을 불러옵니다."
    ),
    "calling": Text(
        "Line {line} calls `{value}`.", "{line}번째 줄에서 `{value}` 함수를 호출합니다."
    ),
    "call": Text("`{function}` is called.", "`{function}` 함수가 호출되었습니다."),
    "resume": Text(
        "`{function}` goes on from line {line}.",
        "`{function}` 함수가 {line}번째 줄부터 이어서 실행됩니다.",
    ),
    "return": Text(
        "After line {line}, `{function}` returns:",
        "{line}번째 줄을 끝으로 `{function}` 함수가 반환한 값:",
    ),
    "yield": Text("Line {line} yields:", "{line}번째 줄에서 내보낸(yield) 값:"),
    "raise": Text("Line {line} raises an exception:", "{line}번째 줄에서 예외가 났습니다:"),
    "exit": Text("Line {line} ends the program.", "{line}번째 줄에서 프로그램을 끝냅니다."),
    "waiting": Text("Line {line} waits for you to type.", "{line}번째 줄에서 입력을 기다립니다."),
    "unfinished": Text(
        "Much later the code was still running, and was stopped at line {line}.",
        "한참 뒤에도 코드가 끝나지 않아 {line}번째 줄에서 멈췄습니다.",
    ),
}
_TONES: dict[str, Tone] = {"raise": "bad", "unfinished": "warn"}
NOTHING_RAN = Finding(
    "nothing-ran",
    Text(
        "No line of your code ran for this input.",
        "이 입력에서는 내 코드가 한 줄도 실행되지 않았습니다.",
    ),
)


_CALLERS = {INPUT: Text("in the input", "입력에서"), FILE: Text("outside functions", "함수 밖에서")}


@dataclass(frozen=True)
class Name:
    text: str
    where: Text | None
    """For a name that a caller uses."""


@dataclass(frozen=True)
class Variable:
    names: Sequence[Name]
    """Several, if they name one list or object."""
    value: str
    changed: bool
    """Since the last step of the same call."""


@dataclass(frozen=True)
class Step:
    """One moment of a recording, as a learner sees it."""

    file: str
    line: int
    input_line: int
    sentence: Text
    value: str
    """What the sentence leads up to."""
    tone: Tone
    trail: Sequence[str | int]
    variables: Sequence[Variable]
    conditions: Sequence[Condition]
    screen: Sequence[Piece]
    """What has appeared since the step before."""


@dataclass(frozen=True)
class Replay:
    steps: Sequence[Step]
    finding: Finding | None
    """What to know about the run as a whole, or why it has no steps."""
    code: str = ""
    """The input, as Python."""


def replay_of(recording: Recording, solution: Solution) -> Replay:
    moments = [*recording.moments, *filter(None, [recording.last])]
    if not moments:
        return Replay((), NOTHING_RAN)
    return Replay(list(_steps(moments, solution)), _finding(recording, solution))


def _steps(moments: Sequence[Moment], solution: Solution) -> Iterator[Step]:
    latest: dict[int, dict[str, str]] = {}
    for moment in moments:
        before, latest[moment.call] = latest.get(moment.call, {}), moment.values
        template = _EVENTS[moment.event]
        sentence = Text(*(template[lang].format_map(vars(moment)) for lang in LANGS))
        yield Step(
            file=moment.file,
            line=moment.line,
            input_line=moment.input_line,
            sentence=Text.join([_file_of(moment, solution), sentence]),
            value="" if "{value}" in template.en else moment.value,
            tone=_TONES.get(moment.event, "plain"),
            trail=moment.trail,
            variables=[_variable(names, value, before) for names, value in moment.variables],
            conditions=moment.conditions,
            screen=moment.screen,
        )


def _variable(names: Sequence[tuple[str, str]], value: str, before: Mapping[str, str]) -> Variable:
    # `rows[2]` is listed only while it has a second name, so its coming is no change.
    own = [name for name, caller in names if not caller]
    deciding = [name for name in own if name.isidentifier() or name in before] or own
    changed = any(before.get(name) != value for name in deciding)
    return Variable([Name(name, _where(caller)) for name, caller in names], value, changed)


def _where(caller: str) -> Text | None:
    return _CALLERS.get(caller, Text(f"in {caller}", f"{caller}에서")) if caller else None


def _file_of(moment: Moment, solution: Solution) -> Text | None:
    name = solution.name_of(moment.file)
    return Text.same(f"`{name}`:") if name else None


def _finding(recording: Recording, solution: Solution) -> Finding | None:
    last, count = recording.last, len(recording.moments)
    if last is None:
        return None
    if last.event == "unfinished" and (loop := _loop_round(last.busy, solution.text_of(last.file))):
        going = Text(
            f"The loop on line {loop.lineno} was still going when the recording stopped. Its first rounds are shown.",
            f"{loop.lineno}번째 줄의 반복문이 기록을 멈출 때까지 끝나지 않았습니다. 처음 몇 바퀴를 보여 줍니다.",
        )
        stuck = _never_changing(loop, recording.moments, last)
        message = Text.join([_file_of(last, solution), going, stuck])
        return Finding("unfinished", message, loop.lineno, file=last.file)
    cut = Text(
        f"This run is long. Its first {count:,} steps are shown, and then its last.",
        f"실행이 길어 처음 {count:,}단계와 마지막 단계만 보여 줍니다.",
    )
    return Finding("long", cut)


def _loop_round(lines: Sequence[int], source: str) -> ast.While | ast.For | None:
    """The innermost loop that holds all those lines."""
    loops = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.While | ast.For) and all(_holds(node, line) for line in lines)
    ]
    return loops[-1] if loops and lines else None


def _holds(loop: ast.stmt, line: int) -> bool:
    return loop.lineno <= line <= (loop.end_lineno or loop.lineno)


def _never_changing(
    loop: ast.While | ast.For, moments: Sequence[Moment], last: Moment
) -> Text | None:
    own = (moment for moment in reversed(moments) if moment.call == last.call)
    rounds = list(takewhile(lambda moment: _holds(loop, moment.line), own))
    if sum(moment.line == loop.lineno and moment.event == "line" for moment in rounds) < 2:
        return None
    used = {node.id for node in ast.walk(loop) if isinstance(node, ast.Name)}
    names = ", ".join(
        f"`{name}`"
        for name, value in last.values.items()
        # A value that is not shown whole may have changed out of sight.
        if name in used and LEFT_OUT not in value
        if all(moment.values.get(name) == value for moment in rounds)
    )
    if not names:
        return None
    return Text(
        f"In those rounds, these never change: {names}.",
        f"그동안 값이 한 번도 바뀌지 않은 변수: {names}.",
    )
