"""The page and `fencepost grade` share a judge, but not an interpreter or a clock."""

import json

import pytest
from runtime_support import begin, outcome, printed, wait_for_phase
from support import SAMPLES, fencepost

from fencepost.feedback.experiments import run_script
from fencepost.model.protocol import run_sync


def in_english(value):
    """Leaves out `args`, whose large integers JavaScript rounds; `data` holds them exactly."""
    if isinstance(value, dict):
        if value.keys() == {"en", "ko"}:
            return value["en"]
        return {key: in_english(item) for key, item in value.items() if key != "args"}
    return [in_english(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("exercise", ["consume", "audit"])
def test_the_page_and_the_command_give_the_same_report(page, site_url, exercise):
    paths = sorted((SAMPLES / "submissions" / exercise).glob("*/*.py"))
    if exercise == "consume":
        paths += sorted((SAMPLES / "trouble").glob("*.py"))
    graded = fencepost("grade", exercise, *paths, "--format", "json")
    rows = {row["submission"]: row for row in json.loads(graded.stdout)["results"]}
    page.goto(site_url)
    wait_for_phase(page, "ready")
    for path in paths:
        begin(page, op="grade", exercise=exercise, source=path.read_text(encoding="utf-8"))
        report = in_english(outcome(page))
        del report["outline"]  # chosen from the rest
        row = rows[path.as_posix()]
        if path.name == "memory-hog.py":  # a browser may reach its time limit first
            report = {key: report[key] for key in ("status", "score")}
        assert report == in_english({key: row[key] for key in report}), path.name


IMPORTABLE = """
import sys, warnings
warnings.simplefilter("ignore")
for name in sorted(sys.stdlib_module_names - {"antigravity", "this"}):
    try:
        name[0] == "_" or (__import__(name) and print(name))
    except ImportError:
        pass
"""


def test_what_imports_in_the_page_imports_in_the_command(page, site_url, sandbox):
    page.goto(site_url)
    in_page = set(printed(page, IMPORTABLE).split())
    in_command = set(run_sync(run_script(IMPORTABLE, sandbox.runner())).printed.text.split())
    assert len(in_page) > 150
    assert in_page <= in_command
