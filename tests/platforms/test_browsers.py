"""The page in the system's Firefox and WebKit."""

import json
import os
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

import psutil
import pytest
from platforms.programs import needed
from runtime_support import CORRECT, ENDLESS, build
from static_host import StaticHost
from support import ROOT, SAMPLES, wait_until

SUBMISSIONS = {
    "correct": CORRECT,
    "wrong": (SAMPLES / "submissions/consume/wrong/s002.py").read_text(encoding="utf-8"),
    "runaway": ENDLESS,
    "runaway that catches": "while True:\n  try:\n    while True: pass\n  except: pass",
    "runaway over C": "while True: sum(range(10_000))",
    "runaway pattern": "import re\nre.match('(a+)+$', 'a' * 80 + 'b')",
    "overflow": (SAMPLES / "trouble/cached-recursion.py").read_text(encoding="utf-8"),
    "uses the library": f"import doctest\n{CORRECT}",
}
# Keeps the new profile from calling Mozilla's services.
FIREFOX_PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
"""
WEBKIT_ENVIRONMENT = {
    "NO_AT_BRIDGE": "1",
    "GTK_A11Y": "none",
    "GIO_USE_VFS": "local",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}


def firefox(home):
    (home / "user.js").write_text(FIREFOX_PREFERENCES)
    return [needed("firefox-esr"), "--headless", "--no-remote", "--profile", home]


def webkit(home):
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), "MiniBrowser")
    return [needed("xvfb-run"), "-a", needed("dbus-run-session"), needed(found)]


def driven_site(folder, driver):
    site = build(folder / "site")
    parts = [
        (ROOT / "bench/submit.js").read_text(encoding="utf-8"),
        f"const SUBMISSIONS = {json.dumps(SUBMISSIONS)};",
        Path(__file__).with_name(driver).read_text(encoding="utf-8"),
    ]
    (site / "driver.js").write_text("\n".join(parts), encoding="utf-8")
    with (site / "index.html").open("a") as page:
        page.write('<script type="module" src="driver.js"></script>')
    return site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return driven_site(tmp_path_factory.mktemp("host"), "driver.js")


@pytest.fixture(scope="module")
def drafts_site(tmp_path_factory):
    return driven_site(tmp_path_factory.mktemp("host"), "drafts.js")


def report_to(host):
    [path, *_] = wait_until(lambda: [path for path in host.requests if "/report?" in path], 300)
    return json.loads(unquote(path.partition("?")[2]))


@contextmanager
def browsing(command, home):
    browser = psutil.Popen(command, env=os.environ | WEBKIT_ENVIRONMENT | {"HOME": str(home)})
    try:
        yield browser
    finally:
        for process in [*browser.children(recursive=True), browser]:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        browser.wait()


def is_at_rest(browser):
    """A loop that nothing stopped is always running, or waiting for a core."""
    try:
        threads = [t.id for child in browser.children(recursive=True) for t in child.threads()]
        return all(psutil.Process(id).status() != psutil.STATUS_RUNNING for id in threads)
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("command", [firefox, webkit])
def test_the_page_grades_and_leaves_no_loop_running(command, site, tmp_path):
    with StaticHost(site) as host, browsing([*command(tmp_path), host.url], tmp_path) as browser:
        report = report_to(host)
        wait_until(lambda: is_at_rest(browser))
    assert report == {
        **dict.fromkeys(["correct", "uses the library", "after a reload in a loop"], "passed"),
        **dict.fromkeys(["wrong", "runaway", "overflow"], "failed"),
        **dict.fromkeys(["runaway that catches", "runaway over C", "runaway pattern"], "error"),
        "stop": "stopped",
        "snapshot": "True\n",
    }


@pytest.mark.parametrize("command", [firefox, webkit])
def test_drafts_outlast_a_reload_another_tab_and_back(command, drafts_site, tmp_path):
    with (
        StaticHost(drafts_site) as host,
        browsing([*command(tmp_path), f"{host.url}?lang=en"], tmp_path),
    ):
        report = report_to(host)
    assert report == dict.fromkeys(["long data", "undo", "history", "another tab", "back"], True)
