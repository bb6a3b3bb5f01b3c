import pytest
from browser.practice import CORRECT, OFF_BY_ONE, practising, source_of
from playwright.sync_api import expect
from support import ROOT, SAMPLES

AXE = ROOT / "node_modules/axe-core/axe.min.js"
WRONG = {"consume": OFF_BY_ONE, "audit": source_of(SAMPLES / "submissions/audit/wrong/s041.py")}


def violations(page):
    """In both themes, with every fold open."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(source_of(AXE))
    page.locator("details").evaluate_all("folds => folds.forEach((fold) => { fold.open = true; })")
    # A fold starts its work at its toggle event, which has come by the time this timer fires.
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    expect(page.locator(".busy:visible, [aria-busy=true], [data-state=searching]")).to_have_count(0)
    found = []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        for rule in page.evaluate(
            "axe.run({resultTypes: ['violations']}).then((r) => r.violations)"
        ):
            found += [(theme, rule["id"], node["html"][:120]) for node in rule["nodes"]]
    return found


@pytest.mark.parametrize(
    ("exercise", "lang", "width"),
    [("consume", "en", 1280), ("audit", "ko", 375)],
)
def test_axe_finds_nothing_with_results_showing(browser, site_url, exercise, lang, width):
    viewport = {"width": width, "height": 800}
    with practising(browser, site_url, exercise, lang, viewport=viewport) as practice:
        page = practice.page
        practice.grade(WRONG[exercise])
        practice.verdict.locator(".advice button").click()
        page.locator(".step button").first.click()
        practice.data_pane.locator("select").first.select_option(index=2)
        practice.result.locator(".trial button").first.click()
        expect(page.locator(".trial dl")).to_be_visible()
        page.get_by_test_id("step-lesson" if exercise == "audit" else "step-through").first.click()
        expect(page.get_by_test_id("step-next")).to_be_visible()
        assert violations(page) == []


def test_axe_finds_nothing_at_the_start_after_an_error_or_after_a_pass(browser, site_url):
    with practising(browser, site_url) as practice:
        assert violations(practice.page) == []
        practice.grade("def consume(:\n" + "# a long file\n" * 60)
        practice.enter("{]\n" + "x\n" * 40_000)
        assert violations(practice.page) == []
        practice.button("Reset").click()
        practice.grade(source_of(CORRECT))
        assert violations(practice.page) == []


def test_axe_finds_nothing_in_a_rich_lesson_the_history_or_the_contents(visit):
    tab = visit("add_01")
    tab.grade("mine = 1")
    tab.code_pane.get_by_role("button", name="History").click()
    assert violations(tab.page) == []
    tab.open_contents()
    assert violations(tab.page) == []
