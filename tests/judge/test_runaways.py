"""An endless loop costs little, and a slow solution still passes."""

import json
from random import Random

import pytest

from fencepost.feedback.grade import grade
from fencepost.model.protocol import run_sync
from fencepost.runner.requests import Load, Run, as_sent

SUM = "def f(n):\n    return n * (n + 1) // 2"
RIGHT = "return n * (n + 1) // 2"
CASES = "\n\n".join(f">>> f({n})" for n in (3, 0, 1, 2, 5, 8, 13, 90_000))


def graded(oracle, source, sandbox):
    """The report, and the seconds of fuel and number of kills that it took."""
    runner, asks = sandbox.runner(), []

    class Counting:
        async def ask(self, requests, **limits):
            asks.append(await runner.ask(requests, **limits))
            return asks[-1]

    report = run_sync(grade(oracle, source, Counting()))
    return report, sum(bool(replies.halt) for replies in asks)


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while n >= 0:\n        n += 1",
        "i = total = 0\n    while i <= n:\n        total += i + 1\n    return total",
        "seen = []\n    while n >= 0:\n        seen.append(n)\n        print(n)",
        "while True:\n        try:\n            for i in range(3): n = i\n        except:\n            pass",
        "while n != -1:\n        n = n + 2",
        "i = run = 0\n    while i <= n:\n        if n % 2: run += 1\n        else: run = 0\n        print(f'{run} so far')",
        "used, seen, size = {'a': 0}, [], 0\n    while True:\n        used['a'] += n + 1\n        seen.append([size])\n        size = size + len(seen)",
    ],
)
def test_a_loop_that_changes_nothing_is_stopped_without_waiting(exercise, sandbox, body):
    report, kills = graded(exercise(SUM, CASES), f"def f(n):\n    {body}", sandbox)
    assert (report.score, kills) == (0, 0)
    assert report.findings[0].kind in ("time", "output")


def test_any_other_endless_loop_is_tried_on_three_inputs(exercise, sandbox):
    source = "def f(n):\n    total = 0\n    while n != 0:\n        total += 2 * n - 1\n        n -= 1 + 1\n    return total"
    cases = "\n\n".join(f">>> f({n})" for n in range(1, 13))
    report, kills = graded(exercise(SUM, cases, settings="seconds = 0.1"), source, sandbox)
    assert (report.score, kills) == (50, 3)
    assert report.counterexample.code == "f(1)"
    assert "never ends for some values" in report.summary.en


@pytest.mark.parametrize(
    "source",
    [
        "def f(n):\n    total = 0\n    while n:\n        total, n = total + n, n - 1\n    return total",
        "def f(n):\n    i = 0\n    while i < 30_000:\n        i -= -1\n    while i > 0:\n        i += 1\n        i -= 2\n    return n * (n + 1) // 2",
        "def f(n):\n    it, total = iter(range(n + 1)), [0]\n    while True:\n        try: total.append(next(it))\n        except StopIteration: return sum(total)",
        "import random\ndef f(n):\n    while random.random() > 0.00002: pass\n    return n * (n + 1) // 2",
        "def f(n):\n    for _ in range(30_000):\n        done = False\n        while not done: done = True\n    return n * (n + 1) // 2",
        "T = [0]\nfor i in range(1, 150_000): T.append(T[-1] + i)\ndef f(n):\n    return T[n]",
        "T = []\ndef f(n):\n    if not T:\n        for i in range(100_000): T.append(i * (i + 1) // 2)\n    return T[n]",
        f"def f(n):\n    rest = 'x' * 20_000\n    try:\n        while True:\n            first = rest[0]\n            rest = rest[1:]\n    except IndexError: {RIGHT}",
        f"def f(n):\n    i = 0\n    while i != 40_000: i += 2\n    {RIGHT}",
        f"def f(n):\n    i, seen = -30_000, [0]\n    same = seen\n    while seen[0] < 10**12:\n        i += 1\n        same[0] = i * i * i\n    {RIGHT}",
        f"class Full:\n    def append(self, i):\n        if i > 40_000: raise ValueError\ndef f(n):\n    i, box = 0, Full()\n    try:\n        while True:\n            i += 1\n            box.append(i)\n    except ValueError: {RIGHT}",
        f"def f(n):\n    i = 0\n    def done(): return i > 40_000\n    while not done(): i += 1\n    {RIGHT}",
    ],
)  # fmt: skip
def test_a_slow_solution_passes(exercise, judge, source):
    assert judge(source, exercise(SUM, CASES)).score == 100


def test_code_that_is_too_slow_for_one_case_keeps_the_others(exercise, judge):
    reference = "def f(n):\n    a, b = 0, 1\n    for _ in range(n): a, b = b, a + b\n    return a"
    oracle = exercise(
        reference, ">>> f(3)\n\n>>> f(60)\n\n>>> f(23)\n\n>>> f(22)", settings="seconds = 0.2"
    )
    report = judge("def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)", oracle)
    assert [case.state for case in report.cases] == ["passed", "runaway", "passed", "passed"]
    assert "too slow" in report.summary.en and "up to about 23" in report.summary.en


def random_loop(random):
    """It may end by its test, a `break` or an exception, and often only after many rounds."""

    def fill(form):
        names = {key: random.choice("abc") for key in "xyz"}
        return form.format(**names, k=random.choice([0, 1, 2, 3]), far=random.choice([700, 1500]))

    tests = ["True", "{x} < {far}", "{x} != {far}", "{x} != {y}", "{x} >= 0", "len(p) < {far}"]
    statements = [
        *("{x} += {k}", "{x} -= {k}", "{x} = {x} + {k}", "{x} = {y}", "{x} = {y} - {z}"),
        *("p.append({x})", "q.append({x})", "q = p", "q[0] += {x}", "{x} = len(q)", "{x} = p[0]"),
        *("if {x} > {far}: break", "{x} = 1 // ({far} - {y})", "{x} = TABLE[{y}]", "print({x})"),
    ]
    body = "".join(f"\n        {fill(each)}" for each in random.choices(statements, k=3))
    start = "a, b, c, p, q, TABLE = 0, 1, 2, [0], [0], range(900)"
    return f"def f():\n    {start}\n    while {fill(random.choice(tests))}:{body}"


def test_no_loop_that_ends_is_ever_proved_endless(sandbox):
    random, verdicts = Random(1), []
    for source in (random_loop(random) for _ in range(250)):
        requests = [
            Load(source, ["f"], steps=100),
            Run(200, True, ["f()"]),
            Run(4_000, True, ["f()"], watch=None),
        ]
        asked = sandbox.runner().ask([*map(as_sent, requests)], fresh=True, each=5, total=15)
        watched, longer = (json.loads(text)[0].get("runaway") for text in run_sync(asked).texts[1:])
        assert longer or watched != "endless", source
        verdicts.append((watched, longer))
    assert verdicts.count(("endless", "steps")) > 50 and verdicts.count(("steps", None)) > 10
