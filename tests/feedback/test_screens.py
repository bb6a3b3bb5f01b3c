import pytest
from hypothesis import given
from hypothesis import strategies as st
from judging import new_oracle, write_exercise
from kinds import COURSE, OFF_BY_ONE
from support import fencepost

from fencepost.block_text import plain
from fencepost.exercise.load import load_exercise
from fencepost.feedback import written
from fencepost.feedback.explain.output import difference_in_form
from fencepost.feedback.grade import grade
from fencepost.feedback.screens import screen_pairs
from fencepost.judge.output import OutputRules
from fencepost.model.observation import Outcome
from fencepost.model.program_run import ProgramRun
from fencepost.model.protocol import run_sync
from fencepost.model.screen import Piece
from fencepost.model.values import Output

OUTPUTS = st.lists(st.sampled_from(["a", "b", "c", ""]), max_size=8).map(lambda x: [*x, "z"])
LINES = st.lists(st.text(" a가'\"$>\\", max_size=4), max_size=3).map(tuple)
GREET = """
import sys
name = input("Name: ")
print(f"Hello, {name}!")
sys.exit(len(sys.argv) - 1)
"""


@given(OUTPUTS, OUTPUTS)
def test_pairs_hold_both_outputs_in_order_and_an_unmarked_pair_is_equal(expected, actual):
    sides = (Outcome(Output("\n".join(lines))) for lines in (expected, actual))
    pairs = screen_pairs(*sides, None, "", OutputRules())
    assert [pair.expected.spans[0].text for pair in pairs if pair.expected] == expected
    numbered = [(pair.number, pair.actual.spans[0].text) for pair in pairs if pair.actual]
    assert numbered == list(enumerate(actual, 1))
    assert all(pair.expected == pair.actual for pair in pairs if not pair.differs)
    assert any(pair.differs for pair in pairs) == (expected != actual)


def test_a_difference_far_down_is_not_cut_off():
    sides = (Outcome(Output("a\n" * 900 + last)) for last in "bc")
    assert [p.number for p in screen_pairs(*sides, None, "", OutputRules()) if p.differs] == [901]


@given(LINES, LINES)
def test_a_run_is_the_same_as_code_and_as_text(typed, args):
    run = ProgramRun(typed, args)
    assert ProgramRun.of_code(run.code) == run == ProgramRun.of_text(run.text("main.py"))


@pytest.mark.parametrize(
    ("wanted", "got", "form"),
    [
        ("Total: 3", "Total:  3", "spaces"),
        ("Total: 3", "total 3", "capitals and punctuation"),
        ("안녕, 민수!", "안녕 민수", "punctuation"),
        ("Hi, Kim", "hi kim ", "spaces, capitals and punctuation"),
        ("a\nb", "a\n\nb", "empty lines"),
        ("1 2", "1\n2", "line breaks"),
        ("1.5", "15", None),
        ("1 2", "12", None),
        ("-3", "3", None),
        ("**\n*", "*\n*", None),
        ("!", "", None),
    ],
)
def test_a_difference_in_form_is_named_and_one_in_meaning_is_not(wanted, got, form):
    found = difference_in_form(wanted, got)
    assert (found and found.en) == form


@pytest.fixture(scope="module")
def feedback(tmp_path_factory, sandbox):
    examples = ">>> run_program('Kim')\n\n>>> run_program('Lee', args=['-v', 'a b'])"
    folder = write_exercise(tmp_path_factory.mktemp("screens") / "greet", GREET, "", examples)
    oracle = new_oracle(load_exercise(folder), search=0)

    def text(old, new, lang="en"):
        report = run_sync(grade(oracle, GREET.replace(old, new), sandbox.runner()))
        return plain(written.feedback(report), lang, written.headline(report)[lang])

    return text


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Hello, ", "Hello,  ", ["On this input, your output differs", "only in spaces"]),
        ("Hello, ", "Hello,  ", ["Hello, ·Kim!", "^", "Name: Kim   ← typed"]),
        ("sys.exit", "print", ["$ python greet.py -v 'a b'", "[exit status 2]"]),
        ("{name}!", "{sys.argv[0]}!", ["Hello, greet.py!"]),
        ("print(f", "print(name + 1, f", ["`input` on line 3", "[stops with TypeError]"]),
        ('print(f"', 'print("', ["needs an `f`"]),
        ("sys.exit", "print(print())\nsys.exit", ["`None` that should not"]),
        ("print(", "{}[name] or print(", ["`'Kim'`", "KeyError: 'Kim'"]),
    ],
)
def test_a_program_is_shown_as_its_screen(feedback, old, new, shown):
    text = feedback(old, new)
    assert [words for words in shown if words not in text] == [], text
    assert "run_program" not in text + feedback(old, new, "ko")


