import pytest

from fencepost.exercise.course import find_exercise
from fencepost.intake.read import read
from fencepost.problems import InputError


@pytest.fixture(scope="session")
def consume():
    return find_exercise(None, "consume")


@pytest.fixture(scope="session")
def audit():
    return find_exercise(None, "audit")


@pytest.fixture(scope="session")
def limits():
    return {"limits.calls": "9", "limits.tokens": "5000", "limits.seconds": "60"}


@pytest.fixture(scope="session")
def refusal():
    """The English messages for data that must be refused; each has to exist in Korean too."""

    def messages(*arguments, **options):
        with pytest.raises(InputError) as raised:
            read(*arguments, **options)
        for problem in raised.value.problems:
            assert any("가" <= letter <= "힣" for letter in problem.message.ko)
        return [problem.text().en for problem in raised.value.problems]

    return messages
