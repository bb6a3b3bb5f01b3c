import json
import re
import shlex

import pytest
from support import fencepost, read_json

from fencepost.exercise.load import load_exercise


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def edit_cases(path, change):
    path.write_text(json.dumps({"format": 1, "cases": change(read_json(path)["cases"])}))


@pytest.fixture
def small(course):
    return course / "exercises/count-up"


def check(folder, *options):
    return fencepost("check", folder.name, "--course", folder.parent.parent, *options)


def test_a_survivor_comes_with_a_case_that_catches_it(small):
    edit_cases(small / "cases/hidden.json", lambda cases: cases[1:])
    checked = check(small)
    assert checked.returncode == 1
    assert "if value <= limit:  ->  if value < limit:" in checked.stdout.partition("Survived")[2]
    [offer] = re.findall("Caught by: (.*)", checked.stdout)
    args = json.loads(offer)
    assert args["values"] == [args["limit"]]
    [command] = re.findall("To add it: fencepost (.*)", checked.stdout)
    assert fencepost(*shlex.split(command)).returncode == 0
    assert check(small).returncode == 0


def test_it_says_what_it_had_no_time_for(small):
    checked = check(small, "--seconds", 0)
    assert checked.returncode == 0
    assert re.search("Mutants that were not tried: [1-9]", checked.stdout)
    assert "nothing to fix in what was checked" in checked.stdout


def test_a_faulty_assignment_and_a_lost_case_file_are_errors(small):
    assert check(small).returncode == 0
    (small / "cases/hidden.json").unlink()
    with (small.parent.parent / "course.toml").open("a") as settings:
        settings.write('\n[[assignment]]\nid = "week1"\npoints = {nothing = 5}\n')
    checked = check(small)
    assert checked.returncode == 2
    assert "no exercise `nothing`" in checked.stdout
    assert "hidden.json: This case file is missing" in checked.stdout


def test_everything_is_reported_at_once(course):
    folder = course / "exercises/consume"
    bad = {
        "name": "below zero",
        "concept": "streak",
        "args": {"events": [], "limits": {"calls": -1}},
    }
    dropped = ("zero-limit", "exact-values")
    edit_cases(
        folder / "cases/hidden.json",
        lambda cases: [
            *(c for c in cases if c["concept"] not in dropped),
            cases[0] | {"name": "again"},
            bad,
        ],
    )
    edit(folder / "cases/example.json", '"ready", 1', '"ready", 2')
    edit(folder / "exercise.toml", ', ko = "누적 사용량"', "")
    edit(folder / "lesson.ko.md", "```output\n", "```output\nsurprise\n")
    edit(folder / "lesson.en.md", "{#priority}", "")
    edit(folder / "mistakes.toml", "if streak == 4:", "if streak == 2:")
    (folder / "starter.py").write_bytes((folder / "reference.py").read_bytes())
    checked = check(folder)
    assert checked.returncode == 2
    for line in (
        r"hidden.json \(below zero\).*calls",
        r"hidden.json \(again\): It is a duplicate",
        r"example.json \(exactly on the limit\).*reference gives",
        r"concept zero-limit: It has no case",
        r"exercise.toml.*translation `title.ko`",
        r"lesson.ko.md:\d+.*surprise",
        r"lesson.en.md.*\{#priority\}",
        r"starter.py: The starter passes",
        r"ids-not-exact.*No case catches",
        r"streak-too-late.*apart from streak-too-early",
    ):
        assert re.search(line, checked.stdout), line


def test_a_missing_translation_is_reported_and_breaks_nothing(course):
    folder = course / "exercises/consume"
    (folder / "lesson.ko.md").unlink()
    checked = check(folder, "--seconds", 0)
    assert checked.returncode == 1
    assert "lesson.ko.md: This translation is missing" in checked.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("reference.py", "count = 0", "count = 1 // 0", "reference.py:2"),
        ("reference.py", "count = 0", "count = = 0", "reference.py:2"),
        ("reference.py", "def count_up", "def other", "count_up"),
        ("reference.py", "return count", "print(count)", "None for every case"),
        (
            "reference.py",
            "count = 0",
            "count = __import__('random').SystemRandom().random()",
            "another result",
        ),
        ("reference.py", "count = 0", "count = 0\n    import rich", "standard library"),
        (
            "reference.py",
            "count = 0",
            "count = 0\n    while limit == 4: pass",
            "reference.py:3: This code does not finish",
        ),
        ("cases/hidden.json", '"format": 1', '"format": 2', "Upgrade"),
        ("cases/hidden.json", '"limit": 7}}', '"limit": 7,}}', "hidden.json"),
        ("cases/hidden.json", '"limit": 7', '"limits": 7', "values, limit"),
        ("cases/hidden.json", '"concept"', '"topic"', "topic"),
    ],
)
def test_a_broken_exercise_is_refused_with_its_place(small, file, old, new, words):
    edit(small / file, old, new)
    refused = check(small)
    assert (refused.returncode, refused.stderr.count("Traceback")) == (2, 0)
    assert words in refused.stdout


