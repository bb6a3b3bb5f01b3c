import pytest
from judging import oracle_of, reference

from fencepost.blocks import Span
from fencepost.browser.line_hints import find_line
from fencepost.edits.kinds import CALL, CONSTANT, GUARD, ITEMS, PARAMETERS, POSITION
from fencepost.exercise.course import find_exercise
from fencepost.feedback.grade import grade
from fencepost.judge.oracle import Oracle
from fencepost.locate import locate
from fencepost.model.protocol import run_sync

RIGHT = {
    "top": """\
def top(xs, n):
    out = []  # 큰 것부터
    while len(out) < n:
        big = xs[0]
        for x in xs:
            if x>big:
                big = x
        xs.remove(big)
        out.append(big)
    return out
""",
    "account": """\
class Account:
    def __init__(self, start):
        self.balance = start

    def withdraw(self, money):
        if money > self.balance:
            raise ValueError("no")
        self.balance = self.balance - money
""",
    "fare": """\
years = int(input("How old? "))
count = int(input())
if years < 18:
    print("Total:", count)
else:
    print("Total:", count * 2)
""",
}


def spoilt(name, *swaps):
    source = RIGHT[name]
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in source
        source = source.replace(old, new, 1)
    return source


@pytest.fixture
def repair_of(oracle_for, sandbox):
    return lambda name, source: run_sync(locate(oracle_for(name), source, sandbox.runner()))


@pytest.mark.parametrize(
    ("name", "swaps", "lines"),
    [
        ("top", ("x>big", "x<big"), (6,)),
        ("top", ("return out", "print(out)"), (10,)),
        ("top", ("    return out\n", ""), (9,)),
        ("top", ("    return out", "        return out"), (10,)),
        ("top", ("out.append(big)", "out = out.append(big)"), (9,)),
        ("top", ("        out.append(big)", "    out.append(big)"), (9,)),
        ("top", ("< n", "<= n", "remove(big)", "remove(bigg)"), (3, 8)),
        ("top", ("def top", "def Top"), (1,)),
        ("account", ("money > self", "money >= self"), (6,)),
        ("account", ("self.balance = start", "balance = start"), (3,)),
        ("account", ("(self, money)", "(money)"), (5,)),
        ("account", ("raise", "return"), (7,)),
        ("fare", ("< 18", "<= 18"), (3,)),
        ("fare", ('"Total:", count)', '"total :", count)'), (4,)),
        ("top", ("big = x\n", "pass\n"), (7,)),
        ("fare", ("int(input())", "input()"), (2,)),
        ("fare", ("< 18", "<= 18", "int(input())", "input()"), (2, 3)),
    ],
)
def test_slips_are_undone_in_the_learners_own_layout(repair_of, name, swaps, lines):
    repair = repair_of(name, spoilt(name, *swaps))
    assert (repair.source, repair.lines) == (RIGHT[name], lines)


BUBBLES = """\
def top(xs, n):
    for i in range(1, len(xs)):
        while i > 0 and xs[i] > xs[i - 1]:
            xs[i], xs[i - 1] = xs[i - 1], xs[i]
            i -= 1
    return xs[:n]
"""


@pytest.mark.parametrize(
    ("right", "old", "new"),
    [
        (BUBBLES, "i > 0 and ", ""),
        (BUBBLES, "len(xs))", "len(xs) + 1)"),
        (BUBBLES, "xs[i], xs[i - 1] = xs[i - 1], xs[i]", "xs[i] = xs[i - 1]\n            xs[i - 1] = xs[i]"),
        (RIGHT["top"], "x>big", "x[1]>big[1]"),
        (RIGHT["top"], "        xs.remove(big)", "                xs.remove(big)"),
    ],
)  # fmt: skip
def test_a_repair_is_the_natural_one_and_not_a_trick(repair_of, right, old, new):
    assert repair_of("top", right.replace(old, new)).source == right


