"""What is expected on each input. Made once, and used for a whole class."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..model.exercise import Case, Exercise
from ..model.observation import CRASH, Observation, Outcome, read_observation
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..model.stock import Recorded
from ..problems import InputError, Problem
from ..runner.requests import CompiledTests, Measure, Request, Run
from ..text import Text
from .authors_results import disagreement, expected_exceptions
from .defaults import DEFAULT_SEARCH, DEFAULT_SEED
from .expectations import Expectations
from .kept import with_compiled_tests
from .private_files import with_private_files
from .requests import case_request, run_request, setup_requests
from .search.inputs import Inputs
from .search.stocked import StockedInputs
from .trial import Probe
from .trusted import MAX_STEPS, Trusted
from .variants import Variant

REMEMBERED_PROBES = 20_000
DERIVED_STEPS = 20_000
"""An input that we made up is dropped if the reference needs more than this."""
DERIVED_SECONDS = 0.015
MAX_TURNS = 4
"""Inputs tried for each one that is wanted, before the reference's refusals end the search."""


class Answer(NamedTuple):
    """What the reference did on one input."""

    request: Run
    reply: str
    observation: Observation
    steps: int


def read_answer(request: Run, reply: str, measure: str) -> Answer:
    """`measure` is the reply to the `Measure` that followed."""
    steps = request.steps
    with suppress(ValueError, TypeError, LookupError):  # pasted code can write anything there
        measured = json.loads(measure)
        steps = int(measured["steps"])
        request = request._replace(lines=measured["lines"] or request.lines)
    return Answer(request, reply, read_observation(reply), steps)


def _stocked_answer(request: Run, recorded: Recorded | None) -> Answer:
    """An input that is not in stock has no result, like one that the reference cannot take."""
    if recorded is None:
        return Answer(request, "", (CRASH,), 0)
    return Answer(request, recorded.reply, read_observation(recorded.reply), recorded.steps)


