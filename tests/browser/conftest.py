import os
import shutil

import pytest
from browser.practice import Practice, practising
from long_course import publish, write_course
from runtime_support import build
from static_host import StaticHost


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = os.environ.get("FENCEPOST_CHROMIUM") or shutil.which("chromium")
    return browser_type_launch_args | ({"executable_path": chromium} if chromium else {})


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    return build(tmp_path_factory.mktemp("host") / "course" / "practice")


@pytest.fixture(scope="session")
def site_url(site_dir):
    """Ends with a slash."""
    with StaticHost(site_dir.parent.parent) as host:
        yield f"{host.url}course/practice/"


@pytest.fixture
def host(site_dir):
    """The site at the root of a host of the test's own."""
    with StaticHost(site_dir) as host:
        yield host


@pytest.fixture
def without_python(host):
    """The address of a site whose Python never starts, which saves its time."""
    host.faults |= {".wasm": 404, ".bin": 404}
    return host.url


@pytest.fixture
def writing(browser, without_python):
    """Opens a tab, for tests of what is typed."""
    tabs = []

    def open_tab(exercise="consume", script=""):
        page = context.new_page()
        page.add_init_script(script)
        tabs.append(Practice(page, without_python, exercise))
        return tabs[-1]

    with browser.new_context(service_workers="block") as context:
        yield open_tab
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture(scope="session")
def long_site(tmp_path_factory):
    home = tmp_path_factory.mktemp("long")
    return publish(write_course(home / "course", 50), home / "site")


@pytest.fixture(scope="session")
def returning_visitor(browser, long_site):
    with StaticHost(long_site) as host, practising(browser, host.url, "add_02") as first_visit:
        first_visit.wait_until_kept()
        first_visit.page.close()
        yield first_visit.page.context, host


@pytest.fixture
def visit(returning_visitor):
    """Opens an exercise of the long course in a new tab, under its service worker."""
    context, host = returning_visitor
    tabs = []

    def open_tab(exercise="add_02", lang="en", script=""):
        page = context.new_page()
        page.add_init_script(script)
        tabs.append(Practice(page, host.url, exercise, lang))
        assert page.evaluate("navigator.serviceWorker.controller !== null")
        return tabs[-1]

    open_tab.host = host
    yield open_tab
    host.faults.clear()
    for page in context.pages:
        page.close()
    with context.new_page() as page:
        page.goto(f"{host.url}licences.txt")
        page.evaluate("localStorage.clear()")
    assert not [error for tab in tabs for error in tab.errors]
