"""The data pane on exercises whose input is Python, or typed lines."""

import re

import pytest
from browser.practice import practising
from pasting import ACCOUNT, CAREFUL_ACCOUNT, write_course
from playwright.sync_api import expect
from static_host import StaticHost
from support import fencepost


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def url(course, tmp_path_factory):
    site = tmp_path_factory.mktemp("host") / "site"
    built = fencepost("build", "--course", course, "--out", site)
    assert built.returncode == 0, built.stderr
    with StaticHost(site) as host:
        yield host.url


def test_a_case_runs_on_the_reference_and_beside_the_learners_class(browser, url, course):
    with practising(browser, url, "account") as practice:
        practice.write(CAREFUL_ACCOUNT)
        practice.enter("import sys\nAccount(1)\n'fencepost.browser.data' in sys.modules")
        expect(practice.result.locator(".line")).to_contain_text("False")
        practice.enter(">>> a = Account(5)\n>>> a.withdraw(5)\n>>> a.balance")
        expect(practice.result.locator(".line")).to_have_text("0")
        practice.button("Run my code on this").click()
        expect(practice.result.locator(".trial tr").last.locator("td")).to_have_text(
            ["a.balance", "0", "5"]
        )
        expect(practice.result.get_by_role("table")).to_have_count(1)
        expect(practice.result.locator(".by-line + p")).to_have_text("The first line that differs")

        practice.button("Score this input").click()
        expect(practice.page.locator(".break-it ul").first).to_contain_text("comparison")
        expect(practice.page.locator(".tally")).to_have_text(re.compile("^[1-8] of [1-8] "))

        view = practice.page.locator(".instructor")
        view.locator("summary").click()
        expect(view.get_by_role("list")).to_contain_text("comparison")
        expect(view).not_to_contain_text("mutant-")
        view.get_by_role("textbox", name="Name").fill("empties it")
        with practice.page.expect_download() as download:
            practice.button("Download the case").click()
        added = fencepost("case", "add", "account", download.value.path(), "--course", course)
        assert (added.returncode, "empties it" in added.stdout) == (0, True), added.stderr

        practice.write(ACCOUNT + "print('loaded')")
        practice.button("Run my code on this").click()
        expect(practice.result.locator(".trial")).to_contain_text("matches the reference")
        expect(practice.result.locator(".trial pre")).to_have_text(["loaded"])


def test_a_program_takes_typed_lines(browser, url):
    with practising(browser, url, "share") as practice:
        expect(practice.data_pane).to_contain_text("one line for each input()")
        practice.write('print("Each:", int(input()) / int(input()))')
        practice.enter("8\n2")
        expect(practice.result.locator(".line")).to_have_text("Total? 8 2 Each: 4")
        practice.button("Run my code on this").click()
        expect(practice.result.locator(".trial")).to_contain_text("Each: 4.0")


def test_a_reference_that_loops_even_on_long_data_leaves_the_page_working(browser, url):
    with practising(browser, url, "digits") as practice:
        practice.enter('{"n": 2000000000' + "\n" * 25_000 + "}")
        expect(practice.result).to_contain_text("does not finish")
        practice.enter("digits(120_000)")  # `str` counts as much work, but this takes little time
        expect(practice.result.locator(".line")).to_have_text("608890")
        assert practice.grade("def digits(n):\n    return 0") == "failed"
