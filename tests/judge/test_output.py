"""Output is judged as the screen shows it."""

import pytest

ASKS = 'a = int(input("First: "))\nb = int(input("Second: "))\nprint("Sum:", a + b)'
PRINTS = 'print("First: ", end="")\na = int(input())\nprint("Second: ", end="")\nb = int(input())\nprint("Sum:", a + b)'
CASES = ">>> run_program('1', '2')\n\n>>> run_program('5', '7')"


@pytest.mark.parametrize("reference", [ASKS, PRINTS])
@pytest.mark.parametrize(
    "source",
    [
        ASKS,
        PRINTS,
        PRINTS.replace(', end=""', ""),
        PRINTS.replace('"First: ", end=""', '"수를 입력하세요"').replace(
            '"Second: ", end=""', '"하나 더"'
        ),
        "import sys\nsys.stdout.write('a> ')\na = int(sys.stdin.readline())\nprint('Sum:', a + int(input()))",
    ],
)
def test_a_prompt_may_be_printed(exercise, judge, reference, source):
    assert judge(source, exercise(reference, CASES)).score == 100


def test_a_case_may_state_its_output_with_or_without_a_printed_prompt(exercise, judge):
    cases = ">>> run_program('1', '2')\nFirst: Second: Sum: 3\n\n>>> run_program('5', '7')\nSum: 12"
    assert judge(ASKS, exercise(PRINTS, cases)).score == 100


@pytest.mark.parametrize(
    ("reference", "source"),
    [
        ("for _ in 'ab': print(2 * int(input()), end=' ')", "input()\nprint(2 * int(input()))"),
        (ASKS, "total = 0\nfor _ in 'ab':\n    total += int(input())\n    print('Sum:', total)"),
        (ASKS, "a = int(input())\nprint('Odd')\nprint('Sum:', a + int(input()))"),
    ],
)
def test_a_result_before_a_read_is_no_prompt(exercise, judge, reference, source):
    assert judge(source, exercise(reference, CASES)).score == 0


@pytest.mark.parametrize(
    ("setting", "same", "other"),
    [
        ("tolerance = 0.01", "Mean of 1 2: 1.33", "Mean of 1 2: 1.3"),
        ("ignore_case = true", "MEAN of 1 2: 1.3333", "Mean of 1 2:1.3333"),
        ("ignore_spaces = true", "\\n Meanof  1  2 :1.3333", "Mean of 12: 1.3333"),
    ],
)
def test_settings_widen_what_may_be_printed(exercise, judge, setting, same, other):
    shows = "def f():\n    print('{}')".format
    right = shows("Mean of 1 2: 1.3333")
    oracle, strict = (exercise(right, "", ">>> f()", each) for each in (setting, ""))
    assert [judge(shows(each), oracle).score for each in (same, other)] == [100, 0]
    assert judge(shows(same), strict).score == 0


def test_arguments_are_passed_and_the_exit_status_is_compared(exercise, judge):
    add = "import sys\nif not sys.argv[1:]: sys.exit('usage')\nprint(sum(map(int, sys.argv[1:])))"
    oracle = exercise(add, ">>> run_program(args=['1', '2'])\n3\n\n>>> run_program(args=[])")
    assert judge(add.replace("usage", "Give numbers."), oracle).score == 100
    assert judge("print(0)", oracle).score == 0
    report = judge(add.replace("'usage'", "0"), oracle)
    assert (report.score, "exit status 0; it should be 1" in report.summary.en) == (50, True)


def test_numbers_can_be_compared_as_equality_does(exercise, judge):
    gives = "from fractions import Fraction\ndef f():\n    return {}".format
    oracle = exercise(gives("[1, 0.5, 0.3]"), "", ">>> f()", "numbers_by_equality = true")
    assert judge(gives("[True, Fraction(1, 2), 0.3]"), oracle).score == 100
    assert judge(gives("[1, 0.5, 0.1 + 0.2]"), oracle).score == 0
