"""What can be set with cases that are lines of Python."""

import json

import pytest
from judging import assert_reproduces

from fencepost.exercise.bundle import from_bundle, to_bundle
from fencepost.problems import InputError
from fencepost.text import jsonable

ACCOUNT = """
class Overdrawn(Exception):
    pass

class Account:
    opened = 0
    def __init__(self, amount=0):
        Account.opened += 1
        self._amount = amount
    @property
    def balance(self):
        return self._amount
    def deposit(self, amount):
        self._amount += amount
    def withdraw(self, amount):
        if amount > self._amount:
            raise Overdrawn("not enough")
        self._amount -= amount
    def __add__(self, other):
        return Account(self._amount + other._amount)
    def __repr__(self):
        return f"Account({self._amount})"
"""
ACCOUNT_CASES = """
## balance
>>> account = Account(10)
>>> account.deposit(5)
>>> account.withdraw(3)
>>> account.balance
12

## refusal
# the balance stays
>>> account = Account(amount=40)
>>> account.withdraw(75)
Traceback (most recent call last):
  ...
solution.Overdrawn: not enough
>>> account.balance

>>> account = Account(30)
>>> account.withdraw(30)
>>> account.balance

## adding
>>> Account(1) + Account(2)
Account(3)
>>> Account.opened
3
"""
AGE = """
age = int(input("Age: "))
years = int(input("Years: "))
print("In", years, "years")
print("adult" if age + years >= 18 else "minor")
"""
AGE_CASES = """
>>> run_program("30", "2")
In 2 years
adult

>>> run_program("10", "8")

>>> run_program("3", "1")
'In 1 years\\nminor\\n'
"""
TOP = "def top(scores, k):\n    return sorted(scores, reverse=True)[:k]\n"
TOP_CASES = """
>>> top([5, 9, 1], 2)

>>> scores = [30, 10, 20, 50, 40]
>>> top(scores, 2)
>>> scores
"""


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("amount > self", "amount >= self", "on an input that is valid"),
        ('"not enough"', '"no"', "its message is `'no'`"),
        ('Overdrawn("not', 'ValueError("not', "Raise `Overdrawn` here"),
        ("self._amount += amount", "self._amount = amount", "`account.balance` gives"),
        ("Account({self._amount})", "<{self._amount}>", "it should be `Account(2)`"),
    ],
)
def test_a_class_is_judged_by_what_its_lines_give(exercise, judge, old, new, words):
    oracle, source = exercise(ACCOUNT, ACCOUNT_CASES), changed(ACCOUNT, old, new)
    report = judge(source, oracle)
    assert report.status == "failed"
    assert words in json.dumps(jsonable(report, "en"), ensure_ascii=False)
    assert_reproduces(report, source, oracle.exercise)


def test_private_attributes_are_the_learners_own(exercise, judge):
    assert (
        judge(changed(ACCOUNT, "_amount", "cents"), exercise(ACCOUNT, ACCOUNT_CASES)).score == 100
    )


def test_a_sequence_of_calls_is_shrunk(exercise, judge):
    report = judge(
        changed(ACCOUNT, "amount > self", "amount >= self"), exercise(ACCOUNT, ACCOUNT_CASES)
    )
    first, second = report.counterexample.code.split("\n")
    assert (first[-2:], second) == ("1)", "account.withdraw(1)")


def test_a_program_is_judged_by_all_its_output_and_no_prompt(exercise, judge):
    oracle = exercise(AGE, AGE_CASES)
    assert (
        judge(changed(AGE, "Age: ", "나이? ") + "print()\ninput('Press Enter')", oracle).status
        == "passed"
    )
    assert judge("print('hello')" + AGE, oracle).score == 0
    source = changed(AGE, ">= 18", "> 18")
    report = judge(source, oracle)
    assert "line 2 of your output is `minor`; it should be `adult`" in report.summary.en
    [screens] = report.counterexample.parts
    assert [pair.actual.spans[0].text for pair in screens.pairs if pair.differs] == ["minor"]
    assert_reproduces(report, source, oracle.exercise)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("more = input()", "more lines"),
        ("while True:\n  try: input()\n  except: pass", "keeps asking"),
    ],
)
def test_a_program_that_reads_too_much_is_told_so(exercise, judge, more, words):
    assert words in judge(AGE + more, exercise(AGE, AGE_CASES)).summary.en


def test_a_function_must_leave_its_argument_alone_where_a_case_looks(exercise, judge):
    source = "def top(scores, k):\n    scores.sort(reverse=True)\n    return scores[:k]"
    report = judge(source, exercise(TOP, TOP_CASES))
    assert report.findings[0].kind == "changed-argument"
    assert report.counterexample.code.endswith("\nscores")


