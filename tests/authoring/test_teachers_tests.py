"""A submission passes exactly when the teacher's tests pass it, and private tests stay private."""

import json
import shutil
import sys
import zipfile
from unittest import mock

import pytest
from authoring.styles_of_test import STYLES
from marking.handins import files, run_autograder
from support import SAMPLES, contents, fencepost

from fencepost.edits.mutants import mutants
from fencepost.problems import InputError

SHOP = """\
class Basket:
    def __init__(self):
        self.prices = []

    def add(self, price):
        if price <= 0:
            raise ValueError("price")
        self.prices.append(price)

def fee(days):
    return min(days, 10) * 2.5

def is_late(days):
    return days > 3

def show(days):
    print("fee", fee(days))
"""
SHOP_TESTS = """\
import pytest
from solution import *

@pytest.mark.parametrize("days, wanted", [(2, 5), (12, 25.0)])
def test_fee(days, wanted):
    assert fee(days) == wanted

def test_late():
    assert is_late(5) is True
    assert not is_late(3)

@pytest.fixture
def basket():
    return Basket()

def test_free(basket):
    with pytest.raises(ValueError):
        basket.add(0)
    assert basket.prices == []

def test_add(basket):
    basket.add(3)
    assert 3 in basket.prices

def test_show(capsys):
    show(1)
    assert capsys.readouterr().out.startswith("fee")
"""
SHOP_DOCTEST = ">>> fee(2)\n5.0\n>>> is_late(4)\nTrue\n>>> show(11)\nfee 25.0\n"


def pytest_passes(folder, source, file, monkeypatch):
    files(folder, {"solution.py": source})
    with mock.patch.dict(sys.modules), monkeypatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setattr(sys, "dont_write_bytecode", True)
        options = ["-x", "--disable-plugin-autoload", "-pno:cacheprovider", "--tb=no"]
        options += ["-pno:unraisableexception"]  # it collects garbage at length after each run
        return pytest.main([*options, "--capture=sys", str(folder / file)]) == pytest.ExitCode.OK


@pytest.mark.parametrize(("file", "tests"), [("test_shop.py", SHOP_TESTS), ("a.txt", SHOP_DOCTEST)])
def test_each_mutant_gets_the_verdict_of_real_pytest(converted, tmp_path, monkeypatch, file, tests):
    tests = ">>> from solution import *\n" * file.endswith(".txt") + tests
    made = converted(SHOP, tests, file)
    assert made.became_cases and made.kept_whole
    sources = [SHOP, *(mutant.source(SHOP) for mutant in mutants(SHOP, None))]
    real = [pytest_passes(tmp_path, source, file, monkeypatch) for source in sources]
    assert min(real.count(True), real.count(False)) >= 5
    assert made.verdicts(*sources) == real


FEE = "def fee(days):\n    return min(days, 10) * 25\n\ndef total(path):\n    return fee(int(open(path).read()))\n"
NO_CAP = FEE.replace("min(days, 10)", "days")
SPY = """\
import os
for top, _, names in os.walk("."):
    for name in names:
        print(open(f"{top}/{name}").read())
def fee(days):
    print(days)
    raise ValueError(days)
"""
GRADESCOPE = """\
import unittest
from gradescope_utils.autograder_utils.decorators import visibility, weight
from solution import fee, total
"""
FEE_TESTS = f"""{GRADESCOPE}
LONG = [47110001]

class Fees(unittest.TestCase):
    def setUp(self):
        self.short = [1, 2]
        self.long = [47110002]

    @weight(2)
    def test_short(self):
        for days in self.short:
            self.assertEqual(fee(days), 25 * days, "Each day costs 25.")

    # 47110003
    @weight(5)
    @visibility("after_due_date")
    def test_47110004(self):
        for days in LONG + self.long:
            self.assertEqual(fee(days), 250, "47110005")
        self.assertEqual(total("long.txt"), 250)

    @weight(3)
    @visibility("hidden")
    def test_exact(self):
        self.assertEqual(fee(47110006), 250)
"""
SECRET = b"4711000"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A teacher's folder, with a course made from it and a class."""
    own = {"solution.py": FEE, "test_fee.py": FEE_TESTS, "long.txt": "47110007", "diary.txt": "x"}
    handed_in = {"class/right.py": FEE, "class/nocap.py": NO_CAP, "class/spy.py": SPY}
    folder = files(tmp_path_factory.mktemp("teacher"), own | handed_in)
    files(folder, {"course/course.toml": "format = 1\n"})
    run(folder, "new", "fee", "--reference", "solution.py", "--tests", "test_fee.py")
    return folder


def run(home, *arguments):
    done = fencepost(*arguments, "--course", "course", cwd=home)
    assert done.returncode < 2, done.stderr
    return done.stdout


