"""The kinds that a change can be of. A kind's hint says what to look at, but not what to write."""

from __future__ import annotations

from ..text import Text

Kind = Text

ADDITION = Text("A step is missing.", "빠진 단계가 있습니다.")
ARITHMETIC = Text("A calculation needs to change.", "계산식을 바꿔야 합니다.")
ASSIGNMENT = Text("Look at what is stored, and where.", "무엇을 어디에 저장하는지 살펴보세요.")
CALL = Text(
    "A call, or what is passed to it, needs to change.", "함수 호출이나 그 인자를 바꿔야 합니다."
)
COMPARISON = Text("A comparison needs to change.", "비교 하나를 바꿔야 합니다.")
CONDITION = Text("A condition needs to change.", "조건을 바꿔야 합니다.")
CONSTANT = Text(
    "A value written in the code needs to change.", "코드에 직접 적은 값을 바꿔야 합니다."
)
FLOW = Text(
    "What runs next needs to change: look at where the code stops, repeats or goes on.",
    "실행 흐름을 바꿔야 합니다. 어디서 멈추고, 반복하고, 넘어가는지 살펴보세요.",
)
GUARD = Text("A condition is missing.", "빠진 조건이 있습니다.")
ITEMS = Text(
    "Look at which items are taken, and in what order.",
    "어떤 항목을 어떤 순서로 가져오는지 살펴보세요.",
)
NAME = Text("A name is not the one that you need.", "필요한 것과 다른 이름을 쓴 곳이 있습니다.")
PARAMETERS = Text("The function's parameters need to change.", "함수의 매개변수를 바꿔야 합니다.")
POSITION = Text(
    "A statement is in the wrong place: look at its order and indentation.",
    "문장의 위치가 맞지 않습니다. 순서와 들여쓰기를 살펴보세요.",
)
REMOVAL = Text("A statement needs to go.", "없애야 할 문장이 있습니다.")
RESULT = Text("Look at what is returned.", "무엇을 반환하는지 살펴보세요.")
SHARING = Text(
    "A value is shared where a separate one is needed.",
    "따로 있어야 할 값을 함께 쓰고 있습니다.",
)
SPECIAL_CASE = Text(
    "One kind of input needs handling of its own.", "따로 처리해야 하는 입력이 있습니다."
)
TYPE = Text("A value needs to be of another type.", "값의 자료형을 바꿔야 합니다.")
VALUE = Text("An expression needs to give another value.", "식이 다른 값을 내도록 바꿔야 합니다.")
