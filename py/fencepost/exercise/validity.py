"""Why an input cannot be a case: what inputs.py says against it, or that it is one already."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from ..model.exercise import Case, Exercise
from ..model.snippet import Args
from ..problems import Problem
from ..text import Text


def why_invalid(exercise: Exercise, args: Args | None) -> list[Text]:
    """A learner may assume valid input, so grading on any other would give wrong grades."""
    if args is None or "inputs" not in exercise.sources:
        return []
    from ..intake.stored import check_args

    if problems := check_args(exercise, args):
        return [problem.text() for problem in problems]
    ungradable = exercise.code.hook("inputs", "ungradable")
    return [why] if ungradable and (why := ungradable(**args)) else []


def invalid_case(exercise: Exercise, case: Case) -> list[Problem]:
    return [Problem(exercise.place_of(case), why) for why in why_invalid(exercise, case.args)]


def unfit_to_add(exercise: Exercise, case: Case) -> list[Problem]:
    extended = replace(exercise, cases=(*exercise.cases, case))
    twins = (each for each in duplicate_cases(extended) if each.place == exercise.place_of(case))
    return invalid_case(exercise, case) or list(twins)


def duplicate_cases(exercise: Exercise) -> Iterator[Problem]:
    by_name: dict[str, Case] = {}
    by_input: dict[str, Case] = {}
    for case in exercise.cases:
        place = exercise.place_of(case)
        twin = by_input.setdefault(
            case.snippet.key if case.args is None else json.dumps(case.args, sort_keys=True), case
        )
        if twin is not case:
            other = exercise.place_of(twin).en
            message = Text(
                f"It is a duplicate: {other} has the same input. Keep one of them.",
                f"중복입니다. {other} 케이스와 입력이 같습니다. 하나만 남기세요.",
            )
            yield Problem(place, message)
        elif by_name.setdefault(case.name, case) is not case:
            message = Text(
                "The name is a duplicate: another case has it. Choose a new one.",
                "다른 케이스와 이름이 중복됩니다. 새 이름을 고르세요.",
            )
            yield Problem(place, message)
