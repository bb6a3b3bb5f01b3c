import re

import pytest
from browser.practice import EVENTS_HEADER, LIMITS, OFF_BY_ONE, practising
from playwright.sync_api import expect

CRASH = "def consume(events, limits):\n    print('start')\n    name = 'token'\n    return limits[name]\n"


@pytest.fixture(scope="module")
def practice(browser, site_url):
    with practising(browser, site_url, viewport={"width": 375, "height": 700}) as practice:
        yield practice


def step_through(practice, source):
    practice.grade(source)
    practice.page.get_by_test_id("step-through").click()
    expect(practice.page.get_by_test_id("step-next")).to_be_focused()
    return practice.code_pane.get_by_test_id("stepper")


def test_buttons_keys_and_the_slider_move_through_a_crash(practice):
    stepper, keyboard = step_through(practice, CRASH), practice.page.keyboard
    for key, line in (("Enter", 2), ("ArrowRight", 3), ("End", 4), ("Enter", 4), ("Home", 1)):
        keyboard.press(key)
        expect(stepper).to_have_attribute("data-line", str(line))
    expect(stepper.locator(".printed")).to_have_count(0)
    stepper.get_by_role("slider").fill("4")
    expect(stepper.locator(".event")).to_contain_text("KeyError('token')")
    expect(stepper.locator(".printed")).to_have_text("start")
    stepper.get_by_test_id("step-back").click()
    expect(stepper.locator(".changed dt")).to_have_text(["name"])
    keyboard.press("Escape")
    expect(stepper).to_have_count(0)
    expect(practice.editor.locator(".stepped")).to_have_count(0)
    expect(practice.page.get_by_test_id("step-through")).to_be_focused()


def test_an_edit_marks_the_replay_as_old_until_it_is_recorded_again(practice):
    stepper = step_through(practice, CRASH)
    practice.write(CRASH.replace("'token'", "'<b>'"))
    expect(stepper).to_contain_text("This replay is old")
    expect(practice.editor.locator(".stepped")).to_have_count(0)
    practice.button("Record again").click()
    stepper.get_by_role("slider").press("End")
    expect(stepper.locator(".event")).to_contain_text("KeyError('<b>')")
    expect(stepper).not_to_contain_text("This replay is old")


def test_an_example_can_be_stepped_through_and_a_hidden_case_cannot(practice):
    practice.grade(OFF_BY_ONE)
    expect(practice.verdict.locator(".hidden-cases button")).to_have_count(0)
    practice.verdict.locator(".examples > summary").click()
    example = practice.verdict.locator("details.case").first
    example.locator("summary").click()
    yours = example.locator(".actual pre").inner_text()
    example.get_by_test_id("step-example").click()
    expect(practice.page.get_by_test_id("step-next")).to_be_focused()
    practice.page.keyboard.press("End")
    expect(practice.page.locator(".event")).to_contain_text(yours)


def test_no_part_of_an_input_hides_behind_a_scroll_on_a_phone(practice):
    practice.grade(OFF_BY_ONE.replace(">=", ">").replace("== 3", "== 4"))
    shown = practice.verdict.locator(".counterexample .input pre")
    assert shown.bounding_box()["height"] > 200
    assert shown.evaluate("pre => pre.scrollHeight <= pre.clientHeight")


def test_a_lesson_step_replays_in_its_own_editor(practice):
    step = practice.page.locator(".step").first
    stated = step.locator('[data-step="output"]').text_content()
    step.get_by_test_id("step-lesson").click()
    expect(step.get_by_test_id("stepper")).to_have_attribute("data-line", re.compile(r"\d"))
    expect(step.locator(".stepped")).to_have_count(1)
    step.get_by_role("slider").press("End")
    expect(step.locator(".stepper .printed")).to_have_text(stated)


