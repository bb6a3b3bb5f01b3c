"""Finds the code for each exercise among one learner's files. It never picks between versions."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ..text import Text
from .code_files import (
    MAX_FILES,
    WORK_FILE,
    Code,
    definitions,
    is_code,
    is_support,
    read_code,
    reads_input,
    stem,
)
from .model import HandIn, NoGrade, Submission, Work
from .tree import Node, leaves


@dataclass(frozen=True)
class Wanted:
    """All that choosing a file knows of an exercise."""

    id: str
    names: Collection[str]
    """The functions and classes that an answer defines. A program has none."""
    starter: str


def choose(hand_in: HandIn, wanted: Sequence[Wanted]) -> Submission:
    # Blackboard's receipts have no name of their own.
    files = [file for file in leaves(hand_in.nodes) if file.name]
    code = list(islice(filter(is_code, files), MAX_FILES + 1))
    if len(hand_in.nodes) == 1 and files == [hand_in.nodes[0]] and "." not in files[0].name:
        code = files  # such as /dev/stdin
    if not 0 < len(code) <= MAX_FILES:
        path = files[0].path if len(files) == 1 else hand_in.path
        why = _no_code(files, wanted) if not code else _TOO_MANY
        work = {each.id: Work(path, why) for each in wanted}
        return Submission(path, hand_in.learner, work, hand_in.late)
    downloaded = tuple(f.path.removesuffix(WORK_FILE) for f in files if f.name == WORK_FILE)
    read = [part for file in code for part in _with_written_files(read_code(file))]
    work = {
        each.id: _work(each, wanted, read, downloaded) or _absent(each, hand_in) for each in wanted
    }
    paths = list(dict.fromkeys(each.path for each in work.values() if each.path != hand_in.path))
    name = paths[0] if len(paths) == 1 and len(wanted) == 1 else hand_in.path
    return Submission(name, hand_in.learner, work, hand_in.late, _note(files, work.values()))


_TOO_MANY = NoGrade(
    "unreadable",
    Text(
        f"It holds more than {MAX_FILES} code files. Hand in only the answers.",
        f"코드 파일이 {MAX_FILES}개를 넘습니다. 답안 파일만 제출하세요.",
    ),
)


def _with_written_files(code: Code) -> Iterator[Code]:
    """A notebook's `%%writefile` cell is a file of its own. The last to write a name wins."""
    written = {cell.writes: cell.code for cell in code.cells or () if cell.writes and cell.code}
    if written and code.cells:
        cells = [cell for cell in code.cells if not cell.writes]
        code = replace(code, source="\n".join(cell.code for cell in cells), cells=cells)
    yield code
    yield from (Code(code.path, name, source) for name, source in written.items())


def _work(
    exercise: Wanted, wanted: Sequence[Wanted], files: Sequence[Code], downloaded: tuple[str, ...]
) -> Work | None:
    # In the page's download, each file is exactly its exercise's, in this assignment or not.
    files = [f for f in files if f.name == f"{exercise.id}.py" or not f.path.startswith(downloaded)]
    worked_on = [file for file in files if not _is_untouched(file, wanted)]
    likely = _likely(exercise, wanted, worked_on)
    if not likely and len(wanted) == 1:
        likely = files[:1]  # the starter is graded, and an empty file is called empty
    distinct: dict[object, Work] = {}
    for file in likely:
        source = _source_for(exercise, wanted, file)
        distinct.setdefault(_essence(source), Work(file.path, source))
    if len(distinct) > 1:
        paths = [work.path for work in distinct.values()]
        return Work(paths[0], _doubled(paths))
    return next(iter(distinct.values()), None)


