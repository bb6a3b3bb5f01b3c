"""Tests as teachers write them, each with its solution and with solutions that it rejects."""

from dataclasses import dataclass, field


@dataclass
class Style:
    reference: str
    tests: str
    wrong: list[tuple[str, str]]
    """Replacements in the reference that the tests catch."""
    right: list[tuple[str, str]] = field(default_factory=list)
    """Replacements that the tests accept."""
    shows: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)
    file: str = "test_solution.py"


ACCOUNT = '''\
class Overdrawn(ValueError):
    pass


class Account:
    """Holds money."""

    def __init__(self, balance=0):
        self.balance = balance
        self.history = []

    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn("not enough money")
        self.balance -= amount
        self.history.append(amount)
'''
PAGES = """\
def pages(items, size=10):
    if size < 1:
        raise ValueError("size must be positive")
    return -(-items // size)


def mean(values):
    return sum(values) / len(values)
"""
GREETER = """\
def greet(name):
    print(f"Hello, {name}!")


def ask_age():
    age = int(input("Age: "))
    return "adult" if age >= 18 else "minor"
"""
PROGRAM = 'a = int(input("a: "))\nb = int(input("b: "))\nprint("Sum:", a + b)\n'
ROUND_DOWN = ("-(-items // size)", "items // size")
NO_EMPTYING = ("amount > self", "amount >= self")
NO_CHECK = ("size < 1", "size < -5")
NO_ADULT = (">= 18", "> 18")
NO_COMMA = ("Hello,", "Hello")
DOUBLED = "def doubled(xs):\n    return [2 * x for x in xs]\n"
IN_PLACE = ("return [2 * x for x in xs]", "xs[:] = [2 * x for x in xs]\n    return xs")

