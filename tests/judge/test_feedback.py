import pytest
from judging import oracle_of, reference, wrapped

from fencepost.feedback.experiments import try_input
from fencepost.feedback.grade import grade
from fencepost.model.protocol import run_sync

RESULT = "reason, accepted, used = right(events, limits)\n"


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("return reason, accepted", "shape", "3 values"),
        ("return used, accepted, reason", "shape", "order"),
        ("yield reason", "shape", "generator"),
        ("return reason, str(accepted), used", "looks-alike", "`str`"),
        ("return reason, float(accepted), used", "looks-alike", "`float`"),
        ("return reason, accepted == 1 or accepted, used", "looks-alike", "`bool`"),
        ("return reason.title(), accepted, used", "looks-alike", "only in capitals"),
        ("return reason, accepted, list(used.values())", "type", "`dict`"),
        ("used['token'] = used.pop('tokens')\nreturn reason, accepted, used", "misspelt-key", "'tokens'"),
        ("return reason, accepted, used | {'total': 1}", "extra-key", "total"),
        ("return reason, accepted, {}", "missing-key", "calls"),
        ("return limits['secs']", "misspelt-key", "`seconds`"),
        ("return {}['calls']", "misspelt-key", "spelt right"),
        ("return events.sort(key=id)", "returned-none", "`sort()`"),
        ("return used.copy", "not-called", "not called"),
        ("pass", "returned-none", "None"),
        ("input()\nreturn reason, accepted, used", "input", "input"),
        ("import threading\nthreading.Thread().start()", "unavailable", "Threads"),
        ("import numpy", "import", "standard library"),
        ("used['calls'] = used\nreturn reason, accepted, used", "shape", "nested"),
        ("import random\nreturn reason, accepted + random.randrange(9999), used", "state", "chance"),
    ],
)  # fmt: skip
def test_a_puzzling_failure_is_explained(judge, body, kind, words):
    report = judge(wrapped(RESULT + body))
    assert (report.status, report.findings[0].kind) == ("failed", kind)
    assert words in report.summary.en
    assert report.summary.ko != report.summary.en


@pytest.mark.parametrize(
    ("source", "kind", "line", "words"),
    [
        ("", "no-function", None, "def consume(events, limits):"),
        ("def consum(a, b): pass", "misnamed", None, "consum"),
        ("x = （1)", "syntax", 1, "Type `(`"),
        ("def consume(a, b)\n    pass", "syntax", 1, "colon is missing"),
        ("\n\nundefined", "exception", 3, "`undefined`"),
        ("import numpy\nconsume = numpy.sum", "import", 1, "standard library"),
        ("x = 1\0", "syntax", None, "null"),
        ("while True: pass", "time", 1, "too long"),
    ],
)
def test_a_file_that_does_not_load_is_an_error(judge, source, kind, line, words):
    report = judge(source)
    assert (report.status, report.findings[0].kind, report.line) == ("error", kind, line)
    assert words in report.summary.en
    assert {case.state for case in report.cases} == {"not_run"}


@pytest.mark.parametrize(
    "ending",
    [
        "import json, sys\nprint(line(consume(**json.load(sys.stdin.buffer))))\nsys.exit()",
        "import json\nprint(line(consume(**json.load(open(0)))))\nexit(0)",
        "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsys.stdout.close()",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('가' * 9000)",
        "assert consume([], {}) == 'a wrong self-check'",
        "input()\ninput('Press Enter')",
        "import os\nos.system('pause')",
        "import json\nprint(consume(**json.load(open('case.json'))))",
        "from ctypes import sizeof\nimport ssl",
        "import time\ntime.sleep(0.5)",
        "import numpy",
        "1 / 0",
        "print(consume(events, limits))",
        "consume = consume([], {})",
        "while True:\n    try:\n        int(input())\n        break\n    except:\n        pass",
    ],
)
def test_what_learners_put_below_the_function_does_no_harm(judge, ending):
    assert judge(reference() + ending).status == "passed"


def test_a_driver_that_trips_over_the_function_still_gets_it_graded(judge):
    report = judge("def consume(events, limits):\n    return limits['call']\nconsume([], {})")
    assert (report.status, report.findings[0].kind, report.line) == ("failed", "misspelt-key", 2)


def test_a_wrong_program_is_named_by_its_line(judge):
    solver = reference("consume", ("def consume", "def solve"), ("streak == 3", "streak == 2"))
    report = judge(
        solver + "import json\nprint('debug')\nprint(line(solve(**json.loads(input()))))"
    )
    assert report.mistake == "streak-too-early"
    assert report.counterexample.actual.startswith("repeat 2 ")


def test_a_traceback_holds_the_learners_frames_alone(judge):
    source = "import json\ndef helper():\n    json.loads('{')\ndef consume(e, l):\n    helper()"
    lines = judge(source).findings[0].traceback.splitlines()
    assert lines[:-1] == [
        "line 5, in consume",
        "    helper()",
        "line 3, in helper",
        "    json.loads('{')",
    ]


