import json
import pickle
from random import Random

import pytest
from judging import oracle_of, reference

from fencepost.blocks import Rate
from fencepost.browser.data import DataPane
from fencepost.browser.sent_blocks import MAX_MARKS, MAX_POINTS
from fencepost.intake.examples import examples, fields
from fencepost.intake.read import read
from fencepost.model.protocol import run_sync
from fencepost.problems import InputError

EVENTS = "calls,tokens,seconds,failure\n"
TENS = {"calls": 10, "tokens": 10, "seconds": 10}
LOG = "task_id,attempt_no,verdict,evidence_ref\n"


def pane_of(exercise, runner=None):
    return DataPane(exercise, lambda: oracle_of(exercise.id), runner)


def shown(exercise, text, options):
    """Blocks by kind, as the page gets them. The preview goes by its own name."""
    reply = json.loads(json.dumps(run_sync(pane_of(exercise).read(text, options))))
    *blocks, preview = [block | block.get("window", {}) for block in reply["blocks"]]
    return {block["kind"]: block for block in reversed(blocks)} | {"preview": preview}


def test_steps_tell_the_four_outcomes_of_an_event(consume, limits):
    blocks = shown(consume, f"{EVENTS}1,1000,6,\n1,1500,6,a\n1,7500,6,\n1,1,1,\n", limits)
    assert blocks["line"]["text"] == "tokens 2 2 2500 12"
    assert [(row["cells"][1]["en"], row["cells"][3]) for row in blocks["table"]["rows"]] == [
        ("let in", "1/1000/6"),
        ("let in but failed", "2/2500/12"),
        ("rejected: tokens", "2/2500/12"),
        ("never reached", ""),
    ]
    assert "2500 + 7500 > 5000" in blocks["note"]["text"]["en"]
    chart, tokens = blocks["chart"], blocks["chart"]["series"][1]
    assert (chart["steps"], chart["stop"], chart["stop_step"]) == (3, 1, 3)
    assert tokens["points"] == [[0, 0], [0.33333, 0.1], [0.66667, 0.25]]
    assert (tokens["limit"], tokens["refused"], tokens["refused_text"]) == (0.5, [1, 1], "10000")
    assert [series["name"] for series in chart["series"] if series["refused"]] == ["tokens"]


def test_a_repeat_is_charged_and_goes_to_a_person(consume, limits):
    blocks = shown(consume, EVENTS + "1,1,1,a\n" * 4, limits)
    assert "to a person" in blocks["note"]["text"]["en"]
    calls = blocks["chart"]["series"][0]
    assert (calls["final_text"], calls["refused"], blocks["chart"]["stop_step"]) == ("3", None, 3)


def test_numbers_past_any_float_are_charted_and_stay_exact(consume, limits):
    blocks = shown(
        consume, f"{EVENTS}1,{10**400 + 1},1,\n", dict.fromkeys(limits, str(2 * 10**400))
    )
    tokens = blocks["chart"]["series"][1]
    assert (tokens["points"][-1], tokens["final_text"]) == ([1, 0.5], str(10**400 + 1))


def test_a_long_table_is_windowed_and_its_chart_thinned(consume, limits):
    pane = pane_of(consume)
    reply = run_sync(pane.read(EVENTS + "1,2,3,\n" * 100_000, dict.fromkeys(limits, "1,000,000")))
    _, _, chart, steps, preview = [block.get("window", block) for block in reply["blocks"]]
    assert (steps["total"], len(steps["rows"]), preview["total"]) == (100_000, 50, 100_000)
    points = chart["series"][0]["points"]
    assert (points[0], points[-1]) == ([0, 0], [1, 0.1])
    assert len(points) <= MAX_POINTS
    assert [row["cells"][3] for row in pane.rows(3, 99_999)["rows"]] == ["100000/200000/300000"]


def test_both_rates_have_their_own_denominator(audit):
    blocks = shown(audit, f"{LOG}A,2,pass,r\nA,1,fail,r\nB,1,fail,r\n", {"tasks": "A,B,C,D"})
    assert [(rate["count"], rate["total"]) for rate in blocks["rates"]["rates"]] == [(1, 4), (1, 3)]
    assert [
        (row["label"], row["outcome"]["label"], [mark["label"] for mark in row["marks"]])
        for row in blocks["grid"]["rows"][:3]
    ] == [("A", "pass", ["fail", "pass"]), ("B", "no_pass", ["fail"]), ("C", "unknown", [])]


def test_a_task_with_many_attempts_says_how_many_more(audit):
    text = LOG + "".join(f"A,{number},fail,r\n" for number in range(1, 1001))
    marks = shown(audit, text, {"tasks": "A"})["grid"]["rows"][0]["marks"]
    assert (len(marks), marks[-1]["label"]["en"]) == (MAX_MARKS, f"and {1001 - MAX_MARKS} more")


def test_a_broken_log_can_be_run_on_but_unreadable_data_cannot(audit):
    pane = pane_of(audit)
    reply = run_sync(pane.read(f"{LOG}A,2,pass,r\n", {"tasks": "A"}))
    assert [block["kind"] for block in reply["blocks"]] == ["note", "table", "table", "table"]
    assert pane.snippet.args == {"tasks": ["A"], "text": f"{LOG}A,2,pass,r\n"}
    assert run_sync(pane.read("nonsense", {"tasks": "A"}))["problems"]
    assert pane.rows(1) is None
    with pytest.raises(InputError):
        run_sync(pane.try_code(""))


