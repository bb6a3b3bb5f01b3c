"""The files of a new exercise in which the learner writes the tests of another."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..exercise.fields import FORMAT
from ..exercise.watchdog import watched
from ..judge.oracle import Oracle
from ..model.exercise import DEFAULT_MAIN, Exercise
from ..problems import InputError
from ..sandbox.host import Sandbox
from ..tests_for.lineup import lineup_for
from ..text import Lang, Text

_GRADING = Text(
    """\
Your tests run on right solutions, and on wrong ones that each have one mistake. A test catches a wrong solution if it fails on it. Your score is the share that you catch.

Write pytest functions, unittest classes or plain `assert` lines. Mistakes live where the answer changes, so choose cases on a limit, one either side of it, with empty input, and where two rules meet.

- A test that fails on a right solution catches nothing, and keeps your score below 100.
- A test earns nothing if it reads the solution's code, or uses input that the exercise rules out.
""",
    """\
테스트는 올바른 풀이와, 실수가 하나씩 든 틀린 풀이에서 실행됩니다. 틀린 풀이에서 테스트가 실패하면 그 풀이를 잡은 것이고, 잡은 비율이 점수입니다.

pytest 함수, unittest 클래스, `assert` 문 가운데 편한 것으로 쓰세요. 실수는 답이 바뀌는 곳에 숨어 있습니다. 경계에 딱 맞는 값, 그 양옆의 값, 빈 입력, 두 규칙이 만나는 경우를 고르세요.

- 올바른 풀이에서 실패하는 테스트는 아무것도 잡지 못하며, 그런 테스트가 있으면 100점을 받을 수 없습니다.
- 풀이의 코드를 읽거나 문제에서 허용하지 않는 입력을 쓰는 테스트에는 점수가 없습니다.
""",
)
_RUN_PROGRAM = '''\
import io
import runpy
from contextlib import redirect_stdout, suppress
from unittest.mock import patch


def run_program(*lines, args=()):
    """{what}"""
    typed, printed = io.StringIO("".join(f"{{line}}\\n" for line in lines)), io.StringIO()
    with (
        patch("builtins.input", lambda prompt="", read=input: read()),
        patch.multiple("sys", stdin=typed, argv=["{main}", *args]),
        redirect_stdout(printed),
        suppress(SystemExit),
    ):
        runpy.run_path("{main}", run_name="__main__")
    return printed.getvalue()
'''
_WHAT_IT_GIVES = Text(
    "What the program prints, less its prompts, when these lines are typed.",
    "이 줄들을 입력했을 때 프로그램이 출력하는 내용입니다. 입력 안내 문구는 뺍니다.",
)
_WRITE_HERE = Text(
    "Call the solution, and check its result with `assert`.",
    "풀이를 실행하고 그 결과를 `assert`로 검사하세요.",
)


def files_for_tests(tested: Exercise, lang: Lang, sandbox: Sandbox) -> dict[Path, bytes]:
    """Raises InputError if tests would have nothing to catch."""
    if tested.tests_for:
        raise InputError.of(
            "Learners write tests here already. Name an exercise that is solved with code.",
            "이미 테스트를 쓰는 연습문제입니다. 코드로 푸는 연습문제를 지정하세요.",
            place=tested.id,
        )
    with watched():
        lineup_for(Oracle(replace(tested, tests_for=tested.id), sandbox.runner()), sandbox.runner())
    settings = f'format = {FORMAT}\ntests_for = "{tested.id}"\npublish_answer = false\n'
    files = {"exercise.toml": settings, "starter.py": _starter(tested, lang)}
    files |= {f"lesson.{each}.md": _lesson(tested, each) for each in {*tested.lessons, lang}}
    return {Path(name): text.encode() for name, text in files.items()}


def _lesson(tested: Exercise, lang: Lang) -> str:
    title = tested.title[lang]
    link = f"[{title}](../{tested.id}/)"
    task = Text(
        f"# Tests for “{title}”\n\nRead what the code must do in {link}, and write tests for it.",
        f"# ‘{title}’ 테스트 쓰기\n\n코드가 해야 할 일을 {link}에서 읽고, 그 코드의 테스트를 쓰세요.",
    )
    return f"{task[lang]}\n\n{_GRADING[lang]}"


def _starter(tested: Exercise, lang: Lang) -> str:
    main = tested.main if tested.modules else DEFAULT_MAIN
    module = main.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    run_program = _RUN_PROGRAM.format(what=_WHAT_IT_GIVES[lang], main=tested.runs_as)
    parts = [run_program] * tested.is_tested_as_program
    if tested.subjects:
        parts.insert(0, f"from {module} import {', '.join(tested.subjects)}\n")
    elif not parts:  # a teacher's kept tests do not say what they use
        parts = [f"import {module}\n"]
    parts.append(f"def test_first():\n    # {_WRITE_HERE[lang]}\n    pass\n")
    return "\n\n".join(parts)
