import csv
import io

import pytest
from classroom.handins import OTHER, WORK, files
from hypothesis import given
from hypothesis import strategies as st

from fencepost.classroom.collect import collect
from fencepost.classroom.model import Learner
from fencepost.classroom.roster import load_roster
from fencepost.classroom.sheet import inert, scaled, write_rows
from fencepost.classroom.worksheet import find_worksheet
from fencepost.exercise.course import find_exercise
from fencepost.problems import InputError

CONSUME = find_exercise(None, "consume")


def called(tmp_path, roster, contents):
    files(tmp_path, {"roster.csv": roster})
    warnings = []
    found = collect(
        [files(tmp_path / "class", contents)],
        CONSUME,
        load_roster(tmp_path / "roster.csv"),
        warnings.append,
    )
    return [(each.learner.name, getattr(each.source, "kind", "ok")) for each in found], warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "roster",
    [
        "김민지\n이준호\n",
        "학번,이름\r\n20270001,김민지\r\n20270002,이준호\r\n",
        "1반 명단\n\n NAME ;Student ID\n김민지;20270001\n;\n이준호;20270002\n",
        "sep=,\nname,id\n김민지,20270001\n이준호,20270002",
        "이름\t학번\n김민지\t20270001\n이준호\t20270002\n",
    ],
)
def test_a_learner_who_handed_in_nothing_gets_a_row(tmp_path, roster, encoding):
    rows, warnings = called(tmp_path, roster.encode(encoding), {"김민지_consume.py": WORK})
    assert (rows, warnings) == ([("김민지", "ok"), ("이준호", "missing")], [])


def test_namesakes_are_told_apart_by_number_or_not_at_all(tmp_path):
    roster = "name,id\nKim,20270001\nKim,20270002\n"
    rows, warnings = called(tmp_path, roster, {"kim_20270002.py": WORK, "kim.py": OTHER})
    assert rows == [("kim", "ok"), ("Kim", "ok"), ("Kim", "missing")]
    assert ["kim.py" in text.en for text in warnings] == [True]


@pytest.mark.parametrize("name", ["kim_minji.py", "kim_20279999.py"])
def test_a_near_match_is_not_credited_to_a_listed_learner(tmp_path, name):
    rows, warnings = called(tmp_path, "name,id\nKim,20270001\n", {name: WORK})
    assert rows[1:] == [("Kim", "missing")]
    assert len(warnings) == 1


def test_two_different_files_of_one_listed_learner_are_doubled(tmp_path):
    rows, _ = called(tmp_path, "Kim\n", {"kim.py": WORK, "Kim/consume.py": OTHER})
    assert rows == [("Kim", "doubled")]


def test_a_groups_number_is_not_taken_for_a_participants(tmp_path):
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\nParticipant 7,Kim,Submitted,Red,,10\n"
    rows, warnings = called(tmp_path, sheet, {"Red_7_assignsubmission_file/consume.py": WORK})
    assert rows == [("Red", "ok"), ("Kim", "missing")]
    assert len(warnings) == 1


def test_canvas_export_gives_real_names_and_ids(tmp_path):
    export = 'Student,ID,Section,HW (5)\n    Points Possible,,,10\n"Kim, Minji",11,A,\n'
    roster = load_roster(files(tmp_path, {"a.csv": export}) / "a.csv")
    assert [entry.learner for entry in roster.entries] == [Learner("Kim, Minji", "11", "canvas")]


@pytest.mark.parametrize(
    ("roster", "word"),
    [("name,id\n", "no learner"), ("name,id\na,1\nb,1\n", "more than one"), ("PK\3\4", "CSV")],
)
def test_an_unusable_list_is_an_error(tmp_path, roster, word):
    with pytest.raises(InputError, match=word):
        load_roster(files(tmp_path, {"a.csv": roster}) / "a.csv")


@given(
    st.lists(st.sampled_from(["", "a@b.example", "2027"]), max_size=3),
    st.lists(st.sampled_from(["", "0,00", "7,50", "20,00"]), min_size=1, max_size=4),
    st.booleans(),
)
def test_the_grade_column_is_found_in_any_language(identity, grades, has_marker):
    before = ["Kim", *identity, "abgegeben", *[""] * has_marker]
    body = [
        [f"Teilnehmer/in{n}", *before, grade, "20,00", "Ja", "-", "-", ""]
        for n, grade in enumerate(grades)
    ]
    sheet = find_worksheet(
        [[f"Spalte {letter}" for letter in "abcdefghijklm"[: len(body[0])]], *body]
    )
    assert (sheet.grade, sheet.maximum) == (len(before) + 1, len(before) + 2)


@pytest.mark.parametrize(
    ("score", "maximum", "grade"),
    [(71, "100.00", "71.00"), (71, "20,00", "14,20"), (50, "0.25", "0.13"), (0, "10", "0.00")],
)
def test_scores_scale_to_the_maximum(score, maximum, grade):
    assert scaled(score, maximum) == grade


@given(st.text(st.sampled_from("=+-@ \t\r\n,\"'a1김")))
def test_no_text_becomes_a_formula_or_a_second_cell(text):
    written = "".join(write_rows([["a", inert(text)]]))
    [[_, cell]] = csv.reader(io.StringIO(written, newline=""))
    assert not cell.lstrip().startswith(tuple("=+-@"))
