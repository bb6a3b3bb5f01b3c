"""Who needs help with what: a class's failures on one exercise, by concept and by mistake."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from ..feedback.explain.error import RUNAWAYS
from ..judge.display import cut
from ..model.report import Report
from ..text import Text
from .labels import STANDING
from .results import Part

_CODE_WIDTH = 100
_NUMBER = re.compile(r"(?<![\w.])-?[0-9]+(?:\.[0-9]+)?")
_CRASH = Text("Crashes with an error", "오류가 나서 멈춤")
_ENDLESS = Text("Does not finish, as with an endless loop", "끝나지 않음(무한 반복 등)")
_MISNAMED = Text("Does not define the name that was asked for", "요구한 이름을 정의하지 않음")
_PARAMETERS = Text("Has other parameters, or in another order", "매개변수나 그 순서가 다름")
_NOT_LOADED = Text("Does not load, as with a syntax error", "불러올 수 없음(문법 오류 등)")
_SLIPS = {
    "printed-not-returned": Text(
        "Prints the answer in place of returning it", "답을 반환하지 않고 출력함"
    ),
    "returned-none": Text("Returns nothing", "아무것도 반환하지 않음"),
    "shape": Text("Returns a result of another shape", "모양이 다른 결과를 반환함"),
    "state": Text("Keeps state between calls", "호출 사이에 상태가 남음"),
    "misnamed": _MISNAMED,
    "no-function": _MISNAMED,
    "exception": _CRASH,
    "exit": _CRASH,
    "import": _CRASH,
    "unavailable": _CRASH,
    "recursion": _ENDLESS,
    "hidden-crash": _CRASH,
    "returned-not-printed": Text(
        "Returns the answer in place of printing it", "답을 출력하지 않고 반환함"
    ),
    "changed-argument": Text("Changes an argument that must stay", "바꾸면 안 되는 인자를 바꿈"),
    "unchanged-argument": Text("Does not change its argument", "바꿔야 할 인자를 바꾸지 않음"),
    "swapped": _PARAMETERS,
    "signature": _PARAMETERS,
    "forbidden": Text("Uses a name that is not allowed", "쓰면 안 되는 이름을 씀"),
    **dict.fromkeys(RUNAWAYS, _ENDLESS),
}
"""By the kind of finding."""


@dataclass
class Group:
    label: Text
    learners: list[int] = field(default_factory=list)
    """Places in the run's results."""
    lost: float = 0
    """For a concept, the share of the class's points on it that was lost."""


@dataclass(frozen=True)
class Needs:
    concepts: list[Group]
    mistakes: list[Group]
    """Each learner who did not pass is in exactly one. Where learners write tests, these are the wrong
    solutions, each with all who let it through."""


def class_needs(parts: Sequence[Part]) -> Needs:
    """`parts` are each learner's, in the order of the run's results."""
    concepts: dict[Hashable, Group] = {}
    mistakes: dict[Hashable, Group] = {}
    graded = sum(part.points is not None for part in parts)
    for place, part in enumerate(parts):
        if part.mark.standing == "passed" or not (report := part.mark.report):
            continue
        if report.tests is not None:
            for case in (case for case in report.cases if not case.passed):
                mistakes.setdefault(case.name, Group(case.label)).learners.append(place)
        else:
            key, label = _mistake(report, part.shown_standing == "starter")
            mistakes.setdefault(key, Group(label)).learners.append(place)
        for concept in report.concepts:
            if concept.points < concept.max_points:
                group = concepts.setdefault(concept.id, Group(concept.title))
                group.learners.append(place)
                group.lost += (1 - concept.points / concept.max_points) / graded
    return Needs(_largest_first(concepts), _largest_first(mistakes))


def _mistake(report: Report, is_starter: bool) -> tuple[Hashable, Text]:
    if is_starter:
        return STANDING["starter"], STANDING["starter"]
    if report.advice and report.advice.mistake_title:
        return report.mistake, report.advice.mistake_title
    return (slip, slip) if (slip := _slip(report)) else _behaviour(report)


def _slip(report: Report) -> Text | None:
    if report.findings and (slip := _SLIPS.get(report.findings[0].kind)):
        return slip
    if report.status == "error":
        return _NOT_LOADED
    return _ENDLESS if any(case.state == "runaway" for case in report.cases) else None


def _behaviour(report: Report) -> tuple[Hashable, Text]:
    """With no catalogue, the same wrong result on inputs of one pattern is one mistake."""
    if example := report.counterexample:
        code = cut("; ".join(example.code.split("\n")), _CODE_WIDTH)
        given = None if example.args or code in example.sentence.en else Text.same(f"`{code}`")
        key = _pattern(example.code), example.expected, example.actual
        return key, Text.join([example.sentence, given])
    cases = (case for case in report.cases if not case.passed)
    names = (Text.same(case.name) if case.tier == "private" else case.label for case in cases)
    failed = Text.join(names, "; ")
    return failed, Text.join([Text("Fails", "실패"), failed], ": ")


def _pattern(code: str) -> str:
    """With each number's rank in its place, so that f(5, [5]) is like f(8, [8])."""
    numbers = sorted(set(_NUMBER.findall(code)), key=float)
    return _NUMBER.sub(lambda match: str(numbers.index(match[0])), code)


def _largest_first(groups: dict[Hashable, Group]) -> list[Group]:
    return sorted(groups.values(), key=lambda group: (-group.lost, -len(group.learners)))
