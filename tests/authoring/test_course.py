import json
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from judging import wrapped
from support import SAMPLES, contents, fencepost, read_json

from fencepost.exercise.case_file import case_download
from fencepost.exercise.course import find_exercise
from fencepost.model.exercise import Case

LIMITS = ("--limits", "calls=9,tokens=5000,seconds=60")
HEADER = "task_id,attempt_no,verdict,evidence_ref\n"


def data(calls=424242, **more):
    return json.dumps({"events": [], "limits": {"calls": calls, "tokens": 1, "seconds": 1}} | more)


def add(course, *options, exercise="consume", **process):
    return fencepost("case", "add", exercise, *options, "--course", course, **process)


def cases(course, tier, exercise="consume"):
    return read_json(course / f"exercises/{exercise}/cases/{tier}.json")["cases"]


def test_init_never_overwrites(course):
    (course / "exercises/consume/starter.py").write_text("mine")
    before = contents(course)
    assert fencepost("init", course).returncode == 2
    assert fencepost("new", "consume", "--course", course).returncode == 2
    assert contents(course) == before


@pytest.mark.parametrize("own_rules", [None, "notes/\n"])
def test_git_leaves_private_cases_out(tmp_path, own_rules):
    if own_rules:
        (tmp_path / ".gitignore").write_text(own_rules)
    fencepost("init", tmp_path)
    assert add(tmp_path, "--name", "x", "--tier", "private", input=data()).returncode == 0
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    listing = ["git", "ls-files", "--others", "--exclude-standard"]
    files = subprocess.check_output(listing, cwd=tmp_path, text=True).splitlines()
    assert "exercises/consume/cases/hidden.json" in files
    assert not any(b"424242" in (tmp_path / name).read_bytes() for name in files)
    assert own_rules in (None, (tmp_path / ".gitignore").read_text())


def test_a_case_comes_from_a_spreadsheet(course):
    before = cases(course, "hidden")
    added = add(course, SAMPLES / "data/excel-korean.csv", "--name", "순서", *LIMITS)
    assert "('repeat', 3," in added.stdout
    *kept, new = cases(course, "hidden")
    assert kept == before
    assert (new["name"], new["concept"], new["args"]["events"][0]["failure"]) == (
        "순서",
        "streak",
        "순서",
    )


def test_a_log_that_breaks_the_contract_is_a_case_too(course):
    options = ("--name", "gap", "--tasks", "T1", "--raises", "ValueError", "--concept", "numbering")
    added = add(course, SAMPLES / "data/log-gap.csv", *options, exercise="audit")
    assert "raise ValueError" in added.stdout
    assert cases(course, "hidden", "audit")[-1]["raises"] == "ValueError"


def test_the_pages_download_is_taken_with_its_name_tier_and_concept(course):
    call = find_exercise(None, "consume").call(json.loads(data()))
    download = case_download("consume", Case("mine", "private", "priority", call))
    assert add(course, input=download["text"]).returncode == 0
    assert cases(course, "private") == [
        {"name": "mine", "concept": "priority", "args": json.loads(data())}
    ]


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        (["--expected", "calls 0 0 0 0"], data(), "ready 0 0 0 0"),
        ([], data(expected=["ready", 1, {}]), "reference gives"),
        (["--raises", "ValueError"], data(), "reference gives"),
        (["--concept", "nothing"], data(), "exact-limit"),
        ([], data(-1), "calls"),
        ([], data(limits={"calls": 0, "tokens": 0, "seconds": 0}), "duplicate"),
        (LIMITS, "calls,tokens,seconds,failure\n" + "1,1,1,\n" * 201, "200"),
    ],
)
def test_a_refused_case_changes_nothing(course, options, text, words):
    before = contents(course)
    refused = add(course, "--name", "new", *options, input=text)
    assert refused.returncode == 2
    assert words in refused.stderr
    assert contents(course) == before


@pytest.mark.parametrize("log", [HEADER + "A,01,pass,r", "\n" + HEADER, HEADER + 'A,1,pass,"r'])
def test_what_the_contract_leaves_open_cannot_be_a_case(course, log):
    text = json.dumps({"tasks": ["A"], "text": log})
    assert "never graded" in add(course, "--name", "x", exercise="audit", input=text).stderr


def test_a_failed_write_leaves_the_cases_as_they_were(course):
    before = contents(course)

    def full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert add(course, "--name", "x", input=data(), preexec_fn=full_disk).returncode == 2
    assert contents(course) == before


def test_cases_added_at_once_are_all_kept_and_leave_no_litter(
    course, tmp_path_factory, monkeypatch
):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(temporary))

    def one(number):
        return add(course, "--name", f"n{number}", "--tier", "private", input=data(500 + number))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(one, range(4)))
    assert sorted(case["name"] for case in cases(course, "private")) == ["n0", "n1", "n2", "n3"]
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("command", [("case", "add", "consume", "--name", "x"), ("new", "x")])
def test_without_a_course_it_says_how_to_make_one(command):
    refused = fencepost(*command, input=data())
    assert refused.returncode == 2
    assert "fencepost init" in refused.stderr


def test_a_private_case_counts_in_grade(course, tmp_path):
    file = tmp_path / "kim.py"
    file.write_text(wrapped("assert limits['calls'] != 424242\nreturn right(events, limits)"))
    assert fencepost("grade", "consume", file, "--course", course).returncode == 0
    add(course, "--name", "x", "--tier", "private", input=data())
    assert fencepost("grade", "consume", file, "--course", course).returncode == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_course_saved_by_a_windows_editor_reads_the_same(course, encoding):
    before = find_exercise(course, "audit")
    for name in ("exercise.toml", "mistakes.toml", "cases/hidden.json", "reference.py"):
        path = course / "exercises/audit" / name
        path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert find_exercise(course, "audit") == before


def test_a_forgotten_course_option_is_pointed_out(course):
    ran = fencepost("run", "consume", "--lang", "ko", input=data(), cwd=course)
    assert "`--course .` 옵션" in ran.stderr
    assert fencepost("run", "consume", "--course", ".", input=data(), cwd=course).stderr == ""
