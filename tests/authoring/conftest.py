import pytest
from support import fencepost


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "my course"
    assert fencepost("init", folder).returncode == 0
    return folder
