"""Hints about a wrong solution that got past a learner's tests. They go from little to much."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import ndiff

from ..judge.display import cut
from ..model.report import Advice
from ..text import Text
from .lineup import Wrong


def advice(missed: Sequence[Wrong], caught: Sequence[Wrong]) -> Advice:
    """On one that got past: if there is one, of an idea that no test covers."""
    covered = {wrong.concept for wrong in caught}
    wrong = min(missed, key=lambda each: each.concept in covered)
    exercise = wrong.oracle.exercise
    concept = next(each for each in exercise.concepts if each.id == wrong.concept)
    kind = wrong.program.title
    if wrong.program.concept:
        en, ko = concept.title.en, concept.title.ko
        idea = Text(f"Test this idea further: {en}.", f"이 개념을 더 검사하세요: {ko}.")
        if concept.id not in covered:
            idea = Text(
                f"No test covers this idea: {en}.", f"어떤 테스트도 다루지 않은 개념입니다: {ko}."
            )
    else:
        idea = Text(f"One that got past is “{kind.en}”.", f"‘{kind.ko}’ 풀이가 빠져나갔습니다.")
    hints = (Text.join([idea, concept.rule]), *_wrong_line(wrong), *_exposing_input(wrong))
    return Advice(concept.id if concept.section else None, concept.section, None, hints)


def _wrong_line(wrong: Wrong) -> Iterator[Text]:
    """It is nearly a line of the reference, so it is only for an answer that is published."""
    exercise = wrong.oracle.exercise
    if not exercise.publish_answer:
        return
    versions = exercise.solution("reference"), wrong.program.source
    texts = ("\n".join(map(each.text_of, each.python_files)) for each in versions)
    right, mistaken = ([line.strip() for line in text.splitlines()] for text in texts)
    changes = list(ndiff(right, mistaken))
    old, new = (
        " ".join(as_code(line[2:]) for line in changes if line[0] == sign and line[2:].strip("# "))
        for sign in "-+"
    )
    if new:
        yield Text(
            f"The wrong solution has this: {new}", f"틀린 풀이에는 이런 코드가 있습니다: {new}"
        )
    else:
        yield Text(
            f"The wrong solution lacks this: {old}", f"틀린 풀이에는 이 코드가 없습니다: {old}"
        )


def _exposing_input(wrong: Wrong) -> Iterator[Text]:
    if probe := wrong.small_input:
        shown = " ".join(as_code(line.code, 600) for line in probe.snippet.lines)
        yield Text(
            f"This input exposes it. Work out the right result, and test for it: {shown}",
            f"이 입력에서 잘못이 드러납니다. 올바른 결과를 구해 테스트로 쓰세요: {shown}",
        )


def as_code(text: str, limit: int = 300) -> str:
    return "`" + cut(" ".join(text.split("\n")), limit).replace("`", "'") + "`"
