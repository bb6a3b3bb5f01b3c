"""Whose each file is."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marking.handins import OTHER, WORK, collected, files, work, zipped
from support import SAMPLES, fencepost

from fencepost.problems import InputError
from fencepost.submissions.model import Learner

AUDIT = "def audit(tasks, text):\n    pass\n"
PROGRAM = "print(input())\n"
GRADEBOOK = "Student,ID,SIS User ID,Section\nKim,11,20270001,A\nLee,12,20270002,A\nOh,15,,A\n"


def read(tmp_path, contents, roster=None, layout=None):
    path = roster and files(tmp_path, {"list.csv": roster}) / "list.csv"
    found, said = collected(files(tmp_path / "class", contents), roster=path, layout=layout)
    return found, "\n".join(said)


@pytest.mark.parametrize(
    ("names", "other"),
    [
        (["파이썬_2024_20231234_김철수.py", "파이썬_2024_20231235_이영희.py"], "canvas"),
        ([f"hw_1_2023123{n}_consume.py" for n in range(3)], "canvas"),
        ([f"hw_{n // 2 + 1}_2027000{n}_{name}.py" for n, name in enumerate("abab")], "canvas"),
        (["1반/kim.py", "1반/lee.py", "2반/park.py"], "folders"),
        (["a/1.py", "a/2.py", "b/1.py", "b/2.py"], "folders"),
    ],
)
def test_two_readings_stop_the_run_and_each_is_named(tmp_path, names, other):
    with pytest.raises(InputError, match="--layout files") as error:
        read(tmp_path, dict.fromkeys(names, WORK))
    assert f"--layout {other}" in str(error.value)
    found, _ = read(tmp_path, {}, layout="files")
    assert [each.learner for each in found] == [Learner(name[:-3]) for name in names]
    assert len(read(tmp_path, {}, layout=other)[0]) < len(names)


def test_a_layout_that_fits_nothing_is_refused(tmp_path):
    with pytest.raises(InputError, match="--layout moodle"):
        read(tmp_path, {"kim.py": WORK}, layout="moodle")


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        ({"kim_1_2_mine.py": WORK}, WORK),
        ({"kim_1_2_mine.py": WORK, "kim_1_3_mine-1.py": OTHER}, "doubled"),
        ({"kim_1_2_mine.py": WORK, "kim_1_3_essay.pdf": "x"}, WORK),
        ({"kim_1_2_hw1.py": WORK, "kim_1_3_audit.py": AUDIT, "kim_1_4_plot.py": "1"}, WORK),
        ({"kim_1_2_work.zip": zipped({"consume.py": WORK, "audit.py": AUDIT})}, WORK),
    ],
)
def test_a_download_of_one_user_is_still_canvas(tmp_path, contents, expected):
    [row], _ = read(tmp_path, contents)
    assert (row.learner.id, work(row)) == ("1", expected)


@pytest.mark.parametrize("later", ["consume_fixed2_kim.py", "final.py", "consume-1.py"])
def test_a_second_upload_that_could_be_the_one_is_a_named_doubt(tmp_path, later):
    uploads = {"kim_11_91_consume.py": WORK, f"kim_11_95_{later}": OTHER, "lee_12_92_a.py": WORK}
    found, said = read(tmp_path, uploads)
    assert [work(each) for each in found] == ["doubled", WORK]
    assert f"kim_11_95_{later}" in said and "kim_11_91_consume.py" in said


@pytest.mark.parametrize("name", ["yılmazi̇pek", "शर्माप्रिया", "ศรีสุขสมชาย"])
def test_a_canvas_name_may_hold_combining_marks(tmp_path, name):
    [row], _ = read(tmp_path, {f"{name}_12_9001_consume.py": WORK})
    assert row.learner.id == "12"


@pytest.mark.parametrize(
    ("name", "beside", "roster", "id"),
    [
        ("team_11_15_9005_consume.py", "lee_12_9001_a.py", GRADEBOOK, "15"),
        ("team_11_15_9005_consume.py", None, GRADEBOOK, ""),
        ("team_11_15_9005_consume.py", None, None, ""),
        ("team_11_16_9005_consume.py", "lee_12_9001_a.py", GRADEBOOK, ""),
        ("team_3_15_9005_consume.py", None, GRADEBOOK, "15"),
        ("kim_11_9005_20270001_consume.py", "lee_12_9001_a.py", None, "11"),
        ("kim_LATE_11_9005_2_consume.py", None, None, "11"),
    ],
)
def test_of_three_numbers_the_users_is_settled_or_doubted(tmp_path, name, beside, roster, id):
    found, said = read(tmp_path, {name: OTHER} | ({beside: WORK} if beside else {}), roster)
    assert [each.learner.id for each in found if work(each) == OTHER] == [id]
    assert ("more than one number" in said) == (not id)


@pytest.mark.parametrize(
    ("receipt", "roster", "learner"),
    [
        ("Name: Jo Kim (j_kim)\r\n", None, Learner("Jo Kim", "j_kim", "blackboard")),
        (
            "",
            "Last Name,First Name,Username\nKim,Jo,j_kim\nKim,Al,kim\n",
            Learner("Kim, Jo", "j_kim"),
        ),
    ],
)
def test_a_blackboard_attempt_is_one_row_with_its_helpers(tmp_path, receipt, roster, learner):
    attempt = "Week_1_j_kim_attempt_2026-03-02-10-00-00"
    contents = {f"{attempt}.txt": receipt, f"{attempt}_a.py": WORK, f"{attempt}_utils.py": "a = 1"}
    found, said = read(tmp_path, contents, roster)
    assert [(each.learner, work(each)) for each in found if work(each) != "missing"] == [
        (learner, WORK)
    ]
    assert not said


@pytest.mark.parametrize(
    "contents",
    [
        {"hw1.py": WORK, "hw2.py": AUDIT},
        {"hw1.py": WORK, "캡처/a.png": "x"},
        {"mine.py": WORK, "figures/a.png": "x", "utils.py": "a = 1"},
        {"src/consume.py": WORK, "tests/test_consume.py": "import consume"},
        {"ex_1_2_consume.py": WORK, "ex_1_3_audit.py": AUDIT},
        {"consume.py": WORK, "a.py": "import b\ndef load(): 1", "b.py": "def load(): 2"},
        {"logic.py": WORK, "main.py": "from logic import consume\n"},
        {"consume.py": WORK, "try_consume.py": "from consume import consume\n"},
        {"consume.py": WORK, "ask.py": PROGRAM, "tell.py": PROGRAM},
    ],
)
def test_a_learners_folder_is_not_split(tmp_path, contents):
    found, _ = read(tmp_path, {f"{who}/{n}": data for who in "ab" for n, data in contents.items()})
    assert [(each.learner, work(each)) for each in found] == [(Learner(who), WORK) for who in "ab"]


@pytest.mark.parametrize("source", [WORK, PROGRAM, "def Consume(:"])
@pytest.mark.parametrize("shape", ["{}/{}.py", "{}/{}/consume.py"])
def test_sections_are_not_taken_for_learners(tmp_path, source, shape):
    learners = [("1반", "j.kim"), ("1반", "j.lee"), ("2반", "oh"), ("2반", "park")]
    found, _ = read(tmp_path, {shape.format(*each): source for each in learners})
    assert [each.learner.name for each in found] == ["/".join(each) for each in learners]


def test_a_helper_beside_a_class_is_no_learner(tmp_path):
    [row], said = read(tmp_path, {"kim.py": WORK, "utils.py": "a = 1"})
    assert row.learner.name == "kim" and "utils.py: skipped" in said


@pytest.mark.parametrize(
    ("others", "helper", "modules"),
    [
        ({}, "utils.py", [["utils.py"]]),
        ({}, "lib/utils.py", [["lib/utils.py"]]),
        ({"lee.py": OTHER}, "utils.py", [["utils.py"], []]),
    ],
)
def test_a_helper_goes_with_the_only_file_that_imports_it(tmp_path, others, helper, modules):
    kim = f"import {helper.removesuffix('.py').replace('/', '.')}\n{WORK}"
    rows, _ = read(tmp_path, {"kim.py": kim, helper: "a = 1", **others})
    assert [[path for path, _ in row.work["consume"].source.modules] for row in rows] == modules


@pytest.mark.parametrize(
    ("others", "learners"),
    [
        ({}, ["class"]),
        ({"lee.py": ""}, ["kim", "lee"]),
        ({"lee.py": f"import own\n{OTHER}", "own.py": "def add(): pass"}, ["kim", "lee"]),
        ({"lee.py": f"import time  # as kim does\n{OTHER}", "time.py": ""}, ["kim", "lee", "time"]),
        ({"lee.py": OTHER, "run_all.py": "import kim, lee"}, ["kim", "lee", "run_all"]),
        ({"lee.py": OTHER}, ["kim", "lee"]),
        ({"lee.py": OTHER, "park.py": "from lee import consume"}, ["kim", "lee", "park"]),
    ],
)
def test_a_module_of_any_name_is_no_learner_but_a_classmate_stays_one(tmp_path, others, learners):
    own = {"kim.py": f"import sums\n{WORK}", "sums.py": "def add(): pass"}
    rows, _ = read(tmp_path, own | others)
    assert [row.learner.name for row in rows] == learners
    assert dict(rows[0].work["consume"].source.modules).keys() == {"sums.py"}


@pytest.mark.parametrize("helper", ["utils.py", "sums.py", "sums/__init__.py"])
def test_a_helper_that_several_import_leaves_their_scores_blank(tmp_path, helper):
    top = f"import {helper[:5].strip('./')}\n"
    contents = {"kim.py": top + WORK, "lee.py": top + OTHER, "oh.py": WORK, helper: "a = 1"}
    rows, said = read(tmp_path, contents)
    assert [work(row) for row in rows] == ["unreadable", "unreadable", WORK]
    assert "Several learners import it" in said


@pytest.mark.parametrize("stray", ["scratch.py", "sums_old.py", "consume (1).py"])
def test_a_stray_file_does_not_split_one_learners_folder(tmp_path, stray):
    own = {"consume.py": f"import sums\n{WORK}", "sums.py": "def add(): pass"}
    [row], _ = read(tmp_path, own | {stray: own["consume.py" if "(" in stray else "sums.py"]})
    assert dict(row.work["consume"].source.modules).keys() == {"sums.py"}


@pytest.mark.parametrize("out", [["feedback.zip"], ["feedback", "--format", "feedback"]])
def test_our_own_feedback_is_never_graded(tmp_path, out):
    handed_in = files(tmp_path / "class", {"kim_1_2_mine.py": WORK, "lee_3_4_mine.py": OTHER})
    feedback = tmp_path / out[0]
    fencepost("grade", "consume", handed_in, "--search", 0, "--out", feedback, *out[1:])
    assert [work(row) for row in collected(handed_in, feedback)[0]] == [WORK, OTHER]
    with pytest.raises(InputError, match="feedback that Fencepost wrote"):
        collected(feedback)


def test_the_pages_download_is_one_learners_however_it_is_given(tmp_path):
    download = zipped({"consume.py": WORK, "audit.py": OTHER, "fencepost-work.json": "{}"})
    files(tmp_path, {"a/kim.zip": download, "b/kim_1_2_work.zip": download})
    files(tmp_path, {"c/kim/fencepost-work.zip": download})
    for path in ("a/kim.zip", "a", "b/kim_1_2_work.zip", "b", "c"):
        [row], _ = collected(tmp_path / path)
        assert (row.learner.name, work(row)) == ("kim", WORK)


def test_two_troubled_files_side_by_side_are_two_learners(tmp_path):
    for pair in itertools.pairwise(sorted((SAMPLES / "trouble").glob("*.py"))):
        assert len(collected(*pair)[0]) == 2


NAMES = ["Kim Min", "Kim Min", "Min Kim", "Kim Min Su", "김민수", "김민수", "김민", "O'Neil Zoë"]
NAMES += ["प्रिया शर्मा", "Main Test", "Lee Jia", "Hw Late"]
FILE_NAMES = ["consume.py", "hw_1_2_final.py", "2027_1_consume.py", "solution (1).py", "과제.py"]
SHAPES = {
    "canvas": "{squeezed}_{user}_{attachment}_{file}",
    "late": "{squeezed}_LATE_{user}_{attachment}_{file}",
    "moodle": "{name}_{user}_assignsubmission_file/{file}",
    "flat moodle": "{name}_{user}_assignsubmission_file_{file}",
    "blackboard": "Week_1_u{user}_attempt_2027-01-02-10-00-00_{file}",
    "folders": "{number} {name}/{file}",
    "sections": "section {section}/{name}_{number}/{file}",
    "files": "{name}_{number}.py",
    "bare names": "{name}.py",
    "canvas-like": "hw_{section}_{number}_{squeezed}.py",
    "mistyped": "{neighbour}_{name}.py",
}
LISTS = {
    "canvas": ("Student,ID,SIS User ID,SIS Login ID,Section", "{name},{user},{number},u{user},A"),
    "moodle": (
        "Identifier,Full name,ID number,Username,Grade,Maximum grade",
        "Participant {user},{name},{number},u{user},,10.00",
    ),
    "plain": ("name,id,username", "{name},{number},u{user}"),
}


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=25)
@given(
    names=st.lists(st.sampled_from(NAMES), min_size=2, max_size=7),
    kind=st.sampled_from(list(LISTS)),
    random=st.randoms(use_true_random=False),
)
def test_no_mark_ever_lands_on_the_wrong_learner(tmp_path_factory, shape, names, kind, random):
    header, row = LISTS[kind]
    lines, entries, owners = [header], [], {}
    for n, name in enumerate(names):
        facts = {
            "name": name,
            "squeezed": "".join(name.lower().replace("'", "").split()),
            "user": 100 + n,
            "number": 20270000 + n,
            "neighbour": 20270000 + (n + 1) % len(names),
            "section": 1 + n % 2,
        }
        lines.append(row.format(**facts))
        source = f"{WORK}learner = {n}\n"
        owners[source] = (str(facts["user"]), str(facts["number"]))
        own = {random.choice(FILE_NAMES): source}
        if "{file}" in SHAPES[shape] and random.random() < 0.5:
            own["utils.py"] = "def helper(): pass\n"
        if shape == "mistyped" and sorted(name) == sorted(names[(n + 1) % len(names)]):
            continue  # nothing can tell a namesake's number from one's own
        if n == 0 or random.random() < 0.85:
            entries += [
                (SHAPES[shape].format(file=file, attachment=9000 + 2 * n + k, **facts), data)
                for k, (file, data) in enumerate(own.items())
            ]
    random.shuffle(entries)
    contents = {"class.zip": zipped(dict(entries) | {"x.py": WORK}), "list.csv": "\n".join(lines)}
    folder = files(tmp_path_factory.mktemp("class"), contents)
    try:
        found, _ = collected(folder / "class.zip", roster=folder / "list.csv")
    except InputError as error:
        assert "--layout" in str(error)
        return
    credited = {work(each): each.learner.id for each in found if each.learner.id}
    handed_in = owners.keys() & dict(entries).values()
    for source in handed_in & credited.keys():
        assert credited[source] in (*owners[source], f"u{owners[source][0]}")
    if shape in ("moodle", "flat moodle", "blackboard", "folders", "files"):
        assert handed_in <= credited.keys()
