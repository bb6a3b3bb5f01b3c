import os
import shutil

import pytest
from static_host import StaticHost
from support import fencepost


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = os.environ.get("FENCEPOST_CHROMIUM") or shutil.which("chromium")
    return browser_type_launch_args | ({"executable_path": chromium} if chromium else {})


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course" / "practice"
    built = fencepost("build", "--out", folder)
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="session")
def site_url(site_dir):
    """Ends with a slash."""
    with StaticHost(site_dir.parent.parent) as host:
        yield f"{host.url}course/practice/"
