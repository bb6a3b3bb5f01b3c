"""Inputs derived from the cases keep to what the cases have in common."""

import json
import re
from datetime import date

import pytest
from judging import assert_reproduces

from fencepost.judge.suggest import missed_failure, suggest_cases
from fencepost.model.protocol import run_sync
from fencepost.text import jsonable

SEARCH = """
def f(x, items):
    for index, item in enumerate(items):
        if x <= item:
            return index
    return len(items)
"""
SEARCH_CASES = ">>> f(4, [1, 5, 10])\n\n>>> f(977, (-5, 1, 3, 7, 8, 11))\n\n>>> f(0, [])"
LATENT = SEARCH.replace("x <= item", "x < item")


def cases(*calls):
    return "\n\n".join(f">>> {call}" for call in calls)


def arguments(oracle):
    return [probe.snippet.lines[0].literals for probe in oracle.generated(0, 160)]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("calls", "holds"),
    [
        (["f([1, 4, 9], 2)", "f([2, 3, 5, 8, 13], 5)", "f([7], 1)"],
         lambda xs, k: xs == sorted(set(xs)) and 1 <= k <= len(xs) and min(xs) > 0),
        (["f('apple', 'a')", "f('kiwi', 'x')", "f('plum', 'm')"], lambda _, letter: len(letter) == 1),
        (["f('GATTACA', 'GACTATA')", "f('AC', 'CA')", "f('', '')"],
         lambda a, b: len(a) == len(b) and set(a + b) <= set("ACGT")),
        (["f([('kim', 20), ('lee', 31)], 'kim')", "f([('park', 25), ('kim', 19), ('choi', 40)], 'choi')"],
         lambda rows, name: name in dict(rows) and len({age for _, age in rows}) == len(rows)),
        (["f([(1, 3), (2, 9)], 0)", "f([(4, 4), (0, 2), (5, 8)], 3)"],
         lambda spans, _: all(low <= high for low, high in spans)),
        (["f([[1, 2], [3, 4]], 1)", "f([[5]], 0)", "f([[1, 0, 2], [7, 7, 1], [2, 9, 3]], 2)"],
         lambda rows, i: {*map(len, rows)} == {len(rows)} and 0 <= i < len(rows)),
        (["f('2020-01-28', 1)", "f('1999-12-03', 9)", "f('2004-02-11', 4)"],
         lambda day, _: re.fullmatch(r"\d{4}-(01|12|02)-\d\d", day)),
        (["f({'a': ['b'], 'b': []}, 'a')", "f({'a': ['c', 'b'], 'b': ['a'], 'c': []}, 'c')", "f({'d': []}, 'd')"],
         lambda graph, start: start in graph and all(k in graph for ks in graph.values() for k in ks)),
    ],
)  # fmt: skip
def test_derived_inputs_keep_what_the_cases_share(exercise, calls, holds, seed):
    made = arguments(exercise("def f(a, b):\n    return 1", cases(*calls), seed=seed))
    assert len(made) >= 25
    assert [each for each in made if not holds(*each)] == []


def test_values_inside_library_calls_are_varied_and_keep_their_order(exercise):
    reference = "from datetime import date\ndef f(born, today):\n    return (today - born).days"
    lines = (
        "f(date(2000, 2, 29), date(2021, 12, 28))",
        "born = date(1990, 11, 3)\n>>> f(born, date(2000, 5, 17))",
    )
    made = set()
    for probe in exercise(reference, cases(*lines)).generated(0, 60):
        exec(probe.snippet.code, {"date": date, "f": lambda *days: made.add(days)})
    assert len({born for born, _ in made}) > 20
    assert all(date(1990, 1, 1) <= born <= today for born, today in made)


