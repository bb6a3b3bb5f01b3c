"""Exercises whose cases are Python, in the pane's Python side and in `fencepost run`."""

import json

import pytest
from judging import new_oracle, write_exercise
from pasting import ACCOUNT, CAREFUL_ACCOUNT, write_course
from support import fencepost

from fencepost.browser.data import DataPane
from fencepost.exercise.course import find_exercise
from fencepost.intake.examples import examples
from fencepost.intake.read import read
from fencepost.model.protocol import run_sync

SESSION = "a = Account(5)\na.withdraw(9)\na.withdraw(5)\na.balance\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def panes(course, sandbox):
    def pane(name):
        exercise = find_exercise(course, name)
        oracle = new_oracle(exercise)
        return DataPane(exercise, lambda: oracle, sandbox.runner())

    return {name: pane(name) for name in ("account", "share", "countdown")}


@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        ("account", SESSION, "ValueError: too much\n0"),
        ("account", ">>> a = Account(\n... 5)\n>>> a.balance\n99\n", "5"),
        ("account", "for n in range(2):\n    print(Account(n).balance)", "0\n1"),
        ("share", "7\r\n2", "Each: 3"),
        ("share", '>>> run_program("9", "3")', "Each: 3"),
        ("countdown", "countdown(n=4)", "4"),
    ],
)
def test_the_pane_shows_the_result_of_the_reference(panes, name, text, result):
    assert run_sync(panes[name].read(text, {}))["blocks"][0]["text"] == result


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("account", "Account(-1)", "outside what the exercise promises"),
        ("account", "a = Account(1)\na.withdraw(2)\na.balanse\na.balance", "a.balanse: "),
        ("account", "a = Account(1)\nwhile True: pass", "does not finish"),
        ("account", "a = Account(1)\na.withdraw(", "line 2, column 11"),
        ("account", "3, 4", "calls Account"),
        ("account", "from bank import Account\nAccount(1).balance", "defines or imports Account"),
        ("account", "class Account: pass\nAccount()", "defines or imports Account"),
        ("share", "7", "more input"),
        ("share", "7\nseven", "invalid literal"),
    ],
)
def test_input_with_no_result_says_why(panes, name, text, cause):
    [problem] = run_sync(panes[name].read(text, {}))["problems"]
    assert cause in f"{(problem['place'] or {}).get('en')}: {problem['message']['en']}"


def test_the_learners_results_stand_beside_those_of_the_reference(panes):
    run_sync(panes["account"].read(SESSION, {}))
    assert run_sync(panes["account"].try_code(ACCOUNT)).passed
    rows = run_sync(panes["account"].try_code(CAREFUL_ACCOUNT)).lines.rows
    assert [row.tone for row in rows] == ["plain", "plain", "bad", "plain"]
    assert rows[-1].cells == ["a.balance", "0", "5"]


def test_an_example_in_other_spacing_and_quotes_is_no_new_case(panes):
    run_sync(panes["share"].read("run_program('30','2')", {}))
    assert "same input" in panes["share"].case_problems()[0].message.en
    assert not run_sync(panes["share"].expose([]))["own"]


def test_examples_read_back_as_their_cases(course):
    for name, start in [("account", "account = "), ("share", "30\n2\n")]:
        exercise = find_exercise(course, name)
        [example] = examples(exercise)
        assert example.text.startswith(start)
        assert read(exercise, example.text, {}).snippet == exercise.cases[0].snippet


def test_run_takes_a_case_and_keeps_it_from_the_host(course, tmp_path):
    done = fencepost("run", "account", "--course", course, "--json", "--trace", input=SESSION)
    assert (json.loads(done.stdout), "a.withdraw(9)" in done.stderr) == (0, True)
    writing = f"Account(1)\nopen({str(tmp_path / 'made')!r}, 'w')"
    assert fencepost("run", "account", "--course", course, input=writing).returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_run_stops_a_reference_that_loops(course):
    done = fencepost("run", "countdown", "--course", course, input='{"n": -1}')
    assert (done.returncode, "does not finish" in done.stderr) == (2, True)


def test_a_case_may_import_from_a_projects_other_modules(tmp_path):
    options, code = ("--course", write_course(tmp_path)), "from shipping import fee\nfee(7)"
    fencepost("new", "shop", "--kind", "project", *options)
    assert fencepost("run", "shop", *options, input=code).stdout == "3\n"
    added = fencepost("case", "add", "shop", "--name", "small", *options, input=code)
    assert "Concept: boundary\nExpected: 3" in added.stdout, added.stderr
    added = fencepost("case", "add", "shop", "--code", "total([50])", *options)
    assert "Expected: 50" in added.stdout, added.stderr
    refused = fencepost("case", "add", "shop", "--code", "fee(8)", *options)
    assert "its `import` line" in refused.stderr


def test_case_add_names_all_that_is_compared(tmp_path):
    program = "open('log.txt', 'w').close()\nraise SystemExit(len(input()))\n"
    course = write_course(tmp_path)
    write_exercise(course / "exercises/leave", program, ">>> run_program('')")
    added = fencepost("case", "add", "leave", "--code", "run_program('ab')", "--course", course)
    assert "status must be 2" in added.stdout and "too: log.txt" in added.stdout, added.stderr


def test_case_add_reads_what_the_pane_reads(tmp_path):
    course = write_course(tmp_path)
    given = {"countdown": "big = 2 * 4\ncountdown(\n    # n\n    n=big,\n)", "share": "9\n4\n"}
    for name, text in given.items():
        added = fencepost("case", "add", name, "--course", course, "--name", "new", input=text)
        assert added.returncode == 0, added.stderr
    assert find_exercise(course, "countdown").cases[-1].args == {"n": 8}
    assert find_exercise(course, "share").cases[-1].snippet.code == "run_program('9', '4')"