class Oracle:
    def __init__(
        self,
        exercise: Exercise,
        trusted: Runner,
        search: int = DEFAULT_SEARCH,
        seed: int = DEFAULT_SEED,
    ) -> None:
        """Raises InputError for a broken exercise. `trusted` is for this oracle alone."""
        exercise = with_private_files(exercise, trusted)
        self.exercise, self.search = exercise, search
        stock = exercise.stock
        self.inputs = StockedInputs(exercise, stock) if stock else Inputs(exercise, seed)
        self.trusted = Trusted(exercise, trusted)
        self._reference = exercise.sources["reference"]
        self.variants = [
            Variant(mistake, patch, self._reference, self.trusted)
            for mistake in exercise.mistakes
            for patch in mistake.variants
        ]
        self.usual_variants = [v for v in self.variants if v.patch is v.mistake.variants[0]]
        self._generated: list[tuple[int, Probe]] = []
        """Each with the generator's turn that made it."""
        self.turns = 0
        self._remembered: dict[Snippet, Probe | None] = {}
        self.cases: list[tuple[Case, Probe]] = []
        if problems := self._answer_cases() or self._missing_cases():
            raise InputError(*problems)

    @cached_property
    def setup(self) -> list[Request]:
        """For a learner's interpreter, which is spared compiling the teacher's tests."""
        setup = setup_requests(self.exercise)
        tests = [case for case in self.exercise.cases_of("example", "hidden") if case.snippet.test]
        if not tests or self.exercise.stock:
            return setup
        requests: list[Request] = [
            case_request(self.exercise, tests[0], MAX_STEPS),
            CompiledTests(),
        ]
        return with_compiled_tests(setup, self.trusted.replies(self._reference, requests)[-1])

    def probe(self, snippet: Snippet) -> Probe:
        """For an input that a person gave. Raises InputError when the reference cannot take it."""
        [answer] = self._answers([snippet], [run_request(self.exercise, snippet, MAX_STEPS)])
        return self.probe_of(snippet, answer)

    def probe_of(self, snippet: Snippet, answer: Answer, case: Case | None = None) -> Probe:
        """The same, from what the reference did. A case may state the exceptions that it expects."""
        request, reply, observation, steps = answer
        stated = expected_exceptions(case) if case else {}
        wanted = self._expectations.wanted(snippet, observation, stated)
        rules = self._expectations.rules(snippet)
        return Probe(snippet, reply, observation, wanted, rules, steps, request)

    def probes(self, snippets: Iterable[Snippet]) -> list[Probe]:
        """Of inputs that `inputs` made, those on which the reference keeps to its contract."""
        if len(self._remembered) > REMEMBERED_PROBES:
            self._remembered.clear()
        distinct = list(dict.fromkeys(snippets))
        new = [snippet for snippet in distinct if snippet not in self._remembered]
        derived = self.inputs.are_derived
        steps, seconds = (DERIVED_STEPS, DERIVED_SECONDS) if derived else (MAX_STEPS, None)
        runs = [run_request(self.exercise, snippet, steps) for snippet in new]
        for snippet, answer in zip(new, self._answers(new, runs, seconds), strict=True):
            self._remembered[snippet] = None
            with suppress(InputError):
                probe = self.probe_of(snippet, answer)
                if not derived or self._expectations.are_usual(snippet, probe.observation):
                    self._remembered[snippet] = probe
        return [known for snippet in distinct if (known := self._remembered[snippet])]

    def generated(self, start: int, stop: int) -> list[Probe]:
        """That part of the endless sequence of valid inputs, smallest first."""
        turns = MAX_TURNS * max(stop, DEFAULT_SEARCH)
        while len(self._generated) < stop and self.turns < turns:
            first = self.turns
            self.turns = min(first + stop - len(self._generated), turns)
            made = self.inputs.between(first, self.turns)
            valid = {probe.snippet: probe for probe in self.probes(filter(None, made))}
            self._generated += [
                (n, valid[each]) for n, each in enumerate(made, first) if each in valid
            ]
        # What a longer search has found for another submission must not show in this one's.
        part = {p.snippet: p for turn, p in self._generated[start:stop] if turn < turns}
        return sorted(part.values(), key=lambda probe: probe.size)

    def may_raise(self, outcome: Outcome) -> bool:
        """Whether that exception of the reference is a result, and no sign of invalid input."""
        return self._expectations.is_meant(outcome)

    def parameters_of(self, name: str) -> tuple[str, ...]:
        return self.trusted.loaded(self._reference).found.get(name, ())

    def _answers(
        self, snippets: Sequence[Snippet], runs: Sequence[Run], seconds: float | None = None
    ) -> list[Answer]:
        """From the reference, or from the stock that a site holds in its place."""
        if stock := self.exercise.stock:
            return list(map(_stocked_answer, runs, map(stock.result, snippets)))
        # Calls with JSON arguments share one line, which an interpreter compiles only once.
        measures = (Measure(() if run.arguments else run.lines) for run in runs)
        requests = [*chain(*zip(runs, measures, strict=True))]
        replies = self.trusted.replies(self._reference, requests, seconds)
        return list(map(read_answer, runs, replies[::2], replies[1::2]))

    def _answer_cases(self) -> list[Problem]:
        exercise = self.exercise
        answered = list(zip(exercise.cases, self._run_cases(), strict=False))
        public = [(case, each.observation) for case, each in answered if case.tier != "private"]
        calls = exercise.sample_calls
        runs = [run_request(exercise, call, DERIVED_STEPS) for call in calls]
        samples = zip(calls, self._answers(calls, runs), strict=True)
        public += [(Case("", "example", "", call), each.observation) for call, each in samples]
        self._expectations = Expectations(exercise, public)
        loaded = self.trusted.loaded(self._reference)
        if loaded.failed:
            raise self._expectations.fault(loaded.outcome)
        if loaded.skipped and not any(part.keyboard for part in loaded.skipped):
            raise self._expectations.fault(loaded.skipped[0].outcome)
        problems = []
        for case, answer in answered:
            try:
                probe = self.probe_of(case.snippet, answer, case)
            except InputError as error:
                problems += [Problem(exercise.place_of(case), p.text()) for p in error.problems]
                continue
            self.cases.append((case, probe))
            if message := disagreement(exercise, case, probe):
                problems.append(Problem(exercise.place_of(case), message))
        return problems

    def _run_cases(self) -> list[Answer]:
        """As far as the first that does not finish, since each such case takes seconds."""
        runs = [case_request(self.exercise, case, DERIVED_STEPS) for case in self.exercise.cases]
        snippets = [case.snippet for case in self.exercise.cases]
        answers = self._answers(snippets, runs)
        for number, run in enumerate(runs):
            if answers[number].observation[-1].runaway == "steps":
                patient = run._replace(steps=MAX_STEPS)
                [answers[number]] = self._answers([snippets[number]], [patient])
            if answers[number].observation[-1].runaway:
                return answers[: number + 1]
        return answers

    def _missing_cases(self) -> list[Problem]:
        exercise = self.exercise
        if not exercise.cases_of("example", "hidden"):
            message = Text(
                "Add at least one example or hidden case.",
                "예제나 숨은 케이스를 하나 이상 넣으세요.",
            )
            return [Problem(Text.same(f"{exercise.id}/cases"), message)]
        silent = all(w.result is None and not w.printed for _, p in self.cases for w in p.wanted)
        silent = silent and not any(probe.written for _, probe in self.cases)
        if silent and "helpers" not in exercise.sources:  # a helper may check with `assert`
            message = Text(
                "It returns None for every case. Hand the result back with `return`.",
                "모든 케이스에서 None을 반환합니다. 결과를 `return`으로 돌려주세요.",
            )
            return [Problem(Text.same(f"{exercise.id}/reference.py"), message)]
        return []
