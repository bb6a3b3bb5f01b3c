import shutil
from functools import cached_property
from pathlib import Path

import pytest
from support import fencepost

from fencepost.authoring.conversion.convert import convert
from fencepost.authoring.scaffold import write_exercise
from fencepost.exercise.load import load_exercise
from fencepost.feedback.grade import grade
from fencepost.judge.oracle import Oracle
from fencepost.model.protocol import run_sync


@pytest.fixture(scope="session")
def first_course(tmp_path_factory):
    """The samples, and the template of a function as `count-up`."""
    folder = tmp_path_factory.mktemp("first") / "course"
    assert fencepost("init", folder).returncode == 0
    assert fencepost("new", "count-up", "--course", folder).returncode == 0
    return folder


@pytest.fixture
def course(first_course, tmp_path):
    return shutil.copytree(first_course, tmp_path / "my course")


class Made:
    """What `new` made of a teacher's folder."""

    def __init__(self, result, folder, sandbox):
        vars(self).update(vars(result))
        self.folder, self._sandbox = folder, sandbox
        self.texts = {name: data.decode() for name, data in result.files.items()}
        self.case_files = "".join(t for name, t in self.texts.items() if name.startswith("cases/"))
        write_exercise(folder, {Path(name): data for name, data in result.files.items()})

    @cached_property
    def oracle(self):
        return Oracle(load_exercise(self.folder), self._sandbox.runner())

    def report(self, source):
        return run_sync(grade(self.oracle, source, self._sandbox.runner()))

    def verdicts(self, *sources):
        return [self.report(source).status == "passed" for source in sources]


@pytest.fixture
def converted(tmp_path, tmp_path_factory, sandbox, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(reference, tests=None, file="test_solution.py", beside=(), solution="solution.py"):
        files = {solution: reference, **({file: tests} if tests else {}), **dict(beside)}
        for name, text in files.items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text, encoding="utf-8")
        given = [tmp_path / file] if tests else []
        result = convert("task", tmp_path / solution, given, "en", sandbox)
        return Made(result, tmp_path_factory.mktemp("course") / "exercises/task", sandbox)

    return run
