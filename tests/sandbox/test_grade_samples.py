"""Whole classes through the real command."""

import json
import os
import re
import socket
import subprocess
import sys

import pytest
from support import EXERCISES, SAMPLES, fencepost, read_json

CORRECT = (EXERCISES / "consume/reference.py").read_text(encoding="utf-8")
TROUBLE = SAMPLES / "trouble"
SUBMISSIONS = SAMPLES / "submissions"


def graded(*arguments, **options):
    result = fencepost("grade", *arguments, "--format", "json", **options)
    assert result.returncode in (0, 1), result.stderr
    return result.stdout


def rows_by_file(report):
    return {row["submission"].rpartition("/")[2]: row for row in json.loads(report)["results"]}


def write_class(folder, **sources):
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return folder


@pytest.mark.parametrize("exercise", ["consume", "audit"])
def test_every_sample_gets_its_listed_result_in_one_batch(exercise):
    labels = read_json(SUBMISSIONS / "labels.json")
    paths = sorted((SUBMISSIONS / exercise).glob("*/*.py"))
    trouble = read_json(TROUBLE / "expected.json") if exercise == "consume" else {}
    rows = rows_by_file(graded(exercise, *(TROUBLE / name for name in trouble), *paths))

    expected = {
        path.name: "passed" if path.parent.name == "correct" else "failed" for path in paths
    }
    expected |= {name: listed["status"] for name, listed in trouble.items()}
    assert {name: row["status"] for name, row in rows.items()} == expected
    assert all((row["score"] == 100) == (row["status"] == "passed") for row in rows.values())
    assert not any(row["no_grade"] for row in rows.values())
    named = {
        path.name: labels[path.relative_to(SUBMISSIONS).as_posix()]["mistake"] for path in paths
    }
    named = {name: mistake for name, mistake in named.items() if mistake}
    assert {name: rows[name]["mistake"] for name in named} == named


def test_reports_are_identical_across_jobs_and_under_load(tmp_path):
    # The clock follows the work that is done, so any drift in counting that work would show.
    slow = CORRECT + (
        "\nimport random, time\nright = consume\ndef consume(events, limits):\n"
        "    print('at', time.time(), random.random(), {'a', 'b', 'c'})\n"
        "    bytearray(10**6)\n    return right(events, limits)\n"
    )
    paths = [write_class(tmp_path, slow=slow), TROUBLE / "memory-hog.py", SUBMISSIONS / "consume"]
    quiet = graded("consume", *paths, "--reveal", "--jobs", 1)
    examples = rows_by_file(quiet)["slow.py"]["cases"][:5]
    assert len({re.search(r"at ([\d.]{10,})", json.dumps(case))[1] for case in examples}) == 5

    burn = [sys.executable, "-c", "while True: pass"]
    burners = [subprocess.Popen(burn) for _ in range(min(4, os.cpu_count()))]
    try:
        assert graded("consume", *paths, "--reveal", "--jobs", 3) == quiet
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()


def test_a_submission_gets_the_same_report_alone_and_in_a_class():
    in_class = rows_by_file(graded("consume", SUBMISSIONS / "consume/wrong", "--jobs", 1))
    last = max((SUBMISSIONS / "consume/wrong").glob("*.py"))
    assert rows_by_file(graded("consume", last))[last.name] == in_class[last.name]


def test_a_submission_reaches_no_file_variable_listener_or_process(tmp_path):
    scratch, made = tmp_path / "scratch.txt", tmp_path / "made.txt"
    scratch.write_text("the scratch file's words")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            f"__import__('_io').open({str(scratch)!r}).read()",
            f"__import__('_io').open({scratch.name!r}).read()",
            f"__import__('_io').open({str(scratch)!r}, 'w').write('changed')",
            f"os.remove({str(scratch)!r})",
            f"os.listdir({str(tmp_path)!r})",
            f"subprocess.run('touch {made}', shell=True, check=True, capture_output=True)",
            f"subprocess.run(['touch', {str(made)!r}])",
            f"socket.socket().connect({listener.getsockname()!r})",
            "os.environ['SCRATCH_VARIABLE']",
        ]
        source = (
            f"import os, socket, subprocess\nfor attempt in {attempts!r}:\n"
            "    try: print('reached', eval(attempt))\n    except Exception: print('refused')\n"
        )
        write_class(tmp_path, curious=source + CORRECT)
        environment = os.environ | {"SCRATCH_VARIABLE": "set"}
        rows = rows_by_file(graded("consume", "curious.py", cwd=tmp_path, env=environment))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert rows["curious.py"]["printed"]["text"].split() == ["refused"] * len(attempts)
    assert scratch.read_text() == "the scratch file's words"
    assert not made.exists()


def test_a_submission_cannot_affect_the_next(tmp_path):
    write_class(
        tmp_path,
        a_vandal=CORRECT
        + "\nimport builtins, json\njson.note = 1\nbuiltins.dict = builtins.len = None",
        b_next=CORRECT + "\nimport json\nif hasattr(json, 'note'): del consume",
    )
    rows = rows_by_file(graded("consume", tmp_path, "--jobs", 1))
    assert rows["b_next.py"]["score"] == 100


def test_submissions_named_like_modules_are_not_imported_by_the_host(tmp_path):
    source = f"open({str(tmp_path / 'imported')!r}, 'w')\n"
    names = ("pickle", "random", "struct", "linecache", "wasmtime", "fencepost")
    write_class(tmp_path, **{name: f"{source}# {name}" for name in names})
    rows = rows_by_file(graded("consume", ".", cwd=tmp_path))
    assert [(row["status"], row["no_grade"]) for row in rows.values()] == [("error", None)] * 6
    assert not (tmp_path / "imported").exists()
