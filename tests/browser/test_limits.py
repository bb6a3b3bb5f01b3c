"""A call's limit counts its work, so a busy, frozen or slow machine gives the same verdict."""

import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from runtime_support import (
    CORRECT,
    begin,
    build,
    bundled,
    grade,
    make_course,
    outcome,
    script,
    write_case,
)
from static_host import StaticHost
from support import wait_until

LIMIT = 0.25
SECONDS_PER_CALL = 6 * LIMIT
"""On the clock, at the least."""
SLOW_CASE = 987_654
# It keeps busy for that long on the clock, however fast or busy the machine is.
WORK_FOR = """
import time
def work_for(seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        for _ in range(10_000): pass
"""


def with_one_slow_call(work):
    return f"""{CORRECT}{WORK_FOR}
solve = consume
def consume(events, limits):
    if limits["calls"] == {SLOW_CASE}:
        {work}
    return solve(events, limits)
"""


@pytest.fixture(scope="module")
def python(browser, tmp_path_factory):
    """The page at rest, with the library fetched."""
    course = tmp_path_factory.mktemp("limits")
    exercise = make_course(course)
    write_case(exercise, "hidden", SLOW_CASE)
    settings = exercise / "exercise.toml"
    settings.write_bytes(f"seconds = {LIMIT}\n".encode() + settings.read_bytes())
    site = build(course / "site", "--course", course)
    with StaticHost(site) as host, browser.new_page() as page:
        page.goto(host.url)
        script(page, "import statistics")
        page.wait_for_selector("[data-offline=ready]", state="attached")
        yield page


@pytest.fixture
def renderers(browser, python):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    with_ids = (process["id"] for process in processes if process["type"] == "renderer")
    return [psutil.Process(id) for id in with_ids if psutil.pid_exists(id)]


def each(processes, action):
    results = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            results.append(action(process))
    return results


@contextmanager
def sharing_one_core(renderers, rivals):
    cores = psutil.Process().cpu_affinity()

    def pin(allowed):
        threads = (thread.id for own in each(renderers, psutil.Process.threads) for thread in own)
        each(threads, lambda id: psutil.Process(id).cpu_affinity(allowed))

    with ExitStack() as stack:
        for _ in range(rivals):
            command = [sys.executable, "-c", "while True: pass"]
            rival = stack.enter_context(psutil.Popen(command, start_new_session=True))
            stack.callback(rival.kill)
            rival.cpu_affinity(cores[-1:])
        stack.callback(pin, cores)
        pin(cores[-1:])
        yield


@pytest.mark.skipif(sys.platform != "linux", reason="pins threads to a core")
def test_a_slow_solution_with_large_imports_passes_on_a_busy_machine(python, renderers):
    source = "import doctest, sqlite3\n" + with_one_slow_call(f"work_for({2 * SECONDS_PER_CALL})")
    with sharing_one_core(renderers, rivals=4):
        assert grade(python, source)["status"] == "passed"


def test_an_import_from_the_library_is_not_counted(python):
    # `this` calls `chr` 52 times, which here makes it take twice the limit.
    slow_import = """import builtins
        def slow_chr(code):
            work_for(0.06)
            return "%c" % code
        builtins.chr = slow_chr; import this"""
    assert grade(python, with_one_slow_call(slow_import))["status"] == "passed"


def test_an_endless_loop_inside_c_is_stopped(python):
    assert grade(python, with_one_slow_call("sum(range(10**15))"))["status"] == "failed"
    assert grade(python)["status"] == "passed"


def test_a_blocked_page_does_not_turn_finished_calls_into_timeouts(python):
    begin(python, op="grade", exercise="consume", source=CORRECT)
    python.evaluate("() => { const end = Date.now() + 2500; while (Date.now() < end); }")
    assert outcome(python)["status"] == "passed"


def test_a_frozen_tab_does_not_turn_a_call_into_a_timeout(python, renderers):
    def worked():
        return sum(each(renderers, lambda renderer: renderer.cpu_times().user))

    before = worked()
    # Few rounds, and dear ones: by its count, the call stays within the limit on a slow machine too.
    source = with_one_slow_call("for _ in range(5_000_000): [_] * 30")
    begin(python, op="grade", exercise="consume", source=source)
    wait_until(lambda: worked() > before + 0.3)
    each(renderers, psutil.Process.suspend)
    time.sleep(4 * SECONDS_PER_CALL)  # the freeze itself, longer than any share of it that counts
    each(renderers, psutil.Process.resume)
    assert outcome(python)["status"] == "passed"


@pytest.mark.parametrize(
    ("checks", "ms_each", "pause_ms", "importing", "seconds"),
    [
        pytest.param(700_000, 0.003, 0, False, 0.35, id="the usual machine"),
        pytest.param(700_000, 0.015, 0, False, 1.0, id="a slow machine"),
        pytest.param(700_000, 0.001, 0, False, 0.113, id="a fast machine"),
        pytest.param(700_000, 0.003, 40, False, 0.35, id="a busy machine"),
        pytest.param(5_000, 3, 0, False, 1.0, id="work inside C"),
        pytest.param(100_000, 0.01, 0, True, 0, id="an import"),
    ],
)
def test_the_meter_reads(python, meter_script, checks, ms_each, pause_ms, importing, seconds):
    reading = python.evaluate(
        """([script, checks, msEach, pauseMs, importing]) => {
          let now = 0;
          const { WorkMeter } = new Function("performance", `${script}; return made`)({
            now: () => Math.floor(now), // the coarsest clock that a browser has
          });
          const meter = new WorkMeter(() => importing, () => {});
          meter.start();
          for (let count = 1; count <= checks; count++) {
            now += msEach + (count % 3001 ? 0 : pauseMs);
            meter.check();
          }
          return meter.seconds;
        }""",
        [meter_script, checks, ms_each, pause_ms, importing],
    )
    assert reading == pytest.approx(seconds, rel=0.03)


@pytest.fixture(scope="module")
def meter_script():
    return bundled("web/runtime/python/work-meter.ts")
