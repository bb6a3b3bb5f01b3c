"""Headlines, repairs and mutants, for exercises that `new` made of a teacher's files."""

import pytest

from fencepost.authoring.strength import measure_strength
from fencepost.locate import locate
from fencepost.model.protocol import run_sync


@pytest.fixture
def repair(sandbox):
    return lambda made, source: run_sync(locate(made.oracle, source, sandbox.runner()))


def test_a_program_that_should_round_gets_round(converted, repair):
    right = 'a, b = map(int, input("Fraction: ").split("/"))\nprint(round(100 * a / b))\n'
    made = converted(right, 'run_program("3/4")\nrun_program("2/3")\nrun_program("1/3")\n')
    assert repair(made, right.replace("round", "int")).source == right


def test_a_function_with_full_marks_is_in_neither_the_headline_nor_the_repair(converted, repair):
    right = "def letters(s):\n    return sorted(s)\n\ndef is_small(n):\n    return n < 10\n"
    tests = "assert letters('a') == ['a']\nassert letters('abc') == ['a', 'b', 'c']\nassert is_small(10) == False\n"
    made, other = converted(right, tests), right.replace("sorted", "list")
    wrong = other.replace("<", "<=")
    assert made.report(wrong).summary.en.startswith("For `is_small(10)`")
    assert repair(made, wrong).source == other


def test_nothing_that_is_said_of_dice_rests_on_luck(converted):
    made = converted(
        "import random\ndef roll(n):\n    return [random.randint(1, 6) for _ in range(n)]\n",
        "assert len(roll(5)) == 5\nassert set(roll(300)) == {1, 2, 3, 4, 5, 6}\n",
    )
    right = "import random\ndef roll(n):\n    return random.choices(range(1, 7), k=n)\n"
    always_alike = "import random\ndef roll(n):\n    return [random.randint(1, 6)] * n\n"
    assert made.verdicts(right) == [True]
    assert "set(roll(300))" in made.report(always_alike).summary.en
    assert not made.oracle.generated(0, 160)


def test_the_failing_input_is_a_search_tree_like_the_teachers(converted):
    tree = "class T:\n    def __init__(self, key, left=None, right=None):\n        self.key, self.left, self.right = key, left, right\n"
    right = tree + "def least(t):\n    return least(t.left) if t.left else t.key\n"
    made = converted(
        right, "assert least(T(5, T(2, T(1)), T(8))) == 1\nassert least(T(5, None, T(8))) == 5\n"
    )
    shown = made.report(right.replace("least(t.left) if", "t.left.key if")).counterexample.code
    in_order = {"T": lambda key, left=None, right=None: [*(left or []), key, *(right or [])]}
    keys = eval(shown, in_order | {"least": list})
    assert len(keys) > 2 and keys == sorted(set(keys))


def test_a_count_is_not_offered_for_a_truth_value(converted, repair):
    wrong = "def is_once(x, xs):\n    n = xs.count(x)\n    if n > 1:\n        return False\n    return True\n"
    tests = "assert is_once(1, [1, 2]) == True\nassert is_once(1, [1, 1]) == False\nassert is_once(3, [1]) == False\n"
    made = converted("def is_once(x, xs):\n    return xs.count(x) == 1\n", tests)
    assert repair(made, wrong).source == wrong.replace("n > 1", "n != 1")


RUNS_ONCE = """\
import contextlib, io, runpy, unittest

class Greeting(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with contextlib.redirect_stdout(io.StringIO()) as cls.out:
            runpy.run_path("solution.py")

    def test_start(self):
        self.assertIn("Hello", self.out.getvalue())

    def test_end(self):
        self.assertIn("Kim!", self.out.getvalue())
"""


def test_a_failed_kept_test_gets_a_repair(converted, repair):
    right = 'name = "Kim"\nprint("Hello, " + name + "!")\n'
    made = converted(right, RUNS_ONCE)
    assert made.kept_whole == 2
    assert repair(made, right.replace("name +", "name -")).source == right


def test_mutants_come_from_every_module(converted, sandbox):
    made = converted(
        None,
        "from shop import total\ndef test_adult(): assert total(30) == 10\ndef test_child(): assert total(17) == 6\n",
        solution=".",
        beside={
            "shop.py": "from fees import fee\ndef total(age):\n    return 2 * fee(age)\n",
            "fees.py": "def fee(age):\n    return 5 if age >= 18 else 3\n",
        },
    )
    strength = run_sync(measure_strength(made.oracle, sandbox.runner(), 1e9, lambda _: None))
    assert {mutant.file for mutant in strength.caught} == {"", "fees.py"}
    assert [snippet.code for snippet in strength.survivors] == ["total(18)"]
