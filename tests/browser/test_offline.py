"""One visit is enough, and a redeploy is picked up whole."""

import lzma

from playwright.sync_api import expect
from runtime_support import build, grade, make_course, printed, write_case
from static_host import StaticHost


def visit(page, url):
    page.goto(url)
    wait_until_kept(page)


def wait_until_kept(page):
    """Do this before leaving: in a driven Chromium, an update that a navigation cuts off can hang."""
    expect(page.locator(".top > .offline")).to_have_attribute(
        "data-offline", "ready", timeout=60_000
    )
    worker = "navigator.serviceWorker.ready.then((all) => (all.waiting ?? all.active).state)"
    assert page.evaluate(worker) == "activated"


def unplug(host):
    host.faults[""] = "drop"


def hidden_cases(page):
    return grade(page)["hidden"]["total"]


def test_after_one_visit_everything_works_with_no_network(page, host):
    host.headers["Cache-Control"] = "no-store"
    visit(page, host.url)
    host.faults[""] = 503  # the kept site also stands in for a failing host
    page.reload()
    assert grade(page)["status"] == "passed"
    unplug(host)
    page.goto(f"{host.url}?exercise=audit&lang=ko")
    expect(page.get_by_test_id("editor")).to_contain_text("def audit")
    assert grade(page)["status"] == "passed"
    assert printed(page, "import fractions\nprint(fractions.Fraction(2, 4))") == "1/2"
    page.get_by_test_id("data-input").fill('{"tasks": ["task-z"], "text": "x"}')
    expect(page.get_by_test_id("data-result")).to_contain_text("task_id")
    page.goto(f"{host.url}?exercise=test-consume&lang=en")  # pytest has not been used yet
    page.get_by_test_id("submit").click()
    expect(page.get_by_test_id("verdict")).to_contain_text("got past your tests", timeout=60_000)


def test_a_python_that_must_start_normally_does_so_offline_too(page, host, site_dir):
    size = next(site_dir.glob("assets/*.bin")).stat().st_size
    host.faults[".bin"] = lzma.compress(bytes(64), check=lzma.CHECK_CRC32).ljust(size, b"\0")
    host.headers["Cache-Control"] = "no-store"
    visit(page, host.url)
    assert any("normal-worker" in path for path in host.requests)
    unplug(host)
    page.reload()
    assert grade(page)["status"] == "passed"


def test_a_reload_after_a_redeploy_gets_the_new_cases_and_keeps_the_draft(page, tmp_path):
    exercise = make_course(tmp_path)
    site = build(tmp_path / "site", "--course", tmp_path)
    with StaticHost(site) as host:
        host.headers["Cache-Control"] = "max-age=600"
        visit(page, host.url)
        before = hidden_cases(page)
        page.get_by_test_id("editor").get_by_role("textbox").fill("# my draft")
        write_case(exercise, "hidden", 7)
        build(site, "--course", tmp_path)
        assert hidden_cases(page) == before > 1
        page.reload()
        assert hidden_cases(page) == 1
        expect(page.get_by_test_id("editor")).to_contain_text("# my draft")
        wait_until_kept(page)
        unplug(host)
        page.reload()
        assert hidden_cases(page) == 1


def test_two_sites_on_one_host_stay_apart_even_when_nested(page, tmp_path):
    write_case(make_course(tmp_path), "hidden", 7)
    outer = build(tmp_path / "site")
    build(outer / "inner", "--course", tmp_path)
    with StaticHost(outer) as host:
        visit(page, host.url)
        page.goto(f"{host.url}inner/")
        page.wait_for_function("navigator.serviceWorker.controller.scriptURL.includes('inner')")
        wait_until_kept(page)
        unplug(host)
        page.reload()
        assert hidden_cases(page) == 1
        page.goto(host.url)
        assert hidden_cases(page) > 1
