"""From all that one learner handed in to their work on each exercise. It never picks a version."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from ..model.solution import Solution
from ..text import Text
from . import no_answer
from .candidates import candidates
from .code_files import MAX_FILES, WORK_FILE, CodeFile, is_code, placed, read_code, top_level_names
from .model import UNCHANGED_STARTER, HandIn, NoGrade, Notebook, Submission, Work
from .modules import is_at, working_paths
from .names import ids_in, stem
from .notebook import first_lines, written_files
from .programs import program_cells
from .tree import Node
from .wanted import Wanted, essence

_DOCUMENT = re.compile(r"[^.]+|.*\.(txt|rtf|docx?|odt|hwpx?|pdf)", re.I)
"""Where a learner may have put code, in place of a .py file."""


def choose(hand_in: HandIn, exercises: Sequence[Wanted]) -> Submission:
    # Blackboard's receipts have no name of their own.
    places = [(place, file) for place, file in placed(hand_in.nodes) if file.name]
    files = [file for _, file in places]
    code = [(place, file) for place, file in places if is_code(file)]
    ids = [wanted.id for wanted in exercises]
    if 0 < len(code) <= MAX_FILES:
        read = [
            each for place, file in code for each in _with_written_files(read_code(file, place))
        ]
        work = {wanted.id: _work(read, files, wanted, hand_in.path) for wanted in exercises}
        name = work[ids[0]].path if len(ids) == 1 else hand_in.path
    else:
        name = files[0].path if len(files) == 1 else hand_in.path
        why = no_answer.TOO_MANY if code else no_answer.no_code(files, ids)
        work = dict.fromkeys(ids, Work(name, why))
    note = _note(files, work.values())
    return Submission(
        name, hand_in.learner, work, hand_in.late, note, hand_in.draft, hand_in.origins
    )


def _with_written_files(code: CodeFile) -> Iterator[CodeFile]:
    """A notebook's `%%writefile` cells make files beside it."""
    yield code
    for path, source in written_files(code.cells).items():
        yield CodeFile(code.path, code.place.removesuffix(code.name) + path, source)


def _work(code: Sequence[CodeFile], files: Sequence[Node], wanted: Wanted, path: str) -> Work:
    code = [file for file in code if _may_count(file, files, wanted)]
    distinct: dict[object, tuple[CodeFile, Work]] = {}
    for file in candidates(code, wanted):
        work = _with_modules(file, code, wanted)
        distinct.setdefault(_essence_of(work.source), (file, work))
    versions = [file for file, _ in distinct.values()]
    if len(versions) > 1:
        return Work(versions[0].path, no_answer.doubled(versions))
    found = next((work for _, work in distinct.values()), None)
    if found and not (found.is_starter and wanted.others):
        return found
    # It counts as skipped and earns nothing, so look for any other sign of work on it.
    documents = (file for file in files if _DOCUMENT.fullmatch(file.name))
    if named := [file for file in documents if ids_in(stem(file.name), [wanted.id])]:
        return Work(named[0].path, no_answer.no_code(named, [wanted.id]))
    if found:
        return Work(found.path, NoGrade("missing", UNCHANGED_STARTER), True, found.module_paths)
    return Work(path, no_answer.skipped(wanted.id))


def _may_count(file: CodeFile, files: Sequence[Node], wanted: Wanted) -> bool:
    """Not a copy of a teacher's file, nor another exercise's part of the page's download."""
    downloads = [each.path.removesuffix(WORK_FILE) for each in files if each.name == WORK_FILE]
    below = [file.path.removeprefix(top) for top in downloads if file.path.startswith(top)]
    is_anothers = any(path.split("/")[0] not in (wanted.id, f"{wanted.id}.py") for path in below)
    return not is_anothers and not any(is_at(file, path) for path in wanted.given)


def _with_modules(main: CodeFile, files: Sequence[CodeFile], wanted: Wanted) -> Work:
    is_empty_part = main.is_empty and wanted.modules
    if isinstance(main.source, NoGrade) and not is_empty_part:
        return Work(main.path, main.source)
    (path, _), *modules = working_paths(main, files, wanted)
    for place, module in modules:
        versions = [other for other_place, other in modules if other_place == place]
        if len({essence(each.text) for each in versions}) > 1:
            return Work(main.path, no_answer.doubled(versions))
        if isinstance(module.source, NoGrade) and not module.is_empty:
            return Work(module.path, module.source)
    texts = {place: module.text for place, module in modules if place != path}
    text = main.source if isinstance(main.source, str) else ""
    solution = Solution(text, tuple(texts.items()), path if texts else "")
    attempts = [cell.code for cell in main.cells if top_level_names(cell.code) & {*wanted.names}]
    is_starter = wanted.is_starter("\n".join(attempts) or main.text, *texts.values())
    used = [module.path for _, module in modules]
    return Work(main.path, solution, is_starter, used, _notebook(main, wanted))


def _notebook(file: CodeFile, wanted: Wanted) -> Notebook | None:
    if not file.cells:
        return None
    program = () if file.defines(wanted.names) else program_cells(file, wanted)
    return Notebook(first_lines(file.cells), tuple(wanted.names), program)


def _essence_of(source: Solution | NoGrade) -> object:
    if isinstance(source, NoGrade):
        return source
    return essence(source.text), frozenset(essence(text) for _, text in source.modules)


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
