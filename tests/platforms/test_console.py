"""Run, in the system's Firefox and WebKit."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from platforms.test_browsers import browsing, firefox, is_at_rest, webkit
from runtime_support import build
from static_host import StaticHost
from support import ROOT, wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = build(tmp_path_factory.mktemp("host") / "site")
    parts = [ROOT / "bench/submit.js", Path(__file__).with_name("console.js")]
    script = "\n".join(part.read_text(encoding="utf-8") for part in parts)
    (site / "driver.js").write_text(script, encoding="utf-8")
    with (site / "index.html").open("a") as page:
        page.write('<script type="module" src="driver.js"></script>')
    return site


@pytest.mark.parametrize("command", [firefox, webkit])
def test_a_run_asks_shows_its_output_and_stops(command, site, tmp_path):
    with StaticHost(site) as host, browsing([*command(tmp_path), host.url], tmp_path) as browser:
        reports = wait_until(lambda: [path for path in host.requests if "/report?" in path], 300)
        wait_until(lambda: is_at_rest(browser))
    assert unquote(reports[0].partition("?")[2]) == "? 한글\n한글!\nStopped."
