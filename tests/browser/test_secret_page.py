"""The page of an exercise whose answer is secret."""

import pytest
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


def test_the_given_files_can_still_be_read(browser, site, homework):
    with practising(browser, site, "sales", "ko") as practice:
        practice.data_pane.get_by_text("scores.csv").click()
        text = (homework / "exercises/sales/files/scores.csv").read_text("utf-8")
        expect(practice.data_pane).to_contain_text(text)
