"""Answers the judge's requests: a JSON list in, JSON out.

["load", source, names, helpers, typed, steps, slot]   run a file, and find those names in it
["use", slot]                                          go back to the file loaded in that slot
["run", steps, afresh, lines, arguments, compared]     run a case: one outcome for each line
["watch", steps, ...]                                  the same, and try to prove a loop endless
["screen", steps, ...]                                 the same, and stop a value that explodes
["trace", steps, ...]                                  the same, giving lines run and types held
["steps"]                                              how many steps the last request took
["compile", lines]                                     those lines in a form that `run` starts sooner
["script", source, steps]                              run a lesson's step
["scan", source, names, is_program]                    where the file uses those names
["record", source, setup, request]                     after those requests, record that one

With 0 for `steps`, nothing is counted and the host's limit alone applies. `arguments` is null, or
what `pack` gives.
"""

from __future__ import annotations

import ast
import json
import marshal
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from . import steps
from .endless import LoopWatch
from .errors import describe
from .forbidden import forbidden_uses
from .program import Program
from .screening import trace, wary_step
from .streams import SHOWN_BYTES, Streams
from .values import encode

MAX_REPLY = 400_000
ARGUMENTS = "_arguments"
"""The name under which a case's lines find arguments that came as JSON."""

_PRECOMPILED = "?"
"""Starts a line that comes as bytecode. Compiling takes longer than running most cases."""

# The json module's own wrappers round these two would take longer than most cases do.
_json: Any = json
_parse = _json.scanner.make_scanner(json.JSONDecoder())
_dump = _json.encoder.c_make_encoder(
    None, None, _json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)
_MARSHAL_VERSION = 4
"""The newest that every host can write."""


def pack(value: Any) -> str:
    """In a form that the runner reads twice as fast as JSON. Only the runner ever unpacks one."""
    return b2a_base64(marshal.dumps(value, _MARSHAL_VERSION), newline=False).decode()


def _unpack(text: str) -> Any:
    return marshal.loads(a2b_base64(text))


@lru_cache(4_096)
def _compiled(line: str) -> CodeType:
    if line.startswith(_PRECOMPILED):
        code: CodeType = _unpack(line[1:])
        return code
    try:
        code = compile(line, "<case>", "eval", dont_inherit=True)
    except SyntaxError:
        code = compile(line, "<case>", "exec", dont_inherit=True)
    return steps.count_in(code) if _may_loop(line) else code


def _may_loop(line: str) -> bool:
    return "for " in line or "while " in line


class Interpreter:
    _program: Program
    _helpers: str
    _tree: ast.Module | None = None
    """Rewritten for the recorder, and compiled in place of the source."""

    def __init__(self) -> None:
        self.streams = Streams()
        self._slots: dict[int, tuple[Program, str]] = {}

    def handle(self, request: str) -> str:
        operation, *arguments = _parse(request, 0)[0]
        try:
            reply = getattr(self, operation)(*arguments)
        except BaseException as error:
            reply = describe(error) | self.streams.drain()
        text = "".join(_dump(reply, 0))
        return text if len(text) <= MAX_REPLY else '{"value":["big"]}'

    def load(
        self, source: str, names: list[str], helpers: str, typed: str, limit: int, slot: int = 0
    ) -> dict[str, Any]:
        vars(self).pop("_program", None)  # a file that fails must not leave the last one in use
        self._slots.pop(slot, None)
        program = self.begin(source, limit)
        reply = program.load(names, typed, limit) if names else {"found": {}}
        self._slots[slot] = program, helpers
        return self.use(slot) | reply

    def use(self, slot: int) -> dict[str, Any]:
        vars(self).pop("_program", None)
        self._program, self._helpers = self._slots[slot]
        return {}

    def run(
        self, limit: int, afresh: bool, lines: list[str], arguments: str | None, compared: bool
    ) -> list[dict[str, Any]]:
        names = self._program.start_case(limit, afresh, compared)
        names[ARGUMENTS] = arguments and _unpack(arguments)
        if self._helpers:
            exec(_compiled(self._helpers), names)
        outcomes = []
        for line in lines:
            outcomes.append(outcome := self._outcome(_evaluate, line, names))
            if "runaway" in outcome:
                self._program.cut_off = True
                break
        return outcomes

    def watch(self, limit: int, *case: Any) -> list[dict[str, Any]]:
        with steps.jumps_go_to(LoopWatch(self._program.source, limit).jump):
            return self.run(limit, *case)

    def screen(self, *case: Any) -> list[dict[str, Any]]:
        with steps.jumps_go_to(wary_step):
            return self.run(*case)

    def trace(self, *case: Any) -> dict[str, Any]:
        return trace(lambda: self.screen(*case))

    def steps(self) -> int:
        return steps.used()

    def compile(self, lines: list[str]) -> list[str]:
        return [line if _may_loop(line) else _PRECOMPILED + pack(_compiled(line)) for line in lines]

    def script(self, source: str, limit: int = 0) -> dict[str, Any]:
        return self._outcome(self.begin(source, limit).run_script)

    def scan(self, source: str, names: list[str], is_program: bool) -> Any:
        return {"frames": forbidden_uses(source, names, is_program)}

    def record(self, source: str, setup: list[str], request: str) -> dict[str, Any]:
        from .record import Recorder

        recorder = Recorder(source, self.streams)
        self._tree = recorder.tree
        for each in setup:
            self.handle(each)
        return recorder.record(lambda: self.handle(request))

    def begin(self, source: str, limit: int) -> Program:
        self.streams.install()
        self.streams.out.room = SHOWN_BYTES
        program = Program(source, self.streams, self._tree)
        program.count_steps(bool(limit))
        steps.grant(limit)
        return program

    def _outcome(self, work: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        try:
            outcome = {"value": work(*arguments)}
        except BaseException as error:
            outcome = describe(error)
        if steps.exhausted() and outcome.get("runaway", "steps") == "steps":
            kind = "input" if self.streams.keyboard.starved else "steps"
            outcome = {"runaway": kind, "frames": outcome.get("frames", ())}
        printed = self.streams.drain()
        return outcome | printed if printed else outcome


def _evaluate(line: str, names: dict[str, Any]) -> Any:
    return encode(eval(_compiled(line), names))
