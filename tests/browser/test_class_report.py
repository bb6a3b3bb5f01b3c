"""The HTML report of `fencepost grade`, as a teacher uses it."""

import json

import pytest
from marking.handins import files
from playwright.sync_api import expect
from support import fencepost

CLASS = {
    "ahn.py": "def is_adult(age):\n    return age >= 18\n",
    "bae.py": "def is_adult(age):\n    return age > 18  # <b>mine</b>\n",
    "cho.py": "def is_adult(age):\n    return not age < 19\n",
    "do.py": "def is_adult(age):\n    print(age >= 18)\n",
    "eom.py": "def is_adult(age):\n    while True: pass\n",
    "gil.py": "def is_adult(age):\n    return agee\n",
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    cases = [{"name": str(age), "concept": f"age-{age}", "args": {"age": age}} for age in (3, 18)]
    exercise = {
        "reference.py": CLASS["ahn.py"],
        "starter.py": "def is_adult(age):\n    pass\n",
        "lesson.en.md": "# Adults\n",
        "cases/example.json": json.dumps({"format": 1, "cases": cases}),
    }
    folder = files(tmp_path_factory.mktemp("report"), {"course.toml": "format = 1\n"})
    files(folder / "exercises/is_adult", exercise)
    files(folder / "class", CLASS)
    fencepost("grade", "is_adult", "class", "--course=.", "--out=report.html", cwd=folder)
    return (folder / "report.html").as_uri()


def names_from_the_top(page):
    rows = page.locator(".learner > th").all()
    return [row.inner_text() for row in sorted(rows, key=lambda row: row.bounding_box()["y"])]


def test_a_mistake_leads_to_its_learners_and_their_code(page, report):
    page.goto(report)
    mistakes, concepts = page.locator(".pair .card").all()
    assert mistakes.locator("summary b").all_inner_texts() == ["2", "1", "1", "1"]
    expect(mistakes).to_contain_text(["Prints the answer"])
    expect(mistakes).to_contain_text(["endless loop"])
    expect(mistakes).to_contain_text(["Crashes"])
    assert concepts.locator("summary").all_text_contents() == [
        "age-18 83.3% lost 5",
        "age-3 50.0% lost 3",
    ]
    mistakes.locator("summary").first.click()
    expect(mistakes.get_by_role("link")).to_have_text(["bae", "cho"])
    mistakes.get_by_role("link", name="bae").click()
    page.locator(".learner [open] .source summary").click()
    expect(page.get_by_text("# <b>mine</b>")).to_be_visible()


def test_learners_sort_by_score_or_name(page, report):
    page.goto(report)
    assert names_from_the_top(page) == ["do", "eom", "gil", "bae", "cho", "ahn"]
    page.get_by_label("Highest score").check()
    assert names_from_the_top(page)[0] == "ahn"
    page.get_by_label("Name").check()
    assert names_from_the_top(page) == [name[:-3] for name in CLASS]


def test_it_fits_a_phone_and_prints_only_the_open_rows_in_full(page, report):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(report)
    expect(page.locator(".score").last).to_have_css("white-space", "nowrap")
    code = page.get_by_text("# <b>mine</b>")
    assert not code.evaluate("line => line.checkVisibility()")
    page.locator(".learner", has_text="bae").locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.emulate_media(media="print")
    assert code.evaluate("line => line.checkVisibility()")
    assert not page.get_by_text("return agee").first.evaluate("line => line.checkVisibility()")
    expect(page.locator(".fill").first).to_have_css("print-color-adjust", "exact")
