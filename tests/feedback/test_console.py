import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judging import new_oracle, write_exercise
from kinds import COURSE, RIGHT

from fencepost.exercise.course import find_exercise
from fencepost.exercise.load import load_exercise
from fencepost.feedback.console import ConsoleRun, next_turn, read_turn
from fencepost.feedback.step_through import step_through, step_through_run
from fencepost.model.protocol import run_sync
from fencepost.model.screen import Piece
from fencepost.model.snippet import parse_snippet
from fencepost.model.solution import Solution
from fencepost.problems import InputError

FARE, ACCOUNT = (find_exercise(COURSE, name) for name in ("fare", "account"))
SHOP = {
    "shop.py": "import stock\ndef total():\n    return sum(stock.prices())\n",
    "stock.py": "def prices():\n    text = open('prices.txt').read()\n    if text:\n        return map(int, text.split())\n",
}


@pytest.fixture(scope="module")
def turns(sandbox):
    def type_one_by_one(source, *lines, exercise=FARE, **start):
        """As the page does."""
        run, turns = ConsoleRun(**start), []
        for count in range(len(lines) + 1):
            run = replace(run, typed=lines[:count], now=1e9 + 10 * count)
            turn = run_sync(next_turn(exercise, source, run, count, sandbox.runner()))
            run = replace(run, readings=turn.readings)
            turns.append(turn)
        return turns

    return type_one_by_one


def screen(turns, *kinds):
    pieces = (piece for turn in turns for piece in turn.shown if isinstance(piece, Piece))
    return "".join(piece.text for piece in pieces if not kinds or piece.kind in kinds)


def findings(turns):
    return [item for turn in turns for item in turn.shown if not isinstance(item, Piece)]


def test_a_program_asks_waits_and_goes_on(turns):
    first, last = turns(RIGHT["fare"], "70")
    assert (screen([first]), first.waits_for) == ("How old are you? ", "line")
    assert (screen([last]), last.waits_for) == ("70\nTicket\nFare: 0\nThank you\n", None)


PROGRAMS = {
    "bare-except": "while True:\n try: n = int(input('n? ')); break\n except: print('no')\nprint(n)",
    "finally": "try:\n print(input(), input(), input())\nfinally:\n print('bye')",
    "stdin": "import sys\nprint(input())\nfor line in sys.stdin: print(line[::-1])",
    "bytes": "import sys\nprint(sys.stdin.buffer.read(), sys.argv[1:])\nsys.exit(3)",
    "rewrapped": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(open(0).read())",
}


@pytest.mark.parametrize("source", PROGRAMS.values(), ids=PROGRAMS)
def test_a_run_prints_what_cpython_prints(turns, source):
    real = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", source, "-v", "a b"],
        input="가\n\n7\n",
        capture_output=True,
        encoding="utf-8",
    )
    lines = ["가", "", "7", *[None] * ("sys" in source)]
    run = turns(source, *lines, arguments='-v "a b"')
    assert (screen(run, "printed"), run[-1].status) == (real.stdout, real.returncode)
    assert [turn.waits_for is None for turn in run] == [False] * len(lines) + [True]


@pytest.mark.parametrize(
    "secret",
    [
        "random.random()",
        "random.seed() or random.random()",
        "random.Random().random()",
        "secrets.randbits(64)",
    ],
)
def test_a_secret_holds_within_a_run_and_differs_between_runs(turns, secret):
    source = f"import random, secrets\nn = {secret}\nwhile 1: print(n); input()"
    secrets = [set(screen(turns(source, "", seed=seed)).split()) for seed in (1, 2)]
    assert [len(each) for each in secrets] == [1, 1]
    assert secrets[0] != secrets[1]


def test_the_clock_runs_while_the_learner_types(turns):
    source = "import time\nt = time.time()\ninput()\ninput()\nprint(round(time.time() - t, -1))"
    assert screen(turns(source, "", ""), "printed") == "20.0\n"


def test_the_prompt_keeps_its_state_through_blocks_and_errors(turns):
    lines = ["a = Account(5)", "for n in 1, 2:", "  a.withdraw(n)", "", "a.withdraw(9)", "a ="]
    run = turns(RIGHT["account"], *lines, "a.balance", "exit()", exercise=ACCOUNT)
    assert [turn.waits_for for turn in run[:5]] == [*["statement"] * 2, *["more"] * 2, "statement"]
    assert [finding.line for finding in findings(run)] == [9, None]
    assert screen(run).endswith(">>> a.balance\n2\n>>> exit()\n")
    assert run[-1].waits_for is None


