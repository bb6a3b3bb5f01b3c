"""A runner's recording, checked: learner code can write anything into it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

EVENTS = (
    *("line", "calling", "call", "resume", "return", "yield"),
    *("raise", "exit", "unfinished"),
)
MAX_REPLY = 500_000
MAX_STEPS = 2_000
MAX_ITEMS = 100
MAX_TEXT = 5_000


@dataclass(frozen=True)
class Condition:
    source: str
    values: str
    """With the values in place of the operands. Empty where that would only repeat the result."""
    result: bool


@dataclass(frozen=True)
class RecordedStep:
    event: str
    line: int
    call: int
    """The same for all steps of one call of a function."""
    stack: tuple[str, ...]
    """The innermost functions that are running, this one last."""
    variables: dict[str, str]
    conditions: tuple[Condition, ...]
    value: str
    """What was returned, yielded or raised, or the name of what is being called."""
    printed: str
    """Since the step before."""
    busy: tuple[int, ...]
    """Where a run was cut off: the lines that it kept coming back to."""


@dataclass(frozen=True)
class Recording:
    steps: tuple[RecordedStep, ...]
    last: RecordedStep | None
    """How the run ended, when that is not among the steps."""


def parse_recording(text: str, line_count: int) -> Recording | None:
    """None for anything but a recording of a file with that many lines."""
    try:
        if len(text) > MAX_REPLY:
            return None
        reply = json.loads(text)
        steps = tuple(_step(step, line_count) for step in reply["steps"][:MAX_STEPS])
        return Recording(steps, _step(reply["last"], line_count) if reply["last"] else None)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        return None


def _step(step: dict[str, Any], line_count: int) -> RecordedStep:
    line, stack = int(step["line"]), tuple(map(_text, step["stack"][:MAX_ITEMS]))
    if step["event"] not in EVENTS or not 1 <= line <= line_count or not stack:
        raise ValueError(step)
    variables = list(step["variables"].items())[:MAX_ITEMS]
    return RecordedStep(
        event=step["event"],
        line=line,
        call=int(step["call"]),
        stack=stack,
        variables={_text(name): _text(value) for name, value in variables},
        conditions=tuple(
            Condition(_text(source), _text(values), bool(result))
            for source, values, result in step.get("conditions", ())[:MAX_ITEMS]
        ),
        value=_text(step["value"]),
        printed=_text(step["printed"]),
        busy=tuple(map(int, step.get("busy", ()))),
    )


def _text(value: str) -> str:
    return value[:MAX_TEXT].encode(errors="backslashreplace").decode()