def test_only_the_differing_part_is_marked(judge):
    report = judge(wrapped(RESULT + "print('hello')\nreturn [reason, accepted + 6, used]"))
    _, expected, actual, printed = report.cases[0].comparison.parts[0].entries
    assert [span.text for span in actual.spans if span.differs] == ["7"]
    assert [span.text for span in expected.spans if span.differs] == ["1"]
    assert printed.spans[0].text == "hello"
    assert all(case.comparison is None for case in report.cases if case.tier == "hidden")


def test_a_subclass_of_the_contracts_exception_is_accepted(judge):
    source = reference("audit", ("raise ValueError(problem)", "raise UnicodeError"))
    assert judge(source, "audit").status == "passed"


def test_another_exception_is_not(judge):
    report = judge(reference("audit", ("raise ValueError(problem)", "raise KeyError(1)")), "audit")
    assert (report.findings[0].kind, report.mistake) == ("exception-type", None)


def test_recursion_that_fits_every_case_is_not_blamed_for_large_data(judge, sandbox):
    source = wrapped("if events:\n    consume(events[1:], limits)\nreturn right(events, limits)")
    event = {"calls": 0, "tokens": 0, "seconds": 0, "failure": ""}
    args = {"events": [event] * 2000, "limits": {"calls": 0, "tokens": 0, "seconds": 0}}
    oracle = oracle_of("consume")
    probe = oracle.probe(oracle.exercise.call(args))
    tried = run_sync(try_input(oracle, source, sandbox.runner(), probe))
    assert (judge(source).status, tried.finding.kind) == ("passed", "large-input")


def test_swapped_parameters_are_named_beside_the_call_that_was_made(judge):
    report = judge(
        wrapped("return right(events, limits)").replace(
            "def consume(events, limits):\n    return", "def consume(limits, events):\n    return"
        )
    )
    assert report.findings[0].kind == "swapped"
    assert "=" not in report.counterexample.call


@pytest.mark.parametrize(
    ("name", "patch"),
    [
        ("consume", ("streak += 1", "streak += {}[failure]")),
        ("audit", ("number < 1", "number <= 1")),
    ],
)
def test_a_slip_that_is_no_known_mistake_gets_no_lesson_link(judge, name, patch):
    report = judge(reference(name, patch), name)
    assert (report.status, report.advice) == ("failed", None)


def test_the_summary_is_about_the_counterexample(judge):
    body = "if not tasks:\n    raise KeyError\nif 'pass' in text:\n    return {}, {}\nreturn right(tasks, text)"
    report = judge(wrapped(body, "audit"), "audit")
    assert "refused" not in report.summary.en
    assert report.line is None


def test_a_deliberate_exception_of_another_type_is_not_told_to_check_the_value(judge):
    report = judge(reference("audit", ("raise ValueError(problem)", "raise Exception(1)")), "audit")
    assert "Raise `ValueError` here" in report.summary.en


def test_endless_recursion_is_the_headline(exercise, judge):
    report = judge("def f(): return f()", exercise("def f(): return 1", ">>> f()"))
    assert report.findings[0].kind == "recursion"
    assert "base case" in report.summary.en


def test_os_exit_is_an_exit(judge):
    assert judge(wrapped("import os\nos._exit(0)")).findings[0].kind == "exit"


def test_no_value_is_expected_of_a_line_that_has_only_to_run(exercise, judge):
    right = "def f(n):\n    return n\n"
    oracle = exercise(right, ">>> x = f(1)\n>>> x")
    assert judge(right.replace("return n", "1 / 0"), oracle).counterexample.expected == "—"


def test_a_key_error_has_its_key_in_single_quotes(exercise, judge):
    report = judge("def f(k):\n    return {}[k]", exercise("def f(k): return 1", ">>> f('a')"))
    assert report.counterexample.actual.count("'") == 2
    assert '"' not in report.counterexample.actual


def test_an_error_in_another_module_names_that_file(exercise, sandbox):
    oracle = exercise("def f(n): return n", ">>> f(1)")
    files = {
        "main.py": "from tools import g\ndef f(n): return g(n)",
        "tools.py": "def g(n):\n  n[0]",
    }
    report = run_sync(grade(oracle, files, sandbox.runner()))
    assert (report.file, report.line) == ("tools.py", 2)
    assert report.summary.en.startswith("tools.py, line 2: `[...]` follows a whole number")
    assert "tools.py, line 2, in g\n    n[0]" in report.findings[0].traceback


def test_a_function_whose_definition_failed_is_not_called_missing(exercise, judge):
    right = "def f(n): return n\ndef g(n): return n"
    report = judge(right.replace("g(n)", "g(n=strat)"), exercise(right, ">>> f(1)\n\n>>> g(1)"))
    assert (report.line, len(report.findings)) == (2, 1)
    assert "`strat`" in report.summary.en
