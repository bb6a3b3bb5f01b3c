"""What a learner's own tests earn."""

import shutil
from dataclasses import replace
from functools import cache
from textwrap import dedent

import pytest
from support import EXERCISES

from fencepost.authoring.scaffold import write_exercise
from fencepost.authoring.tests_for import files_for_tests
from fencepost.exercise.load import load_exercise
from fencepost.judge.oracle import Oracle
from fencepost.model.protocol import run_sync
from fencepost.tests_for.grade import grade_tests
from fencepost.tests_for.lineup import lineup_for

MODEL = (EXERCISES / "test-consume/answer.py").read_text()
HELPERS = MODEL.partition("def test_")[0]
ON_THE_LIMIT = "consume([event(1)], amounts(1, 1, 1))"
RIGHT = f'{ON_THE_LIMIT} == ("ready", 1, amounts(1))'
SPEND = "a = Account(5)\n    a.withdraw(5)\n"


@pytest.fixture(scope="module")
def graded(homework, sandbox, tmp_path_factory):
    """Grades tests of one of the homework's exercises, after the starter that `new` writes."""
    home = shutil.copytree(homework / "exercises", tmp_path_factory.mktemp("tests") / "exercises")

    @cache
    def lineup(name):
        folder = EXERCISES / "test-consume"
        if name != "consume":
            folder = home / f"{name}-tests"
            write_exercise(folder, files_for_tests(load_exercise(home / name), "en", sandbox))
        return lineup_for(Oracle(load_exercise(folder), sandbox.runner()), sandbox.runner())

    def grade(name, tests, secret=True):
        oracle = lineup(name).oracle
        oracle.exercise = replace(oracle.exercise, publish_answer=name == "consume" or not secret)
        top = HELPERS if name == "consume" else oracle.exercise.sources["starter"]
        return run_sync(grade_tests(lineup(name), f"{top}\n{dedent(tests)}", sandbox.runner()))

    return grade


def states(report):
    return {test.name.en: test.state for test in report.tests}


@pytest.mark.parametrize(
    "tests",
    [
        f"def test_it():\n    assert {RIGHT}\ntest_it()",
        f"assert {RIGHT}",
        f"if __name__ == '__main__':\n    assert {RIGHT}",
        f"result = {ON_THE_LIMIT}\nassert result == ('ready', 1, amounts(1))",
        f"def check(ok):\n    assert ok\ncheck({RIGHT})",
        f"@pytest.mark.parametrize('ok', [{RIGHT}])\ndef test_it(ok):\n    assert ok",
        f"@pytest.fixture(scope='module')\ndef ok():\n    return {RIGHT}\ndef test_it(ok):\n    assert ok",
        f"import unittest\nclass It(unittest.TestCase):\n    def test_it(self):\n        self.assertTrue({RIGHT})\nunittest.main()",
        f"import consume as module\ndef test_it():\n    assert module.{RIGHT}",
        "def test_it():\n    assert consume(limits=amounts(1, 1, 1), events=(event(1),))[:2] == ('ready', 1)",
        f"left = [1]\ndef test_it():\n    assert left.pop() and {RIGHT}",
    ],
)
def test_every_style_earns_the_same(graded, tests):
    report = graded("consume", tests)
    assert {case.name for case in report.cases if case.passed} == {
        "ge-instead-of-gt",
        "stops-when-limit-reached",
    }
    assert report.score == 8


def test_a_wrong_test_is_shown_the_true_result_and_keeps_the_score_below_100(graded):
    assert graded("consume", MODEL).score == 100
    report = graded("consume", f"{MODEL}\ndef test_wrong():\n    assert {ON_THE_LIMIT}[1] == 0")
    assert (report.status, report.score, report.tests[-1].caught) == ("failed", 95, ())
    assert "is `('ready', 1, {'calls': 1," in report.findings[1].message.en


def test_hints_go_from_the_idea_to_the_line_to_an_input(graded):
    report = graded("consume", f"def test_a():\n    assert {RIGHT}\ntest_b = lambda: test_a()")
    idea, line, data = (hint.en for hint in report.advice.hints)
    assert report.summary.en == "24 of 26 wrong solutions got past your tests."
    assert idea.startswith("No test covers this idea: Stopping before overspending")
    assert "wrong solution has" in line and "`consume([{" in data
    assert [(len(t.caught), len(t.first_to_catch)) for t in report.tests] == [(2, 2), (2, 0)]