def test_markup_in_a_cell_stays_that_text(consume, limits):
    blocks = shown(consume, f"{EVENTS}1,1,1,<script>alert(1)</script>\n", limits)
    assert blocks["preview"]["rows"][0]["cells"][-1] == "<script>alert(1)</script>"


@pytest.mark.parametrize(
    ("text", "used"),
    [(EVENTS, True), ("[]", True), ("events = []", True), (f"consume([], {TENS})", False)],
)
def test_fields_apply_unless_the_json_has_their_parameter(consume, limits, text, used):
    assert run_sync(pane_of(consume).read(text, limits))["uses_fields"] is used


def test_examples_read_back_as_the_example_cases(consume, audit):
    for exercise in (consume, audit):
        *as_json, as_csv = examples(exercise)
        cases = [case.args for case in exercise.cases_of("example")]
        assert [read(exercise, each.text, {}).args for each in as_json] == cases
        assert read(exercise, as_csv.text, as_csv.options).args in cases
        assert list(as_csv.options) == [field.name for field in fields(exercise)]


def test_every_graded_input_has_steps_that_can_go_into_a_report(consume, audit):
    for exercise in (consume, audit):
        generate, rng = exercise.code.hook("generator", "generate"), Random(0)
        generated = [generate(rng, index) for index in range(300)]
        for args in [*(case.args for case in exercise.cases), *generated]:
            table = exercise.code.hook("views", "steps")(**args)
            assert pickle.loads(pickle.dumps(table)) == table
            assert all(len(row.cells) == len(table.columns) for row in table.rows)
            assert table.rows or args["events"] == []


@pytest.mark.parametrize(
    ("count", "total", "percent"),
    [
        (2499, 2500, "99.96%"),
        (1, 2500, "0.04%"),
        (999_999, 10**6, "99.9999%"),
        (1, 3, "33.3%"),
        (0, 7, "0.0%"),
        (7, 7, "100.0%"),
    ],
)
def test_a_rate_is_0_or_100_percent_only_when_it_is_exactly_that(count, total, percent):
    assert Rate(None, count, total, None).percent == percent


def test_tables_go_by_the_rows_of_the_file_and_keep_their_place(consume, limits):
    pane, text = pane_of(consume), f"Title\n{EVENTS}" + "0,0,0,\n\n" * 200
    *_, steps, preview = run_sync(pane.read(text, limits))["blocks"]
    for block in (-2, -1):
        window = pane.rows(block, number=201)
        assert (window["first"], window["start"], window["last"]) == (201, 99, 401)
        assert "row 201" in json.dumps(window["rows"][0])
    starts = {steps["title"]["en"]: 99}
    *_, steps, preview = run_sync(pane.read(text + "0,0,0,\n", limits, starts=starts))["blocks"]
    assert (steps["window"]["first"], preview["window"]["first"]) == (201, 3)


def test_only_values_that_the_learner_chose_are_their_own(consume):
    def is_own(text, in_verdicts=(), **choices):
        run_sync(pane.read(text, {}, **choices))
        return run_sync(pane.expose(in_verdicts))["own"]

    pane, example = pane_of(consume), consume.cases[0]
    assert not is_own(json.dumps(example.args, sort_keys=True) + " ")
    assert not is_own(example.snippet.code)
    assert is_own(f"consume([], {TENS})")
    assert not is_own(f"consume([], {TENS})", [json.dumps({"events": [], "limits": TENS})])
    opened = f"consume([], {TENS | {'calls': 4}})"
    assert not is_own(opened, own=False)
    assert not is_own(opened + " ")


def test_a_log_as_written_exposes_what_the_tidied_one_does_not(audit):
    def exposed(**choices):
        run_sync(pane.read(f"{LOG}A,1,fail,r\n\nA,2,PASS,r\n", {"tasks": "A"}, **choices))
        return {each.id for each in run_sync(pane.expose([]))["mistakes"] if each.exposed}

    pane = pane_of(audit)
    assert exposed(as_written=True) - exposed()


@pytest.mark.parametrize(
    ("rows", "name", "cause"),
    [(201, "long", "at most 200"), (1, None, "name is a duplicate")],
)
def test_a_case_that_would_be_refused_is_not_offered(consume, limits, rows, name, cause):
    pane = pane_of(consume)
    run_sync(pane.read(EVENTS + "1,2,3,\n" * rows, limits))
    with pytest.raises(InputError, match=cause):
        pane.case_file(name or consume.cases[0].name, "hidden", "exact-limit")


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        (f"print('above')\n{reference()}\nprint('below')", "above\nbelow\n"),
        ("print('top')\ndef consume(e, l):\n    print('in')\n    while True: pass", "top\nin\n"),
        ("print('top')\ndef misnamed(e, l): pass", "top\n"),
    ],
    ids=["outside", "endless", "not found"],
)
def test_a_trial_keeps_all_that_was_printed(consume, limits, sandbox, source, printed):
    pane = pane_of(consume, sandbox.runner())
    run_sync(pane.read(EVENTS, limits))
    tried = run_sync(pane.try_code(source))
    during = [e.spans[0].text for p in tried.results for e in p.entries if e.role == "printed"]
    assert [*tried.printed.text.split(), *during] == printed.split()
