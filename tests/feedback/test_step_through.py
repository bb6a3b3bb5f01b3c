import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judging import oracle_of
from kinds import COURSE, OFF_BY_ONE, RIGHT
from support import CORPUS, SAMPLES

from fencepost.exercise.course import find_exercise
from fencepost.feedback.replay import replay_of
from fencepost.feedback.step_through import step_through, step_through_script
from fencepost.judge.oracle import Oracle
from fencepost.judge.recording import parse_recording
from fencepost.model.protocol import run_sync
from fencepost.model.snippet import parse_snippet
from fencepost.model.solution import Solution
from fencepost.runner.record_values import LEFT_OUT, shown


@pytest.fixture(scope="module")
def script(sandbox):
    return lambda source: run_sync(step_through_script(source, sandbox.runner()))


@pytest.fixture(scope="module")
def case(sandbox):
    oracle = cache(lambda name: Oracle(find_exercise(COURSE, name), sandbox.runner()))
    return lambda name, source, code: run_sync(
        step_through(oracle(name), source, sandbox.runner(), parse_snippet(code))
    )


def told(replay):
    return [f"{step.sentence.en} {step.value}".strip() for step in replay.steps]


def names(variable):
    return ", ".join(f"{n.text} {n.where.en}" if n.where else n.text for n in variable.names)


def values(step):
    return {names(variable): variable.value for variable in step.variables}


def changed(step):
    return [names(variable) for variable in step.variables if variable.changed]


def conditions(replay):
    return [(c.source, c.values, c.result) for step in replay.steps for c in step.conditions]


def appeared(step):
    return "".join(piece.text for piece in step.screen if piece.kind == "printed")


def printed(replay):
    return "".join(map(appeared, replay.steps))


def test_a_function_shows_each_line_with_what_it_tested_and_changed(case):
    replay = case("keep_top", OFF_BY_ONE["keep_top"], "keep_top([5], 5)")
    assert [(step.line, changed(step)) for step in replay.steps] == [
        (1, ["scores", "lowest"]),
        (2, ["score"]),
        (3, []),
        (4, ["scores"]),
        (2, []),
    ]
    assert conditions(replay) == [("score <= lowest", "5 <= 5", True)]
    assert told(replay)[-1] == "After line 2, `keep_top` returns: None"
    assert replay.finding is None


def test_an_object_shows_its_attributes_and_a_case_goes_on_after_an_exception(case):
    code = "a = Account(5)\na.withdraw(6)\na.withdraw(2)"
    replay = case("account", RIGHT["account"], code)
    assert "Line 9 raises an exception: ValueError('too much')" in told(replay)
    assert values(replay.steps[-1]) == {
        "self, a in the input": "Account#1(balance=3)",
        "amount": "2",
    }


def test_a_list_in_a_class_body_is_shown_as_one_list_that_every_object_has(case):
    source = RIGHT["account"].replace(":\n", ":\n    items = []\n", 1)
    source += "        self.items.append(amount)\n"
    code = "a = Account(5)\nb = Account(\n  5)\na.withdraw(1)\nb.withdraw(2)"
    steps = case("account", source, code).steps
    assert values(steps[-1]) == {
        "self, b in the input": "Account#2(balance=3)",
        "amount": "2",
        "Account.items, self.items": "[1, 2]",
    }
    assert changed(steps[-1]) == ["Account.items, self.items"]
    assert steps[-1].trail == ("Account.withdraw(self=Account#2, amount=2)",)
    assert list(dict.fromkeys(step.input_line for step in steps)) == [1, 2, 4, 5]


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        ("a = [1]; b = a; c = [1]", {"a, b": "[1]", "c": "[1]"}),
        ("a = b = 7; c = d = (1,)", {"a": "7", "b": "7", "c": "(1,)", "d": "(1,)"}),
        ("g = [[0]] * 2", {"g": "[[0], [0]]", "g[0], g[1]": "[0]"}),
        ("a = []; d = {'k': (a,)}", {"a, d['k'][0]": "[]", "d": "{'k': ([],)}"}),
        ("a = []; a.append(a)", {"a, a[0]": "[…]"}),
        ("class N: count = 0\nn = N(); n.me = n", {"n, n.me": "N#1(me=N#1(…))", "N.count": "0"}),
        ("class A: x = 1\nclass B(A):\n  @property\n  def y(self): 1 / 0", {"A.x": "1"}),
        ("def f(b): 1 / 0\ndef g(): a = []; f(a)\ng()", {"b, a in g": "[]"}),
    ],
)
def test_the_names_of_one_list_or_object_stand_together(script, source, rows):
    assert values(script(source).steps[-1]) == rows


