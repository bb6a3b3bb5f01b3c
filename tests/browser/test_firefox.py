"""Grading in the system's Firefox, which Playwright cannot drive: the page reports by itself."""

import json
import shutil
import subprocess
import time
from urllib.parse import unquote

import pytest
from runtime_support import CORRECT, ENDLESS
from static_host import StaticHost
from support import ROOT, SAMPLES

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")

SUBMISSIONS = {
    "correct": CORRECT,
    "wrong": (SAMPLES / "submissions/consume/wrong/s002.py").read_text(encoding="utf-8"),
    "runaway": ENDLESS,
    "overflow": (SAMPLES / "trouble/cached-recursion.py").read_text(encoding="utf-8"),
    "uses the library": f"import statistics\n{CORRECT}",
}
DRIVER = """
const seen = {};
for (const [name, source] of Object.entries(SUBMISSIONS)) seen[name] = (await submit(source)).status;
const looping = fencepostHost.call({ op: "script", source: "while True: pass" }, { stop: AbortSignal.timeout(500) });
seen.stop = (await looping).result.finding.kind;
const source = "import sys; print(sys.path[0] != '')"; // a normal start puts "" first
seen.snapshot = (await fencepostHost.call({ op: "script", source })).result.printed.text;
await navigator.serviceWorker.ready;
fetch("report?" + encodeURIComponent(JSON.stringify(seen)));
"""
# Keeps the new profile from calling Mozilla's services.
PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
"""


def test_firefox_grades_and_stops_runaways(site_dir, tmp_path):
    site = shutil.copytree(site_dir, tmp_path / "site")
    helper = (ROOT / "bench/submit.js").read_text(encoding="utf-8")
    script = f"{helper}\nconst SUBMISSIONS = {json.dumps(SUBMISSIONS)};{DRIVER}"
    (site / "driver.js").write_text(script, encoding="utf-8")
    with (site / "index.html").open("a") as page:
        page.write('<script type="module" src="driver.js"></script>')
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(PREFERENCES)

    with StaticHost(site) as host:
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, host.url]
        with subprocess.Popen(command) as firefox:
            try:
                report = wait_for_report(host)
            finally:
                firefox.terminate()
    assert report == {
        "correct": "passed",
        "wrong": "failed",
        "runaway": "failed",
        "overflow": "failed",
        "uses the library": "passed",
        "stop": "stopped",
        "snapshot": "True\n",
    }


def wait_for_report(host):
    for _ in range(900):
        for path in host.requests:
            if path.startswith("/report?"):
                return json.loads(unquote(path.partition("?")[2]))
        time.sleep(0.1)
    pytest.fail(f"Firefox did not report. It asked for: {host.requests}")
