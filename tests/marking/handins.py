"""Makes the folders and zips that learners hand in."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from support import read_json

from fencepost.exercise.homework import find_homework
from fencepost.grading.collect import collect
from fencepost.roster.class_list import load_roster
from fencepost.sandbox.cache import cache_folder

CONSUME = find_homework(None, "consume")
WORK = "def consume(events, limits):\n    return 1\n"
OTHER = "def consume(events, limits):\n    return 2\n"


def files(folder, contents):
    """A name that ends with a slash is an empty folder."""
    for name, data in contents.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def notebook(*cells):
    """A cell that starts with `# ` and is one line long is a heading."""
    stored = [
        {
            "cell_type": "markdown" if cell.startswith("# ") and "\n" not in cell else "code",
            "source": cell.splitlines(keepends=True),
        }
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "cells": stored})


def collected(*paths, homework=CONSUME, roster=None, layout=None):
    """The submissions, and all that was said about them."""
    said = []
    found, _ = collect(paths, homework, roster and load_roster(roster), layout, said.append)
    return found, [text.en for text in said]


def work(submission, exercise="consume"):
    """The source, or the kind of trouble."""
    source = submission.work[exercise].source
    return getattr(source, "kind", None) or source.text


def run_autograder(root, contents):
    """In Gradescope's /autograder, whose `source` holds the unpacked zip."""
    files(root / "submission", contents)
    shutil.copy(root / "source/run_autograder", root)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "FENCEPOST_CACHE": str(cache_folder().parent)}
    subprocess.run(["bash", "run_autograder"], cwd=root, env=environment, timeout=300)
    return read_json(root / "results/results.json")


CORRECT = """\
def consume(events, limits):
    used = dict.fromkeys(("calls", "tokens", "seconds"), 0)
    for index, event in enumerate(events):
        for name in used:
            if used[name] + event[name] > limits[name]:
                return name, index, used
        for name in used:
            used[name] += event[name]
        last = [each["failure"] for each in events[: index + 1][-3:]]
        if event["failure"] and last == [event["failure"]] * 3:
            return "repeat", index + 1, used
    return "ready", len(events), used
"""
ON_THE_LIMIT = CORRECT.replace("> limits", ">= limits")
