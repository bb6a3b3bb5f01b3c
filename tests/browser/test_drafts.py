import shutil

import pytest
from browser.keeping import MAY_LEAVE
from browser.practice import (
    CORRECT,
    ENDLESS,
    EVENTS_HEADER,
    FILL_STORAGE,
    LIMITS,
    LOG_HEADER,
    Practice,
    practising,
    source_of,
)
from playwright.sync_api import expect
from static_host import StaticHost
from support import wait_until

LONG_DATA = EVENTS_HEADER + "0,0,0,\n" * 20_000
DENY = """
Object.defineProperty(window, "%s", {get() { throw new DOMException("Denied", "SecurityError"); }});
"""


@pytest.fixture
def practice(browser, site_url):
    with practising(browser, site_url) as practice:
        yield practice


def test_a_draft_survives_a_reload_mid_loop_and_is_not_run(practice):
    practice.enter(EVENTS_HEADER + "1,2,3,\n", LIMITS)
    practice.submit(source_of(ENDLESS) + "# mine")
    practice.page.reload()
    expect(practice.editor).to_contain_text("# mine")
    expect(practice.result).to_contain_text("ready 1 1 2 3")
    assert practice.verdict.get_attribute("data-status") is None


def test_drafts_are_kept_for_each_exercise_and_site(page, site_dir, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(site_dir, tmp_path / name)
    with StaticHost(tmp_path) as host:
        host.faults |= {".wasm": 404, ".bin": 404}
        Practice(page, f"{host.url}one/").write("mine = 1")
        expect(Practice(page, f"{host.url}one/index.html").editor).to_have_text("mine = 1")
        expect(Practice(page, f"{host.url}one/", "audit").editor).to_contain_text("def audit")
        expect(Practice(page, f"{host.url}two/").editor).to_contain_text("def consume")


def test_reset_can_be_undone_even_after_a_second_reset_and_a_reload(writing):
    practice = writing()
    practice.write("mine = 1")
    practice.button("Reset").dblclick()
    expect(practice.editor).to_contain_text("def consume")
    practice.page.reload()
    practice.button("Undo").click()
    expect(practice.editor).to_have_text("mine = 1")


def test_undoing_a_reset_keeps_what_was_typed_after_it(writing):
    practice = writing()
    practice.write("before = 1")
    practice.button("Reset").click()
    practice.write("after = 1")
    for expected in ("before = 1", "after = 1"):
        practice.button("Undo").click()
        expect(practice.editor).to_have_text(expected)


def test_a_second_tab_follows_the_first_and_can_take_its_own_work_back(writing):
    practice, second = writing(), writing()
    second.write("second = 1")
    expect(practice.editor).to_have_text("second = 1")
    practice.write("first = 1")
    expect(second.editor).to_have_text("first = 1")
    second.button("Undo").click()
    expect(second.editor).to_have_text("second = 1")


def test_a_draft_in_another_format_is_reported_and_left_alone(writing):
    practice = writing()
    practice.write("mine = 1")
    [key] = practice.page.evaluate("Object.keys(localStorage).filter((k) => k.endsWith(':code'))")
    future = '{"version": 99, "value": "precious"}'
    practice.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, future])
    practice.page.reload()
    expect(practice.code_pane).to_contain_text("cannot read it")
    practice.write("mine = 2")
    assert practice.page.evaluate("(key) => localStorage.getItem(key)", key) == future


def test_damaged_storage_does_not_stop_new_drafts(writing):
    practice = writing()
    practice.write("mine = 1")
    practice.page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{'")
    practice.page.reload()
    expect(practice.code_pane).to_contain_text("cannot read it")
    practice.write("mine = 2")
    practice.page.reload()
    expect(practice.editor).to_have_text("mine = 2")


def test_run_it_as_written_survives_a_reload(browser, site_url):
    with practising(browser, site_url, "audit") as audit:
        audit.enter(LOG_HEADER + "A,1,PASS,r\n", {"tasks": "A"})
        audit.button("Run it as written").click()
        audit.page.reload()
        expect(audit.result).to_contain_text("exactly as you wrote it")
        expect(audit.result).to_contain_text('The verdict "PASS" is not allowed')


def test_long_data_is_kept_beside_the_code(practice):
    practice.write("mine = 1")
    practice.enter(LONG_DATA, LIMITS)
    practice.page.wait_for_function(MAY_LEAVE)
    practice.page.reload()
    expect(practice.result).to_contain_text("ready 20000 0 0 0")
    expect(practice.editor).to_have_text("mine = 1")
    assert practice.page.evaluate("JSON.stringify(localStorage).length") < 2000


def test_long_data_that_cannot_be_kept_says_so_and_still_works(browser, site_url):
    with practising(browser, site_url, script=DENY % "indexedDB") as practice:
        practice.enter(LONG_DATA, LIMITS)
        expect(practice.data_pane).to_contain_text("Drafts are not kept")
        expect(practice.result).to_contain_text("ready 20000 0 0 0")
        expect(practice.code_pane).not_to_contain_text("not kept")


def test_full_storage_is_reported_until_there_is_room_again(writing):
    practice = writing()
    practice.page.evaluate(FILL_STORAGE)
    practice.write("mine = 1")
    expect(practice.code_pane).to_contain_text("Drafts are not kept")
    practice.page.evaluate("localStorage.clear()")
    practice.write("mine = 2")
    expect(practice.code_pane).not_to_contain_text("Drafts are not kept")


def test_grading_works_where_storage_is_denied_and_the_page_says_so(browser, site_url):
    with practising(browser, site_url, script=DENY % "localStorage") as practice:
        expect(practice.code_pane).to_contain_text("Drafts are not kept")
        assert practice.grade(source_of(CORRECT)) == "passed"


def test_a_page_from_the_back_forward_cache_shows_what_was_typed_meanwhile(
    browser_type, browser_type_launch_args, site_url
):
    cached = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with (
        browser_type.launch(**browser_type_launch_args | cached) as browser,
        practising(browser, site_url) as practice,
    ):
        page = practice.page
        practice.write("before = 1")
        practice.wait_until_kept()
        page.evaluate("addEventListener('pageshow', (event) => (window.cached = event.persisted))")
        Practice(page, f"{site_url}index.html").write("after = 2")
        # Playwright loses track of a page that comes out of the cache, so Chromium is asked itself.
        devtools = page.context.new_cdp_session(page)

        def evaluate(expression):
            return devtools.send("Runtime.evaluate", {"expression": expression})["result"].get(
                "value"
            )

        evaluate("history.back()")
        wait_until(lambda: evaluate("window.cached"))
        shown = "document.querySelector('#code .cm-content').textContent"
        wait_until(lambda: evaluate(shown) == "after = 2")
        evaluate("document.querySelector('#code .notice button').click()")
        assert evaluate(shown) == "before = 1"
