"""What is expected on each input. Made once, and used for a whole class."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from ..exercise.patch import apply_patch
from ..model.exercise import Case, Exercise, Mistake, Patch
from ..model.observation import Observation, read_observation
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..model.values import Raises
from ..problems import InputError, Problem
from ..search.inputs import Inputs
from ..text import Text
from .defaults import DEFAULT_SEARCH, DEFAULT_SEED
from .expectations import Expectations
from .requests import as_sent, compile_requests, run_request, watch_request
from .stated import disagreement, stated_exceptions
from .trial import Probe
from .trusted import MAX_STEPS, SECONDS, Trusted

REMEMBERED_PROBES = 20_000
DERIVED_STEPS = 20_000
"""An input that we made up is dropped if the reference needs more than this."""
DERIVED_SECONDS = 0.1
MAX_TURNS = 4
"""Inputs tried for each one that is wanted, before the reference's refusals end the search."""

_Run = tuple[str, Observation, int, str]
"""A reply, what it says, its steps, and the input as it is sent."""


@dataclass(frozen=True, eq=False)
class Variant:
    """One form of a known mistake."""

    reference: str
    mistake: Mistake
    patch: Patch

    @cached_property
    def source(self) -> str:
        return apply_patch(self.reference, self.patch)

    @cached_property
    def may_be_loose(self) -> bool:
        """Whether its results can hold ANY, which a patch writes as `...`."""
        return any("..." in new for _, new in self.patch)


