"""Records a run of the learner's code, for the page to replay.

A step is taken when a line has run, so it holds what that line tested, changed and printed.
"""

from __future__ import annotations

import builtins
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from opcode import opname
from types import CodeType, FrameType
from typing import Any, NoReturn

from . import steps
from .errors import FILENAME
from .record_conditions import Conditions
from .record_values import LEFT_OUT, shown, variables
from .streams import Streams

MAX_STEPS = 1_000
MAX_CHARACTERS = 250_000
MAX_LINES = 50_000
"""Past the last step the run goes on unrecorded, up to here, so that its end can be shown."""
MAX_SECONDS = 2.0
"""For lines that grow ever slower, as when a loop squares a number."""
MAX_CONDITIONS = 12
MAX_CALLERS = 5
MAX_PRINTED_BYTES = 4_000

_FILE = "<module>"
_IS_FUNCTION, _IS_GENERATOR = 0x01, 0x20  # CO_OPTIMIZED and CO_GENERATOR
_OWN_FRAMES = 100
_PAUSES = ("YIELD_VALUE", "RESUME")
_RETURNS = ("RETURN_VALUE", "RETURN_CONST")
_ENDS_OF_ITEMS = ("FOR_ITER", "END_FOR", "SEND", "END_SEND")

Tracer = Callable[[FrameType, str, Any], Any]
Step = dict[str, Any]


@dataclass(eq=False)
class _Call:
    """A frame of the learner's that is running."""

    frame: FrameType
    number: int
    stack: list[str]
    line: int = 0
    """The line that has begun, and has no step yet."""
    raising: bool = False
    exception: Callable[[], Step] | None = None
    """The step at which the last exception to come through here began."""
    conditions: list[tuple[str, str, bool]] = field(default_factory=list)
    visits: dict[int, int] = field(default_factory=dict)
    """For each line, how many lines of the whole run had begun when it last did."""


