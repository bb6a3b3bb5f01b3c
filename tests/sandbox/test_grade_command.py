"""Exit statuses, the progress bar, Ctrl-C and faults of the grader."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import COMMAND, EXERCISES, SAMPLES, contents, fencepost, read_json

from fencepost.exercise.homework import find_homework
from fencepost.grading import pool, worker
from fencepost.model.protocol import RunnerFault
from fencepost.model.solution import Solution
from fencepost.sandbox.machine import Machine
from fencepost.submissions.model import Learner, Submission, Work

CORRECT = (EXERCISES / "consume/reference.py").read_text(encoding="utf-8")
ENDLESS = "def consume(events, limits):\n    while True: pass\n"
PASSING = SAMPLES / "trouble/guarded-main.py"
FAILING = SAMPLES / "trouble/exits.py"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def children(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for path in lists for pid in path.read_text().split()]


@pytest.fixture
def on_terminal(sandbox, tmp_path):
    """Start grading, with standard error on a terminal, and read it until `until` shows."""
    import pty

    reader, writer = pty.openpty()
    started = []

    def start(sources, until, *options):
        (folder := tmp_path / "class").mkdir()
        for n, source in enumerate(sources):
            (folder / f"{n}.py").write_text(f"{source}\n# {n}", encoding="utf-8")
        out = ("--format", "json", "--out", tmp_path / "report.json")
        process = subprocess.Popen(
            [COMMAND, "grade", "consume", folder, *out, *options],
            stderr=writer,
            env=os.environ | {"TERM": "xterm"},
            start_new_session=True,
        )
        started.append(process)
        os.close(writer)
        shown = b""
        while until.encode() not in shown:
            shown += os.read(reader, 4096)
        return process

    def finish():
        shown = b""
        try:
            while chunk := os.read(reader, 4096):
                shown += chunk
        except OSError:  # the terminal has closed
            pass
        return started[0].wait(), shown.decode(), read_json(tmp_path / "report.json")["results"]

    yield start, finish
    for process in started:
        process.kill()
    os.close(reader)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["consume", PASSING], 0),
        (["consume", PASSING, FAILING], 1),
        (["consume", SAMPLES / "trouble/misnamed.py"], 1),
        (["consume", "no-such-file.py"], 2),
        (["no-such-exercise", PASSING], 2),
        (["consume", PASSING, "--jobs", 0], 2),
        (["consume", PASSING, "--search", -1], 2),
        (["consume", PASSING, "--format", "pdf"], 2),
        (["consume", PASSING, "--out", SAMPLES], 2),
        (["consume", PASSING, "--out", PASSING / "report.csv"], 2),
    ],
)
def test_the_exit_status_says_what_happened(sandbox, arguments, status):
    result = fencepost("grade", *arguments)
    assert result.returncode == status
    assert bool(result.stdout) == ("· layout: " in result.stderr) == (status != 2)
    assert "Traceback" not in result.stderr


def test_a_submissions_files_reach_neither_the_host_nor_the_next_submission(sandbox, tmp_path):
    (folder := tmp_path / "class").mkdir()
    (host_file := tmp_path / "answers.txt").write_text("kept")
    checks_then_litters = f"""
import contextlib, os
def is_alone():
    alone = not (os.listdir() or os.listdir("/tmp") or os.path.exists({str(host_file)!r}))
    for path in {str(host_file)!r}, "/tmp/note", "note":
        with contextlib.suppress(OSError):
            open(path, "w").write("mine")
    with contextlib.suppress(OSError):
        os.truncate("note", 1 << 30)
    return alone and os.path.getsize("note") == 4
if not is_alone():
    consume = None
