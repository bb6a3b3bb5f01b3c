"""Downloads that are late, refused, damaged or silent."""

import threading
import time

import pytest
from browser.practice import practising
from playwright.sync_api import expect
from runtime_support import (
    CORRECT,
    ENDLESS,
    begin,
    build,
    grade,
    make_course,
    outcome,
    printed,
    wait_for_phase,
)
from static_host import StaticHost
from support import SAMPLES, fencepost, wait_until

# The import comes after other calls have finished, and depends on what they left behind.
LATE_IMPORT = f"""{CORRECT}
solve, calls = consume, []
def consume(events, limits):
    calls.append(1)
    if len(calls) == 9:
        __import__("statis" + "tics")
    return solve(events, limits)
"""


def hold(host, part):
    host.faults[part] = threading.Event()
    return host.faults[part]


def test_no_common_import_and_no_sample_submission_waits_for_the_library(page, host):
    host.faults[".zip"] = 503
    page.goto(host.url)
    names = "collections, csv, dataclasses, enum, functools, io, itertools, json, re, typing"
    source = f"import {names}\n@dataclasses.dataclass\nclass A:\n  x: int\nprint(A(1))"
    assert printed(page, source) == "A(x=1)"
    for exercise in ("consume", "audit"):
        samples = sorted(SAMPLES.glob(f"submissions/{exercise}/*/*.py"))
        slips = ("def Consume(): pass", "x = “a”", "if x:\ny", f"def {exercise}(*_): return y")
        for source in (*(path.read_text(encoding="utf-8") for path in samples), *slips):
            begin(page, op="grade", exercise=exercise, source=source)
            assert "status" in outcome(page), source


def test_no_verdict_on_a_new_exercise_waits_for_the_library(page, tmp_path):
    (tmp_path / "course.toml").write_text("format = 1\n")
    (tmp_path / "exercises").mkdir()
    kinds = {"a_function": "function", "a_class": "class", "a_program": "program"}
    for name, kind in kinds.items():
        assert fencepost("new", name, "--kind", kind, "--course", tmp_path).returncode == 0
    with StaticHost(build(tmp_path / "site", "--course", tmp_path)) as host:
        host.faults["library-"] = 503
        page.goto(host.url)
        for name in kinds:
            for file, status in (("reference.py", "passed"), ("starter.py", "failed")):
                source = (tmp_path / "exercises" / name / file).read_text(encoding="utf-8")
                begin(page, op="grade", exercise=name, source=source)
                assert outcome(page).get("status") == status, (name, outcome(page))


def test_waiting_for_the_library_is_off_the_clock(page, host):
    library = hold(host, ".zip")
    page.goto(host.url)
    wait_for_phase(page, "ready")
    begin(page, op="grade", exercise="consume", source=LATE_IMPORT)
    wait_until(lambda: any(".zip" in path for path in host.requests))
    time.sleep(4)  # the wait itself: a silent call reaches its limit in three seconds
    library.set()
    assert outcome(page)["status"] == "passed"


def test_a_failed_library_is_a_fault_even_to_code_that_catches_everything(page, host):
    host.faults[".zip"] = 503
    page.goto(host.url)
    source = f"try:\n    import statistics\nexcept BaseException:\n    pass\n{CORRECT}"
    assert "503" in grade(page, source)["fault"]
    host.faults.clear()
    assert grade(page, source)["status"] == "passed"


def test_stop_ends_a_wait_for_the_library(page, host):
    hold(host, ".zip")
    wasm = hold(host, ".wasm")
    page.goto(host.url)
    begin(page, op="script", source="import statistics")
    wasm.set()  # Python is never idle, so only this call can ask for the library
    wait_until(lambda: any(".zip" in path for path in host.requests))
    page.evaluate("stopper.abort()")
    assert outcome(page)["finding"]["kind"] == "stopped"


def test_stop_before_python_is_ready_runs_nothing(page, host):
    wasm = hold(host, ".wasm")
    page.goto(host.url)
    begin(page, op="grade", exercise="consume", source=ENDLESS)
    page.evaluate("stopper.abort()")
    wasm.set()
    assert {case["state"] for case in outcome(page)["cases"]} == {"not_run"}
    assert grade(page)["status"] == "passed"


@pytest.mark.parametrize(
    ("part", "fault"), [(".wasm", 503), (".wasm", b"<h1>Log in</h1>"), ("-worker-", "drop")]
)
def test_a_failed_load_rejects_calls_and_retry_mends_it(page, host, part, fault):
    host.faults[part] = fault
    page.goto(host.url)
    assert "fault" in grade(page)
    wait_for_phase(page, "failed")
    host.faults.clear()
    page.evaluate("fencepostHost.retry()")
    assert grade(page)["status"] == "passed"


def test_a_stalled_load_fails(page, host):
    hold(host, ".wasm")
    page.goto(host.url)
    assert "stalled" in grade(page)["fault"]


def test_an_exercise_may_import_from_the_library(page, tmp_path):
    reference = make_course(tmp_path) / "reference.py"
    reference.write_bytes(reference.read_bytes() + b"\nimport statistics\n")
    with StaticHost(build(tmp_path / "site", "--course", tmp_path)) as host:
        page.goto(host.url)
        assert grade(page)["status"] == "passed"


def test_the_page_says_so_when_its_own_script_does_not_load(page, host):
    host.faults["/main-"] = 503
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    host.faults.clear()
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_test_id("editor")).to_be_visible()


def test_stop_acts_at_once_while_python_loads(browser, host):
    hold(host, ".wasm")
    with practising(browser, host.url) as practice:
        practice.submit()
        practice.button("Stop").click()
        expect(practice.verdict).to_have_text("Stopped")
