"""Which of a learner's code files could be their answer to one exercise."""

from __future__ import annotations

import re
from collections.abc import Sequence

from . import no_answer
from .code_files import CodeFile
from .model import NoGrade
from .modules import imports, is_at, reached, working_paths
from .names import ids_in, is_support, stem
from .programs import unclaimed_program, under_its_heading
from .wanted import Wanted

_TESTS = re.compile(r"\bassert|\bdef test")
Files = Sequence[CodeFile]


def candidates(files: Files, wanted: Wanted) -> Files:
    """The first rule that finds any file decides."""
    if projects := _projects(files, wanted):
        return projects
    worked_on = [file for file in files if not _is_untouched(file, wanted)]
    found = _tests(worked_on, wanted) if wanted.tested else _answers(worked_on, wanted)
    if not found:
        last_resort = _unless_skipped if wanted.others else _whatever_is_there
        found = last_resort([f for f in worked_on if not _named_for(f, wanted)], files, wanted)
    return found if wanted.tested else _main_module(found, files, wanted)


def _named_for(file: CodeFile, wanted: Wanted) -> set[str]:
    """The exercises whose id is in its name, or whose main module has its name."""
    name = file.place.removesuffix("/__init__.py").rpartition("/")[2]
    graded = (wanted, *wanted.others)
    as_set = {each.id for each in graded if not each.modules and is_at(file, each.main)}
    by_id = ids_in(stem(name), wanted.course_ids)
    return by_id if any(each.id in by_id for each in graded) else as_set or by_id


def _is_untouched(file: CodeFile, wanted: Wanted) -> bool:
    if isinstance(file.source, NoGrade):
        return file.is_empty
    return any(each.is_starter(file.text) for each in (wanted, *wanted.others))


def _projects(files: Files, wanted: Wanted) -> Files:
    """The main modules of the name that is set. Other exercises' may have that name too."""

    def has_its_modules(main: CodeFile) -> bool:
        paths = {path for path, _ in working_paths(main, files, wanted)}
        return not (ids_in(main.place, wanted.course_ids) or paths.isdisjoint(wanted.modules))

    mains = [file for file in files if wanted.modules and is_at(file, wanted.main)]
    named = [file for file in mains if wanted.id in ids_in(file.place, wanted.course_ids)]
    return named or [file for file in mains if not wanted.others or has_its_modules(file)]


def _tests(files: Files, wanted: Wanted) -> Files:
    """By its name, or else a file of tests that is about the tested exercise."""
    if named := [file for file in files if wanted.id in _named_for(file, wanted)]:
        return named
    tests = [f for f in files if _TESTS.search(f.text) and not f.defines(wanted.tested)]
    free = [f for f in tests if _named_for(f, wanted) <= {*wanted.tested}]
    about = [f for f in free if ids_in(f"{stem(f.name)} {f.text}", wanted.tested)]
    return about if about or any(other.tested for other in wanted.others) else free


def _answers(files: Files, wanted: Wanted) -> Files:
    """Every file that is named for the exercise, or holds what it asks for."""
    named = [
        file
        for file in files
        if wanted.id in _named_for(file, wanted)
        and (_holds_an_answer(file, wanted) or not _serves_another(file, files))
    ]
    if named:  # then a test or another exercise's file holds a copy only to call it
        files = [f for f in files if not (_named_for(f, wanted) or is_support(f.name))]
    return named + [file for file in files if _holds_an_answer(file, wanted)]


def _holds_an_answer(file: CodeFile, wanted: Wanted) -> bool:
    if wanted.names:
        return bool(file.defines(wanted.names))
    if under_its_heading(file, wanted):
        return True
    # Only a name or a heading can say which of several programs this is.
    is_for_it = wanted.is_only_program and _named_for(file, wanted) <= {wanted.id}
    return is_for_it and bool(unclaimed_program(file, wanted))


def _serves_another(file: CodeFile, files: Files) -> bool:
    """A test, a helper, or a driver that imports the answer from a file beside it."""
    return is_support(file.name) or any(imports(file, other) for other in files)


def _whatever_is_there(unnamed: Files, files: Files, wanted: Wanted) -> Files:
    """A misnamed function and the starter are graded, so that the feedback says what is wrong."""
    own = [file for file in files if _named_for(file, wanted) <= {wanted.id}]
    return [file for file in unnamed if not _serves_another(file, files)] or unnamed or own[:1]


def _unless_skipped(unnamed: Files, files: Files, wanted: Wanted) -> Files:
    """In an assignment, the answer may yet be in a file that we cannot read or place."""
    if wanted.is_only_program:  # one file may hold the functions, and then the program
        if asking := [file for file in unnamed if unclaimed_program(file, wanted, shared=True)]:
            return asking
    elif not wanted.names and (found := [f for f in unnamed if unclaimed_program(f, wanted)]):
        return [CodeFile(found[0].path, found[0].place, no_answer.unplaced(found[0]))]
    unreadable = [file for file in unnamed if isinstance(file.source, NoGrade)]
    # The starters of programs may all be alike.
    own = [file for file in files if ids_in(file.name, [wanted.id]) or file.defines(wanted.names)]
    return (
        unreadable[:1] or [file for file in own if file.text and wanted.is_starter(file.text)][:1]
    )


def _main_module(found: Files, files: Files, wanted: Wanted) -> Files:
    """Of several files that hold a part of the answer, the one that imports the others."""
    if len(found) < 2:
        return found
    defined = [name for file in found for name in file.defines(wanted.names)]
    is_spread = len(set(defined)) == len(defined) > 0
    others = [file for file in files if file.name == "__init__.py" or not is_support(file.name)]
    for choices in (found, others if is_spread else []):
        whole = [file for file in choices if {*found} <= {*reached([file], files)}]
        if whole:  # in a circle of imports, each reaches all
            return [min(whole, key=lambda file: wanted.id not in _named_for(file, wanted))]
    return found
