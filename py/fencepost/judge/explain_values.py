"""Explains a result of the wrong shape or type, or one that only looks right."""

from __future__ import annotations

from difflib import get_close_matches
from typing import Any

from ..model.report import Finding
from ..text import Text
from .answers import MISSING, TOO_BIG, Difference, Opaque, Raises
from .display import brief, name_of_part
from .oracle import Oracle
from .trial import Trial


def explain_value(oracle: Oracle, trial: Trial) -> Finding | None:
    found, actual = trial.difference, trial.outcome.answer
    if found is None or type(trial.expected) is Raises:
        return None
    if actual is None:
        return _returned_none(printed=bool(trial.outcome.printed))
    names = oracle.exercise.returns
    if names and _is_reordered(oracle, trial.expected, actual):
        order = ", ".join(names)
        message = Text(
            f"The values are right but their order is not. Return `{order}`.",
            f"값은 맞지만 순서가 다릅니다. `{order}` 순서로 반환하세요.",
        )
        return Finding("shape", message)
    if names and not found.path:
        order, got = ", ".join(names), _type_of(actual)
        message = Text(
            f"Return {len(names)} values, `{order}`. You returned the wrong type or shape: {got.en}.",
            f"`{order}`, 이렇게 값 {len(names)}개를 반환하세요. 반환한 값의 자료형이나 모양이 다릅니다: {got.ko}.",
        )
        return Finding("shape", message)
    part = name_of_part(oracle.exercise, found.path)
    return _wrong_key(oracle, trial, found) or _looks_alike(part, found) or _wrong_type(part, found)


def _returned_none(*, printed: bool) -> Finding:
    if printed:
        message = Text(
            "Your function printed, but returned `None`. `print` only shows a value; use `return` to hand it back.",
            "함수가 출력만 하고 `None`을 반환했습니다. `print`는 값을 보여 줄 뿐이니 `return`으로 돌려주세요.",
        )
        return Finding("printed-not-returned", message)
    message = Text(
        "Your function returned `None`. Make sure that every path through it ends in `return` with a result.",
        "함수가 `None`을 반환했습니다. 어느 경로로 가도 `return`으로 결과를 돌려주는지 확인하세요.",
    )
    return Finding("returned-none", message)


def _is_reordered(oracle: Oracle, expected: Any, actual: Any) -> bool:
    if not {type(expected), type(actual)} <= {list, tuple} or len(expected) != len(actual):
        return False
    rest = list(actual)
    for wanted in expected:
        index = next((i for i, got in enumerate(rest) if not oracle.difference(wanted, got)), None)
        if index is None:
            return False
        del rest[index]
    return True


def _wrong_key(oracle: Oracle, trial: Trial, found: Difference) -> Finding | None:
    expected, actual = trial.expected, trial.outcome.answer
    for step in found.path[:-1]:
        expected, actual = (
            expected.get(step) if type(expected) is dict else expected[step],
            actual[step],
        )
    if not found.path or type(expected) is not dict:
        return None
    part, key = name_of_part(oracle.exercise, found.path[:-1]), found.path[-1]
    extra = [other for other in actual if other not in expected]
    absent = [other for other in expected if other not in actual and type(other) is str]
    for other in extra:
        if close := get_close_matches(str(other).lower(), absent, n=1):
            message = Text(
                f"`{part}` has the key `{brief(other)}`. Did you mean `{close[0]!r}`?",
                f"`{part}`에 `{brief(other)}` 키가 있습니다. `{close[0]!r}` 키를 잘못 쓴 것은 아닌가요?",
            )
            return Finding("misspelt-key", message)
    keys = brief(list(expected))
    if found.actual is MISSING:
        message = Text(
            f"`{part}` lacks the key `{brief(key)}`. It should have `{keys}`.",
            f"`{part}`에 `{brief(key)}` 키가 없습니다. 있어야 하는 키: `{keys}`.",
        )
        return Finding("missing-key", message)
    if key in extra or (extra and key in absent):
        message = Text(
            f"`{part}` has the key `{brief(extra[0])}`, which is not among `{keys}`.",
            f"`{part}`에 있으면 안 되는 키 `{brief(extra[0])}`이(가) 있습니다. 쓸 수 있는 키: `{keys}`.",
        )
        return Finding("extra-key", message)
    return None


def _looks_alike(part: str, found: Difference) -> Finding | None:
    wanted, got = found.expected, found.actual
    if type(wanted) is type(got) is str:
        if wanted.strip().casefold() != got.strip().casefold():
            return None
        why = Text("Mind letter case and spaces.", "대소문자와 공백을 확인하세요.")
    elif type(wanted) is not type(got) and (str(wanted) == str(got) or wanted == got):
        yours, right = type(got).__name__, type(wanted).__name__
        why = Text(
            f"Yours has the type `{yours}`; it should be `{right}`.",
            f"반환한 값의 자료형은 `{yours}`이고, 올바른 자료형은 `{right}`입니다.",
        )
    else:
        return None
    message = Text(
        f"`{part}` is `{brief(got)}`, which looks like `{brief(wanted)}` but is not the same.",
        f"`{part}` 값이 비슷해 보이지만 다릅니다: `{brief(got)}` ≠ `{brief(wanted)}`.",
    )
    return Finding("looks-alike", Text.join([message, why]))


def _wrong_type(part: str, found: Difference) -> Finding | None:
    kinds = {type(found.expected), type(found.actual)}
    if len(kinds) == 1 or kinds in ({list, tuple}, {int, float}):
        return None
    wanted, got = _type_of(found.expected), _type_of(found.actual)
    message = Text(
        f"`{part}` has the wrong type: it is {got.en}, and should be {wanted.en}.",
        f"`{part}`의 자료형이 다릅니다. 반환한 값: {got.ko}, 올바른 값: {wanted.ko}.",
    )
    return Finding("type", message)


def _type_of(value: Any) -> Text:
    if value is TOO_BIG:
        return Text("too large or too deeply nested", "너무 크거나 너무 깊이 중첩된 값")
    name = value.description if type(value) is Opaque else type(value).__name__
    if type(value) in (list, tuple):
        return Text(f"a `{name}` of {len(value)}", f"길이가 {len(value)}인 `{name}`")
    return Text.same(f"`{name}`")
