"""`new` and `case add` with Python cases, as real processes."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from authoring.styles_of_test import PAGES
from support import contents, fencepost, read_json

TESTS = """\
assert pages(11) == 2
assert pages(20) == 2
assert pages(0) == 0
assert pages(1) == 5
assert mean([1, 3]) == 2.0
"""
OLD_IGNORE_RULES = "private*.json*\n*.case*.json\n*.zip\n"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    (home / "풀이.py").write_text(PAGES + "# 평균\n", encoding="cp949", newline="\r\n")
    (home / "tests.py").write_text(TESTS, encoding="utf-16")
    (home / "start.py").write_text("def pages(items, size=10):\n    ...\n")
    (home / "notes.ko.md").write_text("# 쪽수\n\n![그림](img/a%20b.png)\n", encoding="utf-8-sig")
    (home / "img").mkdir()
    (home / "img/a b.png").write_bytes(b"\x89PNG")
    fencepost("init", "course", cwd=home)
    files = [
        "--reference",
        "풀이.py",
        "--tests",
        "tests.py",
        "--starter",
        "start.py",
        "--lesson",
        "notes.ko.md",
    ]
    return home / "course", fencepost("new", "paging", *files, "--course", "course", cwd=home)


@pytest.fixture
def own(made, tmp_path):
    return shutil.copytree(made[0], tmp_path / "course")


def add(course, *options, exercise="paging", **process):
    return fencepost("case", "add", exercise, *options, "--course", course, **process)


def seen_by_git(course):
    subprocess.run(["git", "init", "-q"], cwd=course, check=True)
    listing = ["git", "ls-files", "-z", "--others", "--exclude-standard"]
    return subprocess.check_output(listing, cwd=course, text=True).strip("\0").split("\0")


def graded(course, exercise, source):
    (course.parent / "kim.py").write_text(source, encoding="utf-8")
    options = ("--course", course, "--format", "json")
    done = fencepost("grade", exercise, course.parent / "kim.py", *options)
    return json.loads(done.stdout)["results"][0]


def test_new_names_the_test_that_it_left_out(made):
    done = made[1]
    assert done.returncode == 0, done.stderr
    assert re.search(
        r"4 became cases, 0 kept whole, 1 cannot run.\n  tests.py::test_line_4: .*1 == 5",
        done.stdout,
    )


def test_the_teachers_starter_lesson_and_pictures_are_used(made):
    files = contents(made[0] / "exercises/paging")
    assert files["starter.py"].endswith(b"...\n")
    assert files["img/a b.png"] == b"\x89PNG"
    assert files["lesson.ko.md"].decode().startswith("# 쪽수")
    assert "lesson.en.md" not in files


def test_one_function_of_two_earns_half(own):
    assert graded(own, "paging", PAGES.partition("def mean")[0])["score"] == 50


@pytest.mark.parametrize("options", [["--tests", "t.py"], ["--reference", "missing.py"]])
def test_a_refused_exercise_leaves_nothing_behind(own, options):
    before = contents(own)
    refused = fencepost("new", "other", *options, "--course", own)
    assert (refused.returncode, "Traceback" in refused.stderr) == (2, False)
    assert contents(own) == before


@pytest.mark.parametrize(
    ("kind", "lang"),
    [("function", "ko"), ("class", "en"), ("program", "ko"), ("files", "ko"), ("project", "en")],
)
def test_a_template_passes_check(own, kind, lang):
    options = ("--course", own, "--lang", lang)
    assert fencepost("new", "my-task", "--kind", kind, *options).returncode == 0
    checked = fencepost("check", "my-task", *options)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert f": {lang}\n" in checked.stdout  # the one language of its lesson


def test_a_python_case_joins_the_concept_of_its_function_and_counts(own):
    wrong = PAGES.replace("sum(values)", "abs(sum(values))")
    assert graded(own, "paging", wrong)["score"] == 100
    added = add(own, "--code", "xs = (-1, -3)\nmean(xs)", "--name", "below zero")
    assert "Concept: mean\nExpected: -2.0\nIt is worth 25.0 of the 100" in added.stdout
    assert graded(own, "paging", wrong)["score"] == 75


@pytest.mark.parametrize(
    "text",
    [
        "# full\n>>> pages(30)\n3\n",
        "assert pages(30) == 3\n",
        '{"name": "full", "code": "pages(30)"}',
    ],
)
def test_a_python_case_comes_from_standard_input(own, text):
    added = add(own, *["--name", "full"] * text.startswith("assert"), input=text)
    assert added.returncode == 0, added.stderr
    assert "# full\n>>> pages(30)\n" in (own / "exercises/paging/cases/hidden.txt").read_text()


def test_a_new_concept_is_never_made_in_silence(own):
    added = add(own, "--code", "pages(5, 1)", "--name", "x", "--concept", "sizes")
    assert "33.3 of the 100 points.\nIt is this concept's first case" in added.stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--code", "pages(11)"], "duplicate"),
        (["--code", "pages(12)", "--expected", "3"], "reference gives `2`"),
        (["--code", "pages(12)", "--raises", "ValueError"], "reference gives `2`"),
        (["--code", "pages(12)", "--concept", "page"], "slip for `pages`"),
        (["--code", "pages(12"], "not valid Python"),
        (["--code", "page(12)"], "pages, mean"),
        (["--code", "mean([])"], "ZeroDivisionError"),
        (["--code", ">>> pages(2)\n\n>>> pages(3)"], "one case"),
    ],
)
def test_a_refused_python_case_changes_nothing(own, options, words):
    before = contents(own)
    refused = add(own, "--name", "new", *options)
    assert refused.returncode == 2
    assert words in refused.stderr
    assert contents(own) == before


def test_a_call_of_a_json_exercise_is_kept_as_json_under_its_concept(own):
    fencepost("new", "count", "--course", own)
    added = add(own, "--code", "count([9, 8], 8)", "--name", "x", exercise="count")
    assert "Concept: boundary" in added.stdout
    case = read_json(own / "exercises/count/cases/hidden.json")["cases"][-1]
    assert case["args"] == {"values": [9, 8], "limit": 8}


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_older_course_keeps_private_text_cases_out_of_git(own, by_hand):
    (own / ".gitignore").write_text(OLD_IGNORE_RULES)
    if by_hand:
        (own / "exercises/paging/cases/private.txt").write_text("## pages\n>>> pages(424242)\n")
        graded(own, "paging", PAGES)
    else:
        add(own, "--code", "pages(424242)", "--name", "x", "--tier", "private")
    assert "424242" in (own / "exercises/paging/cases/private.txt").read_text()
    assert not any(b"424242" in (own / name).read_bytes() for name in seen_by_git(own))


def test_every_help_text_is_in_korean_when_that_is_asked():
    listing = """
