"""An exercise's own Python, which is the instructor's and therefore trusted."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from types import GeneratorType, ModuleType
from typing import Any

from ..problems import InputError, Problem
from ..text import Text

PACKAGE_PREFIX = "fencepost_exercise_"
_CORRECT_IT = Text(
    "This is a fault in the exercise; correct that file.",
    "연습문제 쪽 오류입니다. 이 파일을 고치세요.",
)


def _print_aside(*values: object, **options: Any) -> None:
    """An author's debugging must stay out of a command's result."""
    options.setdefault("file", sys.stderr)
    print(*values, **options)


class Code:
    """Runs each file on first use. Any of them may import from `.reference`."""

    def __init__(self, exercise_id: str, sources: Mapping[str, str]) -> None:
        self._id = exercise_id
        self._sources = sources
        self._modules: dict[str, ModuleType] = {}

    def find(self, stem: str, name: str) -> Any:
        """A name from one of the files, or None when the file or the name is absent."""
        return getattr(self._module(stem), name, None) if stem in self._sources else None

    def hook(self, stem: str, name: str) -> Callable[..., Any] | None:
        """An optional function, whose crash is reported as the exercise's fault."""
        function = self.find(stem, name)
        if function is None:
            return None

        def guarded(*args: Any, **kwargs: Any) -> Any:
            try:
                result = function(*args, **kwargs)
                return (
                    self._guarded_items(stem, result) if type(result) is GeneratorType else result
                )
            except InputError:
                raise
            except Exception as error:
                raise self.fault(stem, error) from error

        return guarded

    def execute(self, stem: str, source: str) -> ModuleType:
        package = PACKAGE_PREFIX + self._id
        module = ModuleType(f"{package}.{stem}")
        module.__package__ = package
        vars(module)["print"] = _print_aside
        if stem != "reference" and "reference" in source:
            sys.modules[package] = ModuleType(package)
            sys.modules[f"{package}.reference"] = self._module("reference")
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, self._filename(stem), "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise self.fault(stem, error) from error
        return module

    def fault(self, stem: str, error: BaseException, fix: Text = _CORRECT_IT) -> InputError:
        place = self._filename(stem)
        line = error.lineno if isinstance(error, SyntaxError) else None
        frame = error.__traceback__
        while frame:
            if frame.tb_frame.f_code.co_filename == place:
                line = frame.tb_lineno
            frame = frame.tb_next
        what = f"{type(error).__name__}: {error}"
        message = Text.join([Text.same(f"{what}."), fix])
        return InputError(Problem(Text.same(f"{place}:{line}" if line else place), message))

    def _guarded_items(self, stem: str, items: Iterator[Any]) -> Iterator[Any]:
        try:
            yield from items
        except Exception as error:
            raise self.fault(stem, error) from error

    def _filename(self, stem: str) -> str:
        return f"{self._id}/{stem}.py"

    def _module(self, stem: str) -> ModuleType:
        if stem not in self._modules:
            self._modules[stem] = self.execute(stem, self._sources[stem])
        return self._modules[stem]