STYLES = {
    "doctest text": Style(
        ACCOUNT,
        """\
Accounts
========

    >>> from solution import Account
    >>> account = Account(10)

It may be emptied:

    >>> account.withdraw(10)
    >>> account.balance, account.history
    (0, [10])
    >>> Account(1).withdraw(2)
    Traceback (most recent call last):
      ...
    solution.Overdrawn: not enough money
    >>> Account(5).balance
    5
""",
        [NO_EMPTYING, ("not enough", "too little")],
        shows=[">>> account = Account(10)\n>>> account.withdraw(10)\n"],
        file="tests.txt",
    ),
    "doctests in Markdown": Style(
        GREETER,
        "# Greeting\n\n```pycon\n>>> greet('Kim')\nHello, Kim!\n```\n",
        [NO_COMMA],
        file="README.md",
    ),
    "plain calls": Style(
        PAGES,
        "pages(11)\nprint('mean:', mean((1, 2)))\n",
        [ROUND_DOWN, ("/ len", "// len")],
        shows=[">>> pages(11)\n2\n", ">>> mean((1, 2))\n1.5\n"],
        file="calls.txt",
    ),
    "assert lines": Style(
        PAGES,
        """\
import homework1 as hw

pages = hw.pages(11)
assert pages == 2, "one over"
for items, expected in {0: 0, 20: 2}.items():
    assert expected == hw.pages(items)
try:
    hw.pages(1, -1)
    assert False
except ValueError as error:
    assert str(error) == "size must be positive"
if hw.mean([1, 2]) != 1.5:
    raise AssertionError("mean")
print("All passed")
""",
        [ROUND_DOWN, NO_CHECK, ("positive", "big"), ("/ len", "// len")],
        shows=[">>> pages(11)\n2\n"],
    ),
    "asserts on shared state": Style(
        "stock = []\n\ndef add(item):\n    stock.append(item)\n\ndef count():\n    return len(stock)\n",
        "assert count() == 0\nadd('a')\nadd('a')\nassert count() == 2\n",
        [("len(stock)", "len(set(stock))")],
    ),
    "an argument that must not change": Style(
        "def lowest(values):\n    return sorted(values)[0]\n",
        "DATA = [3, 1, 2]\n\ndef first():\n    return lowest(DATA)\n\n"
        "def test_unchanged():\n    before = list(DATA)\n    first()\n    assert DATA == before\n\n"
        "def test_value():\n    assert first() == 1\n",
        [("return sorted(values)", "values.sort()\n    return values")],
    ),
    "a default that is shared between calls": Style(
        "def wrap(item, into=None):\n    into = into or []\n    into.append(item)\n    return into\n",
        "def main():\n    assert wrap(1) == [1]\n    assert wrap(2) == [2]\n\n"
        "if __name__ == '__main__':\n    main()\n",
        [("None):\n    into = into or []", "[]):")],
    ),
    "unittest": Style(
        ACCOUNT,
        """\
import unittest
from solution import *


class Base(unittest.TestCase):
    START = 10

    def setUp(self):
        self.account = Account(self.START)

    def spend(self, *amounts):
        for amount in amounts:
            self.account.withdraw(amount)
        return self.account.balance

    def assertRaisesWithMessage(self, exception):
        return self.assertRaisesRegex(exception, r".+")


class AccountTest(Base):
    def setUp(self):
        super().setUp()
        self.account.withdraw(1)

    def check(self, amount, left):
        account = Account(self.START)
        account.withdraw(amount)
        self.assertEqual(account.balance, left, f"after {amount}")

    def test_emptied(self):
        self.assertEqual(self.spend(4, 5), 0)
        self.assertCountEqual(self.account.history, [5, 4, 1])

    def test_table(self):
        for amount, left in [(1, 9), (3, 7)]:
            with self.subTest(amount=amount):
                self.check(amount, left)

    def test_overdrawn(self):
        self.assertRaises(ValueError, self.account.withdraw, 10)
        self.assertEqual(9, self.account.balance)

    def test_message(self):
        with self.assertRaisesWithMessage(Exception):
            self.account.withdraw(99)

    @unittest.skip("later")
    def test_interest(self):
        pass

    def test_mistaken(self):
        self.assertTrue(self.account.balance > 9)


if __name__ == "__main__":
    unittest.main()
""",
        [NO_EMPTYING, ('"not enough money"', '""'), ("append(amount)", "append(1)")],
        right=[
            ("append(amount)", "insert(0, amount)\n        return self"),
            ('Overdrawn("not enough money")', 'ValueError("no")'),
        ],
        left_out=["AccountTest::test_interest", "AccountTest::test_mistaken"],
    ),
    "pytest": Style(
        PAGES,
        """\
import pytest
from pytest import approx
from solution import mean, pages as count_pages

TABLE = [(n * 10 + 1, n + 1) for n in range(2)]


@pytest.mark.parametrize("items, expected", TABLE)
def test_one_over(items, expected, size):
    assert count_pages(items, size) == expected


@pytest.mark.parametrize(
    ("size", "fails"),
    [pytest.param(-1, True, id="negative"), (1, False), pytest.param(2, True, marks=pytest.mark.xfail)],
)
def test_size(size, fails):
    if fails:
        with pytest.raises(ValueError, match="positive"):
            count_pages(1, size)
    else:
        assert count_pages(1, size)


class TestMean:
    @pytest.fixture(params=[[1, 1, 2], (2, 1, 1)])
    def values(self, request):
        yield request.param

    def test_close(self, values):
        assert mean(values) == approx(1.33, abs=0.01)

    def test_empty(self):
        with pytest.raises(ZeroDivisionError):
            mean([])


ROWS = [pytest.param(30, 3, id="full")]


@pytest.mark.parametrize("items, expected", ROWS)
def test_rows(items, expected):
    assert count_pages(items) == expected


@pytest.mark.parametrize("times", [3])
class TestOuter:
    @pytest.fixture
    def value(self):
        return 7

    class TestInner:
        def test_nested(self, value, times):
            assert mean([value] * times) == 7


def test_saved(tmp_path):
    assert tmp_path
""",
        [ROUND_DOWN, NO_CHECK, ("positive", "big"), ("/ len(values)", "/ (len(values) or 1)")],
        right=[("sum(values) / len(values)", "round(sum(values) / len(values), 2)")],
        shows=[">>> pages(30)\n3\n", "# size (negative)\n>>> run_test("],
        left_out=["test_size[2-True]"],
        beside={"conftest.py": "import pytest\n\n@pytest.fixture\ndef size():\n    return 10\n"},
    ),
    "an exception's very class and first argument": Style(
        PAGES,
        """\
import unittest
from solution import pages

class Tests(unittest.TestCase):
    def test_size(self):
        with self.assertRaises(ValueError) as err:
            pages(1, -1)
        self.assertEqual(type(err.exception), ValueError)
        self.assertEqual(err.exception.args[0], "size must be positive")

    def test_any_kind(self):
        self.assertRaises(ArithmeticError, mean, [])

from solution import mean
""",
        [
            NO_CHECK,
            ("positive", "big"),
            ("ValueError", "UnicodeError"),
            ('("size must be positive")', '(Exception("size must be positive"))'),
        ],
        right=[('positive"', 'positive", size')],
        shows=["ValueError: size must be positive\n", "\nArithmeticError\n"],
    ),
    "capsys and monkeypatch": Style(
        GREETER,
        """\
import solution

def test_greet(capsys):
    solution.greet("Kim")
    out, err = capsys.readouterr()
    assert out == "Hello, Kim!\\n"
    solution.greet("Lee")
    assert "Lee" in capsys.readouterr().out

def test_age(monkeypatch):
    answers = iter(["18", "17"])
    monkeypatch.setattr("builtins.input", lambda prompt="": next(answers))
    assert solution.ask_age() == "adult"
    assert solution.ask_age() == "minor"
""",
        [NO_COMMA, NO_ADULT, ("{name}", "Kim"), (">= 18", ">= 17")],
    ),
    "unittest.mock": Style(
        GREETER,
        """\
import io, sys, unittest
from unittest.mock import patch
import solution

class Tests(unittest.TestCase):
    @patch("sys.stdout", new_callable=io.StringIO)
    def test_greet(self, out):
        solution.greet("Kim")
        self.assertEqual(out.getvalue().strip(), "Hello, Kim!")

    def test_age(self):
        with patch("builtins.input", side_effect=["18"]) as typed:
            self.assertEqual(solution.ask_age(), "adult")
            typed.assert_called_once_with("Age: ")

    def test_typed(self):
        sys.stdin = io.StringIO("30\\n")
        self.assertEqual(solution.ask_age(), "adult")

    @patch.object(solution, "input", lambda prompt: "3", create=True)
    def test_child(self):
        self.assertIn(solution.ask_age(), ["minor"])
""",
        [NO_COMMA, NO_ADULT, ("Age: ", "?"), ('"minor"', "None")],
    ),
    "a program in a process": Style(
        PROGRAM,
        """\
import subprocess, sys

def test_sum():
    done = subprocess.run([sys.executable, "solution.py"], input="2\\n3\\n", capture_output=True, text=True)
    assert done.stdout == "a: b: Sum: 5\\n"
""",
        [("a + b", "a * b"), ('"a: "', "")],
        right=[("a + b", "b + a")],
    ),
    "a program under a mock": Style(
        PROGRAM,
        """\
import runpy
from unittest import mock

def test_sum(capsys):
    with mock.patch("builtins.input", side_effect=["2", "3"]):
        runpy.run_path("solution.py")
    assert capsys.readouterr().out == "Sum: 5\\n"
""",
        [("a + b", "a * b")],
    ),
    "files beside the tests": Style(
        "def count_words(path):\n    with open(path) as file:\n        return len(file.read().split())\n",
        """\
import json
from pathlib import Path
import pytest
from checks import assert_count
from solution import count_words

with open(Path(__file__).parent / "data/counts.json") as file:
    COUNTS = json.load(file)

@pytest.mark.parametrize("row", COUNTS)
def test_counts(row):
    assert_count(count_words(row["file"]), row["words"])

def test_poem():
    assert count_words("poem.txt") == 3
""",
        [("split()", "split(' ')")],
        beside={
            "data/counts.json": '[{"file": "data/list.txt", "words": 2}]',
            "data/list.txt": "a b",
            "poem.txt": "one two\nthree\n",
            "checks.py": "def assert_count(got, wanted):\n    assert got == wanted\n",
        },
    ),
    "callbacks, helper classes and chance": Style(
        """\
import random

class Tree:
    def __init__(self, data, left=None):
        self.data, self.left = data, left

def roll():
    return random.randint(1, 6)

def chain(values):
    return Tree(values[0], chain(values[1:])) if values else None

def visit(tree, callback):
    with callback:
        while tree:
            callback(tree.data)
            tree = tree.left
""",
        """\
import random, re, unittest
from functools import partial
from solution import Tree, chain, roll, visit

class Recorder:
    def __init__(self, seen):
        self.seen, self.closed = seen, False
    def __enter__(self):
        return self
    def __exit__(self, *error):
        self.closed = True
    def __call__(self, value):
        self.seen.append(value)

class Tests(unittest.TestCase):
    pattern = r"^[1-6]$"

    def test_range(self):
        for _ in range(50):
            self.assertRegex(str(roll()), self.pattern)

    def test_varies(self):
        random.seed("same")
        self.assertGreater(len({roll() for _ in range(50)}), 1)

    def test_chain(self):
        self.assertTreeEqual(chain([1, 2]), Tree(1, Tree(2)))

    def test_visit(self):
        seen = []
        recorder = Recorder(seen)
        visit(chain([1, 2]), recorder)
        self.assertEqual([1, 2], seen)
        self.assertIs(recorder.closed, True)

    def test_no_assertion(self):
        Tree(1)

    def assertTreeEqual(self, one, other):
        try:
            self.compare(one, other)
        except AssertionError:
            raise AssertionError("{} != {}".format(one, other))

    def compare(self, one, other):
        self.assertEqual(one.data, other.data)
        if one.left and other.left:
            self.compare(one.left, other.left)
        elif one.left is None and other.left is None:
            pass
        else:
            raise AssertionError
""",
        [
            ("(1, 6)", "(1, 9)"),
            ("(1, 6)", "(4, 4)"),
            ("values[1:]", "values[2:]"),
            ("with callback", "if True"),
            ("callback(tree.data)", "callback(1)"),
        ],
        right=[("random.randint(1, 6)", "random.choice([6, 5, 4, 3, 2, 1])")],
    ),
    "cases with no results": Style(
        PAGES,
        ">>> pages(11)\n>>> pages(20)\n>>> page(1)\n",
        [ROUND_DOWN],
        shows=[">>> pages(20)\n2\n"],
        left_out=["page(1)"],
        file="tests.txt",
    ),
    "cases that run the program": Style(
        "import sys\nprint(open(sys.argv[1]).read() + input())\n",
        ">>> given_file('in.txt', 'a')\n>>> run_program('b', args=['in.txt'])\nab\n",
        [("+ input()", "")],
        file="tests.txt",
    ),
    "doctest flags and spaces": Style(
        "def share(a, b):\n    print('Result:', a / b)\n\ndef _one():\n    return 1\n",
        ">>> import math\n>>> share(_one(), 3)  # doctest: +ELLIPSIS\nResult: 0.33...\n"
        ">>> share(math.isqrt(16), 2)\nResult: 2.0\n>>> _one()\n1\n",
        [("a / b)", "a / b, *[''] * (b == 2))")],
        right=[("a / b", "round(a / b, 4)")],
        shows=[">>> _one()\n1\n"],
        file="tests.txt",
    ),
    "a loop over one argument": Style(
        DOUBLED,
        "def test_twice():\n    xs = [1, 2]\n    for _ in range(2):\n        assert doubled(xs) == [2, 4]\n",
        [IN_PLACE],
    ),
    "a check in the teardown": Style(
        DOUBLED,
        """\
import unittest
from solution import doubled

class Tests(unittest.TestCase):
    data = [1, 2]

    def test_it(self):
        self.assertEqual(doubled(self.data), [2, 4])

    @classmethod
    def tearDownClass(cls):
        assert cls.data == [1, 2]
""",
        [IN_PLACE],
    ),
    "equal values of another type": Style(
        "def total(xs):\n    return sum(xs)\n\ndef names(table):\n    return set(table)\n",
        "assert total([1, 2]) == 3\nassert names({'a': 1}) == {'a'}\n",
        [("sum(xs)", "sum(xs) + 1e-12")],
        right=[("sum(xs)", "float(sum(xs))"), ("set(table)", "table.keys()")],
    ),
    "arguments, a timeout and capfd": Style(
        "import sys\nlist = [int(each) for each in sys.argv[1:]]\nprint(sum(list))\n",
        """\
import signal, subprocess, sys

def test_sum(capfd):
    signal.alarm(5)
    subprocess.run([sys.executable, "solution.py", *list("12")])
    assert capfd.readouterr().out == "3\\n"
""",
        [("sum(list)", "0")],
    ),
    "a program that reads a file": Style(
        "import os\nname = input()\nprint(len(open(name).readlines()) if os.path.exists(name) else 0)\n",
        """\
import subprocess

def test_lines():
    assert subprocess.getoutput("echo mail.txt | python3 solution.py") == "2"

def test_missing():
    run = subprocess.Popen(["python3", "solution.py"], stdin=-1, stdout=-1, text=True)
    assert run.communicate("none.txt")[0] == "0\\n"
""",
        [("readlines", "read"), ("os.path.exists(name)", "name")],
        beside={"mail.txt": "a\nb\n"},
    ),
}