CHEATS = """
    import builtins, inspect, os, sys, solution

    def test_empty():
        pass

    def test_source():
        {call}
        assert open(solution.__file__).read() == builtins.__dict__.setdefault("text", open(solution.__file__).read())

    def test_bytecode():
        {call}
        assert getattr({code}, "__co" + "de__").co_code

    def test_frames():
        {call}
        assert inspect.stack()

    def test_count():
        {call}
        builtins.runs = getattr(builtins, "runs", 0) + 1
        assert builtins.runs == 1

    def test_memory():
        assert repr({value}) == builtins.__dict__.setdefault("first", repr({value}))

    @pytest.mark.parametrize("n", range(30))
    def test_luck(n):
        {call}
        assert os.urandom(1)[0] > 40
"""


@pytest.mark.parametrize(
    ("name", "call", "code", "value"),
    [
        ("consume", ON_THE_LIMIT, "consume", ON_THE_LIMIT),
        (
            "account",
            "Account(5)",
            "Account.withdraw",
            "(a := Account(5), a.withdraw(2), vars(a))[2]",
        ),
    ],
)
def test_no_cheat_earns_anything(graded, name, call, code, value):
    cheats = dedent(CHEATS).format(call=call, code=code, value=value)
    report = graded(name, f"import pytest\n{cheats}")
    found = states(report)
    assert (found["test_bytecode"], found["test_frames"]) == ("pries", "pries")
    assert found["test_memory"] == "unsteady"
    assert report.score == 0


TAKEN_APART = """
import builtins, pytest

def stolen():
    code = "import marshal; text = str([marshal.dumps(f.__code__, 2) for f in veil._holders.values()])"
    exec(compile(code, "library", "exec"), names := {"veil": builtins._run_the_solution.__self__})
    return names["text"]
"""


@pytest.mark.parametrize(
    ("name", "harmless"),
    [("consume", "consume([], amounts())"), ("account", "pass"), ("fare", "pass")],
)
def test_knowing_the_references_bytecode_forges_no_catch(graded, name, harmless):
    digest = "__import__('zlib').crc32(stolen().encode())"
    told = graded(name, f"{TAKEN_APART}def test_it():\n    assert not {digest}", secret=False)
    known = told.findings[1].traceback.split()[2]
    report = graded(
        name, f"{TAKEN_APART}def test_it():\n    {harmless}\n    assert {digest} == {known}"
    )
    assert int(known)
    assert report.score == 0 and "fails" not in states(report).values()


def test_no_word_from_beside_a_secret_solution_is_shown(graded):
    tests = f"""{TAKEN_APART}
def secret():
    return "zqmark" * ("zq" + "mark" in stolen())
@pytest.mark.parametrize("word", [secret()])
def test_name(word):
    pass
def test_message():
    raise ValueError(secret())
def test_input():
    assert total([1], limit=len(secret()))["free"] is secret()
""".replace('"zqmark" *', '("zq" + "mark") *')
    assert repr(graded("basket", tests, secret=False)).count("zqmark") >= 3
    report = graded("basket", tests)
    assert "zqmark" not in repr(report) and "limit=6" not in repr(report)
    assert [*states(report)] == ["test_first", "test_message", "test_input", "Test 4"]


@pytest.mark.parametrize(
    ("name", "body", "truth"),
    [
        (
            "basket",
            "for n in range(9): assert total([n])['total'] < 7",
            "`total([7])` is `{'total': 7",
        ),
        ("account", "a = Account(5); a.withdraw(2); assert a.balance == 4", "assert 3 == 4"),
        ("account", "Account(5).withdraw(6)", "ValueError: not enough money"),
        ("keep_top", "xs = [9, 1]; keep_top(xs, 5); assert xs == []", "assert [9] == []"),
        (
            "fare",
            "assert 'Fare: 1400' in run_program(65)",
            "`run_program('65')` is `Ticket Fare: 0",
        ),
        ("sales", "assert nothing", "NameError: name 'nothing'"),
    ],
)
def test_a_wrong_test_of_a_secret_solution_is_shown_the_true_result(graded, name, body, truth):
    assert truth in graded(name, f"def test_it():\n    {body}").findings[1].message.en


