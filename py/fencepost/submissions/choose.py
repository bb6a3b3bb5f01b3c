"""From all that one learner handed in to their work on each exercise."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from ..model.solution import Solution
from ..text import Text
from . import no_answer
from .answer import Chooser
from .code_files import (
    MAX_FILES,
    WORK_FILE,
    CodeFile,
    is_code,
    placed,
    read_code,
    stem,
    top_level_names,
)
from .model import UNCHANGED_STARTER, HandIn, NoGrade, Submission, Work
from .tree import Node
from .wanted import Wanted, id_pattern

_DOCUMENT = re.compile(r"[^.]+|.*\.(txt|rtf|docx?|odt|hwpx?|pdf)", re.I)
"""Where a learner may have put code, in place of a .py file."""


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
        choice = Chooser(each, [other for other in wanted if other is not each], ids)
        work[each.id] = choice.among(own) or _absent(each, hand_in, files, own)
    name = work[wanted[0].id].path if len(wanted) == 1 else hand_in.path
    return _submission(name, hand_in, work, _note(files, work.values()))


def _is_anothers_download(file: CodeFile, id: str, downloads: Sequence[str]) -> bool:
    """In the page's download, `<id>.py` or the folder `<id>/` is exactly that exercise's."""
    below = [file.path.removeprefix(top) for top in downloads if file.path.startswith(top)]
    return any(path.split("/")[0] not in (id, f"{id}.py") for path in below)


def _submission(
    name: str, hand_in: HandIn, work: Mapping[str, Work], note: Text | None = None
) -> Submission:
    return Submission(
        name, hand_in.learner, work, hand_in.late, note, hand_in.draft, hand_in.origins
    )


def _with_written_files(code: CodeFile) -> Iterator[CodeFile]:
    """A notebook's `%%writefile` cells make files beside it."""
    yield code
    if code.cells:
        from .notebook import written_files

        folder = code.place.removesuffix(code.name)
        for path, source in written_files(code.cells).items():
            yield CodeFile(code.path, folder + path, source)


def _absent(
    exercise: Wanted, hand_in: HandIn, files: Sequence[Node], code: Sequence[CodeFile]
) -> Work:
    documents = (file for file in files if _DOCUMENT.fullmatch(file.name))
    if named := [file for file in documents if id_pattern(exercise.id).search(stem(file.name))]:
        return Work(named[0].path, no_answer.no_code(named, [exercise.id]))  # so not a zero
    for file in code:
        if file.text and exercise.is_starter(file.text) and _is_for(file, exercise):
            return Work(file.path, NoGrade("missing", UNCHANGED_STARTER), is_starter=True)
    return Work(hand_in.path, no_answer.skipped(exercise.id))


def _is_for(starter: CodeFile, exercise: Wanted) -> bool:
    """The starters of programs may all be alike."""
    is_named = bool(id_pattern(exercise.id).search(starter.name))
    return is_named or not top_level_names(starter.text).isdisjoint(exercise.names)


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
