"""What is weak or untidy in an exercise that works."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations

from ..exercise.lesson import parse_lesson
from ..judge.oracle import Oracle
from ..judge.trial import Probe
from ..judge.variants import Variant
from ..model.exercise import Exercise
from ..model.observation import read_observation
from ..model.values import ANY, holds
from ..problems import Problem
from ..text import LANGS, Text


def problem(exercise: Exercise, file: str, en: str, ko: str) -> Problem:
    return Problem(Text.same(f"{exercise.id}/{file}"), Text(en, ko))


def concepts_without_cases(exercise: Exercise) -> Iterator[Problem]:
    used = {case.concept for case in exercise.cases}
    for name in (concept.id for concept in exercise.concepts if concept.id not in used):
        yield problem(
            exercise,
            f"exercise.toml, concept {name}",
            f"It has no case. Add one with `--concept {name}`, or remove the concept.",
            f"케이스가 없습니다. `--concept {name}` 옵션으로 추가하거나 이 개념을 지우세요.",
        )


def misspelt_concepts(exercise: Exercise) -> Iterator[Problem]:
    """Where none are declared, a slip makes a new concept, with a full share of the marks."""
    if exercise.declares_concepts:
        return
    sections = {name for text in exercise.lessons.values() for name in parse_lesson(text).sections}
    uses = Counter(case.concept for case in exercise.cases)
    for case in exercise.cases:
        likelier = sections | {name for name in uses if uses[name] > uses[case.concept]}
        close = get_close_matches(case.concept, sorted(likelier), n=1, cutoff=0.8)
        if close and case.concept not in sections:
            message = Text(
                f"Is the concept `{case.concept}` a slip for `{close[0]}`? Correct it, or declare both in exercise.toml.",
                f"개념 `{case.concept}` 대신 `{close[0]}` 아닌가요? 고치거나 exercise.toml에 둘 다 선언하세요.",
            )
            yield Problem(exercise.place_of(case), message)


def mistakes_without_sections(exercise: Exercise) -> Iterator[Problem]:
    return _missing_sections(exercise, {mistake.concept for mistake in exercise.mistakes})


def gaps_in_translations(exercise: Exercise) -> Iterator[Problem]:
    lessons = map(parse_lesson, exercise.lessons.values())
    yield from _missing_sections(exercise, {name for each in lessons for name in each.sections})
    is_translated = any(concept.title.en != concept.title.ko for concept in exercise.concepts)
    for lang in LANGS:
        if is_translated and lang not in exercise.lessons:
            yield problem(
                exercise,
                f"lesson.{lang}.md",
                "This translation is missing, though the concepts are in both languages. Add it.",
                "개념은 두 언어로 적혀 있는데 이 번역이 없습니다. 파일을 추가하세요.",
            )


def _missing_sections(exercise: Exercise, wanted: set[str]) -> Iterator[Problem]:
    for lang, lesson in exercise.lessons.items():
        for anchor in sorted(wanted.difference(parse_lesson(lesson).sections)):
            yield problem(
                exercise,
                f"lesson.{lang}.md",
                f"Feedback or the other translation has a section `{anchor}`. Add one here, with a heading that ends in `{{#{anchor}}}`.",
                f"피드백이나 다른 언어의 수업에 `{anchor}` 절이 있습니다. 제목이 `{{#{anchor}}}` 표시로 끝나는 절을 여기에도 넣으세요.",
            )


def uncaught_mistakes(oracle: Oracle) -> Iterator[Problem]:
    for variant in oracle.variants:
        if _caught(oracle, variant):
            continue
        found = variant.exposed_by(oracle.generated(0, oracle.search))
        data = found[0].snippet.code if found else ""
        yield problem(
            oracle.exercise,
            f"mistakes.toml, {_name(variant)}",
            "No case catches this mistake. " + (f"Add this one: {data}" if data else "Add one."),
            "이 실수를 잡는 케이스가 없습니다. 케이스를 추가하세요"
            + (f": {data}" if data else "."),
        )


def endless_mistakes(oracle: Oracle) -> Iterator[Problem]:
    for variant in oracle.variants:
        replies = variant.replies([probe for _, probe in oracle.cases])
        for (case, _), reply in zip(oracle.cases, replies, strict=True):
            if '"runaway"' in reply and read_observation(reply)[-1].runaway:
                yield problem(
                    oracle.exercise,
                    f"mistakes.toml, {_name(variant)}",
                    f"It does not finish on the case `{case.name}`, so no learner's code can be matched to it. Correct the variant.",
                    f"`{case.name}` 케이스에서 끝나지 않아 학습자의 코드와 견줄 수 없습니다. variant를 고치세요.",
                )
                break


def mistakes_alike(oracle: Oracle) -> Iterator[Problem]:
    caught = [variant for variant in oracle.variants if _caught(oracle, variant)]
    for one, other in combinations(caught, 2):
        if one.mistake is not other.mistake and _answer_alike(oracle, one, other):
            yield problem(
                oracle.exercise,
                f"mistakes.toml, {_name(other)}",
                f"The cases cannot tell it apart from {_name(one)}. Add a case on which the two differ, or merge them.",
                f"케이스로는 {_name(one)} 실수와 구별할 수 없습니다. 둘의 결과가 다른 케이스를 추가하거나 하나로 합치세요.",
            )


def _caught(oracle: Oracle, variant: Variant) -> bool:
    return bool(variant.exposed_by([probe for _, probe in oracle.cases]))


def _answer_alike(oracle: Oracle, one: Variant, other: Variant) -> bool:
    probes = [probe for _, probe in oracle.cases]
    replies = zip(probes, one.replies(probes), other.replies(probes), strict=True)
    return all(a == b or _same_results(probe, a, b) for probe, a, b in replies)


def _same_results(probe: Probe, one: str, other: str) -> bool:
    pairs = zip(read_observation(one), read_observation(other), strict=False)
    return all(
        a.raised[0] in b.raised
        if a.raised
        else not (
            probe.rules.difference(a.result, b.result)
            or holds(a.result, ANY) != holds(b.result, ANY)
        )
        for a, b in pairs
    )


def _name(variant: Variant) -> str:
    return f"{variant.mistake.id} (variant #{variant.mistake.variants.index(variant.patch) + 1})"
