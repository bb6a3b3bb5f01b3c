"""Random data, written in every form that people save, reads back the same."""

import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from fencepost.browser.data import DataPane
from fencepost.decoding import decode
from fencepost.intake.read import read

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


@given(data=st.data(), encoding=st.sampled_from(list(WORDS)))
def test_events_read_back_the_same_from_any_form(consume, limits, data, encoding):
    header = ["calls", "tokens", "seconds", "failure"]
    row = st.tuples(integers, integers, integers, st.just("") | ids(encoding))
    rows = data.draw(st.lists(row, max_size=6))
    args = read(consume, decode(saved(data.draw, encoding, header, rows)), limits).args
    assert args["events"] == [dict(zip(header, row, strict=True)) for row in rows]
    as_json = json.dumps(args, ensure_ascii=False, indent=data.draw(st.sampled_from([None, 2])))
    assert read(consume, decode(as_json.encode(encoding)), {}).args == args


@given(data=st.data(), encoding=st.sampled_from(list(WORDS)))
def test_a_log_reads_back_the_same_from_any_form(audit, data, encoding):
    header = ["task_id", "attempt_no", "verdict", "evidence_ref"]
    verdicts = st.sampled_from(["pass", "PASS", "Fail", "unknown"])
    row = st.tuples(ids(encoding), integers, verdicts, st.just("") | ids(encoding))
    rows = data.draw(st.lists(row, max_size=6))
    args = read(audit, decode(saved(data.draw, encoding, header, rows)), {"tasks": "A"}).args
    clean = [[task, str(number), verdict.lower(), ref] for task, number, verdict, ref in rows]
    assert list(csv.reader(io.StringIO(args["text"]))) == [header, *clean]


PIECES = [
    *'{}[]",;\t\n\r:\\ “-1.eA\0',
    *(
        "200",
        "pass",
        "total",
        "sep=",
        "```",
        "null",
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
        reply = DataPane(exercise).read(start + text, options)
        assert bool(reply["blocks"]) != bool(reply["problems"])
