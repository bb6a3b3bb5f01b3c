"""A course whose exercises, one of each kind, are all in an assignment. `zqmark` marks each answer."""

import shutil

from judging import write_exercise
from kinds import COURSE as KINDS
from support import EXERCISES, fencepost

TOTAL = '''\
import statistics as zqmark_import

LIMIT = 100


def zqmark_helper(prices):
    if any(price < 0 for price in prices):
        raise ValueError("negative")
    return sum(prices)


def total(prices, limit=LIMIT):
    """What the basket costs, and whether delivery is free."""
    zqmark_local = zqmark_helper(prices)  # zqmark comment
    return {"total": zqmark_local, "free": zqmark_local >= limit}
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
PEAK = "def peak(numbers):\n    zqmark_top = max(numbers)\n    return numbers.index(zqmark_top)\n"
PEAK_CASES = ">>> peak([1, 3, 2])\n\n>>> peak([7, 2, 7, 1])\n\n>>> peak([4])\n"
PEAK_CHECKER = (
    "def peak(result, expected, numbers):\n    return numbers[result] == numbers[expected]\n"
)
KEPT = {
    "clip.py": "def clip(n, top):\n    zqmark_over = n > top\n    return top if zqmark_over else n\n",
    "test_clip.py": """\
import unittest
from clip import clip


class Clip(unittest.TestCase):
    def test_around_the_top(self):
        for n in (3, 9, 10, 11, 25):
            result = clip(n, 10)
            self.assertEqual(result, min(n, 10), f"Wrong for {n}")
""",
    "till/main.py": "from tax import rate\n\ndef gross(net):\n    return net * (1 + rate(net))\n",
    "till/tax.py": "def rate(net):\n    zqmark_dear = net >= 100\n    return 0.2 if zqmark_dear else 0.1\n",
    "test_till.py": """\
from main import gross


def test_tax_is_added(capsys):
    assert 54 < gross(50) < 56
    assert 119 < gross(100) < 121
    assert not capsys.readouterr().out
""",
}


def write_homework(home):
    course, own = home / "course", home / "own"
    exercises = shutil.copytree(KINDS, course) / "exercises"
    shutil.copytree(EXERCISES / "consume", exercises / "consume")
    write_exercise(exercises / "peak", PEAK, PEAK_CASES, checker_py=PEAK_CHECKER)
    (own / "till").mkdir(parents=True)
    for path, text in ({"basket.py": TOTAL, "test_basket.py": TOTAL_TESTS} | KEPT).items():
        (own / path).write_text(text)
    for arguments in (
        ("basket", "--reference", "basket.py", "--tests", "test_basket.py"),
        ("clip", "--reference", "clip.py", "--tests", "test_clip.py"),
        ("till", "--reference", "till", "--tests", "test_till.py"),
        ("test-basket", "--tests-for", "basket"),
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
            path.write_text(path.read_text("utf-8") + "\n# zqmark\nzqmark = 0\n", "utf-8")
    points = ", ".join(f"{path.name} = 1" for path in sorted(exercises.glob("[!.]*")))
    (course / "course.toml").write_text(
        f'format = 1\n[[assignment]]\nid = "hw"\npoints = {{{points}}}\n'
    )
    return course
