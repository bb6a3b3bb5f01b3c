"""An answer that is spread over several of a learner's files."""

import json

import pytest
from marking.handins import collected, files, notebook, work
from support import fencepost

from fencepost.exercise.homework import find_homework

TIMES = "from __future__ import annotations\nUNIT = 1\ndef times(a, b):\n    return a * b * UNIT\nprint(times(int(input()), 2))\n"
AREA = "{}\ndef area(w, h):\n    return {}(w, h)\n"
PLAIN = AREA.format("from shapes import times", "times")
JOINED = {
    "names": {"area.py": PLAIN, "shapes.py": TIMES},
    "alias": {"area.py": AREA.format("from .shapes import times as t", "t"), "shapes.py": TIMES},
    "module": {"area.py": AREA.format("import shapes as s", "s.times"), "shapes-1.py": TIMES},
    "star": {"area.py": AREA.format("from lib.shapes import *", "times"), "lib/shapes.py": TIMES},
    "chain": {"area.py": PLAIN, "shapes.py": "from sums import times\n", "sums.py": TIMES},
    "notebook": {"hw.ipynb": notebook(f"%%writefile shapes.py\n{TIMES}", PLAIN)},
    "unneeded": {"area.py": AREA.format("import a, b", "int.__mul__"), "a.py": "def area2(:"},
}
NOT_JOINED = {
    "clash": {"area.py": f"UNIT = 2\n{PLAIN}", "shapes.py": TIMES},
    "versions": {"area.py": PLAIN, "shapes.py": TIMES, "shapes (1).py": TIMES + "UNIT = 2\n"},
    "inside": {"area.py": "def area(w, h):\n    import shapes\n", "shapes.py": TIMES},
    "circle": {"area.py": PLAIN, "shapes.py": "from b import times", "b.py": "from shapes import times"},
}  # fmt: skip


def test_it_gets_its_mark_or_a_blank_but_never_a_zero(course, tmp_path):
    for learner, contents in (JOINED | NOT_JOINED).items():
        files(tmp_path / "class" / learner, contents)
    options = ("--course", course, "--layout=folders", "--format=json")
    done = fencepost("grade", "area", tmp_path / "class", *options)
    scores = {row["learner"]["name"]: row["score"] for row in json.loads(done.stdout)["results"]}
    assert scores == dict.fromkeys(JOINED, 100) | dict.fromkeys(NOT_JOINED)
    assert done.stderr.count("could not be joined") == len(NOT_JOINED)


@pytest.mark.parametrize(("name", "kind"), [("top.txt", "unreadable"), ("second.py", "missing")])
def test_the_teacher_hears_of_a_file_that_may_hold_a_missing_answer(course, tmp_path, name, kind):
    files(tmp_path / "kim", {"area.py": AREA.format("", "max"), name: "def largest(xs): pass\n"})
    [kim], [said] = collected(
        tmp_path / "kim", homework=find_homework(course, "week1"), layout="one"
    )
    assert work(kim, "top") == kind
    assert name in said
