from textwrap import dedent

import pytest
from judging import new_oracle, oracle_of, write_exercise

from fencepost.exercise.load import load_exercise
from fencepost.feedback.grade import grade
from fencepost.model.protocol import run_sync


@pytest.fixture(scope="session")
def judge(sandbox):
    def graded(source, exercise="consume", **options):
        oracle = oracle_of(exercise) if isinstance(exercise, str) else exercise
        source = dedent(source) if isinstance(source, str) else source
        return run_sync(grade(oracle, source, sandbox.runner(), **options))

    return graded


@pytest.fixture
def exercise(tmp_path_factory):
    """Writes an exercise whose function, if it has JSON cases, is `f`, and gives its oracle."""

    def made(*texts, seed=1, **files):
        folder = write_exercise(tmp_path_factory.mktemp("exercise") / "f", *texts, **files)
        return new_oracle(load_exercise(folder), seed=seed)

    return made
