"""A course with a function, a class and a program, none of them built in."""

from functools import cache

import pytest

from fencepost.exercise.course import find_exercise
from fencepost.judge.oracle import Oracle

FILES = {
    "course.toml": "format = 1\n",
    "exercises/top/reference.py": """\
def top(scores, k):
    assert 0 <= k <= len(scores)
    rest, best = list(scores), []
    for _ in range(k):
        best.append(max(rest))
        rest.remove(max(rest))
    return best
""",
    "exercises/top/exercise.toml": 'format = 1\nforbidden = ["sort", "sorted"]\n',
    "exercises/top/cases/example.txt": "## order\n>>> top([3, 9, 4], 2)\n",
    "exercises/top/cases/hidden.txt": (
        "## order\n>>> top([5, -1, 7, 2], 4)\n\n>>> top([8, 1], 0)\n\n## ties\n>>> top([6, 2, 6], 2)\n"
    ),
    "exercises/top/lesson.en.md": "# Top\n\n## Order {#order}\n\n## Ties {#ties}\n",
    "exercises/account/reference.py": """\
class Account:
    def __init__(self, balance):
        self.balance = balance

    def withdraw(self, amount):
        if amount > self.balance:
            raise ValueError("too much")
        self.balance -= amount
""",
    "exercises/account/cases/example.txt": ">>> a = Account(10)\n>>> a.withdraw(3)\n>>> a.balance\n",
    "exercises/account/cases/hidden.txt": (
        ">>> a = Account(5)\n>>> a.withdraw(5)\n>>> a.balance\n\n"
        ">>> a = Account(2)\n>>> a.withdraw(7)\n>>> a.balance\n"
    ),
    "exercises/account/lesson.en.md": "# Account\n",
    "exercises/fare/reference.py": """\
age = int(input("Age: "))
rides = int(input("Rides: "))
price = 2 if age >= 18 else 1
print(f"Total: {price * rides}")
""",
    "exercises/fare/cases/example.txt": '>>> run_program("30", "2")\n',
    "exercises/fare/cases/hidden.txt": '>>> run_program("18", "3")\n\n>>> run_program("9", "5")\n',
    "exercises/fare/lesson.en.md": "# Fare\n",
}


def write_course(folder):
    starters = {f"exercises/{name}/starter.py": "" for name in ("top", "account", "fare")}
    for name, text in (FILES | starters).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def course(tmp_path):
    """A copy that a test may change."""
    return write_course(tmp_path / "course")


@pytest.fixture(scope="session")
def oracle_for(tmp_path_factory, sandbox):
    course = write_course(tmp_path_factory.mktemp("course"))
    return cache(lambda name: Oracle(find_exercise(course, name), sandbox.runner()))
