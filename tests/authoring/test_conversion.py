import random
import re
from pathlib import Path

import pytest
from authoring.styles_of_test import ACCOUNT, PAGES, STYLES

from fencepost.authoring.conversion.convert import convert
from fencepost.authoring.scaffold import write_exercise
from fencepost.exercise.load import load_exercise
from fencepost.feedback.grade import grade
from fencepost.judge.oracle import Oracle
from fencepost.model.protocol import run_sync
from fencepost.problems import InputError


@pytest.fixture
def converted(tmp_path, sandbox):
    def run(reference, tests=None, file="test_solution.py", beside=()):
        for name, text in {"solution.py": reference, file: tests or "", **dict(beside)}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        given = [tmp_path / file] if tests else []
        return convert("task", tmp_path / "solution.py", given, "en", sandbox)

    return run


@pytest.fixture
def verdicts(tmp_path_factory, sandbox):
    def run(result, *sources):
        folder = tmp_path_factory.mktemp("course") / "exercises/task"
        write_exercise(folder, {Path(name): text.encode() for name, text in result.files.items()})
        oracle = Oracle(load_exercise(folder), sandbox.runner(), 0)
        return [run_sync(grade(oracle, s, sandbox.runner())).status == "passed" for s in sources]

    return run


def case_files(result):
    return "".join(text for name, text in result.files.items() if name.startswith("cases/"))


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_the_cases_accept_and_reject_what_the_tests_did(converted, verdicts, style):
    result = converted(style.reference, style.tests, style.file, style.beside)
    left_out = [problem.text().en for problem in result.left_out]
    assert len(left_out) == len(style.left_out), left_out
    assert all(any(name in line for line in left_out) for name in style.left_out)
    assert [text for text in style.shows if text not in case_files(result)] == [], case_files(
        result
    )
    assert all(old in style.reference for old, _ in style.right)
    right = [style.reference, *(style.reference.replace(*change) for change in style.right)]
    wrong = [result.files["starter.py"], *(style.reference.replace(*c) for c in style.wrong)]
    expected = [True] * len(right) + [False] * len(wrong)
    assert verdicts(result, *right, *wrong) == expected, case_files(result)


def test_each_function_has_a_concept_and_an_example(converted):
    tests = "".join(f"assert pages({n}) == 1\n" for n in range(1, 9)) + "assert mean([2]) == 2\n"
    cases = converted(PAGES, tests).cases
    assert {case.concept for case in cases if case.tier == "example"} == {"pages", "mean"}
    assert sum(case.tier == "hidden" for case in cases) >= 6


def test_a_variable_may_have_the_name_of_the_solutions_file(converted):
    tests = "from solution import *\ndef test_it():\n    solution = [pages(11)]\n    assert len(solution) == 1\n"
    assert converted(PAGES, tests).left_out == []


def test_a_required_message_is_shown_in_an_example(converted):
    style = STYLES["assert lines"]
    assert "size must be positive" in converted(PAGES, style.tests).files["lesson.en.md"]


def test_the_starter_and_the_lesson_hold_no_solution_and_no_hidden_case(converted):
    examples = "".join(f"    >>> double({n})\n    {2 * n}\n" for n in range(100, 110))
    result = converted(
        f'FACTOR = 2\n\ndef _secret(n):\n    return n * FACTOR\n\ndef double(n):\n    """Twice n.\n\n{examples}    """\n    return _secret(n)\n'
    )
    assert result.files["starter.py"] == 'def double(n):\n    """Twice n."""\n    pass\n'
    assert "double(109)" in result.files["cases/hidden.txt"]
    assert not re.search("109|secret|FACTOR", result.files["lesson.en.md"])


def test_tests_in_the_solutions_file_are_taken_out_of_the_model_answer(converted, verdicts):
    result = converted(
        ACCOUNT + "\n\nmine = Account(7)\nmine.withdraw(7)\nassert mine.balance == 0\n"
    )
    assert result.files["reference.py"] == ACCOUNT
    assert verdicts(result, ACCOUNT, ACCOUNT.replace(">", ">=")) == [True, False]


