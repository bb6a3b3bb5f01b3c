"""Where a troublesome value may have come from: `None`, text from `input`, or a hidden function."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...text import Text
from .failure import CodeLine, Failure, names_set, parameters
from .rule import Facts

_EVERYDAY_FUNCTIONS = "print input len range int float str bool list dict set tuple sum min max abs round sorted reversed enumerate zip map filter type isinstance open any all ord chr pow divmod"
BUILT_IN_FUNCTIONS = _EVERYDAY_FUNCTIONS.split()
IN_PLACE = "sort|reverse|append|extend|insert|remove|clear|update|add|shuffle"
"""Methods that change their object, and return None."""
_ONLY_SHOWS = Text("`print` only shows a value.", "`print`는 값을 보여 줄 뿐입니다.")
_CALL_IT_ALONE = Text(
    "It changes the value in place, so call it on a line of its own.",
    "값 자체를 바꾸는 기능이니 따로 한 줄로 호출하세요.",
)
_USE_SORTED = Text(
    "For a new list, use `sorted(...)`.", "새 리스트가 필요하면 `sorted(...)`를 쓰세요."
)
_CONVERT_IT = Text(
    "If the text holds a number, turn it into one with `int(...)` or `float(...)`.",
    "문자열에 든 것이 숫자라면 `int(...)` 또는 `float(...)`로 바꾸세요.",
)
_WHOLE_COUNT = Text(
    "If you mean to repeat it, make the count whole: divide with `//` in place of `/`, or use `int(...)`.",
    "반복하려는 것이라면 횟수를 정수로 만드세요. `/` 대신 `//`로 나누거나 `int(...)`를 쓰면 됩니다.",
)


def origin_of_none(failure: Failure, _: Mapping[str, str]) -> Facts:
    suspects = [failure.line, *_lines_that_feed(failure)]
    origins = (
        find(failure, line) for find in (_uses_no_result, _calls_own_function) for line in suspects
    )
    usual = Text(
        "A function gives `None` when it ends without `return`. Check where the value comes from.",
        "함수가 `return` 없이 끝나면 `None`을 돌려줍니다. 이 값이 어디서 왔는지 확인하세요.",
    )
    return {"origin": next(filter(None, origins), usual)}


def returned_no_result(source: str, function: str) -> tuple[Text, int] | None:
    """For a function that returned None: its line such as `return items.sort()`, if it has one."""
    code = Failure("", source, None)
    header = code.find(rf"^def +{re.escape(function)}\(")
    for line in code.body(header) if header else ():
        if line.text.startswith("return ") and (message := _uses_no_result(code, line)):
            return message, line.number
    return None


def origin_of_text(failure: Failure, _: Mapping[str, str]) -> Facts:
    """For text that was used as a number."""
    return {"origin": _typed(failure) or _CONVERT_IT}


def origin_of_repeat(failure: Failure, caught: Mapping[str, str]) -> Facts:
    """For text or a list times what is no whole number. Either side may be the wrong one."""
    count = _WHOLE_COUNT if caught["type"] == "float" else None
    typed = _typed(failure)
    return {"origin": Text.join([typed, count] if typed else [count, _CONVERT_IT])}


def _typed(failure: Failure) -> Text | None:
    for line in [failure.line, *_lines_that_feed(failure)]:
        if re.match(r"\w+ *= *input\([^()]*\)$", line.text):
            return Text(
                f"`input` on line {line.number} always gives text, even when digits are typed. For a number, write `int(input(...))` or `float(input(...))`.",
                f"{line.number}번째 줄의 `input`은 숫자를 입력해도 항상 문자열을 돌려줍니다. 수가 필요하면 `int(input(...))` 또는 `float(input(...))`처럼 쓰세요.",
            )
    return None


def hidden_function(failure: Failure, _: Mapping[str, str]) -> Facts | None:
    """One that the failing line calls, and whose name a variable in reach has too."""
    headers = failure.functions
    for name in re.findall(r"(?<![\w.])(\w+)\(", failure.line.text):
        setting = [
            line for line in failure.setting(name) if failure.owner(line) in (None, *headers)
        ]
        variables = [line for line in setting if not re.match("(def|class|from) ", line.text)]
        variables += [line for line in headers if name in parameters(line)]
        is_function = name in BUILT_IN_FUNCTIONS or failure.find(rf"^def +{name}\(")
        if variables and is_function:
            return {"name": name, "number": str(variables[0].number)}
    return None


def _lines_that_feed(failure: Failure) -> list[CodeLine]:
    """Those that set a variable which the failing line uses, in its own function or outside all."""
    used = dict.fromkeys(re.findall(r"(?<![\w.])\w+", failure.line.text))
    owner = failure.owner(failure.line)
    lines = []
    for name in used:
        setting = [line for line in failure.setting(name) if "=" in line.text]
        own = [line for line in setting if failure.owner(line) == owner]
        if not own and owner and name not in parameters(owner):
            own = [line for line in setting if not failure.owner(line)]
        earlier = [line for line in own if line.number < failure.line.number]
        lines += earlier[-1:] + own[len(earlier) :]
    return lines


def _uses_no_result(failure: Failure, line: CodeLine) -> Text | None:
    call = rf"(?:(?<!operator)\.({IN_PLACE})|(?<![\w.])(print))\("
    as_value = re.search(rf"(?:[=(]|\bin |^return )(?:[\w .\"\[\]]|\(\))*?{call}", line.text)
    found = as_value or re.search(rf"{call}[^()]*\) *[-+*%.\[]", line.text)
    name = found and (found[1] or found[2])
    if not name or failure.find(rf"^def +{name}\("):
        return None
    uses = Text(
        f"Line {line.number} uses the result of `{name}()`, which is always `None`.",
        f"{line.number}번째 줄에서 `{name}()`의 결과를 쓰는데, 그 결과는 항상 `None`입니다.",
    )
    if name == "print":
        return Text.join([uses, _ONLY_SHOWS])
    return Text.join([uses, _CALL_IT_ALONE, _USE_SORTED if name == "sort" else None])


def _calls_own_function(failure: Failure, line: CodeLine) -> Text | None:
    for name in re.findall(r"(?<=.)\b(\w+)\(", line.text):
        header = failure.find(rf"^def +{name}\(")
        if header is None or name in names_set(line):
            continue
        body = [header, *failure.body(header)]
        if any(re.search(r"\breturn\b.|\byield\b", each.text) for each in body):
            return Text(
                f"If it comes from `{name}`, make sure that every path through that function ends in `return` with a result.",
                f"`{name}` 함수에서 온 값이라면, 그 함수가 어느 경로로 가도 `return`으로 결과를 돌려주는지 확인하세요.",
            )
        return Text(
            f"`{name}` has no `return` with a result, so a call of it gives `None`. Add one: `print` only shows a value.",
            f"`{name}` 함수에는 결과를 돌려주는 `return`이 없어서 호출하면 `None`이 나옵니다. `return`을 넣으세요. `print`는 값을 보여 줄 뿐입니다.",
        )
    return None