def test_a_deep_trail_says_how_many_calls_it_leaves_out(script):
    last = script("def f(n, *more):\n    return 1 / n + f(n - 1)\nf(19, 'a')").steps[-1]
    inner = [f"f(n={n}, more=())" for n in (3, 2, 1, 0)]
    assert last.trail == ("f(n=19, more=('a',))", "f(n=18, more=())", 14, *inner)


def test_only_a_bool_is_said_to_be_true(script):
    replay = script("a = [1]\nif not a: pass\nif a: pass\nif a and a == a: pass")
    noted = [(c.source, c.is_bool) for step in replay.steps for c in step.conditions]
    assert noted == [
        ("not a", True),
        ("a", False),
        *[("a", False), ("a == a", True), ("a and a == a", False)],
    ]


def test_a_program_shows_each_print_at_its_line(case):
    replay = case("fare", RIGHT["fare"], 'run_program("70")')
    assert [(step.line, appeared(step)) for step in replay.steps if appeared(step)] == [
        (2, "Ticket\n"),
        (6, "Fare: 0\n"),
        (7, "Thank you\n"),
    ]


def test_try_out_lines_stay_out_of_a_functions_replay(case):
    source = RIGHT["keep_top"] + "print(keep_top([1], int(input())))\nprint('hello')\n"
    replay = case("keep_top", source, "keep_top([], 0)")
    assert ([step.line for step in replay.steps], printed(replay)) == ([1, 2], "")


def test_a_json_exercise_handed_in_as_a_program_gets_its_input_typed(sandbox):
    oracle = oracle_of("consume")
    source = (SAMPLES / "trouble/program-only.py").read_text(encoding="utf-8")
    snippet = parse_snippet(oracle.cases[0][1].snippet.code)
    replay = run_sync(step_through(oracle, source, sandbox.runner(), snippet))
    assert replay.code == ""
    assert printed(replay).startswith("ready")


def test_calls_nest_and_the_caller_goes_on(script):
    replay = script("def double(n):\n    return 2 * n\nx = double(4)\n")
    assert told(replay)[1:] == [
        "Line 3 calls `double`.",
        "`double` is called.",
        "After line 2, `double` returns: 8",
        "Line 3 has run.",
    ]
    assert [step.trail for step in replay.steps] == [(), (), *[("double(n=4)",)] * 2, ()]


def test_a_generator_pauses_and_keeps_its_variables(script):
    replay = script("def g():\n    n = 1\n    yield n\n    yield n + 1\nfor x in g():\n    pass\n")
    inside = [step for step in replay.steps if step.trail]
    assert [step.value for step in inside if "yields" in step.sentence.en] == ["1", "2"]
    assert [changed(step) for step in inside if changed(step)] == [["n"]]
    assert not [step for step in replay.steps if step.tone == "bad"]


@pytest.mark.parametrize(
    ("test", "noted"),
    [
        ("1 < n < 3", [("1 < n < 3", "1 < 5 < 3", False)]),
        ("n < 1 < missing", [("n < 1 < missing", "5 < 1 < missing", False)]),
        ("n > 1 or missing", [("n > 1", "5 > 1", True), ("n > 1 or missing", "", True)]),
        ("not 글", [("not 글", "not '가'", False)]),
        ("'가' != 글 * (m := 2)", [("'가' != 글 * (m := 2)", "'가' != '가가'", True)]),
        ("(n\n  is None)", [("n is None", "5 is None", False)]),
    ],
)
def test_a_condition_shows_only_what_python_evaluated(script, test, noted):
    assert conditions(script(f"n, 글 = 5, '가'\nif {test}:\n    pass\n")) == noted


def test_looking_runs_no_code_of_the_learners_and_uses_up_no_iterator(script):
    replay = script(
        "class Loud:\n"
        "    def __repr__(self): print('repr')\n"
        "    def __getattr__(self, name): print('getattr')\n"
        "    def __bool__(self): print('bool'); return True\n"
        "loud, items = Loud(), iter([1, 2])\n"
        "if loud and next(items) == 1:\n"
        "    print(next(items))\n"
    )
    assert printed(replay) == "bool\n2\n"


