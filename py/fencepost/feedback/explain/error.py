"""Explains runaways and exceptions, at the learner's own line."""

from __future__ import annotations

import re
from itertools import groupby

from ...blocks import at_line
from ...judge.display import cut
from ...model.observation import Outcome
from ...model.report import Finding
from ...model.solution import Solution, Source
from ...text import Text

RUNAWAYS = {
    "time": Text(
        "Your code ran too long and was stopped. It may be stuck in a loop, waiting, or only too slow.",
        "코드가 너무 오래 실행되어 중단했습니다. 반복문에서 빠져나오지 못하거나, 기다리고 있거나, 너무 느린 것일 수 있습니다.",
    ),
    "endless": Text(
        "Your code ran too long, as this loop never ends: it comes round with nothing changed that could end it.",
        "이 반복문이 끝나지 않아 코드가 너무 오래 실행되었습니다. 한 바퀴를 돌아도 반복을 끝낼 수 있는 값이 하나도 바뀌지 않습니다.",
    ),
    "unable": Text(
        "This browser could not run your code, as its calls go deeper than the browser allows. That does not mean that the code is wrong.",
        "호출이 브라우저가 허용하는 것보다 깊어서 이 브라우저에서는 코드를 실행하지 못했습니다. 코드가 틀렸다는 뜻은 아닙니다.",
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


def explain_error(source: Source, outcome: Outcome) -> Finding:
    """For an outcome that raised or ran away: the cause in plain words, and Python's own text."""
    solution = Solution.of(source)
    if outcome.runaway:
        why = "time" if outcome.runaway == "steps" else outcome.runaway
        return finding_at(solution, outcome, "time" if why == "endless" else why, RUNAWAYS[why])
    if outcome.failed_test:
        why = cut(" ".join(outcome.failed_test[1].split()), 400).replace("`", "'")
        return Finding("test", Text(f"The test says: {why}", f"테스트의 메시지: {why}"))
    from ..errors import in_plain_words  # large, and most runs raise nothing

    if known := in_plain_words(solution, outcome):
        return finding_at(solution, outcome, *known)
    what = cut(exception_text(outcome), 200)
    bare = Text(f"Your code raised `{what}`.", f"코드에서 예외가 났습니다: `{what}`.")
    return finding_at(solution, outcome, "exception", bare)


def finding_at(solution: Solution, outcome: Outcome, kind: str, message: Text) -> Finding:
    lines = []
    for (number, function, file), _ in groupby(outcome.frames):
        where = [solution.name_of(file), f"line {number}", function and f"in {function}"]
        code = source_line(solution.text_of(file), number).strip()
        lines += [", ".join(filter(None, where)), f"    {cut(code, 200)}"]
    if outcome.raised:
        lines.append(exception_text(outcome))
    path = solution.name_of(outcome.file) if outcome.line else ""
    if outcome.line:
        message = at_line(message, outcome.line, path)
    return Finding(kind, message, outcome.line, "\n".join(lines), path)


def exception_text(outcome: Outcome) -> str:
    return f"{outcome.raised[0]}: {outcome.message}" if outcome.message else outcome.raised[0]