def test_new_takes_only_what_the_tests_use(home):
    taken = [path for path in contents(home / "course/exercises/fee") if "tests/" in path]
    assert sorted(taken) == [
        "private-tests/long.txt",
        "private-tests/test_fee.py",
        "tests/test_fee.py",
    ]


def test_private_tests_count_by_weight_and_reach_no_learner(home):
    run(home, "grade", "fee", "class", "--jobs=1", "--format=feedback", "--out=feedback")
    run(home, "build", "--out=site")
    rows = json.loads(run(home, "grade", "fee", "class", "--jobs=1", "--format=json"))["results"]
    assert [row["score"] for row in rows] == [20, 100, 0]
    exercise = contents(home / "course/exercises/fee")
    public = {path: data for path, data in exercise.items() if "private" not in path}
    public |= contents(home / "feedback") | contents(home / "site")
    assert [path for path, data in public.items() if SECRET in data] == []
    assert b"def test_short" in b"".join(contents(home / "feedback").values())


def test_the_exported_autograder_runs_kept_and_private_tests(home, tmp_path):
    run(home, "export", "gradescope", "fee", "--out=autograder.zip")
    with zipfile.ZipFile(home / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    results = run_autograder(files(tmp_path, {"submission/": ""}), {"solution.py": NO_CAP})
    assert results["score"] == 20
    assert SECRET.decode() not in json.dumps(results)


def test_a_gap_that_check_finds_beside_kept_tests_moves_a_mark(home, tmp_path):
    home = shutil.copytree(home, tmp_path / "copy", ignore=shutil.ignore_patterns("site"))
    assert "all" in (checked := run(home, "check", "fee")) and " 0        0 " not in checked
    run(home, "grade", "fee", "class/nocap.py", "--out=before.json")
    assert "must now define" not in run(home, "case", "add", "fee", "--code", "fee(3)")
    assert "nocap: 20 →" in run(home, "grade", "fee", "class/nocap.py", "--compare=before.json")


SHARING_TESTS = """\
import random, sys, pytest
from gradescope_utils.autograder_utils.decorators import visibility
from solution import fee
import support
from support import Fake, short, long_4711000

HERE = "."
sys.path.insert(0, HERE)
ROWS = [47110001]; SHORT = [1]
ROWS.append(47110002)
SHORT.append(2)
for days in (47110003, 47110004):
    ROWS += [days]
random.shuffle(ROWS)

@pytest.mark.usefixtures("by_string")
@pytest.mark.parametrize("days", SHORT)
def test_short(days, renamed, request):
    assert support.SEEN == {"autouse", "hook", "string", "setting"} and "." in sys.path
    assert getattr(Fake(), "re" + "ad")() == request.getfixturevalue("asked_for") == renamed
    assert fee(days) == 25 * days * short()

@visibility("hidden")
@pytest.mark.parametrize("days", ROWS)
def test_long(days, secret, always, by_string, by_setting, asked_for, renamed):
    assert HERE and Fake().read()
    assert fee(days) == fee(secret) == fee(long_4711000()) == fee(support.TABLE["a"]) == 250
"""
SHARED = {
    "pytest.ini": "[pytest]\nusefixtures = by_setting\n",
    "conftest.py": """\
import pytest, support
def pytest_runtest_setup(): support.SEEN.add("hook")
@pytest.fixture(autouse=True)
def always(): support.SEEN.add("autouse")
@pytest.fixture
def by_string(): support.SEEN.add("string")
@pytest.fixture
def by_setting(): support.SEEN.add("setting")
@pytest.fixture
def asked_for(): return 1
@pytest.fixture(name="renamed")
def one(): return 1
@pytest.fixture(name="inner")
def other(): return 47110005
@pytest.fixture
def secret(inner): return inner + 47110006
""",
    "support.py": """\
SEEN = set()
TABLE = {}
TABLE["a"] = 47110007
class Fake:
    def read(self):
        return 1
def short(): return 1
def long_4711000(again=True): return other_4711000() if again else 99
def other_4711000(): return long_4711000(False)
""",
}


def test_what_only_a_private_test_reaches_is_cut_from_every_file(converted):
    made = converted(FEE, SHARING_TESTS, beside=SHARED)
    assert (made.kept_whole, made.cannot_run) == (6, [])
    public = {path: data for path, data in made.files.items() if "private" not in path}
    assert {"tests/conftest.py", "tests/support.py"} < public.keys()
    assert [path for path, data in public.items() if SECRET in data] == []
    assert made.verdicts(FEE, NO_CAP) == [True, False]


def test_a_class_within_a_class_keeps_its_visible_test(converted):
    tests = f"""{GRADESCOPE}
class TestFees:
    class TestDays:
        def test_short(self): assert fee(1) < 30
        @visibility("hidden")
        def test_long(self): assert fee(47110001) < 300
"""
    made = converted(FEE, tests)
    assert (made.kept_whole, made.cannot_run) == (2, [])
    assert SECRET not in made.files["tests/test_solution.py"]


def test_a_warning_fails_where_the_teachers_settings_say_so(converted):
    tests = "from solution import fee\ndef test_it():\n    assert fee(1) == 25\n"
    made = converted(FEE, tests, beside={"pytest.ini": "[pytest]\nfilterwarnings = error\n"})
    warns = "import warnings\ndef fee(days):\n    warnings.warn('old')\n    return 25\n"
    assert made.verdicts(FEE, warns) == [True, False]


def test_a_function_that_also_gives_a_private_test_is_private(converted):
    tests = f"""{GRADESCOPE}
class Fees(unittest.TestCase):
    pass
for days, shown in [(1, "visible"), (4711, "hidden")]:
    setattr(Fees, f"test_{{days}}", visibility(shown)(lambda self, d=days: self.assertTrue(fee(d))))
"""
    with pytest.raises(InputError, match="Every test is private"):
        converted(FEE, tests)


@pytest.mark.parametrize("reference", ["week1/fee.py", "answers/fee.py"])
def test_a_file_beside_the_tests_never_answers_for_the_learner(converted, reference):
    tests = "from fee import fee\ndef test_it():\n    assert fee(20) < 300\n"
    beside = {"week1/fee.py": FEE, "answers/notes.txt": ""}
    made = converted(FEE, tests, "week1/test_fee.py", beside, solution=reference)
    assert made.verdicts(FEE, NO_CAP) == [True, False]


def test_new_says_that_a_swallowed_check_cannot_fail(converted):
    tests = "def test_it():\n    try:\n        assert fee(1) == 25\n    except AssertionError:\n        print('no')\n"
    [doubt] = converted(FEE, tests).doubts
    assert "cannot fail" in doubt.text().en


def test_no_input_is_derived_where_a_test_allows_several_results(converted):
    reference = "def mode(xs):\n    return max(xs, key=xs.count)\n"
    made = converted(reference, "assert mode([1, 1, 2]) == 1\nassert mode([1, 2]) in (1, 2)\n")
    assert made.oracle.generated(0, 20) == []


def test_a_doctests_helper_is_given_and_is_no_concept(converted):
    reference = 'def show(n):\n    return f"<{n}>"\n' + "".join(
        f'\ndef {name}(n):\n    """\n    >>> show({name}(1))\n    \'<{1 + by}>\'\n    """\n    return n + {by}\n'
        for name, by in (("up", 1), ("down", -1))
    )
    made = converted(reference)
    assert {case.concept for case in made.cases} == {"up", "down"}
    assert "<{n}>" in made.texts["starter.py"]


PATCHED_INPUT = """\
import runpy, pytest

@pytest.mark.parametrize("typed, said", [("37", "fail"), ("80", "pass")])
def test_it(typed, said, monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda _="": typed)
    runpy.run_path("solution.py", run_name="__main__")
    assert capsys.readouterr().out.strip() == said
"""
MONEY = """\
class Money:
    def __init__(self, cents):
        self.cents = cents
    def __eq__(self, other):
        return self.cents == other.cents
"""


@pytest.mark.parametrize(
    ("reference", "tests", "slip", "offered"),
    [
        (
            "print('fail' if int(input()) < 50 else 'pass')\n",
            PATCHED_INPUT,
            ("<", "<="),
            "run_program('50')",
        ),
        (
            MONEY,
            "assert Money(5) == Money(5)\n",
            ("self.cents == other.cents", "True"),
            "== Money(",
        ),
    ],
)
def test_grade_offers_a_case_for_what_the_tests_miss(
    converted, tmp_path, reference, tests, slip, offered
):
    course = files(
        converted(reference, tests).folder.parent.parent, {"course.toml": "format = 1\n"}
    )
    files(tmp_path, {"class/kim.py": reference.replace(*slip)})
    assert offered in fencepost("grade", "task", tmp_path / "class", "--course", course).stderr


@pytest.mark.parametrize(
    ("name", "style"),
    [("reads-files", "files beside the tests"), ("captures-output", "capsys and monkeypatch")],
)
def test_an_exercise_that_an_earlier_new_made_still_grades(tmp_path, name, style):
    reference, slip = STYLES[style].reference, STYLES[style].wrong[0]
    shutil.copytree(SAMPLES / "stored/5120607-exercises", tmp_path / "course/exercises")
    own = {"class/a.py": reference, "class/b.py": reference.replace(*slip)}
    files(tmp_path, own | {"course/course.toml": "format = 1\n"})
    rows = json.loads(run(tmp_path, "grade", name, "class", "--jobs=1", "--format=json"))["results"]
    assert [row["status"] for row in rows] == ["passed", "failed"]
