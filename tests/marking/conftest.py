import json

import pytest
from marking.handins import files

EXERCISES = {
    "area": ("def area(w, h):\n    return w * h\n", [{"w": 2, "h": 3}, {"w": 0, "h": 5}]),
    "top": ("def top(xs):\n    return max(xs, default=0)\n", [{"xs": [1, 3]}, {"xs": []}]),
    "is-adult": ("def is_adult(age):\n    return age >= 18\n", [{"age": 30}, {"age": 18}]),
}
COURSE = """\
format = 1
[[assignment]]
id = "week1"
title = "Week 1"
points = {area = 10, top = 15, is-adult = 5}
"""


@pytest.fixture
def course(tmp_path):
    """Three small exercises, each with one example and one private case, as one assignment."""
    for name, (reference, inputs) in EXERCISES.items():
        contents = {
            "reference.py": reference,
            "starter.py": reference.partition("\n")[0] + "\n    pass\n",
            "lesson.en.md": f"# {name.title()}\n",
        }
        for tier, args in zip(("example", "private"), inputs, strict=True):
            cases = [{"name": f"the {tier} one", "args": args}]
            contents[f"cases/{tier}.json"] = json.dumps({"format": 1, "cases": cases})
        files(tmp_path / "course/exercises" / name, contents)
    return files(tmp_path / "course", {"course.toml": COURSE})
