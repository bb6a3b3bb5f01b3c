"""Works out all that the page will ask of a reference that the site does not hold."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import accumulate, cycle, islice
from random import Random

from ..exercise.watchdog import watched
from ..judge.oracle import MAX_TURNS, Oracle
from ..judge.trial import Probe
from ..model.exercise import Exercise
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..model.stock import Recorded, Stock, name_of
from ..model.values import Raises

GENERATED = 240
SIMPLER_AT_ONCE = 6
DESCENTS = 32
"""From the cases, and as many from generated inputs."""
DEPTH = 8
ROOM = 60_000
"""In characters, for each kind of input with its results. Those that count for the score are extra."""
_OF_THE_SOURCE = ("frames", "logged")
"""Parts of a reply that are never compared, and tell how the reference is written."""


@watched()
def stock_for(exercise: Exercise, runner: Runner) -> Stock:
    """Private cases play no part, since the stock goes onto the site."""
    oracle = Oracle(exercise.public(), runner)
    searched, generated = oracle.generated(0, oracle.search), oracle.generated(0, GENERATED)
    # Every turn that a search for the score can take keeps its place, so verdicts are the same.
    made = oracle.inputs.between(0, oracle.turns)
    made += [None] * (MAX_TURNS * oracle.search - len(made))
    simpler = _simpler(oracle, searched)
    needed = searched if exercise.graded_search else []
    kept = {p.snippet: p for p in (*needed, *_smallest(generated), *_smallest(simpler))}
    was_made = set(made)
    snippets = [*made, *(snippet for snippet in kept if snippet not in was_made)]

    cases = [probe for _, probe in oracle.cases]
    probes = (*kept.values(), *oracle.probes(oracle.exercise.sample_calls), *cases)
    results = {name_of(probe.snippet): _recorded(exercise, probe) for probe in probes}
    positions = {name: position for position, name in enumerate(results)}
    position_of = {snippet: positions[name_of(probe.snippet)] for snippet, probe in kept.items()}
    turns = [position_of.get(snippet) if snippet else None for snippet in snippets]
    return Stock(results, turns, oracle.inputs.are_derived)


def _simpler(oracle: Oracle, searched: Sequence[Probe]) -> list[Probe]:
    """What shrinking might come to: some ways down from the cases, and from these."""
    cases = [probe for _, probe in oracle.cases if not probe.snippet.test]
    cases += oracle.probes(oracle.exercise.sample_calls)
    random = Random(0)
    level = [*islice(cycle(cases), DESCENTS), *searched[:: len(searched) // DESCENTS + 1]]
    found: dict[Snippet, Probe] = {}
    for _ in range(DEPTH):
        options = [[*islice(oracle.inputs.smaller(p.snippet), SIMPLER_AT_ONCE)] for p in level]
        level = oracle.probes(random.choice(each) for each in options if each)
        found |= {probe.snippet: probe for probe in level}
    return [probe for probe in found.values() if not oracle.inputs.is_secret(probe.snippet)]


def _smallest(probes: Sequence[Probe]) -> list[Probe]:
    """As many as there is room for, in their own order."""
    by_size = sorted(probes, key=_characters)
    totals = zip(by_size, accumulate(map(_characters, by_size)), strict=True)
    kept = {probe for probe, total in totals if total <= ROOM}
    return [probe for probe in probes if probe in kept]


def _characters(probe: Probe) -> int:
    return probe.size + len(probe.reply)


def _recorded(exercise: Exercise, probe: Probe) -> Recorded:
    has_line = exercise.has_program_form and probe.args is not None
    line = exercise.code.hook("reference", "line") if has_line else None
    printed = line(probe.expected) if line and type(probe.expected) is not Raises else ""
    return Recorded(_without_source(probe.reply), probe.steps, printed)


def _without_source(reply: str) -> str:
    parsed = json.loads(reply)
    outcomes = parsed if isinstance(parsed, list) else [parsed]
    removed = [each.pop(part) for each in outcomes for part in _OF_THE_SOURCE if part in each]
    return json.dumps(parsed, separators=(",", ":")) if removed else reply
