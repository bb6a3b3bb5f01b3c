import json
import re

import pytest
from browser.practice import CORRECT, OFF_BY_ONE, practising, source_of
from playwright.sync_api import expect
from support import EXERCISES, SAMPLES, fencepost, read_json

SUBMISSIONS = sorted((SAMPLES / "submissions").glob("*/*/*.py"))
LABELS = read_json(SAMPLES / "submissions/labels.json")
TROUBLE = read_json(SAMPLES / "trouble/expected.json")
# Only the clock ends this, after seconds. A plain endless loop may be graded before the next click.
ENDLESS_INSIDE_C = "def consume(events, limits):\n    return sum(range(10**15))\n"
TROUBLE_WORDS = {
    "endless-loop.py": "too long",
    "loop-on-empty-only.py": "too long",
    "long-sleep.py": "too long",
    "print-flood.py": "cut",
    "cached-recursion.py": "recursion",
    "memory-hog.py": "memory|too long",
    "exits.py": "return",
    "prints-not-returns.py": "None",
    "misnamed.py": "Consume",
    "curly-quotes.py": "“",
    "lost-indentation.py": "indent",
    "equals-anything.py": "type",
    "shows-hidden-input.py": "Hidden cases",
    "program-only.py": "program",
    "guarded-main.py": "100 / 100",
}


@pytest.fixture(scope="module")
def pages(browser, site_url):
    with (
        practising(browser, site_url, "consume") as consume,
        practising(browser, site_url, "audit") as audit,
    ):
        yield {"consume": consume, "audit": audit}


@pytest.fixture
def practice(pages):
    return pages["consume"]


@pytest.fixture(scope="module")
def command_reports():
    reports = {}
    for exercise in ("consume", "audit"):
        files = [path for path in SUBMISSIONS if exercise in path.parts[-3:]]
        graded = fencepost("grade", exercise, *files, "--format", "json")
        for result in json.loads(graded.stdout)["results"]:
            reports[result["submission"].rpartition("/")[2]] = result
    return reports


@pytest.mark.parametrize("path", SUBMISSIONS, ids=lambda path: path.name)
def test_each_sample_gets_its_verdict_and_shows_what_the_command_reports(
    pages, command_reports, path
):
    practice = pages[path.parts[-3]]
    right = "passed" if path.parent.name == "correct" else "failed"
    assert practice.grade(source_of(path)) == right

    report = command_reports[path.name]
    shown = practice.verdict.locator(".score, .summary, .group > summary")
    counts = ["{passed} of {total}".format(**report[tier]) for tier in ("examples", "hidden")]
    summary = report["summary"].replace("`", "")
    expect(shown).to_contain_text([f"{report['score']} / 100", summary, *counts])
    if mistake := LABELS["/".join(path.parts[-3:])]["mistake"]:
        expect(practice.verdict.locator(".advice")).to_have_attribute("data-mistake", mistake)


@pytest.mark.parametrize("name", TROUBLE)
def test_each_troublesome_file_gets_its_status_and_feedback(practice, name):
    assert practice.grade(source_of(SAMPLES / "trouble" / name)) == TROUBLE[name]["status"]
    assert re.search(TROUBLE_WORDS[name], practice.verdict.inner_text(), re.IGNORECASE)


def test_the_verdict_is_running_as_soon_as_submit_is_pressed(practice):
    practice.write(source_of(CORRECT))
    status = practice.page.get_by_test_id("submit").evaluate(
        """submit => {
            submit.click();
            return document.querySelector("[data-testid=verdict]").dataset.status;
        }"""
    )
    assert (status, practice.status()) == ("running", "passed")


def test_stop_ends_a_runaway_and_the_next_submission_works(practice):
    practice.submit(ENDLESS_INSIDE_C)
    practice.button("Stop").click()
    assert practice.status() != "passed"
    expect(practice.verdict).to_contain_text("stopped", ignore_case=True)
    expect(practice.verdict).not_to_contain_text("/ 100")
    expect(practice.button("Stop")).to_be_hidden()
    assert practice.grade(source_of(CORRECT)) == "passed"


def test_stopping_a_lesson_step_spares_a_waiting_submission(practice):
    step = practice.page.locator(".step").first
    step.get_by_role("button", name="Edit").click()
    step.get_by_role("textbox").fill("while True: pass")
    practice.write(source_of(CORRECT))
    practice.press_at_once((".step", "Run"), ("#code", "Submit"), (".step", "Stop"))
    assert practice.status() == "passed"
    expect(step.get_by_role("button", name="Run")).to_be_visible()


