import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judging import BUILT_IN, oracle_of

from fencepost.exercise.bundle import from_bundle, to_bundle
from fencepost.exercise.case_file import layout
from fencepost.feedback.grade import grade
from fencepost.judge.rules import Rules
from fencepost.model.protocol import Replies, RunnerFault, run_sync
from fencepost.model.values import decode
from fencepost.runner.values import encode
from fencepost.text import jsonable

SCALARS = st.none() | st.booleans() | st.integers() | st.text() | st.floats(allow_nan=False)
JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=12
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(SCALARS, inner),
    max_leaves=12,
)
TAGGED = st.recursive(
    SCALARS,
    lambda inner: st.builds(
        lambda tag, items: [tag, *items],
        st.sampled_from(
            ["tuple", "list", "dict", "set", "object", "ordered", "output", "any", "big"]
        ),
        st.lists(inner, max_size=4),
    ),
    max_leaves=8,
)
FORGED = st.dictionaries(
    st.sampled_from(["value", "raised", "message", "frames", "runaway", "printed", "logged"]),
    TAGGED | JSON,
    max_size=3,
)


class Scripted:
    def __init__(self, answer):
        self.answer = answer

    async def ask(self, requests, **_):
        if requests[0].startswith('["load"') and len(requests) == 1:
            return Replies(['{"found": {"consume": [], "audit": []}}'], 0)
        return self.answer(requests)


@given(VALUES)
def test_a_value_crosses_with_its_types(value):
    crossed = decode(json.loads(json.dumps(encode(value))))
    assert repr(crossed) == repr(value)
    assert Rules().difference(value, crossed) is None


@given(JSON)
def test_a_case_file_reads_back(value):
    assert json.loads(layout(value)) == value


@pytest.mark.parametrize(("one", "other"), [(1, True), (1, 1.0), (1, "1"), (0, None), ([], {})])
def test_types_are_told_apart(one, other):
    assert Rules().difference([one], [other]).path == (0,)


@pytest.mark.parametrize("name", BUILT_IN)
@given(reply=FORGED)
def test_a_forged_reply_fails_and_never_breaks_the_judge(name, reply):
    runner = Scripted(lambda requests: Replies([json.dumps(reply)] * len(requests), 0))
    report = run_sync(grade(oracle_of(name), "", runner))
    assert report.status == "failed"
    assert json.dumps(jsonable(report))


def test_a_runner_that_drops_requests_gives_no_grade():
    with pytest.raises(RunnerFault):
        run_sync(grade(oracle_of("consume"), "", Scripted(lambda _: Replies([], 0))))


def test_stopping_keeps_the_finished_cases():
    oracle = oracle_of("consume")
    first = oracle.cases[0][1].reply
    report = run_sync(grade(oracle, "", Scripted(lambda _: Replies([first], 0, "stopped"))))
    assert [case.state for case in report.cases[:2]] == ["passed", "not_run"]
    assert (report.status, report.findings[0].kind) == ("failed", "stopped")


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bundle_opens_as_the_same_exercise(name):
    exercise = oracle_of(name).exercise
    opened = from_bundle(to_bundle(exercise))
    assert (opened.cases, opened.mistakes) == (exercise.cases, exercise.mistakes)
    assert (opened.concepts, opened.sources) == (exercise.concepts, exercise.sources)


@pytest.mark.parametrize(
    ("expected", "actual", "alike"),
    [
        (0, 0.0, True),
        (5e-17, 0, True),
        (0.3, 0.1 + 0.2, True),
        (0.3, 0.3001, False),
        (1.0, True, False),
        (1.0, 10**400, False),
    ],
)
def test_numbers_are_compared_by_value_where_results_hold_floats(expected, actual, alike):
    assert (Rules(inexact=True, tolerance=1e-12).difference(expected, actual) is None) == alike
