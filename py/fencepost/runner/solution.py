"""A solution in the runner: its compiled files, and running them as a program."""

from __future__ import annotations

import ast
import random
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from types import CodeType, ModuleType
from typing import Any, ClassVar

from . import errors, folder, own_modules, steps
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

    @cached_property
    def statements(self) -> list[tuple[ast.stmt, CodeType]]:
        return [
            (each, self.compile(ast.Module([each], []))) for each in ast.parse(self.source).body
        ]

    def run(self, namespace: Namespace) -> None:
        exec(self.code, namespace)

    def frame(self, statement: ast.stmt) -> tuple[int, str, str | None]:
        return statement.lineno, "<module>", errors.own_file(self.path)


RunFile = Callable[[SourceFile, Namespace], None]


class CompiledSolution:
    in_use: ClassVar[CompiledSolution | None] = None

    def __init__(
        self, request: Load, streams: Streams, given: Collection[str] | None = None
    ) -> None:
        """Raises SyntaxError. `given` are the exercise's files, as in `CaseFolder`."""
        self._given, self._is_in_folder = given or (), given is not None or bool(request.modules)
        self.request, self.streams = request, streams
        self.counted = bool(request.steps)
        self._sources = {**dict(request.modules), request.main: request.source}
        self.files = {
            path: source.encode(errors="replace") for path, source in self._sources.items()
        }
        self.use()
        self.main = SourceFile(request.main, request.source, self.counted)
        self._files = {request.main: self.main}
        self._script = self.main.code
        self._name = request.main.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        self.package = request.main.rpartition("/")[0].replace("/", ".")
        self._is_random = any("random" in source for source in self._sources.values())
        self._run_file: RunFile = SourceFile.run

    def use(self) -> None:
        """Make it the learner's code, as errors and replays see it."""
        CompiledSolution.in_use = self
        errors.own_files.clear()
        errors.own_files.update({path: path for path in self._sources}, **{self.request.main: ""})
        if self._is_in_folder:
            own_modules.import_from(self)

    def has_file(self, path: str) -> bool:
        return path in self._sources and path not in self._given

    def code_of(self, path: str) -> CodeType:
        if path not in self._files:
            self._files[path] = SourceFile(path, self._sources[path], self.counted)
        return self._files[path].code

    def run_module(self, path: str, namespace: Namespace) -> None:
        self.code_of(path)
        self._run_file(self._files[path], namespace)

    def count_steps(self, counted: bool) -> None:
        if counted != self.counted:
            self.counted = counted
            for file in self._files.values():
                file.count_steps(counted)

    def import_main(self, run: RunFile) -> Namespace:
        """As in a new process. `run` runs the main module, and the solution's others that it imports."""
        self.start_process(self.request.typed, ())
        with self.files_run_by(run):
            if self.package:  # whose `__init__.py` must run first
                return vars(import_module(self._name))
            namespace = self.new_module(self._name)
            run(self.main, namespace)
            return namespace

    @contextmanager
    def files_run_by(self, run: RunFile) -> Iterator[None]:
        outer, self._run_file = self._run_file, run
        try:
            yield
        finally:
            self._run_file = outer

    def start_process(self, typed: str, arguments: Iterable[str]) -> None:
        self.streams.install(typed)
        if self._is_random:
            random.seed(0)
        sys.argv = [self.main.path, *arguments]
        if self._is_in_folder:
            folder.take_imports()
            beside_main = f"{folder.ROOT}/{self.main.path}".rpartition("/")[0]
            if beside_main not in sys.path:
                sys.path.insert(1, beside_main)

    def new_module(self, name: str) -> Namespace:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = f"{folder.ROOT}/{self.main.path}"
        module.__package__ = self.package
        return vars(module)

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
        self.start_process(typed, arguments)
        try:
            with self.files_run_by(SourceFile.run):
                exec(self._script, self.new_module("__main__"))
        except SystemExit as ending:
            return exit_status(ending.code)
        except EOFError as error:
            if not self._is_last_pause(error):
                raise
        finally:
            folder.flush()
        return 0

    def _is_last_pause(self, error: EOFError) -> bool:
        """`input("Press Enter")` only keeps a window open."""
        for line, _, file in errors.learner_frames(error)[-1:]:
            lines = re.split(r"\r\n?|\n", self._sources[file or self.main.path])
            return bool(_PAUSE.fullmatch(lines[line - 1]))
        return False
