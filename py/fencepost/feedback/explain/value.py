"""Explains a result of the wrong shape or type, or one that only looks right."""

from __future__ import annotations

import re
from collections import OrderedDict
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from ...judge.display import brief, cut
from ...judge.rules import Difference
from ...judge.trial import Trial
from ...model.exercise import Exercise
from ...model.report import Finding
from ...model.solution import Solution
from ...model.values import MISSING, TOO_BIG, AnyOrder, Output, OwnObject, Raises
from ...text import Text
from ..calls import name_of_part
from .output import CALL_IT, difference_in_form, explain_output

_FUNCTIONS = ("function", "method", "builtin_function_or_method")
_RETURNED_A_FUNCTION = Text(
    "Your result is a function that was not called.", "결괏값이 호출하지 않은 함수입니다."
)


def explain_value(exercise: Exercise, solution: Solution, trial: Trial) -> Finding | None:
    found, expected, actual = trial.difference, trial.expected, trial.actual
    line = trial.probe.snippet.lines[trial.at]
    if found is None or type(expected) is Raises:
        return None
    if type(expected) is Output:
        return _returned_not_printed(trial) or explain_output(
            expected, actual, trial.probe.rules.output
        )
    if line.code.isidentifier():
        return _changed_argument(trial, line.code)
    if actual is None and line.calls:
        return _returned_none(solution, line.subject, printed=bool(trial.outcome.printed))
    if _type_name(actual) in _FUNCTIONS and _type_name(expected) not in _FUNCTIONS:
        return Finding("not-called", Text.join([_RETURNED_A_FUNCTION, CALL_IT]))
    if trial.probe.wanted[trial.at].checker:
        return None
    if exercise.returns and (finding := _wrong_shape(exercise.returns, trial, found)):
        return finding
    if type(found.expected) is OrderedDict and isinstance(found.actual, dict):
        message = Text("The keys are in the wrong order.", "키의 순서가 다릅니다.")
        return Finding("order", message)
    part = name_of_part(exercise, found.path)
    return (
        _wrong_key(exercise, trial, found)
        or _looks_alike(part, found)
        or _wrong_type(part, found, trial.probe.rules.tuple_is_list)
    )


def _wrong_shape(names: Sequence[str], trial: Trial, found: Difference) -> Finding | None:
    """For a result of several values, each with its name."""
    expected, actual, order = trial.expected, trial.actual, ", ".join(names)
    if not found.path:
        got = _type_of(actual)
        message = Text(
            f"Return {len(names)} values, `{order}`. You returned the wrong type or shape: {got.en}.",
            f"`{order}`, 이렇게 값 {len(names)}개를 반환하세요. 반환한 값의 자료형이나 모양이 다릅니다: {got.ko}.",
        )
        return Finding("shape", message)
    in_rows = {type(expected), type(actual)} <= {list, tuple}
    if in_rows and trial.probe.rules.same_items(expected, actual):
        message = Text(
            f"On this input, the values are right but their order is not. Return `{order}`.",
            f"이 입력에서는 값은 맞지만 순서가 다릅니다. `{order}` 순서로 반환하세요.",
        )
        return Finding("shape", message)
    return None


def _returned_not_printed(trial: Trial) -> Finding | None:
    result = trial.outcome.result
    if result is None or type(result) is Output or trial.outcome.printed:
        return None
    message = Text(
        f"Your function returned `{cut(repr(result), 60)}` and printed nothing. Here it has to `print`.",
        f"함수가 `{cut(repr(result), 60)}` 값을 반환만 하고 아무것도 출력하지 않았습니다. 여기서는 `print`로 출력해야 합니다.",
    )
    return Finding("returned-not-printed", message)


def _changed_argument(trial: Trial, name: str) -> Finding | None:
    """For a line that looks at a variable after it was passed to the learner's code."""
    setting = [line for line in trial.probe.snippet.lines[: trial.at] if line.binds == name]
    if not (setting and setting[-1].binds_literal):
        return None
    before = setting[-1].literals[0]
    if before == trial.expected:
        message = Text(
            f"Your code changed `{name}`, which belongs to its caller: it was `{brief(before)}` and is now `{brief(trial.actual)}`. Work on a copy.",
            f"호출한 쪽의 `{name}` 값을 바꿨습니다: `{brief(before)}` → `{brief(trial.actual)}`. 복사본을 만들어 쓰세요.",
        )
        return Finding("changed-argument", message)
    if before == trial.actual:
        message = Text(
            f"`{name}` is still `{brief(before)}`. Your code has to change it in place, to `{brief(trial.expected)}`.",
            f"`{name}` 값이 그대로 `{brief(before)}`입니다. 받은 값 자체를 바꿔야 하며, 올바른 값은 `{brief(trial.expected)}`입니다.",
        )
        return Finding("unchanged-argument", message)
    return None


