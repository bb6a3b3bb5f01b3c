"""A recording in words, as the page's stepper shows it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ..blocks import Tone
from ..judge.recording import Condition, RecordedStep, Recording
from ..model.report import Finding
from ..runner.record_values import LEFT_OUT
from ..text import Text

_FILE = "<module>"
_EVENTS = {
    "line": Text("Line {line} has run.", "{line}번째 줄을 실행했습니다."),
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


@dataclass(frozen=True)
class Variable:
    name: str
    value: str
    changed: bool
    """Since the last step of the same call."""


@dataclass(frozen=True)
class Step:
    line: int
    sentence: Text
    value: str
    """What the sentence leads up to."""
    tone: Tone
    stack: Sequence[str]
    variables: Sequence[Variable]
    conditions: Sequence[Condition]
    printed: str
    """Since the step before."""


@dataclass(frozen=True)
class Replay:
    steps: Sequence[Step]
    finding: Finding | None
    """What to know about the run as a whole, or why it has no steps."""
    code: str = ""
    """The input, as Python."""


def replay_of(recording: Recording, source: str) -> Replay:
    recorded = [*recording.steps, *filter(None, [recording.last])]
    if not recorded:
        return Replay((), NOTHING_RAN)
    return Replay(list(_steps(recorded)), _finding(recording, source))


def _steps(recorded: Sequence[RecordedStep]) -> Iterator[Step]:
    latest: dict[int, dict[str, str]] = {}
    for step in recorded:
        before, latest[step.call] = latest.get(step.call, {}), step.variables
        words = {"line": step.line, "function": step.stack[-1], "value": step.value}
        template = _EVENTS[step.event]
        yield Step(
            line=step.line,
            sentence=Text(template.en.format_map(words), template.ko.format_map(words)),
            value="" if step.event == "calling" else step.value,
            tone=_TONES.get(step.event, "plain"),
            stack=[name for name in step.stack if name != _FILE],
            variables=[
                Variable(name, value, before.get(name) != value)
                for name, value in step.variables.items()
            ],
            conditions=step.conditions,
            printed=step.printed,
        )


def _finding(recording: Recording, source: str) -> Finding | None:
    last, count = recording.last, len(recording.steps)
    if last is None:
        return None
    if last.event == "unfinished" and (loop := _loop_round(last.busy, source)):
        going = Text(
            f"The loop on line {loop.lineno} was still going when the recording stopped. Its first rounds are shown.",
            f"{loop.lineno}번째 줄의 반복문이 기록을 멈출 때까지 끝나지 않았습니다. 처음 몇 바퀴를 보여 줍니다.",
        )
        message = Text.join([going, _never_changing(loop, recording.steps, last)])
        return Finding("unfinished", message, loop.lineno)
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
    loop: ast.While | ast.For, steps: Sequence[RecordedStep], last: RecordedStep
) -> Text | None:
    own = (step for step in reversed(steps) if step.call == last.call)
    rounds = list(takewhile(lambda step: _holds(loop, step.line), own))
    if sum(step.line == loop.lineno and step.event == "line" for step in rounds) < 2:
        return None
    used = {node.id for node in ast.walk(loop) if isinstance(node, ast.Name)}
    names = ", ".join(
        f"`{name}`"
        for name, value in last.variables.items()
        # A value that is not shown whole may have changed out of sight.
        if name in used and LEFT_OUT not in value
        if all(step.variables.get(name) == value for step in rounds)
    )
    if not names:
        return None
    return Text(
        f"In those rounds, these never change: {names}.",
        f"그동안 값이 한 번도 바뀌지 않은 변수: {names}.",
    )