import typer
from fencepost.cli.main import COMMANDS, app_for
def texts(command):
    yield f"{command.name}: {command.help}"
    yield from (f"{command.name} {each.name}: {each.help}" for each in command.params)
    for each in getattr(command, "commands", {}).values():
        yield from texts(each)
for app in map(app_for, COMMANDS):
    print(*(" ".join(text.split()) for text in texts(typer.main.get_command(app))), sep="\\n")
"""
    process = [sys.executable, "-X", "utf8", "-c", listing, "--lang", "ko"]
    texts = subprocess.check_output(process, encoding="utf-8").splitlines()
    assert len(texts) > 50
    assert [text for text in texts if not re.search("[가-힣]", text)] == []
    assert "─ 옵션 ─" in fencepost("new", "--help", "--lang", "ko").stdout


def test_git_ignores_a_private_file_and_a_clone_that_lacks_it_is_refused(own):
    fencepost("new", "marks", "--kind", "files", "--course", own)
    secret = own / "exercises/marks/files/final [1].csv"
    secret.write_text("id,score\nA,424242\n")
    code = "marks('final [1].csv', 'out.txt')"
    assert add(own, "--code", code, "--tier", "private", exercise="marks").returncode == 0
    assert [name for name in seen_by_git(own) if ".csv" in name] == [
        "exercises/marks/files/scores.csv"
    ]
    secret.unlink()
    refused = fencepost("grade", "marks", own / "exercises/marks/starter.py", "--course", own)
    assert refused.returncode == 2 and "final [1].csv: Private cases use" in refused.stderr


@pytest.mark.parametrize(
    ("before", "given"), [("", ["words.txt"]), ("    assert count() == 0\n", [])]
)
def test_a_file_that_tests_copy_into_place_is_given_unless_they_need_it_absent(own, before, given):
    home = own.parent / "words"
    (home / "data").mkdir(parents=True)
    (home / "data/sample.txt").write_text("a b")
    (home / "words.py").write_text(
        "import os\ndef count():\n"
        "    return len(open('words.txt').read().split()) if os.path.exists('words.txt') else 0\n"
    )
    (home / "test_words.py").write_text(
        f"import shutil\nfrom words import count\ndef test_count():\n{before}"
        "    shutil.copy('data/sample.txt', 'words.txt')\n    assert count() == 2\n"
    )
    options = ("--reference", "words.py", "--tests", "test_words.py", "--course", own)
    assert fencepost("new", "words", *options, cwd=home).returncode == 0
    assert [path.name for path in own.glob("exercises/words/files/*")] == given
