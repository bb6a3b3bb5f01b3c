"""Finds the code for each exercise among one learner's files. It never picks between versions."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..model.solution import Solution
from ..text import Text
from . import no_answer
from .code_files import (
    MAX_FILES,
    WORK_FILE,
    Code,
    is_code,
    is_support,
    placed,
    read_code,
    reads_input,
    stem,
    top_level_names,
)
from .model import UNCHANGED_STARTER, HandIn, NoGrade, Notebook, Submission, Work
from .modules import imports, reached, working_paths
from .tree import Node

if TYPE_CHECKING:
    from .notebook import Cell


@dataclass(frozen=True)
class Wanted:
    """All that choosing a file knows of an exercise."""

    id: str
    names: Collection[str]
    """The functions and classes that an answer defines. A program has none."""
    starters: Collection[str]
    """In each language."""


_DOCUMENT = re.compile(r"[^.]+|.*\.(txt|rtf|docx?|odt|hwpx?|pdf)", re.I)
"""Where a learner may have put code, in place of a .py file."""
_NO_CODE = ("#", "%", "!", "get_ipython()")


def choose(hand_in: HandIn, wanted: Sequence[Wanted], ids: Collection[str]) -> Submission:
    """`ids` are those of all the course's exercises, for any of which a file may be named."""
    # Blackboard's receipts have no name of their own.
    places = [(place, file) for place, file in placed(hand_in.nodes) if file.name]
    files = [file for _, file in places]
    code = [(place, file) for place, file in places if is_code(file)]
    if not 0 < len(code) <= MAX_FILES:
        path = files[0].path if len(files) == 1 else hand_in.path
        why = no_answer.TOO_MANY if code else no_answer.no_code(files, [w.id for w in wanted])
        return _submission(path, hand_in, {each.id: Work(path, why) for each in wanted})
    downloads = [file.path.removesuffix(WORK_FILE) for file in files if file.name == WORK_FILE]
    read = [part for place, file in code for part in _with_written_files(read_code(file, place))]
    work = {}
    for each in wanted:
        own = [file for file in read if not _is_anothers_download(file, each.id, downloads)]
        choice = _Choice(each, [other for other in wanted if other is not each], ids)
        work[each.id] = choice.among(own) or _absent(each, hand_in, files, own)
    name = work[wanted[0].id].path if len(wanted) == 1 else hand_in.path
    return _submission(name, hand_in, work, _note(files, work.values()))


def _is_anothers_download(file: Code, id: str, downloads: Sequence[str]) -> bool:
    """In the page's download, `<id>.py` or the folder `<id>/` is exactly that exercise's."""
    below = [file.path.removeprefix(top) for top in downloads if file.path.startswith(top)]
    return any(path.split("/")[0] not in (id, f"{id}.py") for path in below)


def _submission(
    name: str, hand_in: HandIn, work: Mapping[str, Work], note: Text | None = None
) -> Submission:
    return Submission(
        name, hand_in.learner, work, hand_in.late, note, hand_in.draft, hand_in.origins
    )


def _with_written_files(code: Code) -> Iterator[Code]:
    """A notebook's `%%writefile` cells make files beside it."""
    yield code
    if code.cells:
        from .notebook import written_files

        folder = code.place.removesuffix(code.name)
        for path, source in written_files(code.cells).items():
            yield Code(code.path, folder + path, source)