@pytest.mark.parametrize(
    ("call", "changed", "smallest"),
    [
        ("f(Decimal('{}.50'))", "value", "f(Decimal('20.0'))"),
        ("f(json.dumps({{'n': {}}}))", "json.loads(value)['n']", "f(json.dumps({'n': 20}))"),
        ("with nullcontext():\n...     x = f({})\n>>> x", "value", "f(20)"),
    ],
)
def test_a_boundary_is_found_inside_a_library_call_or_a_with_block(
    exercise, judge, call, changed, smallest
):
    imports = "import json\nfrom decimal import Decimal\nfrom contextlib import nullcontext\n"
    reference = f"{imports}def f(value):\n    return {changed} >= 20"
    written = cases(call.format(3), call.format(70))
    oracle = exercise(reference, written, settings="graded_search = true")
    assert smallest in judge(reference.replace(">=", ">"), oracle).counterexample.code


def test_a_text_that_every_case_has_is_not_varied(exercise):
    made = arguments(
        exercise("def f(a, b):\n    return b", cases(*(f"f('/buy', {n})" for n in (1, 9, 40))))
    )
    assert {url for url, _ in made} == {"/buy"}


def test_an_assert_and_a_crash_rule_inputs_out(exercise):
    reference = (
        "def f(a, b):\n    assert a % 3 != 1\n    while b == 5: pass\n    return a // (b - 4)"
    )
    made = arguments(exercise(reference, cases("f(0, 1)", "f(9, 9)", "f(12, 2)")))
    assert len(made) > 30
    assert all(a % 3 != 1 and b not in (4, 5) for a, b in made)


def test_the_references_comparisons_and_hints_guide_the_search(exercise):
    reference = "def f(n: int, big: bool):\n    return n >= 1500 or big"
    made = arguments(exercise(reference, cases("f(3, False)", "f(70, False)")))
    assert {1499, 1500, 1501} <= {n for n, _ in made}
    assert {big for _, big in made} == {False, True}


@pytest.mark.parametrize(
    ("reference", "typed"),
    [
        ("print(sum(int(input()) for _ in range(int(input()))))", ["'2', '5', '9'", "'3', '1', '8', '4'"]),
        ("print(sum(iter(lambda: int(input()), -1)))", ["'5', '9', '-1'", "'1', '8', '4', '-1'"]),
    ],
)  # fmt: skip
def test_typed_lines_keep_their_count_or_their_end(exercise, judge, reference, typed):
    oracle = exercise(reference, cases(*(f"run_program({lines})" for lines in typed)))
    for [lines] in arguments(oracle):
        assert int(lines[0]) == len(lines) - 1 or lines.index("-1") == len(lines) - 1
    source = reference.replace("sum", "max")
    report = judge(source, oracle)
    assert report.counterexample.code.count(",") == 2
    assert_reproduces(report, source, oracle.exercise)


def test_a_derived_input_explains_a_failure_and_changes_no_score(exercise, judge):
    oracle = exercise(SEARCH, SEARCH_CASES)
    assert judge(LATENT, oracle).score == 100
    report = judge(SEARCH.replace("len(items)", "min(len(items), 3)"), oracle)
    assert report.score == 67
    assert report.counterexample.code.count(",") == 4


def test_with_graded_search_it_counts(exercise, judge):
    report = judge(LATENT, exercise(SEARCH, SEARCH_CASES, settings="graded_search = true"))
    assert report.score == 95
    assert re.fullmatch(r"f\((-?\d+), [(\[]\1,?[)\]]\)", report.counterexample.code)


def test_json_cases_are_varied_too(exercise, judge):
    example = {"format": 1, "cases": [{"name": "a", "args": {"x": 5, "items": [1, 5, 10, 12, 20]}}]}
    args = judge(LATENT, exercise(SEARCH, "", json.dumps(example))).counterexample.args
    assert len(args["items"]) == 2
    assert args["x"] in args["items"]


def test_no_hidden_or_private_case_is_shown(exercise, judge, tmp_path):
    private = {"cases/private_txt": ">>> f(31337, [31337, 31338])"}
    oracle = exercise(SEARCH, SEARCH_CASES, **private)
    assert "3133" not in repr(arguments(oracle))
    source = SEARCH.replace("for index", "assert x < 977 or len(items) < 6, items\n    for index")
    source = source.replace("return index", "return index + (x == 31337)")
    shown = json.dumps(jsonable(judge(source, oracle)))
    assert "3133" not in shown
    assert "-5, 1, 3, 7, 8, 11" not in shown


