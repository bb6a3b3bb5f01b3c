"""The sandbox as the judge sees it."""

import gc
import json
import os
import sys
from pathlib import Path

import pytest
import wasmtime
from hypothesis import given, settings
from hypothesis import strategies as st

from fencepost.model.protocol import run_sync
from fencepost.runner.requests import Load, Run, as_sent, pack
from fencepost.sandbox import machine, thread
from fencepost.sandbox.host import BATCH_FUEL

COUNTER = """
calls = 0
def f(work):
    global calls
    calls += 1
    while work < 0: pass
    for _ in range(work): pass
    return calls
"""
ENDLESS = -1


def load(source):
    return as_sent(Load(source, ["f"]))


def call(*arguments):
    return as_sent(Run(0, False, ["f(*_arguments)"], False, arguments=pack(arguments)))


def ask(runner, *requests, fresh=True, each=0.05, total=8.0):
    return run_sync(runner.ask(requests, fresh=fresh, each=each, total=total))


def values(replies):
    return [reply[0]["value"] for reply in map(json.loads, replies.texts) if type(reply) is list]


def run(sandbox, script, **limits):
    return ask(sandbox.runner(), json.dumps(["script", script]), **limits)


def printed(sandbox, script):
    reply = json.loads(run(sandbox, script).texts[0])
    assert "raised" not in reply
    return reply["printed"].strip().rpartition("\n")[2]


@pytest.fixture(scope="module")
def loops_per_second(sandbox):
    return int(100_000 / ask(sandbox.runner(), load(COUNTER), call(100_000)).seconds)


def test_an_interpreter_lasts_until_a_fresh_one_is_asked_for(sandbox):
    runner = sandbox.runner()
    assert values(ask(runner, load(COUNTER), call(0), call(0))) == [1, 2]
    assert values(ask(runner, call(0), fresh=False)) == [3]
    assert '"raised"' in ask(runner, call(0)).texts[0]


def test_no_requests_get_no_replies(sandbox):
    replies = ask(sandbox.runner())
    assert (list(replies.texts), replies.halt) == ([], None)


def test_replies_before_an_endless_loop_are_kept_with_the_state_they_had(sandbox):
    runner = sandbox.runner()
    ask(runner, load(COUNTER), call(0))
    replies = ask(runner, call(0), call(0), call(ENDLESS), call(0), fresh=False)
    assert (values(replies), replies.halt) == ([2, 3], "time")
    assert values(ask(runner, load(COUNTER), call(0))) == [1]


