import sys

import pytest
from hypothesis import HealthCheck, settings

from fencepost.sandbox.host import Sandbox

sys.set_int_max_str_digits(0)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sandbox():
    return Sandbox()


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    from homework import write_homework

    return write_homework(tmp_path_factory.mktemp("homework"))


@pytest.fixture(scope="session")
def homework_site(homework):
    from runtime_support import build

    return build(homework.with_name("site"), "--course", homework)
