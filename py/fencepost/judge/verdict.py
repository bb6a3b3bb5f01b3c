"""Turns what was observed into the report, and decides what of it may be shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from ..model.report import MAX_SCORE, CaseResult, CaseState, Finding, Report, Status
from ..text import Text
from . import remarks
from .comparison import compare, counterexample, printed_by
from .diagnose import advise, likely_concept, name_mistake
from .explain_errors import explain_error, explain_load
from .outcome import Outcome
from .score import by_concept, count, score
from .search import Witness
from .session import Session
from .trial import Trial

CRASHES = ("exception", "exception-type")


@dataclass(frozen=True)
class Evidence:
    loaded: Outcome
    cases: Sequence[Trial]
    """In the exercise's order, as far as they ran."""
    explored: Sequence[Trial]
    searched: int
    witness: Witness | None


def judge_unloaded(session: Session, loaded: Outcome) -> Report:
    cases = tuple(_case_results(session, (), reveal=False))
    if session.stopped:
        return _report(session, "failed", cases, [remarks.STOPPED], loaded)
    findings = explain_load(session.oracle.exercise, session.source, loaded)
    return _report(session, "error", cases, findings, loaded)


def judge_loaded(session: Session, evidence: Evidence, *, reveal: bool) -> Report:
    cases = tuple(_case_results(session, evidence.cases, reveal=reveal))
    witness = evidence.witness
    notes = list(_notes(session, evidence.loaded))
    if witness is None and all(case.passed for case in cases) and not session.stopped:
        headline = remarks.passed(len(cases), evidence.searched)
        report = _report(session, "passed", cases, notes, evidence.loaded, headline)
        return replace(report, searched=evidence.searched)

    example = counterexample(session, witness) if witness else None
    shown = [c.comparison for c in cases if c.tier == "example" and c.comparison]
    explained = [c.finding for c in (example, *shown) if c and c.finding]
    urgent = [remarks.STOPPED] if session.stopped else []
    if witness and witness.unsteady:
        urgent.append(remarks.STATE_KEPT if witness.earlier else remarks.UNSTEADY)
    urgent += [finding for finding in explained if finding.kind != "refused"]
    findings = [*urgent, *explained, *remarks.unfinished(cases), *notes]
    summary = example.sentence if example else None
    if urgent or not summary:
        summary = urgent[0].message if urgent else remarks.cases_failed(cases)
    report = _report(session, "failed", cases, findings, evidence.loaded, summary)
    report = replace(report, counterexample=example, searched=evidence.searched)
    if not session.oracle.search or session.stopped or (witness and witness.unsteady):
        return report

    mistake = name_mistake(session, evidence.cases, evidence.explored, report.concepts)
    if mistake:
        concept = next(c for c in session.oracle.exercise.concepts if c.id == mistake.concept)
        return replace(report, mistake=mistake.id, advice=advise(concept, mistake))
    # A wrong shape, or a crash on most inputs, fails concepts that the learner may well know.
    if urgent and not (urgent[0].kind in CRASHES and 2 * report.score > MAX_SCORE):
        return report
    likely = likely_concept(session, witness.trial if witness else None, report.concepts)
    return replace(report, advice=advise(likely, None) if likely else None)


def _notes(session: Session, loaded: Outcome) -> Iterator[Finding]:
    if session.as_program:
        yield remarks.graded_as_program(session.oracle.exercise.function)
    if loaded.raised:
        yield remarks.while_loading(explain_error(session.source, loaded))


def _case_results(
    session: Session, trials: Sequence[Trial], *, reveal: bool
) -> Iterator[CaseResult]:
    exercise = session.oracle.exercise
    titles = {concept.id: concept.title for concept in exercise.concepts}
    numbers = Counter[bool]()
    for position, (case, trial) in enumerate(zip_longest(exercise.cases, trials)):
        is_example = case.tier == "example"
        numbers[is_example] += 1
        known = (
            trial.results if trial and not trial.outcome.frames else {}
        )  # frames quote the source
        if result := known.get((position, reveal)):
            yield result
            continue
        state = _state(trial)
        known[position, reveal] = CaseResult(
            name=case.name,
            label=remarks.case_label(numbers[is_example], titles[case.concept], is_example),
            tier=case.tier,
            concept=case.concept,
            passed=state == "passed",
            state=state,
            comparison=compare(session, trial) if trial and (is_example or reveal) else None,
        )
        yield known[position, reveal]


def _state(trial: Trial | None) -> CaseState:
    if trial is None:
        return "not_run"
    return "runaway" if trial.outcome.runaway else "failed" if trial.failed else "passed"


def _report(
    session: Session,
    status: Status,
    cases: tuple[CaseResult, ...],
    findings: Sequence[Finding],
    loaded: Outcome,
    headline: Text | None = None,
) -> Report:
    """With no headline, the first finding is the summary."""
    one_of_each: dict[str, Finding] = {}
    for finding in findings:
        one_of_each.setdefault(finding.kind, finding)
    concepts = by_concept(session.oracle.exercise.concepts, cases)
    return Report(
        status=status,
        score=score(concepts, passed=status == "passed"),
        max_score=MAX_SCORE,
        summary=headline or findings[0].message,
        line=findings[0].line if findings and findings[0].kind != "while-loading" else None,
        findings=tuple(one_of_each.values()),
        mistake=None,
        advice=None,
        counterexample=None,
        examples=count(cases, examples=True),
        hidden=count(cases, examples=False),
        searched=0,
        concepts=concepts,
        cases=cases,
        printed=printed_by(loaded),
    )