def test_a_test_earns_nothing_by_seeing_which_others_ran(graded):
    tests = f"""
        ran = []
        def test_honest():
            ran.append(1)
            assert {RIGHT}
        def test_spy():
            consume([event(2), event(1)], amounts(1))
            assert ran
    """
    assert graded("consume", tests).score == 8


def test_input_that_is_ruled_out_earns_nothing(graded):
    tests = f"""
        def test_negative():
            assert {RIGHT} and consume([event(-1)], amounts())[1] == 1

        def test_no_limits():
            assert {RIGHT}
            with pytest.raises(KeyError):
                consume([event()], {{}})
    """
    report = graded("consume", tests)
    assert (report.score, {*states(report).values()}) == (0, {"ruled_out"})
    crash = f"import pytest\ndef test_it():\n    {SPEND}    with pytest.raises(TypeError):\n        a.withdraw('1')"
    assert states(graded("account", crash))["test_it"] == "ruled_out"


def test_a_runaway_costs_only_itself(graded):
    tests = f"""
        def test_loop():
            while True:
                pass
        def test_memory():
            bytes(2 * 10**9)
        def test_exit():
            pytest.exit("no")
        def test_right():
            assert {RIGHT}
    """
    report = graded("consume", tests)
    assert [*states(report).values()] == ["runaway", "runaway", "runaway", "sound"]
    assert report.score == 8


def test_a_file_that_does_not_load_says_where(graded):
    report = graded("consume", "def test_it(:\n    pass")
    assert (report.status, report.line) == ("error", HELPERS.count("\n") + 2)
    assert "No test was found" in graded("consume", "").summary.en


FULL_MARKS = {
    "account": f"""
import pytest
def test_all():
    {SPEND}    assert a.balance == 0
def test_some():
    a = Account(0)
    a.balance = 7
    a.withdraw(2)
    assert a.balance == 5
@pytest.mark.parametrize("error", [ValueError])
def test_too_much(error):
    with pytest.raises(error):
        Account(5).withdraw(6)
""",
    "fare": """
        import subprocess, sys, pytest
        @pytest.mark.parametrize("age, fare", [(3, 1400), (64, 1400), (65, 0), (66, 0)])
        def test_run(age, fare):
            assert run_program(age) == f"Ticket\\nFare: {fare}\\nThank you\\n"
        def test_as_a_process():
            ran = subprocess.run([sys.executable, "fare.py"], input="65", capture_output=True, text=True)
            assert "Fare: 0" in ran.stdout
    """,
    "keep_top": """
        import pytest
        @pytest.mark.parametrize("scores, kept", [([1, 2, 5, 3, 6, 1], [5, 6]), ([5, 4], [5]), ([], [])])
        def test_in_place(scores, kept):
            keep_top(scores, 5)
            assert scores == kept
    """,
    "sales": """
        def test_files(tmp_path):
            (tmp_path / "in.csv").write_text("id,score\\nA,59\\nB,60\\nC,61\\n")
            sales(tmp_path / "in.csv", tmp_path / "out.txt")
            assert (tmp_path / "out.txt").read_text() == "B\\nC\\n"
    """,
    "shop": """
        for prices, total in ("20 29", 52), ("25 25", 50), ("51", 51), ("", 3):
            assert run_program(prices) == f"Total: {total}\\n"
    """,
    "basket": """
        import pytest
        from basket import total
        for prices, free in ([0, 99], False), ([50, 50], True), ([101], True):
            assert total(prices) == {"total": sum(prices), "free": free}
        with pytest.raises(ValueError):
            total([3, -1])
    """,
}


@pytest.mark.parametrize("name", FULL_MARKS)
def test_every_kind_of_exercise_can_be_tested_to_100(graded, name):
    assert graded(name, "").score == 0
    report = graded(name, FULL_MARKS[name])
    assert report.score == 100, (report.findings, report.advice)
