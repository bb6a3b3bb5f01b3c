import csv
import io
import json
import re
from functools import cache
from xml.etree import ElementTree

import pytest
from marking.handins import CORRECT, ON_THE_LIMIT, files, zipped
from support import SAMPLES, fencepost, read_json

from fencepost.exercise.course import find_exercise

CONSUME = find_exercise(None, "consume")
FORMATS = ["text", "json", "junit", "csv", "canvas", "html"]
MARKUP = "<script>alert(1)</script>"
NOISY = f"def consume(events, limits):\n    print('{MARKUP}\\x1b[2J\\x00\\ud800')\n    raise ValueError('{MARKUP}\\x1b')\n"
WORKSHEET = [
    [
        "식별자",
        "이름",
        "상태",
        "성적",
        "최대 성적",
        "변경 가능",
        "최종 수정(성적)",
        "피드백 의견",
        "메모",
    ],
    ["참가자 1", "김민지", "제출함", "", "20.00", "예", "-", "", "=1+1"],
    ["참가자 2", "=이준호", "제출함", "3.00", "20.00", "예", "-", "- 상담함,\n다음 주", ""],
    ["참가자 3", "박서연", "미제출", "", "20.00", "예", "-", "", ""],
    ["참가자 4", "최하늘", "미제출", "12.00", "20.00", "예", "-", "", ""],
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    download = zipped(
        {
            "김민지_11_901_consume.py": CORRECT,
            "lee_LATE_12_902_consume.py": ON_THE_LIMIT,
            "park_13_903_consume.pdf": "x",
            "=cmd<b>\x1b.py": NOISY,
            "syntax.py": "def consume(:\n",
        }
    )
    path = files(tmp_path_factory.mktemp("class"), {"class.zip": download}) / "class.zip"

    @cache
    def written(*options):
        """Every format from one run."""
        outs = [f"--{option}={each}" for each in FORMATS for option in ("format", "out")]
        done = fencepost("grade", "consume", path, *outs, *options, cwd=path.parent)
        assert done.returncode == 1, done.stderr
        return {each: (path.parent / each).read_bytes().decode() for each in FORMATS}

    return lambda format, *options: written(*options)[format]


def table(text):
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:], newline="")))


def grade_one(tmp_path, source, *options):
    return fencepost("grade", "consume", files(tmp_path, {"kim.py": source}) / "kim.py", *options)


def test_json_has_the_public_fields_in_every_row(graded):
    report = json.loads(graded("json"))
    assert (report["schema"], report["exercise"]) == (1, "consume")
    _, wrong, pdf, syntax, right = report["results"]
    assert (right["status"], right["score"], right["max_score"]) == ("passed", 100, 100)
    assert right["submission"].endswith("class.zip/김민지_11_901_consume.py")
    assert (wrong["mistake"], wrong["late"]) == ("ge-instead-of-gt", True)
    assert wrong["counterexample"].keys() >= {"args", "expected", "actual"}
    assert wrong["cases"][0].keys() >= {"name", "tier", "concept", "passed"}
    assert (pdf["status"], pdf["score"], pdf["no_grade"]) == ("error", None, "unreadable")
    assert (syntax["status"], syntax["score"], syntax["no_grade"]) == ("error", 0, None)


def test_csv_has_a_column_for_each_concept_and_a_blank_for_no_grade(graded):
    header, *body = table(graded("csv"))
    noisy, _, pdf, _, right = (dict(zip(header, row, strict=True)) for row in body)
    assert sum(float(right[concept.id]) for concept in CONSUME.concepts) == pytest.approx(
        100, abs=0.1
    )
    assert (right["learner"], right["score"]) == ("김민지", "100")
    assert (pdf["status"], pdf["score"]) == ("unreadable", "")
    assert noisy["learner"] == "'=cmd<b>\\x1b"


def test_canvas_has_the_ids_from_the_download(graded):
    header, possible, *body = table(graded("canvas"))
    assert header == ["Student", "ID", "Section", "consume (out of 100)"]
    assert possible == ["Points Possible", "", "", "100"]
    assert ["김민지", "11", "", "100"] in body
    assert "13" not in [row[1] for row in body]


@pytest.mark.parametrize(
    ("headings", "points"), [("Student,ID,Section", "Points Possible"), ("학생,ID,섹션", "배점")]
)
def test_canvas_fills_the_exports_column_and_leaves_out_rows_with_no_score(
    tmp_path, headings, points
):
    export = f"{headings},Quiz (4),consume (5)\n {points},,,5,20.00\nKim,11,A,1,\nLee,12,B,2,7.00\n"
    files(tmp_path, {"export.csv": export, "class/kim_11_9_consume.py": CORRECT})
    done = fencepost(
        "grade", "consume", "class", "--format=canvas", "--roster=export.csv", cwd=tmp_path
    )
    assert table(done.stdout) == [
        ["Student", "ID", "Section", "consume (5)"],
        ["Points Possible", "", "", "20.00"],
        ["Kim", "11", "A", "20.00"],
    ]


