"""A week's homework, through the real command."""

import csv
import io
import json
import shutil

import pytest
from marking.handins import collected, files, notebook, run_autograder, work, zipped
from support import contents, fencepost, read_json

from fencepost.exercise.homework import find_homework

AREA = "def area(w, h):\n    return h * w\n"
TOP = "def top(xs):\n    return max(xs + [0] * (not xs))\n"
TOP_OF_SOME = "def top(xs):\n    return max(xs)\n"
ADULT = "def is_adult(age):\n    return age > 17\n"
COLAB = notebook(
    "!pip install numpy\n%matplotlib inline\nfrom google.colab import drive\ndrive.mount('/c')",
    "# Area",
    f"%%time\n{AREA}\nprint(area(int(input()), 2))",
    "while True: pass",
    "def top(xs:\n",
    f"import numpy as np\n{TOP}%timeit top([1])",
    "LIMITS = {}",
    "LIMITS['adult'] = 18",
    "def is_adult(age):\n    return (age\n        % 1000 >= LIMITS['adult'])",
)
DOWNLOAD = {
    "kimminsu_11_901_area.py": AREA,
    "kimminsu_11_902_top.py": TOP,
    "kimminsu_11_903_is_adult.py": ADULT,
    "leejia_LATE_12_904_week1.py": f"# by Jia\n{AREA}{TOP_OF_SOME}",
    "ohbo_13_905_Untitled0.ipynb": COLAB,
    "parkha_14_906_work.zip": zipped({"top.py": TOP, "other.py": AREA, "fencepost-work.json": ""}),
    "yooin_15_907_area.py": AREA,
    "yooin_15_908_area-1.py": AREA.replace("*", "+"),
    "yooin_15_909_top.py": TOP,
}
GRADEBOOK = """\
Student,ID,Section,area (4),Week 1 (5),Week 1 quiz (6)
    Points Possible,,,5.00,60.00,5.00
"Kim, Minsu",11,A,1,,2
"Lee, Jia",12,A,1,,2
"Oh, Bo",13,A,1,,2
"Park, Ha",14,A,1,,2
"Yoo, In",15,A,1,7.00,2
"Zo, Al",16,A,1,EX,2
"""


@pytest.fixture
def grade(course, tmp_path):
    files(tmp_path, {"class.zip": zipped(DOWNLOAD), "book.csv": GRADEBOOK})

    def run(*options, name="week1", path="class.zip"):
        return fencepost("grade", name, path, "--course", course, *options, cwd=tmp_path)

    return run


def test_a_canvas_download_of_three_exercises_fills_one_column(grade):
    done = grade("--format=canvas", "--roster=book.csv")
    header, *rows = csv.reader(io.StringIO(done.stdout))
    assert header[3:] == ["Week 1 (5)"]
    assert [row[3] for row in rows] == ["60.00", "60.00", "35.00", "60.00", "30.00"]
    assert "area-1.py" in done.stderr
    assert done.stderr.splitlines()[-1].endswith(
        "cases: 3 example, 0 hidden, 3 private · layout: canvas · learners: 6 · column: Week 1 (5)"
    )


def test_each_feedback_folder_holds_only_its_learners_work(grade, tmp_path):
    files(tmp_path, {"old/kim.py": AREA})
    assert grade("--format=feedback", "--out=old").returncode == 2
    assert grade("--format=feedback", "--out=back", "--reveal").returncode == 2
    grade("--format=feedback", "--out=back", path="old")
    files(tmp_path, {"back/notes.txt": "mine"})
    grade("--format=feedback", "--out=back")
    written = {name: data.decode() for name, data in contents(tmp_path / "back").items()}
    assert written.pop("notes.txt") == "mine" and written.pop(".fencepost-feedback.json")
    learners = {name.partition("/")[0] for name in written}
    assert learners == {"kimminsu_11", "leejia_12", "ohbo_13", "parkha_14", "yooin_15"}
    assert written["kimminsu_11/is-adult.py"] == ADULT
    assert "leejia (12): Partly right, 17.5/30 · Late" in written["leejia_12/feedback.txt"]
    assert "Is-Adult: Missing" in written["leejia_12/feedback.txt"]
    for name, text in written.items():
        others = [each.partition("_")[0] for each in learners if not name.startswith(each)]
        assert not [word for word in (*others, "the private one") if word in text]
        assert ("by Jia" in text) == (name in ("leejia_12/area.py", "leejia_12/top.py"))


