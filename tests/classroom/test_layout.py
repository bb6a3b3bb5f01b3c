"""Layouts that could be one learner's or several."""

import itertools
import shutil

import pytest
from classroom.handins import OTHER, WORK, files
from support import SAMPLES

from fencepost.classroom.collect import collect
from fencepost.exercise.course import find_exercise

CONSUME = find_exercise(None, "consume")
AUDIT = "def audit(tasks, text):\n    pass\n"
PROGRAM = (SAMPLES / "trouble/program-only.py").read_text(encoding="utf-8")


def read(tmp_path, contents):
    warnings = []
    found = collect([files(tmp_path, contents)], CONSUME, warn=warnings.append)
    return found, "\n".join(text.en for text in warnings)


@pytest.mark.parametrize(
    "names",
    [
        ["파이썬_2024_20231234_김철수.py", "파이썬_2024_20231235_이영희.py"],
        [f"hw_1_2023123{n}_consume.py" for n in range(3)],
        ["과제_1_20231234_김철수.py", "과제_1_20231235_이영희.py", "과제_1_20231236_박민수.py"],
        [
            f"hw_{section}_{section}00{n}_{name}.py"
            for section in "12"
            for n, name in enumerate("abc")
        ],
    ],
)
def test_names_that_only_look_like_canvas_get_a_row_each(tmp_path, names):
    found, said = read(tmp_path, dict.fromkeys(names, WORK))
    assert [(each.learner.name + ".py", each.learner.lms) for each in found] == [
        (name, None) for name in names
    ]
    assert names[0] in said


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        ({"kim_1_2_mine.py": WORK}, [WORK]),
        ({"kim_1_2_consume.py": WORK, "kim_1_3_scratch.py": OTHER}, [WORK]),
        ({"kim_1_2_mine.py": WORK, "kim_1_3_mine-1.py": OTHER}, ["doubled"]),
        ({"kim_1_2_mine.py": WORK, "kim_1_3_essay.pdf": "x"}, [WORK]),
        ({"kim_1_2_hw1.py": WORK, "kim_1_3_audit.py": AUDIT, "kim_1_4_plot.py": "1"}, [WORK]),
        ({"kim_1_3_a.py": WORK, "kim_1_4_b.py": OTHER, "lee_2_5_a.py": WORK}, ["doubled", WORK]),
    ],
)
def test_a_small_canvas_download_is_still_one(tmp_path, contents, expected):
    found, said = read(tmp_path, contents)
    assert [getattr(each.source, "kind", each.source) for each in found] == expected
    assert (found[0].learner.id, said) == ("1", "")


@pytest.mark.parametrize("other", [PROGRAM, WORK.replace("def c", "def C"), "def consume(:", b"\0"])
def test_a_main_file_does_not_swallow_the_attempts_beside_it(tmp_path, other):
    found, said = read(tmp_path, {"1반/consume.py": WORK, "1반/이.py": other, "1반/최.ipynb": "{}"})
    assert [each.learner.name for each in found] == ["1반/consume", "1반/이", "1반/최"]
    assert "1반: taken for a folder that learners share" in said


@pytest.mark.parametrize("graded", ["park.py", "consume.py"])
def test_what_might_be_a_classmates_is_named(tmp_path, graded):
    [row], said = read(tmp_path, {f"2반/{graded}": WORK, "2반/jung.txt": WORK, "2반/han.docx": "x"})
    assert "han.docx, jung.txt" in said
    assert "han.docx, jung.txt" in row.note.en


def test_a_file_that_everyone_hands_in_raises_no_doubt(tmp_path):
    work = {"consume.py": WORK, "audit.py": AUDIT}
    found, said = read(tmp_path, {f"{who}/{name}": work[name] for who in "abc" for name in work})
    assert (len(found), said) == (3, "")


@pytest.mark.parametrize(
    "contents",
    [
        {"hw1.py": WORK, "hw2.py": AUDIT},
        {"과제1.py": WORK, "audit.py": AUDIT},
        {"hw1.py": WORK, "캡처/a.png": "x"},
        {"mine.py": WORK, "figures/a.png": "x"},
        {"logic.py": WORK, "main.py": "from logic import consume\n"},
        {"consume.py": WORK, "try.py": "from consume import consume\nevents = limits = []\n"},
    ],
)
def test_one_learners_folder_is_not_split(tmp_path, contents):
    found, _ = read(tmp_path, {f"이영희/{name}": data for name, data in contents.items()})
    assert [(each.learner.name, each.source) for each in found] == [("이영희", WORK)]


def test_names_with_dots_are_different_learners(tmp_path):
    found, _ = read(tmp_path, {"a/j.kim.py": WORK, "a/j.lee.py": WORK, "a/j.oh.ipynb": "{}"})
    assert [each.learner.name for each in found] == ["a/j.kim", "a/j.lee", "a/j.oh"]


def test_any_two_troubled_files_in_a_folder_are_two_learners(tmp_path):
    pairs = list(itertools.combinations(sorted((SAMPLES / "trouble").glob("*.py")), 2))
    for n, pair in enumerate(pairs):
        (tmp_path / str(n)).mkdir()
        for path in pair:
            shutil.copy(path, tmp_path / str(n))
    assert len(collect([tmp_path], CONSUME)) == 2 * len(pairs)
