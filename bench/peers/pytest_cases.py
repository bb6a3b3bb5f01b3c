"""The cases as a pytest module, for the one submission that SUBMISSION names."""

import json
import os
import runpy
from pathlib import Path
from typing import Any

import pytest

CASES = json.loads(Path(os.environ["CASES"]).read_text(encoding="utf-8"))
consume = runpy.run_path(os.environ["SUBMISSION"])["consume"]


@pytest.mark.parametrize(("arguments", "expected"), CASES)
def test_case(arguments: list[Any], expected: list[Any]) -> None:
    assert consume(*arguments) == tuple(expected)
