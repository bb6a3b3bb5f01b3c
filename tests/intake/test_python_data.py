"""Data written as Python, which is parsed and never run."""

import re

import pytest
from support import fencepost

from fencepost.intake.limits import MAX_PYTHON
from fencepost.intake.read import read
from fencepost.problems import InputError

EVENT = {"calls": 1, "tokens": 4, "seconds": 2, "failure": "order"}
LIMITS = {"calls": 3, "tokens": 7, "seconds": 20}
LOG = "task_id,attempt_no,verdict,evidence_ref\nA,1,pass,r\n"


@pytest.mark.parametrize(
    "text",
    [
        f"consume({[EVENT, EVENT]}, {LIMITS})",
        f"consume(\n    limits={LIMITS},\n    # events\n    events=[{EVENT}] * 2,\n)",
        f"limits = {LIMITS}\nevent = {EVENT}\nevents = [event, event]\n",
        f"e = {EVENT}\r\nresult = consume([e] + [e], {LIMITS})\r\nprint(result)\r\n",
        f">>> consume(({EVENT},\n... {EVENT}), {LIMITS})\n('tokens', 1, {{}})\n",
        f"from solution import consume\nassert consume(2 * [{EVENT}], {LIMITS})[0] == 'tokens'",
        f"```python\n    print(consume([{EVENT}] * 2, dict(calls=3, tokens=2**3 - 1, seconds=2e1)))\n```",
        repr({"events": [EVENT, EVENT], "limits": LIMITS}),
        f"limits = {LIMITS}\n\ncalls,tokens,seconds,failure\n1,4,2,order\n1,4,2,order\n",
    ],
    ids=range(9),
)
def test_python_as_lessons_and_verdicts_write_it_is_read(consume, limits, text):
    intake = read(consume, text, limits)
    assert (intake.args, intake.notes) == ({"events": [EVENT, EVENT], "limits": LIMITS}, ())
    assert intake.args["events"][0] is not intake.args["events"][1]
    assert not intake.uses_fields


@pytest.mark.parametrize(
    "text",
    [
        f'tasks = ["A"]\ntext = """\\\n{LOG}"""',
        f"audit(['A'], '''{LOG}''')",
        "audit(['A'], (\n" + "".join(f"    {line!r}\n" for line in LOG.splitlines(True)) + "))",
        f"tasks = [\n    'A',\n]\n{LOG}",
    ],
    ids=range(4),
)
def test_a_log_in_a_python_string_is_not_taken_for_a_table(audit, text):
    assert read(audit, text, {}).args == {"tasks": ["A"], "text": LOG}


def test_a_title_that_looks_like_python_is_still_a_title(consume, limits):
    intake = read(consume, "Run(3), n = 5\ncalls,tokens,seconds,failure\n1,4,2,order", limits)
    assert intake.args["events"] == [EVENT]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("events = []\nlimits = open('made', 'w')", 2, "never run"),
        ("events = [e for e in range(3)]", 1, "never run"),
        ("events = []\nwhile True: pass", 2, "never run"),
        ("events = [event]", 1, "event has no value"),
        ("events = []\nlimits = {calls: 1}", 2, "in quotes"),
        (f"consume([], {LIMITS})\nconsume([], {LIMITS})", 2, "one at a time"),
        (f"consume([], {LIMITS}, 3)", 1, "too many"),
        (f"consume([], {LIMITS}, events=[])", 1, "twice"),
        (f"consume([\n{EVENT},\n{EVENT | {'tokens': -1}}], {LIMITS})", 3, "negative"),
        (f"consume([{EVENT | {'tokens': 1.5}}], {LIMITS})", 1, "not a whole number"),
        (f"consume([{EVENT}, … ], {LIMITS})", 1, "left out"),
        ("events = []\nlimits = {“calls”: 1}", 2, "curly"),
        ("events = [0] * 10**9", 1, "limit"),
        ("events = 9**9**9", 1, "limit"),
        ("a = [0]\n" + "a = [a, a]\n" * 40, 22, "limit"),
        ("a = []\n" + "a = [a]\n" * 70, 65, "64 levels"),
        ("a = '(' # (\nevents = " + "[" * 65 + "]" * 65, 2, "64 levels"),
        ("events = " + "-" * 9000 + "1", 1, "250 operators"),
        ("events = " + "[0] + " * 200 + "[0]", 1, "250 operators"),
    ],
    ids=range(19),
)
def test_bad_python_is_refused_at_its_line(consume, limits, text, line, cause):
    with pytest.raises(InputError) as raised:
        read(consume, text, limits)
    [problem] = raised.value.problems
    assert (problem.place.line, cause in problem.message.en) == (line, True)


def test_python_past_its_limit_is_refused_unparsed(consume, refusal):
    assert "1,048,576 characters" in refusal(consume, "events = [" + "(" * MAX_PYTHON, {})[0]


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_a_verdicts_input_is_read_with_the_words_around_it(consume, tmp_path, lang):
    (tmp_path / "wrong.py").write_text("def consume(events, limits): return 'ready', 0, {}")
    verdict = fencepost("grade", "consume", tmp_path / "wrong.py", "--lang", lang).stdout
    heading, label, call = re.search(r"(.*)\n +(\S+) +(consume\((?s:.*?)\))\n", verdict).groups()
    wanted = read(consume, call, {}).args
    for copied in (f"{label} {call}", f"{label}\r\n{call}", verdict[verdict.index(heading) :]):
        assert read(consume, copied, {}).args == wanted


def test_a_title_that_looks_like_a_label_stays_a_title(consume, limits):
    text = "Input run(3)\nExpected totals\ncalls,tokens,seconds,failure\n1,2,3,\n"
    assert len(read(consume, text, limits).args["events"]) == 1
