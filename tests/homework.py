"""A course whose exercises, one of each kind, are all in an assignment. `zq` marks each answer."""

import shutil

from judging import write_exercise
from kinds import COURSE as KINDS
from support import EXERCISES, fencepost

TOTAL = '''\
import statistics as zq_import

LIMIT = 100


def zq_helper(prices):
    if any(price < 0 for price in prices):
        raise ValueError("negative")
    return sum(prices)


def total(prices, limit=LIMIT):
    """What the basket costs, and whether delivery is free."""
    zq_local = zq_helper(prices)  # zq comment
    return {"total": zq_local, "free": zq_local >= limit}
'''
TOTAL_TESTS = """\
import pytest
from basket import total


def test_cheap():
    assert total([10, 20]) == {"total": 30, "free": False}


def test_dear():
    assert total([60, 50, 7]) == {"total": 117, "free": True}


def test_on_the_limit():
    assert total([40, 30, 20, 5, 5]) == {"total": 100, "free": True}


def test_negative():
    with pytest.raises(ValueError):
        total([5, -1])
"""
OWN_TOTAL = """\
def total(prices, limit=100):
    if min(prices, default=0) < 0:
        raise ValueError("no")
    return {"total": sum(prices), "free": sum(prices) >= limit}
"""
PEAK = "def peak(numbers):\n    zq_top = max(numbers)\n    return numbers.index(zq_top)\n"
PEAK_CASES = ">>> peak([1, 3, 2])\n\n>>> peak([7, 2, 7, 1])\n\n>>> peak([4])\n"
PEAK_CHECKER = (
    "def peak(result, expected, numbers):\n    return numbers[result] == numbers[expected]\n"
)


def write_homework(home):
    course, own = home / "course", home / "own"
    exercises = shutil.copytree(KINDS, course) / "exercises"
    shutil.copytree(EXERCISES / "consume", exercises / "consume")
    write_exercise(exercises / "peak", PEAK, PEAK_CASES, checker_py=PEAK_CHECKER)
    own.mkdir()
    (own / "basket.py").write_text(TOTAL)
    (own / "test_basket.py").write_text(TOTAL_TESTS)
    for arguments in (
        ("basket", "--reference", "basket.py", "--tests", "test_basket.py"),
        ("sales", "--kind", "files"),
        ("shop", "--kind", "project"),
    ):
        made = fencepost("new", *arguments, "--course", course, cwd=own)
        assert made.returncode == 0, made.stderr
    for settings in exercises.glob("*/exercise.toml"):
        settings.write_text(
            settings.read_text("utf-8").replace("publish_answer = true", ""), "utf-8"
        )
    for pattern in ("*/reference.py", "*/answer*.py", "*/reference/**/*.py"):
        for path in exercises.glob(pattern):
            path.write_text(path.read_text("utf-8") + "\n# zq\nzq_mark = 0\n", "utf-8")
    points = ", ".join(f"{path.name} = 1" for path in sorted(exercises.glob("[!.]*")))
    (course / "course.toml").write_text(
        f'format = 1\n[[assignment]]\nid = "hw"\npoints = {{{points}}}\n'
    )
    return course
