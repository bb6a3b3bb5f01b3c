"""Which column gets a mark, and on which scale."""

import csv
import io
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking.handins import CONSUME, WORK, collected, files

from fencepost.grading.worker import Grader, Settings, Task
from fencepost.problems import InputError
from fencepost.reports import formats
from fencepost.reports.results import GradingRun, Mark, Result
from fencepost.roster.class_list import load_roster
from fencepost.text import Text

CANVAS = "kim_11_9_consume.py"
MOODLE = "Kim_7_assignsubmission_file/consume.py"
WORKSHEET = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),{}\n"


@cache
def failing_report():
    return Grader(Settings(CONSUME.exercises, 0, 0)).grade(Task("consume", WORK)).report


def written(folder, format, sheet, upload, column=None, feedback="Wrong.", share=None, **options):
    """The rows and the warnings, when the upload scores 71."""
    files(folder, {"sheet.csv": sheet, f"class/{upload}": WORK})
    found, _ = collected(folder / "class", roster=folder / "sheet.csv")
    mark = Mark.of(replace(failing_report(), score=71, summary=Text.same(feedback)))
    results = [Result(each, CONSUME.assignment, {"consume": mark}) for each in found[:1]]
    run = GradingRun(CONSUME, results, "en", load_roster(folder / "sheet.csv"), column, **options)
    run = replace(run, earlier_shares={found[0].learner: share})
    warnings = " ".join(text.en for text in formats.plan(format, run).warnings)
    text = b"".join(formats.render(format, run)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""))), warnings, text


def export(headings, points, grades=""):
    return f"Student,ID,Section,{headings}\nPoints Possible,,,{points}\nKim,11,A,{grades}\n"


@pytest.mark.parametrize(
    ("headings", "column", "heading", "grade"),
    [
        ("Producer-Consumer Lab (55),HW consume (56)", None, "consume", "71"),
        ("consume 2 (55),consume (56)", None, "consume (56)", "7.10"),
        ("Quiz (55),consume", None, "consume", "7.10"),
        (
            f'"{CONSUME.assignment.title.ko} (55)",Quiz (56)',
            None,
            f"{CONSUME.assignment.title.ko} (55)",
            "14.20",
        ),
        ("consume (55),HW 3 (56)", "HW 3", "HW 3 (56)", "7.10"),
        ("consume (55),consume (56)", "consume (55)", "consume (55)", "14.20"),
    ],
)
def test_only_the_column_of_that_exact_title_is_filled(tmp_path, headings, column, heading, grade):
    rows, said, _ = written(tmp_path, "canvas", export(headings, "20,10"), CANVAS, column)
    assert (rows[0][3:], rows[2][3]) == ([heading], grade)
    assert ("new column" in said) == (grade == "71")


@pytest.mark.parametrize(
    ("headings", "points", "column", "cause"),
    [
        ("consume (55),consume (56)", "20,10", None, "Several columns"),
        ("HW 3 (56)", "10", "HW3", "HW 3 \\(56\\)"),
        *(("consume (5)", points, None, "no Points Possible") for points in ("", "0.00", "ten")),
    ],
)
def test_a_column_or_scale_in_doubt_is_refused(tmp_path, headings, points, column, cause):
    with pytest.raises(InputError, match=cause):
        written(tmp_path, "canvas", export(headings, points), CANVAS, column)


@pytest.mark.parametrize(
    "points", ["1,000.00", "1.000,00", "1 000,00", "1\xa0000", "1,000", "1000,0"]
)
def test_points_are_read_however_they_are_spelt(tmp_path, points):
    rows, *_ = written(tmp_path, "canvas", export("consume (5)", f'"{points}"'), CANVAS)
    assert (float(rows[1][3]), rows[2][3]) == (1000, "710.00")


def test_an_excused_learner_stays_excused(tmp_path):
    rows, *_ = written(
        tmp_path, "canvas", export("consume (5)", "10", "EX"), CANVAS, replace_marks=True
    )
    assert rows[2:] == []