def test_a_new_submission_takes_over_from_a_runaway(practice):
    practice.submit(ENDLESS_INSIDE_C)
    assert practice.grade(source_of(CORRECT)) == "passed"


def test_an_error_points_at_the_learners_line(practice):
    practice.grade("def consume(events, limits):\n    total = 0\n    return limits['token']\n")
    expect(practice.editor.locator(".cm-lintRange-error")).to_have_text(["return limits['token']"])
    practice.editor.press("ControlOrMeta+Home")
    practice.page.keyboard.insert_text("import math\n\n")
    practice.verdict.get_by_role("button", name="Go to line 3").first.click()
    expect(practice.editor).to_be_focused()
    expect(practice.editor.locator(".cm-activeLine")).to_contain_text("limits['token']")
    assert "fencepost" not in practice.verdict.text_content().lower()


def test_an_example_shows_input_expected_actual_and_prints(practice):
    practice.grade(OFF_BY_ONE.replace("    for event", "    print('<b>hello</b>')\n    for event"))
    practice.verdict.locator(".examples > summary").click()
    example = practice.verdict.locator("details.case").filter(has_text="failed").first
    example.locator("summary").click()
    expect(example.locator("dt")).to_have_text(["Input", "Expected", "Yours", "Printed"])
    expect(example.locator(".expected mark").first).to_have_text("'ready'")
    expect(example.locator(".actual mark").first).to_have_text("'calls'")
    expect(example.locator("dd").last).to_have_text("<b>hello</b>")


def test_hidden_cases_show_only_their_concept_and_whether_they_passed(practice):
    practice.grade(OFF_BY_ONE)
    cases = read_json(EXERCISES / "consume/cases/hidden.json")["cases"]
    hidden = practice.verdict.locator(".hidden-cases")
    expect(hidden.locator(".badge")).to_have_count(len(cases))
    expect(hidden.locator(".concept-marks").filter(has_text="exactly on a limit")).to_contain_text(
        "failed"
    )
    expect(hidden.locator("pre")).to_have_count(0)
    shown = hidden.text_content()
    assert not [case["name"] for case in cases if case["name"] in shown]


def test_a_named_mistake_is_in_view_and_links_to_its_section(practice):
    practice.grade(OFF_BY_ONE)
    practice.wait_for_line_search()
    expect(practice.verdict.locator(".summary")).to_be_in_viewport(ratio=1)
    expect(practice.verdict.locator(".advice h3")).to_be_in_viewport()
    practice.verdict.locator(".advice a").click()
    expect(practice.page.locator("#lesson-exact-limit")).to_be_in_viewport()
    expect(practice.page.locator("#lesson-exact-limit")).to_be_focused()


def test_hints_open_one_at_a_time(practice):
    practice.grade(OFF_BY_ONE)
    for shown in range(3):
        expect(practice.verdict.locator(".hints li")).to_have_count(shown)
        practice.button(f"Show hint {shown + 1} of 3").click()
    expect(practice.verdict.locator(".hints li")).to_have_count(3)
    expect(practice.verdict.locator(".advice button")).to_have_count(0)


def test_the_counterexample_marks_the_departing_step_and_opens_in_the_data_pane(practice):
    practice.grade(OFF_BY_ONE)
    practice.wait_for_line_search()
    example = practice.verdict.locator(".counterexample")
    expect(example.locator("tr.flagged + tr")).to_contain_text("first differs here")
    example.get_by_role("button", name="Open in the data pane").click()
    practice.settle()
    expect(practice.result.locator(".line")).to_contain_text("ready")
    expect(practice.result.locator(".line")).to_be_in_viewport()


def test_state_kept_between_calls_shows_both_calls(practice):
    fresh = '    used = {"calls": 0, "tokens": 0, "seconds": 0}\n'
    practice.grade(fresh.lstrip() + OFF_BY_ONE.replace(">=", ">").replace(fresh, ""))
    terms = practice.verdict.locator(".counterexample dt")
    expect(terms).to_have_text(["Called first", "Input", "Expected", "Yours"])


def test_a_verdict_says_when_the_code_has_changed_since(practice):
    practice.grade(OFF_BY_ONE)
    expect(practice.verdict).not_to_contain_text("changed the code")
    practice.editor.press("#")
    expect(practice.verdict).to_contain_text("changed the code")
