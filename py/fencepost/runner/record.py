"""Records a run of the learner's code, for the page to replay.

A moment is taken when a line has run, so it holds what that line tested, changed and printed.
"""

from __future__ import annotations

import ast
import builtins
import copy
import json
import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from inspect import CO_GENERATOR, CO_OPTIMIZED
from opcode import opname
from time import monotonic
from types import CodeType, FrameType
from typing import Any, NoReturn

from . import folder, steps
from .record_calls import Moment, OpenCall, begin_call
from .record_conditions import Conditions, Noted
from .record_objects import FILE, variables
from .record_values import LEFT_OUT, shown
from .streams import Streams
from .terminal import Waiting

MAX_MOMENTS = 1_000
MAX_CHARACTERS = 280_000
MAX_REPLY = 20_000
MAX_LINES = 50_000
"""Past the last moment the run goes on unrecorded, up to here, so that its end can be shown."""
MAX_SECONDS = 2.0
"""For lines that grow ever slower, as when a loop squares a number."""
MAX_CONDITIONS = 12
MAX_SCREEN = 4_000
"""Characters."""

_OWN_FRAMES = 100
_PAUSES = ("YIELD_VALUE", "RESUME")
_RETURNS = ("RETURN_VALUE", "RETURN_CONST")
_ENDS_OF_ITEMS = ("FOR_ITER", "END_FOR", "SEND", "END_SEND")

Tracer = Callable[[FrameType, str, Any], Any]
_compile = compile