def _likely(exercise: Wanted, wanted: Sequence[Wanted], files: Sequence[Code]) -> list[Code]:
    """Every file that could be the answer."""
    ids = [each.id for each in wanted]
    modules = {stem(file.name) for file in files}
    unnamed = [file for file in files if not _ids_in(stem(file.name), ids)]
    named = [
        file
        for file in files
        if exercise.id in _ids_in(stem(file.name), ids)
        and (_answers(file, exercise, wanted) or not _serves_another(file, modules))
    ]
    # A file that is named for another exercise may hold a copy of this one, to call it.
    answering = [file for file in (unnamed if named else files) if _answers(file, exercise, wanted)]
    if likely := named + [file for file in answering if not (named and is_support(file.name))]:
        return likely
    if len(wanted) == 1:  # a misnamed function is graded, so that the feedback says so
        return [file for file in files if not _serves_another(file, modules)] or list(files)
    return [file for file in unnamed if not isinstance(file.source, str)]


def _answers(file: Code, exercise: Wanted, wanted: Sequence[Wanted]) -> bool:
    if exercise.names:
        return _defines(file.text, exercise.names)
    if file.cells:
        return bool(_program_cells(file, exercise, wanted))
    # Only its name can say which of several programs a file is.
    others = [each for each in wanted if each is not exercise]
    return (
        reads_input(file.text)
        and not _ids_in(stem(file.name), [each.id for each in others])
        and all(each.names and not _defines(file.text, each.names) for each in others)
    )


def _program_cells(file: Code, exercise: Wanted, wanted: Sequence[Wanted]) -> list[int]:
    """The numbers of the cells under its heading, or else of those that read input."""
    cells, ids = file.cells or (), [each.id for each in wanted]
    headed = [cell for cell in cells if exercise.id in _ids_in(cell.heading, ids)]
    if not headed and all(each.names or each is exercise for each in wanted):
        headed = [c for c in cells if not _ids_in(c.heading, ids) and reads_input(c.code)]
    return [cell.number for cell in headed if cell.code.strip()]


def _source_for(exercise: Wanted, wanted: Sequence[Wanted], file: Code) -> str | NoGrade:
    if not file.cells:
        return file.source
    from .notebook_slice import all_code, needed_code

    if _defines(file.text, exercise.names):
        return needed_code(file.cells, exercise.names)
    is_whole = len(wanted) == 1 or _ids_in(stem(file.name), [exercise.id])
    numbers = _program_cells(file, exercise, wanted)
    return all_code([cell for cell in file.cells if is_whole or cell.number in numbers])


def _defines(source: str, names: Collection[str]) -> bool:
    assigned = re.findall(r"^(\w+)[ \t]*=(?!=)", source, re.M)
    return any(name in names for name in (*definitions(source), *assigned))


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


def _serves_another(file: Code, modules: set[str]) -> bool:
    """A test, a helper, or a driver that imports the answer from a file beside it."""
    imported = set(re.findall(r"^(?:from|import) +(\w+)", file.text, re.M))
    return is_support(file.name) or bool(imported & (modules - {stem(file.name)}))


def _is_untouched(file: Code, wanted: Sequence[Wanted]) -> bool:
    if isinstance(file.source, NoGrade):
        return file.source.kind == "missing"
    return any(file.source.strip() == each.starter.strip() for each in wanted)


def _essence(source: str | NoGrade) -> object:
    """Equal for copies, also where one is a notebook and the other its export."""
    if isinstance(source, NoGrade):
        return source
    lines = map(str.rstrip, source.split("\n"))
    return tuple(line for line in lines if line and not line.startswith("#"))


def _doubled(paths: Sequence[str]) -> NoGrade:
    names = ", ".join(paths)
    message = Text(
        f"Different files could each be the submission: {names}. Keep one, and grade again.",
        f"제출물로 볼 수 있는 서로 다른 파일이 여러 개입니다: {names}. 하나만 남기고 다시 채점하세요.",
    )
    return NoGrade("doubled", message)


def _absent(exercise: Wanted, hand_in: HandIn) -> Work:
    message = Text(
        f"No work on {exercise.id} was found. Hand it in as {exercise.id}.py.",
        f"{exercise.id} 답안을 찾지 못했습니다. {exercise.id}.py 파일로 제출하세요.",
    )
    return Work(hand_in.path, NoGrade("missing", message))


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
