import datetime
import io
import json
import zipfile

import pytest
from support import fencepost, workbook

from fencepost.intake.limits import MAX_UNPACKED
from fencepost.intake.read import read, sheet_test
from fencepost.intake.table_file import file_rows, file_text
from fencepost.problems import InputError

EVENTS = ["calls", "tokens", "seconds", "failure"]
LOG = [["task_id", "attempt_no", "verdict", "evidence_ref"], ["A", 1, "pass", "r"]]


def test_cells_read_as_the_spreadsheet_shows_them():
    row = [7, 4.0, 0.1 + 0.2, True, datetime.date(2026, 3, 1), "a,b\n순서", None, 7]
    data = workbook({"Sheet": [["Title"], [], row]}, formats={"H3": "000"})
    assert file_rows(data)[2] == ["7", "4", "0.3", "TRUE", "2026-03-01", "a,b\n순서", "", "007"]


def test_an_error_names_the_row_of_the_sheet(consume, limits, refusal):
    text = file_text(workbook({"Run": [["Week 3"], [], EVENTS, [1, 1234567890123456789, 1]]}))
    [message] = refusal(consume, text, limits)
    assert message.startswith("row 4, tokens: ")
    assert "rounded" in message


def test_one_workbook_gives_the_log_and_the_task_list(tmp_path):
    book = tmp_path / "week 3.xlsx"
    book.write_bytes(workbook({"Notes": [["hello"]], "Log": LOG, "Plan": [["Task"], ["A"], ["B"]]}))
    done = fencepost("run", "audit", book, "--tasks-file", book, "--json")
    assert json.loads(done.stdout)["tasks"] == {"total": 2, "pass": 1, "no_pass": 0, "unknown": 1}


def test_a_sheet_whose_stated_range_is_too_small_is_read_whole(consume, limits):
    source, out = (
        zipfile.ZipFile(io.BytesIO(workbook({"Run": [EVENTS, *[[1, 2, 3]] * 3]}))),
        io.BytesIO(),
    )
    with zipfile.ZipFile(out, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b'ref="A1:D4"', b'ref="A1:D2"'))
    assert len(read(consume, file_text(out.getvalue()), limits).args["events"]) == 3


def zipped(name, size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, bytes(size))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook({"Monday": LOG, "Tuesday": LOG}), "Monday, Tuesday"),
        (lambda: workbook({"Log": [*LOG, ["A", "=B2+1", "pass", "r"]]}), "formula in B3"),
        (lambda: workbook({"Log": LOG})[:-200], "not an .xlsx workbook"),
        (lambda: zipped("word/document.xml", 9), "not an .xlsx workbook"),
        (lambda: zipped("xl/sharedStrings.xml", MAX_UNPACKED + 1), "128 MiB"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
    ],
    ids=["two logs", "formula", "cut short", "document", "too large", "xls"],
)
def test_a_workbook_that_could_be_misread_is_refused(audit, make, cause):
    with pytest.raises(InputError, match=cause):
        file_text(make(), suits=sheet_test(audit))


def test_any_csv_gives_its_rows_as_written():
    assert file_rows("sep=;\r\n이름;a,b,c\r\n\r\n".encode("cp949")) == [["이름", "a,b,c"], []]