class Recorder:
    def __init__(self, source: str, streams: Streams) -> None:
        self._conditions = Conditions(source, self._note)
        self.tree = self._conditions.tree
        """To compile in place of the source."""
        self._streams = streams
        self._steps: list[Step] = []
        self._stack: list[_Call] = []
        self._paused: dict[FrameType, int] = {}
        self._calls = self._lines = self._characters = self._bytes_heard = 0
        self._printed = b""
        self._has_room = False
        self._ending: Callable[[], Step] | None = None
        """The latest return or exception that found no room."""
        self._exception: Callable[[], Step] | None = None
        self._stop: Step | None = None
        vars(builtins).update(self._conditions.hooks)

    def record(self, run: Callable[[], object]) -> dict[str, Any]:
        self._has_room = self._conditions.watched = True
        self._deadline = time.monotonic() + MAX_SECONDS
        self._deepest = sys.getrecursionlimit()
        sys.setrecursionlimit(self._deepest + _OWN_FRAMES)
        self._streams.out.listener = self._hear
        sys.settrace(self._enter)
        try:
            run()
        finally:
            sys.settrace(None)
            sys.setrecursionlimit(self._deepest)
            self._streams.out.listener = None
        last = self._stop or (self._ending and self._ending())
        return {"steps": self._steps, "last": last}

    def _enter(self, frame: FrameType, _event: str, _argument: Any) -> Tracer | None:
        code = frame.f_code
        if code.co_filename != FILENAME:
            return None
        if _is_part_of_a_line(code) and self._stack:
            return self._count
        caller = self._stack[-1] if self._stack else None
        if caller and len(self._stack) >= self._deepest:
            error = RecursionError("maximum recursion depth exceeded")
            self._stop = self._described("raise", caller, value=error)
            raise error
        if caller and self._has_room:
            self._step("calling", caller, code.co_name)
        self._calls += 1
        stack = [*(caller.stack[-MAX_CALLERS:] if caller else ()), code.co_name]
        call = _Call(frame, self._paused.pop(frame, self._calls), stack)
        self._stack.append(call)
        if self._has_room and code.co_name != _FILE:
            self._step("call" if call.number == self._calls else "resume", call)
        return self._trace

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        call = self._stack[-1]
        if event == "line":
            if call.raising and frame.f_lineno == call.line:
                return self._trace  # a comprehension tidies up as the exception leaves it
            if self._has_room and call.line and not call.raising:
                self._step("line", call)
            call.line, call.raising = frame.f_lineno, False
            call.visits[call.line] = self._lines
            self._count(frame, event, argument)
        elif event == "return":
            self._leave(call, argument)
        elif not (isinstance(argument[1], StopIteration) and _doing(frame) in _ENDS_OF_ITEMS):
            self._raised(call, argument[1])
        return self._trace

    def _count(self, _frame: FrameType, _event: str, _argument: Any) -> Tracer:
        self._lines += 1
        if self._lines >= MAX_LINES or time.monotonic() > self._deadline:
            self._give_up()
        return self._count

    def _give_up(self) -> NoReturn:
        """A caller that has run no line of late is only waiting for the one that goes round."""
        lately = self._lines // 2
        busy = (call for call in self._stack if max(call.visits.values(), default=0) >= lately)
        call = next(busy, self._stack[-1])
        self._stop = self._described("unfinished", call)
        self._stop["busy"] = [line for line, visit in call.visits.items() if visit >= lately]
        steps.exhaust()
        raise steps.Runaway("steps")

    def _raised(self, call: _Call, error: BaseException) -> None:
        if isinstance(error, steps.Runaway):
            self._give_up()
        call.raising = True
        origin, entry = call.frame, error.__traceback__
        while entry and (entry := entry.tb_next):
            if entry.tb_frame.f_code.co_filename == FILENAME:
                origin = entry.tb_frame
                if not _is_part_of_a_line(origin.f_code):
                    call.exception = self._exception  # it has its step where it began
                    return
        if not isinstance(error, GeneratorExit):
            event = "exit" if isinstance(error, SystemExit) else "raise"
            describe = partial(self._described, event, call, origin, error, call.line)
            call.exception = self._exception = cache(describe)
            self._add(call.exception, call)

    def _leave(self, call: _Call, value: object) -> None:
        self._stack.pop()
        frame, doing = call.frame, _doing(call.frame)
        if call.raising or not call.line:
            return
        if frame.f_code.co_flags & _IS_GENERATOR and doing in _PAUSES:
            self._paused[frame] = call.number
            self._step("yield", call, value)
        elif doing in _RETURNS:
            self._step("line" if frame.f_code.co_name == _FILE else "return", call, value)
        elif exception := call.exception:  # on its way again, after a `finally` or a `with`
            self._step("line", call)
            self._add(lambda: exception() | {"printed": ""}, call)

    def _step(self, event: str, call: _Call, value: object = None) -> None:
        self._add(partial(self._described, event, call, None, value, call.line), call)

    def _add(self, describe: Callable[[], Step], call: _Call) -> None:
        if not self._has_room:
            self._ending = describe
            return
        step = describe() | {"conditions": call.conditions}
        call.conditions = []
        self._steps.append(step)
        self._characters += len(json.dumps(step))
        if len(self._steps) >= MAX_STEPS or self._characters >= MAX_CHARACTERS:
            self._has_room = self._conditions.watched = False

    def _described(
        self,
        event: str,
        call: _Call,
        inner: FrameType | None = None,
        value: object = None,
        line: int = 0,
    ) -> Step:
        """`inner` is a lambda or a generator expression, whose variables belong to its line."""
        self._streams.flush()
        printed, self._printed = self._printed.decode(errors="ignore"), b""
        has_value = event in ("return", "yield", "raise")
        return {
            "event": event,
            "line": line or call.frame.f_lineno,
            "call": call.number,
            "stack": call.stack,
            "variables": variables(call.frame) | (variables(inner) if inner else {}),
            "value": value if event == "calling" else shown(value) if has_value else "",
            "printed": printed,
        }

    def _note(self, source: str, values: str, result: bool) -> None:
        if self._stack:
            noted = self._stack[-1].conditions
            noted.append((source, values, result))
            del noted[:-MAX_CONDITIONS]

    def _hear(self, data: bytes) -> None:
        if self._bytes_heard <= MAX_PRINTED_BYTES:
            self._printed += data[: MAX_PRINTED_BYTES - self._bytes_heard]
            self._bytes_heard += len(data)
            self._printed += f"{LEFT_OUT}\n".encode() * (self._bytes_heard > MAX_PRINTED_BYTES)


def _is_part_of_a_line(code: CodeType) -> bool:
    """A lambda, a generator expression or the body of a class."""
    is_named_function = code.co_flags & _IS_FUNCTION and code.co_name.isidentifier()
    return not is_named_function and code.co_name != _FILE


def _doing(frame: FrameType) -> str:
    return opname[frame.f_code.co_code[frame.f_lasti]]
