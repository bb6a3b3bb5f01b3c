"""Several reports from one run, and feedback that a service takes back."""

import ast
import csv
import io
import json
import zipfile
from pathlib import Path

import pytest
from marking.handins import CONSUME, WORK, collected, files, notebook, zipped
from support import contents, fencepost

from fencepost.grading.pool import with_marks
from fencepost.problems import InputError
from fencepost.reports import formats
from fencepost.reports.outputs import outputs_for
from fencepost.reports.results import GradingRun

AREA = "def area(w, h):\n    return h * w  # Zoë\n"
TOP = "def top(xs):\n    return max(xs)\n"


@pytest.mark.parametrize(
    ("asked", "outs", "expected"),
    [
        ("", "a.csv b.json c.zip d.txt", "csv json feedback text"),
        ("canvas", "r.html g.csv f.zip", "html canvas feedback"),
        ("feedback moodle", "g.csv r.json back", "moodle json feedback"),
        ("csv canvas", "a.csv r.html b.csv", "csv html canvas"),
        ("json canvas", "a.txt b.txt", "json canvas"),
        ("json", "a.csv", "json"),
    ],
)
def test_each_format_finds_its_out(asked, outs, expected):
    outputs = outputs_for(asked.split(), [*map(Path, outs.split())])
    assert [each.format for each in outputs] == expected.split()


@pytest.mark.parametrize(
    ("asked", "outs"), [("canvas", "a.csv b.csv"), ("csv json", ""), ("", "a.csv ./a.csv")]
)
def test_an_out_in_doubt_is_refused(asked, outs):
    with pytest.raises(InputError, match="--out"):
        outputs_for(asked.split(), [*map(Path, outs.split())])


def unmarked(folder, download):
    found, _ = collected(files(folder, {"class.zip": zipped(download)}) / "class.zip")
    return GradingRun(CONSUME, with_marks(found, CONSUME.assignment, {}))


def returned(folder, download):
    formats.write("feedback", unmarked(folder, download), folder / "back.zip")
    with zipfile.ZipFile(folder / "back.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def canvas_reads(name):
    """The user and attachment ids, by the rule of "Re-upload submissions"."""
    parts = name.split("_")
    return not parts[-1].startswith("link") and [part for part in parts if part.isdigit()][:2]


def test_canvas_finds_each_file_its_user_and_it_opens_as_their_upload_would(tmp_path):
    download = {
        "zoë_LATE_11_9001_consume.py": WORK,
        "lee_12_9002_essay.pdf": "x",
        "lee_12_9003_work.ipynb": notebook(WORK),
        "oh_13_9004_work.zip": zipped({"consume.py": WORK}),
        "team_11_15_9005_consume.py": WORK,
        "yoo_16_9006_linked.py": WORK,
    }
    back = returned(tmp_path, download)
    assert sorted(map(canvas_reads, back)) == [
        ["11", "9001"],
        ["12", "9003"],
        ["13", "9004"],
        ["15", "9005"],
        ["16", "9006"],
    ]
    assert ast.parse(back["zoë_LATE_11_9001_consume.py"]).body == []
    assert back["zoë_LATE_11_9001_consume.py"].decode().startswith("\ufeff# zoë (11)")
    assert "lee (12)" in json.loads(back["lee_12_9003_work.ipynb"])["cells"][0]["source"]
    assert b"oh (13)" in zipfile.ZipFile(io.BytesIO(back["oh_13_9004_work.zip"])).read(
        "feedback.txt"
    )


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_gets_its_own_folder_names(tmp_path, joint):
    prefixes = [f"{name}_assignsubmission_file{joint}" for name in ("김민지_7", "Zoë Li_8")]
    back = returned(tmp_path, {f"{prefix}consume.py": WORK for prefix in prefixes})
    assert back.keys() == {f"{prefix}feedback.txt" for prefix in prefixes}


def test_feedback_beside_the_download_is_not_graded(tmp_path):
    returned(tmp_path, {"kim_1_2_consume.py": WORK, "lee_3_4_consume.py": WORK})
    assert [each.note for each in collected(tmp_path)[0]] == [None, None]


def test_feedback_names_no_path_or_step_of_the_teachers(tmp_path):
    [text] = returned(tmp_path, {"kim_1_2_a.py": WORK, "kim_1_3_a-1.py": WORK + "1"}).values()
    assert b"a.py, a-1.py" in text and b"class.zip" not in text and b"grade again" not in text


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
def test_a_failed_write_leaves_the_earlier_feedback_whole(tmp_path, monkeypatch, step):
    out = tmp_path / "back"
    formats.write("feedback", unmarked(tmp_path, {"kim.py": WORK, "lee.py": WORK}), out)
    before, real = contents(out), getattr(Path, step)
    run = unmarked(tmp_path, {"kim.py": WORK + "1", "oh.py": WORK})

    def fail_late(path, argument):
        if path.parent.name == "oh":
            raise OSError("No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, step, fail_late)
    with pytest.raises(OSError, match="No space"):
        formats.write("feedback", run, out)
    assert contents(out) == before and not (out / "oh").exists()


def test_one_command_grades_and_one_regrades_around_a_mark_given_by_hand(course, tmp_path):
    starter = (course / "exercises/top/starter.py").read_text()
    download = {"kim_1_5_a.py": AREA + TOP, "lee_2_6_a.py": AREA + TOP, "oh_3_7_top.py": starter}
    files(tmp_path, {"class.zip": zipped(download)})

    def grade(marks, *options):
        rows = [f"{name},{id},A,{marks.get(id, '')}" for id, name in (("1", "Kim"), ("2", "Lee"))]
        book = ["Student,ID,Section,Week 1 (5)", "Points Possible,,,7", *rows, "Oh,3,A,"]
        files(tmp_path, {"book.csv": "\n".join(book)})
        outs = ("--out=marks.csv", "--out=back.zip", "--out=marks.json", "--out=report.html")
        options = ("--course", course, "--roster=book.csv", "--format=canvas", *outs, *options)
        done = fencepost("grade", "week1", "class.zip", *options, cwd=tmp_path)
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
            return {row[1]: row[3] for row in list(csv.reader(file))[2:]}, done.stderr

    marks, _ = grade({}, "--public-only")
    assert marks == {"1": "5.83", "2": "5.83"}
    marks, said = grade(marks | {"2": "8"}, "--compare=marks.json")
    assert marks == {"1": "4.08"}
    assert "Lee (2): 8 stays; this run gives 4.08" in said
    with zipfile.ZipFile(tmp_path / "back.zip") as archive:
        kim, lee, oh = (archive.read(name).decode() for name in download)
    assert "Partly right, 17.5/30" in kim and "# Zoë" in kim
    assert ("gradebook" in kim, "gradebook" in lee) == (False, True)
    assert "Oh (3): Unchanged starter" in oh
    assert "the private one" not in kim and "Further case" in kim
    assert "the private one" in (tmp_path / "report.html").read_text(encoding="utf-8")
