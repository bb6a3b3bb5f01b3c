"""Explains runaways, exceptions and files that do not load, at the learner's own line."""

from __future__ import annotations

import re
from difflib import get_close_matches
from itertools import groupby

from ..model.exercise import Exercise
from ..model.report import Finding
from ..text import Text
from .display import cut
from .outcome import Outcome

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
    "crash": Text.join([Text("Python itself stopped.", "파이썬 실행기가 멈췄습니다."), _RECURSION]),
}
_PLAIN_FORMS = {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "−": "-", "×": "*"}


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
        return finding_at(source, outcome, outcome.runaway, RUNAWAYS[outcome.runaway])
    return finding_at(source, outcome, *_exception_message(source, outcome))


def explain_load(exercise: Exercise, source: str, outcome: Outcome) -> list[Finding]:
    """Why there is nothing to grade."""
    findings = []
    if outcome.runaway or outcome.raised:
        findings.append(explain_error(source, outcome))
    if outcome.names or not findings:
        findings.append(_missing_function(exercise, outcome.names))
    return findings


def _missing_function(exercise: Exercise, names: tuple[str, ...]) -> Finding:
    wanted = exercise.function
    by_lower = {name.lower(): name for name in names}
    if close := get_close_matches(wanted.lower(), by_lower, n=1):
        message = Text(
            f"Found `{by_lower[close[0]]}`, but expected `{wanted}`. Rename it: the name must match letter for letter.",
            f"`{by_lower[close[0]]}` 함수는 있지만 필요한 것은 `{wanted}` 함수입니다. 대소문자까지 똑같이 이름을 고치세요.",
        )
        return Finding("misnamed", message)
    signature = f"def {wanted}({', '.join(exercise.parameters)}):"
    message = Text(
        f"There is no function `{wanted}`. Define it at the left margin: `{signature}`",
        f"`{wanted}` 함수가 없습니다. 들여쓰기 없이 이렇게 정의하세요: `{signature}`",
    )
    listed = ", ".join(f"`{name}`" for name in names)
    found = Text(f"Found: {listed}.", f"찾은 이름: {listed}.") if names else None
    return Finding("no-function", Text.join([message, found]))


def _exception(outcome: Outcome) -> str:
    return f"{outcome.raised[0]}: {outcome.message}" if outcome.message else outcome.raised[0]


def _exception_message(source: str, outcome: Outcome) -> tuple[str, Text]:
    what = cut(_exception(outcome), 200)
    if "SyntaxError" in outcome.raised:
        return "syntax", _syntax_message(source, outcome)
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


def _syntax_message(source: str, outcome: Outcome) -> Text:
    if stray := re.search(r"invalid .*character.*U\+([0-9A-F]{4,5})\b", outcome.message):
        character = chr(int(stray[1], 16))
        name = f"`{character}` (U+{stray[1]})" if character.isprintable() else f"U+{stray[1]}"
        plain = _plain_form(character)
        fix = (
            Text(f"Type `{plain}` instead.", f"대신 이 문자를 입력하세요: `{plain}`")
            if plain
            else Text("Delete it, or type a plain space.", "지우거나 보통 공백으로 바꾸세요.")
        )
        what = Text(
            f"Python does not accept the character {name} here; it often comes with copied text.",
            f"여기에는 {name} 문자를 쓸 수 없습니다. 복사한 글에 흔히 섞여 옵니다.",
        )
        return Text.join([what, fix])
    if "IndentationError" in outcome.raised and not re.search(r"^[ \t]+\S", source, re.MULTILINE):
        return Text(
            "The indentation is missing, as happens after copying from a web page. Indent the lines under each `def`, `for` and `if` by four spaces.",
            "들여쓰기가 없습니다. 웹 페이지에서 복사하면 흔히 이렇게 됩니다. `def`, `for`, `if` 아래의 줄을 네 칸씩 들여 쓰세요.",
        )
    if "IndentationError" in outcome.raised:
        return Text(
            f"The indentation is wrong: `{outcome.message}`. Use four spaces for each level.",
            f"들여쓰기가 맞지 않습니다: `{outcome.message}`. 한 단계에 공백 네 칸을 쓰세요.",
        )
    return Text(
        f"Python cannot read this: `{outcome.message}`.",
        f"문법에 맞지 않습니다: `{outcome.message}`.",
    )


def _plain_form(character: str) -> str | None:
    if "\uff01" <= character <= "\uff5e":  # full-width ASCII, from a Korean keyboard mode
        return chr(ord(character) - 0xFEE0)
    return _PLAIN_FORMS.get(character)
