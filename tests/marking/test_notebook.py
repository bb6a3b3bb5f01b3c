import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking.handins import WORK, collected, files, notebook, work


def source_of(tmp_path, text):
    [row], _ = collected(files(tmp_path, {"kim.ipynb": text}) / "kim.ipynb")
    return work(row)


@pytest.mark.parametrize(
    "cells",
    [
        ["def consume(): return 0", "def consume(): return 7"],
        ["def consume(:", "def consume(): return 7", "1 +"],
        ["import os, math\nimport numpy", "def consume(): return math.isqrt(49)"],
        ["from math import *", "def consume(): return isqrt(49)"],
        ["T = []", "for n in range(7):\n    T.append(n)", "def consume(): return len(T)"],
        ["T = {}\ndef fill(): T[0] = 7", "fill()", "def consume(): return T[0]"],
        ["def fill(t): t[0] = 7\nT = {}", "fill(T)", "def consume(): return T[0]"],
        ["def init():\n    global N\n    N = 7", "init()", "def consume(): return N"],
        ["T = []\ndef rule(f): T.append(f)", "@rule\ndef a(): return 7", "consume = T[0]"],
        ["N = 7", "def consume(N=N): return N"],
        ["N = 7", "class A:\n    N = N", "def consume(): return A.N"],
        ["class A: pass", "A.n = 7", "def consume(): return A.n"],
        ["if True:\n    def seven(): return 7", "def consume(): return seven()"],
        ["n = input()", "def consume():\n    n = 7\n    return n", "assert consume() == 0"],
        ["N = 7; print(N)", "xs = [N for N in 1 / 0]", "def consume(): return N"],
        ["x = !ls\nmath?\npip install x\n%time N = 7", "def consume(): return N"],
        ["def consume():\n    !ls\n    return len('''\n%hello''') * (1\n!= 2)"],
        ["%%bash\ndef consume(): return 0", "%%capture\ndef consume(): return 7", "%%html\n<b>"],
    ],
)
def test_a_notebook_keeps_what_the_answer_needs_and_drops_the_rest(tmp_path, cells):
    names = {}
    exec(source_of(tmp_path, notebook(*cells)), names)
    assert names["consume"]() == 7


def test_a_broken_last_try_is_graded_so_that_its_error_is_told(tmp_path):
    assert "def consume(:" in source_of(tmp_path, notebook(WORK, "def consume(:"))


def test_a_notebook_and_its_export_are_one_submission(tmp_path):
    files(tmp_path, {"kim.ipynb": notebook(WORK), "kim.py": f"# coding: utf-8\n\n{WORK}"})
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
    assert source_of(tmp_path_factory.mktemp("n"), text) in (
        "unreadable",
        f"# In[1]\n{WORK}",
        f"# In[2]\n{WORK}",
    )
