"""The page of an exercise in which the learner writes the tests."""

import shutil

from browser.practice import practising, source_of
from playwright.sync_api import expect
from runtime_support import build
from static_host import StaticHost
from support import EXERCISES, SAMPLES, fencepost

WRONG = "\ndef test_wrong():\n    assert consume([], amounts()) == 0\n"


def test_a_learner_goes_from_the_starter_through_the_hints_to_100(browser, site_url):
    model = source_of(EXERCISES / "test-consume/answer.py")
    with practising(browser, site_url, "test-consume", "ko") as practice:
        assert practice.grade() == "failed"
        for _ in range(3):
            practice.verdict.get_by_role("button", name="힌트 보기").click()
        expect(practice.verdict.locator(".hints li").last).to_contain_text("consume([")
        assert practice.grade(model + WRONG) == "failed"
        expect(practice.verdict).to_contain_text("올바른 결과는 ('ready', 0,")
        assert practice.grade(model) == "passed"
        expect(practice.data_pane).to_have_count(0)


def test_with_a_secret_answer_the_page_checks_what_it_can_and_gives_no_score(browser, tmp_path):
    course = shutil.copytree(SAMPLES / "kinds", tmp_path / "course")
    for name in ("fare", "keep_top"):
        shutil.rmtree(course / "exercises" / name)
    (course / "course.toml").write_text("format = 1\n")
    for arguments in (
        ("pages",),
        ("secret", "--tests-for", "pages"),
        ("open", "--tests-for", "account"),
    ):
        assert fencepost("new", *arguments, "--course", course).returncode == 0
    with StaticHost(build(tmp_path / "site", "--course", course)) as host:
        with practising(browser, host.url, "secret") as practice:
            tests = "from solution import pages\nassert pages([1, 5, 2], 3) == -1\nassert pages([12345], 54321) == 1\n"
            assert practice.grade(tests) == "fault"
            expect(practice.verdict).to_contain_text("get their score when you hand them in")
            expect(practice.verdict.locator(".case")).to_contain_text(["Fails on", "Not checked"])
        with practising(browser, host.url, "open") as practice:
            assert (
                practice.grade(
                    "from solution import *\nAccount(5).withdraw(5)\ndef test_it():\n    assert Account(5).balance == 5"
                )
                == "failed"
            )
            expect(practice.verdict).to_contain_text("wrong solutions got past")
