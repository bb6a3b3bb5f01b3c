"""A solution in the runner: its compiled files, and running them as a program."""

from __future__ import annotations

import ast
import random
import re
import sys
from collections.abc import Callable, Iterable
from types import CodeType, ModuleType
from typing import Any

from . import errors, steps
from .imports import without_unused_imports
from .requests import Load
from .streams import Streams
from .values import ProgramOutput
from .world import exit_status

Namespace = dict[str, Any]
_PAUSE = re.compile(r"\s*input\([^()]*\)\s*(#.*)?")


class SourceFile:
    def __init__(self, path: str, source: str, counted: bool) -> None:
        """Raises SyntaxError."""
        self.path, self.source, self._counted = path, source, counted
        self._compiled: list[CodeType] = []
        self.code = self.compile(source)

    def compile(self, part: str | ast.Module) -> CodeType:
        code = compile(part, self.path, "exec", dont_inherit=True)
        self._compiled.append(code)
        return steps.count_in(code) if self._counted else code

    def count_steps(self, counted: bool) -> None:
        self._counted = counted
        for code in self._compiled:
            steps.count_in(code, counted=counted)

    def run(self, namespace: Namespace) -> None:
        exec(self.code, namespace)

    def frame(self, statement: ast.stmt) -> tuple[int, str, str | None]:
        return statement.lineno, "<module>", errors.own_file(self.path)


class CompiledSolution:
    def __init__(self, request: Load, streams: Streams) -> None:
        """Raises SyntaxError."""
        self.request, self.streams = request, streams
        self.counted = bool(request.steps)
        self.use()
        self.main = SourceFile(request.main, request.source, self.counted)
        self._files = {request.main: self.main}
        self._script = self.main.code
        self._name = request.main.removesuffix(".py").replace("/", ".")
        self._is_random = "random" in request.source

    def use(self) -> None:
        """Make it the learner's code, as errors and replays see it."""
        errors.own_files.clear()
        errors.own_files[self.request.main] = ""

    def count_steps(self, counted: bool) -> None:
        if counted != self.counted:
            self.counted = counted
            for file in self._files.values():
                file.count_steps(counted)

    def new_module(self, name: str = "", typed: str | None = None) -> Namespace:
        self.streams.install(self.request.typed if typed is None else typed)
        if self._is_random:
            random.seed(0)
        sys.argv = [self.main.path]
        module = sys.modules[name or self._name] = ModuleType(name or self._name)
        module.__file__ = self.main.path
        return vars(module)

    def run_main(self, namespace: Namespace, run: Callable[[SourceFile, Namespace], None]) -> None:
        run(self.main, namespace)

    def run_program(self, *lines: object, args: Iterable[object] = ()) -> str:
        """What a case calls to run the file with those lines typed."""
        typed, arguments = "".join(f"{line}\n" for line in lines), [*map(str, args)]
        self.streams.start_screen()
        try:
            status = self.run_script(typed, arguments)
        except ImportError:
            if self._script is not self.main.code:
                raise
            self._script = self.main.compile(without_unused_imports(self.main.source))
            return self.run_program(*lines, args=arguments)
        text, marks = self.streams.take_screen()
        output = ProgramOutput(text)
        output.status, output.marks = status, marks
        return output

    def run_script(self, typed: str = "", arguments: Iterable[str] = ()) -> int:
        """Gives the exit status."""
        namespace = self.new_module("__main__", typed)
        sys.argv += arguments
        try:
            exec(self._script, namespace)
        except SystemExit as ending:
            return exit_status(ending.code)
        except EOFError as error:
            if not self._is_last_pause(error):
                raise
        return 0

    def _is_last_pause(self, error: EOFError) -> bool:
        """`input("Press Enter")` only keeps a window open."""
        for line, _, file in errors.learner_frames(error)[-1:]:
            text = "" if file else re.split(r"\r\n?|\n", self.main.source)[line - 1]
            return bool(_PAUSE.fullmatch(text))
        return False
