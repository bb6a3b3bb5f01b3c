import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from support import EXERCISES

from fencepost.exercise.course import find_exercise
from fencepost.exercise.lesson import Step, parse_lesson
from fencepost.model.exercise import Case, Concept
from fencepost.site.catalog import page_content, publish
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
    assert parse_lesson(markdown).steps == (Step("one\n", "1\n", 1), Step("two\n", None, 13))


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_a_lesson_cannot_carry_markup_of_its_own(markdown):
    html = parse_lesson(markdown).html
    assert not [tag for tag in ("<script", "<img", "<i>", 'href="javascript') if tag in html]
