"""An exercise of tests, through the real commands."""

import json
import zipfile

import pytest
from homework import PEAK, PEAK_CASES, PEAK_CHECKER
from judging import write_exercise
from marking.handins import run_autograder
from support import contents, fencepost, read_json

from fencepost.exercise.bundle import from_bundle

COURSE = 'format = 1\n[[assignment]]\nid = "hw"\npoints = {peak = 10, peak-tests = 10}\n'
GOOD = "from solution import peak\n\ndef test_top():\n    assert peak([1, 3, 2]) == 1\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """`peak` is homework, so its answer is secret."""
    course = tmp_path_factory.mktemp("course")
    write_exercise(course / "exercises/peak", PEAK, PEAK_CASES, checker_py=PEAK_CHECKER)
    (course / "exercises/peak/answer.py").write_text(PEAK.replace("zq_top", "zq_answer"))
    (course / "course.toml").write_text(COURSE)
    made = fencepost("new", "peak-tests", "--tests-for", "peak", "--course", course)
    assert "the page does not" in made.stdout, made.stderr
    own = course / "exercises/peak-tests"
    (own / "exercise.toml").write_text('format = 1\ntests_for = "peak"\npublish_answer = true\n')
    (own / "answer.py").write_text(f"{GOOD}# zq\n")
    return course


def test_a_class_is_marked_on_its_code_and_on_its_tests(course, tmp_path):
    files = {
        "kim/peak.py": PEAK,
        "kim/test_peak.py": GOOD.replace("solution", "peak"),
        "lee/peak.py": PEAK,
        "lee/peak-tests.py": "from solution import peak\nassert peak([4]) == 1\n",
    }
    for path, text in files.items():
        (tmp_path / "class" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / path).write_text(text)
    outs = ["--out", tmp_path / "marks.json", "--out", tmp_path / "class.html"]
    ran = fencepost("grade", "hw", tmp_path / "class", "--course", course, "--jobs", 1, *outs)
    assert [row["score"] for row in read_json(tmp_path / "marks.json")["results"]] == [20, 10], ran
    assert "Boundaries that the class did not test" in (tmp_path / "class.html").read_text("utf-8")
    assert "zq_" not in (tmp_path / "marks.json").read_text()  # no hint quotes the secret answer


def test_files_named_as_tests_are_learners_and_any_sample_can_be_tested(tmp_path):
    course, hand_ins = tmp_path / "course", tmp_path / "class"
    fencepost("init", course)
    made = fencepost("new", "logs", "--tests-for", "audit", "--course", course)
    assert made.returncode == 0, made.stderr
    hand_ins.mkdir()
    for name in ("test_kim.py", "lee.py"):
        (hand_ins / name).write_text("def test_nothing():\n    pass\n")
    ran = fencepost("grade", "logs", hand_ins, "--course", course, "--jobs", 1, "--format", "json")
    assert [row["score"] for row in json.loads(ran.stdout)["results"]] == [0, 0]


def test_the_site_holds_nothing_of_a_secret_answer_and_says_so(course, tmp_path):
    built = fencepost("build", "--course", course, "--out", tmp_path)
    assert built.returncode == 0, built.stderr
    texts = [d.decode() for p, d in contents(tmp_path).items() if "course/" in p and ".txt" in p]
    [bundle] = [text for text in texts if from_bundle(text).tests_for]
    held = from_bundle(bundle)
    assert not any(b"zq_" in data for path, data in contents(tmp_path).items() if "course/" in path)
    assert "zq" not in repr(held) and "max(" not in repr(held)
    assert (held.mistakes, held.mutants) == ((), ())


def test_the_autograder_marks_tests(course, tmp_path):
    out = tmp_path / "autograder.zip"
    ran = fencepost("export", "gradescope", "peak-tests", "--course", course, "--out", out)
    assert ran.returncode == 0, ran.stderr
    zipfile.ZipFile(out).extractall(tmp_path / "source")
    results = run_autograder(tmp_path, {"test_it.py": f"{GOOD}assert peak([1]) == 5\n"})
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 95
    assert "The true result of `peak([1])` is `0`" in results["output"]


DOUBLE = """\
import sys
if len(sys.argv) < 2:
    print("usage:", sys.argv[0])
    sys.exit(2)
print(int(sys.argv[1]) * 2)
"""
BY_SUBPROCESS = """\
import subprocess, sys
def run(*args):
    return subprocess.run([sys.executable, "solution.py", *args], capture_output=True, text=True)
def test_usage():
    assert run().returncode == 2
def test_three():
    assert run("3").stdout == "6\\n"
"""


def states_of_tests(tmp_path, tests):
    """Of the starter that `new` writes for `double`, with these tests below it."""
    fencepost("new", "tests", "--tests-for", "double", "--course", tmp_path)
    starter = (tmp_path / "exercises/tests/starter.py").read_text()
    (tmp_path / "kim.py").write_text(f"{starter}\n{tests}")
    ran = fencepost("grade", "tests", tmp_path / "kim.py", "--course", tmp_path, "--format", "json")
    return [test["state"] for test in json.loads(ran.stdout)["results"][0]["tests"]]


def test_a_program_that_only_kept_tests_run_keeps_its_exit_status(tmp_path):
    files = {"course.toml": "format = 1\n", "solution.py": DOUBLE, "test_it.py": BY_SUBPROCESS}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    given = ("--reference", "solution.py", "--tests", "test_it.py")
    fencepost("new", "double", *given, "--course", ".", cwd=tmp_path)
    tests = f"{BY_SUBPROCESS}def test_four():\n    assert run_program(args=['4']) == '8\\n'\n"
    assert states_of_tests(tmp_path, tests) == ["sound"] * 4


def test_a_tested_program_has_the_name_that_its_exercise_gives_it(tmp_path):
    (tmp_path / "course.toml").write_text("format = 1\n")
    cases = ">>> run_program()\n\n>>> run_program(args=['3'])"
    write_exercise(tmp_path / "exercises/double", DOUBLE, cases)
    tests = "def test_usage():\n    assert run_program() == 'usage: double.py\\n'\n"
    assert states_of_tests(tmp_path, tests) == ["sound"] * 2