class Recorder:
    """Make it before the learner's files are compiled. It follows them however they come to run."""

    def __init__(self, files: Mapping[str, str], streams: Streams, input_file: str) -> None:
        """`files` has their sources by path. The code in `input_file` is what calls them."""
        self._files, self._streams, self._input_file = files, streams, input_file
        self._conditions = Conditions(self._note)
        self._moments: list[Moment] = []
        self._stack: list[OpenCall] = []
        self._paused: dict[FrameType, int] = {}
        self._calls = self._lines = self._characters = self._heard = 0
        self._screen: list[tuple[str, str]] = []
        self._has_room = False
        self._ending: Callable[[], Moment] | None = None
        """The latest return or exception that found no room."""
        self._exception: Callable[[], Moment] | None = None
        self._stop: Moment | None = None
        vars(builtins).update(self._conditions.hooks, compile=self._compile)

    def record(self, run: Callable[[], str]) -> dict[str, Any]:
        """`run` gives the reply to a request, which goes back with the recording."""
        self._has_room = self._conditions.watched = True
        self._deadline = monotonic() + MAX_SECONDS
        self._deepest = sys.getrecursionlimit()
        sys.setrecursionlimit(self._deepest + _OWN_FRAMES)
        self._streams.listen(self._hear)
        sys.settrace(self._enter)
        try:
            reply = run()
        finally:
            sys.settrace(None)
            sys.setrecursionlimit(self._deepest)
        last = self._stop or (self._ending and self._ending())
        return {"moments": self._moments, "last": last, "reply": reply[:MAX_REPLY]}

    def _path(self, filename: object) -> str | None:
        path = str(filename).removeprefix(f"{folder.ROOT}/").removeprefix("./")
        return path if path in self._files else None

    def _compile(
        self, source: Any, filename: Any, mode: str, flags: int = 0, *more: Any, **named: Any
    ) -> Any:
        """Stands in for `compile`, which `import` and `runpy` call too."""
        if (path := self._path(filename)) and not flags & ast.PyCF_ONLY_AST:
            is_tree = isinstance(source, ast.AST)
            tree = copy.deepcopy(source) if is_tree else ast.parse(source, filename, mode)
            source = self._conditions.rewritten(tree, self._files[path])
        # Otherwise the code would take on this file's `from __future__` line.
        named |= {} if more else {"dont_inherit": True}
        return _compile(source, filename, mode, flags, *more, **named)

    def _enter(self, frame: FrameType, _event: str, _argument: Any) -> Tracer | None:
        code = frame.f_code
        if not (path := self._path(code.co_filename)):
            return None
        caller = self._stack[-1] if self._stack else None
        if caller and _is_part_of_a_line(code):
            return self._count
        if caller and len(self._stack) >= self._deepest:
            error = RecursionError("maximum recursion depth exceeded")
            self._stop = self._described("raise", caller, value=error)
            raise error
        is_file = code.co_name == FILE
        if caller and self._has_room:
            self._take(
                "importing" if is_file else "calling", caller, path if is_file else code.co_name
            )
        if not self._calls:  # pytest may have taken its time to start
            self._deadline = monotonic() + MAX_SECONDS
        self._calls += 1
        number = self._paused.pop(frame, self._calls)
        self._stack.append(call := begin_call(frame, path, number, caller, self._input_file))
        if self._has_room and not is_file:
            self._take("call" if number == self._calls else "resume", call)
        return self._trace

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        call = self._stack[-1]
        if event == "line":
            if call.raising and frame.f_lineno == call.line:
                return self._trace  # a comprehension tidies up as the exception leaves it
            if self._has_room and call.line and not call.raising:
                self._take("line", call)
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
        if self._lines >= MAX_LINES or monotonic() > self._deadline:
            self._give_up()
        return self._count

    def _give_up(self) -> NoReturn:
        """A caller that has run no line of late is only waiting for the one that goes round."""
        lately = self._lines // 2
        busy = (call for call in self._stack if max(call.visits.values(), default=0) >= lately)
        call = next(busy, self._stack[-1])
        self._stop = self._described("unfinished", call)
        self._stop["busy"] = [line for line, visit in call.visits.items() if visit >= lately]
        steps.stop("steps")

    def _raised(self, call: OpenCall, error: BaseException) -> None:
        if isinstance(error, steps.Runaway):
            self._give_up()
        if isinstance(error, Waiting):
            sys.settrace(None)
            self._take("waiting", call)
            return
        call.raising = True
        origin, entry = call.frame, error.__traceback__
        while entry and (entry := entry.tb_next):
            if self._path(entry.tb_frame.f_code.co_filename):
                origin = entry.tb_frame
                if not _is_part_of_a_line(origin.f_code):
                    call.exception = self._exception  # it has its moment where it began
                    return
        if not isinstance(error, GeneratorExit):
            event = "exit" if isinstance(error, SystemExit) else "raise"
            describe = partial(self._described, event, call, origin, error, call.line)
            call.exception = self._exception = cache(describe)
            self._add(call.exception, call)

    def _leave(self, call: OpenCall, value: object) -> None:
        self._stack.pop()
        frame, doing = call.frame, _doing(call.frame)
        if call.raising or not call.line:
            return
        if frame.f_code.co_flags & CO_GENERATOR and doing in _PAUSES:
            self._paused[frame] = call.number
            self._take("yield", call, value)
        elif doing in _RETURNS:
            self._take("line" if frame.f_code.co_name == FILE else "return", call, value)
        elif exception := call.exception:  # on its way again, after a `finally` or a `with`
            self._take("line", call)
            self._add(lambda: exception() | {"screen": []}, call)

    def _take(self, event: str, call: OpenCall, value: object = None) -> None:
        self._add(partial(self._described, event, call, None, value, call.line), call)

    def _add(self, describe: Callable[[], Moment], call: OpenCall) -> None:
        if not self._has_room:
            self._ending = describe
            return
        began = monotonic()
        moment = describe() | {"conditions": call.conditions}
        self._deadline += monotonic() - began  # that time is not the learner's
        call.conditions = []
        self._moments.append(moment)
        self._characters += len(json.dumps(moment))
        if len(self._moments) >= MAX_MOMENTS or self._characters >= MAX_CHARACTERS:
            self._has_room = self._conditions.watched = False

    def _described(
        self,
        event: str,
        call: OpenCall,
        inner: FrameType | None = None,
        value: object = None,
        line: int = 0,
    ) -> Moment:
        """`inner` is a lambda or a generator expression, whose variables belong to its line."""
        self._streams.flush()
        screen, self._screen = self._screen, []
        if event in ("return", "yield", "raise"):
            value = shown(value)
        return {
            "event": event,
            "path": call.path,
            "line": line or call.frame.f_lineno,
            "input_line": call.input_line,
            "call": call.number,
            "function": call.function,
            "trail": call.trail(),
            "variables": variables([call.frame, inner] if inner else [call.frame], call.callers()),
            "value": value if type(value) is str else "",
            "screen": screen,
        }

    def _note(self, condition: Noted) -> None:
        if self._stack:
            noted = self._stack[-1].conditions
            noted.append(condition)
            del noted[:-MAX_CONDITIONS]

    def _hear(self, kind: str, text: str) -> None:
        room, self._heard = MAX_SCREEN - self._heard, self._heard + len(text)
        if room >= 0:
            self._screen.append((kind, text if len(text) <= room else f"{text[:room]}{LEFT_OUT}\n"))


def _is_part_of_a_line(code: CodeType) -> bool:
    """A lambda, a generator expression, annotations or the body of a class."""
    if code.co_name == "__annotate__":
        return True
    is_named_function = code.co_flags & CO_OPTIMIZED and code.co_name.isidentifier()
    return not is_named_function and code.co_name != FILE


def _doing(frame: FrameType) -> str:
    return opname[frame.f_code.co_code[frame.f_lasti]]
