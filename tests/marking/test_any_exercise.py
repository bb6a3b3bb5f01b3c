"""A class's run on exercises that have only a reference and a few cases in Python."""

import json
import shlex
import shutil

import pytest
from marking.handins import CONSUME, CORRECT, ON_THE_LIMIT, files, notebook, run_autograder, zipped
from support import contents, fencepost, read_json

from fencepost.grading.worker import Grader, Settings, Task
from fencepost.judge.failure_search import FailureSearch
from fencepost.problems import InputError

SEARCH = """\
def search(x, seq):
    for i in range(len(seq)):
        if x <= seq[i]:
            return i
    return len(seq)
"""
PASSES_BY_LUCK = SEARCH.replace("<=", "<")
COUNTER = """\
class Counter:
    def __init__(self):
        self.count = 0

    def add(self, n):
        self.count += n
"""
DOUBLE = "print(2 * int(input('Number: ')))\n"
GREET = "print('Hello,', input())\n"
EXERCISES = {
    "search": (
        SEARCH,
        ">>> search(3, [1, 5, 10])\n\n>>> search(42, [1, 5])\n\n>>> search(-2, [0])\n",
    ),
    "counter": (COUNTER, ">>> c = Counter()\n>>> c.add(2)\n>>> c.add(3)\n>>> c.count\n"),
    "double": (DOUBLE, '>>> run_program("4")\n'),
    "greet": (GREET, '>>> run_program("Bo")\n'),
}
COURSE = """\
format = 1
[[assignment]]
id = "week2"
points = {search = 1, counter = 2, double = 4, greet = 8}
[[assignment]]
id = "week3"
points = {search = 1, double = 4}
"""


@pytest.fixture
def grade(tmp_path):
    for name, (reference, cases) in EXERCISES.items():
        exercise = {"reference.py": reference, "starter.py": "# Write here.\n"}
        exercise |= {"cases/example.txt": cases, "lesson.en.md": f"# {name}\n"}
        files(tmp_path / "my course/exercises" / name, exercise)
    files(tmp_path, {"my course/course.toml": COURSE})

    def run(name, handed_in, *options):
        files(tmp_path / "class", handed_in)
        return fencepost("grade", name, "class", "--course", "my course", *options, cwd=tmp_path)

    return run


def test_classes_and_programs_are_found_in_files_zips_and_notebooks(grade):
    cells = ["# 1. Search", SEARCH, COUNTER, "# 3. Double", DOUBLE, "# 4. Greet", "!ls", GREET]
    handed_in = {
        "ahn/work.ipynb": notebook(*cells),
        "bae/hw.py": SEARCH + COUNTER,
        "bae/greet.py": GREET,
        "cho/work.zip": zipped({"double.py": DOUBLE, "counter.py": COUNTER}),
        "do/mine.py": DOUBLE,
        "do/search.py": SEARCH,
    }
    results = json.loads(grade("week2", handed_in, "--format=json").stdout)["results"]
    assert [(row["learner"]["name"], row["score"]) for row in results] == [
        ("ahn", 15),
        ("bae", 11),
        ("cho", 6),
        ("do", None),
    ]
    assert "mine.py: it is not clear" in results[3]["summary"]
    results = json.loads(grade("greet", {}, "--format=json").stdout)["results"]
    assert [row["score"] for row in results] == [100, 100, None, 0]


def test_a_program_beside_functions_gets_what_it_uses_and_no_more(grade):
    notebooks = [
        ["import numpy", "from google.colab import drive\ndrive.mount('/x')", SEARCH, DOUBLE],
        ["import math, os", "TWO = math.isqrt(4)", SEARCH, "# Double", DOUBLE.replace("2", "TWO")],
        [SEARCH, "print(input())", DOUBLE, "print(2 + 2)", "1 +"],
        [SEARCH, "search(1, None)", DOUBLE.replace("2", "search(9, [1, 1])")],
        [SEARCH, "import sys, os\nimport numpy\nn = int(input())", "sys.stdout.write(str(n + n))"],
    ]
    handed_in = {f"{n}.ipynb": notebook(*cells) for n, cells in enumerate(notebooks)}
    done = grade("week3", handed_in | {"ahn.py": SEARCH + DOUBLE}, "--format=json")
    assert [row["score"] for row in json.loads(done.stdout)["results"]] == [5] * 6


@pytest.mark.parametrize("names", [("{}_q1.py", "{}_Q2.py"), ("search/{}.py", "double/{}.py")])
def test_a_learners_files_for_each_question_give_one_row(grade, names):
    handed_in = {
        name.format(learner): code
        for learner in ("ahn", "bae")
        for name, code in zip(names, (SEARCH, DOUBLE), strict=True)
    }
    results = json.loads(grade("week3", handed_in, "--layout=files", "--format=json").stdout)
    rows = [(row["learner"]["name"], row["score"]) for row in results["results"]]
    assert rows == [("ahn", 5), ("bae", 5)]


def test_a_suggested_command_adds_the_case_that_catches_them(grade, tmp_path):
    handed_in = {"ahn.py": SEARCH, "bae.py": PASSES_BY_LUCK, "cho.py": PASSES_BY_LUCK + "# too"}
    done = grade(
        "search", handed_in, "--out=a.json", "--out=a.html", "--format=feedback", "--out=back"
    )
    before = read_json(tmp_path / "a.json")
    [case] = before["suggested_cases"]
    assert case["submissions"] == ["class/bae.py", "class/cho.py"]
    assert [row["score"] for row in before["results"]] == [100] * 3
    assert f"Catches 2:\n    {case['command']}" in grade("search", {}).stdout
    assert "fencepost case add search" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert case["command"] in done.stderr
    assert not any(case["code"].encode() in data for data in contents(tmp_path / "back").values())

    assert fencepost(*shlex.split(case["command"])[1:], cwd=tmp_path).returncode == 0
    after = json.loads(grade("search", {}, "--format=json").stdout)
    assert [row["status"] for row in after["results"]] == ["passed", "failed", "failed"]
    assert after["suggested_cases"] == []


def test_locate_gives_the_teacher_the_repair_and_the_learner_the_line(grade, tmp_path):
    handed_in = {"ahn.py": SEARCH, "bae.py": SEARCH.replace("return i", "return i + 1")}
    done = grade("search", handed_in, "--locate", "--format=json")
    right, wrong = json.loads(done.stdout)["results"]
    assert (right["repair"], wrong["repair"]["lines"]) == (None, [4])
    assert wrong["repair"]["source"] == SEARCH

    options = ("--course", "my course", "--locate", "--out", "a.zip")
    fencepost("export", "gradescope", "search", *options, cwd=tmp_path)
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path / "source")
    told = run_autograder(tmp_path, {"search.py": handed_in["bae.py"]})["output"]
    assert wrong["repair"]["where"] in told and "return i\n" not in told


def test_a_fault_that_one_submission_brings_out_costs_no_more_than_its_mark(monkeypatch):
    async def explore(search, *_):
        if "# trips" in search.session.source:
            raise InputError.of("secret", "secret", place="generator.py")

    monkeypatch.setattr(FailureSearch, "explore", explore)
    grader = Grader(Settings(CONSUME.exercises, search=10, seed=0))
    sources = (CORRECT + "# trips", ON_THE_LIMIT + "# trips", CORRECT)
    undecided, failed, passed = (grader.grade(Task("consume", each)) for each in sources)
    assert (undecided.standing, failed.standing, passed.standing) == (
        "not_graded",
        "failed",
        "passed",
    )
    assert "secret" in undecided.fault.en and "secret" not in undecided.no_grade.message.en