def _returned_none(solution: Solution, function: str, *, printed: bool) -> Finding:
    from ..errors.origins import returned_no_result

    for file in solution.python_files:
        if found := returned_no_result(solution.text_of(file), function):
            return Finding("returned-none", *found, file=solution.name_of(file))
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


def _wrong_key(exercise: Exercise, trial: Trial, found: Difference) -> Finding | None:
    expected, actual = trial.expected, trial.actual
    for step in found.path[:-1]:
        pairs = trial.probe.rules.paired_parts(expected, actual) or ()
        expected, actual = next((wanted, got) for key, wanted, got in pairs if key == step)
    if not found.path or not isinstance(expected, dict):
        return None
    words = re.findall(r"\w+", exercise.sources["reference"])
    if not expected or not all(key in words for key in expected):
        return None  # the keys come from the input, so spelling is not the point
    part, key = name_of_part(exercise, found.path[:-1]), found.path[-1]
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
    if key in extra:
        message = Text(
            f"`{part}` has the key `{brief(extra[0])}`, which is not among `{keys}`.",
            f"`{part}`에 있으면 안 되는 키 `{brief(extra[0])}`이(가) 있습니다. 쓸 수 있는 키: `{keys}`.",
        )
        return Finding("extra-key", message)
    return None


def _looks_alike(part: str, found: Difference) -> Finding | None:
    wanted, got = found.expected, found.actual
    if type(wanted) is type(got) is str:
        if not (form := difference_in_form(wanted, got)):
            return None
        why = Text(f"They differ only in {form.en}.", f"{form.ko}만 다릅니다.")
    elif type(wanted) not in (type(got), AnyOrder) and (str(wanted) == str(got) or wanted == got):
        yours, right = type(got).__name__, type(wanted).__name__
        why = Text(
            f"Yours has the type `{yours}`; it should be `{right}`.",
            f"반환한 값의 자료형은 `{yours}`이고, 올바른 자료형은 `{right}`입니다.",
        )
    else:
        return None
    message = Text(
        f"{_named(part).en} is `{brief(got)}`, which looks like `{brief(wanted)}` but is not the same.",
        f"{_named(part).ko}이 비슷해 보이지만 다릅니다: `{brief(got)}` ≠ `{brief(wanted)}`.",
    )
    return Finding("looks-alike", Text.join([message, why]))


def _wrong_type(part: str, found: Difference, tuple_is_list: bool) -> Finding | None:
    kinds = {_type_name(found.expected), _type_name(found.actual)}
    either = (tuple_is_list or type(found.expected) is AnyOrder) and kinds == {"list", "tuple"}
    if len(kinds) == 1 or either or kinds == {"int", "float"} or MISSING in vars(found).values():
        return None
    if found.expected is None:  # which is a result, such as "not found", and no type
        return None
    wanted, got = _type_of(found.expected), _type_of(found.actual)
    message = Text(
        f"{_named(part).en} has the wrong type: it is {got.en}, and should be {wanted.en}.",
        f"{_named(part).ko}의 자료형이 다릅니다. 반환한 값: {got.ko}, 올바른 값: {wanted.ko}.",
    )
    return Finding("type", message)


def _named(part: str) -> Text:
    return Text("Your result", "결괏값") if part == "result" else Text(f"`{part}`", f"`{part}` 값")


def _type_name(value: Any) -> str:
    if type(value) is OwnObject:
        return value.kind
    return {"AnyOrder": "list", "OrderedDict": "dict"}.get(name := type(value).__name__, name)


def _type_of(value: Any) -> Text:
    if value is TOO_BIG:
        return Text("too large or too deeply nested", "너무 크거나 너무 깊이 중첩된 값")
    name = _type_name(value)
    if type(value) in (list, tuple):
        return Text(f"a `{name}` of {len(value)}", f"길이가 {len(value)}인 `{name}`")
    return Text.same(f"`{name}`")
