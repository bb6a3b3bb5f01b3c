"""Errors in plain words, from the messages of the Python that really runs learner code."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judging import new_oracle, write_exercise

from fencepost.exercise.load import load_exercise
from fencepost.feedback.errors import in_plain_words
from fencepost.feedback.experiments import run_script
from fencepost.feedback.grade import grade
from fencepost.model.observation import Frame, Outcome
from fencepost.model.protocol import run_sync
from fencepost.model.values import Raises

_LINES = Path(__file__).with_name("slips.txt").read_text(encoding="utf-8").split("\n")[1:]
SLIPS = [line.replace("¶", "\n").split(" ⟶ ") for line in _LINES if line]


@pytest.fixture(scope="module")
def finding(sandbox):
    return lambda source: run_sync(run_script(source, sandbox.runner())).finding


@pytest.mark.parametrize(("source", "words"), SLIPS)
def test_a_beginners_slip_is_explained_in_both_languages(finding, source, words):
    found = finding(source)
    assert words in found.message.en, found.traceback
    assert re.search("[가-힣]{2}", found.message.ko.partition(":")[2])
    assert re.match(r"\w+(Error|Operation)", found.traceback.splitlines()[-1])


@pytest.mark.parametrize(
    ("main", "shipping", "words"),
    [
        ("fee()", "def fee(): pass", "`shipping.py`, put `from shipping import fee`"),
        ("shipping.fee()", "def fee(): pass", "`import shipping`"),
        ("fee()", "def f():\n  fee = 1", "no function `fee`"),
        ("from shipping.py import fee\nfee()", "", "`shipping` in place of `shipping.py`"),
        ("import prices\nprices.x", "from prices import x\nx()", "import each other"),
    ],
)
def test_an_error_is_explained_by_the_learners_other_files(
    tmp_path, sandbox, main, shipping, words
):
    exercise = load_exercise(write_exercise(tmp_path / "shop", "print(1)", "", ">>> run_program()"))
    files = {
        "main.py": main,
        "shipping.py": shipping,
        "prices.py": "import shipping\nx = shipping.x",
    }
    report = run_sync(grade(new_oracle(exercise, search=0), files, sandbox.runner()))
    assert words in report.summary.en


def test_an_error_with_no_rule_keeps_pythons_words(finding):
    assert "`StopIteration`" in finding("next(iter([]))").message.en


PIECES = st.sampled_from([*"\"'\\#(){}[]:=$`\n\r\t ", "if ", "else", "def f", "x", "'''", "가"])
SAID = st.sampled_from(
    [
        ("SyntaxError", "invalid syntax"),
        ("NameError", "name 'x' is not defined"),
        ("TypeError", "'NoneType' object is not callable"),
        ("TypeError", "'NoneType' object is not iterable"),
        ("IndexError", "list index out of range"),
        ("KeyError", "'$x'"),
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES, max_size=30).map("".join), SAID, st.integers(-1, 4))
def test_a_common_message_is_explained_whatever_the_code(source, said, line):
    outcome = Outcome(Raises(said[:1], said[1]), (Frame(line, ""),))
    assert in_plain_words(source, outcome)
