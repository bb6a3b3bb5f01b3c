import pytest

from fencepost.sandbox.host import Sandbox


@pytest.fixture(scope="session")
def sandbox():
    return Sandbox()