def test_each_request_has_a_limit_of_its_own(sandbox, loops_per_second):
    replies = ask(sandbox.runner(), load(COUNTER), *[call(loops_per_second // 30)] * 3)
    assert (values(replies), replies.halt) == ([1, 2, 3], None)
    assert replies.seconds > BATCH_FUEL / machine.FUEL_PER_SECOND


def test_a_request_cannot_borrow_the_time_of_the_others(sandbox, loops_per_second):
    requests = [call(0), call(loops_per_second // 50), call(0)]
    replies = ask(sandbox.runner(), load(COUNTER), *requests, each=0.01)
    assert (values(replies), replies.halt) == ([1], "time")


def test_the_total_ends_a_batch_of_slow_requests(sandbox, loops_per_second):
    replies = ask(
        sandbox.runner(), load(COUNTER), *[call(loops_per_second // 100)] * 9, total=0.025
    )
    assert (values(replies), replies.halt) == ([1, 2], "budget")


def test_no_budget_runs_nothing(sandbox):
    replies = ask(sandbox.runner(), load(COUNTER), total=0)
    assert (list(replies.texts), replies.halt) == ([], "budget")


@settings(max_examples=20)
@given(st.lists(st.lists(st.sampled_from([0, 10, 5000]), max_size=8), max_size=4))
def test_every_call_runs_once_however_it_is_batched(sandbox, loops_per_second, batches):
    runner, each = sandbox.runner(), 12_000 / loops_per_second
    ask(runner, load(COUNTER))
    counts = [
        count
        for batch in batches
        for count in values(ask(runner, *map(call, batch), fresh=False, each=each))
    ]
    assert counts == list(range(1, sum(map(len, batches)) + 1))


def test_clocks_randomness_and_fuel_repeat_whatever_ran_between(sandbox):
    script = (
        "import datetime, os, random, time, uuid\n"
        "print(time.time(), time.perf_counter(), datetime.datetime.now(), os.urandom(4),"
        " uuid.uuid4(), random.Random().random(), id(object()))"
    )
    first = run(sandbox, script)
    run(sandbox, script + "\nwhile True: os.urandom(9)", each=0.01)
    assert "printed" in json.loads(first.texts[0])
    assert run(sandbox, script) == first


def test_hashes_and_random_are_seeded_as_in_the_browser(sandbox):
    script = "import random; print(hash('a'), random.random())"
    assert printed(sandbox, script) == "-468864544 0.8444218515250481"


def test_a_learner_can_still_seed_random(sandbox):
    script = "import random; random.seed(1); print(random.random())"
    assert printed(sandbox, script) == "0.13436424411240122"


def test_the_standard_library_is_there_with_its_lazy_parts(sandbox):
    script = """
import collections.abc, concurrent.futures, csv, dataclasses, datetime, decimal, doctest, enum
import fractions, json.decoder, logging, os.path, re, statistics, typing, unicodedata
import unittest.mock, urllib.parse, xml.etree.ElementTree
from concurrent.futures import ThreadPoolExecutor
@dataclasses.dataclass(order=True)
class Row:
    n: int
print("가".encode("cp949"), b"\\xef\\xbb\\xbfa".decode("utf-8-sig"), "\\N{BULLET}",
      datetime.datetime.strptime("2020", "%Y").year, Row(1), collections.Counter("aa").most_common(1))
"""
    assert printed(sandbox, script) == "b'\\xb0\\xa1' a • 2020 Row(n=1) [('a', 2)]"


@pytest.mark.parametrize(
    "step", ["sum(functools.cache(f)(m) for m in [n - 1])", "int(repr(Shown(n - 1)))"]
)
def test_recursion_through_c_goes_2000_deep_and_ends_in_a_recursion_error(sandbox, step):
    script = f"""
import functools, sys
sys.setrecursionlimit(10**6)
class Shown(int):
    def __repr__(self): return str(f(int(self)))
def f(n): return n and 1 + {step}
try: f(10**5)
except RecursionError: print(f(2000))
"""
    assert printed(sandbox, script) == "2000"


def test_a_limit_is_in_plain_cpythons_seconds(sandbox):
    """Fuel is the same on every machine. CPython took 0.1 s for this where the scale was set."""
    script = "def f(): return [n for n in range(2, 7000) if not g(n)]\n"
    script += "def g(n):\n  for d in range(2, n):\n    if n % d == 0: return d\nf()"
    assert run(sandbox, script, each=0.1).halt is None


@pytest.mark.parametrize(
    ("script", "halt"),
    [
        ("import select; select.select([], [], [], 1000)", "time"),
        ("import sys; del sys.modules['time']; import time; time.sleep(1000)", "time"),
        ("import time\nwhile True: time.time()", "time"),
        ("import os; os.urandom(10**8)", "time"),
        ("a = bytearray(10**7)\nwhile True: bytes(a)", "time"),
        ("import re; re.match('(a*)*b', 'a' * 99)", "time"),
        ("import queue; queue.Queue().get()", "crash"),
        ("import os; os.abort()", "crash"),
    ],
)
def test_code_that_blocks_or_dies_halts_and_the_sandbox_lives(sandbox, script, halt):
    assert run(sandbox, script, each=0.015).halt == halt
    assert printed(sandbox, "print(1)") == "1"


def test_memory_is_capped(sandbox):
    replies = run(sandbox, f"bytearray({machine.MEMORY_BYTES})")
    assert json.loads(replies.texts[0]) == {"runaway": "memory"}


def test_memory_too_full_for_a_reply_is_still_called_memory(sandbox):
    script = """
import sys
sys.kept = []
try:
    while True: sys.kept.append(bytearray(100_000))
except MemoryError:
    while True: sys.kept = [sys.kept]
"""
    replies = run(sandbox, script)
    assert replies.halt == "memory" or json.loads(replies.texts[0]) == {"runaway": "memory"}


def test_the_backstop_ends_a_call_with_fuel_to_spare(sandbox, monkeypatch):
    monkeypatch.setattr(thread, "SLOWDOWN", 0)
    monkeypatch.setattr(thread, "GRACE_SECONDS", 0.3)
    source = "import os\ndef f(forever):\n    while forever: os.write(1, b'')\n    return 1"
    replies = ask(sandbox.runner(), load(source), call(False), call(True), each=1e6, total=1e7)
    assert (values(replies), replies.halt) == ([1], "time")


@pytest.mark.parametrize("reply", ["''", "'{}\\n{}'", "'가'", "'\\ud800'", "'1' * 10**6", "None"])
def test_a_tampered_reply_is_a_crash(sandbox, reply):
    source = f"import app\ndef f():\n    app.handle = lambda request: {reply}\n    return 1"
    runner = sandbox.runner()
    assert values(ask(runner, load(source), call())) == [1]
    replies = ask(runner, call(), call(), fresh=False)
    assert (list(replies.texts), replies.halt) == ([], "crash")


def test_the_guest_holds_the_runner_and_nothing_else_of_ours(sandbox):
    script = """
import os, sys
own = {n.split(".")[0] for n in sys.modules} - sys.stdlib_module_names
print([n for n in own if n.startswith(("fencepost", "judge", "exercise"))], "runner" in own, dict(os.environ))
"""
    assert printed(sandbox, script) == "[] True {'HOME': '/home/learner'}"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_instances_leave_nothing_behind(sandbox):
    def footprint(instances):
        for _ in range(instances):
            run(sandbox, "import time; print(time.time())")
            run(sandbox, "import os; os.abort()")
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGESIZE"), len(list(Path("/proc/self/fd").iterdir()))

    (memory, files), (memory_after, files_after) = footprint(20), footprint(200)
    assert memory_after - memory < 4_000_000
    assert files_after <= files


@pytest.mark.parametrize("script", ["import os; os.abort()", "import os; os.urandom(10**8)"])
def test_memory_is_freed_without_waiting_for_a_collection(sandbox, script):
    def stores():
        return sum(type(item) is wasmtime.Store for item in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before, runner = stores(), sandbox.runner()
        assert ask(runner, json.dumps(["script", script])).halt
        ask(runner, load(COUNTER))
        del runner
        assert stores() == before
    finally:
        gc.enable()