def test_a_function_must_change_its_argument_where_the_reference_does(exercise, judge):
    oracle = exercise("def flip(xs):\n    xs.reverse()", ">>> xs = [1, 2, 3]\n>>> flip(xs)\n>>> xs")
    assert judge("def flip(xs):\n    xs[:] = xs[::-1]", oracle).status == "passed"
    assert (
        judge("def flip(xs):\n    xs = xs[::-1]", oracle).findings[0].kind == "unchanged-argument"
    )


def test_prints_count_for_the_functions_that_print_in_the_reference(exercise, judge):
    reference = "def stars(n):\n    for i in range(n):\n        print('#' * (i + 1))\ndef twice(n):\n    return 2 * n\n"
    oracle = exercise(reference, ">>> stars(2)\n#\n##\n\n>>> stars(0)\n\n>>> twice(4)")
    assert judge(changed(reference, "return 2", "print(n); return 2"), oracle).status == "passed"
    assert (
        judge(changed(reference, "for i", "if not n: print('none')\n    for i"), oracle).score == 67
    )
    returning = changed(reference, "print(", "return (")
    assert judge(returning, oracle).findings[0].kind == "returned-not-printed"


def test_functions_that_are_done_earn_their_share(exercise, judge):
    reference = "def max(*xs, key=abs):\n    return sorted(xs, key=key)[-1]\ndef half(n):\n    return n // 2\n"
    cases = "## max\n>>> max(1, 5)\n\n>>> max(1, 2, key=lambda n: -n)\n\n## half\n>>> half(9)"
    oracle = exercise(
        reference,
        cases,
        ">>> half(4)\n\n## max\n>>> max(3, 7)".replace(">>> half", "## half\n>>> half"),
        "seconds = 0.1",
    )
    report = judge("def half(n):\n    return n >> 1", oracle)
    assert (report.status, report.score, report.counterexample) == ("failed", 50, None)
    assert "There is no function `max`" in report.summary.en or "`max` is not" in report.summary.en
    looping = judge(
        reference.replace("return sorted", "while True: xs = xs[::-1]\n    return sorted"), oracle
    )
    assert looping.score == 50


@pytest.mark.parametrize(
    ("right", "same", "other"),
    [
        ("(1, 2)", "tuple([1, 2])", "[1, 2]"),
        ("{1: 'a'}", "Counter() | {} or {1: 'a'}", "{'1': 'a'}"),
        ("date(2020, 2, 29)", "date.fromisoformat('2020-02-29')", "date(2020, 3, 1)"),
        ("(n for n in range(3))", "iter([0, 1, 2])", "[0, 1, 2]"),
        ("count()", "count(0)", "count(1)"),
        ("Point(0.3, 1)", "Point(0.1 + 0.2, 1)", "Point(0.3, 2)"),
        ("Decimal('1.50')", "Decimal('1.5')", "1.5"),
        ("{0.3, (1, 0.3)}", "{0.1 + 0.2, (1, 0.1 + 0.2)}", "{0.3, (1, 0.31)}"),
        ("{0.3: 1}", "{0.1 + 0.2: 1}", "{0.31: 1}"),
        ("OrderedDict(a=1, b=2)", "dict(a=1, b=2)", "dict(b=2, a=1)"),
        ("1.602e-19", "1.602 / 10**19", "0"),
        ("[0.1 + 0.2 - 0.3, 1.5, 2.5]", "[0, 1.5, 2.5]", "[1e-6, 1.5, 2.5]"),
        ("b'ab'", "'ab'.encode()", "'ab'"),
        ("sum([0.1, 0.2, 0.3]) <= 0.6", "True", "False"),
    ],
)
def test_any_value_can_be_a_result(exercise, judge, right, same, other):
    start = """
from collections import Counter, OrderedDict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import count
@dataclass
class Point:
    x: float
    y: int
def f():
    return """
    oracle = exercise(start + right, ">>> f()")
    assert [judge(start + each, oracle).status for each in (same, other)] == ["passed", "failed"]


def test_a_case_has_the_references_imports_whatever_the_learner_imports(exercise, judge):
    reference = "from datetime import date\ndef year(day: date):\n    return day.year"
    oracle = exercise(reference, ">>> year(date(2020, 1, 1))")
    assert judge("def year(date):\n    return date.year", oracle).status == "passed"
    example = judge("def year(date):\n    return 1", oracle).counterexample
    assert example.code == "from datetime import date\nyear(date(2020, 1, 1))"


