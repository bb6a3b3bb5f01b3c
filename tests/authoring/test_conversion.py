import random
import re

import pytest
from authoring.styles_of_test import ACCOUNT, PAGES, STYLES

from fencepost.problems import InputError


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_the_cases_accept_and_reject_what_the_tests_did(converted, style):
    result = converted(style.reference, style.tests, style.file, style.beside)
    left_out = [problem.text().en for problem in result.cannot_run]
    assert len(left_out) == len(style.left_out), left_out
    assert all(any(name in line for line in left_out) for name in style.left_out)
    assert [text for text in style.shows if text not in result.case_files] == [], result.case_files
    assert all(old in style.reference for old, _ in style.right)
    right = [style.reference, *(style.reference.replace(*change) for change in style.right)]
    wrong = [result.texts["starter.py"], *(style.reference.replace(*c) for c in style.wrong)]
    expected = [True] * len(right) + [False] * len(wrong)
    assert result.verdicts(*right, *wrong) == expected, result.case_files


def test_each_function_has_a_concept_and_an_example(converted):
    tests = "".join(f"assert pages({n}) == 1\n" for n in range(1, 9)) + "assert mean([2]) == 2\n"
    cases = converted(PAGES, tests).cases
    assert {case.concept for case in cases if case.tier == "example"} == {"pages", "mean"}
    assert sum(case.tier == "hidden" for case in cases) >= 6


def test_a_variable_may_have_the_name_of_the_solutions_file(converted):
    tests = "from solution import *\ndef test_it():\n    solution = [pages(11)]\n    assert len(solution) == 1\n"
    assert converted(PAGES, tests).cannot_run == []


def test_the_starter_and_the_lesson_hold_no_solution_and_no_hidden_case(converted):
    examples = "".join(f"    >>> double({n})\n    {2 * n}\n" for n in range(100, 110))
    result = converted(
        f'FACTOR = 2\n\ndef _secret(n):\n    return n * FACTOR\n\ndef double(n):\n    """Twice n.\n\n{examples}    """\n    return _secret(n)\n'
    )
    assert result.texts["starter.py"] == 'def double(n):\n    """Twice n."""\n    pass\n'
    assert "double(109)" in result.texts["cases/hidden.txt"]
    assert not re.search("109|secret|FACTOR", result.texts["lesson.en.md"])


def test_tests_in_the_solutions_file_are_taken_out_of_the_model_answer(converted):
    result = converted(
        ACCOUNT + "\n\nmine = Account(7)\nmine.withdraw(7)\nassert mine.balance == 0\n"
    )
    assert result.texts["reference.py"] == ACCOUNT
    assert result.verdicts(ACCOUNT, ACCOUNT.replace(">", ">=")) == [True, False]


@pytest.mark.parametrize(
    ("reference", "tests", "words"),
    [
        (PAGES, "x = 1\n", "No test was found"),
        (PAGES, "assert pages(1 ==\n", "test_solution.py:1"),
        ("def pages(:\n", "assert pages(1) == 1\n", "solution.py:1"),
        (PAGES, "assert pages(1) == 7\n", "The reference fails it: assert 1 == 7"),
        (PAGES, "assert page(1) == 1\n", "NameError"),
        (PAGES, "if pages(1) != 1:\n    print('FAIL')\n", "no assertion"),
        ("def f():\n    return 'a  b'\n", "assert f() == 'a b'\n", "a b"),
        (
            "import numpy\n" + PAGES,
            "assert pages(1) == 1\n",
            "NumPy, pandas and plots are not available",
        ),
        (PAGES, "import pandas\nassert pages(1) == 1\n", "NumPy, pandas and plots"),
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
    assert (len(result.cannot_run), mark.exists()) == (1, False)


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


@pytest.mark.parametrize("seed", range(6))
def test_random_asserts_give_the_verdicts_that_python_gives(converted, seed):
    script = random_script(random.Random(seed))
    sources = [STACK, *(STACK.replace(*slip) for slip in SLIPS)]
    result = converted(STACK, script)
    assert result.cannot_run == []
    assert result.verdicts(*sources) == [passes(s, script) for s in sources], script


def test_the_starter_keeps_an_operator_that_is_another_ones_alias(converted):
    reference = (
        "class N:\n    def __add__(self, other):\n        return 1\n    __radd__ = __add__\n"
    )
    assert "__radd__ = __add__" in converted(reference, "assert 2 + N() == 1").texts["starter.py"]


def test_the_starter_has_no_variable_that_a_test_only_happens_to_share(converted):
    tests = "import runpy\ndef test_it():\n    number = 2\n    assert runpy.run_path('solution.py') and number\n"
    assert "number" not in converted("number = 1\nprint(number)\n", tests).texts["starter.py"]


def test_a_global_variable_is_read_and_set_in_the_learners_module(converted):
    reference = "count = 0\n\ndef add():\n    global count\n    count += 1\n"
    tests = "import solution\n\ndef test_add():\n    solution.count = 5\n    solution.add()\n    assert solution.count == 6\n"
    result = converted(reference, tests)
    assert result.verdicts(reference, reference.replace("+= 1", "= 1")) == [True, False]
    assert "count" in result.texts["starter.py"]
