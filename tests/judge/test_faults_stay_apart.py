"""A fault costs only what needs it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fencepost.judge.runaways import next_to_try

DOUBLE = "def double(n):\n    return 2 * n\n"
TWO = "def fact(n):\n    return 1 if n == 0 else n * fact(n - 1)\n" + DOUBLE
CASES = "\n\n".join(f"## {f}\n>>> {f}({n})" for n in range(1, 8) for f in ("fact", "double"))
QUICK = "seconds = 0.05"


@pytest.mark.parametrize(
    "fact",
    [
        "def fact(n):\n    r = 2\n    while r > 0: r *= r\n",
        "def fact(n):\n    return sum(range(10**12))\n",
        "from functools import cache\n@cache\ndef fact(n): return n * fact(n - 1)\n",
        "kept = []\ndef fact(n):\n    while True: kept.append(bytes(30_000_000))\n",
        "def fact(n):\n    import os\n    os.abort()\n",
        "def fact(n):\n    import numpy\n",
    ],
)
def test_one_function_takes_no_points_from_another(exercise, judge, fact):
    assert judge(fact + DOUBLE, exercise(TWO, CASES, settings=QUICK)).score == 50


@pytest.mark.parametrize(
    "line",
    [
        "def grow(n):\n    r = 1\n    while n > 0: r *= n\nprint(grow(5))",
        "import os\nos.abort()\nos.abort()",
        "kept = []\nwhile True: kept.append(bytes(30_000_000))",
        "from functools import cache\n@cache\ndef down(n): return down(n - 1)\nx = down(3)",
    ],
)
def test_a_line_outside_the_functions_takes_no_points(exercise, judge, line):
    oracle = exercise(TWO, CASES)
    assert judge(f"{line}\n{TWO}", oracle).score == 100


def test_cases_that_run_away_take_no_points_from_slow_ones(exercise, judge):
    cases = "\n\n".join(
        f">>> double({n})" for n in (-1, -2, -3, -4, 30_000, 40_000, 50_000, 60_000)
    )
    source = (
        "def double(n):\n    total = 0\n    while n: n, total = n - 1, total + 2\n    return total"
    )
    assert judge(source, exercise(DOUBLE, cases, settings=QUICK)).score == 50


def test_each_case_starts_afresh_however_slow_the_file_is_to_load(exercise, judge):
    add = "items = []\ndef add(x):\n    items.append(x)\n    return len(items)\n"
    oracle = exercise(add, ">>> add(1)\n\n>>> add(2)\n\n>>> add(3)", settings="seconds = 0.01")
    assert judge(f"SQUARES = [n * n for n in range(200_000)]\n{add}", oracle).score == 100


@pytest.mark.parametrize(
    "imports",
    [
        "import numpy, math\nceil = lambda x: math.ceil(x)",
        "from math import nothing, ceil",
        "if __name__ == '__main__':\n    from math import ceil",
        "if __name__ == '__main__':\n    from math import *",
        "try:\n    import numpy\n    from math import ceil\nexcept KeyError:\n    pass",
    ],
)
def test_an_import_is_not_lost_with_the_line_or_block_around_it(exercise, judge, imports):
    oracle = exercise(
        "def pages(a, b):\n    return -(-a // b)", ">>> pages(3, 2)\n\n>>> pages(4, 2)"
    )
    assert judge(f"def pages(a, b):\n    return ceil(a / b)\n{imports}", oracle).score == 100


def test_a_program_needs_only_the_imports_that_it_uses(exercise, judge):
    oracle = exercise("print(int(input()) // 2)", ">>> run_program('4')\n\n>>> run_program('7')")
    start = "import numpy as np, math\nfrom turtle import *\n"
    assert judge(start + "print(math.floor(int(input()) / 2))", oracle).score == 100
    assert judge(start + "print(np.floor(int(input()) / 2))", oracle).findings[0].kind == "import"


@given(st.lists(st.booleans(), min_size=1, max_size=12))
def test_the_full_time_goes_to_a_few_samples_or_to_all(finishes):
    fates = ["waiting"] * len(finishes)
    wasted = 0
    while turn := next_to_try(fates):
        number, share = turn
        fates[number] = "finished" if finishes[number] else "late" if share < 1 else "ran away"
        wasted += 0 if finishes[number] else share
    assert "waiting" not in (fates[0], fates[-1])
    if "finished" in fates:
        assert fates == ["finished" if each else "ran away" for each in finishes]
    else:
        assert wasted < 2