def test_pasted_data_is_stepped_through_in_one_click(practice):
    practice.write(OFF_BY_ONE)
    practice.enter(f"{EVENTS_HEADER}9,1,1,\n", LIMITS)
    practice.page.get_by_test_id("step-data").click()
    stepper = practice.code_pane.get_by_test_id("stepper")
    stepper.get_by_role("slider").fill("6")
    expect(stepper.locator(".conditions")).to_contain_text("9 >= 9 is True")
    expect(stepper.locator(".conditions")).to_be_in_viewport()


def test_line_hints_do_not_move_a_button_that_is_being_pressed(practice):
    page, hints = practice.page, practice.page.get_by_test_id("line-hints")
    practice.write(OFF_BY_ONE)
    page.get_by_test_id("step-lesson").first.hover()
    page.mouse.down()
    practice.press_at_once(("#code", "Submit"))
    expect(hints).to_have_attribute("data-state", "searching")
    page.evaluate("fencepostHost.call({op: 'script', source: ''}, {background: true})")  # after it
    expect(hints).to_be_empty()
    page.mouse.move(0, 0)
    page.mouse.up()
    expect(hints).to_contain_text("line 6")


def test_an_edit_cancels_the_search_for_the_line(practice):
    hints = practice.page.get_by_test_id("line-hints")
    practice.write(OFF_BY_ONE)
    # In the very task that starts the search, so that it cannot have finished.
    hints.evaluate(
        """hints => new MutationObserver((_, observer) => {
            if (hints.dataset.state !== "searching") return;
            observer.disconnect();
            document.querySelector("#code .cm-content").focus();
            document.execCommand("insertText", false, "#");
        }).observe(hints, { attributes: true })"""
    )
    assert practice.grade() == "failed"
    expect(practice.verdict).to_contain_text("changed the code")
    expect(hints).not_to_have_attribute("data-state", re.compile("."))
    practice.page.reload()
    practice.write(OFF_BY_ONE)
    practice.button("Look for the line to change").click()
    expect(hints).to_contain_text("line 6")
    assert practice.grade(OFF_BY_ONE.replace(">=", ">")) == "passed"
    expect(hints).to_be_empty()


def test_a_replay_of_data_says_when_that_data_has_changed(practice):
    practice.write(OFF_BY_ONE)
    practice.enter(EVENTS_HEADER + "1,2,3,\n", LIMITS)
    practice.page.get_by_test_id("step-data").click()
    stepper = practice.page.get_by_test_id("stepper")
    expect(stepper).to_contain_text("'tokens': 2")
    expect(stepper).not_to_contain_text("This replay is old")
    practice.enter(EVENTS_HEADER + "1,7,3,\n")
    expect(stepper).to_contain_text("you have changed the data since")
    practice.page.get_by_test_id("step-data").click()
    expect(stepper).to_contain_text("'tokens': 7")
    expect(stepper).not_to_contain_text("This replay is old")


def test_a_replay_with_no_steps_is_marked_as_old_too(practice):
    practice.grade(OFF_BY_ONE)
    practice.write("def consume(")
    practice.page.get_by_test_id("step-through").click()
    stepper = practice.page.get_by_test_id("stepper")
    expect(stepper).to_contain_text("SyntaxError")
    practice.write(OFF_BY_ONE)
    expect(stepper).to_contain_text("This replay is old")


def test_a_submission_does_not_wait_for_a_recording(practice):
    practice.grade(OFF_BY_ONE)
    practice.write("def consume(events, limits):\n    return sum(range(10**12))\n")
    practice.page.get_by_test_id("step-through").click()
    stepper = practice.page.get_by_test_id("stepper")
    expect(stepper).to_contain_text("Recording")
    assert practice.grade(OFF_BY_ONE.replace(">=", ">")) == "passed"
    assert stepper.count() == 0


def test_the_page_shows_one_replay_at_a_time(practice):
    practice.page.get_by_test_id("step-lesson").first.click()
    expect(step_through(practice, CRASH)).to_be_visible()
    expect(practice.page.get_by_test_id("stepper")).to_have_count(1)