class Oracle:
    def __init__(
        self,
        exercise: Exercise,
        trusted: Runner,
        search: int = DEFAULT_SEARCH,
        seed: int = DEFAULT_SEED,
    ) -> None:
        """Raises InputError for a broken exercise. `trusted` is for this oracle alone."""
        self.exercise, self.search = exercise, search
        self.inputs = Inputs(exercise, seed)
        self.trusted = Trusted(exercise, trusted)
        self._reference = exercise.sources["reference"]
        self.variants = [
            Variant(self._reference, mistake, patch)
            for mistake in exercise.mistakes
            for patch in mistake.variants
        ]
        self.usual_variants = [v for v in self.variants if v.patch is v.mistake.variants[0]]
        self._generated: list[tuple[int, Probe]] = []
        """Each with the generator's turn that made it."""
        self._turns = 0
        self._remembered: dict[Snippet, Probe | None] = {}
        self.cases: list[tuple[Case, Probe]] = []
        if problems := self._answer_cases() or self._missing_cases():
            raise InputError(*problems)

    def probe(self, snippet: Snippet) -> Probe:
        """For an input that a person gave. Raises InputError when the reference cannot take it."""
        return self._probe(snippet, self._run([snippet], MAX_STEPS, SECONDS)[0], {})

    def probe_of(self, snippet: Snippet, run: _Run) -> Probe:
        """The same, when the reference had to run elsewhere."""
        return self._probe(snippet, run, {})

    def probes(self, snippets: Iterable[Snippet]) -> list[Probe]:
        """Of inputs that `inputs` made, those on which the reference keeps to its contract."""
        if len(self._remembered) > REMEMBERED_PROBES:
            self._remembered.clear()
        distinct = list(dict.fromkeys(snippets))
        new = [snippet for snippet in distinct if snippet not in self._remembered]
        derived = self.inputs.are_derived
        limits = (DERIVED_STEPS, DERIVED_SECONDS) if derived else (MAX_STEPS, SECONDS)
        for snippet, run in zip(new, self._run(new, *limits), strict=True):
            self._remembered[snippet] = None
            with suppress(InputError):
                probe = self._probe(snippet, run, {})
                if not derived or self._expectations.are_usual(snippet, probe.observation):
                    self._remembered[snippet] = probe
        return [known for snippet in distinct if (known := self._remembered[snippet])]

    def generated(self, start: int, stop: int) -> list[Probe]:
        """That stretch of the endless sequence of valid inputs, smallest first."""
        turns = MAX_TURNS * max(stop, DEFAULT_SEARCH)
        while len(self._generated) < stop and self._turns < turns:
            first = self._turns
            self._turns = min(first + stop - len(self._generated), turns)
            made = self.inputs.stretch(first, self._turns)
            valid = {probe.snippet: probe for probe in self.probes(filter(None, made))}
            self._generated += [
                (n, valid[each]) for n, each in enumerate(made, first) if each in valid
            ]
        # What a longer search has found for another submission must not show in this one's.
        stretch = {p.snippet: p for turn, p in self._generated[start:stop] if turn < turns}
        return sorted(stretch.values(), key=lambda probe: probe.size)

    def mistaken(self, variant: Variant, probes: Sequence[Probe]) -> list[str]:
        """The variant's reply to each."""
        new = [probe for probe in probes if variant not in probe.mistaken]
        requests = [p.request(DERIVED_STEPS + 50 * p.steps) for p in new]
        for probe, reply in zip(new, self.trusted.replies(variant.source, requests), strict=True):
            probe.mistaken[variant] = reply
        return [probe.mistaken[variant] for probe in probes]

    def exposing(self, variant: Variant, probes: Sequence[Probe]) -> list[Probe]:
        """Those that tell the variant from the reference."""
        replies = zip(probes, self.mistaken(variant, probes), strict=True)
        return [probe for probe, reply in replies if probe.judge(reply).failed]

    def parameters_of(self, name: str) -> tuple[str, ...]:
        return self.trusted.loaded(self._reference).found.get(name, ())

    def _run(self, snippets: Sequence[Snippet], steps: int, seconds: float) -> list[_Run]:
        forms = [as_sent(snippet) for snippet in snippets]
        asked = [
            (run_request(snippet, steps, sent=sent), '["steps"]', *compile_requests(snippet))
            for snippet, sent in zip(snippets, forms, strict=True)
        ]
        texts = iter(self.trusted.replies(self._reference, [*chain(*asked)], seconds))
        runs = []
        for snippet, sent, requests in zip(snippets, forms, asked, strict=True):
            reply, count, *compiled = islice(texts, len(requests))
            used = int(count) if count.isdigit() else steps
            if compiled and compiled[0].startswith("["):
                sent = as_sent(snippet, compiled[0])
            runs.append((reply, read_observation(reply), used, sent))
        return runs

    def _probe(self, snippet: Snippet, run: _Run, stated: Mapping[int, Raises]) -> Probe:
        reply, observation, steps, sent = run
        wanted = self._expectations.wanted(snippet, observation, stated)
        rules = self._expectations.rules(snippet)
        return Probe(snippet, reply, observation, wanted, rules, steps, sent)

    def _answer_cases(self) -> list[Problem]:
        exercise = self.exercise
        runs = self._run_cases()
        answered = list(zip(exercise.cases, runs, strict=False))
        public = [(case, run[1]) for case, run in answered if case.tier != "private"]
        self._expectations = Expectations(exercise, public)
        loaded = self.trusted.loaded(self._reference)
        if loaded.failed:
            raise self._expectations.fault(loaded.outcome)
        if loaded.skipped and not any(part.keyboard for part in loaded.skipped):
            raise self._expectations.fault(loaded.skipped[0].outcome)
        problems = []
        for case, run in answered:
            try:
                probe = self._probe(case.snippet, run, stated_exceptions(case))
            except InputError as error:
                problems += [Problem(exercise.place_of(case), p.text()) for p in error.problems]
                continue
            self.cases.append((case, probe))
            if message := disagreement(exercise, case, probe):
                problems.append(Problem(exercise.place_of(case), message))
        return problems

    def _run_cases(self) -> list[_Run]:
        """As far as the first that does not finish, since each such case takes seconds."""
        snippets = [case.snippet for case in self.exercise.cases]
        runs = self._run(snippets, DERIVED_STEPS, SECONDS)
        for number, snippet in enumerate(snippets):
            if runs[number][1][-1].runaway == "steps":
                watch = watch_request(run_request(snippet, DERIVED_STEPS))
                [reply] = self.trusted.replies(self._reference, [watch])
                runs[number] = reply, read_observation(reply), DERIVED_STEPS, ""
            if runs[number][1][-1].runaway == "steps":  # no loop was proved endless
                runs[number] = self._run([snippet], MAX_STEPS, SECONDS)[0]
            if runs[number][1][-1].runaway:
                return runs[: number + 1]
        return runs

    def _missing_cases(self) -> list[Problem]:
        exercise = self.exercise
        if not exercise.cases_of("example", "hidden"):
            message = Text(
                "Add at least one example or hidden case.",
                "예제나 숨은 케이스를 하나 이상 넣으세요.",
            )
            return [Problem(Text.same(f"{exercise.id}/cases"), message)]
        silent = all(w.result is None and not w.printed for _, p in self.cases for w in p.wanted)
        if silent and "helpers" not in exercise.sources:  # a helper may check with `assert`
            message = Text(
                "It returns None for every case. Hand the result back with `return`.",
                "모든 케이스에서 None을 반환합니다. 결과를 `return`으로 돌려주세요.",
            )
            return [Problem(Text.same(f"{exercise.id}/reference.py"), message)]
        return []
