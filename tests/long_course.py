"""A course of many small exercises: `add_N(x)` returns `x + N`."""

import json

from fencepost.exercise.course import load_course
from fencepost.site.contents import assemble, publish_all
from fencepost.site.folder import write_site

SETTINGS = """\
format = 1
order = ["add_01"]

[[assignment]]
id = "week1"
title = {en = "Week 1", ko = "1주 차"}
points = {add_02 = 10, add_03 = 5}
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40"><circle cx="20" cy="20" r="15"/></svg>'
FIRST_LESSON = r"""<!--
# A note to myself

The secret is 42.
-->
# Add *one* to `x`

The sum is $x + 1$, <!-- secret --> and it costs $5 or $10.

$$\sum_{k=1}^{n} k = \frac{n(n+1)}{2}$$

![A dot](pictures/dot.svg) [The table](<한글 표.csv>), [the next lesson](../add_02/) and [Python](http://127.0.0.1/python).

```python run
print("one")
```
"""


def solution(number):
    return f"def add_{number:02}(x):\n    return x + {number}\n"


def write_cases(folder, tier, values):
    cases = [{"name": f"x is {x}", "concept": "sum", "args": {"x": x}} for x in values]
    (folder / f"cases/{tier}.json").write_text(json.dumps({"format": 1, "cases": cases}))


def write_course(course, size):
    for number in range(1, size + 1):
        name = f"add_{number:02}"
        paragraphs = "".join(f"\nParagraph {n} of lesson {number}.\n" for n in range(80))
        files = {
            "exercise.toml": "format = 1\n",
            "reference.py": solution(number),
            "starter.py": f"def {name}(x):\n    pass  # your turn\n",
            "starter.ko.py": f"def {name}(x):\n    pass  # 여기에 작성\n",
            "answer.ko.py": f"# 모범 답안\n{solution(number)}",
            "lesson.en.md": f"# Add {number} to a number\n{paragraphs}",
            "lesson.ko.md": f"# 어떤 수에 {number} 더하기\n{paragraphs}",
        }
        if number == 1:
            files |= {
                "lesson.en.md": FIRST_LESSON,
                "pictures/dot.svg": PICTURE,
                "한글 표.csv": "a,b\n",
            }
        folder = course / "exercises" / name
        (folder / "cases").mkdir(parents=True)
        for path, text in files.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        write_cases(folder, "example", [1])
        write_cases(folder, "hidden", [2, 3])
    (course / "course.toml").write_text(SETTINGS, encoding="utf-8")
    return course


def publish(course, out):
    """What `fencepost build` writes, without the time that it takes to try every reference."""
    write_site(assemble(publish_all(load_course(course), course), course), out)
    return out
