"""Shows which of a learner's own tests caught what, and which added nothing."""

from __future__ import annotations

from collections.abc import Sequence

from ..blocks import Row, Table, Tone, Topic
from ..model.report import TestResult, TestState
from ..text import Text

_COLUMNS = (
    Text("Test", "테스트"),
    Text("Catches", "잡은 수"),
    Text("What it adds", "새로 잡은 것"),
)
_STATES: dict[TestState, tuple[Text, Tone]] = {
    "sound": (Text("Nothing", "없음"), "muted"),
    "skipped": (Text("Skipped", "건너뜀"), "muted"),
    "fails": (Text("Fails on a right solution", "올바른 풀이에서 실패"), "bad"),
    "too_narrow": (Text("Fails on a right solution", "올바른 풀이에서 실패"), "bad"),
    "runaway": (Text("Does not finish", "끝나지 않음"), "bad"),
    "unsteady": (Text("Changes from run to run", "실행마다 달라짐"), "bad"),
    "ruled_out": (Text("Uses input that is ruled out", "허용되지 않는 입력"), "warn"),
    "pries": (Text("Looks into the solution's code", "풀이의 코드를 들여다봄"), "warn"),
}


def tests_topic(tests: Sequence[TestResult]) -> Topic:
    useful, total = sum(bool(test.first_to_catch) for test in tests), len(tests)
    aside = Text(f"{useful} of {total} add a catch", f"{total}개 중 {useful}개가 새로 잡음")
    parts = [Table(Text.same(""), _COLUMNS, [*map(_row, tests)])] if tests else []
    return Topic("tests", Text("Your tests", "내 테스트"), parts, aside)


def _row(test: TestResult) -> Row:
    adds, tone = _STATES[test.state]
    if test.first_to_catch:
        adds, tone = Text.join(test.first_to_catch, "; "), "plain"
    return Row([test.name, str(len(test.caught)), adds], tone)
