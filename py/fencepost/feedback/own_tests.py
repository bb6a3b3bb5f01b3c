"""Shows which of a learner's own tests caught what, and which added nothing."""

from __future__ import annotations

from collections.abc import Sequence

from ..blocks import Sentence, Tone, Topic
from ..model.report import TestResult, TestState
from ..text import Text

_STATES: dict[TestState, tuple[Text, Tone]] = {
    "sound": (Text("Catches nothing", "잡은 것 없음"), "muted"),
    "skipped": (Text("Skipped", "건너뜀"), "muted"),
    "fails": (Text("Fails on a right solution", "올바른 풀이에서 실패"), "bad"),
    "too_narrow": (Text("Fails on a right solution", "올바른 풀이에서 실패"), "bad"),
    "runaway": (Text("Does not finish", "끝나지 않음"), "bad"),
    "unsteady": (Text("Changes from run to run", "실행마다 달라짐"), "bad"),
    "ruled_out": (Text("Uses input that is ruled out", "허용되지 않는 입력"), "warn"),
    "pries": (Text("Looks into the solution's code", "풀이의 코드를 들여다봄"), "warn"),
}


_UNSCORED: dict[TestState, tuple[Text, Tone]] = _STATES | {
    "sound": (Text("Passes", "통과"), "good"),
    "skipped": (Text("Not checked here", "여기에서는 확인하지 않음"), "muted"),
}


def tests_topic(tests: Sequence[TestResult], *, is_scored: bool) -> Topic:
    useful, total = sum(bool(test.first_to_catch) for test in tests), len(tests)
    aside = Text(f"{useful} of {total} add a catch", f"{total}개 중 {useful}개가 새로 잡음")
    parts = [_topic(test, *(_STATES if is_scored else _UNSCORED)[test.state]) for test in tests]
    return Topic("tests", Text("Your tests", "내 테스트"), parts, aside if is_scored else None)


def _topic(test: TestResult, aside: Text, tone: Tone) -> Topic:
    caught, new = len(test.caught), len(test.first_to_catch)
    if new:
        aside, tone = Text(f"Catches {caught}, {new} new", f"{caught}개 잡음, 새로 {new}개"), "good"
    elif caught:
        aside = Text(f"Catches {caught}, adds nothing", f"{caught}개 잡음, 새로 잡은 것 없음")
    return Topic("case", test.name, [*map(Sentence, test.first_to_catch)], aside, tone, folded=True)
