"""The built site, wherever people put it."""

from playwright.sync_api import expect
from runtime_support import grade, printed
from static_host import StaticHost


def framed(page, tmp_path, url, attributes=""):
    (tmp_path / "index.html").write_text(f'<iframe name="site" src="{url}" {attributes}></iframe>')
    with StaticHost(tmp_path) as outer:
        page.goto(outer.url.replace("127.0.0.1", "localhost"))
    return page.frame("site")


def test_every_request_stays_under_the_sites_own_path(page, context, site_url):
    urls = []
    context.on("request", lambda request: urls.append(request.url))
    page.goto(site_url)
    assert printed(page, "import statistics\nprint(1)") == "1"
    assert any(".wasm" in url for url in urls)
    assert [url for url in urls if not url.startswith((site_url, "blob:", "data:"))] == []


def test_a_host_that_compresses_nothing_is_asked_for_the_gzipped_twins(page, host):
    page.goto(host.url)
    assert grade(page)["status"] == "passed"
    twins = {path.split(".")[-2] for path in host.requests if path.endswith(".gz")}
    assert twins == {"wasm", "js"}


def test_the_site_works_in_another_sites_frame(page, tmp_path, site_url):
    assert grade(framed(page, tmp_path, site_url))["status"] == "passed"


def test_a_frame_with_no_origin_works_on_a_host_that_allows_it(page, tmp_path, host):
    host.headers["Access-Control-Allow-Origin"] = "*"
    frame = framed(page, tmp_path, host.url, 'sandbox="allow-scripts"')
    assert grade(frame)["status"] == "passed"
    assert printed(frame, "import statistics\nprint(1)") == "1"
    expect(frame.get_by_test_id("editor")).to_be_visible()


def test_a_frame_with_no_origin_says_what_to_change_on_other_hosts(page, tmp_path, site_url):
    frame = framed(page, tmp_path, site_url, 'sandbox="allow-scripts"')
    expect(frame.get_by_role("alert")).to_contain_text("allow-same-origin")


def test_a_site_opened_as_a_file_says_how_to_serve_it(page, site_dir):
    page.goto((site_dir / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("fencepost serve")


def test_the_site_works_over_plain_http(browser_type, browser_type_launch_args, host):
    rule = "--host-resolver-rules=MAP school.test 127.0.0.1"
    browser = browser_type.launch(**browser_type_launch_args, args=[rule, "--no-proxy-server"])
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(host.url.replace("127.0.0.1", "school.test"))
    assert not page.evaluate("isSecureContext")
    assert grade(page)["status"] == "passed"
    assert printed(page, "import statistics\nprint(1)") == "1"
    assert errors == []
    browser.close()
