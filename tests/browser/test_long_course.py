"""A course of 50 exercises, under its service worker."""

import pytest
from browser.practice import RECORD_OPS, practising
from long_course import publish, solution, write_cases, write_course
from playwright.sync_api import expect
from static_host import StaticHost

PHONE = {"width": 360, "height": 700}
DESKTOP = {"width": 1280, "height": 720}


def test_a_first_visit_downloads_one_exercise(browser, long_site):
    assert (long_site / "index.html").stat().st_size < 62_000  # a third is the xz decoder
    with (
        StaticHost(long_site) as host,
        practising(browser, host.url, "add_30", service_workers="block") as tab,
    ):
        assert tab.grade(solution(30)) == "passed"
        assert len([path for path in host.requests if "/course/" in path]) == 2


def test_the_contents_show_order_assignments_and_progress(visit):
    tab = visit("add_02")
    tab.page.set_viewport_size(PHONE)
    assert tab.grade(solution(2)) == "passed"
    expect(tab.verdict).to_contain_text("Marks for Week 1 may use further cases.")
    expect(tab.page.locator(".current")).to_contain_text("2/50Add 2 to a number")
    expect(tab.page.locator(".current")).to_be_in_viewport(ratio=1)
    tab.page.get_by_role("link", name="Next exercise").click()
    expect(tab.editor).to_contain_text("add_03")
    tab.grade("def add_03(x):\n    return 5")
    contents = tab.open_contents()
    expect(contents.get_by_role("link")).to_have_count(50)
    expect(contents.get_by_role("heading", name="Week 1")).to_contain_text("1 of 2 passed")
    expect(contents.get_by_role("link", name="Add 2 to")).to_contain_text("10 points(passed)")
    expect(contents.locator("[aria-current]")).to_contain_text("/ 100")
    contents.get_by_role("link", name="Add 50 to").click()
    expect(tab.editor).to_contain_text("add_50")
    expect(tab.page.get_by_role("link", name="Next exercise")).to_have_count(0)


def test_an_exercise_that_was_never_opened_works_offline(visit):
    visit.host.faults[""] = "drop"
    tab = visit("add_41")
    assert tab.grade(solution(41)) == "passed"
    expect(tab.page.locator(".top > .offline")).to_have_text("Ready for offline use")


def test_a_lesson_shows_pictures_files_and_maths_even_offline_and_hides_comments(visit):
    visit.host.faults[""] = "drop"
    page = visit("add_01").page
    lesson = page.locator("#lesson")
    assert page.title() == "Add one to x · Fencepost"
    expect(lesson.get_by_role("img", name="A dot")).to_have_js_property("naturalWidth", 120)
    numerator, denominator = (part.bounding_box() for part in lesson.locator("mfrac > *").all())
    assert numerator["y"] < denominator["y"]
    assert lesson.get_by_text("it costs $5 or $10").bounding_box()["height"] < 40  # one line
    assert "secret" not in page.content()
    with page.expect_download() as download:
        lesson.get_by_role("link", name="The table").click()
    assert download.value.suggested_filename == "한글 표.csv"
    assert download.value.path().read_bytes() == b"a,b\n"
    lesson.get_by_role("link", name="the next lesson").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Add 2 to a number")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_verdict_and_the_place_survive_a_reload_and_back(visit, size):
    tab = visit()
    tab.page.set_viewport_size(size)
    tab.grade("def add_02(x):\n    return 0")
    tab.wait_for_line_search()
    verdict = tab.verdict.locator(".lead").text_content()
    paragraph = tab.page.get_by_text("Paragraph 50 of")
    paragraph.evaluate("(element) => element.scrollIntoView()")
    top = paragraph.bounding_box()["y"]
    tab.page.reload()
    expect(tab.verdict.locator(".lead")).to_have_text(verdict)
    tab.page.get_by_role("link", name="Next exercise").dispatch_event("click")
    expect(tab.editor).to_contain_text("add_03")
    tab.page.go_back()
    expect(tab.verdict.locator(".lead")).to_have_text(verdict)
    assert paragraph.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_line_hints_survive_a_reload_as_far_as_they_were_opened_and_nothing_runs(visit):
    tab = visit(script=RECORD_OPS)
    page, hints = tab.page, tab.page.get_by_test_id("line-hints")
    tab.grade("def add_02(x):\n    return x - 2")
    page.get_by_test_id("show-kind").click()
    shown = hints.text_content()
    page.reload()
    expect(hints).to_have_text(shown)
    expect(tab.editor.locator(".located")).to_have_text(["    return x - 2"])
    page.get_by_test_id("show-change").click()
    expect(hints.locator("ins")).to_contain_text("return x + 2")
    tab.append("0")
    page.reload()
    expect(tab.verdict).to_contain_text("changed the code")
    expect(hints).to_be_empty()
    expect(page.get_by_text("Python ready")).to_be_visible()
    tab.editor.press("ControlOrMeta+End")
    tab.editor.press("Backspace")
    expect(hints.locator("ins")).to_contain_text("return x + 2")
    assert page.evaluate("ops") == []
    tab.grade()
    expect(page.get_by_test_id("show-kind")).to_be_visible()