def test_a_crash_on_a_hidden_case_alone_names_the_exception(exercise, judge):
    source = SEARCH.replace(
        "for index", "if items == (-5, 1, 3, 7, 8, 11) and x == 977: {}[x]\n    for index"
    )
    report = judge(source, exercise(SEARCH, SEARCH_CASES))
    assert report.counterexample is None
    assert "On “Hidden case 1”, your code raised `KeyError`." in [
        f.message.en for f in report.findings
    ]


def test_the_class_suggests_the_fewest_cases(exercise, sandbox):
    oracle = exercise(SEARCH, SEARCH_CASES)
    single = SEARCH.replace("for index", "if len(items) == 1: return 0\n    for index")
    missed = {}
    for source in (SEARCH, LATENT, LATENT + "# again", single):
        if found := run_sync(missed_failure(oracle, source, sandbox.runner())):
            missed[source] = found
    suggestions = run_sync(suggest_cases(oracle, missed, sandbox.runner))
    assert [each.sources for each in suggestions] == [(LATENT, LATENT + "# again"), (single,)]


def test_a_reference_that_fails_on_a_late_input_ends_nobodys_grading(exercise, judge):
    generator = "def generate(rng, index):\n    return {'xs': [1, index] if index < 200 else [1 // (index % 2)]}"
    example = {"format": 1, "cases": [{"name": "a", "args": {"xs": [1, 2]}}]}
    oracle = exercise(
        "def f(xs):\n    return xs[1]",
        ">>> f([7, 7, 7])",
        json.dumps(example),
        'stepwise = "xs"',
        generator_py=generator,
    )
    assert judge("def f(xs):\n    return xs[1] if xs[0] < 7 else 0", oracle).score == 50
    assert judge("def f(xs):\n    return 0", oracle).counterexample.departs_at == 1


def test_a_stretch_of_inputs_does_not_depend_on_earlier_searches(exercise):
    reference = "def f(a, b):\n    assert a != b and a % 11 == b % 11\n    return a"
    calls = cases("f(1, 12)", "f(900, 9)", "f(9, 900)")
    fresh, used = exercise(reference, calls), exercise(reference, calls)
    used.generated(0, 1000)
    first, second = ([p.snippet for p in each.generated(0, 160)] for each in (fresh, used))
    assert first == second
    assert 0 < len(first) < 160


def test_a_result_that_no_case_looks_at_is_left_open(exercise, judge):
    reference = (
        "def take(n):\n    if n > 9:\n        raise ValueError\n    LOG.append(n)\n\nLOG = []"
    )
    hidden = ">>> take(30)\n\n>>> _ = take(3)\n>>> LOG"
    oracle = exercise(reference, hidden, None, "graded_search = true")
    assert judge(reference.replace("(n)\n", "(n)\n    return True\n"), oracle).score == 100
    assert judge(reference.replace("n > 9", "n >= 9"), oracle).score == 95


def test_the_amounts_typed_after_a_menu_choice_meet(exercise, judge):
    reference = (
        "total = 0\nwhile (choice := input()) != '3':\n    if choice == '1':\n        total += int(input())\n"
        "    elif choice == '2':\n        print('no' if int(input()) > total else 'yes')\n"
    )
    typed = ["'3'", "'1', '50', '2', '70', '3'", "'1', '50', '2', '20', '3'", "'x', '3'"]
    hidden = cases(*(f"run_program({lines})" for lines in typed))
    oracle = exercise(reference, hidden, None, "graded_search = true")
    assert judge(reference.replace("> total", ">= total"), oracle).score == 95


def test_no_derived_input_repeats_the_answer_in_a_hidden_line(exercise):
    hidden = cases("f(2.5)", "abs(f(10) - 31.4159) < 0.1", "f(12345)")
    made = exercise("def f(r):\n    return r * 3.14159", hidden).generated(0, 160)
    assert made
    assert not re.search(r"31\.4159|f\(12345(\.0)?\)", " ".join(p.snippet.code for p in made))


