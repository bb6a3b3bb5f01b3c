"""A class, a program and an in-place exercise: solved, stepped through and repaired."""

import json
import re
from contextlib import ExitStack

import pytest
from browser.practice import practising
from browser.test_accessibility import violations
from kinds import COURSE, OFF_BY_ONE, RIGHT, SLIPPED_LINE
from playwright.sync_api import expect
from runtime_support import build
from static_host import StaticHost
from support import fencepost

VIEWS = {"account": ("en", 1280), "fare": ("ko", 375), "keep_top": ("en", 375)}
BOUNDARY = {
    "account": r"amount < self.balance → (\d+) < \1 is False",
    "fare": r"years > 65 → 65 > 65 : False",
    "keep_top": r"score <= lowest → (\d+) <= \1 is True",
}


@pytest.fixture(scope="module")
def pages(browser, tmp_path_factory):
    site = build(tmp_path_factory.mktemp("kinds") / "site", "--course", COURSE)
    with StaticHost(site) as host, ExitStack() as stack:
        yield {
            name: stack.enter_context(
                practising(browser, host.url, name, lang, viewport={"width": width, "height": 800})
            )
            for name, (lang, width) in VIEWS.items()
        }


@pytest.mark.parametrize("name", VIEWS)
def test_the_page_and_the_command_pass_a_right_solution_and_fail_a_slip(pages, tmp_path, name):
    for folder, source in (("right", RIGHT[name]), ("wrong", OFF_BY_ONE[name])):
        (tmp_path / f"{folder}.py").write_text(source, encoding="utf-8")
    files = ("right.py", "wrong.py")
    graded = fencepost("grade", name, *files, "--course", COURSE, "--format", "json", cwd=tmp_path)
    right, wrong = json.loads(graded.stdout)["results"]
    assert (right["status"], right["score"], wrong["status"]) == ("passed", 100, "failed")

    practice = pages[name]
    assert practice.grade(RIGHT[name]) == "passed"
    assert practice.grade(OFF_BY_ONE[name]) == "failed"
    expect(practice.verdict.locator(".score")).to_have_text(f"{wrong['score']} / 100")
    example, shown = wrong["counterexample"], practice.verdict.locator(".counterexample")
    if example["code"].startswith("run_program"):
        expect(shown.locator(".expected .typed")).to_have_text(example["data"].splitlines())
        assert "run_program" not in practice.verdict.text_content()
    else:
        expect(shown.locator(".input pre")).to_have_text(example["code"])


@pytest.mark.parametrize("name", VIEWS)
def test_stepping_through_the_counterexample_reaches_the_boundary(pages, name):
    practice, page = pages[name], pages[name].page
    practice.grade(OFF_BY_ONE[name])
    page.get_by_test_id("step-through").click()
    stepper = page.get_by_test_id("stepper")
    expect(stepper).to_have_attribute("data-line", re.compile(r"\d"))
    while not re.search(BOUNDARY[name], stepper.inner_text()):
        assert page.get_by_test_id("step-next").is_enabled()
        page.get_by_test_id("step-next").click()
    line = OFF_BY_ONE[name].split("\n")[int(stepper.get_attribute("data-line")) - 1]
    for shown in (practice.editor.locator(".stepped"), stepper.locator(".variables")):
        expect(shown).to_be_in_viewport()
    expect(practice.editor.locator(".stepped")).to_have_text(line)
    assert violations(page) == []


def test_a_programs_output_is_compared_line_by_line(pages):
    practice = pages["fare"]
    practice.grade(RIGHT["fare"].replace('print("Ticket")\n', "") + 'print("Bye")\n')
    rows = practice.verdict.locator(".counterexample .output-lines tbody tr")
    rows = rows.filter(has_not=practice.page.locator(".typed"))
    expect(rows.locator(".expected")).to_have_text(
        ["Ticket", re.compile("Fare"), "Thank you", "줄 없음"]
    )
    expect(rows.locator(".actual")).to_have_text(
        ["줄 없음", re.compile("Fare"), "Thank you", "Bye"]
    )
    expect(rows.locator("mark")).to_have_text(["Ticket", "Bye"])


