import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking.handins import OTHER, WORK, collected, files, work

from fencepost.problems import InputError
from fencepost.reports.spreadsheet import inert, write_rows
from fencepost.roster.class_list import load_roster
from fencepost.roster.worksheet import find_worksheet
from fencepost.submissions.model import Learner


def called(tmp_path, roster, contents):
    files(tmp_path, {"roster.csv": roster})
    found, said = collected(files(tmp_path / "class", contents), roster=tmp_path / "roster.csv")
    return [(each.learner.name, "ok" if "\n" in work(each) else work(each)) for each in found], said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "roster",
    [
        "김민지\n이준호\n",
        "학번,이름\r\n20270001,김민지\r\n20270002,이준호\r\n",
        "1반 명단\n\n NAME ;Student ID\n김민지;20270001\n;\n이준호;20270002\n",
        "sep=,\nname,id\n김민지,20270001\n이준호,20270002",
        "학생번호,학생 이름\n20270001,김민지\n20270002,이준호\n",
        "교과목명,파이썬,담당교수,성명,홍길동\n\n학번,이름\n20270001,김민지\n20270002,이준호\n",
        "담당교수,성명,홍길동\n번호,이름(한글)\n1,김민지\n번호,이름(한글)\n2,이준호\n",
        "이름,구분,비고\n김민지,학생,\n이준호,학생,\n",
        "```\n김민지\n이준호\n```\n",
        "```csv\n학번,이름\n20270001,김민지\n20270002,이준호\n```\n",
        "학번,이름\n20270001,김민지\n20270002,이준호\n합계,2명\n",
        "id,name\n20270001,김민지\n20270002,이준호\n,Total: 2 students\n",
        "이름\t학번\n김민지\t20270001\n이준호\t20270002\n",
    ],
)
def test_a_learner_who_handed_in_nothing_gets_a_row(tmp_path, roster, encoding):
    rows, warnings = called(tmp_path, roster.encode(encoding), {"김민지_consume.py": WORK})
    assert (rows, warnings) == ([("김민지", "ok"), ("이준호", "missing")], [])


def test_a_korean_list_matches_by_username(tmp_path):
    upload = "hw_jlee_attempt_2027-01-02-10-00-00_consume.py"
    rows, warnings = called(tmp_path, "성,이름,사용자 이름\n이,지아,jlee\n", {upload: WORK})
    assert ([state for _, state in rows], warnings) == (["ok"], [])


def test_namesakes_are_told_apart_by_number_or_not_at_all(tmp_path):
    roster = "name,id\nKim,20270001\nKim,20270002\n"
    rows, warnings = called(tmp_path, roster, {"kim_20270002.py": WORK, "kim.py": OTHER})
    assert rows == [("kim", "ok"), ("Kim", "ok"), ("Kim", "missing")]
    assert ["kim.py" in text for text in warnings] == [True]


@pytest.mark.parametrize("name", ["kim_minji.py", "kim_20279999.py"])
def test_a_near_match_is_not_credited_to_a_listed_learner(tmp_path, name):
    rows, warnings = called(tmp_path, "name,id\nKim,20270001\n", {name: WORK})
    assert rows[1:] == [("Kim", "missing")]
    assert len(warnings) == 1


def test_two_different_files_of_one_listed_learner_are_doubled(tmp_path):
    rows, _ = called(tmp_path, "Kim\n", {"kim.py": WORK, "Kim/consume.py": OTHER})
    assert rows == [("Kim", "doubled")]


CLASS = "학번,이름\n20231234,김철수\n20231235,이영희\n"
GRADEBOOK = "Student,ID,SIS User ID,Section\n김철수,101,20231234,A\n이영희,102,20231235,A\n"