def test_a_count_above_a_line_of_numbers_stays_true(exercise):
    hidden = cases("run_program('3', '1 5 2')", "run_program('1', '7')", "run_program('2', '9 4')")
    made = arguments(exercise("print(input(), input())", hidden))
    assert len(made) >= 25
    assert all(int(count) == len(numbers.split()) for [[count, numbers]] in made)


@pytest.mark.parametrize(
    ("typed", "holds"),
    [
        (["'2 2', '1 2', '3 4'", "'1 3', '5 6 7'", "'3 2', '1 1', '2 9', '4 0'"],
         lambda head, *rows: all(head == f"{len(rows)} {len(row.split())}" for row in rows)),
        (["'2', 'kim 3', 'lee 5', 'lee'", "'1', 'ann 7', 'bob'"],
         lambda n, *rest: [len(line.split()) for line in rest] == [2] * int(n) + [1]),
    ],
)  # fmt: skip
def test_typed_lines_with_a_heading_keep_their_layout(exercise, typed, holds):
    made = arguments(exercise("print(input())", cases(*(f"run_program({t})" for t in typed))))
    assert len(made) >= 10
    assert [lines for [lines] in made if not holds(*lines)] == []


DICE = """
from random import randint as pick
def throw(): return pick(1, 6)
def roll(n): return [throw() for _ in range(n)]
def double(n): return 2 * n
"""


def test_nothing_that_reaches_chance_is_varied(exercise):
    oracle = exercise(DICE, ">>> r = roll(50)\n>>> min(r)\n\n" + cases("double(30)", "roll(2)"))
    assert {probe.snippet.needs for probe in oracle.generated(0, 40)} == {frozenset(["double"])}
    assert exercise(DICE, cases("roll(9)", "roll(2)")).generated(0, 40) == []


TREES = """
class T:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right
def f(tree):
    return 1
"""


def in_order(tree):
    if not tree:
        return []
    parts = tree if type(tree) is tuple else (tree if type(tree) is dict else vars(tree)).values()
    key, left, right = parts
    return [*in_order(left), key, *in_order(right)]


@pytest.mark.parametrize(
    "trees",
    [
        ["f(T(50, T(20, T(10), T(30)), T(80)))", "f(T(5, None, T(8)))"],
        ["t = T(50)\n>>> t.left = T(20)\n>>> t.right = T(70)\n>>> f(t)"] * 2,
        ["f((50, (20, None, (30, None, None)), (80, None, None)))", "f(None)"],
        ["f({'k': 40, 'l': {'k': 9, 'l': None, 'r': None}, 'r': None})", "f(None)"],
    ],
)
def test_a_derived_or_smaller_search_tree_is_still_one(exercise, trees):
    oracle = exercise(TREES, cases(*trees))
    made = [probe.snippet for probe in oracle.generated(0, 40)]
    assert len(made) >= 10
    seen = []
    for snippet in [*made, *oracle.inputs.smaller(made[-1])]:
        exec(f"{TREES}f = seen.append\n{snippet.code}", {"seen": seen})
    assert all(in_order(tree) == sorted(set(in_order(tree))) for tree in seen)


def test_lists_that_are_all_heaps_stay_heaps(exercise):
    oracle = exercise(TREES, cases("f([1, 5, 2, 9, 6, 3])", "f([2, 7, 4, 8])"))
    heaps = [items for (items,) in arguments(oracle)]
    assert len(heaps) >= 20
    assert all(xs[(n - 1) // 2] <= xs[n] for xs in heaps for n in range(1, len(xs)))


TWO = "def f(n):\n    return n + 1\ndef g(n):\n    return n // 10\n"


@pytest.mark.parametrize("settings", ["", "graded_search = true"])
@pytest.mark.parametrize("example", ["f(20)", "g(77)"])
def test_the_failing_input_is_about_a_function_that_lost_points(exercise, judge, example, settings):
    oracle = exercise(TWO, cases("f(30)", "g(77)", "g(12)"), cases(example), settings)
    report = judge(
        TWO.replace("n + 1", "n + (n > 9)").replace("n // 10", "min(n // 10, 3)"), oracle
    )
    assert report.counterexample.code.startswith("g(")
