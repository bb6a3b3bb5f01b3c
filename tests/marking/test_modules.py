"""An answer that is spread over several of a learner's files."""

import pytest
from marking.handins import collected, files, notebook, work, zipped
from support import contents as contents_of
from support import fencepost, read_json

from fencepost.exercise.homework import find_homework
from fencepost.model.solution import Solution

TIMES = "from __future__ import annotations\nUNIT = 1\ndef times(a, b):\n    return a * b * UNIT\nprint(times(int(input()), 2))\n"
AREA = "{}\ndef area(w, h):\n    return {}(w, h)\n"
PLAIN = AREA.format("from shapes import times", "times")
RIGHT = {
    "names": {"area.py": PLAIN, "shapes.py": TIMES},
    "dots": {"area.py": AREA.format("from .shapes import times as t", "t"), "shapes.py": TIMES},
    "renamed": {"hw.py": AREA.format("import shapes as s", "s.times"), "shapes-1.py": TIMES},
    "star": {"area.py": AREA.format("from lib.shapes import *", "times"), "lib/shapes.py": TIMES},
    "chain": {"area.py": PLAIN, "shapes.py": "from sums import (\n times,\n)\n", "sums.py": TIMES},
    "notebook": {"hw.ipynb": notebook(f"%%writefile shapes.py\n{TIMES}", PLAIN)},
    "unneeded": {"area.py": AREA.format("import a, b", "int.__mul__"), "a.py": "def area2(:"},
    "clash": {"area.py": f"UNIT = 2\n{PLAIN}", "shapes.py": TIMES},
    "inside": {"area.py": "def area(w, h):\n    import shapes\n    return shapes.times(w, h)", "shapes.py": TIMES},
    "circle": {"area.py": AREA.format("import b", "b.times"), "b.py": f"import area\n{TIMES.partition(chr(10))[2]}"},
    "package": {"area/__init__.py": "from .core import area", "area/core.py": PLAIN.replace("shapes", ".shapes"), "area/shapes.py": TIMES},
    "absolute": {"work.zip": zipped({"geo/core.py": PLAIN.replace("shapes", "geo.shapes"), "geo/shapes.py": TIMES})},
    "wrapped": {"area.py": AREA.format("import old", "old.area"), "old.py": AREA.format("", "int.__mul__")},
}  # fmt: skip
TWO_VERSIONS = {"area.py": PLAIN, "shapes.py": TIMES, "shapes (1).py": TIMES + "UNIT = 2\n"}


def test_a_learners_modules_are_really_imported(course, tmp_path):
    wrong = {"area.py": PLAIN, "shapes.py": "\ndef times(a, b):\n    return a // b * b // a\n"}
    for learner, contents in (RIGHT | {"versions": TWO_VERSIONS, "wrong": wrong}).items():
        files(tmp_path / "class" / learner, contents)
    outs = ("--out=a.json", "--out=a.html", "--format=feedback", "--out=back")
    fencepost("grade", "area", "class", "--course", course, "--layout=folders", *outs, cwd=tmp_path)
    rows = read_json(tmp_path / "a.json")["results"]
    scores = {row["learner"]["name"]: row["score"] for row in rows}
    assert scores == dict.fromkeys(RIGHT, 100) | {"versions": None, "wrong": 0}
    back = contents_of(tmp_path / "back/wrong")
    assert back["area/shapes.py"].decode() == wrong["shapes.py"]
    assert b"area.py, shapes.py" in back["feedback.txt"]
    assert "return a // b * b // a" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "shape",
    [
        "kim_1_{n}_{name}",
        "Kim_1_assignsubmission_file/{name}",
        "Kim_1_assignsubmission_file_{name}",
        "kim/src/{name}",
        "{name}",
    ],
)
def test_each_layout_keeps_a_learners_modules_together(course, tmp_path, shape):
    own = {"mine.py": PLAIN, "shapes.py": TIMES}.items()
    files(tmp_path / "c", {shape.format(n=n, name=name): s for n, (name, s) in enumerate(own, 1)})
    [row], _ = collected(tmp_path / "c", homework=find_homework(course, "area"))
    assert row.work["area"].source == Solution(PLAIN, (("shapes.py", TIMES),), "mine.py")


PROJECT = {
    "main.py": "from shop.prices import taxed\nprint(taxed(int(input())))\n",
    "shop/__init__.py": "",
    "shop/prices.py": "from rates import RATE\ndef taxed(p):\n    return p * RATE\n",
}
STARTER = PROJECT | {"shop/prices.py": "def taxed(p):\n    pass\n"}


