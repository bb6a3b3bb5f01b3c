"""Turns what the reference does into what is expected of a learner, by the exercise's rules."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from typing import Any

from ..model.exercise import EVERY, Case, Exercise
from ..model.observation import Observation, Outcome
from ..model.snippet import GIVEN_FILE, Snippet, Statement
from ..model.values import TOO_BIG, AnyOrder, Output, OwnObject, Raises, parts
from ..problems import InputError, Problem
from ..text import Text
from .authors_results import expected_exceptions
from .output import OutputRules
from .rules import Rules
from .trial import Expected

NOISE = 1e-12
"""Rounding leaves about this much, in relation to the numbers that went in, where 0 is right."""
_OF_TWO_OBJECTS = re.compile(r" [=!]= [A-Z]\w*\(")
"""As in `total == Money(12)`. It asks the solution's own `==`, which must also know when to say no."""


class Expectations:
    """Learnt from the example and hidden cases alone, so that the page and the command agree."""

    def __init__(self, exercise: Exercise, seen: Sequence[tuple[Case, Observation]]) -> None:
        self._exercise = exercise
        self._output_rules = OutputRules(
            exercise.ignore_case, exercise.ignore_spaces, exercise.tolerance
        )
        lines = [
            (line, outcome)
            for case, observation in seen
            for line, outcome in zip(case.snippet.lines, observation, strict=False)
        ]
        stated = [each for case, _ in seen for each in expected_exceptions(case).values()]
        self._exceptions = {*exercise.raises, *(each.types[0] for each in stated)}
        self._messages = {each.message for each in stated}
        self._printing = {line.subject for line, outcome in lines if outcome.printed}
        self._kinds = {(line.subject, _kind(line, outcome)) for line, outcome in lines}
        self._shown = {
            line.subject for line, outcome in lines if line.is_expression and not outcome.raised
        }
        """What the cases look at the result of. That of any other call is left open."""
        floats = [part for _, o in lines for part in parts(o.result) if type(part) is float]
        self._inexact = bool(floats or exercise.tolerance)
        self._scale = _usual_size(floats)

    def rules(self, snippet: Snippet) -> Rules:
        exercise, noise = self._exercise, 0.0
        if self._inexact:
            given = parts([line.literals for line in snippet.lines])
            sizes = [abs(part) for part in given if type(part) is float and part]
            noise = NOISE * min([self._scale, *sizes])
        return Rules(
            missing_is_zero=exercise.missing_is_zero,
            tuple_is_list=exercise.policy_for(snippet).tuple_is_list,
            inexact=self._inexact,
            tolerance=exercise.tolerance or noise,
            by_equality=exercise.numbers_by_equality and not exercise.tolerance,
            exact_exceptions=exercise.exact_exceptions,
            output=self._output_rules,
        )

    def wanted(
        self, snippet: Snippet, observation: Observation, stated: Mapping[int, Raises]
    ) -> tuple[Expected, ...]:
        """Raises InputError where the reference gives no result."""
        wanted = []
        for number, (line, outcome) in enumerate(zip(snippet.lines, observation, strict=False)):
            if outcome.runaway or outcome.result is TOO_BIG:
                raise self.fault(outcome)
            counts = line.subject in self._printing or outcome.printed
            compared = counts and self._exercise.policy_for(snippet).prints_count
            if compared and outcome.cut:
                raise self.fault(Outcome(TOO_BIG))
            printed = Output(outcome.printed) if compared else None
            if outcome.raised:
                raises = stated.get(number) or self._exception(snippet, outcome)
                wanted.append(Expected(raises, printed))
            else:
                origin = _origin(snippet, number)
                result = self._result(snippet.lines[origin], outcome.result)
                checker = (
                    self._checker(snippet, origin, observation, outcome.result)
                    if line.is_expression
                    else None
                )
                wanted.append(Expected(result, printed, checker))
        return tuple(wanted)

    def are_usual(self, snippet: Snippet, observation: Observation) -> bool:
        """Whether the cases show each kind of result too: an exception, None, a negative state.

        A reference that answers in a new way has most likely been taken outside its contract.
        """
        for line, outcome in zip(snippet.lines, observation, strict=True):
            if line.subject == GIVEN_FILE:
                continue
            if line.is_expression and not outcome.raised and line.subject not in self._shown:
                return False
            kind = _kind(line, outcome)
            open_anyway = kind == "value" or (kind == "negative" and len(snippet.lines) == 1)
            listed = set(outcome.raised) & set(self._exercise.raises)
            if not (open_anyway or listed or (line.subject, kind) in self._kinds):
                return False
        return True

    def is_meant(self, outcome: Outcome) -> bool:
        """For an exception. Which ones a teacher's kept tests expect is not known."""
        statement = self._statements.get((outcome.file, outcome.line or 0))
        if statement is ast.Assert:
            return "AssertionError" in self._exceptions
        is_listed = not self._exceptions.isdisjoint(outcome.raised)
        return is_listed or statement is ast.Raise or self._exercise.has_kept_tests

    def fault(self, outcome: Outcome, advice: Text | None = None) -> InputError:
        if outcome.runaway:
            what = Text(
                "This code does not finish within the limits. Look for an endless loop.",
                "이 코드가 제한 안에 끝나지 않습니다. 끝나지 않는 반복이 있는지 살펴보세요.",
            )
        elif outcome.raised:
            what = Text.same(f"{outcome.raised[0]}: {outcome.message}".removesuffix(": ") + ".")
            if "ModuleNotFoundError" in outcome.raised:
                advice = Text(
                    "The reference runs where learners' code runs, so it can import only the standard library and the exercise's own modules.",
                    "기준 풀이는 학습자의 코드와 같은 곳에서 실행되므로 표준 라이브러리와 연습문제의 모듈만 import할 수 있습니다.",
                )
        else:
            what = Text(
                "The result is too large or too deeply nested to compare.",
                "결과가 너무 크거나 너무 깊이 중첩되어 비교할 수 없습니다.",
            )
        file = self._exercise.solution("reference").name_of(outcome.file)
        place = f"{self._exercise.id}/" + (f"reference/{file}" if file else "reference.py")
        place += f":{outcome.line}" if outcome.line else ""
        return InputError(Problem(Text.same(place), Text.join([what, advice])))

    def _result(self, line: Statement, result: Any) -> Any:
        any_order = self._exercise.any_order
        if not (EVERY in any_order or line.subject in any_order):
            return result
        if type(result) is OwnObject and result.kind == "generator":
            return OwnObject(result.kind, AnyOrder(result.content), result.text)
        return AnyOrder(result) if type(result) in (list, tuple, set) else result

    def _exception(self, snippet: Snippet, outcome: Outcome) -> Raises:
        statement = self._statements.get((outcome.file, outcome.line or 0))
        if statement is ast.Assert and "AssertionError" not in self._exceptions:
            advice = Text(
                "The input breaks this `assert`, which says what a valid input is. Correct the input.",
                "입력이 이 `assert`의 조건에 어긋납니다. `assert`는 올바른 입력의 조건이니 입력을 고치세요.",
            )
            raise self.fault(outcome, advice)
        names = [name for name in outcome.raised if name in self._exceptions]
        is_meant = statement is ast.Raise and self._exercise.policy_for(snippet).raise_is_result
        if not (names or is_meant or self._exercise.stock):  # a stock holds only what is meant
            advice = Text(
                "Correct the input or the reference. If that exception is the right answer, list it under `raises` in exercise.toml.",
                "입력이나 기준 풀이를 고치세요. 이 예외가 올바른 답이라면 exercise.toml의 `raises`에 적으세요.",
            )
            raise self.fault(outcome, advice)
        counts = self._exercise.messages or outcome.message in self._messages
        return Raises(((*names, *outcome.raised)[0],), outcome.message if counts else None)

    @cached_property
    def _statements(self) -> dict[tuple[str, int], type]:
        """The reference's `raise` and `assert` statements, by file and line."""
        reference = self._exercise.solution("reference")
        return {
            (file, line): type(node)
            for file, text in (("", reference.text), *reference.modules)
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.Raise | ast.Assert)
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }

    def _checker(
        self, snippet: Snippet, number: int, observation: Observation, right: Any
    ) -> Callable[[Any], bool] | None:
        subject = snippet.lines[number].subject
        check = self._exercise.code.hook("checker", subject) if subject else None
        if check is None:
            return None
        places = next((p for at, name, p in snippet.calls() if (at, name) == (number, subject)), {})
        if any(_is_changed(snippet, observation, at, number) for at, _ in places.values()):
            raise InputError.of(
                f"checker.py gets the arguments of `{subject}` as they are written, but the case changes one first. Write its final value.",
                f"checker.py는 `{subject}`의 인자를 적힌 그대로 받는데, 케이스가 그 값을 먼저 바꿉니다. 바뀐 뒤의 값을 적으세요.",
            )
        positional = [snippet[place] for key, place in places.items() if isinstance(key, int)]
        named = {key: snippet[place] for key, place in places.items() if isinstance(key, str)}

        def verdict(result: Any) -> bool:
            result, expected = (v.text if type(v) is Output else v for v in (result, right))
            return bool(check(*deepcopy([result, expected, *positional]), **deepcopy(named)))

        def accepts(result: Any) -> bool:
            with suppress(InputError):  # it took the reference's result, so this one is malformed
                return verdict(result)
            return False

        if not verdict(right):
            raise InputError.of(
                "It refuses the reference's own result. Correct whichever is wrong.",
                "기준 풀이의 결과를 받아들이지 않습니다. 틀린 쪽을 고치세요.",
                place=f"{self._exercise.id}/checker.py",
            )
        return accepts


