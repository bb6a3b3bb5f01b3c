"""The files of the tests that are kept whole: what anyone may see, and what is private."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...exercise.kept import private_definitions
from ...model.exercise import DEFAULT_SECONDS
from ...runner.pytest_files import SETTINGS_FILES
from .cutting import without_tests
from .sources import parse
from .survey import Observed, Survey, Workbench
from .syntax import first_line, mentioned

TIMES_THE_REFERENCE = 5
MOST_TRIED_ALONE = 100
_FOR_PYTEST = re.compile(rb"pytest|^\s*(assert\b|def (setup|teardown)_)", re.MULTILINE)


@dataclass
class Kept:
    tests: list[Observed] = field(default_factory=list)
    broken: list[Observed] = field(default_factory=list)
    """Those that fail without the tests that were taken out of their files."""
    public: dict[str, bytes] = field(default_factory=dict)
    private: dict[str, bytes] = field(default_factory=dict)
    """These take the place of public files while a private test runs."""
    after: dict[str, list[str]] = field(default_factory=dict)
    """For a test that fails by itself, those that run before it."""
    seconds: float = DEFAULT_SECONDS
    run_by: str = "pytest"

    @property
    def settings(self) -> dict[str, object]:
        settings: dict[str, object] = {"tests_run_by": self.run_by} if self.tests else {}
        return settings | ({"seconds": self.seconds} if self.seconds > DEFAULT_SECONDS else {})


def keep(tests: Sequence[Observed], whole: Survey, bench: Workbench) -> Kept:
    """`whole` is the run of all the teacher's tests."""
    kept = Kept()
    if shown := [test for test in tests if not test.private]:
        public = _without_the_others(shown, whole.tests, whole.files)
        again = bench.survey(public, [test.name for test in shown])
        passed = {test.name for test in again.passing}
        needed = {*again.read, *SETTINGS_FILES, *(test.path for test in shown)}
        kept.public = {path: data for path, data in public.items() if path in needed}
        kept.tests = [test for test in shown if test.name in passed]
        kept.broken = [test for test in shown if test.name not in passed]
    private = [test for test in tests if test.private]
    if _needs_no_pytest(kept.tests, kept.public, bench) and _needs_no_pytest(
        private, whole.files, bench
    ):
        kept.run_by = "unittest"
    _try_alone(kept, kept.tests, kept.tests, kept.public, bench)
    _try_alone(kept, private, whole.passing, whole.files, bench)
    if private:
        kept.private = {p: data for p, data in whole.files.items() if kept.public.get(p) != data}
        kept.tests += private
    return kept


def _without_the_others(
    shown: Sequence[Observed], tests: Sequence[Observed], files: Mapping[str, bytes]
) -> dict[str, bytes]:
    """A learner's code can read the folder, so it holds no private test and no hidden case."""
    staying = {test.place for test in shown}
    others = {test.place for test in tests if test.place and test.place not in staying}
    paths = {test.path for test in shown}
    public = {path: data for path, data in files.items() if path.endswith(".py") or path in paths}
    trees = {path: _tree(data) for path, data in public.items() if path.endswith(".py")}
    classes = {part for test in shown for part in test.name.split("::")}
    for path, tree in trees.items():
        lines = {line for file, line in others if file == path}
        if lines := lines | set(map(first_line, private_definitions(tree))):
            imported = (n for p, other in trees.items() if p != path for n in ast.walk(other))
            needed = classes | {n.name for n in imported if isinstance(n, ast.alias)}
            needed |= mentioned(*(t for p, t in trees.items() if p != path and path not in paths))
            public[path] = without_tests(files[path].decode(), lines, needed).encode()
    doctests = {test.path for test in tests} - paths
    return {path: data for path, data in files.items() if path not in doctests} | public


def _tree(source: bytes) -> ast.Module:
    try:
        return parse(source.decode())
    except (SyntaxError, ValueError):  # it is only data, or for a newer Python than this one
        return parse("")


def _needs_no_pytest(
    tests: Sequence[Observed], files: Mapping[str, bytes], bench: Workbench
) -> bool:
    """pytest would say more of a failed `assert` than unittest does."""
    if not tests:
        return True
    sources = (data for path, data in files.items() if path.endswith(".py"))
    if any(map(_FOR_PYTEST.search, sources)) or not all(test.is_unittest for test in tests):
        return False
    names = [test.name for test in tests]
    return files.keys().isdisjoint(SETTINGS_FILES) and None not in bench.seconds(
        files, names, "unittest", names
    )


def _try_alone(
    kept: Kept,
    tests: Sequence[Observed],
    among: Sequence[Observed],
    files: Mapping[str, bytes],
    bench: Workbench,
) -> None:
    """A replay runs one test by itself, and so does a second try with more time."""
    names = [test.name for test in among]
    for test in tests[:MOST_TRIED_ALONE]:
        [seconds] = bench.seconds(files, names, kept.run_by, [test.name])
        if seconds is None:
            kept.after[test.name] = names[: names.index(test.name)]
        elif TIMES_THE_REFERENCE * seconds > kept.seconds:
            kept.seconds = math.ceil(TIMES_THE_REFERENCE * seconds)