"""
    for name in "ab":
        (folder / f"{name}.py").write_text(f"{CORRECT}{checks_then_litters}# {name}", "utf-8")
    before = contents(tmp_path)
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path)}}
    graded = fencepost("grade", "consume", folder, "--jobs", 1, "--format", "csv", **options)
    assert graded.stdout.count(",passed,") == 2
    assert contents(tmp_path) == before


def test_a_plain_run_imports_no_other_command_format_or_reader(sandbox):
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    program = f"{listing}\nfrom fencepost.cli.main import main; main()"
    command = [sys.executable, "-c", program, "grade", "consume", PASSING, "--format=csv"]
    imported = set(subprocess.run(command, capture_output=True, text=True).stderr.split())
    unused = ("cli.new", "roster", "reports.html", "reports.postings", "submissions.zips")
    assert "fencepost.reports.csv" in imported
    assert imported.isdisjoint(["rich", "jinja2", *(f"fencepost.{name}" for name in unused)])


def test_a_report_never_replaces_a_submission(tmp_path):
    path = Path(shutil.copy(PASSING, tmp_path))
    assert fencepost("grade", "consume", tmp_path, "--out", path).returncode == 2
    assert path.read_bytes() == PASSING.read_bytes()


def test_search_and_reveal_reach_the_judge():
    def row(*options):
        result = fencepost("grade", "consume", PASSING, "--format", "json", *options)
        return json.loads(result.stdout)["results"][0]

    def shown(report):
        return {case["tier"] for case in report["cases"] if case["comparison"]}

    plain, revealed = row("--search", 0), row("--search", 7, "--reveal")
    assert (plain["searched"], shown(plain)) == (0, {"example"})
    assert (revealed["searched"], shown(revealed)) == (7, {"example", "hidden"})


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "course"
    shutil.copytree(EXERCISES / "consume", folder / "exercises/consume")
    (folder / "course.toml").write_text("format = 1\n")
    return folder


def test_a_broken_exercise_stops_the_run_with_no_grades(course, tmp_path):
    (course / "exercises/consume/reference.py").write_text("def consume(events, limits): 1 / 0")
    out = tmp_path / "report.csv"
    result = fencepost("grade", "consume", PASSING, FAILING, "--course", course, "--out", out)
    assert (result.returncode, out.exists()) == (2, False)
    assert "reference.py" in result.stderr or "mistakes.toml" in result.stderr


def test_an_exercise_that_prints_does_not_spoil_the_report(course):
    (course / "exercises/consume/reference.py").write_text(f"{CORRECT}\nprint('debugging')\n")
    result = fencepost("grade", "consume", PASSING, FAILING, "--course", course, "--format", "json")
    assert [row["status"] for row in json.loads(result.stdout)["results"]] == ["passed", "failed"]


@on_linux
def test_ctrl_c_ends_the_workers_and_keeps_what_has_finished(on_terminal):
    start, finish = on_terminal
    process = start([CORRECT] * 2 + [ENDLESS] * 6, "2/8", "--jobs", "2")
    workers = children(process)
    os.killpg(process.pid, signal.SIGINT)
    status, shown, rows = finish()
    assert status == 130
    assert "Not graded: 6 of 8" in shown and "Traceback" not in shown
    outcomes = [(row["score"], row["no_grade"]) for row in rows]
    assert outcomes == [(100, None)] * 2 + [(None, "not_graded")] * 6
    assert len(workers) == 2
    assert not any(Path(f"/proc/{pid}").exists() for pid in workers)


@on_linux
def test_ctrl_c_leaves_an_earlier_report_as_it_was(on_terminal, tmp_path):
    start, finish = on_terminal
    (tmp_path / "report.json").write_text('{"results": ["complete"]}')
    os.killpg(start([CORRECT, ENDLESS, ENDLESS], "1/3", "--jobs", "1").pid, signal.SIGINT)
    status, shown, rows = finish()
    assert (status, rows) == (130, ["complete"])
    assert "report.partial.json" in shown
    assert read_json(tmp_path / "report.partial.json")["results"][0]["score"] == 100


@on_linux
def test_a_dead_worker_costs_one_row_which_is_not_a_zero(on_terminal):
    start, finish = on_terminal
    process = start([CORRECT, ENDLESS, CORRECT], "1/3", "--jobs", "1")
    os.kill(children(process)[0], signal.SIGKILL)
    status, shown, rows = finish()
    assert [row["score"] for row in rows] == [100, None, 100]
    assert (status, rows[1]["no_grade"]) == (1, "not_graded")
    assert "Not graded: 1 of 3" in shown


def submission(name, source=CORRECT):
    return Submission(
        f"{name}.py", Learner(name), {"consume": Work(f"{name}.py", Solution(source))}
    )


def graded(*submissions):
    homework = find_homework(None, "consume")
    settings = worker.Settings(homework.exercises, search=0, seed=0)
    return pool.grade_all(submissions, homework.assignment, settings).results


def test_a_fault_of_the_host_is_not_a_zero(monkeypatch):
    def fail(_):
        raise RunnerFault

    monkeypatch.setattr(Machine, "start", fail)
    [result] = graded(submission("kim"))
    assert (result.score, result.no_grade.kind) == (None, "not_graded")


def test_copies_of_one_source_each_get_their_own_row():
    rows = [submission("kim"), submission("lee", "pass"), submission("park")]
    results = graded(*rows)
    assert [(r.submission.learner.name, r.score) for r in results] == [
        ("kim", 100),
        ("lee", 0),
        ("park", 100),
    ]


@on_linux
def test_ctrl_c_stops_a_single_submission_that_is_reading_the_clock(sandbox, tmp_path):
    path = tmp_path / "clock.py"
    path.write_text("import time\ndef consume(events, limits):\n    while True: time.time()\n")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([COMMAND, "grade", "consume", path, "--format", "json"], **pipes) as run:
        # The guest's memory is the only private, writable mapping of the compiled file's image.
        maps = Path(f"/proc/{run.pid}/maps")
        while not any("rw-p" in m and ".cwasm" in m for m in maps.read_text().splitlines()):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        report, said = run.communicate()
    assert (run.returncode, "Traceback" in said) == (130, False)
    assert json.loads(report)["results"][0]["no_grade"] == "not_graded"