@dataclass(frozen=True)
class _Choice:
    exercise: Wanted
    others: Sequence[Wanted]
    """The rest of the assignment."""
    ids: Collection[str]

    def among(self, files: Sequence[Code]) -> Work | None:
        worked_on = [f for f in files if not _is_untouched(f, [self.exercise, *self.others])]
        likely = self._likely(worked_on) or self._last_resort(worked_on, files)
        distinct: dict[object, tuple[Code, Work]] = {}
        for file in self._main_modules(likely, worked_on):
            work = self._work(file, files)
            distinct.setdefault(_essence_of(work.source), (file, work))
        versions = [file for file, _ in distinct.values()]
        if len(versions) > 1:
            return Work(versions[0].path, no_answer.doubled(versions))
        return next((work for _, work in distinct.values()), None)

    def _main_modules(self, likely: Sequence[Code], files: Sequence[Code]) -> Sequence[Code]:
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

    def _work(self, main: Code, files: Sequence[Code]) -> Work:
        if isinstance(main.source, NoGrade):
            return Work(main.path, main.source)
        (path, _), *modules = working_paths(main, reached([main], files)[1:])
        texts: dict[str, str] = {}
        for place, module in modules:
            versions = [other for other_place, other in modules if other_place == place]
            if len({_essence(each.text) for each in versions}) > 1:
                return Work(main.path, no_answer.doubled(versions))
            if isinstance(module.source, NoGrade) and module.source.kind != "missing":
                return Work(module.path, module.source)
            texts[place] = module.text
        texts.pop(path, None)  # a copy of the main module
        solution = Solution(main.source, tuple(texts.items()), path if texts else "")
        used = [module.path for _, module in modules]
        is_starter = self._is_starter(main) and not texts
        return Work(main.path, solution, is_starter, used, self._notebook(main))

    def _is_starter(self, file: Code) -> bool:
        attempts = [cell.code for cell in file.cells if _defines(cell.code, self.exercise.names)]
        return _is_starter("\n".join(attempts) or file.text, self.exercise)

    def _notebook(self, file: Code) -> Notebook | None:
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

    def _defined_in(self, file: Code) -> set[str]:
        return top_level_names(file.text).intersection(self.exercise.names)

    def _is_named_for_it(self, file: Code) -> bool:
        return self.exercise.id in self._named_for(file)

    @property
    def _is_only_program(self) -> bool:
        return not self.exercise.names and all(other.names for other in self.others)

    def _named_for(self, file: Code) -> set[str]:
        name = file.place.removesuffix("/__init__.py").rpartition("/")[2]
        return _ids_in(stem(name), self.ids)

    def _likely(self, files: Sequence[Code]) -> list[Code]:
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

    def _last_resort(self, worked_on: Sequence[Code], files: Sequence[Code]) -> list[Code]:
        unnamed = [file for file in worked_on if not self._named_for(file)]
        if self.others:  # it is missing, unless it may be in a file that we cannot read or place
            shared = [
                f
                for f in unnamed
                if (self._program_cells(f, shared=True) if f.cells else reads_input(f.text))
            ]
            if self._is_only_program and shared:
                return shared  # one file holds the functions, and then the program
            unplaced = [f for f in unnamed if not self.exercise.names and self._has_program(f)]
            unread = [file for file in unnamed if isinstance(file.source, NoGrade)]
            return [Code(f.path, f.place, no_answer.unplaced(f)) for f in unplaced][:1] or unread[
                :1
            ]
        # A misnamed function and the starter are graded, so that the feedback says what is wrong.
        own = [file for file in files if self._named_for(file) <= {self.exercise.id}]
        return [file for file in unnamed if not _serves_another(file, files)] or unnamed or own[:1]

    def _answers(self, file: Code) -> bool:
        if self.exercise.names:
            return _defines(file.text, self.exercise.names)
        if self._cells_under_heading(file):
            return True
        # Only a name or a heading can say which of several programs this is.
        is_for_it = self._named_for(file) <= {self.exercise.id}
        return self._is_only_program and is_for_it and self._has_program(file)

    def _has_program(self, file: Code) -> bool:
        """Code that reads input, and is not there to try another exercise's function."""
        if file.cells:
            return bool(self._program_cells(file))
        return reads_input(file.text) and not self._is_anothers(file.text)

    def _is_anothers(self, code: str) -> bool:
        names = (name for other in self.others for name in other.names)
        return not set(re.findall(r"\b(?:class +(?=\w)|(?=\w+ *\())(\w+)", code)).isdisjoint(names)

    def _cells_under_heading(self, file: Code) -> list[Cell]:
        cells = (cell for cell in file.cells if cell.code.strip())
        return [cell for cell in cells if self.exercise.id in _ids_in(cell.heading, self.ids)]

    def _program_cells(self, file: Code, *, shared: bool = False) -> list[Cell]:
        """With `shared`, also those that pass what is typed to another exercise's function."""
        free = [cell for cell in file.cells if not _ids_in(cell.heading, self.ids)]
        cells = [
            c for c in free if not self._is_anothers(c.code) or (shared and reads_input(c.code))
        ]
        return cells if any(reads_input(cell.code) for cell in cells) else []


