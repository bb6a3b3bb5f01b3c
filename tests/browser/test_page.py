import re
import threading

import pytest
from browser.practice import CORRECT, Practice, practising, source_of
from playwright.sync_api import expect
from static_host import StaticHost
from support import EXERCISES, fencepost

from fencepost.exercise.lesson import parse_lesson


@pytest.mark.parametrize(
    ("locale", "asked", "shown"),
    [("ko-KR", None, "ko"), ("de-DE", None, "en"), ("ko-KR", "en", "en"), ("ko-KR", "xx", "ko")],
)
def test_the_language_follows_the_address_and_then_the_browser(
    browser, without_python, locale, asked, shown
):
    with practising(browser, without_python, lang=asked, locale=locale) as practice:
        expect(practice.page.locator("html")).to_have_attribute("lang", shown)
        submit = practice.page.get_by_test_id("submit")
        expect(submit).to_have_text({"en": "Submit", "ko": "제출"}[shown])


def korean_words(page):
    return re.findall("[가-힣]+", page.content().partition("<body")[2])


def test_the_switch_translates_everything_in_place_and_is_remembered(page, site_url):
    practice = Practice(page, site_url, lang="ko")
    practice.grade("def consume(events, limits):\n    return limits['token']\n")
    practice.data_pane.get_by_label("예제로 시작하기").select_option(index=2)
    expect(practice.button("이 데이터로 내 코드 실행")).to_be_visible()
    practice.button("English").click()
    assert korean_words(page) == ["한국어"]
    assert page.title().startswith("Stop before") and page.url.endswith("lang=en")

    practice.button("한국어").click()
    practice.enter("[")  # unreadable, so the buttons that run code on it are out of the page
    practice.button("English").click()
    practice.data_pane.get_by_label("Start from an example").select_option(index=2)
    expect(practice.data_pane.locator(".trial")).to_be_visible()
    assert korean_words(page) == ["한국어"]

    practice.button("한국어").click()
    expect(Practice(page, site_url, lang=None).page.get_by_test_id("submit")).to_have_text("제출")


def test_the_theme_follows_the_system_until_it_is_switched(page, without_python):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    practice = Practice(page, without_python)
    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    practice.button("Dark theme").click()
    page.reload()
    expect(practice.editor).to_be_visible()
    assert background() == light


def test_an_unknown_exercise_is_said_and_the_others_are_a_link_away(page, without_python):
    practice = Practice(page, without_python, "<b>nothing</b>")
    expect(page.locator(".banners")).to_contain_text("no exercise called “<b>nothing</b>”")
    page.get_by_role("link", name="Count tasks and attempts").click()
    expect(practice.editor).to_contain_text("def audit")


def test_the_whole_workbench_fits_at_any_width(page, site_url):
    practice = Practice(page, site_url, "audit")
    practice.data_pane.get_by_label("Start from an example").select_option(index=1)
    practice.settle()
    for width in (320, 768, 1000):
        page.set_viewport_size({"width": width, "height": 700})
        expect(practice.editor).to_be_visible()
        expect(practice.data).to_be_visible()
        practice.grade()
        practice.wait_for_line_search()
        expect(practice.verdict.locator(".summary")).to_be_in_viewport(ratio=1)
        cut_off = page.evaluate(
            """[...document.querySelectorAll("html, #lesson, .workbench, .card")]
                .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)"""
        )
        assert cut_off == [], width


def test_on_a_phone_the_lesson_link_returns_to_the_place_last_read(browser, without_python):
    with practising(browser, without_python, viewport={"width": 375, "height": 700}) as practice:
        section = practice.page.locator("#lesson-streak")
        section.scroll_into_view_if_needed()
        practice.page.get_by_role("link", name="Code", exact=True).click()
        expect(practice.editor).to_be_in_viewport()
        practice.page.get_by_role("link", name="Lesson", exact=True).click()
        expect(section).to_be_in_viewport()


def test_the_page_works_while_python_loads_and_an_early_submit_waits(page, host):
    arrival = host.faults[".wasm"] = threading.Event()
    practice = Practice(page, host.url)
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Stop before you overspend")
    practice.submit(source_of(CORRECT))
    expect(practice.verdict).to_contain_text("as soon as it is ready")
    arrival.set()
    assert practice.status() == "passed"