def test_a_project_is_graded_however_it_was_uploaded(course, tmp_path):
    exercise = course / "exercises/till"
    files(exercise, {"lesson.en.md": "# Till", "cases/example.txt": '>>> run_program("4")\n'})
    files(exercise, {"files/rates.py": "RATE = 2\n"})
    files(exercise / "reference", PROJECT)
    files(exercise / "starter", STARTER)
    week = '[[assignment]]\nid = "week"\npoints = {till = 10, area = 1}\n'
    files(course, {"course.toml": f"format = 1\n{week}"})
    download = {
        "ahn_1_11_work.zip": zipped({f"work/{path}": text for path, text in PROJECT.items()}),
        "bae_2_21_main-1.py": PROJECT["main.py"],
        "bae_2_22_prices.py": PROJECT["shop/prices.py"],
        "bae_2_23_rates.py": "RATE = 3\n",
        "cho_3_31_till.zip": zipped(PROJECT),
        "cho_3_32_area.zip": zipped({"main.py": PLAIN, "shapes.py": TIMES}),
        "do_4_41_till.py": "print(2 * int(input()))",
        "eom_5_51_work.zip": zipped(STARTER | {"area.py": PLAIN, "shapes.py": TIMES}),
    }
    files(tmp_path, {"class.zip": zipped(download)})
    fencepost("grade", "week", "class.zip", "--course", course, "--out=a.json", cwd=tmp_path)
    rows = read_json(tmp_path / "a.json")["results"]
    assert [row["score"] for row in rows] == [10, 10, 11, 10, 1]
    assert rows[-1]["summary"] == "till: Unchanged starter"


def test_the_pages_download_has_a_folder_for_a_project(course, tmp_path):
    download = {"area/main.py": PLAIN, "area/shapes.py": TIMES, "top/shapes.py": "A = 1"}
    files(tmp_path, {"kim.zip": zipped(download | {"fencepost-work.json": "{}"})})
    [row], _ = collected(tmp_path / "kim.zip", homework=find_homework(course, "area"))
    assert row.work["area"].source == Solution(PLAIN, (("shapes.py", TIMES),), "main.py")


@pytest.mark.parametrize(("name", "kind"), [("top.txt", "unreadable"), ("second.py", "missing")])
def test_the_teacher_hears_of_a_file_that_may_hold_a_missing_answer(course, tmp_path, name, kind):
    files(tmp_path / "kim", {"area.py": AREA.format("", "max"), name: "def largest(xs): pass\n"})
    [kim], [said] = collected(
        tmp_path / "kim", homework=find_homework(course, "week1"), layout="one"
    )
    assert work(kim, "top") == kind
    assert name in said


def made(folder, id, reference, own, tests):
    """The homework that `new` makes, in a course that also has an exercise called `shapes`."""
    files(folder, {"course.toml": "format = 1\n", "test_it.py": tests, **own})
    fencepost("new", "shapes", "--course", folder)
    given = ("--reference", reference, "--tests", "test_it.py", "--course", ".")
    assert fencepost("new", id, *given, cwd=folder).returncode == 0
    return find_homework(folder, id)


def test_an_answer_is_found_by_what_kept_tests_call(tmp_path):
    tests = (
        "import pytest, shapes\ndef test_it():\n    assert shapes.area(2, 3) == pytest.approx(6)"
    )
    own = {"shapes.py": AREA.format("", "int.__mul__")}
    homework = made(tmp_path, "rooms", "shapes.py", own, tests)
    answer = AREA.format("from sums import times", "times")
    for name in ("shapes.py", "rooms.py", "q1.py"):
        folder = files(
            tmp_path / name[:2], {name: answer, "sums.py": TIMES, "hello.py": "print(1)"}
        )
        [row], _ = collected(folder, homework=homework, layout="one")
        assert work(row, "rooms") == answer


def test_a_package_may_be_handed_in_without_the_folder_above_it(tmp_path):
    package = {
        "geo/__init__.py": "from geo.core import area",
        "geo/core.py": AREA.format("", "max"),
    }
    own = {f"src/{path}": text for path, text in package.items()}
    own["pytest.ini"] = "[pytest]\npythonpath = src\n"
    made(
        tmp_path, "rooms", "src", own, "import geo\ndef test_it():\n    assert geo.area(2, 3) == 3"
    )
    files(tmp_path, {"kim.zip": zipped(package)})
    assert "Passed" in fencepost("grade", "rooms", "kim.zip", "--course", ".", cwd=tmp_path).stdout
