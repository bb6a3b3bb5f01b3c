import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from long_course import write_course
from support import EXERCISES, fencepost

from fencepost.exercise.course import exercise_folders, find_exercise
from fencepost.exercise.lesson import LessonStep, parse_lesson
from fencepost.exercise.load import load_exercise
from fencepost.model.exercise import Case, Concept
from fencepost.site.catalog import page_content, publish
from fencepost.site.deciding_parts import deciding_parts
from fencepost.text import Text, jsonable

CONSUME = find_exercise(None, "consume")
FRAGMENTS = [
    "<script>",
    "<img src=x>",
    "[a](javascript:x)",
    "## a ",
    "{#a}",
    '{#"><i>}',
    "```",
    "`",
    "\n",
]


def test_the_catalog_depends_on_no_hidden_case_and_no_private_one():
    secret = Case("secret", "private", "secret", CONSUME.cases[0].args)
    concepts = (*CONSUME.concepts, Concept("secret", Text.same("Secret")))
    with_private = replace(CONSUME, cases=(*CONSUME.cases, secret), concepts=concepts)
    without_hidden = replace(CONSUME, cases=CONSUME.cases_of("example"))
    assert publish(with_private, EXERCISES / "consume") == publish(CONSUME, EXERCISES / "consume")
    assert page_content(without_hidden, {}) == page_content(CONSUME, {})


def test_the_catalog_holds_the_starter_but_not_the_model_answer():
    text = json.dumps(jsonable(page_content(CONSUME, {})))
    assert "def consume" in text
    assert "def steps" in CONSUME.sources["reference"] and "def steps" not in text


def test_a_heading_takes_its_anchor_and_links_follow_it():
    lesson = parse_lesson("## The `limit` {#limit}\n\nSee [it](#limit).\n\n## No anchor\n")
    assert lesson.sections == ("limit",)
    assert '<h2 id="lesson-limit">The <code>limit</code></h2>' in lesson.html
    assert 'href="#lesson-limit"' in lesson.html


def test_a_step_takes_only_the_output_that_directly_follows_it():
    markdown = (
        "```python run\none\n```\n\n```output\n1\n```\n\n"
        "```python\nshown only\n```\n\n"
        "```python run\ntwo\n```\n\nWords.\n\n```output\n2\n```\n"
    )
    assert parse_lesson(markdown).steps == (
        LessonStep("one\n", "1\n", 1),
        LessonStep("two\n", None, 13),
    )


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_a_lesson_cannot_carry_markup_of_its_own(markdown):
    html = parse_lesson(markdown).html
    assert not [tag for tag in ("<script", "<img", "<i>", 'href="javascript') if tag in html]


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("reference.py", "def consume", "# A note.\n\ndef consume", False),
        ("generator.py", '"""', '"""Reworded. ', False),
        ("lesson.en.md", "\n## ", "\nMore words.\n\n## A new ", False),
        ("cases/hidden.json", '"name": "', '"name": "Renamed: ', False),
        ("exercise.toml", "rule.en = \"", "# A note.\nrule.en = \"So: ", False),
        ("exercise.toml", "weight = ", "weight = 1", True),
        ("reference.py", "def consume", "SPARE = 1\ndef consume", True),
        ("cases/hidden.json", '"tokens": ', '"tokens": 1', True),
    ],
)  # fmt: skip
def test_cases_have_changed_only_if_a_verdict_can(tmp_path, file, old, new, changed):
    folder = shutil.copytree(EXERCISES / "consume", tmp_path / "consume")
    text = (folder / file).read_text(encoding="utf-8")
    assert old in text
    (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
    assert (deciding_parts(load_exercise(folder)) != deciding_parts(CONSUME)) == changed


def test_exercises_follow_order_then_their_assignments_then_their_names(tmp_path):
    course = write_course(tmp_path, 6)
    (course / "course.toml").write_text(
        'format = 1\norder = ["consume", "add_06"]\n'
        '[[assignment]]\nid = "b"\npoints = {add_05 = 1, add_02 = 1}\n'
        '[[assignment]]\nid = "a"\npoints = {add_02 = 1, add_04 = 1}\n'
    )
    assert [name[-1] for name in exercise_folders(course)] == list("652413")


def test_a_misspelt_name_in_order_is_an_error(tmp_path):
    course = write_course(tmp_path, 1)
    (course / "course.toml").write_text('format = 1\norder = ["ad_01"]\n')
    for command in (["check", "--seconds", 0], ["build", "--out", tmp_path / "site"]):
        result = fencepost(*command, "--course", course)
        assert (result.returncode, "`ad_01`" in result.stdout + result.stderr) == (2, True)