@pytest.mark.parametrize(
    ("settings", "files", "same", "other"),
    [
        ("any_order = true", {}, "[2.0, 1.0, 1.0]", "[2.0, 2.0, 1.0]"),
        ('any_order = ["f"]', {}, "(1.0, 2.0, 1.0)", "[1.0, 2.0]"),
        ("tolerance = 0.01", {}, "[1.01, 1, 2]", "[1.02, 1, 2]"),
        (
            "",
            {"checker_py": "def f(result, expected, n):\n    return sum(result) == n"},
            "[4]",
            "7",
        ),
    ],
)
def test_settings_widen_what_is_right(exercise, judge, settings, files, same, other):
    start = "def f(n):\n    return "
    oracle = exercise(start + "[n / 4, n / 4, n / 2]", "", ">>> f(4)", settings, **files)
    assert [judge(start + each, oracle).status for each in (same, other)] == ["passed", "failed"]


@pytest.mark.parametrize("kind", ["int", "Decimal", "Fraction"])
def test_a_tolerance_holds_for_exact_numbers(exercise, judge, kind):
    source = f"from decimal import *\nfrom fractions import *\ndef f(n):\n    return {kind}(n)"
    oracle = exercise(source, "", ">>> f(4)", "tolerance = 1")
    assert [judge(f"{source} + {off}", oracle).status for off in (1, 2)] == ["passed", "failed"]


PAIR = "def f(items):\n    return [items[0], items[-1]]"
IN_ITEMS = "def f(result, expected, items):\n    return sorted(result) == [items[0], items[-1]]"


@pytest.mark.parametrize("how", [{"settings": 'any_order = ["f"]'}, {"checker_py": IN_ITEMS}])
def test_a_result_is_judged_alike_through_a_variable(exercise, judge, how):
    oracle = exercise(PAIR, "", ">>> r = f([1, 2, 3])\n>>> r\n>>> r", **how)
    assert [judge(PAIR + end, oracle).status for end in ("[::-1]", "[:1]")] == ["passed", "failed"]


@pytest.mark.parametrize("change", ["a.append(4)", "a[1] = 4"])
def test_a_checker_is_never_given_an_old_value(exercise, change):
    with pytest.raises(InputError, match="Write its final value"):
        exercise(PAIR, "", f">>> a = [1, 2]\n>>> {change}\n>>> f(a)", checker_py=IN_ITEMS)


@pytest.mark.parametrize(
    ("top", "call", "score"),
    [
        ("from util import sort", "sort(s)", 100),
        ("from util import *", "sort(s)", 100),
        ("import util as mine", "mine.sort(s)", 100),
        ("import sort", "sort.sort(s)", 100),
        ("import util", "(s := s[:], s.sort(), s[::-1])[2]", 0),
        ("import util", "sorted(s)[::-1]", 0),
        ("import util\nfrom tools import Sorter", "Sorter().sorted(s)", 100),
    ],
)
def test_a_name_from_the_learners_own_module_is_not_forbidden(exercise, judge, top, call, score):
    module = "import heapq\ndef sort(s):\n    return heapq.nlargest(99, s)"
    reference = f"{module}\ndef top(s, k):\n    return sort(s)[:k]"
    oracle = exercise(reference, TOP_CASES, settings='forbidden = ["sort", "sorted"]')
    main = f"{top}\ndef top(s, k):\n    return {call}[:k]"
    tools = "from util import *\nclass Sorter:\n    def sorted(self, s):\n        return sort(s)"
    files = {"main.py": main, "util.py": module, "sort.py": module, "tools.py": tools}
    assert judge(files, oracle).score == score


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (TOP, 2),
        ("def top(s, k):\n    s = s[:]\n    s.sort()\n    return s[::-1][:k]", 3),
        ("from builtins import sorted as s\n" + TOP.replace("sorted", "s"), 1),
        ("def other(sorted):\n    return sorted\ndef top(s, k):\n    return sorted(s)[::-1][:k]", 4),
        ("import heapq\ndef sort(s):\n    return heapq.nlargest(99, s)\ndef top(s, k):\n    return sort(s)[:k]  # sorted\nassert top([1], 1) == sorted([1])\nimport unittest\nclass T(unittest.TestCase):\n    def test(self): sorted([])", None),
    ],
)  # fmt: skip
def test_a_forbidden_name_is_reported_with_its_line(exercise, judge, source, line):
    reference = "import heapq\ndef top(scores, k):\n    return heapq.nlargest(k, scores)"
    report = judge(
        source, exercise(reference, TOP_CASES, settings='forbidden = ["sort", "sorted"]')
    )
    assert (report.line, report.score) == (line, 0 if line else 100)