def test_the_hints_name_the_line_and_the_kind_but_not_the_change(repair_of):
    repair = repair_of("fare", spoilt("fare", "< 18", "<= 18"))
    assert repair.where.en == "Changing only line 3 makes everything pass."
    assert repair.where.ko == "3번째 줄만 고치면 모두 통과합니다."
    assert repair.kind.en == "A comparison needs to change."
    [change] = repair.changes
    assert (change.line, change.before, change.after) == (
        3,
        ("if years <= 18:",),
        ("if years < 18:",),
    )
    added = repair_of("top", spoilt("top", "    return out\n", ""))
    assert added.where.en == "Adding code after line 9 makes everything pass."


def test_tabs_windows_line_ends_and_a_last_line_without_one_are_kept(repair_of):
    def as_typed(source):
        return source.replace("    ", "\t").replace("\n", "\r\n").rstrip()

    wrong = as_typed(spoilt("top", "    return out\n", ""))
    assert repair_of("top", wrong).source == as_typed(RIGHT["top"])


def test_a_missing_step_comes_from_the_reference_with_the_learners_names(repair_of):
    wrong = "def top(xs, n):\n    out = []\n    for i in range(n):\n        out += [max(xs)]\n    return out\n"
    [change] = repair_of("top", wrong).changes
    assert change.after == ("        xs.remove(max(xs))",)


@pytest.mark.parametrize(
    "source",
    [
        RIGHT["top"],
        "def top(xs, n:\n",
        "def top(xs, n):\n    return \0\n",
        "def top[T](xs: T, n):\n    return t'{xs}'\n",
        "def top(xs, n):\n    return " + "+".join(["n"] * 400) + "\n",
        "def top(xs, n):\n    return sorted(xs)[:n]\n",
        "",
    ],
)
def test_nothing_is_said_without_a_proof(repair_of, source):
    assert repair_of("top", source) is None


def test_a_change_that_only_fits_the_cases_is_no_repair(repair_of):
    """The cases have no age from 10 to 17, so `< 10` and `<= 10` pass them all."""
    assert "years < 18" in repair_of("fare", spoilt("fare", "< 18", "< 9")).source


def test_a_value_that_doubles_for_ever_does_not_stop_the_search(repair_of):
    wrong = spoilt("top", "big = x\n", "big = x\n            xs += xs\n")
    assert repair_of("top", wrong).source == RIGHT["top"]


def test_a_statement_that_is_in_the_way_is_removed_and_not_switched_off(repair_of):
    wrong = spoilt("top", "    while", "    if n >= len(xs):\n        return xs\n    while")
    repair = repair_of("top", wrong)
    assert (repair.source, repair.kind.en) == (RIGHT["top"], "A statement needs to go.")


def test_a_list_that_all_instances_share_gets_a_fresh_start(course, sandbox):
    folder = course / "exercises/account"
    right = "class Bag:\n    def __init__(self):\n        self.items = []\n"
    (folder / "reference.py").write_text(right)
    (folder / "cases/hidden.txt").unlink()
    (folder / "cases/example.txt").write_text(">>> Bag().items.append(1)\n>>> Bag().items\n")
    oracle = Oracle(find_exercise(course, "account"), sandbox.runner())
    wrong = "class Bag:\n    items = []\n    def __init__(self):\n        self.size = 0\n"
    repair = run_sync(locate(oracle, wrong, sandbox.runner()))
    assert repair.source == right + "        self.size = 0\n"


def test_a_repair_that_also_holds_for_repeated_items_is_preferred(course, sandbox):
    folder = course / "exercises/account"
    (folder / "reference.py").write_text("def below(x, xs):\n    return sum(y < x for y in xs)\n")
    (folder / "cases/example.txt").write_text(">>> below(5, [1, 5, 9])\n")
    calls = ("below(3, [1, 2])", "below(0, [2, 4, 7, 8])", "below(6, [-1, 3, 4, 6, 10])")
    (folder / "cases/hidden.txt").write_text("".join(f">>> {call}\n\n" for call in calls))
    oracle = Oracle(find_exercise(course, "account"), sandbox.runner())
    wrong = "def below(x, xs):\n    xs = set(xs)\n    return len([y for y in xs if y <= x])\n"
    assert run_sync(locate(oracle, wrong, sandbox.runner())).lines == (2, 3)


