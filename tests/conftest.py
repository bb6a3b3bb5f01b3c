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
