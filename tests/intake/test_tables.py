import tracemalloc
from unicodedata import normalize

import pytest

from fencepost.intake.limits import MAX_PROBLEMS, MAX_ROWS, MAX_SIZE
from fencepost.intake.read import read
from fencepost.intake.reference_view import show

HEADER = "calls,tokens,seconds,failure\n"
MARKDOWN = "| calls | tokens | seconds | failure |\n|---|--:|:-:|---|\n"


def rows(intake):
    return [tuple(event.values()) for event in intake.args["events"]]


def with_tokens(cell, separator):
    return f'{HEADER}1,"@",2,\n'.replace(",", separator).replace("@", cell)


@pytest.mark.parametrize(
    ("cell", "separator", "value"),
    [
        ("4.0", ",", 4),
        ("4,0", ";", 4),
        ("1,200", ",", 1200),
        ("1,200", "\t", 1200),
        ("1,200.00", ";", 1200),
        ("1.200,00", ";", 1200),
        ("1.200.000", ";", 1200000),
        ("1,200,000", ";", 1200000),
        ("1\xa0200", ";", 1200),
        ("\xa0１２００ ", ",", 1200),
        ("007", ",", 7),
        ("1e6", ",", 10**6),
        ("1.200E+03", ",", 1200),
        ("9007199254740993.0", ",", 2**53 + 1),
        pytest.param("9" * 5000, ",", 10**5000 - 1, id="5000 digits"),
    ],
)
def test_an_integer_is_read_as_people_write_it(consume, limits, cell, separator, value):
    assert rows(read(consume, with_tokens(cell, separator), limits)) == [(1, value, 2, "")]


@pytest.mark.parametrize(
    ("cell", "separator", "cause"),
    [
        ("1,200", ";", "1200 or 1.2"),
        ("1.200", ";", "1200 or 1.2"),
        ("4.000", "\t", "4000 or 4"),
        ("1.200", ",", "1200 or 1.2"),
        ("1.000", ",", "1000 or 1"),
        ("1.5", ",", "not a whole number"),
        ("1,20", ",", "not an integer"),
        ("1,20", ";", "not a whole number"),
        ("0,200", "\t", "not a whole number"),
        ("1.23E+15", ",", "rounded"),
        ("1E+15", ",", "rounded"),
        ("1,23E+15", ";", "rounded"),
        ("1e999999999999", ",", "limit"),
        ("-4", ",", "negative"),
        ("TRUE", ",", "not an integer"),
        ("10²", ",", "not an integer"),
        ("1_000", ",", "not an integer"),
        (" ", ",", "missing"),
    ],
)
def test_a_doubtful_number_is_refused_at_its_cell(consume, limits, refusal, cell, separator, cause):
    [message] = refusal(consume, with_tokens(cell, separator), limits)
    assert message.startswith("row 2, tokens: ")
    assert cause in message


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffsep=;\r\ncalls;tokens;seconds;failure\r\n1;4;2;a\r\n',
        'sep=:\ncalls:tokens:seconds:failure\n1:4:2:a',
        f"[3주차] calls, tokens; and more\n\n{HEADER}1,4,2,a\n",
        f'"Week 3" run, "draft\n{HEADER}1,4,2,a\n',
        f"{HEADER}1,4,2,a,,\n",
        f"{HEADER.strip()},\n1,4,2,a,\n",
        f",{HEADER}0,1,4,2,a\n",
        'calls, tokens, seconds, failure\n1, 4, 2, "a"\n',
        'calls,"note\n(optional)",tokens,seconds,failure\n1,"x\ny",4,2,a\n',
        f"{HEADER}1,4,2,a\n".replace("\n", "\r\r\n"),
        f"```csv\n{HEADER}1,4,2,a\n```\n",
        f"note,{HEADER}{'x' * 200_000},1,4,2,a\n",
    ],
    ids=range(12),
)  # fmt: skip
def test_a_table_as_people_save_it_gives_the_clean_rows(consume, limits, text):
    assert rows(read(consume, text, limits)) == [(1, 4, 2, "a")]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (f"{HEADER}1,1,200,2,\n", "row 2: This row has 5 cells"),
        (f"{HEADER}1,1,200,2,a\n", "row 2: This row has 5 cells"),
        (f"{HEADER}1,1,200,000,2,\n", "row 2: This row has 6 cells"),
        (f"{HEADER.strip()},\n1,1,200,2,,\n", "row 2: This row has 6 cells"),
        (f"{HEADER.strip()},note\n1,1,200,5,lint\n1,4,2,lint\n", "row 2: This row has more cells"),
        (f"{HEADER}1,4,2\n1,1,200,5\n", "row 3: This row has more cells"),
        (f"{MARKDOWN}| 1 | 2 | 3 | a|b |\n", "row 3: This row has more cells than the header"),
        (
            "calls per hour\ncalls\n" * 50 + f"one more\n{HEADER}",
            "row 1: No header was found. It is looked for only below at most 100",
        ),
        (f"{HEADER}1,4\n", "row 2, seconds: The value is missing"),
        (f'Title\n\n{HEADER}1,4,2,"a\n1,4,2,b\n', "row 4: A double quote"),
        (f'{HEADER}1,4,2,"a\nb"\n1,x,2,\n', "row 3 (line 4), tokens"),
        ("calls,tokens,seconds\n1,4,2\n", "row 1: The column failure is missing"),
        ("calls,tokens,secs,failure\n", 'row 1: The column seconds is missing. If "secs"'),
        (f"Tokens,{HEADER}", "row 1: The column tokens occurs 2 times"),
        ("1,4,2,\n", "row 1: No header"),
        (f"{HEADER}1,4,2,\n1,4,2,\n2,8,4,Total\n", "row 4: This looks like a total"),
        (f"step,{HEADER}1,1,4,2,\n소계,1,4,2,\n2,1,4,2,\n", "row 3: This looks like a total"),
        (f"{HEADER}1,4,2,a\n1,4,2,a \n", 'row 3, failure: "a " differs from "a" on row 2'),
        ("PK\x03\x04\0\0", "This is not plain text"),
        (" \n", "The data is empty"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(consume, limits, refusal, text, start):
    [message] = refusal(consume, text, limits)
    assert message.startswith(start)


def test_a_trailing_separator_is_no_shift_when_only_one_reading_works(consume, limits):
    assert rows(read(consume, f"{HEADER}1,100,2,,\n", limits)) == [(1, 100, 2, "")]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"step,{HEADER}1,1,4,2,\n2,1,4,2,\n합계,2,8,4,\n", "The total on row 4 was left out"),
        (f"{HEADER}1,4,2,\n1,4,2\n", "read as empty, first on row 3"),
        (f"{HEADER}1,4,2, \n1,4,2,\n", "Spaces around the values of failure"),
    ],
)
def test_what_is_assumed_is_said(consume, limits, text, note):
    intake = read(consume, text, limits)
    assert rows(intake) == [(1, 4, 2, "")] * 2
    assert any(note in said.en for said in intake.notes)