def test_a_private_case_can_refuse_a_repair_but_never_steers_one(course, repair_of, sandbox):
    (course / "exercises/top/cases/private.txt").write_text(">>> top([777, 3], 1)\n")
    oracle = Oracle(find_exercise(course, "top"), sandbox.runner())
    wrong = spoilt("top", "x>big", "x<big")
    assert run_sync(locate(oracle, wrong, sandbox.runner())).source == RIGHT["top"]
    wrong = wrong.replace("    out = []", "    if 777 in xs: return\n    out = []")
    assert repair_of("top", wrong).lines == (7,)
    assert run_sync(locate(oracle, wrong, sandbox.runner())) is None


@pytest.fixture
def repair_against(course, sandbox):
    """For an exercise that is written on the spot."""

    def repair(reference, calls, wrong, **options):
        folder = course / "exercises/account"
        (folder / "reference.py").write_text(reference)
        (folder / "cases/example.txt").write_text(f">>> {calls[0]}\n")
        (folder / "cases/hidden.txt").write_text("".join(f">>> {call}\n\n" for call in calls[1:]))
        oracle = Oracle(find_exercise(course, "account"), sandbox.runner())
        return run_sync(locate(oracle, wrong, sandbox.runner(), **options))

    return repair


TOTAL = "def f(xs):\n    total = 0\n    for x in xs:\n        total += x\n    return total\n"
SUMS = ("f([1, 2, 4])", "f([5])", "f([3, -1, 7, 2])")


@pytest.mark.parametrize("borrow", [True, False])
def test_a_first_value_inside_the_loop_is_moved_out_of_it(repair_against, borrow):
    wrong = (
        "def f(xs):\n    for x in xs:\n        total = 0\n        total += x\n    return total\n"
    )
    repair = repair_against(TOTAL, SUMS, wrong, borrow=borrow)
    assert (repair.source, repair.kind) == (TOTAL, POSITION)


BARS = """\
n = int(input())
for i in range(1, n + 1):
    print("*" * i)
if n:
    print(12 // n)
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "kind"),
    [
        ("* i)", '* i, end="")', 3, CALL),
        ("if n:\n    ", "", 4, GUARD),
        ("n + 1", "n", 2, ITEMS),
    ],
)
def test_the_kind_fits_the_change(repair_against, old, new, line, kind):
    runs = [f"run_program('{n}')" for n in (2, 0, 3)]
    repair = repair_against(BARS, runs, BARS.replace(old, new))
    assert (repair.source, repair.lines, repair.kind) == (BARS, (line,), kind)


def test_a_missing_self_is_a_change_of_parameters(repair_of):
    assert repair_of("account", spoilt("account", "(self, money)", "(money)")).kind == PARAMETERS


def test_a_step_is_mended_rather_than_given_a_twin(repair_against):
    right = "def f(x):\n    with open('out.txt', 'w') as out:\n        print(x, file=out)\n"
    assert repair_against(right, ["f(1)", "f(2)"], right.replace(", file=out", "")).source == right


def test_of_two_steps_of_one_that_to_the_references_number_wins(repair_against):
    right = """\
def f(xs):
    run, last = 0, None
    for x in xs:
        run = run + 1 if x == last else 1
        last = x
        if x and run == 3:
            return True
    return False
