"""What a case's author wrote under its lines, checked against what the reference does."""

from __future__ import annotations

import ast
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..model.exercise import Case, Exercise
from ..model.observation import Outcome
from ..model.values import Output, Raises, as_json, decode, show
from ..runner.values import encode
from ..text import Text
from .display import cut
from .rules import Rules, fits
from .trial import Expected, Probe

_EXCEPTION = re.compile(r"^(?:\w+\.)*(\w+)(?:: ?(.*))?\Z", re.MULTILINE | re.DOTALL)


def expected_exceptions(case: Case) -> dict[int, Raises]:
    """By line, for cases written as text."""
    found = {}
    for number, text in enumerate(case.authors_results.get("output", ())):
        _, header, rest = (text or "").partition("Traceback (most recent call last):")
        if header and (last := _EXCEPTION.search(rest.rstrip())):
            found[number] = Raises((last[1],), last[2])
    return found


def disagreement(exercise: Exercise, case: Case, probe: Probe) -> Text | None:
    for key, value in case.authors_results.items():
        if key != "output":
            stated = Raises((value,)) if key == "raises" else value
            right = probe.expected
            if (
                exercise.has_program_form
                and type(stated) is str
                and type(right) not in (str, Raises)
            ):
                right = exercise.code.find("reference", "line")(right)
            if not _json_agrees(probe, stated, right):
                return _contradiction(repr(stated), show(right))
    exceptions = expected_exceptions(case)
    for number, text in enumerate(case.authors_results.get("output", ())):
        outcome = probe.observation[number]
        if number in exceptions:
            agrees = not probe.rules.difference(exceptions[number], outcome.result)
        else:
            agrees = text is None or _text_agrees(text, outcome, probe.wanted[number], probe.rules)
        if not agrees:
            return _contradiction(show(exceptions.get(number, Output(text))), transcript(outcome))
    return None


def transcript(outcome: Outcome) -> str:
    """As Python's prompt would show it."""
    return (outcome.printed + ("" if outcome.result is None else show(outcome.result))).rstrip()


def _json_agrees(probe: Probe, stated: Any, right: Any) -> bool:
    if type(stated) is Raises:
        return not probe.rules.difference(stated, probe.observation[0].result)
    wanted = probe.wanted[0]
    return not probe.rules.difference(as_json(right), stated) or wanted.accepts(stated, probe.rules)


def _text_agrees(text: str, outcome: Outcome, wanted: Expected, rules: Rules) -> bool:
    if outcome.raised:
        return False
    spellings = [transcript(outcome)]
    if type(outcome.result) is Output:  # with the prompts that it prints, too
        spellings.append(outcome.result.text)
    if any(fits(" ".join(text.split()), " ".join(each.split())) for each in spellings):
        return True
    with suppress(ValueError, SyntaxError, TypeError):
        value = decode(encode(ast.literal_eval(text.removeprefix(outcome.printed).strip())))
        if type(outcome.result) is Output and type(value) is str:
            value = Output(value, outcome.result.status)
        return wanted.accepts(value, replace(rules, inexact=True))
    return False


def _contradiction(stated: str, right: str) -> Text:
    stated, right = cut(stated, 400), cut(right or "None", 400)
    return Text(
        f"The case expects `{stated}`, but the reference gives `{right}`. Correct whichever is wrong.",
        f"케이스의 기대값은 `{stated}`인데 기준 풀이의 결과는 `{right}`입니다. 틀린 쪽을 고치세요.",
    )