@pytest.mark.parametrize(
    ("source", "line", "error", "cause"),
    [
        ("def f(a, i):\n    return a[i]\nf([7], 1)", 2, "IndexError", {"a": "[7]", "i": "1"}),
        ("x = [1 / d for d in (1, 0)]", 1, "ZeroDivisionError", {"d": "0"}),
        ("x = sum(1 / d for d in (1, 0))", 1, "ZeroDivisionError", {"d": "0"}),
        ("for i in range(3000, -1, -1):\n    1 / i", 2, "ZeroDivisionError", {"i": "0"}),
        (
            "def f(d):\n    try:\n        1 / d\n    finally:\n        d = 1\nf(0)",
            3,
            "ZeroDivisionError",
            {"d": "0"},
        ),
        (
            "def f(d):\n    1 / d\ntry:\n    f(0)\nexcept KeyError:\n    pass",
            2,
            "ZeroDivisionError",
            {"d": "0"},
        ),
        ("def f(n):\n    return f(n)\nf(3)", 2, "RecursionError", {"n": "3"}),
    ],
)
def test_a_crash_ends_on_its_line_with_the_values_that_caused_it(
    script, source, line, error, cause
):
    last = script(source).steps[-1]
    assert (last.line, last.value.partition("(")[0], values(last)) == (line, error, cause)


@pytest.mark.parametrize(
    ("source", "loop", "unchanged"),
    [
        ("i, n, t = 0, 3, 1\nwhile i < n:\n    t *= n", 2, "`i`, `n`"),
        ("i = 0\nfor k in range(9):\n    while k == 4 + i:\n        pass", 3, "`i`, `k`"),
        (
            "def f(k):\n    print(k)\ni = 1\nwhile i:\n    for k in range(9):\n        f(k)",
            4,
            "`i`",
        ),
        ("i = 1\nwhile i:\n    try:\n        input()\n    except:\n        pass", 2, "`i`"),
        ("i = 1\nwhile i:\n    try:\n        while i: pass\n    except:\n        pass", 4, "`i`"),
        ("i, a = 0, [0] * 500\nwhile i < 1:\n    a[-1] += 1", 2, "`i`"),
    ],
)
def test_an_endless_loop_names_the_variables_that_never_change(script, source, loop, unchanged):
    replay = script(source)
    assert replay.finding.line == loop
    assert replay.finding.message.en.endswith(f"never change: {unchanged}.")
    assert len(replay.steps) <= 1001


def test_a_long_run_is_not_called_endless_and_shows_its_result(script):
    replay = script("t = 0\nfor i in range(2000):\n    t += i\nprint(t)")
    assert (replay.finding.kind, values(replay.steps[-1])["t"]) == ("long", "1999000")
    assert printed(replay) == "1999000\n"


def test_a_file_that_does_not_compile_is_explained(script, case):
    for replay in (script("x = 1\nif x"), case("keep_top", "x = 1\nif x", "keep_top([], 0)")):
        assert (replay.steps, replay.finding.line) == ((), 2)


@pytest.mark.parametrize("name", ["consume", "audit"])
def test_recording_does_not_change_what_a_correct_solution_returns(sandbox, name):
    oracle = oracle_of(name)
    code = oracle.cases[0][1].snippet.code
    for path in sorted((CORPUS / name / "correct").glob("*.py"))[::3]:
        text = path.read_text(encoding="utf-8")
        if f"def {name}(" not in text:
            continue
        source = f"""{text}
import copy as _copy
_recorded, _plain = {name}, {{"__name__": __name__}}
exec({text!r}, _plain)
def {name}(*args):
    globals()["{name}"] = _recorded
    return _recorded(*_copy.deepcopy(args)) == _plain["{name}"](*args)
"""
        replay = run_sync(step_through(oracle, source, sandbox.runner(), parse_snippet(code)))
        assert replay.steps[-1].value == "True", path.name


LITERALS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(LITERALS)
def test_a_value_reads_as_python_writes_it_or_is_marked_as_cut(value):
    text = shown(value)
    assert text == repr(value) or LEFT_OUT in text


STEP = {"event": "unfinished", "line": 1, "input_line": 1, "call": 1, "path": "a.py"}
STEP |= {"function": "f", "trail": ["f()"], "variables": [[[["x", ""]], "1"]], "busy": [1]}
STEP |= {"conditions": [["x", "1", True, False]], "value": "", "screen": [["printed", "1"]]}


@given(st.sampled_from(list(STEP)), LITERALS)
def test_a_tampered_recording_is_refused_or_safe_to_show(field, value):
    step = STEP | {field: value}
    files = {"a.py": "while x: pass"}
    assert parse_recording(json.dumps({"moments": [STEP], "last": STEP}), files)
    if recording := parse_recording(json.dumps({"moments": [step] * 3, "last": step}), files):
        replay = replay_of(recording, Solution(files["a.py"]))
        assert [step.line for step in replay.steps] == [1] * 4


@pytest.mark.parametrize(
    ("old", "new"), [("(self, amount)", "(amount)"), ("__init__", "_init_")], ids=["self", "init"]
)
def test_a_crash_on_the_inputs_own_line_is_told(case, old, new):
    replay = case("account", RIGHT["account"].replace(old, new), "Account(5).withdraw(1)")
    assert "TypeError" in replay.finding.traceback
