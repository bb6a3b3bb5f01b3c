"""Notebooks, graded in the sandbox, beside what the real IPython makes of them."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking.handins import WORK, collected, files, notebook, work
from support import fencepost

AREA = "def area(w, h):\n    return w * h * UNIT\n"
PLAIN = "def area(w, h):\n    return min([w * h])\n"
AS_IN_JUPYTER = [
    ["def area(w, h): return 0", PLAIN],
    ["def area(:", PLAIN, "1 +", "def area(w, h)\n    return 0"],
    [PLAIN, "def area(w, h): return 0"],
    ["def area(w, h):\n    return w * h\n1 +"],
    ["import os, math\nimport no_such_library", "UNIT = math.isqrt(1)", AREA],
    [AREA, "UNIT = 1"],
    ["UNIT = None", AREA, "UNIT = 1"],
    ["UNIT = 2", AREA],
    ["def init():\n    global UNIT\n    UNIT = 1", "init()", AREA],
    ["T = []\ndef rule(f): T.append(f)", "@rule\ndef a(w, h): return w * h", "area = T[0]"],
    ["\n\n  def area(w, h):\n      return w * h"],
    [">>> def area(w, h):\n...     return w * h"],
    ["In [1]: UNIT = 1", AREA],
    ["!echo one \\\n   two\nUNIT = 1", AREA],
    ["x = !echo\nx?\n%time UNIT = 1", AREA],
    ["UNIT = %time 3 % 2", "pip --version", AREA],
    ["def area(w, h):\n    !echo\n    return len('''\n%hello''') // 7 * w * h * (1\n!= 2)"],
    ["%%html\ndef area(w, h): return 0", f"\n%%capture\n{PLAIN}", "%%timeit -n1 -r1\narea = 0"],
    ["from IPython.display import clear_output", "def area(w, h):\n    display(w)\n    clear_output()\n    return w * h"],
    ["if __name__ == '__main__':\n    UNIT = 1", f"import asyncio\nawait asyncio.sleep(0)\n{AREA}"],
    ["UNIT = 1", f"from __future__ import annotations\n{AREA}"],
    ["%%writefile units.py\nONE = 1", "%%writefile -a units.py\nUNIT = ONE", "from units import UNIT", AREA],
    ["%%writefile script.py\nUNIT = 1", "%run script.py", AREA],
]  # fmt: skip
BETTER_THAN_RUN_ALL = [
    [PLAIN, "min = 3\nprint(min)"],
    ["UNIT = 1", AREA, "# top", "UNIT = 5\ndef top(xs): return UNIT"],
    ["def area(w, h): return times(w, h)", "def times(a, b): return min([a * b])", "min = 3"],
    ["y = " + "1+" * 3000 + "1", "\ud800", PLAIN],
    ["while True: pass", "n = input()", PLAIN, "area = area(2, 3)"],
    ['UNIT = 1\nprint(f"{ {"a": 1}["a"] }")', AREA],  # which only Python 3.12 and later can parse
]
IN_IPYTHON = """\
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell, verdicts = InteractiveShell.instance(), []
for cells in json.load(sys.stdin):
    shell.reset()
    for cell in cells:
        shell.run_cell(cell)
    area = shell.user_ns.get("area")
    verdicts.append(callable(area) and area(2, 3) == 6)