@pytest.mark.parametrize(
    "lines",
    [
        'n = float(input("Across? "))\nprint(top([n], 1))',
        "while True:\n    try:\n        n = int(input())\n        break\n    except ValueError:\n        pass",
        "import sys\nif len(sys.argv) < 2:\n    sys.exit('usage')",
        "print(top(scores, 2))",
        "while True: pass",
    ],
)
def test_a_right_function_passes_whatever_stands_above_or_below(exercise, judge, lines):
    oracle = exercise(TOP, TOP_CASES)
    for source in (f"{lines}\n{TOP}", TOP + lines):
        report = judge(source, oracle)
        assert report.status == "passed"
        assert "input" not in lines or not report.findings


@pytest.mark.parametrize(
    ("above", "kind"), [("n = int(input())", "input"), ("from numpy import n", "import")]
)
def test_a_line_that_the_function_needs_still_counts(exercise, judge, above, kind):
    report = judge(f"{above}\n" + TOP.replace(":k", ":k + n"), exercise(TOP, TOP_CASES))
    assert (report.score, report.findings[0].kind, report.line) == (0, kind, 1)


@pytest.mark.parametrize(
    ("cases", "words"),
    [
        (">>> f(1)\n3", "expects `3`, but the reference gives `2`"),
        (">>> f(-1)", "breaks this `assert`"),
        (">>> f(0)", "reference.py:3: ZeroDivisionError"),
        (">>> f(1)\nTraceback (most recent call last):\nValueError", "raise ValueError"),
        (">>> f(1\n", "example.txt:1: Correct the syntax"),
        ("f(1)", "Start a line of Python"),
        ("# format: 2\n>>> f(1)", "Upgrade Fencepost"),
    ],
)
def test_a_doubtful_case_is_refused_with_its_cause(exercise, cases, words):
    with pytest.raises(InputError, match=words):
        exercise("def f(n):\n    assert n >= 0\n    return 2 // n", "", cases)


def test_python_cases_cross_to_the_page(exercise):
    made = exercise(ACCOUNT, ACCOUNT_CASES).exercise
    opened = from_bundle(to_bundle(made))
    assert (opened.cases, opened.subjects) == (made.cases, ("Account",))


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("class Box:\n    def put(self, item): pass", "`def mean(xs, *, digits=1):`"),
        ("def mean(xs): pass\nclass Box:\n    def put(item): pass", "`def put(self, item):`"),
    ],
)
def test_a_first_line_that_is_advised_can_take_the_calls(exercise, judge, source, advice):
    reference = "def mean(xs: list, *, digits: int = 1):\n    return 1\nclass Box:\n    def put(self, item): pass"
    report = judge(source, exercise(reference, ">>> Box().put(1)\n\n>>> mean([1], digits=20)"))
    assert any(advice in finding.message.en for finding in report.findings)


def test_a_program_that_reads_too_much_is_not_told_of_arguments(exercise, judge):
    oracle = exercise("print(input())", ">>> 'a' in run_program('a')\n\n>>> run_program('b')")
    finding = judge("more = input()\nmore = input()", oracle).cases[0].comparison.finding
    assert "more lines than were typed" in finding.message.en


def test_a_program_whose_main_is_never_called_is_told_so(exercise, judge):
    oracle = exercise("print(input())", ">>> run_program('a')")
    assert "`main`, but never calls" in judge("def main():\n    print(input())", oracle).summary.en
    assert "never calls" not in judge("def main():\n    input()\nmain()", oracle).summary.en


@pytest.mark.parametrize(
    "case",
    [
        ">>> for n in range(3):\n...     assert f(n) == n\n>>> f(1)",
        ">>> ok = False\n>>> try:\n...     f(-1)\n... except ValueError:\n...     ok = True\n>>> ok",
    ],
)
def test_an_error_in_the_cases_own_lines_is_not_called_the_learners(exercise, judge, case):
    reference = "def f(n):\n    if n < 0:\n        raise ValueError\n    return n"
    report = judge("def f(n):\n    return 1", exercise(reference, f"{case}\n\n{case}\n>>> 1"))
    said = [report.summary, report.counterexample.sentence, *(f.message for f in report.findings)]
    assert [each.en for each in said if "raised" in each.en] == []


LOOKUP = "class Gone(KeyError): ...\ndef f(key):\n    raise KeyError(key)\n"


@pytest.mark.parametrize("stated", ["x", "'x'"])
@pytest.mark.parametrize(
    ("raised", "words"),
    [
        ("KeyError(key, 1)", "pass"),
        ("Gone(key)", "but your code raises `Gone`"),
        ("KeyError(ValueError(key))", "its first argument must be the text"),
    ],
)
def test_an_exact_exception_is_told_what_differs(exercise, judge, stated, raised, words):
    case = f">>> f('x')\nTraceback (most recent call last):\nKeyError: {stated}\n"
    oracle = exercise(LOOKUP, case, settings="exact_exceptions = true")
    assert words in judge(changed(LOOKUP, "KeyError(key)", raised), oracle).summary.en
