"""The files of the tests that are kept whole: what anyone may see, and what is private."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...model.exercise import DEFAULT_SECONDS
from ...runner.pytest_files import SETTINGS_FILES
from .cutting import without
from .reach import only_for_the_others
from .sources import parse
from .survey import Observed, Survey, Workbench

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
    names, paths = {test.name for test in shown}, {test.path for test in shown}
    others = [test for test in tests if test.name not in names]
    doctests = {test.path for test in others if not test.path.endswith(".py")} - paths
    public = {path: data for path, data in files.items() if path not in doctests}
    trees = {path: _tree(data) for path, data in public.items() if path.endswith(".py")}
    texts = (files[path] for path in files.keys() & {*paths, *SETTINGS_FILES} - trees.keys())
    words = {word for text in texts for word in re.findall(r"\w+", text.decode(errors="replace"))}
    gone = only_for_the_others(trees, shown, others, words)
    for path, tree in trees.items():
        if not gone.isdisjoint(ast.walk(tree)):
            public[path] = without(gone, files[path].decode("utf-8-sig"), tree).encode()
    return public


def _tree(source: bytes) -> ast.Module:
    try:
        return parse(source.decode("utf-8-sig"))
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