def test_a_sentence_keeps_the_spaces_in_which_two_outputs_differ(pages):
    practice = pages["fare"]
    practice.grade(RIGHT["fare"].replace("Thank you", "Thank  you"))
    expect(practice.verdict.locator(".summary")).to_contain_text("공백만 다릅니다")
    assert "Thank  you" in practice.verdict.locator(".counterexample > p").first.inner_text()
    expect(practice.verdict.locator(".counterexample .actual mark")).to_have_text("·")


def test_a_crash_is_explained_under_its_input(pages):
    practice = pages["keep_top"]
    practice.grade("def keep_top(scores, lowest):\n    scores.nothing\n")
    traceback = practice.verdict.locator(".counterexample > .comparison ~ .detail pre")
    expect(traceback).to_contain_text("line 2, in keep_top")
    expect(practice.verdict.locator(".findings pre")).to_have_count(0)


def test_the_line_is_named_again_when_undo_brings_the_code_back(pages):
    practice = pages["account"]
    practice.grade(OFF_BY_ONE["account"])
    practice.button("Reset").click()
    expect(practice.page.get_by_test_id("line-hints")).to_be_empty()
    practice.code_pane.get_by_role("button", name="Undo").click()
    expect(practice.editor.locator(".located")).to_have_count(1)


def test_a_verdicts_input_does_not_count_in_break_it_after_a_reload(pages):
    practice = pages["account"]
    practice.grade(OFF_BY_ONE["account"])
    shown = practice.verdict.locator(".counterexample .input pre").inner_text()
    practice.page.reload()
    practice.enter(shown)
    expect(practice.result).to_contain_text("The reference's result")
    practice.button("Score this input").click()
    expect(practice.data_pane).to_contain_text("This input was given to you")


def test_an_endless_loop_shows_its_first_rounds_and_what_never_changes(pages):
    practice, page = pages["keep_top"], pages["keep_top"].page
    practice.grade(
        "def keep_top(scores, lowest):\n    i = 0\n    while i < len(scores):\n        pass\n"
    )
    page.get_by_test_id("step-through").click()
    stepper = page.get_by_test_id("stepper")
    expect(stepper).to_contain_text("these never change: scores, i.")
    stepper.get_by_role("slider").press("End")
    expect(stepper.locator(".event")).to_contain_text("still running")


@pytest.mark.parametrize("name", VIEWS)
def test_hints_give_the_line_then_the_kind_and_only_then_the_change(pages, name):
    practice, page, line = pages[name], pages[name].page, SLIPPED_LINE[name]
    wrong, right = (sources[name].split("\n")[line - 1] for sources in (OFF_BY_ONE, RIGHT))
    practice.grade(OFF_BY_ONE[name])
    hints = page.get_by_test_id("line-hints")
    expect(hints.get_by_role("status")).to_contain_text(re.compile(f"line {line}|{line}번째 줄"))
    expect(practice.editor.locator(".located")).to_have_text([wrong])
    expect(page.get_by_test_id("show-change")).to_have_count(0)
    page.get_by_test_id("show-kind").click()
    assert right.strip() not in hints.text_content()
    page.get_by_test_id("show-change").click()
    expect(hints.locator("del")).to_have_text([f"- {wrong.strip()}"])
    expect(hints.locator("ins")).to_have_text([f"+ {right.strip()}"])
    expect(hints.locator("mark").first).to_be_visible()
    assert violations(page) == []

    practice.editor.press("#")
    expect(hints).to_be_empty()
    expect(practice.editor.locator(".located")).to_have_count(0)


def test_nothing_is_said_about_lines_when_no_small_change_is_enough(pages):
    practice = pages["fare"]
    assert practice.grade("import math\n") == "failed"
    hints = practice.page.get_by_test_id("line-hints")
    expect(hints).to_have_attribute("data-state", "none")
    expect(hints).to_be_empty()
