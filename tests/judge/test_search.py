import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judging import BUILT_IN, new_oracle, oracle_of, reference, wrapped
from support import SAMPLES

from fencepost.exercise.validity import why_invalid
from fencepost.feedback.grade import grade
from fencepost.judge.failure_search import MAX_SHRINKS
from fencepost.model.exercise import Case
from fencepost.model.protocol import run_sync
from fencepost.text import jsonable

GE = reference("consume", ("] > limits", "] >= limits"))


def memoriser():
    answers = {repr(probe.args): probe.expected for _, probe in oracle_of("consume").cases}
    return wrapped(f"return {answers!r}.get(repr(locals()), ('ready', 0, right([], limits)[2]))")


def test_landing_on_a_limit_shrinks_to_one_event_that_costs_one(judge):
    example = judge(GE).counterexample
    assert example.sentence.en.endswith("it should be `'ready'`.")
    assert "limit of 1 and one event that costs 1" in example.sentence.en
    assert json.loads(example.data) == example.args
    assert (len(example.steps.rows), example.departs_at) == (1, 0)


def test_the_departing_event_is_marked(judge):
    example = judge(reference("consume", ("streak == 3", "streak == 4"))).counterexample
    assert (len(example.args["events"]), example.departs_at) == (3, 2)


def test_memorising_the_cases_fails_and_loses_marks(judge):
    report = judge(memoriser())
    assert all(case.passed for case in report.cases)
    assert (report.status, report.score) == ("failed", 95)
    assert len(report.counterexample.args["events"]) == 1


def test_no_search_means_cases_only(judge):
    oracle = new_oracle(oracle_of("consume").exercise, search=0)
    assert judge(memoriser(), oracle).status == "passed"
    assert judge(GE, oracle).counterexample is None


def test_state_kept_between_calls_shows_both_calls(judge):
    body = "seen.extend(events)\nreturn right(seen, limits)"
    report = judge(wrapped(body) + "seen = []")
    assert report.findings[0].kind == "state"
    assert len(report.counterexample.earlier_calls) == 1
    assert report.mistake is None


def test_a_streak_carried_over_is_shown_in_two_calls(judge):
    source = (SAMPLES / "submissions/consume/wrong/s027.py").read_text(encoding="utf-8")
    example = judge(source).counterexample
    [earlier] = example.earlier_calls
    assert earlier.count("'failure'") + len(example.args["events"]) == 3


def test_a_fault_on_a_private_case_alone_gives_no_counterexample(judge):
    exercise = oracle_of("consume").exercise
    args = {"events": [], "limits": {"calls": 918273, "tokens": 1, "seconds": 1}}
    secret = Case("secret", "private", "priority", exercise.call(args))
    oracle = new_oracle(replace(exercise, cases=(*exercise.cases, secret)))
    source = wrapped("assert limits['calls'] != 918273, limits\nreturn right(events, limits)")
    report = judge(source, oracle)
    assert (report.status, report.counterexample) == ("failed", None)
    assert "918273" not in json.dumps(jsonable(report))
    assert "918273" in json.dumps(jsonable(judge(source, oracle, reveal=True)))


@pytest.mark.parametrize("fails_when", ["True", "limits['tokens'] == 830"])
def test_code_that_hoards_its_inputs_cannot_show_a_hidden_one(judge, fails_when):
    body = f"kept.append(limits)\nprint(kept[::-1])\nassert not {fails_when} and len(kept) < 400, kept[::-1]"
    report = judge(wrapped(f"{body}\nreturn right(events, limits)") + "kept = []")
    assert report.status == "failed"
    assert "'seconds': 590" not in json.dumps(jsonable(report))


def test_calls_are_bounded(sandbox):
    runner, sent = sandbox.runner(), []

    class Counting:
        async def ask(self, requests, **limits):
            sent.extend(requests)
            return await runner.ask(requests, **limits)

    oracle = oracle_of("consume")
    source = wrapped("return right(events[:12], limits)")
    report = run_sync(grade(oracle, source, Counting()))
    assert len(report.counterexample.args["events"]) == 13
    assert len(sent) < len(oracle.cases) + oracle.search + MAX_SHRINKS + 50


@pytest.mark.parametrize("name", BUILT_IN)
@settings(max_examples=15)
@given(seed=st.integers())
def test_generated_and_shrunk_inputs_are_fit_to_grade(name, seed):
    exercise = oracle_of(name).exercise
    smaller = exercise.code.hook("generator", "smaller")
    probes = new_oracle(exercise, seed=seed).generated(0, 160)
    inputs = [probe.args for probe in probes]
    for args in inputs + [other for one in inputs[seed % 20 :: 20] for other in smaller(**one)]:
        assert why_invalid(exercise, args) == []
