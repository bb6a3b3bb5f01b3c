"""A run in the console: the learner's file as a program, and then `>>>`, as in `python -i`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from . import folder, steps
from .case_folder import CaseFolder
from .errors import describe
from .repeatable import Clock, fix_chance
from .requests import PROMPT_FILE, Interact, Load
from .solution import CompiledSolution, Namespace
from .streams import Streams
from .terminal import Terminal, Waiting
from .world import exit_status

MAX_FILES = 20
FILE_BYTES = 16_000
"""Shown of all the written files together."""


class Console:
    def __init__(self, request: Interact, streams: Streams, case_folder: CaseFolder) -> None:
        self._request, self._streams, self._folder = request, streams, case_folder
        self._terminal = Terminal(request.typed, request.shown_from, streams.listener)
        self._clock = Clock(request.now, list(request.readings))
        self._names: Namespace = {}
        self._status: int | None = None
        """Set when the code calls `exit`."""

    def run(self) -> dict[str, Any]:
        with suppress(Waiting):
            self._attempt(self._run_file)
            if self._names and self._request.has_prompt:
                self._run_prompt()
        return {
            "screen": self._terminal.screen(),
            "waits_for": self._terminal.waits_for,
            "status": self._status or 0,
            "readings": self._clock.readings,
            "files": list(_written_files()),
        }

    def _run_file(self) -> None:
        solution = CompiledSolution(
            Load(*self._request.solution), self._streams, self._folder.given
        )
        self._folder.reset(solution.files)
        solution.start_process("", self._request.arguments)
        self._names = solution.new_module("__main__")
        self._terminal.install()
        self._clock.install(lambda: self._terminal.is_catching_up or bool(self._streams.listener))
        fix_chance(self._request.seed)
        steps.grant(solution.request.steps)
        solution.main.run(self._names)

    def _run_prompt(self) -> None:
        self._attempt(self._lend_helpers)
        self._status = None
        while self._status is None:
            self._attempt(self._run_statement)

    def _lend_helpers(self) -> None:
        """The lesson's examples may use them, so the learner can type those examples."""
        names = dict(self._names)
        with suppress(Exception):  # they may need what the learner has yet to write
            exec(Load(*self._request.solution).helpers, names)
        self._names.update(names | self._names)

    def _run_statement(self) -> None:
        lines: list[str] = []
        code = None
        while code is None:
            self._terminal.show("prompt", "... " if lines else ">>> ")
            line = self._terminal.read_line("more" if lines else "statement")
            if line is None and not lines:
                raise SystemExit
            lines.append(line or "")
            try:
                code = _compile_statement("\n".join(lines))
            except SyntaxError as error:
                where = {"frames": [(error.lineno or 1, "", "")], "statement": "\n".join(lines)}
                self._terminal.report(describe(error) | {"message": error.msg} | where)
                return
        exec(code, self._names)

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            try:
                work()
            finally:
                self._streams.flush()
        except SystemExit as ending:
            self._status = exit_status(ending.code)
        except BaseException as error:
            if self._terminal.waits_for:
                raise Waiting from None
            self._terminal.report(describe(error))


def _compile_statement(text: str) -> CodeType | None:
    """None while it needs more lines."""
    from codeop import compile_command  # the first prompt need not wait for it

    return compile_command(text, PROMPT_FILE)


def _written_files() -> Iterator[tuple[str, int | None, str, bool]]:
    """Each with its size, or None if it was deleted, its beginning, and whether there is more."""
    files = list(folder.written().items())[:MAX_FILES]
    for path, data in files:
        if data is None:
            yield path, None, "", False
        else:
            room = FILE_BYTES // len(files)
            yield path, len(data), data[:room].decode(errors="replace"), len(data) > room
