"""When a part of the site does not arrive, the page says what happened."""

import threading

import pytest
from browser.practice import Practice, practising
from long_course import publish, solution, write_course
from playwright.sync_api import expect
from runtime_support import serving
from static_host import StaticHost

KEEP_AN_EARLIER_RELEASE = """async () => {
    const { serviceWorker } = navigator;
    await serviceWorker.register("service-worker.js");
    if (!serviceWorker.controller)
        await new Promise((resolve) => { serviceWorker.oncontrollerchange = resolve; });
    // Each file of a new release has a new name, so the copy holds none of them.
    const copy = await caches.open((await caches.keys())[0]);
    for (const file of await copy.keys()) if (file.url.includes("/assets/")) await copy.delete(file);
}"""


@pytest.fixture
def host(long_site):
    with StaticHost(long_site) as host:
        yield host


@pytest.fixture(params=["a first visit", "under a service worker"])
def visitor(request, page, host):
    """A page that needs every file from the host."""
    returning = request.param != "a first visit"
    if returning:
        page.goto(f"{host.url}licences.txt")
        page.evaluate(KEEP_AN_EARLIER_RELEASE)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    yield page
    assert not returning or page.evaluate("navigator.serviceWorker.controller !== null")


def test_serve_shows_a_broken_exercise_to_a_browser_that_has_kept_the_site(browser, tmp_path):
    reference = write_course(tmp_path, 3) / "exercises/add_02/reference.py"
    with (
        serving("--port", 0, "--course", tmp_path) as port,
        practising(browser, f"http://127.0.0.1:{port}/", "add_01") as tab,
    ):
        expect(tab.page.get_by_role("img", name="A dot")).to_have_js_property("naturalWidth", 120)
        tab.wait_until_kept()
        reference.write_text("def add_02(x:")
        tab.page.reload()
        expect(tab.page.get_by_role("main")).to_contain_text("add_02/reference.py")
        reference.write_text(solution(2))
        tab.page.reload()
        expect(tab.editor).to_be_visible()


@pytest.mark.parametrize("part", ["/main-", ".css", ".json"])
def test_a_stalled_part_of_the_page_offers_retry(visitor, host, part):
    page, stall = visitor, threading.Event()
    host.faults[part] = stall
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # or a slow machine would reach the limit on a silent download
    page.goto(host.url, wait_until="commit")
    page.wait_for_selector("body", state="attached")
    page.clock.run_for(7000)
    expect(page.get_by_role("alert")).to_contain_text("taking long")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    stall.set()
    expect(page.get_by_test_id("editor")).to_be_visible()
    expect(page.get_by_role("button", name="Retry")).to_have_count(0)


def test_a_wrong_mime_type_is_named_where_it_matters(visitor, host):
    page = visitor
    host.types = dict.fromkeys([".js", ".css", ".wasm", ".json"], "text/plain")
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text(".js with the MIME type “text/plain”")
    del host.types[".js"]
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_text("Python ready")).to_be_visible()
    expect(page.locator("main")).to_have_css("display", "grid")


@pytest.mark.parametrize(
    ("part", "fault", "cause"),
    [(".wasm", 404, "error 404 for assets/"), (".txt", b"<h1>Log in</h1>", "login page")],
)
def test_the_hosts_fault_is_not_blamed_on_the_connection(visitor, host, part, fault, cause):
    host.faults[part] = fault
    visitor.goto(host.url)
    expect(visitor.get_by_role("alert")).to_contain_text(cause)
    expect(visitor.get_by_role("alert")).not_to_contain_text("connection")


def test_a_kept_site_needs_no_file_from_a_host_that_stalls(visit):
    stall = visit.host.faults["/assets/"] = threading.Event()
    assert visit().grade(solution(2)) == "passed"
    stall.set()


def test_without_gzipped_twins_and_after_a_failed_download_the_site_is_still_kept(page, host):
    host.faults |= {".gz": 404, "dot.svg": 503, ".csv": b"a,b\r\n"}  # as git may rewrite it
    tab = Practice(page, host.url, "add_02")
    assert tab.grade(solution(2)) == "passed"
    expect(page.locator(".top > .offline")).to_contain_text("Not yet saved for offline use")
    del host.faults["dot.svg"]
    tab.wait_until_kept()
    host.faults[""] = "drop"
    assert Practice(page, host.url, "add_09").grade(solution(9)) == "passed"


def test_links_work_in_a_frame_that_allows_no_new_tabs(page, tmp_path):
    publish(write_course(tmp_path / "course", 3), tmp_path / "site")
    sandbox = "allow-scripts allow-same-origin allow-downloads"
    frame = f'<iframe src="site/?lang=en" width="1100" height="650" sandbox="{sandbox}"></iframe>'
    (tmp_path / "index.html").write_text(frame)
    with StaticHost(tmp_path) as host:
        page.goto(host.url)
        site = page.frame_locator("iframe")
        expect(site.locator(".top > .offline")).to_have_text("Ready for offline use")
        with page.expect_download() as download:
            site.get_by_role("link", name="The table").click()
        assert download.value.path().read_bytes() == b"a,b\n"
        site.get_by_role("link", name="Python").click()
        expect(site.locator(".address")).to_contain_text("http://127.0.0.1/python")
