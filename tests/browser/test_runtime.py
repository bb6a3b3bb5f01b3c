"""Learner code in a runner, started from the snapshot and started normally."""

import json
import os
import subprocess
import sys

import pytest
from laptop_scripts import SCRIPTS
from right_programs import programs
from runtime_support import ENDLESS, bundled, grade, printed, script
from static_host import StaticHost

from fencepost.model.protocol import run_sync


@pytest.fixture(scope="module", params=["from the snapshot", "normally"])
def python(request, browser, site_dir):
    with StaticHost(site_dir) as host:
        if request.param == "normally":
            host.faults[".bin"] = 404
        page = browser.new_page(service_workers="block", timezone_id="Asia/Seoul")
        page.goto(host.url)
        yield page
        page.close()
        assert any("normal-worker" in path for path in host.requests) == bool(host.faults)


def test_a_correct_solution_passes(python):
    assert grade(python)["status"] == "passed"


def test_hashes_and_random_numbers_are_those_of_the_commands_sandbox(python):
    source = "import random\nprint(hash('a'), random.random())"
    assert printed(python, source) == "-468864544 0.8444218515250481"


@pytest.mark.parametrize("claim", SCRIPTS)
def test_like_a_laptop(python, claim):
    source, expected = SCRIPTS[claim]
    assert printed(python, source) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="sets the time zone")
@pytest.mark.parametrize("python", ["from the snapshot"], indirect=True)
@pytest.mark.parametrize("seed", range(2))
def test_right_programs_print_the_same_in_cpython_the_sandbox_and_the_page(
    python, sandbox, tmp_path_factory, seed
):
    for source in programs(seed):
        real = subprocess.check_output(
            [sys.executable, "-X", "utf8", "-X", "int_max_str_digits=0", "-c", source],
            cwd=tmp_path_factory.mktemp("program"),
            env=os.environ | {"TZ": "UTC"},
            encoding="utf-8",
        )
        request = json.dumps(["script", source])
        [reply] = run_sync(sandbox.runner().ask([request], fresh=True, each=2, total=2)).texts
        assert json.loads(reply)["printed"] == real
        assert printed(python, source) == real.strip()


def test_nothing_is_left_for_the_next_run(python):
    printed(python, "import json\njson.mark = 1\nopen('note', 'w').close()")
    assert (
        printed(python, "import json, os\nprint(hasattr(json, 'mark'), os.listdir())") == "False []"
    )


def test_the_standard_library_is_importable(python):
    source = """
import datetime, decimal, fractions, hashlib, importlib, sqlite3, statistics, time, unittest
def later():
    return importlib.import_module("textwrap").shorten("a  b", 5)
print(later(), "가".encode("cp949"), statistics.mean([1, 3]), time.time() > 1.7e9)
"""
    assert printed(python, source) == r"a b b'\xb0\xa1' 2 True"


@pytest.mark.parametrize("module", ["js", "pyodide_js", "pyodide.code", "_pyodide_core"])
def test_javascript_is_not_importable(python, module):
    source = f"try:\n    import {module}\nexcept ImportError:\n    print('absent')"
    assert printed(python, source) == "absent"


def test_too_much_memory_is_a_memory_error(python):
    source = "try:\n    bytes(600_000_000)\nexcept MemoryError:\n    print('refused')"
    assert printed(python, source) == "refused"


def test_an_overflow_of_the_browsers_stack_is_not_the_learners_fault_and_the_next_run_works(python):
    source = "import sys\nsys.setrecursionlimit(10**6)\nclass A:\n  def __repr__(s): return repr(s)\nrepr(A())"
    assert script(python, source)["finding"]["kind"] == "unable"
    assert printed(python, "print(1)") == "1"


def test_a_file_is_decoded_from_its_bytes(python):
    text = "작업,시도\n가나다,1\n"
    reply = python.evaluate(
        "(bytes) => fencepostHost.call({ op: 'decode' }, { payload: new Uint8Array(bytes) })",
        list(text.encode("cp949")),
    )
    assert reply == {"result": text}


def test_stop_ends_the_running_call_or_a_waiting_one_and_no_other(python):
    kinds = python.evaluate(
        """async () => {
          const run = (source, stop) => fencepostHost.call({ op: "script", source }, { stop });
          const stop = AbortSignal.timeout(300);
          const calls = [run("while True: pass", stop), run("while True: pass", stop)];
          const replies = await Promise.all([...calls, run("pass")]);
          return replies.map(({ result }) => result.finding?.kind ?? null);
        }"""
    )
    assert kinds == ["stopped", "stopped", None]


def test_a_background_call_gives_way_and_then_finishes_or_is_cancelled(python):
    order = python.evaluate(
        """async () => {
          const order = [];
          const run = (name, source, options) => fencepostHost
            .call({ op: "script", source }, options)
            .then(({ result }) => order.push([name, result.printed.text]), () => order.push([name]));
          const edit = new AbortController();
          // It must outlast any pause between this message and the next.
          const slow = "for _ in range(5_000_000): pass\\nprint(1)";
          const kept = run("kept", slow, { background: true });
          const endless = run("endless", "while True: pass", { background: true, stop: edit.signal });
          await run("first", "print(2)");
          await kept;
          await run("second", "print(3)");
          edit.abort();
          await endless;
          return order;
        }"""
    )
    assert order == [["first", "2\n"], ["kept", "1\n"], ["second", "3\n"], ["endless"]]


def test_a_runaway_is_stopped_and_the_next_submission_works(python):
    assert grade(python, ENDLESS)["status"] == "failed"
    assert grade(python)["status"] == "passed"


def test_a_runners_worker_has_no_way_to_the_network_or_storage(page):
    """Checks the second line of defence, which learner code never reaches, in a bare worker."""
    source = bundled("web/runtime/python/confine.ts")
    left = page.evaluate(
        """(source) => new Promise((resolve) => {
          const check = `const post = postMessage; made.confine();
            const names = ["fetch", "XMLHttpRequest", "WebSocket", "importScripts", "Worker",
              "indexedDB", "caches", "navigator", "postMessage", "eval", "setTimeout"];
            post([names.filter((name) => name in self), typeof (() => {}).constructor]);`;
          const worker = new Worker(URL.createObjectURL(new Blob([source, check])));
          worker.onmessage = ({ data }) => resolve(data);
        })""",
        source,
    )
    assert left == [[], "undefined"]
