"""Explains printed text that is wrong only in its form, or that shows a slip by itself."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import combinations

from ...judge.display import cut
from ...judge.output import OutputRules
from ...judge.trial import Trial
from ...model.report import Finding
from ...model.values import Output
from ...text import Text

CALL_IT = Text(
    "To get its result, put `()` after its name.", "함수의 결과를 쓰려면 이름 뒤에 `()`를 붙이세요."
)
_NUMBER = re.compile(r"-?\.?\d+(?:[.,]\d+)*")
_ARITHMETIC = "-*/%#"
"""Unicode counts these as punctuation, but a learner reads them as signs or draws with them."""


def _without_punctuation(text: str) -> str:
    return "".join(c for c in text if c in _ARITHMETIC or unicodedata.category(c)[0] != "P")


_Form = tuple[Text, Callable[[str], str]]
_FORMS: tuple[_Form, ...] = (
    (Text("spaces", "공백"), lambda text: re.sub(r"[^\S\n]", "", text)),
    (Text("capitals", "대소문자"), str.lower),
    (Text("punctuation", "문장 부호"), _without_punctuation),
    (Text("empty lines", "빈 줄"), lambda text: re.sub(r"(?m)^\n", "", text)),
    (Text("line breaks", "줄 바꿈"), lambda text: re.sub(r" ?\n", " ", text)),
)
"""Each with a function that takes it out of a text."""
_SLIPS = {
    r"<(function|built-in function|built-in method|bound method) ": Text.join(
        [Text("Your output shows a function that was not called.", "호출하지 않은 함수가 출력되었습니다."), CALL_IT]
    ),
    r"<[\w.]+ object at 0x": Text(
        "Your output shows an object, and not what is in it. Print its attributes or its items, or give your class a `__str__` method.",
        "객체의 내용이 아니라 객체 자체가 출력되었습니다. 속성이나 항목을 출력하거나, 클래스에 `__str__` 메서드를 만드세요.",
    ),
    r"\bNone\b": Text(
        "Your output has a `None` that should not be there. That is the result of a function with no `return`, and of methods such as `sort()`: do you print such a result?",
        "출력에 있으면 안 되는 `None`이 있습니다. `return`이 없는 함수나 `sort()` 같은 메서드의 결과가 `None`인데, 그런 결과를 출력하지 않았나요?",
    ),
    r"\{[^\W\d]\w*(:[.,\w<>^]*)?\}": Text(
        'Your output has a name in braces. To put a value there, the text needs an `f` before its quote, as in `f"{name}"`.',
        '중괄호와 이름이 그대로 출력되었습니다. 그 자리에 값을 넣으려면 `f"{name}"`처럼 따옴표 앞에 `f`를 붙이세요.',
    ),
}  # fmt: skip
"""By a pattern that the learner's output has, and the right output has not."""


def explain_output(expected: Output, actual: object, rules: OutputRules) -> Finding | None:
    if type(actual) is not Output:
        return None
    wanted, got = "\n".join(expected.lines), "\n".join(actual.lines)
    counted = ("\n".join(map(rules.plain, output.lines)) for output in (expected, actual))
    if rules.first_wrong_line(expected, actual) and (form := difference_in_form(*counted)):
        message = Text(
            f"On this input, your output differs from the right one only in {form.en}. Compare the marked places.",
            f"이 입력에서는 출력이 정답과 {form.ko}만 다릅니다. 표시된 곳을 비교해 보세요.",
        )
        return Finding("output-form", message)
    for pattern, message in _SLIPS.items():
        if re.search(pattern, got) and not re.search(pattern, wanted):
            return Finding("output-slip", message)
    return None


def printed_not_written(trial: Trial) -> Finding | None:
    """For a file that got nothing, while its first line went to the screen."""
    if trial.actual.lines or not trial.expected.lines:
        return None
    first, right = trial.expected.lines[0], trial.probe.observation[-1]
    if not first or first not in Output(trial.outcome.printed).lines or first in right.printed:
        return None
    line, name = cut(first, 120), cut(trial.file, 120)
    message = Text(
        f"Your code printed `{line}` on the screen, but it belongs in `{name}`. To write to an open file `f`, use `print(..., file=f)` or `f.write(...)`.",
        f"`{name}` 파일에 써야 할 줄을 화면에 출력했습니다: `{line}`. 열어 둔 파일 `f`에 쓰려면 `print(..., file=f)` 또는 `f.write(...)`를 쓰세요.",
    )
    return Finding("printed-not-written", message)


def difference_in_form(wanted: str, got: str) -> Text | None:
    """The fewest kinds of form in which alone two texts differ, such as "spaces and capitals"."""
    if wanted == got or not (wanted.strip() and got.strip()):
        return None
    if _NUMBER.findall(wanted) != _NUMBER.findall(got):  # 1.5 is not 15 with a stray full stop
        return None
    choices = (forms for size in range(1, len(_FORMS) + 1) for forms in combinations(_FORMS, size))
    if not _alike(wanted, got, _FORMS):
        return None
    *names, last = (name for name, _ in next(c for c in choices if _alike(wanted, got, c)))
    listed = Text.join(names, ", ")
    return Text(f"{listed.en} and {last.en}", f"{listed.ko}, {last.ko}") if names else last


def _alike(wanted: str, got: str, forms: Sequence[_Form]) -> bool:
    for _, remove in reversed(forms):  # spaces go last, as a line break becomes one
        wanted, got = remove(wanted), remove(got)
    return wanted == got