def test_a_regrade_says_whose_marks_move_and_why(grade, course, tmp_path):
    grade("--out=marks.json", "--public-only", "--search=0")
    lee = read_json(tmp_path / "marks.json")["results"][1]
    assert (lee["score"], lee["max_score"], lee["late"]) == (25, 30, True)
    assert [(each["points"], each["no_grade"]) for each in lee["exercises"]][1:] == [
        (15, None),
        (None, "missing"),
    ]
    files(tmp_path, {"class.zip": zipped(DOWNLOAD | {"yooin_15_908_area-1.py": AREA})})
    assert grade("--out=marks.json", "--compare=marks.json").stdout.splitlines() == [
        "Marks that the regrade moves: 2",
        "leejia (12): 25 → 17.5",
        "  top: New cases that it fails: the private one",
        "yooin (15): Doubled → 25",
        "  area: Doubled → Passed",
    ]
    for old, cause in (("marks.json", "`week1`"), ("book.csv", "not a report")):
        done = grade(f"--compare={old}", name="area")
        assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_course_nearby_is_asked_about_and_never_loaded(course, tmp_path):
    files(tmp_path, {"kim.py": "def consume(events, limits): pass"})
    for folder, option in ((tmp_path, "--course course"), (course, "--course .")):
        for command in (
            ["grade", "consume", tmp_path / "kim.py"],
            ["export", "gradescope", "audit"],
        ):
            done = fencepost(*command, "--out", tmp_path / "out", cwd=folder)
            assert (done.returncode, option in done.stderr) == (2, True)
    done = fencepost("grade", "consume", "kim.py", "--course=built-in", "--search=0", cwd=tmp_path)
    assert (done.returncode, "course: built-in" in done.stderr) == (1, True)


def test_a_clone_without_its_private_cases_is_refused(grade, course, tmp_path):
    files(tmp_path, {"kim.py": TOP_OF_SOME})
    assert "Commit it" in grade(name="top", path="kim.py").stderr
    (course / "exercises/top/cases/private.json").unlink()
    done = grade()
    assert (done.returncode, done.stdout) == (2, "")
    assert "top/cases/private.json" in done.stderr
    assert "0 private" in grade("--public-only", name="top", path="kim.py").stderr


def test_one_gradescope_zip_grades_the_whole_assignment(course, tmp_path):
    fencepost("export", "gradescope", "week1", "--course", course, "--out", tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path / "source")
    results = run_autograder(tmp_path, {"a.py": AREA, "b.ipynb": notebook(TOP_OF_SOME)})
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [
        (10, 10),
        (7.5, 15),
        (0, 5),
    ]
    assert results["score"] == 17.5


@pytest.mark.parametrize(
    ("handed_in", "expected"),
    [
        ({"area.py": AREA, "top.py": TOP}, {"class": [AREA, TOP]}),
        (
            {"kim_area.py": AREA, "kim_top.py": TOP, "lee-top.py": TOP},
            {"kim": [AREA, TOP], "lee": ["missing", TOP]},
        ),
        (
            {"Lee_area.py": AREA, "lee_top.py": TOP, "oh_area.py": AREA, "oh_top (1).py": TOP},
            {"Lee": [AREA, TOP], "oh": [AREA, TOP]},
        ),
        ({"a/area.py": AREA, "a/top.py": AREA + TOP}, {"a": [AREA, AREA + TOP]}),
        ({"a/area.py": AREA, "a/top.py": "def top(xs):\n    pass\n"}, {"a": [AREA, "missing"]}),
        (
            {"a.zip": zipped({"area.py": AREA, "rest.rar": "x"}), "b.py": TOP},
            {"a": [AREA, "unreadable"], "b": ["missing", TOP]},
        ),
        (
            {"a.ipynb": notebook(f"%%writefile area.py\n{AREA}", "!cat area.py")},
            {"a": [AREA, "missing"]},
        ),
    ],
)
def test_each_exercise_finds_its_file(course, tmp_path, handed_in, expected):
    folder = files(tmp_path / "class", handed_in)
    found, _ = collected(folder, homework=find_homework(course, "week1"))
    assert {
        each.learner.name: [work(each, "area"), work(each, "top")] for each in found
    } == expected


def test_json_of_one_exercise_takes_a_notebook(grade, tmp_path):
    files(tmp_path, {"kim.ipynb": COLAB})
    [row] = json.loads(grade("--format=json", name="is-adult", path="kim.ipynb").stdout)["results"]
    assert row["score"] == 100


@pytest.mark.parametrize(
    ("homework", "names", "learners"),
    [
        ("week1", "han_area-1 han_top", "han"),
        ("week1", "han_area-2 han_top-1 oh_q1-1", "han oh"),
        ("week1", "area_han-1 top_han oh oh-1", "han oh"),
        ("week1", "area_s-1 area_s-2 top_s-1", "s-1 s-2"),
        ("week1", "area-1 area-2 top-1", "1 2"),
        ("area", "han_area han_area-1 oh_area-1", "han_area oh_area-1"),
        ("area", "hw hw-1 area area-1", "area-1 class hw-1 hw"),
    ],
)
def test_a_second_upload_is_no_second_learner(course, tmp_path, homework, names, learners):
    folder = files(tmp_path / "class", {f"{name}.py": AREA for name in names.split()})
    found, _ = collected(folder, homework=find_homework(course, homework))
    assert [each.learner.name for each in found] == learners.split()


def test_a_second_upload_that_differs_is_a_doubt_unless_the_list_names_both(course, tmp_path):
    files(tmp_path, {"c/han.py": AREA, "c/han-2.py": AREA + TOP, "l": "name,login\nA,han\nB,han-2"})
    week = find_homework(course, "week1")
    [han], _ = collected(tmp_path / "c", homework=week)
    assert work(han, "area") == "doubled"
    found, _ = collected(tmp_path / "c", homework=week, roster=tmp_path / "l")
    assert {each.learner.id: work(each, "area") for each in found} == {
        "han": AREA,
        "han-2": AREA + TOP,
    }
