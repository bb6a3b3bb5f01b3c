"""`fencepost run`, as a real process."""

import json
import os
import subprocess

import pytest
from support import COMMAND, SAMPLES, fencepost, read_json

from fencepost.cli.data_options import data_text, read_data
from fencepost.problems import InputError

DATA = SAMPLES / "data"
EXPECTED = read_json(DATA / "expected.json")
LIMITS = "calls=9,tokens=5000,seconds=60"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_listed_result(name):
    expected = EXPECTED[name]
    done = fencepost("run", expected["exercise"], DATA / name, *expected["options"])
    if "error_names" in expected:
        assert (done.returncode, done.stdout) == (2, "")
        assert expected["error_names"] in done.stderr
        assert "Traceback" not in done.stderr
    elif "json" in expected:
        assert (done.returncode, json.loads(done.stdout)) == (0, expected["json"])
    else:
        assert (done.returncode, done.stdout) == (0, f"{expected['line']}\n")


def test_standard_input_gives_exactly_the_line_without_loading_rich_or_the_sandbox():
    with (DATA / "big-integers.json").open("rb") as file:
        done = fencepost(
            "run", "consume", stdin=file, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.stdout == "tokens 0 0 0 0\n"
    assert imported & {"typer", "rich", "wasmtime"} == {"typer"}


def test_options_may_come_first_and_hold_thousands():
    limits = "--limits=Calls=9, tokens=1,200 seconds=60"
    assert (
        fencepost("run", "consume", limits, DATA / "pasted-cells.txt").stdout
        == "tokens 1 1 1200 2\n"
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--limits", "9,5000,60"], "calls=N,tokens=N,seconds=N"),
        (["--limits", f"{LIMITS},iterations=3"], "iterations"),
        (["--limits", f"{LIMITS},calls=3"], "twice"),
        (["--limits", "calls=9,tokens=-1,seconds=1"], "--limits tokens: -1 is negative"),
        (["--limits"], "needs a value"),
        (["--tasks", "A"], "--limits"),
        (["other.csv"], "one file"),
    ],
)
def test_bad_usage_says_what_to_write(consume, options, cause):
    with pytest.raises(InputError, match=cause):
        read_data(consume, *data_text(consume, [str(DATA / "clean.csv"), *options]), "en")


def test_help_lists_the_data_options():
    shown = fencepost("run", "--help").stdout
    assert "--limits calls=N" in shown
    assert "--tasks-file" in shown


@pytest.mark.parametrize(
    "locale",
    [{"PYTHONIOENCODING": "cp949"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}],
)
def test_korean_survives_a_pipe_in_any_locale(locale, tmp_path):
    log = tmp_path / "log.csv"
    log.write_bytes("task_id,attempt_no,verdict,evidence_ref\n순서,1,pass,r\n".encode("cp949"))
    with log.open("rb") as file:
        options = ["--tasks", "순서,제목", "--trace", "--lang", "ko"]
        done = fencepost("run", "audit", *options, stdin=file, env=os.environ | locale)
    assert "순서  pass" in done.stdout
    assert "작업 통과율: 1/2" in done.stdout


def test_a_task_file_from_excel_works_and_a_trace_leaves_the_json_alone(tmp_path):
    tasks = tmp_path / "tasks.txt"
    tasks.write_bytes("Task ID\r\nT1\r\nT2\r\nT3\r\n".encode("utf-16"))
    done = fencepost("run", "audit", DATA / "log.csv", "--tasks-file", tasks, "--json", "--trace")
    assert json.loads(done.stdout) == EXPECTED["log.csv"]["json"]
    assert "1:fail 2:pass" in done.stderr


def test_a_trace_shows_markup_and_control_characters_as_text():
    text = "calls,tokens,seconds,failure\n" + "1,1,1,[red]<script>\x1b[2J\n" * 3
    done = fencepost("run", "consume", "--limits", LIMITS, "--trace", input=text)
    assert r"[red]<script>\x1b[2J" in done.stdout
    assert "\x1b" not in done.stdout
    assert done.stdout.endswith("\nrepeat 3 3 3 3\n")


def test_limits_may_be_written_as_the_lesson_writes_them():
    limits = 'limits = {"calls": 9, "tokens": 1200, "seconds": 60}'
    done = fencepost("run", "consume", "--limits", limits, DATA / "pasted-cells.txt")
    assert done.stdout == "tokens 1 1 1200 2\n"


def test_a_tidied_log_says_so_and_can_be_run_as_written():
    log = "task_id,attempt_no,verdict,evidence_ref\nA,1,PASS,r\n"
    tidied = fencepost("run", "audit", "--tasks", "A", input=log)
    assert (tidied.returncode, "--as-written" in tidied.stderr) == (0, True)
    written = fencepost("run", "audit", "--tasks", "A", "--as-written", input=log)
    assert (written.returncode, '"PASS" is not allowed' in written.stderr) == (2, True)


def test_a_closed_pipe_ends_a_long_trace_quietly(tmp_path):
    events = tmp_path / "events.csv"
    events.write_text("calls,tokens,seconds,failure\n" + "0,0,0,\n" * 20_000)
    command = [COMMAND, "run", "consume", events, "--limits", LIMITS, "--trace"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"Steps")
        process.stdout.close()
        assert process.stderr.read() == b""
