"""Finds one exercise's answer among a learner's code files. It never picks between versions."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..model.solution import Solution
from . import no_answer
from .code_files import CodeFile, is_support, reads_input, stem, top_level_names
from .model import UNCHANGED_STARTER, NoGrade, Notebook, Work
from .modules import imports, is_at, reached, working_paths
from .wanted import Wanted, essence, ids_in

if TYPE_CHECKING:
    from .notebook import Cell

_TESTS = re.compile(r"\bassert|\bdef test")


@dataclass(frozen=True)
class Chooser:
    exercise: Wanted
    others: Sequence[Wanted]
    """The rest of the assignment."""
    ids: Collection[str]

    def among(self, files: Sequence[CodeFile]) -> Work | None:
        files = [f for f in files if not any(is_at(f, path) for path in self.exercise.given)]
        distinct: dict[object, tuple[CodeFile, Work]] = {}
        for file in self._projects(files) or self._candidates(files):
            work = self._work(file, files)
            distinct.setdefault(_essence_of(work.source), (file, work))
        versions = [file for file, _ in distinct.values()]
        if len(versions) > 1:
            return Work(versions[0].path, no_answer.doubled(versions))
        return next((work for _, work in distinct.values()), None)

    def _projects(self, files: Sequence[CodeFile]) -> list[CodeFile]:
        """The main modules of the name that is set. Other exercises' may have that name too."""
        project = self.exercise
        mains = [file for file in files if project.modules and is_at(file, project.main)]
        if named := [file for file in mains if project.id in ids_in(file.place, self.ids)]:
            return named
        return [file for file in mains if not self.others or self._has_its_modules(file, files)]

    def _has_its_modules(self, main: CodeFile, files: Sequence[CodeFile]) -> bool:
        paths = {path for path, _ in working_paths(main, files, self.exercise)}
        return not (ids_in(main.place, self.ids) or paths.isdisjoint(self.exercise.modules))

    def _candidates(self, files: Sequence[CodeFile]) -> Sequence[CodeFile]:
        worked_on = [file for file in files if not self._is_untouched(file)]
        if self.exercise.tested:
            return self._tests(worked_on) or self._last_resort(worked_on, files)
        likely = self._likely(worked_on) or self._last_resort(worked_on, files)
        return self._main_modules(likely, files)

    def _tests(self, files: Sequence[CodeFile]) -> list[CodeFile]:
        """By its name, or else a file of tests that is about the tested exercise."""
        tested = self.exercise.tested
        tests = [f for f in files if _TESTS.search(f.text) and not _defines(f.text, tested)]
        free = [f for f in tests if self._named_for(f) <= {*tested}]
        about = [f for f in free if ids_in(f"{stem(f.name)} {f.text}", tested)]
        is_only_one = not any(other.tested for other in self.others)
        return [f for f in files if self._is_named_for_it(f)] or about or free * is_only_one

    def _is_untouched(self, file: CodeFile) -> bool:
        if isinstance(file.source, NoGrade):
            return file.is_empty
        return any(each.is_starter(file.text) for each in (self.exercise, *self.others))

    def _main_modules(
        self, likely: Sequence[CodeFile], files: Sequence[CodeFile]
    ) -> Sequence[CodeFile]:
        """Of several files that hold a part of the answer, the one that imports the others."""
        if len(likely) < 2:
            return likely
        parts = [self._defined_in(file) for file in likely]
        is_spread = len(set[str]().union(*parts)) == sum(map(len, parts)) > 0
        others = [file for file in files if file.name == "__init__.py" or not is_support(file.name)]
        for candidates in (likely, others if is_spread else []):
            whole = [file for file in candidates if {*likely} <= {*reached([file], files)}]
            if whole:  # in a circle of imports, each reaches all
                return [min(whole, key=lambda file: not self._is_named_for_it(file))]
        return likely

    def _work(self, main: CodeFile, files: Sequence[CodeFile]) -> Work:
        is_empty_part = main.is_empty and self.exercise.modules
        if isinstance(main.source, NoGrade) and not is_empty_part:
            return Work(main.path, main.source)
        (path, _), *modules = working_paths(main, files, self.exercise)
        texts: dict[str, str] = {}
        for place, module in modules:
            versions = [other for other_place, other in modules if other_place == place]
            if len({essence(each.text) for each in versions}) > 1:
                return Work(main.path, no_answer.doubled(versions))
            if isinstance(module.source, NoGrade) and not module.is_empty:
                return Work(module.path, module.source)
            texts[place] = module.text
        texts.pop(path, None)  # a copy of the main module
        text = main.source if isinstance(main.source, str) else ""
        solution = Solution(text, tuple(texts.items()), path if texts else "")
        used = [module.path for _, module in modules]
        attempts = [cell.code for cell in main.cells if _defines(cell.code, self.exercise.names)]
        is_starter = self.exercise.is_starter("\n".join(attempts) or main.text, *texts.values())
        if is_starter and self.others:
            return Work(main.path, NoGrade("missing", UNCHANGED_STARTER), is_starter, used)
        return Work(main.path, solution, is_starter, used, self._notebook(main))

    def _notebook(self, file: CodeFile) -> Notebook | None:
        if not file.cells:
            return None
        from .notebook import first_lines

        names = tuple(self.exercise.names)
        own: Sequence[Cell] = ()
        if not self._defined_in(file):  # a program, perhaps in place of the function
            own = self._cells_under_heading(file) or self._program_cells(file)
            own = own or self._program_cells(file, shared=True) or (() if names else file.cells)
        program = tuple(number for number, cell in enumerate(file.cells) if cell in own)
        return Notebook(first_lines(file.cells), names, program)

    def _defined_in(self, file: CodeFile) -> set[str]:
        return top_level_names(file.text).intersection(self.exercise.names)

    def _is_named_for_it(self, file: CodeFile) -> bool:
        return self.exercise.id in self._named_for(file)

    @property
    def _is_only_program(self) -> bool:
        return not self.exercise.names and all(o.names or o.tested for o in self.others)

    def _named_for(self, file: CodeFile) -> set[str]:
        name = file.place.removesuffix("/__init__.py").rpartition("/")[2]
        wanted = (self.exercise, *self.others)
        as_set = {each.id for each in wanted if not each.modules and is_at(file, each.main)}
        return ids_in(stem(name), self.ids) or as_set

    def _likely(self, files: Sequence[CodeFile]) -> list[CodeFile]:
        """Every file that is named for the exercise, or answers it."""
        named = [
            file
            for file in files
            if self._is_named_for_it(file)
            and (self._answers(file) or not _serves_another(file, files))
        ]
        if named:  # then a test or another exercise's file holds a copy only to call it
            files = [f for f in files if not (self._named_for(f) or is_support(f.name))]
        return named + [file for file in files if self._answers(file)]

    def _last_resort(
        self, worked_on: Sequence[CodeFile], files: Sequence[CodeFile]
    ) -> list[CodeFile]:
        unnamed = [file for file in worked_on if not self._named_for(file)]
        if self.others:
            return self._in_unnamed(unnamed)
        # A misnamed function and the starter are graded, so that the feedback says what is wrong.
        own = [file for file in files if self._named_for(file) <= {self.exercise.id}]
        return [file for file in unnamed if not _serves_another(file, files)] or unnamed or own[:1]

    def _in_unnamed(self, files: Sequence[CodeFile]) -> list[CodeFile]:
        """The exercise is missing, unless it may be in a file that we cannot read or place."""
        if self._is_only_program and (asking := list(filter(self._asks_for_input, files))):
            return asking  # one file holds the functions, and then the program
        if not self.exercise.names and (program := next(filter(self._has_program, files), None)):
            return [CodeFile(program.path, program.place, no_answer.unplaced(program))]
        return [file for file in files if isinstance(file.source, NoGrade)][:1]

    def _asks_for_input(self, file: CodeFile) -> bool:
        if file.cells:
            return bool(self._program_cells(file, shared=True))
        return reads_input(file.text)

    def _answers(self, file: CodeFile) -> bool:
        if self.exercise.names:
            return _defines(file.text, self.exercise.names)
        if self._cells_under_heading(file):
            return True
        # Only a name or a heading can say which of several programs this is.
        is_for_it = self._named_for(file) <= {self.exercise.id}
        return self._is_only_program and is_for_it and self._has_program(file)

    def _has_program(self, file: CodeFile) -> bool:
        """Code that reads input, and is not there to try another exercise's function."""
        if file.cells:
            return bool(self._program_cells(file))
        return reads_input(file.text) and not self._is_anothers(file.text)

    def _is_anothers(self, code: str) -> bool:
        names = (name for other in self.others for name in other.names)
        return not set(re.findall(r"\b(?:class +(?=\w)|(?=\w+ *\())(\w+)", code)).isdisjoint(names)

    def _cells_under_heading(self, file: CodeFile) -> list[Cell]:
        cells = (cell for cell in file.cells if cell.code.strip())
        return [cell for cell in cells if self.exercise.id in ids_in(cell.heading, self.ids)]

    def _program_cells(self, file: CodeFile, *, shared: bool = False) -> list[Cell]:
        """With `shared`, also those that pass what is typed to another exercise's function."""
        free = [cell for cell in file.cells if not ids_in(cell.heading, self.ids)]
        cells = [
            c for c in free if not self._is_anothers(c.code) or (shared and reads_input(c.code))
        ]
        return cells if any(reads_input(cell.code) for cell in cells) else []


def _defines(source: str, names: Collection[str]) -> bool:
    return not top_level_names(source).isdisjoint(names)


def _serves_another(file: CodeFile, files: Sequence[CodeFile]) -> bool:
    """A test, a helper, or a driver that imports the answer from a file beside it."""
    return is_support(file.name) or any(imports(file, other) for other in files)


def _essence_of(source: Solution | NoGrade) -> object:
    if isinstance(source, NoGrade):
        return source
    return essence(source.text), frozenset(essence(text) for _, text in source.modules)