json.dump(verdicts, open("verdicts.json", "w"))
"""


def graded(course, folder, notebooks, name="area"):
    files(folder / "class", {f"{n:02}.ipynb": notebook(*each) for n, each in enumerate(notebooks)})
    options = ("--course", course, "--format=json", "--search=0", "--jobs=1")
    return json.loads(fencepost("grade", name, folder / "class", *options).stdout)["results"]


def test_a_notebook_passes_just_when_it_is_right_in_ipython(course, tmp_path):
    subprocess.run(
        [sys.executable, "-c", IN_IPYTHON],
        input=json.dumps(AS_IN_JUPYTER).encode(),
        cwd=tmp_path,
        env={"IPYTHONDIR": str(tmp_path), "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    expected = json.loads((tmp_path / "verdicts.json").read_text())
    assert [n for n, right in enumerate(expected) if not right] == [2, 3, 7]
    assert [row["score"] == 100 for row in graded(course, tmp_path, AS_IN_JUPYTER)] == expected


def test_a_scratch_cell_or_a_later_question_costs_nothing(course, tmp_path):
    rows = graded(course, tmp_path, BETTER_THAN_RUN_ALL)
    assert [row["score"] for row in rows] == [100] * len(rows)


def test_a_broken_cell_costs_only_what_needs_it_and_its_line_is_told(course, tmp_path):
    cells = ["!ls \\\n  -l", "def top(xs)\n    return 0", PLAIN]
    needs_it = ["def times(a, b)\n    return 0", "def area(w, h): return times(w, h)"]
    first, second = graded(course, tmp_path, [cells, needs_it], "week1")
    area, top, _ = first["exercises"]
    assert (area["score"], top["status"], top["line"]) == (100, "error", 7)
    told = json.dumps(second["exercises"][0]["findings"])
    assert "SyntaxError" in told and "def times(a, b)" in told and "compile" not in told


def test_a_forbidden_name_counts_only_in_what_the_answer_needs(course, tmp_path):
    files(course, {"exercises/area/exercise.toml": 'format = 1\nforbidden = ["max"]\n'})
    notebooks = [[PLAIN, "def top(xs): return max(xs)"], [PLAIN.replace("min", "max")]]
    assert [row["score"] for row in graded(course, tmp_path, notebooks)] == [100, 0]


def test_a_notebook_and_its_export_are_one_submission(tmp_path):
    export = f"# coding: utf-8\n\nget_ipython().system('ls')\n{WORK}"
    files(tmp_path, {"kim.ipynb": notebook("!ls", WORK), "kim.py": export})
    [row], _ = collected(tmp_path)
    assert WORK in work(row)


@given(
    st.recursive(
        st.none() | st.integers() | st.sampled_from(["code", "markdown", "(" * 300, "\0", "%%"]),
        lambda inner: (
            st.lists(inner, max_size=2)
            | st.fixed_dictionaries({"cell_type": inner, "source": inner})
        ),
    )
)
def test_a_malformed_notebook_is_a_row_and_no_crash(tmp_path_factory, cells):
    text = json.dumps({"cells": [cells, {"cell_type": "code", "source": WORK}]})
    [row], _ = collected(files(tmp_path_factory.mktemp("n"), {"kim.ipynb": text}) / "kim.ipynb")
    assert work(row) == "unreadable" or WORK in work(row)


PIECES = ["", "x = 1", "  y", "!a \\", "%time z = 2", "%%time", "%%html", "x?", "if x:", "(", "'''"]
PIECES += [
    "def area():",
    "    return 1",
    "x = !a",
    "%",
    "?",
    "\\",
    "\x0c",
    "'\u2028'",
    "%time !a",
    "@a",
]


@pytest.mark.filterwarnings("ignore:`make_tokens_by_line`")
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("\n".join), max_size=3))
def test_any_cells_become_python_in_which_each_line_keeps_its_number(sources):
    from fencepost.runner.notebook import translate
    from fencepost.submissions.notebook import Cell, as_one_text, first_lines

    cells = [Cell(source, "") for source in [*sources, PLAIN] if source.strip()]
    text = as_one_text(cells)
    reply = translate(text, first_lines(cells), ["area"], [])
    lines = dict(enumerate(text.split("\n"), 1)) | dict(reply["changed"])
    module = compile("\n".join(lines.values()), "notebook", "exec")
    *_, area = (each for each in module.co_consts if hasattr(each, "co_firstlineno"))
    assert area.co_firstlineno == first_lines(cells)[-1] + 1