def _defines(source: str, names: Collection[str]) -> bool:
    return not top_level_names(source).isdisjoint(names)


def _ids_in(name: str, ids: Collection[str]) -> set[str]:
    """As whole words, the longest first: `top_k.py` is named for top-k, and not for top."""
    found = set()
    for id in sorted(ids, key=len, reverse=True):
        name, count = id_pattern(id).subn("/", name)
        found |= {id} if count else set()
    return found


def id_pattern(id: str) -> re.Pattern[str]:
    words = r"[-_ ]?".join(map(re.escape, re.split(r"[-_ ]", id)))
    after = r"\d" if id[-1].isdigit() else "[a-z]"
    return re.compile(rf"(?<![a-z]){words}(?!{after})", re.I)


def _serves_another(file: Code, files: Sequence[Code]) -> bool:
    """A test, a helper, or a driver that imports the answer from a file beside it."""
    return is_support(file.name) or any(imports(file, other) for other in files)


def _is_untouched(file: Code, wanted: Sequence[Wanted]) -> bool:
    if isinstance(file.source, NoGrade):
        return file.source.kind == "missing"
    return any(_is_starter(file.text, each) for each in wanted)


def _is_starter(code: str, exercise: Wanted) -> bool:
    """A name that was added in a comment is no work on it."""
    return _essence(code) in map(_essence, exercise.starters)


def _essence_of(source: Solution | NoGrade) -> object:
    if isinstance(source, NoGrade):
        return source
    return _essence(source.text), frozenset(_essence(text) for _, text in source.modules)


def _essence(code: str) -> tuple[str, ...]:
    """Equal for copies, also where one is a notebook and the other its export."""
    lines = map(str.rstrip, code.split("\n"))
    return tuple(line for line in lines if line and not line.startswith(_NO_CODE))


def _absent(exercise: Wanted, hand_in: HandIn, files: Sequence[Node], code: Sequence[Code]) -> Work:
    documents = (file for file in files if _DOCUMENT.fullmatch(file.name))
    if named := [file for file in documents if id_pattern(exercise.id).search(stem(file.name))]:
        return Work(named[0].path, no_answer.no_code(named, [exercise.id]))  # so not a zero
    for file in code:
        if file.text and _is_starter(file.text, exercise) and _is_for(file, exercise):
            return Work(file.path, NoGrade("missing", UNCHANGED_STARTER), is_starter=True)
    return Work(hand_in.path, no_answer.skipped(exercise.id))


def _is_for(starter: Code, exercise: Wanted) -> bool:
    """The starters of programs may all be alike."""
    return bool(id_pattern(exercise.id).search(starter.name)) or _defines(
        starter.text, exercise.names
    )


def _note(files: Sequence[Node], work: Collection[Work]) -> Text | None:
    read = (each for each in work if each.is_starter or isinstance(each.source, Solution))
    paths = {path for each in read for path in (each.path, *each.module_paths)}
    used = ", ".join(file.name for file in files if file.path in paths)
    others = ", ".join(f.name for f in files if f.path not in paths and f.name != WORK_FILE)
    if not others and any(each.module_paths for each in work):
        return Text(f"Graded: {used}.", f"채점한 파일: {used}.")
    if not (used and others):
        return None
    return Text(
        f"Graded: {used}. Also handed in: {others}.",
        f"채점한 파일: {used}. 함께 제출된 파일: {others}.",
    )
