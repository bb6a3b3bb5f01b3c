import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CORPUS

from fencepost.edits.edit import Edit, apply_all
from fencepost.edits.kinds import NAME
from fencepost.edits.listing import ending_in_newline, parse, read
from fencepost.edits.mutants import mutants
from fencepost.edits.patterns import HOLE_TYPES
from fencepost.edits.repairs import PossibleEdits
from fencepost.edits.rules import BOTH_SIDES, RULES

SOURCES = [path.read_text(encoding="utf-8") for path in sorted(CORPUS.glob("*/*/*.py"))[::24]]


def changed_lines(source):
    return {m.source(source).splitlines()[m.line - 1].strip() for m in mutants(source, ["f"])}


def test_a_mutant_changes_one_spot_and_keeps_the_rest_of_its_line():
    lines = changed_lines("def f(값, b):\n    return (값)<-b  # a < b\n")
    assert lines == {"pass  # a < b", "return (값)<=-b  # a < b", "return (값)>-b  # a < b"}


def test_parentheses_are_added_only_where_they_are_needed():
    assert "return (-1) ** n" in changed_lines("def f(n):\n    return 0 ** n\n")
    assert "return n * -1" in changed_lines("def f(n):\n    return n * 0\n")


def test_contracts_messages_prompts_and_unused_code_have_no_mutants():
    source = (
        'def f(n):\n    assert n > 0\n    raise ValueError(input("n"))\ndef g():\n    return 1\n'
    )
    assert [(mutant.line, mutant.text) for mutant in mutants(source, ["f"])] == [(3, "")]


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
def test_every_mutant_and_nearly_every_edit_is_python(source):
    source = ending_in_newline(source)
    assert all(parse(mutant.source(source)) for mutant in mutants(source, None))
    edited = edited_forms(source, reference=read(SOURCES[0]))
    parsed = [bool(parse(each)) for each in edited[:: len(edited) // 100]]
    assert parsed.count(True) >= 0.95 * len(parsed)


def edited_forms(source, shapes=None, reference=None):
    listing = read(source)
    edits = PossibleEdits(listing, (), reference)
    edits.learn({"f": shapes or {}})
    return [edit.apply(listing.source) for edit in edits.of_lines(range(len(listing.lines) + 1))]


def test_every_rule_is_python_whose_holes_can_be_filled():
    def holes(code):
        names = (node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
        return set(filter(str.isupper, names))

    for rule in [*BOTH_SIDES, *(rule for rules in RULES.values() for rule in rules)]:
        assert holes(rule.pattern) <= {"A", "B", "C", "REST", *HOLE_TYPES}
        for replacement in rule.replacements.split(" | "):
            assert holes(replacement) <= holes(rule.pattern) | HOLE_TYPES.keys()


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("return xs.sort()", "return sorted(xs)"),
        ("return xs.sort(key=len, reverse=True)", "return sorted(xs, key=len, reverse=True)"),
        ("xs.sort()", "xs.sort(reverse=True)"),
        ("xs.sort(reverse=True)", "xs.sort(reverse=True, key=lambda item: item[1])"),
        ("return sorted(xs, len)", "return sorted(xs, key=len)"),
        ("return n + 1 / len(xs)", "return (n + 1) / len(xs)"),
        ("return 2 * int(n + 1)", "return 2 * (n + 1)"),
        ("return n == 1 or 2", "return n == 1 or n == 2"),
        ("return xs + xs", "return (xs + xs)[:n]"),
        ("return xs[n][0] < xs[0][0]", "return xs[n][1] < xs[0][1]"),
        ("xs = xs.append(n)", "xs.append(n)"),
    ],
)
def test_a_rule_keeps_the_learners_parts_and_adds_only_needed_parentheses(wrong, right):
    edited = edited_forms(f"def f(xs, n):\n    {wrong}\n", {"xs": "list", "n": "int"})
    assert f"def f(xs, n):\n    {right}\n" in edited


def test_no_edit_touches_a_prompt_or_an_unwritten_function():
    source = 'def f(n):\n    """Twice n."""\n    return\nage = input("Age: " + str(1))\n'
    reference = read('def f(n):\n    return 2 * n\nage = int(input("Your age: "))\n')
    edited = edited_forms(source, reference=reference)
    assert source.replace("input(", "int(input(").replace("))", ")))") in edited
    assert all('"""\n    return\n' in each and "Your" not in each for each in edited)


@given(st.permutations(range(4)), st.integers(2, 4))
def test_edits_can_lie_inside_each_other_in_any_order(order, count):
    source = "if x < xs[0]:\n"
    changes = [("x < xs[0]", "not xs or x < xs[0]"), ("<", "<="), ("x <", "int(x) <"), ("0", "-1")]
    chosen = [changes[index] for index in order[:count]]
    edits = [
        Edit(source.index(old), source.index(old) + len(old), new, NAME, 1, 1)
        for old, new in chosen
    ]
    guard, equal, whole, last = (change in chosen for change in changes)
    expected = (
        f"if {'not xs or ' * guard}{'int(x)' if whole else 'x'} <{'=' * equal} xs[{-last}]:\n"
    )
    assert apply_all(source, edits) == expected


def test_two_edits_of_one_token_clash():
    assert (
        apply_all("a < b", [Edit(2, 3, "<=", NAME, 1, 1), Edit(0, 5, "a > b", NAME, 1, 1)]) is None
    )