def test_a_call_at_the_prompt_can_ask_for_input_and_use_the_lessons_helpers(turns, tmp_path):
    cases = ">>> f(two())\n3\n\n>>> f(1)\n2\n"
    write_exercise(
        tmp_path / "f", "def f(n): return n + 1", cases, helpers_py="def two(): return 2"
    )
    source = "def f(n): return n * input('? ')"
    run = turns(source, "f(two())", "ab", exercise=load_exercise(tmp_path / "f"))
    assert screen(run) == ">>> f(two())\n? ab\n'abab'\n>>> "


def test_a_file_that_does_not_compile_gives_no_prompt(turns):
    (turn,) = turns("x = 1\nif x", exercise=ACCOUNT)
    assert ([finding.line for finding in turn.shown], turn.waits_for) == ([2], None)


def test_long_output_keeps_its_beginning_and_its_end(turns):
    text = screen(turns("for n in range(9999): print(n, '😀' * 30)\ninput('more? ')"))
    assert (text[:2], text.count("…"), text[-6:]) == ("0 ", 1, "more? ")
    assert "9998 " in text


def test_an_open_quote_in_the_arguments_is_named(turns):
    with pytest.raises(InputError, match="quote"):
        turns("", arguments="it's")


def test_a_run_shows_the_files_that_it_wrote(turns):
    (turn,) = turns("open('메모.txt', 'w').write('가' * 9000)")
    assert [(file.path, file.text[0], file.text[-1]) for file in turn.files] == [
        ("메모.txt", "가", "…")
    ]
    assert "27,000 bytes" in turn.files[0].note.en


def test_a_replay_of_a_run_has_its_secret_and_ends_where_it_waits(turns, sandbox):
    source = "import random\nn = random.random()\nwhile 1:\n try: input(n)\n except: pass"
    replay = run_sync(
        step_through_run(FARE, source, ConsoleRun(seed=5, typed=["a"]), sandbox.runner())
    )
    shown = "".join(piece.text for step in replay.steps for piece in step.screen)
    assert shown == screen(turns(source, "a", seed=5))
    assert (replay.steps[-1].sentence.en, replay.finding) == ("Line 4 waits for you to type.", None)


JSON = st.recursive(st.none() | st.integers() | st.text(), st.lists, max_leaves=6)


@settings(derandomize=True, max_examples=50)
@given(st.sampled_from(["screen", "waits_for", "status", "readings", "files"]), JSON)
def test_a_tampered_reply_is_refused_or_safe_to_show(field, value):
    reply = {"screen": [], "waits_for": None, "status": 0, "readings": [], "files": []}
    turn = read_turn(json.dumps(reply | {field: value}), Solution(""))
    assert turn.waits_for in (None, "line", "text", "statement", "more")
    assert all(type(piece.text) is str for piece in turn.shown)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project") / "shop"
    write_exercise(
        folder,
        "",
        ">>> total()\n3\n\n>>> total() + 1\n4\n",
        settings='today = 2030-05-06\nmain = "shop.py"',
    )
    for name in ("reference.py", "starter.py"):
        (folder / name).unlink()
    files = {
        f"{side}/{path}": text for side in ("reference", "starter") for path, text in SHOP.items()
    }
    for path, text in (files | {"files/prices.txt": "1 2"}).items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text)
    return load_exercise(folder)


def test_a_project_runs_among_its_files_on_the_exercises_day(turns, shop):
    day = "import time; time.strftime('%F')"
    run = turns(
        SHOP, "total()", day, "import os; os.remove('prices.txt')", "total()", exercise=shop
    )
    assert screen(run, "printed") == "3\n'2030-05-06'\n"
    assert [(file.path, file.note.en) for file in run[-1].files] == [
        ("prices.txt", "deleted by this run")
    ]
    assert [(finding.file, finding.line) for finding in findings(run)] == [("stock.py", 2)]


def test_a_replay_follows_every_module_and_names_it(sandbox, shop):
    run, snippet = ConsoleRun(typed=["total()"]), parse_snippet("total()")
    of_run = run_sync(step_through_run(shop, SHOP, run, sandbox.runner()))
    of_case = run_sync(step_through(new_oracle(shop), SHOP, sandbox.runner(), snippet))
    assert of_run.steps[0].sentence.en == "`shop.py`: Line 1 imports `stock.py`."
    for replay in (of_run, of_case):
        (tested,) = [step for step in replay.steps if step.conditions]
        assert (tested.file, tested.sentence.en) == ("stock.py", "`stock.py`: Line 3 has run.")
        assert tested.trail == ("total()", "prices()")
