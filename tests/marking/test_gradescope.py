import json
import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from marking.handins import CORRECT, ON_THE_LIMIT, files, run_autograder
from support import EXERCISES, fencepost, read_json

from fencepost.grading.autograder.archive import UNUSED_LIBRARIES

SECRET = 86753091
ZERO_IS_UNLIMITED = CORRECT.replace("if used[name]", "if limits[name] and used[name]")
ECHO = "def consume(events, limits):\n    print(events, limits)\n    raise ValueError(limits)\n"
WRONG_IN_PRIVATE = CORRECT.replace(
    "    used = ", f"    assert limits['calls'] != {SECRET}\n    used = "
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Its cases are too weak to catch ZERO_IS_UNLIMITED, which leaves that to the search."""
    folder = tmp_path_factory.mktemp("course")
    exercise = shutil.copytree(EXERCISES / "consume", folder / "exercises/consume")
    cases = read_json(exercise / "cases/example.json")
    cases["cases"] = [case for case in cases["cases"] if all(case["args"]["limits"].values())]
    args = {"events": [], "limits": dict.fromkeys(("calls", "tokens", "seconds"), SECRET)}
    private = [{"name": f"limit-{SECRET}", "concept": cases["cases"][0]["concept"], "args": args}]
    (exercise / "cases/hidden.json").unlink()
    files(exercise / "cases", {"example.json": json.dumps(cases)})
    files(exercise / "cases", {"private.json": json.dumps({"format": 1, "cases": private})})
    return files(folder, {"course.toml": "format = 1\n"})


@pytest.fixture(scope="module")
def exported(course):
    path = course / "autograder.zip"
    done = fencepost("export", "gradescope", "consume", "--course", course, "--out", path)
    assert done.returncode == 0, done.stderr
    return path


@pytest.fixture
def root(exported, tmp_path):
    """Gradescope's /autograder. The tests' Python stands in for the one that setup.sh installs."""
    with zipfile.ZipFile(exported) as archive:
        archive.extractall(tmp_path / "source")
    files(tmp_path / "source", {f"{name}.py": "raise ImportError" for name in UNUSED_LIBRARIES})
    return files(tmp_path, {"submission/": ""})


def test_the_zip_has_executable_scripts_and_no_site(exported):
    with zipfile.ZipFile(exported) as archive:
        modes = {entry.filename: entry.external_attr >> 16 & 0o777 for entry in archive.infolist()}
    assert modes["setup.sh"] == modes["run_autograder"] == 0o755
    assert not [name for name in modes if name.startswith("fencepost/site/")]


def test_a_correct_upload_gets_full_marks_and_nothing_beside_it_runs(root):
    beside = f"open({str(root / 'ran')!r}, 'w')\n"
    results = run_autograder(root, {"consume.py": CORRECT, "json.py": beside})
    assert results["score"] == 100
    assert {test["status"] for test in results["tests"]} == {"passed"}
    assert not (root / "ran").exists()


@pytest.mark.parametrize("source", [ON_THE_LIMIT, ZERO_IS_UNLIMITED, WRONG_IN_PRIVATE])
def test_a_case_a_generated_input_and_a_private_case_each_cost_points(root, source):
    results = run_autograder(root, {"work/mine.py": source})
    assert 0 < results["score"] < 100
    assert sum(test["score"] for test in results["tests"]) == pytest.approx(
        results["score"], abs=0.6
    )
    assert "failed" in {test["status"] for test in results["tests"]}
    assert results["output_format"] == "text"


def test_an_upload_with_no_python_file_says_what_to_hand_in(root):
    results = run_autograder(root, {"homework.pdf": "x"})
    assert "homework.pdf" in results["output"] and "consume.py" in results["output"]


@pytest.mark.parametrize(
    "broken", ["fencepost/feedback/grade.py", "course/exercises/consume/reference.py"]
)
def test_a_graders_fault_is_written_down_with_no_score(root, broken):
    files(root / "source", {broken: "raise SystemError\n"})
    results = run_autograder(root, {"consume.py": CORRECT})
    assert "score" not in results
    assert "grader itself failed" in results["output"]


def test_a_broken_exercise_is_not_exported(course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course")
    files(copy, {"exercises/consume/reference.py": "def consume(events, limits):\n    1 / 0\n"})
    done = fencepost(
        "export", "gradescope", "consume", "--course", copy, "--out", tmp_path / "a.zip"
    )
    assert (done.returncode, (tmp_path / "a.zip").exists()) == (2, False)


def test_a_failure_on_generated_inputs_alone_is_a_failure_in_junit(course, tmp_path):
    files(tmp_path, {"kim.py": ZERO_IS_UNLIMITED})
    done = fencepost("grade", "consume", tmp_path, "--course", course, "--format=junit")
    failed = ElementTree.fromstring(done.stdout).findall(".//testcase[failure]")
    assert [case.get("name") for case in failed] == ["Verdict"]


@pytest.mark.parametrize("reveal", [[], ["--reveal"]])
def test_a_private_case_shows_only_when_revealed(course, tmp_path, reveal):
    outs = ("text", "junit", "gradescope")
    options = [f"--{option}={each}" for each in outs for option in ("format", "out")]
    files(tmp_path, {"kim.py": ECHO})
    fencepost("grade", "consume", "kim.py", "--course", course, *options, *reveal, cwd=tmp_path)
    for name in outs:
        assert (str(SECRET) in (tmp_path / name).read_text(encoding="utf-8")) == bool(reveal)
