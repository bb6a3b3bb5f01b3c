"""Hints, and the link into the lesson."""

from __future__ import annotations

from ..model.exercise import Exercise, Mistake
from ..model.report import Advice
from ..text import Text

_BY_HAND = Text(
    "Work out the right result for a small input by hand, one step at a time.",
    "작은 입력의 올바른 결과를 한 단계씩 손으로 구해 보세요.",
)
_FOLLOW = Text(
    "Follow your code on that input, and find the first line where it parts from your working.",
    "그 입력으로 코드를 한 줄씩 따라가면서, 손으로 구한 과정과 처음 달라지는 줄을 찾아보세요.",
)


def advise(exercise: Exercise, concept_id: str, mistake: Mistake | None = None) -> Advice | None:
    concept = next(each for each in exercise.concepts if each.id == concept_id)
    anchor = concept.id if concept.section else None
    if mistake:
        return Advice(
            anchor, concept.section, mistake.title, (_BY_HAND, mistake.look, mistake.rule)
        )
    if not (anchor or concept.rule):
        return None
    hints = (_BY_HAND, _FOLLOW, concept.rule) if concept.rule else (_BY_HAND, _FOLLOW)
    return Advice(anchor, concept.section, None, hints)
