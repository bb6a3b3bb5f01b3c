import os
import shutil

import pytest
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
