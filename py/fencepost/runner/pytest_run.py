"""Real pytest on the working folder: it collects once, and then runs one test at a time.

Import this module late: it loads pytest. It uses pytest's private side, so the version is pinned.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any
from unittest import mock

from . import folder, gradescope_decorators
from .failures import Verdict
from .pytest_files import SETTINGS_FILES, make_importable

make_importable()

import pytest  # noqa: E402
from _pytest.assertion import rewrite  # noqa: E402
from _pytest.config import _prepareconfig  # noqa: E402

UNUSED_PLUGINS = (
    *("terminal", "cacheprovider", "stepwise", "junitxml", "pastebin", "faulthandler"),
    *("setuponly", "setupplan", "unraisableexception", "threadexception"),
)
OPTIONS = (
    *(f"-pno:{name}" for name in UNUSED_PLUGINS),
    *("--disable-plugin-autoload", "--capture=tee-sys", f"--basetemp={folder.TEMPORARY}/pytest"),
    *("--override-ini=addopts=", "--override-ini=required_plugins="),
)
_WITHOUT_LOGGING = "-pno:logging"


class _Onward:
    """What pytest takes for a standard stream. It outlives the real ones, which are replaced."""

    stream: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


class _Listener:
    """A pytest plugin. It keeps exceptions as they are, since pytest is slow to describe one."""

    def __init__(self) -> None:
        self.verdicts: list[Verdict] = []
        self.uncollected: dict[Path, Verdict] = {}

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, Any]:
        report = yield
        error = call.excinfo.value if call.excinfo else None
        self.verdicts.append(Verdict(report.outcome, error))
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, Any]:
        collector.repr_failure = lambda _: "failed"
        report = yield
        if not report.passed:
            self.uncollected[collector.path] = Verdict(report.outcome, report.call.excinfo.value)
        return report

    @pytest.fixture
    def capfd(self, capsys: Any) -> Any:
        """The sandbox cannot copy a file descriptor. Here all output goes through `sys`."""
        return capsys

    def pytest_itemcollected(self, item: Any) -> None:
        item.repr_failure = item._repr_failure_py = lambda *_, **__: "failed"

    def take(self) -> Verdict:
        verdicts, self.verdicts = self.verdicts, []
        failed = [verdict for verdict in verdicts if verdict.state == "failed"]
        skipped = [verdict for verdict in verdicts if verdict.state == "skipped"]
        return (*failed, *skipped, Verdict("passed"))[0]


class _Pytest:
    """Configured, with a session that has collected nothing."""

    def __init__(self, *options: str) -> None:
        self.listener, self.out, self.err = _Listener(), _Onward(), _Onward()
        finders = list(sys.meta_path)
        with self.at_work():
            self.config = _prepareconfig([*OPTIONS, *options], [self.listener])
            self.config._do_configure()
            self.session = pytest.Session.from_config(self.config)
            self.config.hook.pytest_sessionstart(session=self.session)
        self.finders: list[Any] = [finder for finder in sys.meta_path if finder not in finders]
        sys.meta_path[:] = finders

    @contextmanager
    def at_work(self) -> Iterator[None]:
        self.out.stream, self.err.stream = sys.stdout, sys.stderr
        sys.stdout, sys.stderr = self.out, self.err
        try:
            yield
        finally:
            sys.stdout, sys.stderr = self.out.stream, self.err.stream


_ready: list[_Pytest] = []


_rewrite_test = rewrite._rewrite_test


def _rewritten_once(compiled: dict[str, CodeType], file: Path, config: Any) -> tuple[bytes, Any]:
    if str(file) not in compiled:
        compiled[str(file)] = _rewrite_test(file, config)[1]
    return b"", compiled[str(file)]


def rewrite_asserts(tree: ast.Module, source: str) -> None:
    """A failed one then shows both values. It does not compare them part by part, which is slow."""
    rewrite.rewrite_asserts(tree, source.encode(errors="replace"))
    vars(rewrite)["_call_reprcompare"] = lambda _, results, texts, __: next(
        (text for result, text in zip(results, texts, strict=True) if not result), texts[-1]
    )


def prepare() -> None:
    """Configure pytest before there is a folder, for the first run that has no settings."""
    nothing_found: Any = Path(folder.ROOT), None, {}, []
    with (
        mock.patch("_pytest.config.determine_setup", return_value=nothing_found),
        mock.patch("_pytest.config.PytestPluginManager._set_initial_conftests"),
    ):
        _ready.append(_Pytest(_WITHOUT_LOGGING))


class PytestRun:
    """One run, as `python -m pytest` would make it in the current folder. Close it before the next.

    A test's name is its file's path from the current folder, and the rest of pytest's own name.
    """

    def __init__(
        self, paths: Sequence[str], compiled: dict[str, CodeType], *, uses_logging: bool = False
    ) -> None:
        """`compiled` remembers the test files' code, by path, for another run of the same files.

        `uses_logging` gives tests `caplog`, and makes each of them slower.
        """
        self._here = Path.cwd()
        sys.path.insert(0, str(self._here))
        sys.modules.update(gradescope_decorators.MODULES)
        has_settings = SETTINGS_FILES.intersection(os.listdir())
        if _ready and not (has_settings or uses_logging):
            self._pytest = _ready.pop()
        else:
            self._pytest = _Pytest() if uses_logging else _Pytest(_WITHOUT_LOGGING)
        sys.meta_path[:0] = self._pytest.finders
        self.items: dict[str, Any] = {}
        """pytest's own objects, by name, in the order in which it would run them."""
        self.uncollected: dict[str, Verdict] = {}
        """By path, the files that could not be imported, or that skipped themselves."""
        vars(rewrite)["_rewrite_test"] = partial(_rewritten_once, compiled)
        self.collect(paths)

    def collect(self, paths: Sequence[str]) -> None:
        self.items, self.uncollected, self._pytest.listener.uncollected = {}, {}, {}
        with self._pytest.at_work():
            self._collect(paths)

    def tear_down(self) -> None:
        """Before the folder is reset for another run of the same tests."""
        with self._pytest.at_work():
            self._tear_down_to(None)
        vars(self._pytest.config)["_tmp_path_factory"]._basetemp = None

    def run(self, name: str, following: str | None = None) -> Verdict:
        """Any test, any number of times. What the `following` one shares with it stays set up."""
        if name not in self.items:
            path = name.partition("::")[0]
            return self.uncollected.get(path) or Verdict("failed", LookupError(name))
        item, hook = self.items[name], self._pytest.config.hook
        with self._pytest.at_work():
            self._tear_down_to(item)
            hook.pytest_runtest_protocol(item=item, nextitem=self.items.get(following or ""))
        return self._pytest.listener.take()

    def close(self) -> None:
        """`folder.reset` then forgets what was imported."""
        with self._pytest.at_work():
            self._tear_down_to(None)
            self._pytest.config._ensure_unconfigure()
        sys.meta_path[:] = [each for each in sys.meta_path if each not in self._pytest.finders]

    def _collect(self, paths: Sequence[str]) -> None:
        session, listener = self._pytest.session, self._pytest.listener
        by_place = {self._here / path: path for path in paths}
        for finder in self._pytest.finders:
            finder.set_session(session)
        try:
            items = session.perform_collect([str(place) for place in by_place])
        except Exception as error:  # as for a conftest.py that cannot be imported
            cause = next(iter(listener.uncollected.values()), Verdict("failed", error))
            self.uncollected = dict.fromkeys(paths, cause)
            return
        for place, verdict in listener.uncollected.items():
            self.uncollected[by_place.get(place, "")] = verdict
        for item in items:
            self.items[f"{by_place[item.path]}::{item.nodeid.partition('::')[2]}"] = item

    def _tear_down_to(self, item: Any) -> None:
        """What was left set up for a test that is not run after all."""
        with suppress(BaseException):
            self._pytest.session._setupstate.teardown_exact(item)