def test_what_a_case_checks_less_strictly_is_said(converted):
    tests = """\
import pytest
def test_exact():
    with pytest.raises(ValueError) as caught:
        pages(1, 0)
    assert caught.type is ValueError
def test_float():
    assert mean([1, 2]) == 1.5
"""
    subclass, floats = (problem.text().en for problem in converted(PAGES, tests).changed)
    assert re.search("subclass.*test_exact", subclass)
    assert re.search("nine digits.*test_float", floats)


@pytest.mark.parametrize(
    ("reference", "tests", "words"),
    [
        (PAGES, "x = 1\n", "No test was found"),
        (PAGES, "assert pages(1 ==\n", "test_solution.py:1"),
        ("def pages(:\n", "assert pages(1) == 1\n", "solution.py:1"),
        (PAGES, "assert pages(1) == 7\n", "expects `7`, but the reference gives `1`"),
        (PAGES, "assert page(1) == 1\n", "NameError"),
        (PAGES, "if pages(1) != 1:\n    print('FAIL')\n", "no assertion"),
        ("def f():\n    return 'a  b'\n", "assert f() == 'a b'\n", "a  b"),
        ("import numpy\n" + PAGES, "assert pages(1) == 1\n", "numpy"),
    ],
)
def test_a_refusal_names_its_cause(converted, reference, tests, words):
    with pytest.raises(InputError) as refusal:
        converted(reference, tests)
    assert words in str(refusal.value)


def test_the_teachers_code_never_runs_on_this_machine(converted, tmp_path):
    mark = tmp_path / "mark"
    tests = f"def test_a():\n    assert pages(1) == open({str(mark)!r}, 'w').write('x')\n"
    result = converted(PAGES, tests + "def test_b():\n    assert pages(1) == 1\n")
    assert (len(result.left_out), mark.exists()) == (1, False)


STACK = """\
class Stack:
    def __init__(self, items):
        self.items = items
    def push(self, item):
        self.items.append(item)
    def pop(self):
        return self.items.pop() if self.items else None
"""
SLIPS = [("= items", "= list(items)"), ("pop() if", "pop(0) if"), ("append(", "insert(0, ")]


def random_script(rng):
    """Variables are reused and shared, so that filling one in or moving it can go wrong."""
    lines = ["xs = [1, 2]", "a = Stack(xs)", "b = Stack([5])", "x = 0", "y = 3"]
    moves = [
        *("xs = [x, y]", "a = Stack(xs)", "b = Stack([y, 4])", "b = a", "a.push(y)", "b.push(x)"),
        *("x = a.pop()", "y = b.pop()", "x, y = y, x", "y = 7", "xs.append(8)", "x = len(xs)"),
    ]
    looks = ["x", "y", "xs", "a.pop()", "(x, b.pop())", "a.items"]
    names = {}
    exec(STACK + "\n".join(lines), names)
    for step in range(14):
        if step % 4 == 1:
            look = rng.choice(looks)
            lines += [f"expected = {eval(look, names)!r}", f"assert {look} == expected"]
        else:
            lines.append(rng.choice(moves))
            exec(lines[-1], names)
    return "\n".join(lines) + "\n"


def passes(source, script):
    try:
        exec(source + script, {})
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize("seed", range(12))
def test_random_asserts_give_the_verdicts_that_python_gives(converted, verdicts, seed):
    script = random_script(random.Random(seed))
    sources = [STACK, *(STACK.replace(*slip) for slip in SLIPS)]
    result = converted(STACK, script)
    assert result.left_out == []
    assert verdicts(result, *sources) == [passes(s, script) for s in sources], script


