"""Formulas, pictures and contents, on a course of three weeks."""

import pytest
from browser.practice import practising
from long_course import publish, write_course
from playwright.sync_api import expect
from static_host import StaticHost

SETTINGS = """\
format = 1
assignment = [
  {id = "Week 1", points = {add_05 = 1, add_02 = 1}},
  {id = "Review", points = {add_02 = 3}},
  {id = "Week 2", points = {add_04 = 1, add_01 = 1, add_05 = 2}},
]
"""
LESSON = r"""# Half is $\frac{n}{2}$

$$\begin{aligned} f(0) &= 1 \\ f(n + 1) &= \overline{n} \end{aligned}$$

See ![A dot](dot.svg) here.
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="15"/></svg>'


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    home = tmp_path_factory.mktemp("weeks")
    course = write_course(home / "course", 5)
    (course / "course.toml").write_text(SETTINGS)
    (course / "exercises/add_05/lesson.en.md").write_text(LESSON)
    (course / "exercises/add_05/dot.svg").write_text(PICTURE)
    with StaticHost(publish(course, home / "site")) as host:
        yield host


@pytest.fixture(scope="module")
def tab(browser, host):
    """A first visit, during which the picture did not arrive."""
    host.faults["dot.svg"] = "drop"
    options = {"service_workers": "block", "color_scheme": "dark"}
    with practising(browser, host.url, "add_05", **options) as tab:
        yield tab


def test_formulas_are_typeset_in_the_lesson_and_in_titles(tab):
    expect(tab.page.locator(".tml-overline")).to_have_css("border-top-style", "solid")
    first, second = (sign.bounding_box() for sign in tab.page.locator("mo:text-is('=')").all())
    assert first["x"] == pytest.approx(second["x"], abs=1) and first["y"] < second["y"]
    expect(tab.page.locator(".current mfrac")).to_be_visible()


def test_retry_brings_a_failed_picture_which_stands_on_white(tab, host):
    lesson = tab.page.locator("#lesson")
    expect(lesson).to_contain_text("A picture did not load.")
    host.faults.clear()
    lesson.get_by_role("button", name="Retry").click()
    expect(lesson.get_by_role("img")).to_have_js_property("naturalWidth", 40)
    expect(lesson.get_by_role("img")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(lesson).not_to_contain_text("did not load")


def test_each_assignment_is_listed_once_and_in_its_order(tab):
    sections = tab.open_contents().locator("section")
    expect(sections.locator("h3")).to_contain_text(["Week 1", "Review", "Week 2", "Practice"])
    numbers = [each.locator(".number").all_text_contents() for each in sections.all()]
    assert numbers == [["1", "2"], ["2"], ["1", "3", "4"], ["5"]]
    expect(sections.locator("mfrac")).to_have_count(2)
    tab.page.keyboard.press("Escape")


def test_a_lost_network_is_not_called_our_fault_and_retry_recovers(tab, host):
    expect(tab.page.get_by_text("Python ready")).to_be_visible()
    host.faults[""] = "drop"
    tab.drop(tab.data_pane, "book.xlsx", b"PK\x03\x04")
    expect(tab.data_pane).to_contain_text("Check your connection")
    tab.data.fill("add_05(1)")
    expect(tab.result).to_contain_text("Check your connection")
    expect(tab.data_pane).not_to_contain_text("fault is ours")
    host.faults.clear()
    tab.result.get_by_role("button", name="Retry").click()
    expect(tab.result.locator(".line")).to_have_text("6")
