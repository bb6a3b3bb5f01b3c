"""What the reference does on a pasted Python case, for the data pane and `fencepost run`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ..blocks import Block, Cell, Line, Note, Row, Table, View
from ..judge.display import cut
from ..judge.pasted import ReferenceRun
from ..judge.trial import Trial
from ..model.observation import Outcome, read_observation
from ..model.program_run import ProgramRun
from ..model.snippet import Snippet
from ..model.values import NO_RESULT, TOO_BIG, Output, as_json, holds, show
from ..problems import InputError, Problem
from ..text import Text
from .comparison import written_parts
from .explain.error import exception_text
from .screens import screen_lines

_LINE, _REFERENCE = Text("Line", "줄"), Text("Reference", "기준 풀이")
_STEPS = Text("Line by line", "줄별 결과")
_SILENT = Note(
    Text("No result", "결과 없음"),
    Text(
        "No line gives a value or prints. Add a line that looks at one.",
        "값을 내거나 출력하는 줄이 없습니다. 값을 확인하는 줄을 넣어 보세요.",
    ),
)


def case_view(snippet: Snippet, run: ReferenceRun, main: str) -> View:
    """As Python's prompt would show it. Raises InputError for a case outside the contract."""
    if run.probe is None:
        raise _no_result(snippet, run)
    given, snippet = snippet.split_files()
    outcomes = run.observation[len(given) :]
    shown = list(map(_at_prompt, outcomes))
    whole = "\n".join(filter(None, shown))
    program = ProgramRun.of_code(snippet.code)
    screen = screen_lines(outcomes[0], program, main) if program else []
    blocks: list[Block] = [Line(whole, screen)] if whole or screen else []
    blocks = [*blocks, *written_parts(run.probe.written)] or [_SILENT]
    if len(snippet.lines) > 1:
        rows = [Row([line.code, text]) for line, text in zip(snippet.lines, shown, strict=False)]
        blocks.append(Table(_STEPS, [_LINE, _REFERENCE], rows))
    return View(blocks, _as_json(run.observation[-1]))


def side_by_side(trial: Trial) -> Table | None:
    """For a case of several lines. The row that first differs is marked."""
    lines = trial.probe.snippet.lines
    given = len(trial.probe.snippet.split_files()[0])
    if len(lines) - given == 1 or not trial.reply:
        return None

    def rows() -> Iterator[Row]:
        yours = read_observation(trial.reply)
        for at, (line, right) in enumerate(zip(lines, trial.probe.observation, strict=False)):
            differs = trial.failed and at == trial.at
            outcome = yours[at] if at < len(yours) else Outcome()
            mine = ("✕ " if differs else "") + _at_prompt(outcome)
            cells: list[Cell] = [line.code, _at_prompt(right), mine]
            yield Row(cells, "bad" if differs else "plain")

    return Table(_STEPS, [_LINE, _REFERENCE, Text("Yours", "내 결과")], list(rows())[given:])


def _at_prompt(outcome: Outcome) -> str:
    silent = outcome.result is None or outcome.result is NO_RESULT
    value = exception_text(outcome) if outcome.raised else "" if silent else show(outcome.result)
    return "\n".join(filter(None, [outcome.printed.removesuffix("\n"), value]))


def _as_json(last: Outcome) -> Any:
    if last.raised:
        return {"raises": last.raised[0], "message": last.message}
    value = last.result.text if type(last.result) is Output else last.result
    return json.loads(json.dumps(as_json(value), default=repr))


def _no_result(snippet: Snippet, run: ReferenceRun) -> InputError:
    last = run.observation[-1]
    if last.runaway == "input" or "EOFError" in last.raised:
        why = Text(
            "The program asks for more input than this. Add a line for each input().",
            "프로그램이 이보다 많은 입력을 읽습니다. input()마다 한 줄씩 적으세요.",
        )
    elif last.runaway:
        why = Text(
            "The reference does not finish on this within the limits. Try a smaller input, or look for an endless loop.",
            "기준 풀이가 이 입력에서는 제한 안에 끝나지 않습니다. 입력을 줄이거나 끝나지 않는 반복이 있는지 살펴보세요.",
        )
    elif "AssertionError" in last.raised and last.frames:
        why = Text(
            "This input is outside what the exercise promises, so it has no right result. Compare it with the lesson.",
            "문제에서 약속한 범위를 벗어난 입력이라 정답이 없습니다. 수업 글의 조건과 비교해 보세요.",
        )
    elif last.raised:
        what = cut(exception_text(last), 300)
        why = Text(
            f"The reference cannot work on this ({what}). Compare it with an example.",
            f"기준 풀이가 이 입력을 처리하지 못합니다({what}). 예제와 비교해 보세요.",
        )
    elif last.cut or holds(last.result, TOO_BIG):
        why = Text(
            "The result is too large to show. Try a smaller input.",
            "결과가 너무 커서 보여 줄 수 없습니다. 입력을 줄여 보세요.",
        )
    else:
        why = Text(
            "The exercise's checker.py does not take this input. Compare it with an example.",
            "연습문제의 checker.py가 이 입력을 처리하지 못합니다. 예제와 비교해 보세요.",
        )
    # A run that the host had to end does not say how far it came.
    known = len(snippet.split_files()[1].lines) > 1 and last.runaway in (None, "steps", "input")
    line = cut(snippet.lines[len(run.observation) - 1].code, 60)
    return InputError(Problem(Text.same(line) if known else None, why))