"""
    calls = ("f([4, 4])", "f([5, 5, 5])", "f([4, 5, 5, 6])", "f([0, 0, 0])")
    theirs = right.replace("if x and run == 3:", "if run >= 3 and x != 0:")
    repair = repair_against(theirs, calls, right.replace("== 3", "== 2"))
    assert (repair.source, repair.kind) == (right, CONSTANT)


@pytest.mark.parametrize("body", ["pass", "return", "return 0", "raise NotImplementedError"])
def test_an_unwritten_function_is_never_written(repair_against, body):
    assert (
        repair_against("def f(xs):\n    return sum(xs)\n", SUMS, f"def f(xs):\n    {body}\n")
        is None
    )


def test_no_number_is_invented(repair_against):
    right = "def f(a, b):\n    return round(100 * a / b)\n"
    calls = ("f(2, 3)", "f(1, 3)", "f(3, 4)")
    assert repair_against(right, calls, right.replace("round", "int")).source == right
    assert repair_against(right, calls, right.replace("100", "99")).source == right
    assert repair_against(right, calls, right.replace("100", "99"), borrow=False) is None


def test_a_branch_is_mended_and_not_cut_off(repair_against):
    right = "def f(xs):\n    if len(xs) == 1:\n        return 1\n    elif len(xs) > 1:\n        return 0\n    return 0\n"
    wrong = right.removesuffix("0\n") + "None\n"  # `!= 1` would pass too
    assert repair_against(right, (*SUMS, "f([])"), wrong).source == right


def test_a_check_that_no_input_needs_is_not_deleted(repair_against):
    right = (
        "def f(n):\n    if n > 1000:\n        raise ValueError\n    assert n < 9\n    return n\n"
    )
    wrong = "def f(n):\n    if n % 2:\n        raise ValueError\n    return n\n"
    repair = repair_against(right, ("f(1)", "f(2)", "f(5)"), wrong)
    assert repair is None or "raise" in repair.source


def test_the_branches_of_an_if_are_put_in_order(repair_against):
    first, second = (
        " n % 15 == 0:\n        return 'both'\n",
        " n % 3 == 0:\n        return 'three'\n",
    )
    right, wrong = (
        f"def f(n):\n    if{one}    elif{other}    return ''\n"
        for one, other in ((first, second), (second, first))
    )
    assert repair_against(right, ("f(3)", "f(15)", "f(7)", "f(30)"), wrong).source == right


def test_a_fault_in_another_module_is_found_and_its_file_is_named(repair_of):
    main = "from picking import top\n"
    repair = repair_of("top", {"main.py": main, "picking.py": spoilt("top", "x>big", "x<big")})
    assert (repair.file, repair.source) == ("picking.py", RIGHT["top"])
    assert repair.where.en == "In picking.py, changing only line 6 makes everything pass."
    assert repair.where.ko == "picking.py에서 6번째 줄만 고치면 모두 통과합니다."


def test_the_page_marks_what_differs_and_drops_the_shared_indentation(oracle_for, sandbox):
    hints = run_sync(
        find_line(oracle_for("top"), spoilt("top", "x>big", "x<big"), sandbox.runner())
    )
    [change] = hints.changes
    assert change.before == [[Span("if x"), Span("<", differs=True), Span("big:")]]
    assert change.after == [[Span("if x"), Span(">", differs=True), Span("big:")]]


def test_the_lesson_is_linked_only_when_the_mended_cases_share_a_concept(repair_of):
    ties = spoilt("top", "    out = []", "    xs = list(set(xs))\n    out = []")
    assert repair_of("top", ties).concept == "ties"
    assert repair_of("top", spoilt("top", "x>big", "x<big")).concept is None


def test_a_repair_of_a_built_in_exercise_passes_the_grader_in_either_form(sandbox):
    oracle = oracle_of("consume")
    function = reference("consume", ("streak == 3", "streak == 4"))
    program = function.replace("def consume", "def solve") + (
        "\nimport json, sys\nprint(line(solve(**json.load(sys.stdin))))\n"
    )
    for wrong in (function, program):
        repair = run_sync(locate(oracle, wrong, sandbox.runner()))
        assert len(repair.lines) == 1
        assert run_sync(grade(oracle, repair.source, sandbox.runner())).status == "passed"


def test_the_untouched_starter_gets_no_repair(course, sandbox):
    wrong = (course / "exercises/fare/reference.py").read_text().replace(">= 18", "> 18")
    (course / "exercises/fare/starter.py").write_text(wrong)
    oracle = Oracle(find_exercise(course, "fare"), sandbox.runner())
    assert run_sync(locate(oracle, wrong, sandbox.runner())) is None
    assert run_sync(locate(oracle, wrong + "# mine\n", sandbox.runner())).lines == (3,)
