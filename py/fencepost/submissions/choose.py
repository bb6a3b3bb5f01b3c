"""Finds the code for each exercise among one learner's files. It never picks between versions."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from ..text import Text
from .code_files import (
    MAX_FILES,
    WORK_FILE,
    Code,
    is_code,
    is_support,
    read_code,
    reads_input,
    stem,
    top_level_names,
)
from .model import UNCHANGED_STARTER, HandIn, NoGrade, Submission, Work
from .tree import Node, leaves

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
_TOO_MANY = NoGrade(
    "unreadable",
    Text(
        f"It holds more than {MAX_FILES} code files. Hand in only the answers.",
        f"코드 파일이 {MAX_FILES}개를 넘습니다. 답안 파일만 제출하세요.",
    ),
)


def choose(hand_in: HandIn, wanted: Sequence[Wanted], ids: Collection[str]) -> Submission:
    """`ids` are those of all the course's exercises, for any of which a file may be named."""
    # Blackboard's receipts have no name of their own.
    files = [file for file in leaves(hand_in.nodes) if file.name]
    code = list(islice(filter(is_code, files), MAX_FILES + 1))
    if not 0 < len(code) <= MAX_FILES:
        path = files[0].path if len(files) == 1 else hand_in.path
        why = _TOO_MANY if code else _no_code(files, wanted)
        work = {each.id: Work(path, why) for each in wanted}
        return _submission(path, hand_in, work)
    downloaded = tuple(f.path.removesuffix(WORK_FILE) for f in files if f.name == WORK_FILE)
    read = [part for file in code for part in _with_written_files(read_code(file))]
    work = {}
    for each in wanted:
        # In the page's download, each file is exactly its exercise's.
        own = [f for f in read if f.name == f"{each.id}.py" or not f.path.startswith(downloaded)]
        choice = _Choice(each, [other for other in wanted if other is not each], ids)
        work[each.id] = choice.among(own) or _absent(each, hand_in, files, own)
    name = work[wanted[0].id].path if len(wanted) == 1 else hand_in.path
    return _submission(name, hand_in, work, _note(files, work.values()))


def _submission(
    name: str, hand_in: HandIn, work: Mapping[str, Work], note: Text | None = None
) -> Submission:
    return Submission(
        name, hand_in.learner, work, hand_in.late, note, hand_in.draft, hand_in.origins
    )


def _with_written_files(code: Code) -> Iterator[Code]:
    """A notebook's `%%writefile` cell is a file of its own. The last to write a name wins."""
    written = {cell.writes: cell.code for cell in code.cells or () if cell.writes and cell.code}
    if written and code.cells:
        cells = [cell for cell in code.cells if not cell.writes]
        code = replace(code, source="\n".join(cell.code for cell in cells), cells=cells)
    yield code
    yield from (Code(code.path, name, source) for name, source in written.items())