@pytest.mark.parametrize(
    ("slip", "words"),
    [("= 0", "reference.py:2"), ("__import__('random').SystemRandom().random()", "another result")],
    ids=["found by reading", "found by running"],
)
def test_build_and_grade_refuse_it_too(small, tmp_path, slip, words):
    edit(small / "reference.py", "count = 0", f"count = {slip}")
    course, out = ("--course", small.parent.parent), tmp_path / "site"
    for refused in (
        fencepost("build", "--out", out, *course),
        fencepost("grade", small.name, small / "starter.py", *course),
    ):
        assert refused.returncode == 2
        assert words in refused.stderr and "Traceback" not in refused.stderr
    assert not out.exists()


LOOPING_MISTAKE = """format = 1
[[mistake]]
id = "loops"
concept = "boundary"
title = "t"
look = "l"
rule = "r"
variant = [{ 'count += 1' = 'while limit == 7: pass' }]
"""


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("generator.py", "def genrate(rng, index): pass", "generate(rng, index)"),
        (
            "generator.py",
            "import random\ndef generate(rng, i): return {'values': [], 'limit': random.random()}",
            "grades repeat",
        ),
        ("cases/private.json.txt", "{}", "would be ignored"),
        ("private.json", "{}", "would be ignored"),
        ("exercise.toml", 'format = 1\n[concept]\nid = "boundary"', "[[…]]"),
    ],
)
def test_a_slip_that_would_change_grades_is_an_error(small, file, text, words):
    (small / file).write_text(text)
    checked = check(small)
    assert checked.returncode == 2
    assert words in checked.stdout


def test_a_mistake_that_loops_on_a_later_case_is_reported(small):
    (small / "mistakes.toml").write_text(LOOPING_MISTAKE)
    checked = check(small)
    assert checked.returncode == 1
    assert "It does not finish on the case" in checked.stdout


def test_a_misspelt_concept_is_reported(small):
    edit(small / "cases/hidden.json", "boundary", "boundry")
    assert "`boundry` a slip for `boundary`" in check(small).stdout


def test_a_concept_in_another_case_is_the_same_concept(small):
    edit(small / "cases/hidden.json", "boundary", " Boundary")
    assert [concept.id for concept in load_exercise(small).concepts] == ["boundary"]


def test_sets_and_integer_keys_have_a_json_form(small):
    edit(small / "reference.py", "return count", "print('debug')\n    return {count: set(values)}")
    course, data = ("--course", small.parent.parent), '{"values": [10, 9], "limit": 99}'
    result = fencepost("run", small.name, "--json", *course, input=data).stdout
    assert json.loads(result) == {"2": [9, 10]}
    options = ("--name", "x", "--expected", result, *course)
    assert fencepost("case", "add", small.name, *options, input=data).returncode == 0


def test_a_made_up_input_on_which_the_reference_never_ends_breaks_nothing(small):
    """Only squares have a root, which nothing in these cases' values gives away."""
    for cases in (small / "cases").iterdir():
        cases.unlink()
    (small / "case-files.toml").unlink(missing_ok=True)
    (small / "starter.py").write_text("def root(n):\n    pass\n")
    (small / "reference.py").write_text(
        "def root(n):\n    r = 0\n    while r * r != n:\n        r += 1\n    return r\n"
    )
    (small / "cases/example.txt").write_text("".join(f">>> root({n * n})\n\n" for n in (1, 2, 9)))
    checked = check(small)
    assert checked.returncode < 2, checked.stdout
    assert "caught" in checked.stdout


def test_what_only_the_search_among_mutants_meets_does_not_break_an_exercise(small):
    """`serve` and `build` run no such search, and must agree with `check` on what is broken."""
    endless = "def generate(rng, index):\n    while index == 170: pass\n"
    (small / "generator.py").write_text(endless + "    return {'values': [], 'limit': index}\n")
    edit_cases(small / "cases/hidden.json", lambda cases: cases[1:])
    checked = check(small)
    assert checked.returncode == 1
    assert "generator.py:2: This code does not finish" in checked.stdout