@pytest.mark.parametrize("roster", [CLASS, GRADEBOOK])
@pytest.mark.parametrize(
    "shape",
    [
        "{number}{name}.py",
        "과제1_{name}.py",
        "hw_1_{number}_{name}.py",
        "hw_1_{number}_consume.py",
        "{name}_{number}_1_consume.py",
        "1반/{name}.py",
        "{number[7]}반/{name}/consume.py",
    ],
)
def test_the_list_finds_its_learners_however_files_are_named(tmp_path, roster, shape):
    learners = {"20231234": "김철수", "20231235": "이영희"}
    contents = {shape.format(number=n, name=name): WORK for n, name in learners.items()}
    assert called(tmp_path, roster, contents) == ([("김철수", "ok"), ("이영희", "ok")], [])


def test_an_attachment_id_may_happen_to_be_a_student_number(tmp_path):
    rows, warnings = called(tmp_path, GRADEBOOK, {"김철수_101_20231235_consume.py": WORK})
    assert (rows, warnings) == ([("김철수", "ok"), ("이영희", "missing")], [])


def test_a_listed_learners_folder_is_never_split(tmp_path):
    contents = {"김철수/first.py": WORK, "김철수/second.py": "print(1)", "2반/이영희.py": WORK}
    assert called(tmp_path, CLASS, contents) == ([("이영희", "ok"), ("김철수", "ok")], [])


@pytest.mark.parametrize(
    ("roster", "name"),
    [
        (CLASS, "20231235_김철수.py"),
        (CLASS, "과제1_20231235김철수_최종.py"),
        (CLASS, "20231234_20231235.py"),
        (CLASS, "김철수/20231235.py"),
        (CLASS, "김철수/이영희.py"),
        (GRADEBOOK, "김철수_102_7_consume.py"),
    ],
)
def test_clues_that_point_to_two_learners_credit_neither(tmp_path, roster, name):
    rows, [warning] = called(tmp_path, roster, {name: WORK})
    assert rows[1:] == [("김철수", "missing"), ("이영희", "missing")]
    assert name in warning and "different rows" in warning


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        ("Kim, Minsu", "minsu_kim"),
        ("Kim, Minsu", "MinsuKim"),
        ("Kim, Minsu", "hw1kimminsufinal"),
        ("Kim, Minsu", "minsu"),
        ("Kim, Min-su", "minsu kim"),
        ("O'Neil, Zoë", "zoe_oneil"),
        ("Yılmaz, İpek", "IPEK-YILMAZ"),
        ("Иванов, Пётр", "петр_иванов"),
        ("शर्मा, प्रिया", "प्रिया_शर्मा"),
        ("ศรีสุข, สมชาย", "สมชายศรีสุข"),
        ("김민수", "민수_김"),
        ("김민수", "과제김민수최종"),
        ("王, 伟", "作业王伟"),
    ],
)
def test_a_name_beside_anothers_number_credits_neither(tmp_path, listed, written):
    roster = f'name,id\n"{listed}",20270002\n"Lee, Jia",20270003\n'
    for place, name in enumerate((f"20270003_{written}.py", f"{written}20270003.py")):
        rows, [warning] = called(tmp_path / str(place), roster, {name: WORK})
        assert rows[1:] == [(listed, "missing"), ("Lee, Jia", "missing")]
        assert "different rows" in warning
    rows, warnings = called(tmp_path, roster, {f"20270002_{written}.py": WORK})
    assert (rows[0], warnings) == ((listed, "ok"), [])


def test_a_workbook_is_a_class_list(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["Marks are due on Friday"])
    sheet = book.create_sheet()
    for row in (["Section 1"], ["Student ID", "Name"], [20270001, "Kim"], ["Total", 1]):
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    [entry] = load_roster(tmp_path / "class.xlsx").entries
    assert entry.learner == Learner("Kim", "20270001")


def test_a_table_with_no_known_heading_is_reported(tmp_path):
    rows, [warning] = called(tmp_path, "Nummer,Person\n20270001,Kim\n", {"kim.py": WORK})
    assert rows[0] == ("20270001, Kim", "ok")
    assert "no column was recognised" in warning