@dataclass(frozen=True)
class _Choice:
    exercise: Wanted
    others: Sequence[Wanted]
    """The rest of the assignment."""
    ids: Collection[str]

    def among(self, files: Sequence[Code]) -> Work | None:
        worked_on = [f for f in files if not _is_untouched(f, [self.exercise, *self.others])]
        likely = self._likely(worked_on) or self._last_resort(worked_on, files)
        distinct: dict[object, Work] = {}
        names = {file.path: file.name for file in likely}
        for file in likely:
            source = _with_own_modules(self._source(file), self.exercise.names, file, files)
            distinct.setdefault(
                _essence(source), Work(file.path, source, _is_starter(file, self.exercise))
            )
        if len(distinct) > 1:
            paths = [work.path for work in distinct.values()]
            return Work(paths[0], _doubled(paths, [names[path] for path in paths]))
        return next(iter(distinct.values()), None)

    @property
    def _is_only_program(self) -> bool:
        return not self.exercise.names and all(other.names for other in self.others)

    def _named_for(self, file: Code) -> set[str]:
        return _ids_in(stem(file.name), self.ids)

    def _likely(self, files: Sequence[Code]) -> list[Code]:
        """Every file that is named for the exercise, or answers it."""
        named = [
            file
            for file in files
            if self.exercise.id in self._named_for(file)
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
            return [Code(f.path, f.name, _unplaced(f)) for f in unplaced][:1] or unread[:1]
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
        cells = (cell for cell in file.cells or () if cell.code.strip())
        return [cell for cell in cells if self.exercise.id in _ids_in(cell.heading, self.ids)]

    def _program_cells(self, file: Code, *, shared: bool = False) -> list[Cell]:
        """With `shared`, also those that pass what is typed to another exercise's function."""
        free = [cell for cell in file.cells or () if not _ids_in(cell.heading, self.ids)]
        cells = [
            c for c in free if not self._is_anothers(c.code) or (shared and reads_input(c.code))
        ]
        return cells if any(reads_input(cell.code) for cell in cells) else []

    def _source(self, file: Code) -> str | NoGrade:
        if not file.cells:
            return file.source
        from .notebook_slice import needed_code, program_code

        if _defines(file.text, self.exercise.names):
            return needed_code(file.cells, self.exercise.names)
        own = self._cells_under_heading(file) or self._program_cells(file)
        return program_code(file.cells, own or self._program_cells(file, shared=True) or file.cells)


def _with_own_modules(
    source: str | NoGrade, names: Collection[str], file: Code, files: Sequence[Code]
) -> str | NoGrade:
    modules: dict[str, list[Code]] = {}
    for other in files:
        name = re.sub(r"-\d+$| ?\(\d+\)$", "", stem(other.name))  # a second upload gets a number
        if other is not file and name not in sys.stdlib_module_names:
            modules.setdefault(name, []).append(other)
    if isinstance(source, NoGrade) or "import" not in source or not modules:
        return source
    from .own_modules import joined

    return joined(source, names, modules)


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
    imported = set(re.findall(r"^(?:from|import) +(\w+)", file.text, re.M))
    return is_support(file.name) or any(stem(f.name) in imported for f in files if f is not file)


def _is_untouched(file: Code, wanted: Sequence[Wanted]) -> bool:
    if isinstance(file.source, NoGrade):
        return file.source.kind == "missing"
    return any(_is_starter(file, each) for each in wanted)


def _is_starter(file: Code, exercise: Wanted) -> bool:
    """A name that was added in a comment is no work on it."""
    return _essence(file.source) in map(_essence, exercise.starters)


def _essence(source: str | NoGrade) -> object:
    """Equal for copies, also where one is a notebook and the other its export."""
    if isinstance(source, NoGrade):
        return source
    lines = map(str.rstrip, source.split("\n"))
    return tuple(line for line in lines if line and not line.startswith("#"))


def _doubled(paths: Sequence[str], names: Sequence[str]) -> NoGrade:
    places, files = ", ".join(paths), ", ".join(names)
    message = Text(
        f"Different files could each be the submission: {places}. Keep one, and grade again.",
        f"제출물로 볼 수 있는 서로 다른 파일이 여러 개입니다: {places}. 하나만 남기고 다시 채점하세요.",
    )
    for_learner = Text(
        f"Different files could each be your answer: {files}. Hand in only the one that should count.",
        f"답안으로 볼 수 있는 서로 다른 파일이 여러 개입니다: {files}. 채점받을 파일 하나만 제출하세요.",
    )
    return NoGrade("doubled", message, for_learner)


def _unplaced(file: Code) -> NoGrade:
    message = Text(
        f"{file.name}: it is not clear which exercise this program answers. Put the exercise's id in the file's name, or in a notebook's heading above it.",
        f"{file.name}: 어느 연습문제의 프로그램인지 알 수 없습니다. 파일 이름이나 노트북의 바로 위 제목에 연습문제 id를 넣으세요.",
    )
    return NoGrade("unreadable", message)


def _absent(exercise: Wanted, hand_in: HandIn, files: Sequence[Node], code: Sequence[Code]) -> Work:
    documents = (file for file in files if _DOCUMENT.fullmatch(file.name))
    if named := [file for file in documents if id_pattern(exercise.id).search(stem(file.name))]:
        return Work(named[0].path, _no_code(named, [exercise]))  # not skipped, so not a zero
    if starter := next(
        (f for f in code if _is_starter(f, exercise) and _is_for(f, exercise)), None
    ):
        return Work(starter.path, NoGrade("missing", UNCHANGED_STARTER), is_starter=True)
    message = Text(
        f"No work on {exercise.id} was found. Hand it in as {exercise.id}.py.",
        f"{exercise.id} 답안을 찾지 못했습니다. {exercise.id}.py 파일로 제출하세요.",
    )
    return Work(hand_in.path, NoGrade("missing", message))


def _is_for(starter: Code, exercise: Wanted) -> bool:
    """The starters of programs may all be alike."""
    return bool(id_pattern(exercise.id).search(starter.name)) or _defines(
        starter.text, exercise.names
    )


def _no_code(files: Sequence[Node], wanted: Sequence[Wanted]) -> NoGrade:
    if not files:
        return NoGrade("missing", Text("No file was handed in.", "제출된 파일이 없습니다."))
    found = ", ".join(file.name for file in files)
    expected = ", ".join(f"{each.id}.py" for each in wanted)
    message = Text(
        f"There is no .py file or notebook, only {found}. Hand in the code as {expected}.",
        f".py 파일이나 노트북이 없습니다. 있는 파일: {found}. 코드를 {expected} 파일로 제출하세요.",
    )
    return NoGrade("unreadable", message)


def _note(files: Sequence[Node], work: Collection[Work]) -> Text | None:
    paths = {each.path for each in work if isinstance(each.source, str)}
    used = ", ".join(file.name for file in files if file.path in paths)
    others = ", ".join(f.name for f in files if f.path not in paths and f.name != WORK_FILE)
    if not (used and others):
        return None
    return Text(
        f"Graded: {used}. Also handed in: {others}.",
        f"채점한 파일: {used}. 함께 제출된 파일: {others}.",
    )