def test_a_helper_that_runs_the_program_becomes_run_program(converted, verdicts):
    tests = """\
import subprocess, sys

def run(*lines):
    typed = "\\n".join(lines) + "\\n"
    done = subprocess.run([sys.executable, "solution.py"], input=typed, capture_output=True, text=True)
    return done.stdout

def test_sum():
    assert run("2", "3") == "5\\n"
    assert "7" in run("3", "4")
"""
    reference = "print(int(input()) + int(input()))\n"
    result = converted(reference, tests)
    assert ">>> run_program('2', '3')\n" in case_files(result)
    assert "helpers.py" not in result.files
    assert verdicts(result, reference, reference.replace("+", "*")) == [True, False]


def test_the_starter_keeps_an_operator_that_is_another_ones_alias(converted):
    reference = (
        "class N:\n    def __add__(self, other):\n        return 1\n    __radd__ = __add__\n"
    )
    assert "__radd__ = __add__" in converted(reference, "assert 2 + N() == 1").files["starter.py"]


def test_a_rounded_comparison_shows_the_number(converted, verdicts):
    reference = "def third(n):\n    return n / 3\n"
    tests = """\
import unittest

class Thirds(unittest.TestCase):
    def test_near(self):
        self.assertAlmostEqual(third(5), 1.67, places=2)
        self.assertAlmostEqual(third(4), 1.3349, places=2)
"""
    result = converted(reference, tests)
    assert ">>> round(third(5), 2)\n1.67\n" in case_files(result)
    others = [reference.replace("3", new) for new in ("3 + 0.005", "3 - 0.003", "3 + 0.007")]
    assert verdicts(result, *others) == [True, False, False]
    assert result.changed == []


def test_a_printed_check_beside_real_tests_is_named(converted):
    tests = "def test_one():\n    assert pages(1) == 1\n\nprint(pages(2) == 1)\n"
    [problem] = converted(PAGES, tests).left_out
    assert problem.text().en.startswith("test_solution.py:4")


@pytest.mark.parametrize(
    "run", ["runpy.run_path('solution.py')", "import solution", "exec(open('solution.py').read())"]
)
def test_a_run_between_mocks_becomes_run_program(converted, verdicts, run):
    tests = f"""\
import io, runpy
from unittest.mock import patch

def test_sum(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("2\\n3\\n"))
    {run}
    assert capsys.readouterr().out.strip() == "5"

@patch("sys.stdout", new_callable=io.StringIO)
@patch("builtins.input", side_effect=["3", "4"])
def test_part(_, out):
    {run}
    assert "7" in out.getvalue()
"""
    reference = "print(int(input()) + int(input()))\n"
    result = converted(reference, tests)
    assert ">>> run_program('2', '3').strip()\n'5'" in case_files(result)
    assert ">>> '7' in run_program('3', '4')\nTrue" in case_files(result)
    assert verdicts(result, reference, "print(5)") == [True, False]


def test_a_failed_approx_shows_the_learners_number(converted, sandbox, tmp_path):
    result = converted(
        "def f(n):\n    return n / 3", "import pytest\nassert f(1) == pytest.approx(1 / 3)"
    )
    folder = tmp_path / "course/exercises/task"
    write_exercise(folder, {Path(name): text.encode() for name, text in result.files.items()})
    oracle = Oracle(load_exercise(folder), sandbox.runner())
    report = run_sync(grade(oracle, "def f(n):\n    return 0.25", sandbox.runner()))
    assert report.counterexample.printed.text.startswith("0.25 ≠ 0.333")


def test_a_global_variable_is_read_and_set_in_the_learners_module(converted, verdicts):
    reference = "count = 0\n\ndef add():\n    global count\n    count += 1\n"
    tests = "import solution\n\ndef test_add():\n    solution.count = 5\n    solution.add()\n    assert solution.count == 6\n"
    result = converted(reference, tests)
    assert verdicts(result, reference, reference.replace("+= 1", "= 1")) == [True, False]
    assert "count" in result.files["starter.py"]
