"""The page of an exercise whose answer is secret."""

import re

import pytest
from browser.keeping import history_of
from browser.practice import OFF_BY_ONE, practising
from playwright.sync_api import expect
from static_host import StaticHost


@pytest.fixture(scope="module")
def site(homework_site):
    with StaticHost(homework_site) as host:
        yield host.url


def test_a_learner_gets_an_input_a_line_and_a_replay_but_no_answer(browser, site):
    with practising(browser, site, "consume") as practice:
        page = practice.page
        assert practice.grade(OFF_BY_ONE) == "failed"
        expect(page.get_by_test_id("line-hints")).to_have_attribute("data-state", "found")
        page.get_by_test_id("step-through").first.click()
        expect(practice.code_pane.get_by_test_id("stepper")).to_contain_text("is called")
        assert practice.grade(OFF_BY_ONE.replace(">=", ">")) == "passed"
        expect(practice.data_pane).to_have_count(0)
        for left_out in ("Model answer", "Try data", "Break it"):
            expect(page.locator(".workbench")).not_to_contain_text(left_out, ignore_case=True)


def test_run_uses_the_files_as_the_learner_changed_them_and_submit_does_not(
    browser, site, homework
):
    exercise = homework / "exercises/sales"
    with practising(browser, site, "sales") as practice:
        page, files = practice.page, practice.data_pane
        files.get_by_text("scores.csv").click()
        expect(files.locator(".cm-line").first).to_have_text(
            (exercise / "files/scores.csv").read_text("utf-8").splitlines()[0]
        )
        files.get_by_role("textbox").fill("edited")
        practice.drop(page.locator(".folder"), "내 것.txt", "귤".encode("cp949"))
        expect(files).to_contain_text("Opened")
        page.reload()
        practice.write("print(open('scores.csv').read() + open('내 것.txt').read())")
        page.get_by_test_id("run").click()
        expect(page.get_by_test_id("console")).to_contain_text("edited귤")
        outdated = page.get_by_text("the files as they were")
        expect(page.get_by_test_id("console-input")).to_be_visible()
        expect(outdated).to_have_count(0)
        files.get_by_text("scores.csv").click()
        files.get_by_role("textbox").fill("edited again")
        expect(outdated).to_be_visible()
        rows = history_of(files).locator("summary")
        expect(rows.filter(has_text=re.compile(r"Typed.*scores\.csv.*edited"))).not_to_have_count(0)
        assert practice.grade((exercise / "reference.py").read_text("utf-8")) == "passed"