def test_moodle_changes_only_the_grades_and_empty_comments(tmp_path):
    sheet = io.StringIO()
    csv.writer(sheet).writerows(WORKSHEET)
    download = {
        "김민지_1_assignsubmission_file/consume.py": NOISY,
        "이준호_2_assignsubmission_file/consume.py": CORRECT,
        "Stranger_9_assignsubmission_file/consume.py": CORRECT,
    }
    files(tmp_path, {"sheet.csv": sheet.getvalue().encode("cp949"), "class.zip": zipped(download)})
    options = ("--format=moodle", "--worksheet=sheet.csv", "--out=filled.csv", "--replace-marks")
    done = fencepost("grade", "consume", "class.zip", *options, cwd=tmp_path)
    filled = table((tmp_path / "filled.csv").read_bytes().decode())
    expected = [list(row) for row in WORKSHEET]
    expected[1][3], expected[1][7] = "0.00", filled[1][7]
    expected[2][1], expected[2][3] = "'=이준호", "20.00"
    assert filled == expected
    assert "&lt;script&gt;" in filled[1][7] and "<script>" not in filled[1][7]
    assert "Stranger_9" in done.stderr


@pytest.mark.parametrize(
    ("sheet", "word"),
    [
        (None, "--worksheet"),
        ("Identifier,Full name,Grade,Scale\nParticipant 1,Kim,,Good\n", "scale"),
        ("Identifier,Full name,Grade,Maximum grade\nParticipant 1,Lee,,10\n", "same assignment"),
    ],
)
def test_moodle_refuses_a_worksheet_that_it_cannot_fill(tmp_path, sheet, word):
    options = ["--worksheet", files(tmp_path, {"a.csv": sheet}) / "a.csv"] if sheet else []
    done = grade_one(tmp_path, CORRECT, "--format=moodle", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert word in done.stderr


def test_junit_counts_agree_with_its_uniquely_named_tests(graded):
    suites = ElementTree.fromstring(graded("junit"))
    names = [(case.get("classname"), case.get("name")) for case in suites.iter("testcase")]
    assert len(set(names)) == len(names) == sum(int(suite.get("tests")) for suite in suites)
    faults = [(suite.get("failures") != "0", suite.get("errors") != "0") for suite in suites]
    assert faults == [(True, False), (True, False), (False, True), (False, True), (False, False)]


def test_html_is_self_contained_and_shows_markup_as_text(graded):
    page = graded("html")
    assert not re.search(r"<script|<b>\\x1b|<link|\bsrc=|href=.[^#]|url\(", page)
    assert "&lt;script&gt;" in page
    assert page.count('<tr class="learner"') == 5


@pytest.mark.parametrize("format", FORMATS)
def test_no_control_character_reaches_the_output(graded, format):
    assert not re.search("[\x00\x1b]", graded(format))


@pytest.mark.parametrize("format", ["text", "json", "junit", "csv", "html"])
def test_a_class_report_tells_the_mistake_in_korean(graded, format):
    [mistake] = [each for each in CONSUME.mistakes if each.id == "ge-instead-of-gt"]
    shown = graded(format, "--lang=ko")
    shown = str(json.loads(shown)) if format == "json" else shown
    assert mistake.title.ko in shown


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_text_for_one_file_puts_the_failing_input_before_the_cases(tmp_path, lang):
    text, full = tmp_path / "a.txt", tmp_path / "a.json"
    grade_one(tmp_path, ON_THE_LIMIT, "--lang", lang, "--out", text, "--out", full)
    text, [report] = text.read_text(encoding="utf-8"), read_json(full)["results"]
    order = [report["summary"], report["counterexample"]["actual"], report["advice"]["hints"][-1]]
    places = [text.index(piece) for piece in order]
    assert places == sorted(places)


def test_the_extension_of_out_chooses_the_format(tmp_path):
    starts = {"성적.CSV": "\ufeffsubmission,", "a.json": "{", "a.html": "<!", "a.xml": "<?xml"}
    grade_one(tmp_path, CORRECT, *(f"--out={tmp_path / name}" for name in starts))
    for name, start in starts.items():
        assert (tmp_path / name).read_text(encoding="utf-8").lstrip().startswith(start)


def test_a_workbook_is_refused_with_the_name_to_use(tmp_path):
    done = grade_one(tmp_path, CORRECT, "--format=csv", "--out", tmp_path / "a.xlsx")
    assert (done.returncode, (tmp_path / "a.xlsx").exists()) == (2, False)
    assert "a.csv" in done.stderr


@pytest.mark.parametrize(
    ("format", "status", "grade"), [("csv", 2, ""), ("canvas", 2, ""), ("moodle", 1, "10.00")]
)
def test_only_moodle_may_write_over_the_class_list(tmp_path, format, status, grade):
    text = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Kim,,\nParticipant 2,Lee,,10\n"
    sheet = files(tmp_path, {"a.csv": text}) / "a.csv"
    done = grade_one(tmp_path, CORRECT, "--format", format, "--roster", sheet, "--out", sheet)
    assert done.returncode == status
    assert sheet.read_text(encoding="utf-8").splitlines()[1] == f"Participant 1,Kim,{grade},"


def test_gradescope_refuses_a_class():
    done = fencepost("grade", "consume", SAMPLES / "trouble", "--format=gradescope")
    assert (done.returncode, done.stdout) == (2, "")
