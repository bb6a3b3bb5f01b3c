import datetime
import io
import json
import re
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


def edited(book, *replacements):
    source, out = zipfile.ZipFile(io.BytesIO(book)), io.BytesIO()
    parts = {name: source.read(name).decode() for name in source.namelist()}
    for old, new in replacements:
        assert any(re.search(old, part) for part in parts.values())
        parts = {name: re.sub(old, new, part) for name, part in parts.items()}
    with zipfile.ZipFile(out, "w") as copy:
        for name, part in parts.items():
            copy.writestr(name, part)
    return out.getvalue()


def test_a_sheet_whose_stated_range_is_too_small_is_read_whole(consume, limits):
    book = edited(workbook({"Run": [EVENTS, *[[1, 2, 3]] * 3]}), ('ref="A1:D4"', 'ref="A1:D2"'))
    assert len(read(consume, file_text(book), limits).args["events"]) == 3


def test_a_formula_gives_zero_only_if_a_spreadsheet_worked_it_out():
    book, no_value = workbook({"Run": [[1, "=A1-1"]]}), "<v ?/>|<v></v>"
    as_xlsxwriter_saves = edited(book, (no_value, "<v>0</v>"))
    with pytest.raises(InputError, match="B1 was never calculated"):
        file_rows(as_xlsxwriter_saves)
    assert file_rows(edited(as_xlsxwriter_saves, ('fullCalcOnLoad="1"', ""))) == [["1", "0"]]
    assert file_rows(edited(book, (no_value, "<v>7</v>"))) == [["1", "7"]]


def test_a_formula_on_another_sheet_does_no_harm(audit):
    book = workbook({"Log": LOG, "Summary": [["=1+1"]]})
    assert file_text(book, suits=sheet_test(audit)).endswith("A,1,pass,r\r\n")


def test_a_merged_cell_counts_in_each_of_its_rows(consume, limits):
    rows = [["Week 3"], EVENTS, [], [1, 2, 3, "timeout"], [1, 2, 3], [1, 2, 3], [1, 2, 3]]
    areas = "".join(f'<mergeCell ref="{area}"/>' for area in ["A1:D1", "A2:A3", "D4:D6", "F9:G99"])
    merges = ("</sheetData>", f"</sheetData><mergeCells>{areas}</mergeCells>")
    events = read(consume, file_text(edited(workbook({"Run": rows}), merges)), limits).args[
        "events"
    ]
    assert [event["failure"] for event in events] == ["timeout"] * 3 + [""]


@pytest.mark.parametrize(
    ("format_id", "value", "shown"),
    [(31, 46023, "2026-01-01"), (55, 46023, "2026-01-01"), (32, 0.5, "12:00:00"), (37, 5, "5")],
)
def test_built_in_korean_formats_give_dates_and_times(format_id, value, shown):
    book = workbook({"Run": [[value]]}, formats={"A1": "0.00"})
    assert file_rows(edited(book, ('numFmtId="2"', f'numFmtId="{format_id}"'))) == [[shown]]


def test_escaped_line_breaks_and_formats_for_ids_read_as_they_are_shown():
    book = workbook({"Run": [["a_x000D_\nb", 1012345678]]}, formats={"B1": r"000\-0000\-0000"})
    assert file_rows(book) == [["a\r\nb", "010-1234-5678"]]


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
