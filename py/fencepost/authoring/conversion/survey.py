"""Runs the teacher's tests on the reference, in the sandbox, and reads what runner/survey.py saw."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ...judge.connection import NO_END, Budget, Connection, Job
from ...judge.kept import tests_request
from ...model.observation import read_outcome
from ...model.protocol import run_sync
from ...model.snippet import kept_test_snippet
from ...runner.pytest_files import SETTINGS_FILES
from ...runner.requests import UNCOUNTED, Collect, Load, Observe, Request, Run, Setup
from ...sandbox.host import Sandbox
from .given import Given

SECONDS = 6
MAX_ROUNDS = 30


@dataclass(frozen=True)
class Observed:
    """One test, as pytest collected it, and its run on the reference."""

    name: str
    state: str = "failed"
    """passed, failed, skipped, or a kind of runaway."""
    why: str = ""
    place: tuple[str, int] | None = None
    """The file and the first line of its function."""
    weight: float | None = None
    private: bool = False
    is_unittest: bool = False
    setting: Mapping[str, Any] | None = None
    """What its function depends on, where that is little."""
    called: Sequence[str] = ()
    """The solution's functions and methods, the last one first."""
    calls: Sequence[str] = ()
    """Those of functions on plain values, as code."""
    ends_in_exception: bool = False
    uses_files: bool = False

    @property
    def path(self) -> str:
        return self.name.partition("::")[0]

    @property
    def origin(self) -> object:
        """One function may give several tests, as in a loop or a base class. They stay together."""
        return self.place or self.name


@dataclass
class Survey:
    tests: list[Observed] = field(default_factory=list)
    read: set[str] = field(default_factory=set)
    """All the paths that were asked for, whether or not they exist."""
    read_by_solution: set[str] = field(default_factory=set)
    listed: set[str] = field(default_factory=set)
    copied: dict[str, str] = field(default_factory=dict)
    """For each place to which the tests copy a file, the first such file."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The teacher's own that were used. Only `explore` gives them."""

    @property
    def passing(self) -> list[Observed]:
        return [test for test in self.tests if test.state == "passed"]


class Workbench:
    """The teacher's folder in the sandbox. Paths are from the folder in which the tests run."""

    def __init__(self, given: Given, sandbox: Sandbox) -> None:
        self._given, self._sandbox = given, sandbox
        self.inner = "."
        """That folder, from the working folder's top: tests may reach for `../inputs`."""
        self._loaded = self._load()

    def from_top(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.inner, path))

    def explore(self) -> Survey:
        """Runs all the tests until they ask for no more files."""
        given, folder = self._given, self._given.folder
        settings = {n: data for n, data in folder.read(SETTINGS_FILES).items() if b"pytest" in data}
        not_wanted = {*SETTINGS_FILES, *given.solution_paths} - {"conftest.py"}
        files = {n: data for n, data in folder.nearby().items() if n not in not_wanted}
        files |= settings | {path: text.encode() for path, text in given.tests.items()}
        for _ in range(MAX_ROUNDS):
            survey = self.survey(files, list(given.tests))
            listed = (path for name in survey.listed for path in folder.files_in(name))
            more = folder.read({*survey.read, *listed} - files.keys() - given.solution_paths)
            if not more:
                break
            files |= more
            self._make_room_for(more)
        used = {*survey.read, *settings, *given.tests} - given.modules.keys()
        survey.files = {path: data for path, data in sorted(files.items()) if path in used}
        secret = {test.origin for test in survey.tests if test.private}
        survey.tests = [replace(test, private=test.origin in secret) for test in survey.tests]
        return survey

    def copies(self, survey: Survey) -> dict[str, bytes]:
        """The files that the tests copy into place, if they still pass with those there already."""
        copies = {
            place: survey.files[source]
            for place, source in survey.copied.items()
            if source in survey.files and not self.from_top(place).startswith("../")
        }
        again = self.survey(survey.files | copies, list(self._given.tests)) if copies else survey
        return copies if len(again.passing) == len(survey.passing) else {}

    def survey(self, files: Mapping[str, bytes], names: Sequence[str]) -> Survey:
        """`names` are tests, or else whole files."""
        connection, survey = self._connection(files, names), Survey()
        collected = self._ask(connection, Collect(), survey)
        for path, why in collected.get("uncollected", {}).items():
            survey.tests.append(Observed(path, why=why))
        if "tests" not in collected:
            survey.tests += [Observed(name, **_trouble(collected)) for name in names]
        for facts in collected.get("tests", ()):
            if facts["name"] in names or facts["name"].partition("::")[0] in names:
                seen = self._ask(connection, Observe(facts["name"]), survey)
                place = facts["place"] and (self._from_inner(facts["place"][0]), facts["place"][1])
                seen = seen if "state" in seen else _trouble(seen)
                survey.tests.append(Observed(**facts | seen | {"place": place}))
        return survey

    def seconds(
        self, files: Mapping[str, bytes], names: Sequence[str], run_by: str, chosen: Sequence[str]
    ) -> list[float | None]:
        """What each chosen test takes, when they alone run. None for one that fails."""
        connection, taken = self._connection(files, names, run_by), []
        for name in chosen:
            run = Run(UNCOUNTED, False, [kept_test_snippet(name).code], tests="")
            reply = run_sync(connection.reply(Job(self._loaded, [run]), budget := Budget(SECONDS)))
            taken.append(
                NO_END - budget.seconds if read_outcome(reply or "").result is True else None
            )
        return taken

    def _connection(
        self, files: Mapping[str, bytes], names: Sequence[str], run_by: str = "pytest"
    ) -> Connection:
        placed = {self.from_top(path): data for path, data in files.items()}
        today = Setup(None, str(date.today()))
        return Connection(
            self._sandbox.runner(), [today, tests_request(placed, names, self.inner, run_by)]
        )

    def _load(self) -> Load:
        given = self._given
        others = [(p, module.source) for p, module in given.modules.items() if p != given.main]
        modules = tuple((self.from_top(path), source) for path, source in others)
        return Load(given.module.source, main=self.from_top(given.main), modules=modules)

    def _ask(self, connection: Connection, request: Request, survey: Survey) -> dict[str, Any]:
        job = Job(self._loaded, [request])
        reply: dict[str, Any] = json.loads(run_sync(connection.reply(job, Budget(SECONDS))) or "{}")
        read, by_solution, listed = (
            set(map(self._from_inner, reply.pop(key, ())))
            for key in ("read", "read_by_solution", "listed")
        )
        survey.read |= read | by_solution
        survey.read_by_solution |= by_solution
        survey.listed |= listed
        copied = [*map(self._from_inner, reply.pop("copied", ()))]
        for source, place in zip(copied[::2], copied[1::2], strict=True):
            survey.copied.setdefault(place, source)
        data = (path for path in read | by_solution if path not in self._given.modules)
        return reply | {"uses_files": any(data)} if "state" in reply else reply

    def _from_inner(self, path: str) -> str:
        return posixpath.relpath(posixpath.join("/top/of/it", path), f"/top/of/it/{self.inner}")

    def _make_room_for(self, paths: Iterable[str]) -> None:
        if any(path.startswith("../") for path in paths):
            self.inner = self._given.folder.path.name
            self._loaded = self._load()


def _trouble(reply: Mapping[str, Any]) -> dict[str, Any]:
    why = ": ".join([*reply.get("raised", ())[:1], reply.get("message", "")])
    return {"state": reply.get("runaway", "failed"), "why": why}
