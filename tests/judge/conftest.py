import pytest
from judging import oracle_of

from fencepost.feedback.grade import grade
from fencepost.model.protocol import run_sync


@pytest.fixture(scope="session")
def judge(sandbox):
    def graded(source, exercise="consume", **options):
        oracle = oracle_of(exercise) if isinstance(exercise, str) else exercise
        return run_sync(grade(oracle, source, sandbox.runner(), **options))

    return graded