def test_equal_answers_are_paired_from_the_top():
    def screen(*prompts):
        asked = [p for each in prompts for p in (Piece("prompt", each), Piece("typed", "1\n"))]
        return Outcome(screen=(*asked, Piece("printed", "Count: 1\n")))

    pairs = screen_pairs(screen("N? ", "Score: "), screen("N? "), None, "", OutputRules())
    assert [pair.actual and pair.actual.spans[0].text for pair in pairs] == [
        "N? ",
        None,
        "Count: 1",
    ]


SAVE = "def save(x):\n    with open('out.txt', 'w') as f:\n        print(x, file=f)\n"


@pytest.mark.parametrize(
    ("call", "is_misplaced"), [("print(x)", True), ("print(x); print(x, x, file=f)", False)]
)
def test_a_wrong_file_is_shown_with_what_went_to_the_screen(tmp_path, sandbox, call, is_misplaced):
    folder = write_exercise(tmp_path / "save", SAVE, "", ">>> save('A1')")
    oracle = new_oracle(load_exercise(folder), search=0)
    report = run_sync(grade(oracle, SAVE.replace("print(x, file=f)", call), sandbox.runner()))
    assert ("printed `A1` on the screen" in report.summary.en) == is_misplaced
    assert "Printed  A1" in plain(written.feedback(report), "en", "")


def test_a_prompt_in_other_words_is_not_marked(feedback):
    text = feedback('"Name: ")', '"Who? ") + "x"')
    assert "Who? Kim" in text
    assert all("Hello" in line for line in text.splitlines() if "≠" in line)


def test_a_right_line_is_not_marked_for_coming_before_the_typing(feedback):
    moved = "print('Hello, Kim!')\ninput()\nprint('Bye')"
    text = feedback(GREET, moved).partition("Example 2")[0]
    assert [line.split()[-1] for line in text.splitlines() if "≠" in line] == ["Bye"]


def test_the_terminal_flags_the_differing_line_and_locates_without_giving_the_change(tmp_path):
    (tmp_path / "fare.py").write_text(OFF_BY_ONE["fare"], encoding="utf-8")
    text = fencepost("grade", "fare", tmp_path / "fare.py", "--course", COURSE, "--locate").stdout
    flagged = [line[line.index("≠") :] for line in text.splitlines() if "≠" in line]
    assert flagged == ["≠ Fare: 0", "≠ Fare: 1400"]
    assert "Changing only line 4" in text


def test_new_writes_a_programs_examples_as_its_screen(tmp_path):
    (tmp_path / "solution.py").write_text(GREET, encoding="utf-8")
    (tmp_path / "cases.txt").write_text(">>> run_program('Kim', args=['-v'])\n", encoding="utf-8")
    fencepost("init", "c", cwd=tmp_path)
    given = ("--reference", "solution.py", "--tests", "cases.txt")
    fencepost("new", "greet", "--course", "c", *given, cwd=tmp_path)
    lesson = (tmp_path / "c/exercises/greet/lesson.en.md").read_text(encoding="utf-8")
    assert "$ python greet.py -v   ← typed\nName: Kim   ← typed\nHello, Kim!" in lesson
    assert "run_program" not in lesson