def test_a_failed_load_names_its_cause_with_no_score_and_retry_mends_it(page, host):
    host.faults[".wasm"] = 503
    practice = Practice(page, host.url)
    expect(page.get_by_role("alert")).to_contain_text("Python did not load")
    assert practice.grade(source_of(CORRECT)) == "fault"
    expect(practice.verdict).to_contain_text("error 503")
    expect(practice.verdict.locator(".score")).to_have_count(0)
    host.faults.clear()
    page.get_by_role("alert").get_by_role("button", name="Retry").click()
    expect(page.get_by_text("Python ready")).to_be_visible()
    assert practice.status() == "passed"


def test_the_data_pane_recovers_when_its_views_fail_to_download(page, host):
    host.faults["results-"] = 503
    practice = Practice(page, host.url)
    practice.data_pane.get_by_label("Start from an example").select_option(index=1)
    expect(practice.result).to_contain_text("did not load")
    host.faults.clear()
    practice.result.get_by_role("button", name="Retry").click()
    expect(practice.result.locator(".line")).to_be_visible()


@pytest.mark.parametrize(("exercise", "lang"), [("consume", "ko"), ("audit", "en")])
def test_each_lesson_step_runs_and_prints_what_the_lesson_says(page, site_url, exercise, lang):
    steps = parse_lesson(source_of(EXERCISES / exercise / f"lesson.{lang}.md")).steps
    Practice(page, site_url, exercise, lang)
    expect(page.locator(".step")).to_have_count(3)
    for step, shown in zip(steps, page.locator(".step").all(), strict=True):
        shown.get_by_role("button").first.click()
        expect(shown.locator(".output pre")).to_have_text(step.output)


def test_a_step_can_be_edited_and_restored(page, site_url):
    Practice(page, site_url)
    step = page.locator(".step").first
    step.get_by_role("button", name="Edit").click()
    page.keyboard.insert_text("1 / 0\n")
    page.keyboard.press("Control+Enter")
    expect(step.locator(".output")).to_contain_text("ZeroDivisionError")
    step.get_by_role("button", name="Restore").click()
    step.get_by_role("button", name="Run").click()
    expect(step.locator(".output")).to_contain_text("total 5 over: True")


def test_the_model_answer_opens_on_a_deliberate_request_or_after_a_pass(page, site_url):
    practice = Practice(page, site_url)
    answer = page.locator(".answer")
    answer.locator("summary").click()
    expect(answer).to_contain_text("You have not passed yet")
    expect(answer.locator("pre")).to_have_count(0)
    practice.button("Show it anyway").click()
    assert practice.grade(answer.locator("pre").text_content()) == "passed"
    page.reload()
    answer.locator("summary").click()
    expect(answer.locator("pre")).to_contain_text("def consume")


def test_an_exercise_with_only_the_required_parts_works(browser, tmp_path):
    course, site = tmp_path / "course", tmp_path / "site"
    (course / "exercises").mkdir(parents=True)
    (course / "course.toml").write_text("format = 1\n")
    fencepost("new", "posts", "--course", course, "--lang", "en", check=True)
    [folder] = course.glob("*/posts")
    for optional in ("exercise.toml", "generator.py", "inputs.py", "views.py", "mistakes.toml"):
        (folder / optional).unlink(missing_ok=True)
    (folder / "lesson.en.md").write_text("Count <script>the</script> posts.")
    fencepost("build", "--course", course, "--out", site, check=True)
    with StaticHost(site) as host, practising(browser, host.url, "posts", "ko") as practice:
        expect(practice.page.locator("#lesson")).to_contain_text("영어로만")
        expect(practice.page.locator("#lesson")).to_contain_text("Count <script>the</script> posts")
        assert practice.grade() == "failed"
        assert practice.grade(source_of(folder / "reference.py")) == "passed"
        practice.data_pane.get_by_label("예제로 시작하기").select_option(index=1)
        practice.button("이 데이터로 내 코드 실행").click()
        expect(practice.result).to_contain_text("기준 풀이와 같습니다")
        expect(practice.page.locator(".instructor")).to_be_visible()
        expect(practice.page.locator(".break-it")).to_be_visible()
