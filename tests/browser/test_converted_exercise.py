"""A teacher's own tests run in the page too."""

import pytest
from authoring.styles_of_test import STYLES
from browser.practice import practising
from playwright.sync_api import expect
from static_host import StaticHost
from support import fencepost

EXERCISES = {"mocks": STYLES["unittest.mock"], "fixtures": STYLES["pytest"]}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    (course / "course.toml").write_text("format = 1\n")
    for name, style in EXERCISES.items():
        home = tmp_path_factory.mktemp(name)
        for file, text in {
            "solution.py": style.reference,
            "tests.py": style.tests,
            **style.beside,
        }.items():
            (home / file).write_text(text)
        files = ("--reference", "solution.py", "--tests", "tests.py")
        fencepost("new", name, *files, "--course", course, cwd=home, check=True)
    fencepost("build", "--out", "site", "--course", ".", cwd=course, check=True)
    with StaticHost(course) as host:
        yield host


@pytest.mark.parametrize(("name", "needs_pytest"), [("mocks", False), ("fixtures", True)])
def test_the_page_gives_the_verdicts_of_the_tests(site, browser, name, needs_pytest):
    style = EXERCISES[name]
    site.faults = {} if needs_pytest else {"/pytest-": 503}
    with practising(browser, f"{site.url}site/", name, "en") as practice:
        assert practice.grade(style.reference) == "passed"
        assert practice.grade(style.reference.replace(*style.wrong[1])) == "failed"
        expect(practice.verdict).to_contain_text("did not pass")
        practice.wait_for_line_search()
        expect(practice.page.get_by_test_id("line-hints")).to_have_attribute("data-state", "found")
        practice.page.get_by_test_id("step-through").first.click()
        expect(practice.code_pane.get_by_test_id("stepper")).to_contain_text("def test_")