def _origin(snippet: Snippet, number: int) -> int:
    """The line whose result this one gives: itself, or `r = f(1)` for a bare `r` that is as it left it."""
    name = snippet.lines[number].pieces[0].strip()
    for at in reversed(range(number)):
        line = snippet.lines[at]
        if name in line.uses | line.defines and line.pieces[0].strip() != name:
            return at if line.binds == name and line.calls else number
    return number


def _is_changed(snippet: Snippet, observation: Observation, written: int, used: int) -> bool:
    """Whether a line between those two is like `items.append(4)` or `items[0] = 4`."""
    name = snippet.lines[written].binds
    return any(
        snippet.lines[at].code.startswith((f"{name}.", f"{name}["))
        and observation[at].result is None
        for at in range(written + 1, used)
    )


def _usual_size(floats: Sequence[float]) -> float:
    """Their median, or 1 if that is more."""
    sizes = sorted(abs(number) for number in floats if number and not math.isnan(number))
    return min(1, sizes[(len(sizes) - 1) // 2]) if sizes else 1


def _kind(line: Statement, outcome: Outcome) -> str:
    if not line.subject and type(outcome.result) is bool:  # a comparison that the author wrote
        return "value" if _OF_TWO_OBJECTS.search(line.key) else str(outcome.result)
    if outcome.raised or outcome.result is None:
        return outcome.raised[0] if outcome.raised else "None"
    if type(outcome.result) is Output and outcome.result.status:
        return f"exit status {outcome.result.status}"
    return "negative" if type(outcome.result) in (int, float) and outcome.result < 0 else "value"
