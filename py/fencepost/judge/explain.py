"""Explains a call that failed in a puzzling way. A plainly wrong value needs no explanation."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from ..model.report import Finding
from ..text import Text
from .explain_errors import explain_error, finding_at
from .explain_values import explain_value
from .session import Session
from .trial import Trial


def explain(session: Session, trial: Trial) -> Finding | None:
    if trial.difference is None:
        return None
    if not (trial.outcome.raised or trial.outcome.runaway):
        return None if session.as_program else explain_value(session.oracle, trial)
    if known := _explain_exception(session, trial):
        return finding_at(session.source, trial.outcome, *known)
    return explain_error(session.source, trial.outcome)


def _explain_exception(session: Session, trial: Trial) -> tuple[str, Text] | None:
    """Those that only make sense beside the contract."""
    exercise, outcome = session.oracle.exercise, trial.outcome
    if "KeyError" in outcome.raised and (text := _misspelt_key(trial)):
        return "misspelt-key", text
    if "TypeError" in outcome.raised and not outcome.frames and "argument" in outcome.message:
        signature = f"def {exercise.function}({', '.join(exercise.parameters)}):"
        return "signature", Text(
            f"Your function could not be called with these arguments. Start it with `{signature}`",
            f"이 인자로는 함수를 호출할 수 없습니다. 첫 줄을 이렇게 쓰세요: `{signature}`",
        )
    if "SystemExit" in outcome.raised and not session.as_program:
        return "exit", Text(
            "Your code called `exit`, which ends the whole program. Use `return` to hand back the result.",
            "`exit`는 프로그램 전체를 끝냅니다. 결과는 `return`으로 돌려주세요.",
        )
    if trial.refused_in_another_way:
        wanted, got = trial.expected.types[0], outcome.raised[0]
        return "exception-type", Text(
            f"This input must be refused with `{wanted}`, but your code ran into `{got}` first. Check the value before you use it.",
            f"이 입력은 `{wanted}` 예외로 거부해야 하는데 그 전에 `{got}` 예외가 났습니다. 값을 쓰기 전에 먼저 검사하세요.",
        )
    if set(outcome.raised) & set(exercise.raises):
        return "refused", Text(
            f"Your code raised `{outcome.raised[0]}` on an input that is valid.",
            f"올바른 입력인데 `{outcome.raised[0]}` 예외를 냈습니다.",
        )
    return None


def _misspelt_key(trial: Trial) -> Text | None:
    key = trial.outcome.message.strip("'\"")
    known = sorted(set(_keys([*trial.probe.args.values(), trial.probe.expected])))
    if key in known:
        return Text(
            f"The key `{key}` is spelt right here, but the dictionary does not have it. Check its spelling where you made the dictionary, and that you look in the right one.",
            f"여기 쓴 키 `{key}`의 철자는 맞지만 딕셔너리에 그 키가 없습니다. 딕셔너리를 만든 곳의 철자와, 맞는 딕셔너리에서 찾고 있는지 확인하세요.",
        )
    if f'"{key}"' in trial.probe.text:
        return None  # a value from the input, so not a spelling
    if close := get_close_matches(key.lower(), known, n=1, cutoff=0.5):
        return Text(
            f"There is no key `{key}`. Did you mean `{close[0]}`?",
            f"`{key}` 키는 없습니다. `{close[0]}` 키를 잘못 쓴 것은 아닌가요?",
        )
    if known and key.isidentifier():
        return Text(
            f"There is no key `{key}`. The keys of this exercise are: {', '.join(known)}.",
            f"`{key}` 키는 없습니다. 이 문제에 나오는 키: {', '.join(known)}.",
        )
    return None


def _keys(value: Any) -> Iterator[str]:
    if type(value) is dict:
        yield from (key for key in value if type(key) is str)
        value = list(value.values())
    if type(value) in (list, tuple):
        for item in value:
            yield from _keys(item)
