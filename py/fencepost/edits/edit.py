"""One change to a source text, and the kinds that a change can be of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..text import Text


class Kind(NamedTuple):
    name: Text
    hint: Text
    """For a learner: what to look at, but not what to write."""


class Edit(NamedTuple):
    cost: float
    """How unlikely the change is to be the one that is needed. One more is about half as likely."""
    start: int
    end: int
    text: str
    kind: Kind
    line: int
    """The line that must run for the change to matter."""
    size: int = 0
    """How many lines it adds, removes or moves; 0 for a change inside `line`."""

    def apply(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]


def without(edits: Sequence[Edit], index: int) -> tuple[Edit, ...] | None:
    """Of edits made one after another, all but one. None if a later one touches what it wrote."""
    dropped = edits[index]
    start, shift = dropped.start, len(dropped.text) - (dropped.end - dropped.start)
    later = []
    for edit in edits[index + 1 :]:
        if edit.end <= start:
            later.append(edit)
            start += len(edit.text) - (edit.end - edit.start)
        elif edit.start >= start + len(dropped.text):
            later.append(edit._replace(start=edit.start - shift, end=edit.end - shift))
        else:
            return None
    return (*edits[:index], *later)


def _kind(name: str, name_ko: str, hint: str, hint_ko: str) -> Kind:
    return Kind(Text(name, name_ko), Text(hint, hint_ko))


COMPARISON = _kind(
    "comparison", "비교", "A comparison needs to change.", "비교 하나를 바꿔야 합니다."
)
ARITHMETIC = _kind(
    "arithmetic", "산술", "A calculation needs to change.", "계산식을 바꿔야 합니다."
)
CONDITION = _kind("condition", "조건", "A condition needs to change.", "조건을 바꿔야 합니다.")
CONSTANT = _kind(
    "constant",
    "상수",
    "A value written in the code needs to change.",
    "코드에 직접 적은 값을 바꿔야 합니다.",
)
CALL = _kind(
    "call",
    "호출",
    "A call, or what is passed to it, needs to change.",
    "함수 호출이나 그 인자를 바꿔야 합니다.",
)
REMOVAL = _kind(
    "dropped statement", "빠진 문장", "A statement needs to go.", "없애야 할 문장이 있습니다."
)
FLOW = _kind(
    "control flow",
    "제어 흐름",
    "What runs next needs to change: look at where the code stops, repeats or goes on.",
    "실행 흐름을 바꿔야 합니다. 어디서 멈추고, 반복하고, 넘어가는지 살펴보세요.",
)
NAME = _kind(
    "name",
    "이름",
    "A name is not the one that you need.",
    "필요한 것과 다른 이름을 쓴 곳이 있습니다.",
)
TYPE = _kind(
    "type", "자료형", "A value needs to be of another type.", "값의 자료형을 바꿔야 합니다."
)
ITEMS = _kind(
    "items",
    "항목",
    "Look at which items are taken, and in what order.",
    "어떤 항목을 어떤 순서로 가져오는지 살펴보세요.",
)
VALUE = _kind(
    "value",
    "값",
    "An expression needs to give another value.",
    "식이 다른 값을 내도록 바꿔야 합니다.",
)
RESULT = _kind("result", "반환값", "Look at what is returned.", "무엇을 반환하는지 살펴보세요.")
ASSIGNMENT = _kind(
    "assignment",
    "대입",
    "Look at what is stored, and where.",
    "무엇을 어디에 저장하는지 살펴보세요.",
)
POSITION = _kind(
    "position",
    "위치",
    "A statement is in the wrong place: look at its order and indentation.",
    "문장의 위치가 맞지 않습니다. 순서와 들여쓰기를 살펴보세요.",
)
SPECIAL_CASE = _kind(
    "special case",
    "특별한 경우",
    "One kind of input needs handling of its own.",
    "따로 처리해야 하는 입력이 있습니다.",
)
ADDITION = _kind("added statement", "더한 문장", "A step is missing.", "빠진 단계가 있습니다.")
REWRITE = _kind(
    "rewritten",
    "다시 쓰기",
    "This part needs to be written in another way.",
    "이 부분은 다른 방법으로 작성해야 합니다.",
)
UNWRITTEN = _kind(
    "unwritten",
    "미작성",
    "A function is still to be written.",
    "아직 작성하지 않은 함수가 있습니다.",
)