@pytest.mark.parametrize(
    ("held", "options", "is_written"),
    [
        ("", {}, True),
        ("22.00", {}, False),
        ("0", {}, False),
        ("B+", {}, False),
        ("22.00", {"replace_marks": True}, True),
        ("6.67", {"share": Fraction(1, 3)}, True),
        ("6,67", {"share": Fraction(1, 3)}, True),
        ("6.70", {"share": Fraction(1, 3)}, False),
    ],
)
def test_a_different_mark_stays_unless_it_was_ours(tmp_path, held, options, is_written):
    book = export("consume (5)", "20", f'"{held}"')
    rows, *_ = written(tmp_path / "canvas", "canvas", book, CANVAS, **options)
    assert rows[2:] == [["Kim", "11", "A", "14.20"]] * is_written
    sheet = WORKSHEET.format("Feedback comments") + f'Participant 7,Kim,"{held}",20,-,\n'
    [_, row], *_ = written(tmp_path / "moodle", "moodle", sheet, MOODLE, **options)
    assert (row[2], bool(row[5])) == ("14.20" if is_written else held, is_written)


def test_canvas_gets_no_row_for_a_learner_whose_mark_the_export_does_not_show(tmp_path):
    rows, *_ = written(tmp_path, "canvas", export("consume (5)", "10"), "gone_199_9_consume.py")
    assert rows[2:] == []


def test_canvas_gets_no_row_that_it_could_match_by_a_doubtful_name(tmp_path):
    sheet = export("consume (5)", "10") + "Kim,12,A,\n"
    rows, *_ = written(tmp_path, "canvas", sheet, "Kim.py")
    assert rows[2:] == []


@pytest.mark.parametrize(
    ("maximum", "grade"), [("20,00", "14,20"), ("0.5", "0.36"), ("10.000", "7.10")]
)
def test_moodle_grades_keep_the_worksheets_decimal_mark(tmp_path, maximum, grade):
    sheet = WORKSHEET.format("Feedback comments") + f'Participant 7,Kim,,"{maximum}",-,\n'
    assert written(tmp_path, "moodle", sheet, MOODLE)[0][1][2] == grade


@given(st.text('\\",\na '), st.text('\\",\na '))
def test_no_backslash_stands_where_php_takes_it_for_an_escape(tmp_path_factory, feedback, online):
    sheet = io.StringIO()
    sheet.write("Title\n" + WORKSHEET.format("Online text,Feedback comments"))
    csv.writer(sheet).writerows([["Participant 7", "Kim", "", "10.00", "-", online], []])
    folder = tmp_path_factory.mktemp("moodle")
    rows, _, text = written(folder, "moodle", sheet.getvalue(), MOODLE, feedback=feedback)
    assert '\\"' not in text
    assert [len(row) for row in rows] == [7, 7]


@pytest.mark.parametrize("stripped", [False, True])
def test_a_regrade_replaces_our_comment_and_keeps_the_teachers(tmp_path, stripped):
    def comment(before, feedback):
        sheet = WORKSHEET.format("Komentarz zwrotny") + f'Participant 7,Kim,,10,-,"{before}"\n'
        return written(tmp_path, "moodle", sheet, MOODLE, feedback=feedback)[0][1][5]

    first = comment("", "First.") + " See me."
    second = comment(re.sub("<.*?>", "", first) if stripped else first, "Second.")
    assert second == comment("", "Second.") + " See me."
    released = "Fencepost: Old." if stripped else "<p>Fencepost: Old.</p><pre></pre>"
    assert comment(released, "Second.") == comment("", "Second.")


def test_an_unknown_comments_column_is_reported_and_can_be_named(tmp_path):
    sheet = WORKSHEET.format("Maoni") + "Participant 7,Kim,,10,-,\n"
    rows, said, _ = written(tmp_path, "moodle", sheet, MOODLE)
    assert (rows[1][5], "--column" in said) == ("", True)
    assert "Wrong." in written(tmp_path, "moodle", sheet, MOODLE, "Maoni")[0][1][5]
