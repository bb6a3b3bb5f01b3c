"""The right answers, and what each known mistake would answer. Made once, used for a whole class."""

from __future__ import annotations

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ..exercise.patch import apply_patch
from ..model.exercise import Args, Case, Exercise, Mistake, Patch
from ..problems import InputError, Problem
from ..runner.errors import type_names
from ..runner.values import TooBig, encode
from ..text import Text
from .answers import Difference, Opaque, Raises, Rules, as_json, decode, holds
from .defaults import DEFAULT_SEARCH, DEFAULT_SEED

REMEMBERED_PROBES = 5_000
_CRASH_ADVICE = Text(
    "Correct the input or the reference. If that exception is the right answer, list it under `raises` in exercise.toml.",
    "입력이나 기준 풀이를 고치세요. 이 예외가 올바른 답이라면 exercise.toml의 `raises`에 적으세요.",
)
_compact = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(eq=False)
class Probe:
    """One input, with its right answer."""

    text: str
    """The arguments as a JSON list."""
    args: Args
    expected: Any
    mistaken: dict[Variant, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Variant:
    """One form of a known mistake."""

    exercise: Exercise
    mistake: Mistake
    patch: Patch

    @cached_property
    def function(self) -> Any:
        source = apply_patch(self.exercise.sources["reference"], self.patch)
        module = self.exercise.code.execute(f"mistakes.toml ({self.mistake.id})", source)
        return getattr(module, self.exercise.function)

    @cached_property
    def may_be_loose(self) -> bool:
        """Whether its answers can hold ANY, which a patch writes as `...`."""
        return any("..." in new for _, new in self.patch)

    def answer(self, probe: Probe) -> Any:
        if self not in probe.mistaken:
            function = self.function
            try:
                probe.mistaken[self] = _plain_result(function, probe.text)
            except Exception as error:
                probe.mistaken[self] = Raises(tuple(type_names(error)))
        return probe.mistaken[self]


class Oracle:
    def __init__(
        self, exercise: Exercise, search: int = DEFAULT_SEARCH, seed: int = DEFAULT_SEED
    ) -> None:
        self.exercise = exercise
        self.search = search
        self.variants = [
            Variant(exercise, mistake, patch)
            for mistake in exercise.mistakes
            for patch in mistake.variants
        ]
        self.usual_variants = [v for v in self.variants if v.patch is v.mistake.variants[0]]
        self._reference = exercise.code.find("reference", exercise.function)
        self._random = random.Random(seed)
        self._generated: list[Probe] = []
        self._remembered = lru_cache(REMEMBERED_PROBES)(self._new_probe)
        self.cases: list[tuple[Case, Probe]] = []
        problems = self._answer_cases()
        public = [probe.expected for case, probe in self.cases if case.tier != "private"]
        self._rules = Rules(exercise.missing_is_zero, inexact=holds(public, float))
        if problems := problems + self._doubtful_answers():
            raise InputError(*problems)

    def probe(self, args: Args) -> Probe:
        """Raises InputError when the reference crashes on these arguments."""
        text = _compact([args[name] for name in self.exercise.parameters])
        return self._remembered(text) if len(text) < 2_000 else self._new_probe(text)

    def generated(self, start: int, stop: int) -> list[Probe]:
        """That stretch of the generator's endless sequence, smallest first."""
        generate = self.exercise.code.hook("generator", "generate")
        while generate and len(self._generated) < stop:
            args = generate(self._random, len(self._generated))
            try:
                self._generated.append(self.probe(args))
            except (TypeError, KeyError) as error:
                raise self.exercise.code.fault("generator", error) from error
        return sorted(dict.fromkeys(self._generated[start:stop]), key=lambda p: len(p.text))

    def difference(self, expected: Any, actual: Any) -> Difference | None:
        return self._rules.difference(expected, actual)

    def exposes(self, probe: Probe, variant: Variant) -> bool:
        return self.difference(probe.expected, variant.answer(probe)) is not None

    def _new_probe(self, text: str) -> Probe:
        try:
            expected = _plain_result(self._reference, text)
            if holds(expected, Opaque):
                raise TypeError(f"the result {expected!r} is not plain data")
        except (Exception, SystemExit) as error:
            allowed = [name for name in type_names(error) if name in self.exercise.raises]
            if not allowed:
                raise self.exercise.code.fault("reference", error, _CRASH_ADVICE) from error
            expected = Raises((allowed[0],))
        args = dict(zip(self.exercise.parameters, json.loads(text), strict=True))
        return Probe(text, args, expected)

    def _answer_cases(self) -> list[Problem]:
        problems = []
        for case in self.exercise.cases:
            try:
                probe = self.probe(case.args)
            except InputError as error:
                problems += [
                    Problem(self.exercise.place_of(case), p.text()) for p in error.problems
                ]
                continue
            self.cases.append((case, probe))
        return problems

    def _doubtful_answers(self) -> list[Problem]:
        problems = [
            Problem(self.exercise.place_of(case), message)
            for case, probe in self.cases
            if (message := self._disagreement(case, probe))
        ]
        if self.cases and all(probe.expected is None for _, probe in self.cases):
            message = Text(
                "It returns None for every case. Hand the result back with `return`.",
                "모든 케이스에서 None을 반환합니다. 결과를 `return`으로 돌려주세요.",
            )
            problems.append(Problem(Text.same(f"{self.exercise.id}/reference.py"), message))
        if not self.exercise.cases_of("example", "hidden"):
            message = Text(
                "Add at least one example or hidden case.",
                "예제나 숨은 케이스를 하나 이상 넣으세요.",
            )
            problems.append(Problem(Text.same(f"{self.exercise.id}/cases"), message))
        return problems

    def _disagreement(self, case: Case, probe: Probe) -> Text | None:
        line = self.exercise.code.hook("reference", "line")
        for key, value in case.stated.items():
            stated = Raises((value,)) if key == "raises" else value
            right = probe.expected
            if line and type(stated) is str and type(right) not in (str, Raises):
                right = line(right)
            if self.difference(as_json(right), stated):
                return Text(
                    f"The case expects `{stated!r}`, but the reference gives `{right!r}`. Correct whichever is wrong.",
                    f"케이스의 기대값은 `{stated!r}`인데 기준 풀이의 결과는 `{right!r}`입니다. 틀린 쪽을 고치세요.",
                )
        return None


def _plain_result(function: Callable[..., Any], text: str) -> Any:
    """Called on its own copy of the arguments, and seen as a learner's result would be."""
    try:
        return decode(encode(function(*json.loads(text))))
    except TooBig:
        raise OverflowError("the result is too large or too deeply nested to compare") from None
