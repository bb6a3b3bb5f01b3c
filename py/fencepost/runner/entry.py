"""The runner's one entry point: a JSON request in, a JSON reply out.

["load", source, function, stdin]   run the file, and find the function
["call", arguments]                 call it
["answer", arguments]               call it, and keep back prints, messages and frames
["reload"]                          run the file again, forgetting what it had kept
["program", stdin]                  run the file as a program
["script", source]                  run a lesson's step
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from .errors import FILENAME, describe, learner_frames, type_names
from .streams import Runaway, Streams
from .values import TooBig, encode
from .world import level_the_world

MAX_REPLY = 400_000
MAX_SLEEP = 5.0

_DRIVER_TROUBLE = (AssertionError, EOFError, ImportError, OSError, json.JSONDecodeError)
"""A self-check that fails, or a driver that needs the learner's own keyboard, files or system.
Like one that trips over the function, it leaves the function fit to grade."""

_parse = json.JSONDecoder().raw_decode
_dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _Submission:
    code: CodeType
    function: Callable[..., Any]
    streams: Streams

    def __init__(self) -> None:
        self.slept = 0.0

    def handle(self, request: str) -> str:
        operation, *arguments = _parse(request)[0]
        self.slept = 0.0
        try:
            reply: dict[str, Any] = getattr(self, operation)(*arguments)
        except Runaway as runaway:
            reply = {"runaway": str(runaway), "error": describe(runaway)}
        except MemoryError:
            # The frames, which hold the memory, go when this block ends.
            reply = {"runaway": "memory"}
        except BaseException as error:
            reply = {"error": describe(error)}
        printed = self.streams.drain()
        if operation == "answer" and "runaway" not in reply:
            printed = {}
        text = _dump(reply | printed)
        return text if len(text) <= MAX_REPLY else _dump({"value": ["big"]} | printed)

    def load(self, source: str, name: str, stdin: str) -> dict[str, Any]:
        self.name, self.stdin = name, stdin
        self._prepare(source)
        return self.reload()

    def reload(self) -> dict[str, Any]:
        reply: dict[str, Any] = {}
        module = self._module("solution", self.stdin)
        try:
            exec(self.code, vars(module))
        except SystemExit:
            pass
        except Exception as error:
            tried_it = any(name == self.name for _, name in learner_frames(error))
            if not (tried_it or isinstance(error, _DRIVER_TROUBLE)):
                raise
            reply["error"] = describe(error)
        self.streams.end_input()
        functions = {name: item for name, item in vars(module).items() if callable(item)}
        if self.name in functions:
            self.function = functions[self.name]
            return reply | {"found": True}
        own = (n for n, item in functions.items() if getattr(item, "__module__", "") == "solution")
        return reply | {"names": [name[:80] for name in own][:50]}

    def call(self, arguments: list[Any]) -> dict[str, Any]:
        value = self.function(*arguments)
        try:
            return {"value": encode(value)}
        except TooBig:
            return {"value": ["big"]}

    def answer(self, arguments: list[Any]) -> dict[str, Any]:
        try:
            return self.call(arguments)
        except (Runaway, MemoryError):
            raise
        except BaseException as error:
            return {"error": {"types": type_names(error)}}

    def program(self, stdin: str) -> dict[str, Any]:
        try:
            exec(self.code, vars(self._module("__main__", stdin)))
        except SystemExit as leaving:
            if leaving.code:
                raise
        return {"read_stdin": self.streams.stdin_was_read}

    def script(self, source: str) -> dict[str, Any]:
        self._prepare(source)
        return self.program("")

    def _prepare(self, source: str) -> None:
        self.streams = Streams()
        level_the_world()
        vars(time).update(sleep=self._sleep)
        self.code = compile(source, FILENAME, "exec", dont_inherit=True)

    def _module(self, name: str, stdin: str) -> ModuleType:
        self.streams = Streams(stdin)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = FILENAME
        return module

    def _sleep(self, seconds: float) -> None:
        """Count the wait and skip it: a sleeper is judged at once, and alike on every machine."""
        self.slept += seconds
        if self.slept > MAX_SLEEP:
            raise Runaway("time")


handle = _Submission().handle