def test_ids_stay_text_and_keep_their_case(consume, limits):
    ids = ["007", "7", "7.0", "Order", "order", "none", "total", "순서"]
    text = HEADER + "".join(f"1,4,2,{normalize('NFD', each)}\n" for each in ids)
    assert [row[3] for row in rows(read(consume, text, limits))] == ids


def test_every_problem_comes_at_once_in_the_order_of_the_file(consume, refusal):
    messages = refusal(consume, f"{HEADER}1,-4,2.5,\n\nx,4,2,\n", {"limits.calls": "1"})
    assert [message.split(": ")[0] for message in messages] == [
        *("Limit on tokens", "Limit on seconds"),
        *("row 2, tokens", "row 2, seconds", "row 4, calls"),
    ]


def test_problems_stop_at_the_cap_and_say_so(consume, limits, refusal):
    messages = refusal(consume, HEADER + "x,4,2,\n" * 1000, limits)
    assert len(messages) == MAX_PROBLEMS + 1
    assert "more problems" in messages[-1]


def test_data_past_a_limit_is_refused(consume, limits, refusal):
    assert "64 MiB" in refusal(consume, "x" * (MAX_SIZE + 1), limits)[0]
    assert "1,048,576 rows" in refusal(consume, HEADER + "1,4,2,\n" * MAX_ROWS, limits)[0]
    assert "line 2: This number" in refusal(consume, with_tokens("1" * 100_001, ","), limits)[0]


def test_a_markdown_table_keeps_an_escaped_pipe_and_any_other_backslash(consume, limits):
    text = MARKDOWN + "| 1 | 2 | 3 | a\\|b |\n| 1 | 2 | 3 | C:\\work |\n"
    assert [row[3] for row in rows(read(consume, text, limits))] == ["a|b", "C:\\work"]


def test_rows_of_one_width_are_not_taken_for_shifted(consume, limits):
    text = f"{HEADER.strip()},note\n1,200,5,404,\n1,4,2,,x\n"
    assert rows(read(consume, text, limits)) == [(1, 200, 5, "404"), (1, 4, 2, "")]


def test_a_hundred_rows_of_titles_are_allowed(consume, limits):
    assert rows(read(consume, "A title\n\n" * 100 + f"{HEADER}1,4,2,\n", limits)) == [(1, 4, 2, "")]


def test_a_field_is_as_strict_about_a_dot_as_a_cell(consume, limits, refusal):
    assert "1000 or 1" in refusal(consume, HEADER, limits | {"limits.tokens": "1.000"})[0]


def test_checks_across_rows_hold_in_a_long_table(consume, limits, refusal):
    count = 5000
    body = f"step,{HEADER}" + "x,1,2,3,a\n" * count
    assert len(rows(read(consume, f"{body}Total,{count},,,\n", limits))) == count
    [message] = refusal(consume, f"{body}x,1,2,3,a \n", limits)
    assert message.startswith(f'row {count + 2}, failure: "a " differs from "a" on row 2')


def test_a_row_of_either_exercise_takes_under_350_bytes_on_its_way(consume, audit):
    count, roomy = 40_000, {f"limits.{name}": "1e12" for name in ("calls", "tokens", "seconds")}
    events = HEADER + "".join(f"1,{row},2,\n" for row in range(count))
    log = "task_id,attempt_no,verdict,evidence_ref\n"
    log += "".join(f"T{row // 4},{row % 4 + 1},fail,run/{row}\n" for row in range(count))
    tasks = {"tasks": "\n".join(f"T{task}" for task in range(count // 4))}
    for exercise, text, options in [(consume, events, roomy), (audit, log, tasks)]:
        tracemalloc.start()
        intake = read(exercise, text, options)
        assert show(exercise, intake.args, intake.places).json
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 350 * count
