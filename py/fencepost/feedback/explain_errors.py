"""Explains runaways and exceptions, at the learner's own line."""

from __future__ import annotations

import re
from itertools import groupby

from ..judge.display import cut
from ..model.observation import Outcome
from ..model.report import Finding
from ..text import Text
from .syntax import syntax_message

_RECURSION = Text(
    "Your code went too deep, most likely through recursion that never ends. Check that every call moves towards a base case.",
    "호출이 너무 깊어졌습니다. 끝나지 않는 재귀일 가능성이 큽니다. 호출할 때마다 종료 조건에 가까워지는지 확인하세요.",
)
RUNAWAYS = {
    "time": Text(
        "Your code ran too long and was stopped. Look for a loop that never ends, or a wait.",
        "코드가 너무 오래 실행되어 중단했습니다. 끝나지 않는 반복문이나 기다리는 코드가 있는지 살펴보세요.",
    ),
    "memory": Text(
        "Your code used too much memory and was stopped. Look for a list or text that grows without end.",
        "코드가 메모리를 너무 많이 써서 중단했습니다. 끝없이 커지는 리스트나 문자열이 있는지 살펴보세요.",
    ),
    "output": Text(
        "Your code printed too much and was stopped; its output is cut. Look for a `print` in a loop that never ends.",
        "출력이 너무 많아 중단했고, 출력은 앞부분만 남겼습니다. 끝나지 않는 반복문 안에 `print`가 있는지 살펴보세요.",
    ),
    "input": Text(
        "Your code keeps asking for input after the last line was typed, and was stopped.",
        "입력이 끝났는데도 계속 입력을 요구해서 중단했습니다.",
    ),
    "crash": Text(
        "Python itself stopped. That happens with very deep recursion, or when code ends the process.",
        "파이썬 실행기가 멈췄습니다. 재귀가 아주 깊거나 코드가 프로세스를 끝내면 이렇게 됩니다.",
    ),
}


def source_line(source: str, number: int | None) -> str:
    lines = re.split(r"\r\n|\r|\n", source)
    return lines[number - 1] if number and 1 <= number <= len(lines) else ""


def finding_at(source: str, outcome: Outcome, kind: str, message: Text) -> Finding:
    lines = []
    for (number, name), _ in groupby(outcome.frames):
        where = f"line {number}, in {name}" if name else f"line {number}"
        lines += [where, "    " + cut(source_line(source, number).strip(), 200)]
    if outcome.raised:
        lines.append(_exception(outcome))
    if outcome.line:
        message = Text.join([Text(f"Line {outcome.line}:", f"{outcome.line}번째 줄:"), message])
    return Finding(kind, message, outcome.line, "\n".join(lines))


def explain_error(source: str, outcome: Outcome) -> Finding:
    if outcome.runaway:
        kind = "time" if outcome.runaway == "steps" else outcome.runaway
        return finding_at(source, outcome, kind, RUNAWAYS[kind])
    return finding_at(source, outcome, *_exception_message(source, outcome))


def _exception(outcome: Outcome) -> str:
    return f"{outcome.raised[0]}: {outcome.message}" if outcome.message else outcome.raised[0]


def _exception_message(source: str, outcome: Outcome) -> tuple[str, Text]:
    what = cut(_exception(outcome), 200)
    if "SyntaxError" in outcome.raised:
        return "syntax", syntax_message(source, outcome)
    if "RecursionError" in outcome.raised:
        return "recursion", _RECURSION
    if "EOFError" in outcome.raised:
        return "input", Text(
            'Your code asked for input that nobody will type. Use the function\'s arguments, and put trial code under `if __name__ == "__main__":`.',
            '코드가 입력을 기다리지만 입력할 사람이 없습니다. 함수의 인자를 쓰고, 시험용 코드는 `if __name__ == "__main__":` 아래에 두세요.',
        )
    if "ModuleNotFoundError" in outcome.raised:
        return "import", Text(
            f"`{what}`. That module is not available here; remove the import. You can use the standard library, except for parts that need a screen or an operating system.",
            f"`{what}`. 여기서는 쓸 수 없는 모듈이니 import 줄을 지우세요. 화면이나 운영체제가 필요한 부분을 뺀 표준 라이브러리만 쓸 수 있습니다.",
        )
    if "OSError" in outcome.raised or "start new thread" in outcome.message:
        return "unavailable", Text(
            f"`{what}`. Threads, asyncio, processes, files and the network are not available here. Compute the result directly.",
            f"`{what}`. 여기서는 스레드, asyncio, 프로세스, 파일, 네트워크를 쓸 수 없습니다. 결과를 직접 계산하세요.",
        )
    return "exception", Text(f"Your code raised `{what}`.", f"코드에서 예외가 났습니다: `{what}`.")