@pytest.mark.parametrize(
    "headings", ["Identifier,Full name,Status,Grade,Maximum grade", "a,b,c,d,e"]
)
def test_a_worksheet_with_an_empty_maximum_is_still_one(tmp_path, headings):
    sheet = f"{headings}\nParticipant\xa07,Kim,-,,\nParticipant 8,Lee,-,,10.00\n"
    roster = load_roster(files(tmp_path, {"a.csv": sheet}) / "a.csv")
    assert roster.entries[0].learner == Learner("Kim", "7", "moodle")
    assert (roster.worksheet.grade, roster.worksheet.points) == (3, "10.00")


def test_a_groups_number_is_not_taken_for_a_participants(tmp_path):
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\nParticipant 7,Kim,Submitted,Red,,10\n"
    rows, warnings = called(tmp_path, sheet, {"Red_7_assignsubmission_file/consume.py": WORK})
    assert rows == [("Red", "ok"), ("Kim", "missing")]
    assert len(warnings) == 1


CLASSROOM = """\
"identifier","github_username","github_id","name"
"1","mkim","1","Minsu Kim"
"2","MKim-2","2",""
"3","jia-lee","3","Jia Lee"
"4","lee","4",""
"5","","",""
"""


def test_github_classrooms_repositories_go_to_their_usernames(tmp_path):
    users = ("jia-lee", "mkim", "mkim-2", "sam-lee")
    contents = {f"week-1-submissions/week-1-{user}/consume.py": WORK for user in users}
    rows, [warning] = called(tmp_path, CLASSROOM, contents)
    assert rows[:3] == [("Jia Lee", "ok"), ("Minsu Kim", "ok"), ("2", "ok")]
    assert rows[4:] == [("4", "missing"), ("5", "missing")]
    assert "sam-lee" in warning


@pytest.mark.parametrize("headings", ["Status,Due date,Grade,Maximum grade", "Tila,a,b,c"])
@pytest.mark.parametrize("names", [False, True])
def test_a_worksheet_tells_drafts_and_late_work_and_no_status_is_a_name(tmp_path, headings, names):
    statuses = {
        "Submitted for grading - Graded": (False, False),
        "Submitted for grading - 2 days 3 hours late - Graded": (False, True),
        "Submitted for grading - Extension granted until: Friday, 8 January 2027": (False, False),
        "Draft (not submitted)": (True, False),
        "Entwurf (nicht abgegeben) - 5 Minuten später": (True, True),
    }
    lines = [f"Identifier,{'Nimi,' * names}{headings}"]
    lines += [f'Participant {n},{f"Kim {n}," * names}"{s}",,,20.00' for n, s in enumerate(statuses)]
    files(tmp_path, {f"class/_{n}_assignsubmission_file/a.py": WORK for n in range(5)})
    found, _ = collected(
        tmp_path / "class", roster=files(tmp_path, {"w.csv": "\n".join(lines)}) / "w.csv"
    )
    assert [(each.draft, each.late) for each in found] == list(statuses.values())
    assert found[3].learner.name == ("Kim 3" if names else "Participant 3")


def test_canvas_export_gives_real_names_and_ids(tmp_path):
    export = 'Student,ID,Section,HW (5)\n    Points Possible,,,10\n"Kim, Minji",11,A,\n'
    roster = load_roster(files(tmp_path, {"a.csv": export}) / "a.csv")
    assert [entry.learner for entry in roster.entries] == [Learner("Kim, Minji", "11", "canvas")]


@pytest.mark.parametrize(
    ("roster", "word"),
    [("name,id\n", "no learner"), ("name,id\na,1\nb,1\n", "more than one"), ("PK\3\4", "xlsx")],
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


@given(st.text(st.sampled_from("=+-@ \t\r\n,\"'a1김")))
def test_no_text_becomes_a_formula_or_a_second_cell(text):
    written = "".join(write_rows([["a", inert(text)]]))
    [[_, cell]] = csv.reader(io.StringIO(written, newline=""))
    assert not cell.lstrip().startswith(tuple("=+-@"))