def test_reaching_the_course_bar_by_keyboard_keeps_the_place_in_the_lesson(visit):
    page = visit().page
    page.set_viewport_size(PHONE)
    page.get_by_text("Paragraph 50 of").evaluate("(element) => element.scrollIntoView()")
    place = page.evaluate("scrollY")
    page.get_by_role("link", name="Next exercise").focus()
    assert page.evaluate("scrollY") == place


def test_the_starter_and_the_answer_follow_the_language_and_typed_code_does_not(visit):
    tab = visit(lang="ko")
    expect(tab.editor).to_contain_text("여기에 작성")
    tab.page.locator(".answer summary").click()
    tab.button("그래도 보기").click()
    answer = tab.page.locator(".answer pre")
    expect(answer).to_contain_text("# 모범 답안")
    tab.button("English").click()
    expect(tab.editor).to_contain_text("your turn")
    expect(answer).to_have_text(solution(2))
    tab.append("# mine")
    tab.button("한국어").click()
    expect(tab.editor).to_contain_text("your turn# mine")


def test_a_tick_goes_when_the_same_code_fails_changed_cases(browser, tmp_path):
    course = write_course(tmp_path / "course", 3)
    exercise = course / "exercises/add_02"
    site = publish(course, tmp_path / "site")
    with StaticHost(site) as host, practising(browser, host.url, "add_02") as tab:
        tick = tab.page.locator(".current .tick")
        source = "def add_02(x):\n    return 0 if x == 987654321 else x + 2"
        assert tab.grade(source) == "passed"
        assert tab.grade("x = (") == "error"
        tab.wait_until_kept()
        (exercise / "lesson.en.md").write_text("# Reworded")
        publish(course, site)
        tab.page.reload()
        expect(tick).to_be_visible()
        tab.wait_until_kept()
        write_cases(exercise, "hidden", [2, 987654321])
        publish(course, site)
        tab.page.reload()
        expect(tab.editor).to_be_visible()
        assert tab.verdict.get_attribute("data-status") is None
        expect(tab.open_contents()).to_contain_text("Cases changed")
        tab.page.keyboard.press("Escape")
        assert tab.grade(source) == "failed"
        expect(tick).to_have_count(0)
        expect(tab.open_contents()).to_contain_text("0 of 3 passed")


def test_restore_clears_a_steps_output_and_stop_does_not_wait_for_a_step(visit):
    tab = visit("add_01")
    step = tab.page.locator(".step")
    step.get_by_role("button", name="Edit").click()
    step.get_by_role("button", name="Run").click()
    expect(step.locator(".output")).to_contain_text("one")
    step.get_by_role("button", name="Restore").click()
    expect(step.locator(".output")).to_be_empty()
    tab.page.keyboard.insert_text("\nwhile True: pass\n")
    tab.press_at_once((".step", "Run"), ("#code", "Submit"), ("#code", "Stop"))
    expect(tab.verdict).to_contain_text("Stopped")
    expect(step.locator(".output")).to_have_text("Stopped.")
