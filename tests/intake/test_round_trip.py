"""Random data, written in every form that people save, reads back the same."""

import csv
import io
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from support import workbook

from fencepost.feedback.calls import readable
from fencepost.intake.read import read
from fencepost.intake.reference_view import show
from fencepost.intake.table_file import file_text
from fencepost.problems import InputError

WORDS = {
    "cp949": ["순서", "시간 초과", "형식"],
    "cp1252": ["café", "Prüfung", "naïve"],
    **dict.fromkeys(["utf-8", "utf-8-sig", "utf-16"], ("순서", "café", "✅", "超過")),
}
integers = st.integers(0, 2000) | st.integers(0, 10**40)


def ids(encoding):
    plain = st.text("aA07.,;\t\n \"'<=|", min_size=1, max_size=6).map(str.strip).filter(bool)
    return plain | st.sampled_from(WORDS[encoding])


def saved(draw, encoding, header, rows):
    """The table as the bytes of some file."""
    separator, end = draw(st.sampled_from(",;\t")), draw(st.sampled_from(["\n", "\r\n", "\r"]))
    spell = draw(
        st.sampled_from([str, str.upper, lambda name: f" {name.replace('_', ' ').title()} "])
    )
    # Beside semicolons, 1,200 is ambiguous.
    number = draw(st.sampled_from(["{}", "{}.0"] + ["{:,}"] * (separator != ";")))
    order = draw(st.permutations(range(len(header) + draw(st.integers(0, 1)))))
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    lines = [f"sep={separator}"] * draw(st.booleans())
    lines += draw(st.lists(st.sampled_from(["Agent run, week 3; draft", "", separator * 3])))
    for row in [list(map(spell, header)), *rows]:
        cells = [number.format(cell) if isinstance(cell, int) else cell for cell in [*row, "memo"]]
        out = io.StringIO()
        csv.writer(out, delimiter=separator, quoting=quoting).writerow(cells[at] for at in order)
        lines.append(out.getvalue().removesuffix("\r\n"))
        lines += draw(st.lists(st.sampled_from(["", separator * 3]), max_size=1))
    return (end.join(lines) + end * draw(st.booleans())).encode(encoding)


def as_python(draw, exercise, args):
    call = exercise.call(args)
    lines = "".join(f"{name} = {value!r}\n" for name, value in args.items())
    verdict = readable(call, call.code)
    prompted = ">>> " + verdict.replace("\n", "\n... ")
    return draw(st.sampled_from([call.code, verdict, prompted, lines, repr(args)]))


@given(data=st.data(), encoding=st.sampled_from(list(WORDS)))
def test_events_read_back_the_same_from_any_form(consume, limits, data, encoding):
    header = ["calls", "tokens", "seconds", "failure"]
    row = st.tuples(integers, integers, integers, st.just("") | ids(encoding))
    rows = data.draw(st.lists(row, max_size=6))
    args = read(consume, file_text(saved(data.draw, encoding, header, rows)), limits).args
    assert args["events"] == [dict(zip(header, row, strict=True)) for row in rows]
    as_json = json.dumps(args, ensure_ascii=False, indent=data.draw(st.sampled_from([None, 2])))
    assert read(consume, file_text(as_json.encode(encoding)), {}).args == args
    assert read(consume, as_python(data.draw, consume, args), {}).args == args


@given(data=st.data(), encoding=st.sampled_from(list(WORDS)))
def test_a_log_reads_back_the_same_from_any_form(audit, data, encoding):
    header = ["task_id", "attempt_no", "verdict", "evidence_ref"]
    verdicts = st.sampled_from(["pass", "PASS", "Fail", "unknown"])
    row = st.tuples(ids(encoding), integers, verdicts, st.just("") | ids(encoding))
    rows = data.draw(st.lists(row, max_size=6))
    args = read(audit, file_text(saved(data.draw, encoding, header, rows)), {"tasks": "A"}).args
    clean = [[task, str(number), verdict.lower(), ref] for task, number, verdict, ref in rows]
    assert list(csv.reader(io.StringIO(args["text"]))) == [header, *clean]
    args["tasks"] = data.draw(st.lists(ids(encoding), min_size=1, max_size=3))
    assert read(audit, as_python(data.draw, audit, args), {}).args == args
    assert read(audit, args["text"], {"tasks": repr(args["tasks"])}).args == args


@settings(max_examples=30, deadline=None)
@given(
    rows=st.lists(
        st.tuples(*[st.integers(0, 10**15 - 1)] * 3, st.just("") | ids("utf-8")), max_size=5
    ),
    titles=st.lists(st.sampled_from([["Week 3"], []]), max_size=2),
    order=st.permutations(range(4)),
)
def test_events_read_back_the_same_from_a_workbook(consume, limits, rows, titles, order):
    header = ["calls", "tokens", "seconds", "failure"]
    rows = [row for row in rows if not row[3].startswith("=")]  # that would be a formula
    sheet = [*titles, *([row[at] for at in order] for row in [header, *rows])]
    args = read(consume, file_text(workbook({"Run": sheet})), limits).args
    assert args["events"] == [dict(zip(header, row, strict=True)) for row in rows]


PIECES = [
    *'{}[]",;\t\n\r:\\ “-1.eA\0',
    *(
        "200",
        "pass",
        "total",
        "sep=",
        "```",
        *("null", "'", "(", ")", "*", "|", ">>> ", "limits = ", "tasks = ", "consume(", "e = "),
        '"events":',
        '"limits":',
        '"tasks":',
        '"text":',
    ),
    *("calls,tokens,seconds,failure\n", "task_id,attempt_no,verdict,evidence_ref\n", "task_id\n"),
]
junk = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(max_examples=400)
@given(start=st.sampled_from(["", *PIECES[-3:]]), text=junk, field=st.just("1") | junk)
def test_any_text_is_either_shown_or_refused(consume, audit, limits, start, text, field):
    for exercise, options in [(consume, dict.fromkeys(limits, field)), (audit, {"tasks": field})]:
        with suppress(InputError):
            intake = read(exercise, start + text, options)
            blocks = [*show(exercise, intake.args, intake.places).blocks, *intake.previews]
            assert all(None not in list(getattr(block, "rows", ())) for block in blocks)
