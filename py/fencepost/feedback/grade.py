"""Grades one submission: turns what was observed into the report, and decides what may be shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from weakref import WeakKeyDictionary

from ..judge.diagnose import evident_concept, name_mistake
from ..judge.examine import Evidence, examine
from ..judge.oracle import Oracle
from ..judge.score import by_concept, count, score
from ..judge.session import Session
from ..judge.trial import Trial
from ..model.protocol import Runner
from ..model.report import (
    MAX_SCORE,
    CaseResult,
    CaseState,
    Comparison,
    Counterexample,
    Finding,
    Report,
    Status,
)
from ..model.solution import Source
from ..text import Text
from . import summaries
from .advice import advise
from .comparison import compare, printed_by
from .counterexample import counterexample
from .explain.loading import forbidden, load_notes, not_done_yet, why_unloaded
from .explain.slowness import out_of_time
from .kept import test_failure

_PASSED = WeakKeyDictionary[Trial, Comparison]()
_CASE_KINDS = {
    "example": Text("Example", "예제"),
    "hidden": Text("Hidden case", "숨은 케이스"),
    "private": Text("Further case", "추가 케이스"),
}


async def grade(oracle: Oracle, source: Source, runner: Runner, *, reveal: bool = False) -> Report:
    session = Session(oracle, source, runner)
    if uses := await session.forbidden_uses():
        return _report(session, "failed", _cases(session), [forbidden(session, uses)])
    if await session.load():
        evidence = await examine(session)
        return _judged(session, evidence, _cases(session, evidence.cases, reveal))
    if session.stopped:
        return _report(session, "failed", _cases(session), [summaries.STOPPED])
    return _report(session, "error", _cases(session), why_unloaded(session))


def _judged(session: Session, evidence: Evidence, cases: tuple[CaseResult, ...]) -> Report:
    notes = list(load_notes(session))
    if evidence.failure is None and not session.stopped:
        if all(case.passed for case in cases):
            headline = summaries.passed(len(cases), evidence.searched)
            report = _report(session, "passed", cases, notes, headline)
            return replace(report, searched=evidence.searched)
        if _only_unjudged(evidence):
            unjudged = summaries.unjudged(cases, evidence.cases)
            return _report(session, "error", cases, [unjudged, *notes])

    example = counterexample(session, evidence.failure) if evidence.failure else None
    urgent = list(_urgent(session, evidence, example, cases))
    findings = [*urgent, *_remarks(session, evidence, example, cases), *notes]
    if urgent or (session.missing and not example):
        summary = None
    else:
        summary = example.sentence if example else summaries.cases_failed(cases)
    report = _report(session, "failed", cases, findings, summary)
    report = replace(report, counterexample=example, searched=evidence.searched)
    return _advised(session, evidence, report, is_puzzling=bool(urgent))


def _advised(session: Session, evidence: Evidence, report: Report, *, is_puzzling: bool) -> Report:
    """With the known mistake that fits, or else the concept that evidently failed."""
    exercise, failure = session.oracle.exercise, evidence.failure
    if not session.oracle.search or session.stopped or (failure and failure.unsteady):
        return report
    if mistake := name_mistake(session, evidence, report.concepts):
        advice = advise(exercise, mistake.concept, mistake)
        return replace(report, mistake=mistake.id, advice=advice)
    # A wrong shape or a missing function fails concepts that the learner may well know.
    concept = None if is_puzzling else evident_concept(session, evidence, report.concepts)
    return replace(report, advice=advise(exercise, concept)) if concept else report


def _only_unjudged(evidence: Evidence) -> bool:
    """Whether nothing is known against the code, as all that failed was the browser."""
    unable = {t.probe.functions for t in evidence.cases if t.outcome.runaway == "unable"}
    failed = (trial for trial in evidence.cases if trial.failed)
    return all(not trial.is_wrong and trial.probe.functions in unable for trial in failed)


def _urgent(
    session: Session,
    evidence: Evidence,
    example: Counterexample | None,
    cases: Sequence[CaseResult],
) -> Iterator[Finding]:
    """What comes before all else. Each is true of the one input that is shown beside it."""
    if session.stopped:
        yield summaries.STOPPED
    if evidence.failure and evidence.failure.unsteady:
        yield summaries.STATE_KEPT if evidence.failure.earlier else summaries.UNSTEADY
    is_about_time = not evidence.failure or evidence.failure.trial.outcome.runaway == "time"
    if is_about_time and (finding := out_of_time(session.oracle, evidence.cases)):
        yield (
            replace(finding, line=example.finding.line, file=example.finding.file)
            if example and example.finding
            else finding
        )
    if example:
        if example.finding and example.finding.kind != "refused":
            yield example.finding
        return
    for case in cases:
        finding = case.comparison.finding if case.comparison and case.tier == "example" else None
        if finding and finding.kind not in ("no-function", "misnamed"):
            yield replace(finding, message=Text.join([case.label, finding.message], " — "))
            return


def _remarks(
    session: Session,
    evidence: Evidence,
    example: Counterexample | None,
    cases: Sequence[CaseResult],
) -> Iterator[Finding]:
    """What else there is to know."""
    if example and example.finding:
        yield example.finding
    if session.missing:
        yield not_done_yet(session)
    if not (example and example.test):  # the teacher's words, though a smaller input is shown
        examples = evidence.cases[: len(session.oracle.exercise.cases_of("example"))]
        yield from (Finding("test", test_failure(t)) for t in examples if t.outcome.failed_test)
    if any(trial.outcome.runaway == "unable" for trial in evidence.cases):
        yield summaries.unjudged(cases, evidence.cases)
    if not (example and example.finding and example.finding.traceback):
        yield from summaries.hidden_crash(cases, evidence.cases, session.missing)
    yield from summaries.unfinished(cases, len(evidence.cases))


def _cases(
    session: Session, trials: Sequence[Trial] = (), reveal: bool = False
) -> tuple[CaseResult, ...]:
    oracle, results = session.oracle, []
    for case, label, trial in zip_longest(oracle.exercise.cases, _labels(oracle), trials):
        state = _state(trial)
        passed = state == "passed"
        is_shown = reveal or case.tier == "example"
        comparison = _compared(session, trial) if is_shown and state != "not_run" else None
        results.append(
            CaseResult(case.name, label, case.tier, case.concept, passed, state, comparison)
        )
    return tuple(results)


def _compared(session: Session, trial: Trial) -> Comparison:
    """Submissions that get a case right share one trial, and so one comparison."""
    if trial.failed:
        return compare(session, trial)
    if trial not in _PASSED:
        _PASSED[trial] = compare(session, trial)
    return _PASSED[trial]


@lru_cache(16)
def _labels(oracle: Oracle) -> list[Text]:
    """Such as "Hidden case 3: Exact limits"."""
    titles = {concept.id: concept.title for concept in oracle.exercise.concepts}
    numbers, labels = Counter[str](), []
    for case in oracle.exercise.cases:
        numbers[case.tier] += 1
        name = Text.join([_CASE_KINDS[case.tier], Text.same(str(numbers[case.tier]))])
        title = titles[case.concept] if titles.keys() != {"general"} else None
        labels.append(Text.join([name, title], ": "))
    return labels


def _state(trial: Trial | None) -> CaseState:
    if trial is None or trial.outcome.runaway == "unable":
        return "not_run"
    return "runaway" if trial.outcome.runaway else "failed" if trial.failed else "passed"


def _report(
    session: Session,
    status: Status,
    cases: tuple[CaseResult, ...],
    findings: Sequence[Finding],
    headline: Text | None = None,
) -> Report:
    """With no headline, the first finding is the summary."""
    one_of_each: dict[str, Finding] = {}
    for finding in findings:
        one_of_each.setdefault(finding.kind, finding)
    about = next((first for first in findings[:1] if first.kind != "while-loading"), None)
    concepts = by_concept(session.oracle.exercise, cases)
    return Report(
        status=status,
        score=score(concepts, passed=status == "passed"),
        max_score=MAX_SCORE,
        summary=headline or findings[0].message,
        line=about.line if about else None,
        file=about.file if about else "",
        findings=tuple(one_of_each.values()),
        mistake=None,
        advice=None,
        counterexample=None,
        examples=count(cases, examples=True),
        hidden=count(cases, examples=False),
        searched=0,
        concepts=concepts,
        cases=cases,
        printed=printed_by(session.loaded.outcome),
    )
